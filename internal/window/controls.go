package window

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/lesson"
	"errorscape/internal/notation"
)

// drawOverlays adds all that the window has and a saved picture has not.
func (a *app) drawOverlays() {
	if !a.navigator.moving() {
		if point, found := a.hovered(); found {
			a.painter.DrawReadout(a.pointer.at, point)
		}
	}
	w := a.beginWidgets()
	if a.layout.Panel.W() > 0 {
		a.phaseTabs(w)
	}
	if a.frame.Controls && !a.frame.FullPanel {
		a.plotControls(w, w.strip(a.layout.FigureControls))
	}
	if a.frame.Controls && a.layout.Panel.W() > 0 {
		a.lessonControls(w, w.strip(a.layout.PanelControls))
	}
	imgui.End()
	w.drawTooltip()
	a.drawNotice(w)
	if a.showHelp {
		drawHelp(w)
	}
}

func (a *app) plotControls(w *widgets, strip canvas.Rect) {
	p := &a.playback
	play, playTip := playIcon, "Play (Space)"
	if p.playing {
		play, playTip = pauseIcon, "Pause (Space)"
	}
	w.button(strip.CutLeft(w.side()), backIcon, "One step back (,)", false, func() { p.stepBy(-1) })
	w.button(strip.CutLeft(w.side()), play, playTip, true, p.toggle)
	w.button(strip.CutLeft(w.side()), onIcon, "One step on (.)", false, func() { p.stepBy(1) })

	w.button(strip.CutRight(w.side()), glyph("?"), "All keys (?)", false, a.toggleHelp)
	w.button(strip.CutRight(w.side()), cameraIcon, "Save a picture (P)", false, a.wantScreenshot)
	w.button(strip.CutRight(w.side()), glyph("◐"), "Light or dark (N)", false, a.toggleTheme)
	w.button(strip.CutRight(w.side()), homeIcon, "Opening view (R)", false, a.navigator.reset)
	strip.CutRight(10 * w.unit)
	w.button(strip.CutRight(0.8*w.side()), glyph("»"), "Faster (])", false, func() { p.changeSpeed(1) })
	w.label(strip.CutRight(50*w.unit), notation.Significant(p.speed(), 3)+"×")
	w.button(strip.CutRight(0.8*w.side()), glyph("«"), "Slower ([)", false, func() { p.changeSpeed(-1) })

	steps := p.timeline.Steps()
	room := w.canvas.Width(w.font(), fmt.Sprintf("%d / %d", steps, steps)) + 16*w.unit
	w.label(strip.CutRight(room), fmt.Sprintf("%d / %d", int(p.at), steps))
	w.slider(strip, "Timeline: drag to any step", p.timeline.Fraction(p.at), p.scrub)
}

func (a *app) lessonControls(w *widgets, strip canvas.Rect) {
	w.button(strip.CutLeft(w.side()), chevron(-1), "Previous step (←)", false, func() { a.moveLesson(-1, 0) })
	w.label(strip.CutLeft(68*w.unit), fmt.Sprintf("%d / %d", a.frame.LessonStep, a.lastLessonStep()))
	w.button(strip.CutLeft(w.side()), chevron(1), "Next step (→)", true, func() { a.moveLesson(1, 0) })
	w.button(strip.CutRight(w.side()), cornersIcon, "Let the lesson fill the window, or not (L)", false, a.toggleFullPanel)
	w.button(strip.CutRight(92*w.unit), word("Autoplay"), "Go through the lesson unattended (O)", !a.nextLessonStep.IsZero(), a.toggleAutoplay)
}

func (a *app) phaseTabs(w *widgets) {
	for i, tab := range a.layout.Lesson.Phases {
		phase := lesson.Forward + lesson.Phase(i)
		if clicked, _ := w.sense(tab, phase.Heading()); clicked {
			first, _ := a.figure.Lesson.Span(phase)
			a.showLessonStep(first)
		}
	}
}

func (a *app) beginWidgets() *widgets {
	screen := canvas.XYWH(0, 0, float32(a.frame.Size.X), float32(a.frame.Size.Y))
	imgui.SetNextWindowPos(imgui.Vec2{})
	imgui.SetNextWindowSize(toImGui(screen.Max))
	imgui.BeginV("controls", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoBackground|imgui.WindowFlagsNoMove|
		imgui.WindowFlagsNoNav|imgui.WindowFlagsNoScrollWithMouse|imgui.WindowFlagsNoSavedSettings)
	return &widgets{canvas: a.painter.Canvas, theme: a.figure.Theme(), screen: screen, unit: a.layout.ControlUnit}
}

func toImGui(v mgl32.Vec2) imgui.Vec2 { return imgui.NewVec2(v[0], v[1]) }

package app

import (
	"fmt"
	"image/color"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// drawOverlays adds all that the window has and a saved picture has not.
func (a *app) drawOverlays() {
	if !a.navigator.moving() {
		a.drawReadout()
	}
	w := a.beginWidgets()
	w.deaf, a.pointer.scrubbing = a.menu != nil || a.switching(), false
	if a.layout.Panel.W() > 0 {
		a.panelControls(w)
	}
	if a.frame.Controls && !a.frame.FullPanel {
		a.plotControls(w, w.strip(a.layout.FigureControls))
	}
	if a.layout.Drawer.H() > 0 && a.drawer.open {
		a.drawDrawer(w, a.layout.Drawer)
	}
	a.drawProgress(w)
	if w.deaf = false; a.menu != nil {
		a.drawMenu(w)
	}
	imgui.End()
	a.watchTextBox()
	a.drawNotice(w)
	if of, hint, _ := a.pointedAction(); of == a.frame.Hovered && a.overPanel() {
		a.painter.Panel.DrawOrigin(a.painter.Canvas.Canvas, a.pointer.at, hint)
	}
	if a.notice.text == "" || !a.layout.Drawer.Overlaps(w.tipAt) { // the two would share a place
		w.drawTooltip(a.layout.Drawer)
	}
	if a.showHelp {
		drawHelp(w)
	}
	if a.touring.blank {
		w.canvas.Fill(w.screen, color.NRGBA{A: 255}, 0)
	}
}

func (a *app) playButtons(w *widgets, strip *canvas.Rect) {
	p := &a.playback
	play, playTip := playIcon, "Play (Space)"
	if p.playing {
		play, playTip = pauseIcon, "Pause (Space)"
	}
	w.button(strip.CutLeft(w.side()), backIcon, "One step back (,)", false, func() { p.stepBy(-1) })
	w.button(strip.CutLeft(w.side()), play, playTip, true, p.toggle)
	w.button(strip.CutLeft(w.side()), onIcon, "One step on (.)", false, func() { p.stepBy(1) })
}

func (a *app) plotControls(w *widgets, strip canvas.Rect) {
	p := &a.playback
	a.playButtons(w, &strip)
	w.button(strip.CutRight(w.side()), glyph("?"), "All keys (?)", false, a.toggleHelp)
	w.button(strip.CutRight(w.side()), cameraIcon, "Pictures, movies and tours (Ctrl+E); P saves a picture at once", a.showsSlides(), a.toggleSlides)
	w.button(strip.CutRight(w.side()), glyph("◐"), "Light or dark (N)", false, a.toggleTheme)
	w.button(strip.CutRight(w.side()), homeIcon, "Opening view (R)", false, a.navigator.reset)
	a.sceneControls(w, &strip)
	if strip.W() > 330*w.unit {
		w.button(strip.CutRight(0.7*w.side()), glyph("»"), "Faster (])", false, func() { p.changeSpeed(1) })
		w.label(strip.CutRight(46*w.unit), notation.Significant(p.speed(), 3)+"×")
		w.button(strip.CutRight(0.7*w.side()), glyph("«"), "Slower ([)", false, func() { p.changeSpeed(-1) })
	}

	steps := p.timeline.Steps()
	room := w.canvas.Width(w.font(), fmt.Sprintf("%d / %d", steps, steps)) + 16*w.unit
	w.label(strip.CutRight(room), fmt.Sprintf("%d / %d", int(p.at), steps))
	w.slider(strip, "Timeline: drag to any step", p.timeline.Fraction(p.at), func(fraction float64) {
		a.pointer.scrubbing = true
		p.scrub(fraction)
	})
}

func (a *app) sceneControls(w *widgets, strip *canvas.Rect) {
	w.button(strip.CutRight(68*w.unit), word("Scenes"), "Switch to another scene (M)", false, a.pickScene)
	w.button(strip.CutRight(48*w.unit), word("Edit"), "Change the paths, the surface and the network (C)", a.drawer.open && !a.showsSlides(), a.toggleDrawer)
}

func (a *app) panelControls(w *widgets) {
	if a.layout.Tabs.H() > 0 {
		a.tabs(w, a.layout.Tabs)
	}
	if a.figure.Lesson() == nil {
		a.descentControls(w)
	} else {
		a.lessonPanelControls(w)
	}
	w.count = 100 // so that the plot's controls keep their IDs
}

func (a *app) descentControls(w *widgets) {
	chart := a.layout.Chart()
	if w.sense(chart, ""); imgui.IsItemActive() {
		a.pointer.scrubbing = true
		a.playback.seek(int(math.Round(float64((a.pointer.at[0]-chart.Min[0])/chart.W()) * float64(a.playback.timeline.Steps()))))
	}
	if a.layout.PanelControls.H() == 0 {
		return
	}
	strip := w.strip(a.layout.PanelControls)
	w.button(strip.CutRight(w.side()), cornersIcon, "Let the panel fill the window, or not (L)", false, a.toggleFullPanel)
	if a.frame.FullPanel {
		a.playButtons(w, &strip)
	}
	w.button(strip.CutLeft(52*w.unit), word("Tune"), "The selected path's optimizer and settings", false, func() { a.openDrawer(pathsPage) })
	a.pathButtons(w, &strip)
	if a.frame.FullPanel {
		a.sceneControls(w, &strip)
	} else if strip.W() >= 74*w.unit {
		w.button(strip.CutLeft(74*w.unit), word("Formula"), "Type a surface of your own (Z)", false, a.typeFormula)
	}
}

func (a *app) lessonPanelControls(w *widgets) {
	l := a.figure.Lesson()
	for i, tab := range a.layout.Lesson.Phases {
		if clicked, _ := w.sense(tab, l.Phases[i].Heading()); clicked {
			first, _ := l.Span(l.Phases[i])
			a.showStep(first)
		}
	}
	if w.sense(a.layout.Lesson.Curve, "The loss, cycle by cycle: drag to any"); imgui.IsItemActive() {
		a.pointer.scrubbing = true
		a.scrubCycles(a.layout.Lesson.CurveFraction(a.pointer.at))
	}
	if a.layout.PanelControls.H() > 0 {
		a.lessonControls(w, w.strip(a.layout.PanelControls))
	}
}

func (a *app) tabs(w *widgets, strip canvas.Rect) {
	kinds := a.figure.Panels()
	for i, kind := range kinds {
		tab, font, ink := strip.CutLeft(strip.W()/float32(len(kinds)-i)), w.font(), w.theme.Muted
		clicked, hovered := w.sense(tab, "")
		if kind == a.figure.Scene.Picture.Panel {
			font.Face, ink = canvas.Bold, w.theme.Ink
		} else if w.canvas.Fill(tab.Snapped(), w.theme.Rule, 0); hovered {
			ink = w.theme.Accent
		}
		w.canvas.Label(font, tab.Centre(), canvas.Centre, ink, map[string]string{
			scene.PanelCycle: "Learning cycle", scene.PanelDerivation: "Follow the ball", scene.PanelDescent: "Descent",
		}[kind])
		if clicked {
			a.showTab(kind)
		}
	}
}

func (a *app) lessonControls(w *widgets, strip canvas.Rect) {
	w.button(strip.CutLeft(w.side()), chevron(-1), "Previous step (←)", false, func() { a.moveLesson(-1, false) })
	w.label(strip.CutLeft(68*w.unit), fmt.Sprintf("%d / %d", a.frame.LessonStep, a.lastLessonStep()))
	w.button(strip.CutLeft(w.side()), chevron(1), "Next step (→)", true, func() { a.moveLesson(1, false) })
	w.button(strip.CutRight(w.side()), cornersIcon, "Let the lesson fill the window, or not (L)", false, a.toggleFullPanel)
	w.button(strip.CutRight(80*w.unit), word("Autoplay"), "Go through the cycle unattended (O)", !a.nextLessonStep.IsZero(), a.toggleAutoplay)
	if strip.W() >= 46*w.unit {
		w.button(strip.CutRight(46*w.unit), word("Ask"), "Hold each result back until the next key press (V)", a.asking(), a.toggleHoldBack)
	}
	if a.frame.FullPanel {
		a.sceneControls(w, &strip)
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

package playback

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/command"
	"errorscape/internal/app/live"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// The names of the controls that drag the clock.
const (
	timelineControl = "timeline"
	chartControl    = "loss chart"
	// CurveControl is a lesson's loss curve.
	CurveControl = "loss curve"
)

// Player is the clock of a figure's paths, with its controls.
type Player struct {
	Clock
	UI       *ui.UI
	Commands *command.Table
	Figure   *live.Figure
	Viewport *viewport.Viewport
}

// inSight is false while a lesson that has nothing to do with the paths hides them. The clock then stands still.
func (p *Player) inSight() bool {
	return !p.Viewport.FullPanel || p.Figure.Panel.Lesson() == nil || p.Figure.Panel.FollowsBall()
}

// Animating reports whether the balls will be elsewhere in the next frame.
func (p *Player) Animating() bool { return p.Moving() && p.inSight() }

// Tick lets a frame's time pass.
func (p *Player) Tick(seconds float64) {
	if p.inSight() {
		p.Advance(seconds)
	}
}

// Scrubbing reports whether the user is dragging the clock.
func (p *Player) Scrubbing() bool {
	held := p.UI.Held()
	return held == timelineControl || held == chartControl || held == CurveControl
}

// ShowWholePaths lets a drag's effect be seen, unless the balls have been paused on their way or a lesson holds them.
func (p *Player) ShowWholePaths() {
	if p.Playing() || p.Position() == 0 && !p.Figure.Panel.FollowsBall() {
		p.Seek(p.LastStep())
	}
}

// PlayButton is the button that plays or pauses.
func (p *Player) PlayButton() command.Button {
	if p.Playing() {
		return command.Button{Icon: ui.PauseIcon, Tip: "Pause", Prominent: true}
	}
	return command.Button{Icon: ui.PlayIcon, Tip: "Play", Prominent: true}
}

// DrawButtons cuts the buttons that step and play off the left of a strip.
func (p *Player) DrawButtons(w *ui.Widgets, strip *draw.Rect) {
	p.Commands.DrawLeft(w, strip, "step back", "play", "step on")
}

// DrawTimeline fills a strip with the timeline, the step and, if there is room, the speed.
func (p *Player) DrawTimeline(w *ui.Widgets, strip draw.Rect) {
	if strip.W() > 330*w.Unit {
		p.Commands.DrawRight(w, &strip, "faster")
		w.Label(strip.CutRight(46*w.Unit), notation.Significant(p.Speed(), 3)+"×")
		p.Commands.DrawRight(w, &strip, "slower")
	}
	counter := func(step int) string { return fmt.Sprintf("%d / %d", step, p.LastStep()) }
	widest := w.Canvas.Width(w.Font(), counter(p.LastStep()))
	w.Label(strip.CutRight(widest+16*w.Unit), counter(int(p.Position())))
	w.Slider(timelineControl, strip, "Timeline: drag to any step", p.Fraction(), p.SeekFraction)
}

// DrawCompactTimeline fills a short strip with the timeline, and writes the step over it.
func (p *Player) DrawCompactTimeline(w *ui.Widgets, strip draw.Rect) {
	font := draw.Font{Face: draw.Sans, Size: 11 * w.Unit}
	counter := fmt.Sprintf("%d / %d", int(p.Position()), p.LastStep())
	w.Canvas.Label(font, strip.Centre().Sub(mgl32.Vec2{0, 11 * w.Unit}), draw.Centre, w.Theme.Muted, counter)
	strip = strip.Moved(mgl32.Vec2{0, 3 * w.Unit}) // as far as the toolbar's foot
	w.Slider(timelineControl, strip, "Timeline: drag to any step", p.Fraction(), p.SeekFraction)
}

// DrawChartHandle lets the descent panel's chart be dragged to any step.
func (p *Player) DrawChartHandle(w *ui.Widgets) {
	chart := p.Viewport.Layout.Chart()
	if chart.W() == 0 {
		return
	}
	w.Draggable(chartControl, chart, "The loss, step by step: drag to any", func(at mgl32.Vec2) {
		fraction := float64((at[0] - chart.Min[0]) / chart.W())
		p.Seek(int(math.Round(fraction * float64(p.LastStep()))))
	})
}

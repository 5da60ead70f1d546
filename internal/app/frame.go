package app

import (
	"cmp"
	"image/color"

	"errorscape/camera"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/picture"
	"errorscape/internal/scene"
)

// animating reports whether the next frame will differ from the last even if nothing happens.
func (p *parts) animating() bool {
	return p.player.Animating() || !p.viewport.FullPanel && p.navigator.Moving()
}

// frame returns the present view, with room for the controls.
func (p *parts) frame() figure.Frame {
	frame := p.snapshots.Frame()
	frame.Controls = p.viewport.Controls
	frame.Drawer = p.drawer.Height()
	return frame
}

// arrange lays the present view out.
func (p *parts) arrange() figure.Frame {
	p.lesson.FollowBall()
	p.figure.SyncView()
	frame := p.frame()
	p.viewport.Layout = p.figure.Arrange(frame)
	return frame
}

// compose moves the balls and the camera on by some seconds, and returns the picture.
func (p *parts) compose(seconds float64) (*picture.Picture, error) {
	view := p.viewport
	p.player.Tick(seconds)
	hovered := p.pointer.Hotspot().Of
	frame := p.arrange()
	frame.Hovered = hovered
	thrust := p.keyboard.flying.TakeThrust()
	if !view.FullPanel {
		if p.navigator.InFlight() {
			p.scheduler.Redraw() // if it ends now, the next frame brings the labels back
		}
		aim := func(c scene.Camera) camera.Pose { return p.figure.Aimed(view.Layout, frame.Looking(c)) }
		p.navigator.Advance(view.Layout, aim, thrust, float32(seconds))
		view.Pose = p.navigator.Pose()
		frame.Pose = view.Pose
	}
	p.chooseQuality(&frame)

	composition, err := p.figure.Compose(frame, view.Layout)
	if err != nil {
		return nil, err
	}
	view.Composition = composition
	view.DrawnSize = frame.Size
	p.drawOverlay(composition.Canvas, frame)
	if !p.reshaping() && !view.FullPanel {
		p.refiner.Update()
	}
	p.reportComplaints()
	return composition.Picture(), nil
}

// reshaping reports whether the next frame is likely to have another surface.
func (p *parts) reshaping() bool {
	ballMoves := p.form.Dragging() || p.player.Scrubbing() || p.pointer.MovingStart() || p.player.Animating()
	return p.form.Reshaping() || p.figure.Plot.Landscape.Moving && ballMoves
}

// chooseQuality trades detail for speed in a frame that is one of many, and asks for a better one to follow it.
func (p *parts) chooseQuality(frame *figure.Frame) {
	reshaping, software := p.reshaping(), p.refiner.Graphics.Software
	sudden := p.figure.TakeNewFormula() || frame.Size != p.viewport.DrawnSize
	cameraMoves := p.navigator.Moving() || p.pointer.Dragging() && !p.pointer.MovingStart()
	frame.Hurried = reshaping || p.figure.Plot.Costly()
	frame.Draft = software && !frame.FullPanel && (sudden || cameraMoves || reshaping)

	// While something is held, letting it go asks for the better frame. So does the end of a map of basins, which
	// takes a core and comes in many versions.
	held := p.pointer.Dragging() || p.player.Scrubbing() || p.form.Dragging()
	if (frame.Draft || reshaping) && !held {
		p.scheduler.Redraw()
	}
	frame.Draft = frame.Draft || software && p.basins.Busy()
}

// reportComplaints tells the user, once, of a shader that was wrong and of characters that the fonts lack.
func (p *parts) reportComplaints() {
	for _, complaint := range []func() (string, bool){p.refiner.Graphics.Sampler.Mismatch, p.fonts.Complaint} {
		if note, found := complaint(); found {
			p.notices.Report(note)
		}
	}
}

// drawOverlay adds all that the window has and a saved picture has not.
func (p *parts) drawOverlay(canvas *draw.Canvas, frame figure.Frame) {
	p.pointer.DrawReadout()
	w := p.declareControls(canvas)
	p.drawNotice(w)
	p.pointer.DrawOrigin(canvas, frame.Hovered)
	if drawer := p.viewport.Layout.Drawer; p.notices.Text() == "" || !w.TipIn(drawer) { // or the two would overlap
		w.Tooltip(drawer)
	}
	p.help.Draw(w)
	if p.tour.Blank() {
		canvas.Fill(w.Screen, color.NRGBA{A: 255}, 0)
	}
}

// redeclare brings the controls up to date between two frames.
func (p *parts) redeclare() {
	p.arrange()
	p.declareControls(draw.NewCanvas(p.fonts))
}

func (p *parts) declareControls(canvas *draw.Canvas) *ui.Widgets {
	view := p.viewport
	screen := draw.XYWH(0, 0, float32(view.Size.X), float32(view.Size.Y))
	w := p.ui.Begin(canvas, p.figure.Theme(), screen, view.Layout.ControlUnit)
	w.Disabled = w.Disabled || p.figure.Switching()
	p.panel.Draw(w)
	if view.Controls && !view.FullPanel {
		p.drawToolbar(w, w.Strip(view.Layout.FigureControls))
	}
	p.drawer.Draw(w)
	p.exporter.Draw(w)
	w.Menu()
	return w
}

func (p *parts) drawToolbar(w *ui.Widgets, strip draw.Rect) {
	p.player.DrawButtons(w, &strip)
	p.commands.DrawRight(w, &strip, "help", "slides", "theme", "opening view", "scenes", "edit")
	p.player.DrawTimeline(w, strip)
}

func (p *parts) drawNotice(w *ui.Widgets) {
	foot := p.viewport.Foot()
	if _, exporting := p.exporter.Card(); exporting {
		foot[1] -= 50 * w.Unit
	}
	p.notices.Draw(w, foot, p.status())
}

// status returns what to say while there is no notice, or "".
func (p *parts) status() string {
	switch problem := p.editor.Document().Problem(); {
	case problem != "":
		return problem
	case !p.viewport.FullPanel && p.navigator.Lost():
		return "Press " + p.platform.Keymap().ShortcutName('R') + " to find the surface again"
	case p.viewport.Controls:
		return cmp.Or(p.figure.Status(), p.refiner.Status())
	}
	return ""
}

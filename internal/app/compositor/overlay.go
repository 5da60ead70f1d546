package compositor

import (
	"cmp"
	"image/color"

	"errorscape/internal/app/builder"
	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/exports"
	"errorscape/internal/app/hint"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/palette"
	"errorscape/internal/app/panel"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/pointer"
	"errorscape/internal/app/tour"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/teach/quantity"
)

// Overlay is all that the window has and a saved picture has not. It has each part draw its own, from back to front.
type Overlay struct {
	UI       *ui.UI
	Commands *command.Table
	Viewport *viewport.Viewport
	Figure   *live.Figure
	Refiner  *live.Refiner

	Pointer  *pointer.Pointer
	Points   *builder.Points
	Panel    *panel.Panel
	Player   *playback.Player
	Drawer   *drawer.Drawer
	Exporter *exports.Exporter
	Notices  *notice.Board
	Palette  *palette.Palette
	Hint     *hint.Hint
	Tour     *tour.Presenter
}

// draw adds the overlay to a figure in which one of the lesson's numbers may have been marked.
func (o *Overlay) draw(canvas *draw.Canvas, marked quantity.Quantity) {
	o.Pointer.DrawReadout()
	w := o.declareControls(canvas)
	if !o.Palette.IsOpen() {
		o.drawNotice(w)
	}
	o.Pointer.DrawOrigin(canvas, marked)
	if area := o.Viewport.Layout.Drawer; o.Notices.Text() == "" || !w.TipIn(area) { // or the two would overlap
		w.Tooltip(area)
	}
	if o.Tour.Blank() {
		canvas.Fill(w.Screen, color.NRGBA{A: 255}, 0)
	}
}

func (o *Overlay) declareControls(canvas *draw.Canvas) *ui.Widgets {
	view := o.Viewport
	screen := draw.XYWH(0, 0, float32(view.Size.X), float32(view.Size.Y))
	w := o.UI.Begin(canvas, o.Figure.Theme(), screen, view.Layout.ControlUnit)
	w.Compact = view.Layout.Compact
	w.Disabled = o.Figure.Switching() || o.Palette.IsOpen()
	o.Panel.Draw(w)
	o.Points.Draw(w)
	switch {
	case o.Tour.HasControls():
		o.Tour.DrawControls(w, w.Strip(view.Layout.TourControls))
	case !view.Controls && w.Touch: // which has no key to bring them back
		corner := screen.CutBottom(w.Side())
		o.Commands.DrawRight(w, &corner, "hide controls")
	}
	if view.Controls && !view.FullPanel {
		o.drawToolbar(w, w.Strip(view.Layout.FigureControls))
	}
	o.Drawer.Draw(w)
	o.Exporter.Draw(w)
	if _, exporting := o.Exporter.Card(); !exporting && !o.noticeHidesHint() {
		o.Hint.Draw(w)
	}
	w.Menu()
	o.Palette.Draw(w)
	return w
}

func (o *Overlay) drawToolbar(w *ui.Widgets, strip draw.Rect) {
	if w.Compact {
		o.drawCompactToolbar(w, strip)
		return
	}
	o.Player.DrawButtons(w, &strip)
	if !o.Figure.Panel.Shown() { // in the corner from which it was closed
		o.Commands.DrawRight(w, &strip, "panel")
	}
	o.Commands.DrawRight(w, &strip, "help", "slides", "theme")
	if o.Figure.CameraObstacle() == "" {
		o.Commands.DrawRight(w, &strip, "opening view", "ride")
	}
	o.Commands.DrawRight(w, &strip, "scenes", "edit")
	o.Player.DrawTimeline(w, strip)
}

// drawCompactToolbar keeps room for the timeline, and has in a menu the buttons that do not fit beside that.
func (o *Overlay) drawCompactToolbar(w *ui.Widgets, strip draw.Rect) {
	const leastTimeline = 120
	bar := command.Bar{Name: "more", Buttons: []string{"edit", "scenes"}, Spare: leastTimeline * w.Unit}
	if o.Figure.CameraObstacle() == "" {
		bar.Buttons = append(bar.Buttons, "opening view", "ride")
	}
	if !o.Figure.Panel.Shown() {
		bar.Buttons = append(bar.Buttons, "panel")
	}
	bar.Buttons = append(bar.Buttons, "theme", "slides")
	bar.Others = []string{
		"present", "type formula", "map", "screenshot", "copy link", "step back", "step on", "help",
	}
	o.Commands.DrawLeft(w, &strip, "play")
	o.Commands.DrawBar(w, &strip, bar)
	o.Player.DrawCompactTimeline(w, strip)
}

// noticeHidesHint reports whether a notice has the hint's place, as on a small screen, where it would hide the plot.
func (o *Overlay) noticeHidesHint() bool { return o.Viewport.Layout.Compact && o.Notices.Text() != "" }

func (o *Overlay) drawNotice(w *ui.Widgets) {
	foot := o.Viewport.Foot()
	if _, exporting := o.Exporter.Card(); exporting || o.Hint.Shown() && !o.noticeHidesHint() {
		foot[1] -= 50 * w.Unit
	}
	right := w.Screen.W()
	if inset := o.Viewport.Composition.Inset(); inset.H() > 0 && !w.Compact {
		right = inset.Min[0]
	}
	o.Notices.Draw(w, right, foot, o.status())
}

// status returns what to say while there is no notice, or "".
func (o *Overlay) status() string {
	switch problem := o.Figure.Document().Problem(); {
	case problem != "":
		return problem
	case o.Viewport.Controls:
		return cmp.Or(o.Figure.Status(), o.Refiner.Status())
	}
	return ""
}

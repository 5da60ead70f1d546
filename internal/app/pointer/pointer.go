// Package pointer interprets the mouse over the picture itself: orbiting, panning and zooming, selecting, starting
// and moving paths, and pointing at the surface or at a lesson's numbers. Package ui has the mouse over controls.
package pointer

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
	"errorscape/internal/app/live"
	"errorscape/internal/app/navigation"
	"errorscape/internal/app/panel"
	"errorscape/internal/app/paths"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/teach/quantity"
)

// Pointer is the mouse's state, in pixels.
type Pointer struct {
	Figure    *live.Figure
	Viewport  *viewport.Viewport
	Navigator *navigation.Navigator
	Paths     *paths.Paths
	Panel     *panel.Panel
	// Covered reports whether something other than a toolbar or the drawer lies over the picture at a pixel.
	Covered func(pixel mgl32.Vec2) bool

	at      mgl32.Vec2
	inside  bool
	gesture gesture
	// pressedAt is where a button last went down over the plot.
	pressedAt mgl32.Vec2
	// lastClick is when that was, if a double click may follow.
	lastClick time.Time
}

// gesture is what a button that went down over the plot does while it is held.
type gesture struct {
	kind gestureKind
	// dragged is set once the pointer has gone too far for a click.
	dragged bool
	// plot is the index of the one that it began over.
	plot int
}

type gestureKind int

const (
	none gestureKind = iota
	turning
	panning
	movingStart
)

// Dragging reports whether the camera or a path's start is being dragged.
func (p *Pointer) Dragging() bool { return p.gesture.dragged }

// MovingStart reports whether a path's start is being dragged.
func (p *Pointer) MovingStart() bool { return p.gesture.dragged && p.gesture.kind == movingStart }

// Cancel drops any gesture, as the picture under it has been replaced.
func (p *Pointer) Cancel() { p.gesture = gesture{} }

// Leave takes the pointer to be outside the window, until it moves again.
func (p *Pointer) Leave() { p.inside = false }

// Handle takes an event of the mouse that no control has taken. It ignores other events.
func (p *Pointer) Handle(event input.Event, now time.Time) {
	if p.Viewport.FullPanel {
		p.Cancel()
	}
	switch e := event.(type) {
	case input.PointerEnter:
		p.inside = true
	case input.PointerLeave:
		p.Leave()
	case input.PointerMove:
		p.move(e.At)
	case input.PointerButton:
		if e.Action == input.Release {
			p.release()
		} else {
			p.press(e, now)
		}
	case input.Wheel:
		if p.overPlot() && p.hasCamera() {
			p.Navigator.Zoom(p.steer(p.at), e.Y)
		}
	}
}

// over reports whether the pointer is in a part of the picture, and not over a control there.
func (p *Pointer) over(part draw.Rect) bool {
	if !p.inside || !p.Viewport.Drawn() || p.Figure.Switching() || part.W() == 0 || !part.Contains(p.at) {
		return false
	}
	layout := &p.Viewport.Layout
	for _, controls := range []draw.Rect{layout.FigureControls, layout.PanelControls, layout.Drawer} {
		if controls.Contains(p.at) {
			return false
		}
	}
	return !p.Covered(p.at)
}

func (p *Pointer) overPlot() bool {
	return !p.Viewport.FullPanel && p.Navigator.Ready() && p.over(p.Viewport.Layout.Figure)
}

func (p *Pointer) hasCamera() bool { return p.Figure.CameraObstacle() == "" }

// onCard reports whether the legend, the small map or the like lies over the surface at the pointer.
func (p *Pointer) onCard() bool { return p.Viewport.Composition.Covers(p.at) }

// steer has the camera move over the plot at a pixel. It returns the same place in the first plot, for which the
// camera's pose is given.
func (p *Pointer) steer(pixel mgl32.Vec2) mgl32.Vec2 {
	drawn := p.Viewport.Composition.PlotAt(pixel)
	p.Navigator.PointAt(drawn.Plot.Terrain)
	return pixel.Sub(drawn.Offset)
}

func (p *Pointer) nearPress() bool {
	return p.at.Sub(p.pressedAt).Len() <= ui.Slip*p.Viewport.Layout.Unit
}

func (p *Pointer) move(to mgl32.Vec2) {
	from, g := p.at, &p.gesture
	p.at = to
	if g.kind == none {
		p.inside = true
		if p.overPlot() {
			p.steer(to) // for the flying keys
		}
		return
	}
	if !g.dragged {
		if p.nearPress() {
			return
		}
		g.dragged = true
		from = p.pressedAt
		p.beginDrag()
	}
	if g.kind != movingStart {
		p.Navigator.Drag(to.Sub(from), g.kind == panning)
	} else if at, found := p.pick(g.plot); found && !p.Figure.Switching() {
		p.Paths.MoveTo(at.X, at.Y)
		p.Navigator.Freeze()
	}
}

func (p *Pointer) beginDrag() {
	p.lastClick = time.Time{}
	if p.gesture.kind == movingStart {
		p.Paths.BeginMove()
	} else {
		p.Navigator.BeginDrag(p.steer(p.pressedAt), p.gesture.kind == panning)
	}
}

func (p *Pointer) release() {
	if p.MovingStart() {
		p.Paths.EndMove()
	}
	p.Cancel()
}

func (p *Pointer) press(e input.PointerButton, now time.Time) {
	switch {
	case p.overPlot():
		p.pressPlot(e, now)
	case e.Button != input.Primary || !p.over(p.Viewport.Layout.Panel):
	case p.onCard():
		p.selectPath()
	default:
		if click := p.Hotspot().Click; click != nil {
			click()
		}
	}
}

func (p *Pointer) pressPlot(e input.PointerButton, now time.Time) {
	second := now.Sub(p.lastClick) < input.DoubleClickTime && p.nearPress()
	p.pressedAt = p.at
	p.lastClick = time.Time{}
	if place, found := p.Viewport.Composition.PlaceAt(p.at); found && e.Button == input.Primary {
		p.visit(place)
		return
	}
	p.gesture = gesture{kind: turning, plot: p.Viewport.Composition.PlotAt(p.at).Index}
	if e.Button != input.Primary || e.Mods.Has(input.Shift) {
		p.gesture.kind = panning
	}
	switch {
	case e.Button != input.Primary:
	case second:
		p.startPath()
	default:
		p.lastClick = now
		p.selectPath()
		start, onStart := p.Viewport.Composition.StartAt(p.at)
		if onStart && p.gesture.kind == turning && !p.onCard() {
			p.gesture.kind = movingStart
			p.Paths.Choose(start)
		}
	}
	if p.gesture.kind != movingStart && !p.hasCamera() {
		p.Cancel()
	}
}

// visit flies to a place on the small map, or to a ball that is out of view. A ride changes to that ball instead.
func (p *Pointer) visit(place mgl32.Vec2) {
	p.selectPath()
	p.steer(p.at)
	_, toBall := p.Viewport.Composition.PathAt(p.at)
	if view, _ := p.Navigator.Preset(); !view.Follow || !toBall {
		p.Navigator.FlyOver(place)
	}
}

// selectPath selects the path whose ball or row of the legend is under the pointer, if any is.
func (p *Pointer) selectPath() {
	if path, found := p.Viewport.Composition.PathAt(p.at); found {
		p.Paths.Choose(path)
	}
}

func (p *Pointer) startPath() {
	if at, found := p.hovered(); found {
		p.Paths.ChoosePlot(at.Plot)
		p.Paths.StartAt(at.X, at.Y)
		p.Navigator.Freeze() // the legend grows, but the surface stays under the pointer
	}
}

// pick returns the place on a plot's surface that is under the pointer, whatever lies over it.
func (p *Pointer) pick(plot int) (figure.Pointed, bool) {
	if at, isCurve := p.Viewport.Composition.CurveAt(plot, p.at); isCurve {
		found := (at.Inside || p.MovingStart()) && !math.IsNaN(at.Loss)
		return figure.Pointed{Plot: plot, X: at.X, Y: at.Y}, found
	}
	return p.Viewport.Composition.Pick(plot, p.at)
}

// hovered returns the place on a surface that the pointer rests on.
func (p *Pointer) hovered() (figure.Pointed, bool) {
	if !p.overPlot() || p.Dragging() || p.onCard() {
		return figure.Pointed{}, false
	}
	return p.pick(p.Viewport.Composition.PlotAt(p.at).Index)
}

// Pointed returns the place whose network the function panel is to show, or nil for the ball's.
func (p *Pointer) Pointed() *figure.Pointed {
	if _, shown := p.Viewport.Layout.DataChart(); !shown || p.Navigator.Moving() {
		return nil
	}
	if at, found := p.hovered(); found {
		return &at
	}
	return nil
}

// Hotspot returns the lesson's number that the pointer rests on, or the zero Hotspot.
func (p *Pointer) Hotspot() panel.Hotspot {
	if p.gesture.kind != none || !p.over(p.Viewport.Layout.Panel) {
		return panel.Hotspot{}
	}
	return p.Panel.HotspotAt(p.at)
}

// DrawOrigin says where the number that the frame marked comes from, if the pointer still rests on it.
func (p *Pointer) DrawOrigin(canvas *draw.Canvas, marked quantity.Quantity) {
	if spot := p.Hotspot(); spot.Of == marked && marked != (quantity.Quantity{}) {
		p.Figure.Panel.Display.DrawOrigin(canvas, p.at, spot.Hint)
	}
}

// DrawReadout shows the point of the surface that the pointer rests on, or the nearest sample if the surface has only
// those.
func (p *Pointer) DrawReadout() {
	if p.Navigator.Moving() {
		return
	}
	place, found := p.hovered()
	if !found {
		return
	}
	if at, isCurve := p.Viewport.Composition.CurveAt(place.Plot, p.at); isCurve {
		p.Viewport.Composition.DrawReadout(at.Pixel, at.Point)
		return
	}
	drawn := p.Viewport.Composition.Drawn(place.Plot)
	point, at := drawn.Plot.Near(place.X, place.Y), p.at
	if point.X != place.X || point.Y != place.Y {
		at, found = drawn.View.Project(drawn.Plot.Terrain.Place(point))
	}
	if found && !math.IsNaN(point.Loss) {
		p.Viewport.Composition.DrawReadout(at, point)
	}
}

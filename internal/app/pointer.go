package app

import (
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
)

const (
	doubleClickTime = 400 * time.Millisecond
	// slip is how far the pointer may move during a click, in units of the layout.
	slip = 4
)

// pointer is the mouse's state, in the framebuffer's pixels.
type pointer struct {
	at     mgl32.Vec2
	inside bool
	// held says that a button went down over the plot, at pressedAt, and is still down.
	held, panning, dragged bool
	// carrying says that it went down on the start of a path.
	carrying  bool
	pressedAt mgl32.Vec2
	lastClick time.Time
	// scrubbing says that the timeline or the loss curve is being dragged.
	scrubbing bool
}

func (a *app) listen() {
	w := a.window
	w.SetKeyCallback(func(_ *glfw.Window, place glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		stroke := readKeystroke(w, place, action, mods)
		a.typed(func() { a.onKey(stroke) })
	})
	w.SetCharCallback(func(_ *glfw.Window, char rune) { a.typed(func() { a.onChar(char) }) })
	w.SetCursorPosCallback(a.onMove)
	w.SetMouseButtonCallback(a.onButton)
	w.SetScrollCallback(a.onScroll)
	w.SetCursorEnterCallback(a.onEnter)
	w.SetDropCallback(func(_ *glfw.Window, paths []string) { a.openFile(paths[0]) })
	w.SetRefreshCallback(func(*glfw.Window) { a.onRefresh() })
	w.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { a.onRefresh() })
}

// over says that the pointer is in a part of the picture, and not over a control there.
func (a *app) over(part canvas.Rect) bool {
	l, at := &a.layout, a.pointer.at
	return a.pointer.inside && !a.showHelp && a.menu == nil && !a.switching() && !a.drawer.field.dragging && part.W() > 0 && part.Contains(at) &&
		!l.FigureControls.Contains(at) && !l.PanelControls.Contains(at) && !l.Drawer.Contains(at) && (!a.showsProgress() || !a.exporting.card.Contains(at))
}

func (a *app) overPlot() bool {
	return !a.frame.FullPanel && a.navigator.rig != nil && a.over(a.layout.Figure)
}

// overPanel also needs the panel to be as it was last drawn, since its numbers are looked up there.
func (a *app) overPanel() bool {
	return a.over(a.layout.Panel) && !a.pointer.held && a.figure.Lesson() != nil && a.painter.Panel.Shows(a.figure.Lesson())
}

func (a *app) onEnter(w *glfw.Window, entered bool) {
	a.wake()
	if a.pointer.inside = entered; entered {
		x, y := w.GetCursorPos()
		a.onMove(w, x, y)
	} else if !a.pointer.held {
		a.painter.Canvas.IO().AddMousePosEvent(-math.MaxFloat32, -math.MaxFloat32)
	}
}

func (a *app) onMove(w *glfw.Window, x, y float64) {
	a.wake()
	width, _ := w.GetSize()
	p, before := &a.pointer, a.pointer.at
	p.at = mgl32.Vec2{float32(x), float32(y)}.Mul(float32(a.frame.Size.X) / float32(max(width, 1)))
	a.painter.Canvas.IO().AddMousePosEvent(p.at[0], p.at[1])
	p.inside = p.inside || !p.held
	if p.held && !p.dragged && p.at.Sub(p.pressedAt).Len() > slip*a.layout.Unit {
		p.dragged, before = true, p.pressedAt
		if p.carrying {
			a.document.beginGesture()
			a.showWholePaths()
		} else {
			a.navigator.grab(p.pressedAt, p.panning)
		}
	}
	if p.dragged && p.carrying {
		a.carryStart()
	} else if p.dragged {
		a.navigator.drag(p.at.Sub(before), p.panning)
	}
}

func (a *app) onButton(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
	a.wake()
	p, primary := &a.pointer, button == glfw.MouseButtonLeft
	if action == glfw.Press && (a.showHelp || a.menu != nil && !a.menu.area.Contains(p.at)) {
		a.showHelp, a.menu = false, nil
		return
	}
	if primary {
		a.painter.Canvas.IO().AddMouseButtonEvent(0, action == glfw.Press)
		a.pendingFrames += 2 // ImGui takes a queue of quick clicks one event a frame
		if a.layout.Drawer.Contains(p.at) || a.drawer.field.typing || a.menu != nil {
			a.typeahead.frames = settleFrames
		}
	}
	if action == glfw.Release {
		if p.dragged {
			p.lastClick = time.Time{}
		}
		if p.dragged && p.carrying {
			a.changed(false)
		}
		p.held, p.dragged, p.carrying = false, false, false
		return
	}
	if a.drawer.field.typing { // the click only ends that, so that the number goes to the path that it was typed for
		return
	}
	if _, _, act := a.pointedAction(); act != nil && primary {
		act()
	}
	if index, found := a.painter.PathAt(a.frame, p.at); found && primary && a.over(a.layout.Panel) && a.layout.OnLegend(p.at) {
		a.frame.Selected = index
	}
	if !a.overPlot() {
		return
	}
	again := time.Since(p.lastClick) < doubleClickTime && p.at.Sub(p.pressedAt).Len() <= slip*a.layout.Unit
	p.held, p.pressedAt, p.panning = true, p.at, !primary || mods&glfw.ModShift != 0
	p.lastClick = time.Time{}
	switch {
	case !primary:
	case again:
		a.startPath()
	default:
		p.lastClick = time.Now()
		index, found := a.painter.PathAt(a.frame, p.at)
		if start, onStart := a.painter.StartAt(a.frame, p.at); onStart && !p.panning && !a.layout.OnLegend(p.at) {
			index, found, p.carrying = start, true, true
		}
		if found {
			a.frame.Selected = index
		}
	}
}

func (a *app) onScroll(_ *glfw.Window, across, notches float64) {
	a.wake()
	if a.overPlot() {
		a.navigator.zoom(a.pointer.at, notches)
	} else {
		a.painter.Canvas.IO().AddMouseWheelEvent(float32(across), float32(notches))
	}
}

// hovered is the place on the surface that is under the pointer.
func (a *app) hovered() (x, y float64, found bool) {
	if !a.overPlot() || a.pointer.dragged || a.layout.OnLegend(a.pointer.at) {
		return 0, 0, false
	}
	position, hit := a.navigator.pick(a.layout.View(a.frame.Pose), a.pointer.at)
	x, y = a.figure.Terrain.Locate(position)
	return x, y, hit
}

// drawReadout marks the nearest sample, if the surface has only those.
func (a *app) drawReadout() {
	x, y, found := a.hovered()
	if !found {
		return
	}
	point, at := a.figure.Near(x, y), a.pointer.at
	if point.X != x || point.Y != y {
		at, found = a.layout.View(a.frame.Pose).Project(a.figure.Terrain.Place(point))
	}
	if found && !math.IsNaN(point.Loss) {
		a.painter.DrawReadout(at, point)
	}
}

package window

import (
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/landscape"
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
	pressedAt              mgl32.Vec2
	lastClick              time.Time
}

func (a *app) listen() {
	w := a.window
	w.SetKeyCallback(a.onKey)
	w.SetCharCallback(a.onChar)
	w.SetCursorPosCallback(a.onMove)
	w.SetMouseButtonCallback(a.onButton)
	w.SetScrollCallback(a.onScroll)
	w.SetCursorEnterCallback(a.onEnter)
	w.SetRefreshCallback(func(*glfw.Window) { a.wake() })
	w.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { a.wake() })
}

// overPlot says that the pointer is over the plot, and not over a control or the panel.
func (a *app) overPlot() bool {
	return a.pointer.inside && !a.showHelp && !a.frame.FullPanel &&
		a.layout.Figure.Contains(a.pointer.at) && !a.layout.FigureControls.Contains(a.pointer.at)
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
		a.navigator.grab(p.pressedAt, p.panning)
	}
	if p.dragged {
		a.navigator.drag(p.at.Sub(before), p.panning)
	}
}

func (a *app) onButton(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
	a.wake()
	p, primary := &a.pointer, button == glfw.MouseButtonLeft
	if action == glfw.Press && a.showHelp {
		a.showHelp = false
		return
	}
	if primary {
		a.painter.Canvas.IO().AddMouseButtonEvent(0, action == glfw.Press)
		a.pendingFrames += 2 // ImGui takes a queue of quick clicks one event a frame
	}
	if action == glfw.Release {
		if p.dragged {
			p.lastClick = time.Time{}
		}
		p.held, p.dragged = false, false
		return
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
		if index, found := a.painter.PathAt(a.frame, p.at); found {
			a.frame.Selected = index
		}
	}
}

func (a *app) onScroll(_ *glfw.Window, _, notches float64) {
	if a.overPlot() {
		a.wake()
		a.navigator.zoom(a.pointer.at, notches)
	}
}

// hovered is the point of the surface under the pointer, with its loss in float64.
func (a *app) hovered() (point landscape.Point, found bool) {
	if !a.overPlot() || a.pointer.dragged || a.layout.OnLegend(a.pointer.at) {
		return point, false
	}
	position, hit := a.navigator.pick(a.layout.View(a.frame.Pose), a.pointer.at)
	if !hit {
		return point, false
	}
	point.X, point.Y = a.figure.Terrain.Locate(position)
	point.Loss = a.height(point.X, point.Y)
	return point, true
}

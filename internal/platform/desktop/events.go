package desktop

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
)

type timedEvent struct {
	event input.Event
	at    time.Time
}

// queue holds events until GLFW has returned, because the application may call GLFW as it handles one.
type queue []timedEvent

// add keeps only the last of several moves in a row. A mouse may send a dozen for each frame.
func (q *queue) add(event input.Event) {
	if last := len(*q) - 1; last >= 0 && isMove(event) && isMove((*q)[last].event) {
		*q = (*q)[:last]
	}
	*q = append(*q, timedEvent{event, time.Now()})
}

func isMove(event input.Event) bool {
	_, moves := event.(input.PointerMove)
	return moves
}

// listen sends the window's events to a queue, and calls damaged whenever the window needs to be drawn again.
func (w *Window) listen(q *queue, damaged func()) {
	w.listenToPointer(q)
	w.native.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		q.add(w.keystroke(key, action, mods))
	})
	w.native.SetCharCallback(func(_ *glfw.Window, char rune) { q.add(input.Char(char)) })
	w.native.SetDropCallback(func(_ *glfw.Window, paths []string) {
		if len(paths) > 0 {
			q.add(input.Drop{Paths: paths})
		}
	})
	w.native.SetCloseCallback(func(*glfw.Window) { q.add(input.Close{}) })
	w.native.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		q.add(input.Focus{Focused: focused})
		if !focused {
			giveWay(w.native)
		}
	})
	w.native.SetRefreshCallback(func(*glfw.Window) { damaged() })
	w.native.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { damaged() })
}

func (w *Window) listenToPointer(q *queue) {
	last := w.moveTo(w.native.GetCursorPos())
	w.native.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		last = w.moveTo(x, y)
		q.add(last)
	})
	w.native.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered {
			q.add(input.PointerLeave{})
			return
		}
		q.add(input.PointerEnter{})
		// GLFW reports no move if the pointer comes back where it left. Asking for its position would give the present
		// one, which may be newer than the clicks that are still to be read.
		q.add(last)
	})
	w.native.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, a glfw.Action, mods glfw.ModifierKey) {
		q.add(input.PointerButton{Button: buttonOf(b), Action: actionOf(a), Mods: modifiersOf(mods)})
	})
	w.native.SetScrollCallback(func(_ *glfw.Window, x, y float64) { q.add(input.Wheel{X: x, Y: y}) })
}

// moveTo takes a position in the window's units, which on a Retina screen are larger than pixels.
func (w *Window) moveTo(x, y float64) input.PointerMove {
	width, _ := w.native.GetSize()
	scale := float32(w.size().X) / float32(max(width, 1))
	return input.PointerMove{At: mgl32.Vec2{float32(x), float32(y)}.Mul(scale)}
}

func buttonOf(button glfw.MouseButton) input.Button {
	switch button {
	case glfw.MouseButtonLeft:
		return input.Primary
	case glfw.MouseButtonRight:
		return input.Secondary
	}
	return input.Middle
}

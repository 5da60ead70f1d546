package browser

import (
	"syscall/js"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
)

// setActive takes the keys, the wheel and the fingers, or leaves them to a host page.
func (p *Page) setActive(active bool) {
	p.active = active
	if active {
		p.canvas.Get("style").Set("touchAction", "none")
		p.keyboard.focus()
	} else {
		p.canvas.Get("style").Set("touchAction", "auto")
	}
}

func (p *Page) watchPointer() {
	for _, kind := range []string{"pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"} {
		listen(p.canvas, kind, func(event js.Value) {
			if event.Get("pointerType").String() == "touch" {
				p.takeFinger(kind, event)
			} else {
				p.takeMouse(kind, event)
			}
		})
	}
	listen(p.canvas, "wheel", p.takeWheel)
	// The first would open a menu, and the second take the focus from the keyboard's field.
	for _, kind := range []string{"contextmenu", "mousedown"} {
		listen(p.canvas, kind, func(event js.Value) { event.Call("preventDefault") })
	}
	listen(p.window, "blur", func(js.Value) {
		p.keyboard.releaseAll()
		if p.framed {
			p.setActive(false)
		}
	})
}

func (p *Page) pixelOf(event js.Value) mgl32.Vec2 {
	at := mgl32.Vec2{float32(event.Get("clientX").Float()), float32(event.Get("clientY").Float())}
	return at.Mul(p.loop.size.Density)
}

func (p *Page) takeMouse(kind string, event js.Value) {
	if kind == "pointerleave" {
		p.send(input.PointerLeave{})
		return
	}
	if kind != "pointercancel" { // which has no place
		p.send(input.PointerMove{At: p.pixelOf(event)})
	}
	click := input.PointerButton{Button: input.Middle, Action: input.Release, Mods: modifiersOf(event)}
	switch event.Get("button").Int() {
	case 0, -1:
		click.Button = input.Primary
	case 2:
		click.Button = input.Secondary
	}
	switch kind {
	case "pointerdown":
		p.setActive(true)
		_ = try(func() { p.canvas.Call("setPointerCapture", event.Get("pointerId")) }) // or a drag ends at the edge
		click.Action = input.Press
		p.sendAt(p.timeOf(event), click)
	case "pointerup", "pointercancel": // which come only once no button is held
		p.send(click, input.PointerButton{Button: input.Primary, Action: input.Release})
	}
}

func (p *Page) takeFinger(kind string, event js.Value) {
	id := event.Get("pointerId").Int()
	switch {
	case !p.active: // a finger that scrolls the host page is cancelled, and never comes up
		p.send(p.fingers.Cancel(id)...) // in case it came down while the page was active
		if kind == "pointerup" {
			p.setActive(true)
		}
	case kind == "pointerdown":
		p.send(p.fingers.Down(id, p.pixelOf(event))...)
	case kind == "pointermove":
		p.send(p.fingers.Move(id, p.pixelOf(event))...)
	case kind == "pointerup":
		at := p.timeOf(event)
		p.sendAt(at, p.fingers.Up(id, at)...)
		p.post(func() {
			if p.loop.app.Typing() {
				p.keyboard.summon()
			}
		})
	case kind == "pointercancel":
		p.send(p.fingers.Cancel(id)...)
	}
}

func (p *Page) takeWheel(event js.Value) {
	if !p.active {
		return
	}
	event.Call("preventDefault")
	// A notch is 100 pixels, three lines or one page. A pinch on a trackpad comes as a few pixels with Ctrl.
	perNotch := [3]float64{100, 3, 1}[event.Get("deltaMode").Int()]
	x, y := -event.Get("deltaX").Float()/perNotch, -event.Get("deltaY").Float()/perNotch
	if event.Get("ctrlKey").Bool() {
		y = max(-1, min(6*y, 1))
	}
	p.send(input.PointerMove{At: p.pixelOf(event)}, input.Wheel{X: x, Y: y})
}

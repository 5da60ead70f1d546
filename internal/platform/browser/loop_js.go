package browser

import (
	"image"
	"math"
	"strconv"
	"syscall/js"
	"time"

	"errorscape/internal/app/input"
	"errorscape/render"
)

// Application is an [input.Application] with what a page needs beside that.
type Application interface {
	input.Application
	// Typing reports whether a text box has the keyboard, and HasCommand whether a keystroke is a command's.
	Typing() bool
	HasCommand(input.Keystroke) bool
	// CanEscape reports whether Esc has anything to close.
	CanEscape() bool
	// KeepView puts the scene into the address.
	KeepView()
}

// keepDelay is how long after the user's last action the address has it. Safari allows three changes a second.
const keepDelay = 350 * time.Millisecond

// loop is the state of [Page.Run].
type loop struct {
	app  Application
	size input.Resize
	// inView is false while a host page has scrolled this one away, or hidden it.
	inView bool
	// frameAsked reports that the browser has been asked for an animation frame, which onFrame takes.
	frameAsked bool
	onFrame    js.Func
	// lastFrame is zero after a rest.
	lastFrame time.Time
	// keepAt is when the address is next brought up to date, or zero. It is done again once the picture rests.
	keepAt     time.Time
	keepAtRest bool
	err        error
}

// Run drives an application until a frame fails. A page has no other end.
func (p *Page) Run(app Application) error {
	l := &p.loop
	*l = loop{app: app, inView: true, onFrame: callback(func(js.Value) { p.post(p.draw) })}
	p.watchView()
	p.watchContext()
	p.watchPointer()
	p.keyboard.watch()
	p.setActive(!p.framed)
	p.resize()
	app.Update(time.Now())
	p.draw()
	for l.err == nil {
		p.turn()
		p.wait()
	}
	return l.err
}

func (l *loop) handle(event input.Event, at time.Time) {
	l.app.Handle(event, at)
	switch event.(type) {
	case input.Keystroke, input.Char, input.PointerButton, input.Wheel:
		l.changed()
	}
}

// changed notes that the user may have changed the scene or its view.
func (l *loop) changed() {
	l.keepAt = time.Now().Add(keepDelay)
	l.keepAtRest = true
}

// turn does all that is due, and asks for a frame if the picture needs one and can be seen.
func (p *Page) turn() {
	l := &p.loop
	for len(p.inbox) > 0 {
		next := p.inbox[0]
		p.inbox = p.inbox[1:]
		next()
	}
	l.app.Update(time.Now())
	p.keyboard.offerOnScreen(l.app.Typing())
	moving := l.app.NeedsFrame()
	if l.keepAtRest && !moving && l.keepAt.IsZero() {
		l.keepAt = time.Now().Add(keepDelay)
	}
	if !l.keepAt.IsZero() && time.Now().After(l.keepAt) {
		l.keepAt, l.keepAtRest = time.Time{}, moving
		l.app.KeepView()
	}
	switch {
	case !moving || !p.canDraw():
		l.lastFrame = time.Time{}
	case !l.frameAsked:
		l.frameAsked = true
		p.window.Call("requestAnimationFrame", l.onFrame)
	}
}

func (p *Page) wait() {
	var due <-chan time.Time
	deadline := p.loop.app.Deadline()
	if keepAt := p.loop.keepAt; !keepAt.IsZero() && (deadline.IsZero() || keepAt.Before(deadline)) {
		deadline = keepAt
	}
	if !deadline.IsZero() {
		due = time.After(max(time.Until(deadline), time.Millisecond))
	}
	select {
	case <-p.woken:
	case <-due:
	}
}

func (p *Page) canDraw() bool {
	return p.loop.inView && p.renderer != nil && p.loop.size.Size != image.Point{}
}

// draw must not wait between its GL calls, or the browser would show half a picture.
func (p *Page) draw() {
	l := &p.loop
	l.frameAsked = false
	if !p.canDraw() {
		return
	}
	now, elapsed := time.Now(), time.Second/60
	if !l.lastFrame.IsZero() {
		elapsed = min(now.Sub(l.lastFrame), time.Second/2)
		p.renderer.ReportFrameTime(elapsed)
	}
	l.lastFrame = now
	l.app.Update(now)
	picture, err := l.app.Frame(elapsed)
	if err != nil || p.renderer == nil {
		l.err = err
		return
	}
	p.fitCanvas()
	if err := p.renderer.Draw(picture, render.Screen(picture.Size)); err != nil && !p.contextIsLost() {
		l.err = err
	}
	p.document.Get("body").Set("className", "playing")
}

// resize gives the picture a pixel for each of the screen's, in the room that any keyboard on it leaves.
func (p *Page) resize() {
	view, density := p.window.Get("visualViewport"), p.window.Get("devicePixelRatio").Float()
	pixels := func(side string) int {
		return int(math.Round(view.Get(side).Float() * view.Get("scale").Float() * density))
	}
	size := input.Resize{
		Size:    image.Pt(pixels("width"), pixels("height")),
		Density: float32(density),
		Touch:   p.window.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool(),
	}
	if size != p.loop.size && size.Size.X*size.Size.Y > 0 {
		p.loop.size = size
		p.fingers.Density = size.Density
		p.loop.app.Handle(size, time.Now())
	}
}

// fitCanvas clears a canvas whose size it changes, and so comes just before a frame.
func (p *Page) fitCanvas() {
	size := p.loop.size
	for side, pixels := range map[string]int{"width": size.Size.X, "height": size.Size.Y} {
		if p.canvas.Get(side).Int() != pixels {
			p.canvas.Set(side, pixels)
		}
		p.canvas.Get("style").Set(side, strconv.FormatFloat(float64(pixels)/float64(size.Density), 'f', 4, 64)+"px")
	}
}

func (p *Page) watchView() {
	resized := func(js.Value) { p.post(p.resize) }
	listen(p.window, "resize", resized)
	listen(p.window.Get("visualViewport"), "resize", resized)
	p.watchDensity()
	observer := p.window.Get("IntersectionObserver").New(callback(func(entries js.Value) {
		p.loop.inView = entries.Call("at", -1).Get("isIntersecting").Bool()
		p.post(p.resize)
	}))
	observer.Call("observe", p.document.Get("body"))
}

// watchDensity notices a move to another screen, which need not change the page's size.
func (p *Page) watchDensity() {
	density := strconv.FormatFloat(p.window.Get("devicePixelRatio").Float(), 'f', -1, 64)
	query := p.window.Call("matchMedia", "(resolution: "+density+"dppx)")
	query.Set("onchange", callback(func(js.Value) {
		query.Set("onchange", js.Null())
		p.watchDensity()
		p.post(p.resize)
	}))
}

func (p *Page) contextIsLost() bool {
	return p.canvas.Call("getContext", "webgl2").Call("isContextLost").Bool()
}

// watchContext drops the renderer with a lost context, which has freed all that it held, and later makes another.
func (p *Page) watchContext() {
	listen(p.canvas, "webglcontextlost", func(event js.Value) {
		event.Call("preventDefault") // which asks for it back
		p.renderer = nil
	})
	listen(p.canvas, "webglcontextrestored", func(js.Value) {
		p.renderer = render.StartRenderer()
		p.send(input.Expose{})
	})
}

package browser

import (
	"errors"
	"strings"
	"syscall/js"
	"time"

	"errorscape/internal/app/input"
	"errorscape/internal/platform/touch"
	"errorscape/render"
)

// Page is an [input.Platform].
type Page struct {
	window, document, canvas js.Value
	// framed reports that the page is inside another, which has the wheel and the fingers unless this one is active.
	framed, active bool

	// notes is as in [Page.Notes].
	notes    map[string]string
	keyboard keyboard
	fingers  touch.Gestures
	// renderer is nil while the WebGL context is lost.
	renderer *render.Renderer

	// inbox has what callbacks have left for the loop, and woken a token while there may be something to do.
	inbox []func()
	woken chan struct{}
	loop  loop
}

// Open takes charge of the page, whose WebGL context has been made.
func Open() *Page {
	window := js.Global()
	p := &Page{window: window, document: window.Get("document"), canvas: element("picture")}
	p.framed = !window.Get("top").Equal(window)
	p.notes = p.readNotes()
	p.woken = make(chan struct{}, 1)
	p.keyboard = keyboard{page: p, field: element("keys"), layout: input.USKeymap(), held: map[input.Key]bool{}}
	system := window.Get("navigator").Get("platform").String()
	p.keyboard.layout.Apple = strings.HasPrefix(system, "Mac") || strings.HasPrefix(system, "iP")
	p.renderer = render.StartRenderer()
	return p
}

// Text returns what an element of the page holds.
func Text(id string) string { return element(id).Get("textContent").String() }

// Fail shows the page's still again, with a reason.
func Fail(err error) {
	element("reason").Set("textContent", err.Error())
	js.Global().Get("document").Get("body").Set("className", "failed")
}

// Warm has the driver finish compiling while the caller works. It is for once, soon after [Open].
func (p *Page) Warm() error {
	if err := p.renderer.WarmDraw(); !p.contextIsLost() {
		return err
	}
	return nil
}

// Driver describes the WebGL context. It is for before [Page.Run].
func (p *Page) Driver() render.Driver { return p.renderer.Driver }

// Now implements [input.Platform].
func (*Page) Now() time.Time { return time.Now() }

// Wake implements [input.Platform].
func (p *Page) Wake() {
	select {
	case p.woken <- struct{}{}:
	default:
	}
}

// post has the loop call a function. Goroutines take turns here, so the inbox needs no lock.
func (p *Page) post(f func()) {
	p.inbox = append(p.inbox, f)
	p.Wake()
}

// timeOf returns when an event happened. It may have waited behind a frame, which must not spoil a double click.
func (p *Page) timeOf(event js.Value) time.Time {
	milliseconds := p.window.Get("performance").Call("now").Float() - event.Get("timeStamp").Float()
	return time.Now().Add(-time.Duration(milliseconds * float64(time.Millisecond)))
}

// send hands the application events that have just happened.
func (p *Page) send(events ...input.Event) { p.sendAt(time.Now(), events...) }

func (p *Page) sendAt(at time.Time, events ...input.Event) {
	for _, event := range events {
		p.post(func() { p.loop.handle(event, at) })
	}
}

// Keymap implements [input.Platform].
func (p *Page) Keymap() input.Keymap { return p.keyboard.layout }

// CanFillScreen is false on some phones, and in a frame that is not allowed to.
func (p *Page) CanFillScreen() bool { return p.document.Get("fullscreenEnabled").Truthy() }

// FullScreen implements [input.Platform].
func (p *Page) FullScreen() bool { return p.document.Get("fullscreenElement").Truthy() }

// SetFullScreen implements [input.Platform].
func (p *Page) SetFullScreen(on bool) {
	if on {
		attempt(func() js.Value { return p.document.Get("documentElement").Call("requestFullscreen") })
	} else {
		attempt(func() js.Value { return p.document.Call("exitFullscreen") })
	}
}

// NewContext returns the page's one context. Work on it may wait, and so let a frame be drawn, only between draws.
func (p *Page) NewContext(input.Purpose) input.Context { return sharedContext{p} }

type sharedContext struct{ page *Page }

func (c sharedContext) Do(work func()) error {
	before := c.page.renderer
	if before != nil {
		work()
	}
	if before == nil || before != c.page.renderer {
		return errors.New("the browser has taken the graphics away for now; try again")
	}
	return nil
}

func (sharedContext) Close() {}

package scenarios_test

import (
	"context"
	"image"
	"image/color"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app"
	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
	"errorscape/internal/cli"
	"errorscape/internal/draw"
	"errorscape/internal/platform/desktop"
	"errorscape/internal/platform/offscreen"
	"errorscape/internal/teach/panel"
	"errorscape/internal/tests/fixture"
	"errorscape/render"
)

// messages is a standard error that a test reads line by line.
type messages struct {
	lock sync.Mutex
	text string
}

func (m *messages) Write(text []byte) (int, error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.text += string(text)
	return len(text), nil
}

func (m *messages) unread() string {
	m.lock.Lock()
	defer m.lock.Unlock()
	return m.text
}

func (m *messages) next() (line string) {
	m.lock.Lock()
	defer m.lock.Unlock()
	line, m.text, _ = strings.Cut(m.text, "\n")
	return line
}

// offscreenWindow is a [cli.Window] whose loop is a test's own code.
type offscreenWindow struct {
	*apptest.Platform
	renderer *render.Renderer
	release  func()
	threads  []*offscreen.Thread
	loop     func(*app.App)
}

func (o *offscreenWindow) Driver() render.Driver { return o.renderer.Driver }

func (o *offscreenWindow) NewContext(input.Purpose) input.Context {
	thread := offscreen.StartThread(offscreen.OpenBesideWindow)
	o.threads = append(o.threads, thread)
	return thread
}

func (o *offscreenWindow) Run(_ context.Context, application input.Application) error {
	o.loop(application.(*app.App))
	return nil
}

func (o *offscreenWindow) Close() {
	for _, thread := range o.threads {
		thread.Close()
		thread.Wait()
	}
	o.renderer.Release()
	o.release()
}

// window is an open one. Its methods that send input also let all motion end.
type window struct {
	user
	*apptest.Driver
	renderer *render.Renderer
	said     *messages
}

// launch runs a command line that opens a window, and hands over the application before it has had any event.
func (u user) launch(flags string, use func(o *offscreenWindow, a *app.App, size image.Point, said *messages)) {
	u.t.Helper()
	said := &messages{}
	open := func(options desktop.Options) (_ cli.Window, err error) {
		o := &offscreenWindow{Platform: apptest.NewPlatform()}
		o.loop = func(a *app.App) { use(o, a, options.Size, said) }
		o.release, err = offscreen.Open()
		if err == nil {
			o.renderer, err = render.NewRenderer()
		}
		return o, err
	}
	if status := cli.RunWith(open, arguments(flags), io.Discard, said); status != 0 {
		u.t.Fatalf("errorscape %s: status %d: %s", flags, status, said.unread())
	}
}

// open uses a window and then quits it. All that the program says has to be read by then.
func (u user) open(flags string, use func(w window)) {
	u.t.Helper()
	u.launch(flags, func(o *offscreenWindow, a *app.App, size image.Point, said *messages) {
		w := window{user: u, Driver: apptest.Drive(u.t, o.Platform, a, size), renderer: o.renderer, said: said}
		defer w.abandon()
		use(w)
		w.quit()
		if unread := said.unread(); unread != "" {
			u.t.Errorf("the program said %q", unread)
		}
	})
}

// quit presses Ctrl+Q, and lets any export end.
func (w window) quit() {
	w.t.Helper()
	if !w.App.Done() {
		w.Queue(w.Keystrokes("ctrl+q")...)
	}
	if err := w.Close(w.t.Context()); err != nil || !w.App.Done() {
		w.t.Errorf("after Ctrl+Q it is done: %t, with the error %v", w.App.Done(), err)
	}
}

// abandon closes the application of a test that has failed, while its context is still there.
func (w window) abandon() {
	ctx, cancel := context.WithCancel(w.t.Context())
	cancel()
	_ = w.Close(ctx)
}

// keys presses some keys, all between two frames.
func (w window) keys(names string) {
	w.t.Helper()
	w.Send(w.Keystrokes(strings.Fields(names)...)...)
	w.Rest()
}

// pointAway takes the pointer out of the window.
func (w window) pointAway() {
	w.t.Helper()
	w.Send(input.PointerMove{At: mgl32.Vec2{-1, -1}}, input.PointerLeave{})
	w.Rest()
}

func (w window) clickAt(pixel mgl32.Vec2) {
	w.t.Helper()
	w.ClickAt(pixel)
	w.pointAway()
}

func (w window) click(names ...string) {
	w.t.Helper()
	for _, name := range names {
		w.clickAt(w.Control(name).Area.Centre())
	}
}

// slide holds a slider, and drags it past its left end or its right. It does not let go.
func (w window) slide(name string, toTheRight bool) {
	w.t.Helper()
	area := w.Control(name).Area
	end := area.Min
	if toTheRight {
		end = area.Max
	}
	w.Send(input.PointerMove{At: area.Centre()}, apptest.Down(), input.PointerMove{At: end})
}

func (w window) letGo() {
	w.t.Helper()
	w.Send(apptest.Up())
	w.pointAway()
}

func (w window) rewind() {
	w.t.Helper()
	w.slide("timeline", false)
	w.letGo()
}

// spot is a pixel at which the lesson shows something.
func (w window) spot(what string, wanted func(panel.Spot) bool) mgl32.Vec2 {
	w.t.Helper()
	var pixels []mgl32.Vec2
	area := w.panelArea()
	for y := area.Min.Y; y < area.Max.Y; y += 3 {
		for x := area.Min.X; x < area.Max.X; x += 3 {
			pixel := mgl32.Vec2{float32(x), float32(y)}
			if spot, found := w.App.Figure().Panel.Display.At(pixel); found && wanted(spot) {
				pixels = append(pixels, pixel)
			}
		}
	}
	if pixels == nil {
		w.t.Fatalf("the lesson does not show %s", what)
	}
	return pixels[len(pixels)/2]
}

func pixelsOf(r draw.Rect) image.Rectangle {
	return image.Rect(int(r.Min[0]), int(r.Min[1]), int(r.Max[0]), int(r.Max[1]))
}

// plotArea leaves out the heading, the controls and the notices.
func (w window) plotArea() image.Rectangle {
	layout := w.App.Layout()
	area := layout.Figure
	area.CutTop(130 * layout.Unit)
	area.CutBottom(layout.Drawer.H() + 120*layout.Unit)
	area.CutRight(90 * layout.Unit)
	return pixelsOf(area)
}

func (w window) panelArea() image.Rectangle {
	area := w.App.Layout().Panel
	area.CutBottom(w.App.Layout().PanelControls.H())
	return pixelsOf(area)
}

// screen draws the last frame. Any OpenGL error fails the test.
func (w window) screen() (screen *image.RGBA) {
	w.t.Helper()
	err := w.renderer.Bands(w.Picture, func(band *image.RGBA) error {
		screen = band
		return nil
	})
	if err != nil {
		w.t.Fatal(err)
	}
	return screen
}

// changes checks that doing something changes a part of the screen.
func (w window) changes(what string, area image.Rectangle, atLeast int, do func()) {
	w.t.Helper()
	before := w.screen()
	do()
	if changed := fixture.Changed(before, w.screen(), area); changed < atLeast {
		w.t.Fatalf("%s changed only %d pixels", what, changed)
	}
}

// looksLike checks that the plot on screen is as it was.
func (w window) looksLike(after string, before image.Image) {
	w.t.Helper()
	if changed := fixture.Changed(before, w.screen(), w.plotArea()); changed > 0 {
		w.t.Fatalf("after %s, %d pixels are not as they were", after, changed)
	}
}

func (w window) hasColour(area image.Rectangle, want color.Color) bool {
	w.t.Helper()
	return fixture.Changed(w.screen(), image.NewUniform(want), area) < area.Dx()*area.Dy()
}

// says waits for the program's next message, and returns what follows a beginning in it.
func (w window) says(beginning string) string {
	w.t.Helper()
	if w.said.unread() == "" {
		w.Await("the message "+beginning, func() bool { return w.said.unread() != "" })
	}
	line := w.said.next()
	rest, found := strings.CutPrefix(line, beginning)
	if !found {
		w.t.Fatalf("the program says %q, want %q", line, beginning)
	}
	return rest
}

// ignoreMessages passes over all that has been said so far.
func (w window) ignoreMessages() {
	for w.said.unread() != "" {
		w.said.next()
	}
}

// saves presses a key, and returns the name of the file that it saves.
func (w window) saves(key string) string {
	w.t.Helper()
	w.Press(key)
	return w.says("Saved " + w.folder + "/")
}

func (w window) screenshot() image.Image {
	w.t.Helper()
	return w.picture(w.saves("p"))
}

// shows checks that a screenshot is the picture that render makes with these flags.
func (w window) shows(after, flags string) {
	w.t.Helper()
	if !slices.Contains(arguments(flags), "--panel") {
		flags += " --panel cycle"
	}
	w.wantSame("after "+after+", against render "+flags, w.screenshot(), w.render(flags))
}

// is checks that the window's own pixels are those that render makes with these flags, once any notice has gone.
func (w window) is(flags string) {
	w.t.Helper()
	w.Rest()
	w.passTimers()
	want := w.render(flags + " --size 1280x720")
	if changed := fixture.Changed(w.screen(), want, want.Bounds()); changed >= 100 {
		w.t.Fatalf("the window differs from render %s in %d pixels", flags, changed)
	}
}

// passTimers lets time go by until nothing more is due.
func (w window) passTimers() {
	w.t.Helper()
	for due := w.App.Deadline(); !due.IsZero(); due = w.App.Deadline() {
		w.Pass(max(due.Sub(w.Now()), 1))
	}
	w.Rest()
}

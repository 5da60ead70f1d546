package ui

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

// harness is a platform and an application for some controls. It draws no frame unless it is asked to, so every
// test's events come as fast as they can.
type harness struct {
	*UI
	t         *testing.T
	declare   func(w *Widgets)
	fonts     *draw.Fonts
	clipboard string
	now       time.Time
}

func newHarness(t *testing.T, declare func(w *Widgets)) *harness {
	t.Parallel()
	h := &harness{t: t, declare: declare, fonts: draw.BuiltinFonts(), now: time.Unix(1e9, 0)}
	h.UI = New(h, func() { h.frame() })
	return h
}

func (h *harness) Keymap() input.Keymap     { return input.USKeymap() }
func (h *harness) Clipboard() string        { return h.clipboard }
func (h *harness) SetClipboard(text string) { h.clipboard = text }

// frame declares the controls, and returns where each text is drawn.
func (h *harness) frame() map[string]draw.Rect {
	w := h.Begin(draw.NewCanvas(h.fonts), theme.New(false), draw.XYWH(0, 0, 1280, 720), 1)
	h.declare(w)
	w.Menu()
	w.Tooltip(draw.Rect{})
	texts := map[string]draw.Rect{}
	for _, placed := range w.Canvas.List().Texts() {
		texts[placed.Text] = placed.Bounds
	}
	return texts
}

func (h *harness) shows(text string) bool {
	_, found := h.frame()[text]
	return found
}

func (h *harness) send(event input.Event) (taken bool) { return h.Handle(event, h.now) }

func (h *harness) control(name string) Control {
	h.t.Helper()
	c, found := h.Find(name)
	if !found {
		h.t.Fatalf("there is no %q in %v", name, h.Controls())
	}
	return c
}

func (h *harness) moveTo(at mgl32.Vec2) { h.send(input.PointerMove{At: at}) }
func (h *harness) moveBy(x, y float32)  { h.moveTo(h.pointer.at.Add(mgl32.Vec2{x, y})) }
func (h *harness) down() (taken bool)   { return h.send(input.PointerButton{Action: input.Press}) }
func (h *harness) up()                  { h.send(input.PointerButton{Action: input.Release}) }

func (h *harness) point(name string) {
	h.t.Helper()
	h.moveTo(h.control(name).Area.Centre())
}

// clickAt is never part of a double click.
func (h *harness) clickAt(at mgl32.Vec2) (taken bool) {
	h.now = h.now.Add(time.Second)
	h.moveTo(at)
	defer h.up()
	return h.down()
}

func (h *harness) click(name string) {
	h.t.Helper()
	h.clickAt(h.control(name).Area.Centre())
}

func (h *harness) press(key input.Key, mods input.Modifiers) (taken bool) {
	defer h.send(h.Keymap().Keystroke(key, input.Release, mods))
	return h.send(h.Keymap().Keystroke(key, input.Press, mods))
}

func (h *harness) keys(keys ...input.Key) {
	for _, key := range keys {
		h.press(key, 0)
	}
}

func (h *harness) types(text string) {
	for _, char := range text {
		h.send(input.Char(char))
	}
}

func (h *harness) wantTyping(name, text string) {
	h.t.Helper()
	if gotName, gotText, _ := h.Editing(); gotName != name || gotText != text {
		h.t.Fatalf("%q has the keyboard and holds %q, want %q and %q", gotName, gotText, name, text)
	}
}

// row is the room of the controls in one row of the screen.
func row(index int) draw.Rect { return draw.XYWH(100, 400+40*float32(index), 300, 30) }

// nowhere is a place with no control.
func nowhere() mgl32.Vec2 { return mgl32.Vec2{1200, 10} }

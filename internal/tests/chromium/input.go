package chromium

import (
	"image"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Places are in CSS pixels.

type params interface {
	input.DispatchMouseEventParams | input.DispatchTouchEventParams | input.DispatchKeyEventParams |
		input.DispatchDragEventParams | input.InsertTextParams | page.AddScriptToEvaluateOnNewDocumentParams
}

func call[P params, R comparable](b *Browser, command cdp.Command[P, R], params P) {
	_, err := chromedp.Call(b.ctx, command, params)
	b.check(err)
}

// Inject has each page that is loaded from now on run a script before its own.
func (b *Browser) Inject(script string) {
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// Type presses the keys that type a text on a US keyboard. Package chromedp/kb has characters for the other keys.
func (b *Browser) Type(text string) {
	for _, char := range text {
		events := kb.Encode(char)
		down, up := *events[0], *events[len(events)-1]
		if len(events) > 2 { // as a real key does, it types only if the page lets it
			down.Text = events[1].Text
		}
		call(b, input.DispatchKeyEvent, down)
		call(b, input.DispatchKeyEvent, up)
	}
}

// Control presses a letter's key with Ctrl, which may stand for some of the browser's editing commands.
func (b *Browser) Control(letter string, commands ...string) {
	const control = 2
	key := input.DispatchKeyEventParams{Key: letter, Code: "Key" + strings.ToUpper(letter), Modifiers: control}
	key.Type, key.Commands = "rawKeyDown", commands
	call(b, input.DispatchKeyEvent, key)
	key.Type, key.Commands = "keyUp", nil
	call(b, input.DispatchKeyEvent, key)
}

// Compose enters a text as a phone's keyboard does, with no keys.
func (b *Browser) Compose(text string) { call(b, input.InsertText, input.InsertTextParams{Text: text}) }

func (b *Browser) mouse(kind input.DispatchMouseEventType, at image.Point, buttons int64, when time.Time) {
	event := input.DispatchMouseEventParams{
		Type: kind, X: float64(at.X), Y: float64(at.Y), Buttons: buttons, Timestamp: stamp(when),
	}
	if buttons != 0 || kind == "mouseReleased" {
		event.Button, event.ClickCount = "left", 1
	}
	call(b, input.DispatchMouseEvent, event)
}

// stamp dates the events of one gesture alike, so that a slow machine does not stretch it.
func stamp(when time.Time) input.TimeSinceEpoch {
	return input.TimeSinceEpoch(float64(when.UnixMicro()) / 1e6)
}

// Hover moves the mouse.
func (b *Browser) Hover(at image.Point) { b.mouse("mouseMoved", at, 0, time.Now()) }

// Click clicks so many times in a row.
func (b *Browser) Click(at image.Point, times int) {
	b.Hover(at)
	now := time.Now()
	for range times {
		b.mouse("mousePressed", at, 1, now)
		b.mouse("mouseReleased", at, 0, now)
	}
}

// dragSteps is the moves in a drag or a swipe.
const dragSteps = 4

func between(from, to image.Point, step int) image.Point {
	return from.Add(to.Sub(from).Mul(step).Div(dragSteps))
}

// Drag drags with the left button.
func (b *Browser) Drag(from, to image.Point) {
	b.Hover(from)
	b.mouse("mousePressed", from, 1, time.Now())
	for step := range dragSteps {
		b.mouse("mouseMoved", between(from, to, step+1), 1, time.Now())
	}
	b.mouse("mouseReleased", to, 0, time.Now())
}

// Scroll turns the wheel down by some pixels.
func (b *Browser) Scroll(at image.Point, pixels float64) {
	b.Hover(at)
	call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: "mouseWheel", X: float64(at.X), Y: float64(at.Y), DeltaY: pixels,
		DeltaX: 1e-9, // since 0 would be left out of the message
	})
}

// Drop drops a file on the page.
func (b *Browser) Drop(path string) {
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 200, Y: 200, Data: data})
	}
}

func (b *Browser) touch(kind input.DispatchTouchEventType, when time.Time, fingers ...image.Point) {
	points := []*input.TouchPoint{}
	for id, at := range fingers {
		points = append(points, &input.TouchPoint{X: float64(at.X), Y: float64(at.Y), ID: new(float64(id))})
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: kind, TouchPoints: points, Timestamp: stamp(when),
	})
}

// Tap taps some places in quick succession.
func (b *Browser) Tap(places ...image.Point) {
	now := time.Now()
	for _, at := range places {
		b.touch("touchStart", now, at)
		b.touch("touchEnd", now)
	}
}

// Swipe moves fingers, each from its first place to its second, and lifts them.
func (b *Browser) Swipe(fingers ...[2]image.Point) {
	for step := range dragSteps + 1 {
		var places []image.Point
		for _, finger := range fingers {
			places = append(places, between(finger[0], finger[1], step))
		}
		b.touch(map[bool]input.DispatchTouchEventType{true: "touchStart", false: "touchMove"}[step == 0], time.Now(),
			places...)
	}
	b.touch("touchEnd", time.Now())
}

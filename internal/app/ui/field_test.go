package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
	"errorscape/internal/draw"
)

// numbers is some values, and a log of what is done to them.
type numbers struct {
	values []float64
	log    []string
}

func (n *numbers) number(i int) Number {
	return Number{
		Name: "n" + strconv.Itoa(i), Value: n.values[i],
		Drag:      func(from, distance float64) float64 { return from + distance },
		BeginDrag: func() { n.log = append(n.log, "begin") },
		EndDrag:   func() { n.log = append(n.log, "end") },
		DragTo: func(value float64) {
			n.values[i] = value
			n.log = append(n.log, fmt.Sprint(value))
		},
		Enter: func(text string, _ float64) bool {
			value, err := strconv.ParseFloat(text, 64)
			if err == nil {
				n.values[i] = value
			}
			return err == nil
		},
	}
}

// tableHarness has a scrolling column of numbers, of which two are in sight.
func tableHarness(t *testing.T, values ...float64) (*harness, *numbers) {
	n := &numbers{values: values}
	return newHarness(t, func(w *Widgets) {
		content := mgl32.Vec2{100, 30 * float32(len(values))}
		w.Scrolled("table", draw.XYWH(100, 100, 200, 60), content, func(origin mgl32.Vec2) {
			for i := range values {
				cell := draw.XYWH(origin[0], origin[1]+30*float32(i), 100, 27)
				if w.Needs(cell, func() string { return n.number(i).Name }) {
					w.NumberField(cell, n.number(i))
				}
			}
		})
	}), n
}

func TestTabTypesOverOneNumberAfterAnother(t *testing.T) {
	h, n := tableHarness(t, 1, 2, 3, 4, 5)
	h.click("n0")
	h.types("-1.5")
	h.keys(input.KeyTab, input.KeyTab)
	h.types("30")
	h.keys(input.KeyTab)
	h.wantTyping("n3", "4")
	h.frame()
	if area := h.control("n3").Area; area.H() != 27 {
		t.Errorf("only %v of the field is in sight", area)
	}
	h.keys(input.KeyTab)
	h.types("50")
	h.keys(input.KeyTab)
	h.wantTyping("", "")
	if !slices.Equal(n.values, []float64{-1.5, 2, 30, 4, 50}) {
		t.Errorf("the numbers are %v", n.values)
	}
}

func TestEachWayThatTheTypingOfANumberEnds(t *testing.T) {
	h, n := tableHarness(t, 1, 2, 3, 4, 5)
	for _, c := range []struct {
		typed string
		end   func()
		want  float64
	}{
		{"6", func() { h.keys(input.KeyEnter) }, 6},
		{"7", func() { h.keys(input.KeyEscape) }, 6},
		{"x", func() { h.keys(input.KeyTab) }, 6},
		{"8", h.Cancel, 6},
		{"9", h.Commit, 9},
		{"10", func() { h.keys(input.KeyKeypadEnter) }, 10},
		{"11", func() {
			if !h.clickAt(nowhere()) {
				t.Error("the click that ends the typing is free to do more")
			}
		}, 11},
	} {
		h.EditNumber("n3", n.values[3])
		h.types(c.typed)
		c.end()
		h.wantTyping("", "")
		if n.values[3] != c.want {
			t.Errorf("after typing %s it is %v, want %v", c.typed, n.values[3], c.want)
		}
	}
}

func TestAClickGoesFromOneFieldStraightToAnother(t *testing.T) {
	h, n := tableHarness(t, 1, 2)
	h.click("n0")
	h.types("7")
	h.click("n1")
	h.wantTyping("n1", "2")
	if n.values[0] != 7 {
		t.Errorf("the first is %v", n.values[0])
	}
}

func TestAFieldThatIsNotShownGivesUpTheKeyboard(t *testing.T) {
	h, _ := tableHarness(t, 1)
	h.Edit("absent", "text")
	if h.press('X', 0) {
		t.Error("it has taken a key")
	}
	h.wantTyping("", "")
}

func TestANumberIsDraggedOnceThePointerHasSlipped(t *testing.T) {
	h, n := tableHarness(t, 100)
	h.point("n0")
	h.down()
	h.moveBy(Slip-1, 0)
	if _, dragging := h.Dragging(); dragging {
		t.Error("a shaky click drags")
	}
	h.moveBy(7, 0)
	h.frame()
	h.moveBy(0, 5)
	h.moveBy(-10, 0)
	if !h.press('Z', input.Control) {
		t.Error("a key can act in the middle of a drag")
	}
	h.up()
	h.wantTyping("", "")
	if got := strings.Join(n.log, " "); got != "begin 110 100 end" {
		t.Errorf("the drag went: %s", got)
	}
}

func TestATrackThatGrowsWithItsValueStandsStillDuringADrag(t *testing.T) {
	n := &numbers{values: []float64{5}}
	h := newHarness(t, func(w *Widgets) {
		w.NumberSlider(row(0), n.number(0), Track{High: 2 * n.values[0]})
	})
	h.point("n0/slider")
	h.down()
	for range 3 {
		h.moveBy(500, 0)
		h.frame()
	}
	h.up()
	if n.values[0] != 10 || n.log[0] != "begin" || n.log[len(n.log)-1] != "end" {
		t.Errorf("the drag went: %v", n.log)
	}
}

// title is a text field that refuses a question mark.
type title struct {
	value   string
	changes []string
}

func textHarness(t *testing.T, value string) (*harness, *title) {
	field := &title{value: value}
	return newHarness(t, func(w *Widgets) {
		w.TextField(row(0), Text{
			Name: "title", Value: field.value, Hint: "None",
			Change: func(text string) { field.changes = append(field.changes, text) },
			Enter: func(text string) bool {
				if strings.Contains(text, "?") {
					return false
				}
				field.value = text
				return true
			},
		})
	}), field
}

func TestAClickAddsToATextAndEditReplacesIt(t *testing.T) {
	h, field := textHarness(t, "")
	if !h.shows("None") {
		t.Error("an empty field has no hint")
	}
	h.click("title")
	h.types("a")
	h.keys(input.KeyEnter)
	h.click("title")
	h.types("b?")
	h.keys(input.KeyEnter)
	h.wantTyping("title", "ab?")
	h.keys(input.KeyBackspace, input.KeyTab)
	h.Edit("title", field.value)
	h.types("c")
	h.keys(input.KeyEscape)
	if want := []string{"a", "ab", "ab?", "ab", "c", "ab"}; field.value != "ab" || !slices.Equal(field.changes, want) {
		t.Errorf("it holds %q, after %q", field.value, field.changes)
	}
}

func TestTheClipboardAndKeyRepeat(t *testing.T) {
	h, _ := textHarness(t, "")
	h.clipboard = " x^2\r\n\t+ y\x00\n"
	h.click("title")
	h.press('V', input.Super)
	h.wantTyping("title", "x^2 + y")
	for range 3 {
		h.send(h.Keymap().Keystroke(input.KeyLeft, input.Repeat, input.Shift))
	}
	h.press('X', input.Control)
	h.press('C', input.Control) // with nothing selected
	h.keys(input.KeyHome)
	h.press('V', input.Control)
	h.press('V', input.AltGr)
	h.wantTyping("title", "+ yx^2 ")
	h.press('A', input.Control)
	h.press('C', input.Control)
	if h.clipboard != "+ yx^2 " {
		t.Errorf("the clipboard has %q", h.clipboard)
	}
	h.press('V', input.Control)
	h.wantTyping("title", "+ yx^2 ")
}

func TestThePointerSelects(t *testing.T) {
	const text = "one two three"
	h, _ := textHarness(t, text)
	h.click("title")
	after := func(start string) mgl32.Vec2 {
		width := h.fonts.Width(draw.Font{Size: 14}, start)
		return mgl32.Vec2{h.frame()[text].Min[0] + width, row(0).Centre()[1]}
	}
	want := func(what, selected string) {
		t.Helper()
		if got := h.typing.editor.selected(); got != selected {
			t.Errorf("%s selects %q, want %q", what, got, selected)
		}
	}
	h.clickAt(after("one t"))
	want("a click", "")
	h.down()
	h.moveBy(1, 0)
	h.up()
	want("a double click", "two")
	h.down()
	h.up()
	want("a triple click", text)
	h.moveTo(after("on"))
	h.down()
	h.moveTo(after("one tw"))
	h.up()
	want("a drag", "e tw")
	h.send(input.PointerButton{Action: input.Press, Mods: input.Shift})
	h.moveTo(nowhere())
	h.up()
	want("a drag with Shift, out of the box", "e two three")
}

func TestALongTextScrollsToItsCaret(t *testing.T) {
	long := strings.Repeat("x + ", 60) + "y"
	h, _ := textHarness(t, long)
	h.click("title")
	if end := h.frame()[long].Max[0]; end > row(0).Max[0] || end < row(0).Centre()[0] {
		t.Errorf("the text ends at %v, in %v", end, row(0))
	}
	h.keys(input.KeyHome)
	if start := h.frame()[long].Min[0]; start < row(0).Min[0] || start > row(0).Min[0]+10 {
		t.Errorf("after Home it starts at %v, in %v", start, row(0))
	}
}

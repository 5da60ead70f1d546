package ui

import (
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

func TestAButtonActsOnlyWhenPressedAndReleasedOnIt(t *testing.T) {
	clicks, disabled := 0, false
	h := newHarness(t, func(w *Widgets) {
		w.Disabled = disabled
		w.Button("play", row(0), PlayIcon, "", false, func() { clicks++ })
	})
	for range 5 {
		h.click("play")
	}
	h.down()
	h.moveTo(nowhere())
	h.up()
	if h.down() {
		t.Error("a press beside all controls is taken")
	}
	h.point("play")
	h.up()
	h.send(input.PointerButton{Button: input.Secondary, Action: input.Press})
	h.send(input.PointerButton{Button: input.Secondary, Action: input.Release})
	disabled = true
	h.click("play")
	if clicks != 5 {
		t.Errorf("5 clicks acted %d times", clicks)
	}
}

func TestAClickReachesAControlThatTheLastClickMade(t *testing.T) {
	page := 0
	h := newHarness(t, func(w *Widgets) {
		next := page + 1
		w.Button(strconv.Itoa(page), row(page), Word("Next"), "", false, func() { page = next })
	})
	for i := range 4 {
		h.clickAt(row(i).Centre())
	}
	if page != 4 {
		t.Errorf("4 clicks reached page %d", page)
	}
}

func TestControlsWithOneNameAreToldApart(t *testing.T) {
	var clicked []int
	h := newHarness(t, func(w *Widgets) {
		for i := range 3 {
			w.Toggle("stop", row(i), "Stop", "", i == 1, func() { clicked = append(clicked, i) })
		}
	})
	h.click("stop#3")
	h.click("stop")
	if !slices.Equal(clicked, []int{2, 0}) || !h.control("stop#2").On {
		t.Errorf("the clicks went to %v, of %v", clicked, h.Controls())
	}
}

func TestATipShowsWhileItsControlIsHoveredAndNotHeld(t *testing.T) {
	h := newHarness(t, func(w *Widgets) { w.Button("home", row(0), HomeIcon, "Opening view (R)", false, func() {}) })
	for _, step := range []struct {
		what string
		do   func()
		want bool
	}{
		{"at first", func() {}, false},
		{"hovering", func() { h.point("home") }, true},
		{"pressing", func() { h.down() }, false},
		{"releasing", h.up, true},
		{"leaving the window", func() { h.send(input.PointerLeave{}) }, false},
	} {
		step.do()
		if h.shows("Opening view (R)") != step.want {
			t.Errorf("%s, the tip shows: %t", step.what, !step.want)
		}
	}
}

func TestASliderKeepsThePointerUntilItIsLetGo(t *testing.T) {
	fraction := -1.0
	h := newHarness(t, func(w *Widgets) {
		w.Slider("time", row(0), "", fraction, func(to float64) { fraction = to })
		w.Button("below", row(1), PlayIcon, "", false, func() { t.Error("a drag has clicked a button") })
	})
	h.point("time")
	h.down()
	if fraction != 0.5 || h.Held() != "time" {
		t.Errorf("a press in the middle gives %v, and holds %q", fraction, h.Held())
	}
	h.moveTo(nowhere())
	if fraction != 1 {
		t.Errorf("a drag past the end gives %v", fraction)
	}
	h.point("below")
	h.up()
	h.moveTo(nowhere())
	if fraction != 0.5 || h.Held() != "" {
		t.Errorf("after the release it is at %v, and %q is held", fraction, h.Held())
	}
}

func TestATracksMiddleAndEnds(t *testing.T) {
	for track, want := range map[Track][3]float64{
		{-5, 5, Linear}:        {-5, 0, 5},
		{0, 7, Whole}:          {0, 4, 7},
		{0.01, 100, Log}:       {0.01, 1, 100},
		{1e-4, 1, LogOrZero}:   {0, 0.01, 1},
		{1, 60, LogWhole}:      {1, 8, 60},
		{0.9, 0.999, NearOne}:  {0.9, 0.99, 0.999},
		{100, 100.001, Linear}: {100, 100.0005, 100.001},
	} {
		if got := [3]float64{track.Value(0), track.Value(0.5), track.Value(1)}; got != want {
			t.Errorf("%v has %v, want %v", track, got, want)
		}
		if track.Fraction(track.Low) != 0 || track.Fraction(track.High) != 1 {
			t.Errorf("%v does not have its ends at 0 and 1", track)
		}
	}
}

// menuHarness has a button that opens a menu of 40 rows, on row 30.
func menuHarness(t *testing.T) (h *harness, chosen *[]int) {
	chosen = new([]int)
	menu := Menu{
		Width: 300, Count: 40, Chosen: 30,
		Row:    func(i int) (notation.Node, string) { return notation.Word("row " + strconv.Itoa(i)), "" },
		Choose: func(i int) { *chosen = append(*chosen, i) },
	}
	h = newHarness(t, func(w *Widgets) {
		w.Chooser("open", row(0), "Open", nil, "", func() { h.OpenMenu(menu, row(0)) })
	})
	h.click("open")
	return h, chosen
}

func TestAMenuOpensOnItsChoiceAndTakesKeysAndClicks(t *testing.T) {
	h, chosen := menuHarness(t)
	if !h.control("menu/row 30").On || !h.press('X', 0) {
		t.Error("the choice is not marked, or a key gets past the menu")
	}
	h.click("menu/row 28")
	h.click("open")
	h.keys(slices.Repeat([]input.Key{input.KeyDown}, 11)...)
	h.control("menu/row 1")
	h.keys(input.KeyUp, input.KeyEnter)
	h.click("open")
	h.keys(input.KeyEscape)
	if !slices.Equal(*chosen, []int{28, 0}) || h.MenuOpen() {
		t.Errorf("it chose %v, and is open: %t", *chosen, h.MenuOpen())
	}
}

func TestAClickOutsideAMenuOnlyClosesIt(t *testing.T) {
	h, chosen := menuHarness(t)
	if !h.clickAt(row(0).Centre()) || h.MenuOpen() || *chosen != nil {
		t.Errorf("it is open: %t, and chose %v", h.MenuOpen(), *chosen)
	}
}

func TestAnAreaScrollsByWheelThumbAndPage(t *testing.T) {
	area := draw.XYWH(100, 100, 310, 210) // which leaves 300 × 200 beside the bars
	var offset mgl32.Vec2
	h := newHarness(t, func(w *Widgets) {
		w.Scrolled("table", area, mgl32.Vec2{900, 1000}, func(origin mgl32.Vec2) {
			offset = area.Min.Sub(origin)
			w.Clickable("first", draw.XYWH(origin[0], origin[1], 50, 50), "", func() { t.Error("a hidden cell acts") })
		})
	})
	want := func(what string, x, y float32) {
		t.Helper()
		h.frame()
		if offset != (mgl32.Vec2{x, y}) {
			t.Errorf("after %s it has scrolled by %v, want %v, %v", what, offset, x, y)
		}
	}
	h.moveTo(nowhere())
	if h.send(input.Wheel{Y: -1}) {
		t.Error("it takes the wheel from elsewhere")
	}
	h.moveTo(area.Centre())
	h.send(input.Wheel{Y: -1})
	want("a notch", 0, 92)
	h.clickAt(area.Min.Add(mgl32.Vec2{20, -60}))
	h.click("table/x")
	want("a click past the thumb", 300, 92)
	h.down()
	h.moveBy(1000, 0)
	h.up()
	want("dragging the thumb", 600, 92)
	h.moveTo(area.Centre())
	h.send(input.Wheel{X: 99, Y: -99})
	want("scrolling too far", 0, 800)
}

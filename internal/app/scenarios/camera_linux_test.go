package scenarios_test

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
	"errorscape/internal/draw/theme"
	"errorscape/internal/tests/fixture"
)

// dragAcross drags from the middle of the plot, to the left and a little down.
func (w window) dragAcross(mods input.Modifiers) {
	w.t.Helper()
	from := w.App.Layout().Figure.Centre().Add(mgl32.Vec2{0, 40})
	w.Send(input.PointerMove{At: from}, input.PointerButton{Action: input.Press, Mods: mods})
	w.MoveTo(from.Add(mgl32.Vec2{-70, 20}))
	w.MoveTo(from.Add(mgl32.Vec2{-150, 30}))
	w.letGo()
}

func (w window) zoomIn() {
	w.t.Helper()
	w.Send(input.PointerMove{At: w.App.Layout().Figure.Centre()}, input.Wheel{Y: 3})
	w.pointAway()
}

// hold keeps the keys in some positions down for a while.
func (w window) hold(mods input.Modifiers, positions ...input.Key) {
	w.t.Helper()
	for _, position := range positions {
		w.Send(w.Keymap().Keystroke(position, input.Press, mods))
	}
	w.Pass(300 * time.Millisecond)
	for _, position := range positions {
		w.Send(w.Keymap().Keystroke(position, input.Release, mods))
	}
	w.Rest()
}

func (w window) flyAround() {
	w.t.Helper()
	w.dragAcross(0)
	w.zoomIn()
	w.hold(0, 'W')
}

func (w window) doubleClick(pixel mgl32.Vec2) {
	w.t.Helper()
	w.ClickAt(pixel)
	w.clickAt(pixel)
}

// reachesSides reports whether the plot has any strong colour at its left and at its right.
func (w window) reachesSides() (sides [2]bool) {
	screen, area := w.screen(), w.plotArea()
	for side, x := range []int{2, pixelsOf(w.App.Layout().Figure).Max.X - 6} {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			sides[side] = sides[side] || fixture.Gap(screen.At(x, y), color.White) > 150
		}
	}
	return sides
}

func TestMovingTheCamera(t *testing.T) {
	newUser(t).open("--steps 3", func(w window) {
		w.keys("escape") // or flying would dismiss the hint, and give its room to the plot
		w.Rest()
		opening := w.screen()
		for _, gesture := range []struct {
			name string
			do   func()
		}{
			{"orbiting", func() { w.dragAcross(0) }},
			{"panning", func() { w.dragAcross(input.Shift) }},
			{"zooming", w.zoomIn},
			{"flying", func() { w.hold(0, 'W', 'D') }},
			{"the top view", func() { w.keys("t") }},
			{"looking around", func() {
				w.keys("f")
				w.dragAcross(0)
			}},
		} {
			w.changes(gesture.name, w.plotArea(), 30_000, gesture.do)
			w.keys("r")
			w.looksLike(gesture.name+" and R", opening)
		}
		w.hold(input.Control, input.KeyLeftControl, 'W')
		w.looksLike("Ctrl+W", opening)

		// A drag to the left means three things, and only an orbit keeps the whole plot in view.
		for _, c := range []struct {
			name, keys string
			mods       input.Modifiers
			want       [2]bool
		}{
			{"an orbit", "f", 0, [2]bool{false, false}},
			{"a pan", "r", input.Shift, [2]bool{true, false}},
			{"a look", "r f", 0, [2]bool{false, true}},
		} {
			w.keys(c.keys)
			w.dragAcross(c.mods)
			if got := w.reachesSides(); got != c.want {
				t.Errorf("after %s the surface reaches the left side and the right: %v", c.name, got)
			}
		}
		w.keys("r")
		w.shows("all that", "--steps 3")
	})
}

func TestHoveringAndDoubleClicking(t *testing.T) {
	newUser(t).open("--steps 3", func(w window) {
		w.Rest()
		at := w.PixelOf(5, -5)
		pixel := image.Pt(int(at[0]), int(at[1]))
		w.changes("hovering", image.Rect(15, 15, 120, 80).Add(pixel), 4000, func() { w.MoveTo(at) })

		near, fourth := image.Rect(-10, -10, 11, 11).Add(pixel), theme.Path(3)
		for range 2 {
			w.ClickAt(at)
			w.Pass(600 * time.Millisecond)
		}
		if w.hasColour(near, fourth) {
			t.Fatal("two slow clicks started a path")
		}
		w.doubleClick(at)
		if !w.hasColour(near, fourth) {
			t.Fatal("a double click started no path there")
		}
		w.keys("delete")
		w.shows("Delete", "--steps 3")
	})
}

// The plot is so wide that a start is rounded to 1, which is about two pixels.
func TestDraggingAStartCarriesTheWholeRace(t *testing.T) {
	const flags = "bowl --view top --steps 2 --panel descent --x -150:150 --y -150:150 "
	newUser(t).open(flags+"--start 0,0", func(w window) {
		w.Rest()
		w.changes("the drag", w.plotArea(), 500, func() {
			w.Send(input.PointerMove{At: w.PixelOf(0, 0)}, apptest.Down(), input.PointerMove{At: w.PixelOf(25, 25)})
			w.MoveTo(w.PixelOf(50, 50))
		})
		w.letGo()
		w.shows("the drag", flags+"--start 50,50")
		w.keys("ctrl+z")
		w.shows("undo", flags+"--start 0,0")
	})
}

package scenarios_test

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
)

// randomKeys leaves out quitting, and those that start an export.
const randomKeys = `space home delete backspace enter f5 tab escape escape escape f r t l o n h c m b v x i u g k j z y
	w a s d q e , . [ ] = - left right up down shift+right shift+left pageup pagedown ctrl+z ctrl+z ctrl+shift+z ctrl+s
	ctrl+a ctrl+x ctrl+v 0 1 7 9 /`

// randomInput is one gesture.
func (w window) randomInput(random *rand.Rand) []input.Event {
	size := w.App.View().Size
	anywhere := func() input.Event {
		return input.PointerMove{At: mgl32.Vec2{float32(random.IntN(size.X)), float32(random.IntN(size.Y))}}
	}
	aControl := anywhere()
	if controls := w.App.Controls(); len(controls) > 0 {
		if control := controls[random.IntN(len(controls))]; control.Name != "export" {
			aControl = input.PointerMove{At: control.Area.Centre()}
		}
	}
	down, up := apptest.Down(), apptest.Up()
	switch chance := random.IntN(100); {
	case chance < 50:
		keys := strings.Fields(randomKeys)
		return w.Keystrokes(keys[random.IntN(len(keys))])
	case chance < 53:
		return apptest.Chars([]string{"?", "^", "("}[random.IntN(3)])
	case chance < 60:
		return []input.Event{anywhere(), down, up}
	case chance < 76:
		return []input.Event{aControl, down, up}
	case chance < 80:
		return []input.Event{anywhere(), down, up, down, up}
	case chance < 86:
		return []input.Event{anywhere(), input.Wheel{Y: float64(6*random.IntN(2) - 3)}}
	case chance < 90:
		return []input.Event{aControl, down, anywhere(), up}
	case chance < 97:
		button := input.Button(random.IntN(2))
		return []input.Event{
			anywhere(), input.PointerButton{Button: button, Action: input.Press},
			anywhere(), input.PointerButton{Button: button, Action: input.Release},
		}
	}
	sizes := []image.Point{{1, 1}, {1, 700}, {900, 2}, {40, 30}, {300, 600}, {640, 360}, {800, 600}, {1280, 720}}
	return []input.Event{input.Resize{Size: sizes[random.IntN(len(sizes))]}}
}

// A frame follows only some events, and work is seldom waited for, so that events also meet states that are half way.
func TestThousandsOfRandomInputsCauseNoCrashAndNoGLError(t *testing.T) {
	for seed, flags := range []string{
		"", "xor", "--formula sqrt(x)+1/y", irisRun + "--grid 33", "iris/slice.csv",
		"circles --grid 17 --steps 20", "line bowl xor --panel function --grid 17 --steps 20", "--formula x^2",
	} {
		t.Run(flags, func(t *testing.T) {
			u := withModels(t)
			random := rand.New(rand.NewPCG(uint64(seed), 8))
			u.open(flags+" --size 640x360", func(w window) {
				for i := range 600 {
					for _, event := range w.randomInput(random) {
						w.Queue(event)
						if random.IntN(3) == 0 {
							w.Turn(20 * time.Millisecond)
						}
					}
					if i%10 == 0 {
						w.screen()
					}
					if i%50 == 0 && !w.App.Scene().Picture.Basins { // which may take seconds
						w.Settle()
					}
				}
				w.abandon()
				w.Queue(input.Close{})
				w.ignoreMessages()
			})
			u.run("render last --size 160x90 -o last.png")
		})
	}
}

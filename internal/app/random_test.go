package app_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
)

// randomInput returns the events of one thing that a user might do. It neither writes a file nor quits.
func randomInput(d window, random *rand.Rand) []input.Event {
	keys := strings.Fields(`b c f g h i j l m n o r t u v x y z w , . [ ] - = 0 1 2 space home delete tab enter
		escape escape left right up down shift+right shift+left f5 ctrl+z ctrl+y ctrl+e`)
	size := d.Picture.Size
	at := mgl32.Vec2{random.Float32() * float32(size.X), random.Float32() * float32(size.Y)}
	if controls := d.App.Controls(); len(controls) > 0 && random.IntN(4) > 0 {
		control := controls[random.IntN(len(controls))]
		if control.Name == "save" || control.Name == "export" {
			return nil
		}
		at = control.Area.Centre()
	} else if d.App.Layout().Drawer.Contains(at) {
		return nil
	}
	move := input.PointerMove{At: at}
	switch choice := random.IntN(40); {
	case choice < 18:
		return d.Keystrokes(keys[random.IntN(len(keys))])
	case choice < 32:
		return []input.Event{move, apptest.Down(), apptest.Up()}
	case choice < 38: // a drag, with a key in the middle of it
		nudge := func() input.Event { return input.PointerMove{At: at.Add(mgl32.Vec2{8 - 30*random.Float32(), 0})} }
		events := append([]input.Event{move, apptest.Down(), nudge()}, d.Keystrokes(keys[random.IntN(len(keys))])...)
		return append(events, nudge(), apptest.Up())
	case choice < 39:
		return []input.Event{move, input.Wheel{Y: 2}}
	}
	sizes := []image.Point{{1280, 720}, {1280, 720}, {600, 900}, {90, 40}, {1, 1}}
	return []input.Event{input.Resize{Size: sizes[random.IntN(len(sizes))]}}
}

// The events do not wait for background work, so they also reach a figure that is behind its document.
func TestRandomInputCausesNoPanic(t *testing.T) {
	t.Parallel()
	for seed, name := range []string{"1-1-1", "4-2-1", "bowl"} {
		t.Run(fmt.Sprint(name, " with seed ", seed), func(t *testing.T) {
			t.Parallel()
			d, random := open(t, name), rand.New(rand.NewPCG(uint64(seed), 1))
			for range 250 {
				d.Queue(randomInput(d, random)...)
				if random.IntN(3) == 0 {
					d.Turn(time.Second / 4)
				}
			}
		})
	}
}

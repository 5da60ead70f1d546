// Package touch turns fingers on a screen into the pointer's events.
//
// A finger that rests hovers, one that moves drags, and a tap clicks. Two fingers pan, and zoom as they part.
package touch

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
)

// A finger may slip by slop and still tap, and a second tap within secondTapReach is taken to be on the first.
// Both are in CSS pixels.
const slop, secondTapReach = 8, 20

// Gestures follows the fingers. Positions are in the framebuffer's pixels.
type Gestures struct {
	// Density is the pixels to a CSS pixel.
	Density float32

	fingers []finger
	state   state
	// tapAt and tapTime are those of the last tap.
	tapAt   mgl32.Vec2
	tapTime time.Time
}

type finger struct {
	id        int
	start, at mgl32.Vec2
}

type state int

const (
	// resting is one finger that has not left its place. Its press is held back, since a second may follow.
	resting state = iota
	dragging
	pinching
	// ending lasts from when one finger of a pinch lifts until the rest have.
	ending
)

func button(which input.Button, action input.Action) input.Event {
	return input.PointerButton{Button: which, Action: action}
}

// Down takes a new finger. A third is ignored.
func (g *Gestures) Down(id int, at mgl32.Vec2) (events []input.Event) {
	if len(g.fingers) == 2 {
		return nil
	}
	g.fingers = append(g.fingers, finger{id: id, start: at, at: at})
	if len(g.fingers) == 1 {
		g.state = resting
		return []input.Event{input.PointerEnter{}, input.PointerMove{At: at}}
	}
	if g.state == dragging {
		events = append(events, button(input.Primary, input.Release))
	}
	g.state = pinching
	return append(events, input.PointerMove{At: g.middle()}, button(input.Middle, input.Press))
}

// Move takes a finger's new place.
func (g *Gestures) Move(id int, to mgl32.Vec2) []input.Event {
	index := g.indexOf(id)
	if index < 0 || g.state == ending {
		return nil
	}
	f := &g.fingers[index]
	if g.state == pinching {
		before := g.spread()
		f.at = to
		notches := math.Log(g.spread()/before) / input.NotchZoom
		return []input.Event{input.PointerMove{At: g.middle()}, input.Wheel{Y: notches}}
	}
	f.at = to
	switch {
	case g.state == dragging:
		return []input.Event{input.PointerMove{At: to}}
	case to.Sub(f.start).Len() > slop*g.Density:
		g.state = dragging
		return []input.Event{button(input.Primary, input.Press), input.PointerMove{At: to}}
	}
	return nil
}

// Up takes a finger that has lifted.
func (g *Gestures) Up(id int, now time.Time) (events []input.Event) {
	if index := g.indexOf(id); index >= 0 && g.state == resting {
		events = g.tap(g.fingers[index].start, now)
	}
	return append(events, g.Cancel(id)...)
}

// Cancel takes a finger that the browser has taken over, and so is no tap.
func (g *Gestures) Cancel(id int) (events []input.Event) {
	index := g.indexOf(id)
	if index < 0 {
		return nil
	}
	g.fingers = slices.Delete(g.fingers, index, index+1)
	switch g.state {
	case dragging:
		events = append(events, button(input.Primary, input.Release))
	case pinching:
		events = append(events, button(input.Middle, input.Release))
	}
	g.state = ending
	return append(events, input.PointerLeave{})
}

func (g *Gestures) tap(at mgl32.Vec2, now time.Time) []input.Event {
	if now.Sub(g.tapTime) < input.DoubleClickTime && at.Sub(g.tapAt).Len() < secondTapReach*g.Density {
		at = g.tapAt
	}
	g.tapAt, g.tapTime = at, now
	return []input.Event{
		input.PointerMove{At: at}, button(input.Primary, input.Press), button(input.Primary, input.Release),
	}
}

func (g *Gestures) indexOf(id int) int {
	return slices.IndexFunc(g.fingers, func(f finger) bool { return f.id == id })
}

func (g *Gestures) middle() mgl32.Vec2 { return g.fingers[0].at.Add(g.fingers[1].at).Mul(0.5) }

// spread is never 0, by which a pinch would divide.
func (g *Gestures) spread() float64 {
	return float64(max(g.fingers[0].at.Sub(g.fingers[1].at).Len(), slop*g.Density))
}

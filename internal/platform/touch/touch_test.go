package touch_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
	"errorscape/internal/platform/touch"
)

// mouse is what some events add up to.
type mouse struct {
	at      mgl32.Vec2
	presses []press
	held    int
	zoom    float64
}

type press struct {
	button input.Button
	at     mgl32.Vec2
}

func replay(batches ...[]input.Event) mouse {
	m := mouse{zoom: 1}
	for _, event := range slices.Concat(batches...) {
		switch e := event.(type) {
		case input.PointerMove:
			m.at = e.At
		case input.Wheel:
			m.zoom *= math.Exp(input.NotchZoom * e.Y)
		case input.PointerButton:
			if e.Action == input.Press {
				m.presses = append(m.presses, press{e.Button, m.at})
				m.held++
			} else {
				m.held--
			}
		}
	}
	return m
}

func at(x, y float32) mgl32.Vec2 { return mgl32.Vec2{x, y} }

func (m mouse) expect(t *testing.T, want ...press) {
	t.Helper()
	if !slices.Equal(m.presses, want) || m.held != 0 {
		t.Errorf("the presses are %v, of which %d are still held; want %v", m.presses, m.held, want)
	}
}

func TestTwoQuickTapsThatSlipClickOnePlace(t *testing.T) {
	g, now := touch.Gestures{Density: 3}, time.Now()
	first := press{input.Primary, at(300, 300)}
	replay(
		g.Down(1, at(300, 300)), g.Move(1, at(315, 300)), g.Up(1, now),
		g.Down(2, at(330, 320)), g.Up(2, now.Add(200*time.Millisecond)),
		g.Down(3, at(330, 320)), g.Up(3, now.Add(time.Second)),
	).expect(t, first, first, press{input.Primary, at(330, 320)})
}

func TestADragStartsWhereTheFingerCameDown(t *testing.T) {
	g := touch.Gestures{Density: 1}
	m := replay(g.Down(1, at(10, 10)), g.Move(1, at(14, 10)), g.Move(1, at(90, 10)), g.Up(1, time.Now()))
	m.expect(t, press{input.Primary, at(10, 10)})
	if m.at != at(90, 10) {
		t.Errorf("it ends at %v", m.at)
	}
}

func TestAPinchZoomsByTheFingersSpreadAndClicksNothing(t *testing.T) {
	g, now := touch.Gestures{Density: 1}, time.Now()
	m := replay(
		g.Down(1, at(100, 50)), g.Down(2, at(140, 50)), g.Down(3, at(0, 0)),
		g.Move(1, at(80, 50)), g.Move(3, at(9, 9)), g.Move(2, at(200, 50)),
		g.Up(1, now), g.Move(2, at(400, 50)), g.Up(2, now), g.Up(3, now),
	)
	m.expect(t, press{input.Middle, at(120, 50)})
	if math.Abs(m.zoom-3) > 1e-6 || m.at != at(140, 50) {
		t.Errorf("it zooms by %v, and ends at %v", m.zoom, m.at)
	}
}

func TestACancelledFingerIsNoTap(t *testing.T) {
	g := touch.Gestures{Density: 1}
	replay(g.Down(1, at(5, 5)), g.Cancel(1)).expect(t)
}

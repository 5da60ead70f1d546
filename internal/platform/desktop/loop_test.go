package desktop

import (
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
)

func TestLateFramesDoNotAddUpAndEarlyTurnsDelayNone(t *testing.T) {
	start := time.Unix(1e9, 0)
	p := pacer{}
	p.begin(start)
	for range 600 {
		p.begin(p.due.Add(3 * time.Millisecond))
	}
	if took := p.last.Sub(start); took > 10*time.Second+frameTime || took < 10*time.Second-frameTime {
		t.Errorf("600 frames, each a little late, took %v", took)
	}

	now := p.last.Add(time.Minute)
	if elapsed := p.begin(now); elapsed != time.Second/2 {
		t.Errorf("a stall moves things on by %v", elapsed)
	}
	for range 100 {
		p.rest()
		now = now.Add(time.Millisecond)
		if elapsed := p.begin(now); elapsed != frameTime || p.due.Sub(now) > frameTime {
			t.Fatalf("after a rest things move on by %v, and a frame is due in %v", elapsed, p.due.Sub(now))
		}
	}
}

func TestOnlyMovesInARowAreMerged(t *testing.T) {
	to := func(x float32) input.Event { return input.PointerMove{At: mgl32.Vec2{x, 0}} }
	var q queue
	for _, event := range []input.Event{to(1), to(2), input.PointerButton{}, input.PointerButton{}, to(3), to(4)} {
		q.add(event)
	}
	if len(q) != 4 || q[0].event != to(2) || q[3].event != to(4) {
		t.Errorf("the queue has %v", q)
	}
}

func TestKeysAreTranslated(t *testing.T) {
	for key, want := range map[glfw.Key]input.Key{
		glfw.KeyZ: 'Z', glfw.KeyComma: ',', glfw.KeyGraveAccent: '`', glfw.KeySpace: input.KeySpace,
		glfw.KeyF5: input.KeyF5, glfw.KeyKP1: input.KeyUnknown, glfw.KeyUnknown: input.KeyUnknown,
	} {
		if got := positionOf(key); got != want {
			t.Errorf("GLFW's key %d is %d, want %d", key, got, want)
		}
	}
	if got := modifiersOf(glfw.ModSuper | glfw.ModShift | glfw.ModCapsLock); got != input.Super|input.Shift {
		t.Errorf("Cmd+Shift with Caps Lock is %04b", got)
	}
}

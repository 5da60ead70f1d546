package desktop

import (
	"image"
	"testing"
)

func TestAWindowIsFittedIntoTheWorkArea(t *testing.T) {
	laptop := image.Rect(0, 45, 1920, 1020) // 1080p, less a title bar and a task bar
	for name, c := range map[string]struct{ window, room, want image.Rectangle }{
		"one that fits stays": {image.Rect(50, 60, 1330, 780), laptop, image.Rect(50, 60, 1330, 780)},
		"one that hangs over": {image.Rect(900, 500, 2180, 1220), laptop, image.Rect(640, 300, 1920, 1020)},
		"at 150%":             {image.Rect(99, 99, 2019, 1179), laptop, image.Rect(180, 93, 1740, 971)},
		"on a portrait screen to the left": {
			image.Rect(-900, 0, 380, 720), image.Rect(-1000, 0, 0, 1800), image.Rect(-950, 647, -50, 1153),
		},
		"with no work area": {image.Rect(0, 0, 1280, 720), image.Rectangle{}, image.Rect(0, 0, 1280, 720)},
	} {
		if got := fit(c.window, c.room); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestOnlyASecondPartOfTheDesktopKeepsAPresentationUp(t *testing.T) {
	laptop := screen{bounds: image.Rect(0, 0, 1920, 1080)}
	mirror := screen{bounds: image.Rect(0, 0, 1024, 768)}
	projector := screen{bounds: image.Rect(1920, 0, 2944, 768)}
	if extended(nil) || extended([]screen{laptop}) || extended([]screen{laptop, mirror}) {
		t.Error("one picture is taken for an extended desktop")
	}
	if !extended([]screen{laptop, projector}) {
		t.Error("a projector beside the laptop is not")
	}
	chosen, _ := screenUnder(image.Rect(1800, 0, 3080, 720), []screen{laptop, projector})
	if chosen != projector {
		t.Errorf("a window that is mostly on the projector is taken to be on %v", chosen.bounds)
	}
}

func TestAWindowComesBackFromAScreenThatIsGone(t *testing.T) {
	laptop := screen{bounds: image.Rect(0, 0, 1920, 1080), workArea: image.Rect(0, 0, 1920, 1020)}
	gone, partly := image.Rect(2000, 50, 2900, 550), image.Rect(1800, 50, 2700, 550)
	if got := onAScreen(gone, []screen{laptop}); !got.In(laptop.workArea) || got.Size() != gone.Size() {
		t.Errorf("it comes back to %v", got)
	}
	if got := onAScreen(partly, []screen{laptop}); got != partly {
		t.Errorf("one that is still in sight moves to %v", got)
	}
}

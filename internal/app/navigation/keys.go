package navigation

import (
	"maps"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
)

// FlyingKeys has the keys that were down at any time since the last frame, by position, and says which still are.
type FlyingKeys map[input.Key]bool

// Record takes note of a keystroke. It ignores the repeats and the release of a key whose press it did not get.
func (k FlyingKeys) Record(stroke input.Keystroke) {
	if _, pressed := k[stroke.Position]; pressed || stroke.Action == input.Press {
		k[stroke.Position] = stroke.Action != input.Release
	}
}

// TakeThrust returns the motion that the keys ask for: forward, to the right and up. Call it once a frame. A tap
// between two frames counts for one.
func (k FlyingKeys) TakeThrust() mgl32.Vec3 {
	held := func(positions ...input.Key) float32 {
		for _, position := range positions {
			if _, used := k[position]; used {
				return 1
			}
		}
		return 0
	}
	thrust := mgl32.Vec3{held('W') - held('S'), held('D') - held('A'), held('E') - held('Q')}
	faster := held(input.KeyLeftShift, input.KeyRightShift)
	commanding := held(input.KeyLeftControl, input.KeyRightControl, input.KeyLeftSuper, input.KeyRightSuper)
	maps.DeleteFunc(k, func(_ input.Key, down bool) bool { return !down })
	return thrust.Mul((1 + 2*faster) * (1 - commanding))
}

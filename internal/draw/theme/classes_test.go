package theme

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestTheFirstClassesDifferFromEachOtherAndFromThePathsAndTheHeights(t *testing.T) {
	t.Parallel()
	const classes = 4
	for _, look := range []Theme{New(false), New(true)} {
		for i := range classes {
			own := look.Class(i)
			for name, vision := range visions() {
				for j := range i {
					if got := difference(own, look.Class(j), vision); got < 15 {
						t.Errorf("with %s, classes %d and %d differ by only %.1f", name, j+1, i+1, got)
					}
				}
			}
			for path := range racers {
				if got := difference(own, Path(path), mgl64.Ident3()); got < 10 {
					t.Errorf("class %d and path %d differ by only %.1f", i+1, path+1, got)
				}
			}
			for step := range 101 {
				if got := difference(own, Maps()[0].At(float32(step)/100), mgl64.Ident3()); got < 7 {
					t.Errorf("class %d differs from the default map at %d%% by only %.1f", i+1, step, got)
					break
				}
			}
		}
	}
}

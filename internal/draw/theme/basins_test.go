package theme

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestBasinsDifferFromEachOtherAndFromThePaths(t *testing.T) {
	t.Parallel()
	for i, own := range Basins() {
		least := 12.0
		if i < 4 { // which most maps have no more than
			least = 20
		}
		for name, vision := range visions() {
			for k, other := range Basins()[:i] {
				if got := difference(own, other, vision); got < least {
					t.Errorf("with %s, basins %d and %d differ by only %.1f", name, k+1, i+1, got)
				}
			}
		}
		for path := range racers {
			if got := difference(own, Path(path), mgl64.Ident3()); got < 12 {
				t.Errorf("basin %d differs from path %d by only %.1f", i+1, path+1, got)
			}
		}
	}
}

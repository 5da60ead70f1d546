package figure_test

import (
	"math"
	"slices"
	"testing"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/picture"
	"errorscape/internal/tests/fixture"
)

// Momentum and Nesterov jump across this pit in view. Adam and AdamW jump across it too, but behind the camera.
func TestUpCloseOnlyTheJumpsInViewHaveShadowsAndBeads(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "rastrigin"))
	surface := f.Composed(lowOver(f, -1.99, 1.99, 280, 66, 7)).Picture().Surfaces[0]
	shadows := slices.DeleteFunc(slices.Clone(surface.Ribbons), func(r picture.Ribbon) bool { return r.Blur == 0 })
	if len(shadows) != 2 {
		t.Fatalf("%d paths have shadows", len(shadows))
	}
	momentum := f.Plot.Landscape.Paths[1]
	for _, segment := range shadows[0].Lines.Segments {
		above, _ := f.Plot.Terrain.Position(momentum, float64(segment[0][3]))
		if aside := above.Vec2().Sub(segment[0].Vec2()).Len(); aside > 1e-3 {
			t.Fatalf("at step %v the shadow is %v to the side of its jump", segment[0][3], aside)
		}
	}
	touchdown := math.Floor(float64(shadows[0].Lines.Segments[0][0][3])) + 1
	landing, _ := f.Plot.Terrain.Position(momentum, touchdown)
	isBead := func(b picture.Ball) bool { return b.Centre == landing && b.Lit > 0.9 }
	if !slices.ContainsFunc(surface.Balls, isBead) {
		t.Errorf("the jump that ends at step %v lands on no bead", touchdown)
	}
	isSpot := func(b picture.Ball) bool { return b.Hiding == picture.HiddenWhole && b.Lit < 0.9 }
	if slices.ContainsFunc(surface.Balls, isSpot) {
		t.Error("a step has a flat spot")
	}
}

func TestUpCloseEachTrailHasTheBrightFormOfItsOwnColour(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "bowl"))
	ribbons := f.Composed(lowOver(f, 0, 0, 200, 36, 6)).Picture().Surfaces[0].Ribbons
	if selected := ribbons[len(ribbons)-1]; selected.Core != theme.BrightPath(0) {
		t.Errorf("the first path is %v", selected.Core)
	}
}

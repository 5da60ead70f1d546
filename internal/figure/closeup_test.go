package figure_test

import (
	"math"
	"testing"

	"errorscape/assets"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func TestAViewOfTheWholePlotNeedsNoCloseMesh(t *testing.T) {
	t.Parallel()
	for _, name := range assets.SceneNames() {
		f := figuretest.New(t, fixture.Scene(t, name))
		for _, size := range append(figuretest.Shapes(), figuretest.FullHD().Mul(2)) {
			for _, view := range []scene.Camera{f.Plot.Scene.Camera, scene.TopView()} {
				frame := f.Opening(size).Looking(view)
				frame.Hurried = true
				if f.Composed(frame).Picture().Surfaces[0].Backdrop.Mesh.Close != nil {
					t.Errorf("%s has one at %v, from %+v", name, size, view)
				}
			}
		}
	}
}

func TestACoarseGridThatWasAskedForStaysCoarseUpClose(t *testing.T) {
	t.Parallel()
	heightAtOne := func(grid string) float64 {
		s := fixture.Formula(t, "x^2", "x.range = [-4, 4]", "y.range = [-4, 4]", grid)
		terrain := figuretest.New(t, s).Plot.Terrain
		return terrain.Z.Value(float64(terrain.Elevation(0.25, 0)) / plot.BoxHeight)
	}
	// Five samples lie at 0 and 2, where the heights are 0 and 4.
	if coarse, usual := heightAtOne("grid = [5, 5]"), heightAtOne(""); math.Abs(coarse-2)+math.Abs(usual-1) > 1e-5 {
		t.Errorf("at x = 1 the height is %g on a coarse grid, and %g on the usual one", coarse, usual)
	}
}

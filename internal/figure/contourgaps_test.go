package figure_test

import (
	"math"
	"testing"

	"errorscape/internal/figure/figuretest"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// A set of contours comes in as the gap halves, so a jump of half that would show as a flicker.
func TestFinerContoursAreSteadyInAnOrbitOverRoughGround(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, figuretest.WithOnePath(fixture.Scene(t, "rastrigin")))
	aim := scene.Aim{Target: []float64{-1.5, 1.3}, Zoom: 3, Lens: 0.4}
	var before plot.ContourGaps
	for azimuth := 0.0; azimuth < 100; azimuth += 0.5 {
		frame := f.Opening(figuretest.HD()).Looking(scene.Camera{Azimuth: azimuth, Elevation: 30, Aim: aim})
		gaps := plot.ContourGaps(f.Composed(frame).Picture().Surfaces[0].Backdrop.Contours.Gaps)
		for level := float32(0.05); azimuth > 0 && level < 0.7; level += 0.05 {
			if ratio := gaps.At(level) / before.At(level); max(ratio, 1/ratio) > math.Sqrt2 {
				t.Errorf("at %v° the gap at level %v changes by a factor of %v", azimuth, level, ratio)
			}
		}
		before = gaps
	}
}

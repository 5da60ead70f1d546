package rendertest

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// bareMap is a formula on unequal ranges, from above and with nothing on it, in greys that rise with the height.
func bareMap(t *testing.T, formula string, more ...string) loaded.Scene {
	t.Helper()
	keys := append([]string{"x.range = [-6, 6]", "y.range = [-2.5, 2.5]"}, more...)
	s := showingOnly(figuretest.FromTop(fixture.Formula(t, formula, keys...)))
	s.Picture.Colours = "grey"
	return s
}

// brightness is the mean red of the 5 × 5 pixels around a place.
func brightness(pixels *image.RGBA, at mgl32.Vec2) (mean float64) {
	for i := range 25 {
		mean += float64(pixels.RGBAAt(int(at[0])+i%5-2, int(at[1])+i/5-2).R) / 25
	}
	return mean
}

func towards(degrees float32) mgl32.Vec2 { return mgl32.Rotate2D(mgl32.DegToRad(degrees)).Col(0) }

func TestACircleOnAMapIsRoundOrSaidToBeStretched(t *testing.T) {
	const steepAtRadiusTwo = "tanh(3(x^2 + y^2 - 4))"
	d := newDrawn(t, bareMap(t, steepAtRadiusTwo))
	for aspect, want := range map[string]float64{"": 1, scene.AspectSquare: 12.0 / 5} {
		s := bareMap(t, steepAtRadiusTwo)
		s.Surface.Aspect = aspect
		d.Show(s)
		pixels, view := d.opening(figuretest.HD())
		centre, _ := view.Project(mgl32.Vec3{})
		var radii []float64
		for angle := float32(0); angle < 360; angle += 15 {
			radius := float32(0)
			for brightness(pixels, centre.Add(towards(angle).Mul(radius))) < 133 { // the middle grey
				radius += 0.25
			}
			radii = append(radii, float64(radius))
		}
		if got := slices.Max(radii) / slices.Min(radii); math.Abs(got/want-1) > 0.02 {
			t.Errorf("with the aspect %q the radii are %v", aspect, radii)
		}

		s.Picture.Hide = nil
		d.Show(s)
		if d.Says(d.Opening(figuretest.HD()), "stretched 2.4× along y") != (want != 1) {
			t.Errorf("with the aspect %q the picture says %q", aspect, d.Texts(d.Opening(figuretest.HD())))
		}
	}
}

func TestGradientsCrossAMapsContoursAtRightAngles(t *testing.T) {
	d := newDrawn(t, bareMap(t, "(x + y)^2 + 3y^2"))
	pixels, view := d.opening(figuretest.FullHD())
	checked := 0
	for arrow := range slices.Chunk(d.Plot.Terrain.Downhill(d.Plot.Landscape.Surface(0, 0)), 6) {
		tail, _ := view.Project(arrow[0][0].Vec3())
		tip, _ := view.Project(arrow[3][1].Vec3())
		middle, downhill := tail.Add(tip).Mul(0.5), tip.Sub(tail).Normalize()
		rise := func(direction mgl32.Vec2) float64 {
			return brightness(pixels, middle.Add(direction.Mul(28))) - brightness(pixels, middle.Sub(direction.Mul(28)))
		}
		along, across := rise(downhill), rise(mgl32.Vec2{-downhill[1], downhill[0]})
		if along > -14 { // too gentle for 8-bit colours to give a direction
			continue
		}
		checked++
		if slant := math.Atan(across/along) * 180 / math.Pi; math.Abs(slant) > 5 {
			t.Errorf("the arrow at %v is %.1f° off the contour's normal", middle, slant)
		}
	}
	if checked < 10 {
		t.Errorf("only %d arrows are on a clear slope", checked)
	}
}

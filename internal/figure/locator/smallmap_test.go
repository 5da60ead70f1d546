package locator_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// smallMapOf has no opacity if there is none.
func smallMapOf(c *figure.Composition) (shown draw.Image, opacity float32) {
	figuretest.Visit(c.Picture().Overlay, 1, func(op draw.Op, own float32) {
		if image, isImage := op.(draw.Image); isImage {
			shown, opacity = image, own
		}
	})
	return shown, opacity
}

func TestNothingIsAddedToAViewOfTheWholePlot(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"1-1-1", "ravine", "himmelblau", "4-2-1"} {
		f := figuretest.New(t, fixture.Scene(t, name))
		for i, size := range figuretest.Shapes() {
			for _, elevation := range []float32{0, 35, 70, 90} {
				frame := f.Opening(size)
				frame.Pose.Azimuth, frame.Pose.Elevation = float32(270+54*i), elevation
				frame.InMotion = true
				c := f.Composed(frame)
				if _, opacity := smallMapOf(c); opacity > 0 || len(figuretest.LineLabelsOf(t, c)) > 0 {
					t.Errorf("%s at %v and %v° is taken for a close view", name, size, elevation)
				}
			}
		}
	}
}

func TestTheSmallMapFadesInAndCanBeHidden(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	f := figuretest.New(t, s)
	var before float32
	for zoom := 0.8; zoom < 3; zoom *= 1.008 {
		frame := closeFrame(f, 0, 0, 200, 35, zoom)
		if _, still := smallMapOf(f.Composed(frame)); still != 0 && still != 1 {
			t.Errorf("a still at %v× has it at an opacity of %v", zoom, still)
		}
		frame.InMotion = true
		_, opacity := smallMapOf(f.Composed(frame))
		if opacity < before || opacity > before+0.4 {
			t.Fatalf("at %v× its opacity goes from %v to %v", zoom, before, opacity)
		}
		before = opacity
	}
	s.Picture.Hide = []string{scene.PartLocator}
	f.Show(s)
	if _, hidden := smallMapOf(f.Composed(closeFrame(f, 0, 0, 200, 35, 3))); before != 1 || hidden != 0 {
		t.Errorf("its opacity ends at %v, and is %v when it is hidden", before, hidden)
	}
}

func TestTheSmallMapHasTheSurfacesShapeColoursAndHoles(t *testing.T) {
	t.Parallel()
	// The slope is across the light, which leaves its colours as they are. The hole is around (3, 1).
	s := fixture.Formula(t, "x + y + 0*sqrt((x-3)^2 + (y-1)^2 - 0.25)")
	s.Surface.X.Range, s.Surface.Y.Range, s.Surface.Z.Range = []float64{-4, 4}, []float64{-2, 2}, []float64{-6, 6}
	s.Surface.Aspect = scene.AspectEqual
	f := figuretest.New(t, s)
	c := f.Composed(closeFrame(f, -2, 0, 200, 30, 8))
	shown, _ := smallMapOf(c)
	if r := shown.Rect; mgl32.Abs(r.W()/r.H()-2) > 0.02 {
		t.Fatalf("a plot of 8 by 4 has a map of %v by %v", r.W(), r.H())
	}
	for point, want := range map[[2]float64]color.NRGBA{
		{-3, -1.5}: theme.MapNamed("").At(1.5 / 12),
		{2, -1}:    theme.MapNamed("").At(7.0 / 12),
		{1.5, 1.5}: theme.MapNamed("").At(9.0 / 12),
		{3, 1}:     {},
	} {
		r := shown.Rect
		offset := mgl32.Vec2{float32(point[0]+4) / 8 * r.W(), float32(2-point[1]) / 4 * r.H()}
		if got := shown.Pixels.At(int(offset[0]), int(offset[1])); fixture.Gap(got, want) > 4 {
			t.Errorf("%v has the colour %v, want %v", point, got, want)
		}
		place, found := c.PlaceAt(r.Min.Add(offset))
		x, y := f.Plot.Terrain.Locate(place.Vec3(0))
		if !found || !c.Covers(r.Min.Add(offset)) || math.Hypot(x-point[0], y-point[1]) > 1e-3 {
			t.Errorf("a click on %v leads to (%v, %v)", point, x, y)
		}
	}
	if _, found := c.PlaceAt(mgl32.Vec2{640, 360}); found || c.Covers(mgl32.Vec2{640, 360}) {
		t.Error("the middle of the picture is taken for the small map")
	}
}

func TestTheSmallMapIsPaintedAgainOnlyWhenItsSurfaceMoves(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "xor"))
	at := func(azimuth, step float64) draw.Image {
		frame := closeFrame(f, 0, 0, azimuth, 30, 6)
		frame.Step = step
		shown, _ := smallMapOf(f.Composed(frame))
		return shown
	}
	first, turned, later := at(200, 0), at(260, 0), at(260, float64(f.Plot.Scene.LastStep()))
	if first.Pixels != turned.Pixels {
		t.Error("turning the camera paints it again")
	}
	if fixture.Changed(first.Pixels, later.Pixels, first.Pixels.Rect) < 1000 {
		t.Error("it does not follow the surface")
	}
}

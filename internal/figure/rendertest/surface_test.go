package rendertest

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func TestEveryBackendPaintsPlateausInTheirViridisColours(t *testing.T) {
	for _, backend := range []source.Backend{source.Auto, source.Fragment, source.CPU} {
		t.Run(string(backend), func(t *testing.T) {
			s := fixture.Scene(t, "1-1-1")
			s.Picture = s.Picture.Showing(scene.PartLines, false)
			pixels, view := newDrawnBy(t, backend, s).opening(figuretest.FullHD())
			// Matplotlib's viridis at 0, 0.75 and 1.
			for weights, want := range map[[2]float64]color.NRGBA{
				{-9, -9}: {68, 1, 84, 255}, {7, -9}: {94, 201, 98, 255}, {-9, 9.7}: {248, 230, 33, 255},
			} {
				at := figuretest.OnTSS(view, weights[0], weights[1])
				if gapAt(pixels, at, want) > 9 {
					t.Errorf("the surface at %v is %v, want %v", weights, pixels.At(at.X, at.Y), want)
				}
			}
		})
	}
}

func TestTheTopViewIsATrueMapWithTrueLabels(t *testing.T) {
	bowl := fixture.Formula(t, "x^2 + y^2", "[[path]]", "start = [99, 0]", "rate = 0")
	d := newDrawn(t, figuretest.FromTop(bowl))
	frame := d.Opening(figuretest.FullHD())
	pixels, view := d.still(frame)
	floor, _ := view.Project(mgl32.Vec3{1, 1, 0})
	top, _ := view.Project(mgl32.Vec3{1, 1, 0.9})
	if top.Sub(floor).Len() > 0.01 {
		t.Errorf("a corner's foot is at %v and its top at %v", floor, top)
	}
	// Matplotlib's viridis at 0.625, on every side: a map has no light.
	for _, point := range [][2]float64{{5.2, 9.9}, {-5.2, -9.9}, {9.9, -5.2}, {-9.9, 5.2}} {
		at := d.onFloor(view, point[0], point[1])
		if gapAt(pixels, at, color.NRGBA{40, 174, 128, 255}) > 4 {
			t.Errorf("the map at %v is %v", point, pixels.At(at.X, at.Y))
		}
	}
	texts, places := d.Words(frame)
	labels := 0
	for i, place := range places {
		x, y := d.Plot.Terrain.Locate(view.Ray(place.Centre()).Origin)
		if math.Abs(x) < 10 && math.Abs(y) < 10 {
			value, _ := strconv.ParseFloat(texts[i], 64)
			reference.Close(t, "label", []float64{value}, []float64{x*x + y*y}, 1)
			labels++
		}
	}
	if labels < 8 {
		t.Errorf("only %d contours have a label", labels)
	}
}

func TestBasinsRecolourTheSurfaceAndFollowTheSelectedOptimizer(t *testing.T) {
	wells := figuretest.FromTop(fixture.Scene(t, "two-wells"))
	wells.Picture.Basins = true
	d := newDrawn(t, wells)
	frame := d.Opening(image.Pt(960, 540))
	frame.Step = 0
	// From high on the right, only momentum reaches the deep well.
	for selected, rank := range []int{1, 0} {
		frame.Selected = selected
		pixels, view := d.still(frame)
		at := d.onFloor(view, 1.8, -0.1)
		if gapAt(pixels, at, theme.Basins()[rank]) > 4 {
			t.Errorf("with path %d selected the start is %v", selected+1, pixels.At(at.X, at.Y))
		}
	}
}

func TestAFixedRangeIsSharedAndAColourMapIsUsed(t *testing.T) {
	d := newDrawn(t, fixture.Scene(t, "bowl"))
	for _, text := range []string{"1 + 0x", "x^2 + 1"} {
		d.Show(figuretest.FromTop(fixture.Formula(t, text, "z.range = [0, 4]", "[picture]", "colours = 'magma'")))
		pixels, view := d.opening(figuretest.FullHD())
		at := d.onFloor(view, 0.1, -9.5)
		// Matplotlib's magma at 0.25.
		if d.Plot.Terrain.Z.Hi != 4 || gapAt(pixels, at, color.NRGBA{81, 18, 124, 255}) > 4 {
			t.Errorf("%s: a height of 1 is %v", text, pixels.At(at.X, at.Y))
		}
	}
}

func countPixels(pixels *image.RGBA, want color.NRGBA) (count int) {
	for pixel := range slices.Chunk(pixels.Pix, 4) {
		if pixel[0] == want.R && pixel[1] == want.G && pixel[2] == want.B {
			count++
		}
	}
	return count
}

func TestACutIsMarkedOnTheSurfaceTheMapAndTheColourBar(t *testing.T) {
	over, _ := theme.Cut(true)
	under, _ := theme.Cut(false)
	slope := fixture.Formula(t, "x")
	d := newDrawn(t, slope)
	marks := func(s loaded.Scene, ends []float64, parts ...string) [2]int {
		s.Surface.Z.Range = ends
		d.Show(showingOnly(s, parts...))
		pixels, _ := d.opening(figuretest.HD())
		return [2]int{countPixels(pixels, under), countPixels(pixels, over)}
	}
	whole, part := []float64{-10, 10}, []float64{-6, 2}
	if got := marks(slope, whole, scene.PartColourBar); got[0]+got[1] > 20 {
		t.Errorf("a whole surface has %v marked pixels", got)
	}
	rims := marks(slope, part)
	if min(rims[0], rims[1]) < 300 {
		t.Errorf("the rims have %v marked pixels", rims)
	}
	if marks(slope, part, scene.PartColourBar) == rims {
		t.Error("the colour bar is not marked")
	}
	if got := marks(fixture.Formula(t, "sqrt(49 - x^2 - y^2)"), []float64{0, 5}); got[0] > 20 || got[1] < 300 {
		t.Errorf("a dome that stands on the floor and loses its top has %v marked pixels", got)
	}
	// A fifth of the map is under the floor, and two fifths are over the ceiling.
	got := marks(figuretest.FromTop(slope), part)
	if got[0] < 30000 || math.Abs(float64(got[1])/float64(got[0])-2) > 0.1 {
		t.Errorf("the map has %v marked pixels", got)
	}
}

func TestALogScalesContoursLieAtRoundValues(t *testing.T) {
	s := figuretest.FromTop(fixture.Formula(t, "10^(x/3)"))
	s.Surface.Z.Scale = scene.ScaleLog
	d := newDrawn(t, showingOnly(s))
	without, _ := d.opening(figuretest.HD())
	d.Show(showingOnly(s, scene.PartContours))
	with, view := d.opening(figuretest.HD())
	for value, wanted := range map[float64]bool{
		0.02: true, 0.5: true, 10: true, 200: true, 17.8: false, 56.2: false, 3.16: false,
	} {
		at := figuretest.Pixel(view, d.Plot.Terrain.Place(plot.Point{X: 3 * math.Log10(value), Y: 9.7, Loss: value}))
		if gap := gapAt(with, at, without.At(at.X, at.Y)); (gap > 10) != wanted {
			t.Errorf("at %v the contours change the colour by %d", value, gap)
		}
	}
}

func TestAnyLensShowsTheWholePlot(t *testing.T) {
	s := fixture.Scene(t, "1-1-1")
	d := newDrawn(t, s)
	for _, lens := range []float64{scene.LeastFactor, 0.5, 3, 20, scene.MostFactor} {
		for _, elevation := range []float64{10, 35, 80} {
			s.Camera.Lens = lens
			s.Camera.Elevation = elevation
			frame := d.FrameOf(s, image.Pt(640, 360))
			pixels, view := d.still(frame)
			box, inFront := figuretest.BoxOnScreen(d.Composed(frame).Picture().Surfaces[0])
			if !inFront || !d.Arrange(frame).Figure.Inset(10, 5).Encloses(box) {
				t.Errorf("lens %v from %v° has the box at %v", lens, elevation, box)
			}
			if gapAt(pixels, figuretest.OnTSS(view, -6, 0), pixels.At(0, 0)) < 60 {
				t.Errorf("lens %v from %v° shows no surface", lens, elevation)
			}
		}
	}
}

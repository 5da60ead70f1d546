package figure_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"errorscape/internal/draw/theme"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/tests/fixture"
)

// showingOnly hides all of a picture's parts but some.
func showingOnly(s loaded.Scene, parts ...string) loaded.Scene {
	s.Picture.Hide = slices.DeleteFunc(scene.Parts(), func(part string) bool { return slices.Contains(parts, part) })
	return s
}

func pixelsOf(picture *image.RGBA, want color.NRGBA) (count int) {
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if pixel[0] == want.R && pixel[1] == want.G && pixel[2] == want.B {
			count++
		}
	}
	return count
}

func TestACutIsMarkedOnTheSurfaceTheMapAndTheColourBar(t *testing.T) {
	over, _ := theme.Cut(true)
	under, _ := theme.Cut(false)
	marks := func(s loaded.Scene, ends []float64, parts ...string) [2]int {
		s.Surface.Z.Range = ends
		studio := newStudio(t, showingOnly(s, parts...), heights.Auto)
		picture, _ := studio.still(studio.Opening(image.Pt(1280, 720)))
		return [2]int{pixelsOf(picture, under), pixelsOf(picture, over)}
	}
	slope, whole, part := fixture.Formula(t, "x"), []float64{-10, 10}, []float64{-6, 2}
	if got := marks(slope, whole, scene.PartColourBar); got[0]+got[1] > 20 {
		t.Errorf("a whole surface has %v marked pixels", got)
	}
	rims, withBar := marks(slope, part), marks(slope, part, scene.PartColourBar)
	if min(rims[0], rims[1]) < 300 {
		t.Errorf("the rims have %v marked pixels", rims)
	}
	if slope.Camera = scene.TopView(); withBar == rims {
		t.Error("the colour bar is not marked")
	}
	// A fifth of the map is under the floor, and two fifths are over the ceiling.
	if got := marks(slope, part); got[0] < 30000 || math.Abs(float64(got[1])/float64(got[0])-2) > 0.1 {
		t.Errorf("the map has %v marked pixels", got)
	}
}

func TestALogScalesContoursLieAtRoundValues(t *testing.T) {
	s := fromTop(fixture.Formula(t, "10^(x/3)"))
	s.Surface.Z.Scale = scene.ScaleLog
	size := image.Pt(1280, 720)
	plain, lined := newStudio(t, showingOnly(s), heights.Auto), newStudio(t, showingOnly(s, scene.PartContours),
		heights.Auto)
	without, _ := plain.still(plain.Opening(size))
	with, view := lined.still(lined.Opening(size))
	for value, wanted := range map[float64]bool{0.02: true, 0.5: true, 10: true, 200: true, 17.8: false, 56.2: false,
		3.16: false} {
		at, _ := view.Project(lined.Terrain.Place(plot.Point{X: 3 * math.Log10(value), Y: 9.7, Loss: value}))
		pixel := image.Pt(int(at[0]), int(at[1]))
		if gap := gapAt(with, pixel, without.At(pixel.X, pixel.Y)); gap > 10 != wanted {
			t.Errorf("at %v the contours change the colour by %d", value, gap)
		}
	}
}

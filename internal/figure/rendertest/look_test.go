package rendertest

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// partOf draws a scene with one part alone, and returns how much that changes the colour at a point of the surface.
func (d drawn) partOf(s loaded.Scene, part string, size image.Point) (changeAt func(plot.Point) int) {
	d.Show(showingOnly(s))
	without, _ := d.opening(size)
	d.Show(showingOnly(s, part))
	with, view := d.opening(size)
	terrain := *d.Plot.Terrain
	return func(p plot.Point) int {
		at := figuretest.Pixel(view, terrain.Place(p))
		if !at.In(with.Rect) {
			d.TB.Fatalf("%v is outside the picture", p)
		}
		return gapAt(with, at, without.At(at.X, at.Y))
	}
}

func closeTo(s loaded.Scene, x, y, zoom float64) loaded.Scene {
	s.Camera = scene.Camera{Azimuth: 250, Elevation: 60, Aim: scene.Aim{Target: []float64{x, y}, Zoom: zoom}}
	return s
}

func TestLinesLieAtTheTicksAndAtFinerRoundValuesFromNear(t *testing.T) {
	s := fixture.Formula(t, "x/20 + y/30", "z.range = [-2, 6]", "x.range = [-10, 10]", "y.range = [-7, 13]")
	d := newDrawn(t, s)
	for _, c := range []struct{ zoom, x, y, finest float64 }{
		{1, 5, -5, 1}, {10, -7, 3, 0.5}, {100, 8.3, 11.7, 0.05}, {1000, 8.31, -6.57, 0.005},
	} {
		changeAt := d.partOf(closeTo(s, c.x, c.y, c.zoom), scene.PartLines, figuretest.FullHD())
		aside := func(alongX, alongY float64) int {
			x, y := c.x+alongX*c.finest, c.y+alongY*c.finest
			return changeAt(plot.Point{X: x, Y: y, Loss: x/20 + y/30})
		}
		ofX, ofY, between := aside(0, 0.27), aside(0.27, 0), max(aside(0.27, 0.27), aside(-0.77, 1.23))
		if min(ofX, ofY) < 30 || between > 0 {
			t.Errorf("at %v× the lines change the colour by %d and %d, and by %d between", c.zoom, ofX, ofY, between)
		}
		if finer := aside(1, 0.27); finer < 3 || finer >= ofX {
			t.Errorf("at %v× a finer line changes the colour by %d, and a coarser by %d", c.zoom, finer, ofX)
		}
	}
}

func TestALineGrowsSteadilyAsTheCameraComesNear(t *testing.T) {
	s := fixture.Formula(t, "1", "z.range = [0, 6]")
	d := newDrawn(t, s)
	var changes []int
	for zoom := 3.0; zoom < 150; zoom *= 1.2 {
		changeAt := d.partOf(closeTo(s, 3.1, 0, zoom), scene.PartLines, image.Pt(800, 450))
		// The median along the line depends neither on its place among the pixels nor on the lines that cross it.
		var along []int
		for y := -5.0; y < 5; y += 0.037 {
			along = append(along, changeAt(plot.Point{X: 3.1, Y: y / zoom, Loss: 1}))
		}
		slices.Sort(along)
		changes = append(changes, along[len(along)/2])
	}
	whole := changes[len(changes)-1]
	if changes[0] != 0 || whole < 20 {
		t.Errorf("the line's strengths are %v", changes)
	}
	for i := 1; i < len(changes); i++ {
		if growth := changes[i] - changes[i-1]; growth < -1 || growth > whole/7 {
			t.Fatalf("the line's strengths are %v", changes)
		}
	}
}

func TestTheFloorOfASmoothNarrowValleyIsNotLitAsACrease(t *testing.T) {
	s := showingOnly(fixture.Formula(t, "100x^2 + 0y", "z.range = [0, 100]", "z.scale = 'linear'"))
	s.Picture.Colours = "grey"
	s.Camera = scene.Camera{Azimuth: 270, Elevation: 60, Aim: scene.Aim{Target: []float64{0, 0}, Zoom: 1000}}
	d := newDrawn(t, s)
	pixels, view := d.opening(figuretest.HD())
	floor := d.onFloor(view, 0, 0)
	across := func(reach int) int {
		return gapAt(pixels, floor.Sub(image.Pt(reach, 0)), pixels.At(floor.X+reach, floor.Y))
	}
	if near, far := across(8), across(150); far < 8 || near > far/4 {
		t.Errorf("the sides differ by %d beside the floor, and by %d further out", near, far)
	}
}

func TestFinerContoursLieAtRoundHeights(t *testing.T) {
	for _, c := range []struct {
		formula, scale     string
		inverse            func(height float64) float64
		zoom, height, step float64
	}{
		{"x^3", scene.ScaleLinear, math.Cbrt, 30, 230, 10},
		{"x^3", scene.ScaleLinear, math.Cbrt, 1000, -511.5, 0.5},
		{"10^(x/3)", scene.ScaleLog, func(z float64) float64 { return 3 * math.Log10(z) }, 60, 0.034, 0.001},
		{"10^(x/3)", scene.ScaleLog, func(z float64) float64 { return 3 * math.Log10(z) }, 1000, 271.5, 0.5},
		{"x^3", scene.ScaleLog, math.Cbrt, 60, -230, 5},
		{"x^3", scene.ScaleLog, math.Cbrt, 100, 0.3, 0.05},
		{"30 + x", scene.ScaleLog, func(z float64) float64 { return z - 30 }, 100, 33.1, 0.05},
	} {
		t.Run(fmt.Sprintf("%s on a %s scale at %v", c.formula, c.scale, c.height), func(t *testing.T) {
			s := fixture.Formula(t, c.formula, "z.scale = '"+c.scale+"'")
			s = closeTo(s, c.inverse(c.height), 0, c.zoom)
			s.Camera.Elevation = 90
			changeAt := newDrawn(t, s).partOf(s, scene.PartContours, figuretest.FullHD())
			at := func(height float64) int { return changeAt(plot.Point{X: c.inverse(height), Loss: height}) }
			on, next, between := at(c.height), at(c.height+c.step), at(c.height+0.25*c.step)
			if min(on, next) < 8 || between > 0 {
				t.Errorf("contours change the colour by %d and %d, and by %d between", on, next, between)
			}
		})
	}
}

func TestAFinerContourIsAWholeRingOfOneWeightFromLowInABowl(t *testing.T) {
	s := fixture.Scene(t, "bowl")
	s.Camera = scene.Camera{Azimuth: 20, Elevation: 25, Aim: scene.Aim{Target: []float64{0, 0}, Zoom: 3, Lens: 0.4}}
	changeAt := newDrawn(t, s).partOf(s, scene.PartContours, figuretest.FullHD())
	for _, height := range []float64{1, 2, 3} {
		var around []int
		for angle := 0.0; angle < 2*math.Pi; angle += 0.1 {
			x, y := math.Sqrt(height)*math.Cos(angle), math.Sqrt(height/3)*math.Sin(angle)
			around = append(around, changeAt(plot.Point{X: x, Y: y, Loss: height}))
		}
		if least := slices.Min(around); least < 30 || slices.Max(around) > 2*least {
			t.Errorf("around the ring at %v, the colour changes by %v", height, around)
		}
	}
}

func TestShadowsDarkenAPitAndLeaveOpenGroundAlone(t *testing.T) {
	s := closeTo(fixture.Formula(t, "1 - exp(-x^2/8 - y^2/8)"), 0, 0, 1)
	changeAt := newDrawn(t, s).partOf(s, scene.PartShadows, figuretest.HD())
	if wall := changeAt(plot.Point{Y: 2, Loss: 1 - math.Exp(-0.5)}); wall < 15 {
		t.Errorf("shadows change the pit's wall by %d", wall)
	}
	for _, open := range []plot.Point{{X: 8, Y: 8}, {X: -8, Y: 8}, {X: 8, Y: -8}, {X: -8, Y: -8}} {
		open.Loss = 1
		if change := changeAt(open); change > 0 {
			t.Errorf("shadows change the open ground at %v by %d", open, change)
		}
	}
}

func TestAMapHasNoLinesShadowsOrHaze(t *testing.T) {
	for _, zoom := range []float64{1, 20} {
		s := figuretest.FromTop(fixture.Scene(t, "himmelblau"))
		s.Camera.Zoom = zoom
		d := newDrawn(t, showingOnly(s))
		bare, _ := d.opening(image.Pt(640, 360))
		d.Show(showingOnly(s, scene.PartLines, scene.PartShadows, scene.PartHaze))
		pixels, _ := d.opening(image.Pt(640, 360))
		if changed := fixture.Changed(bare, pixels, bare.Rect); changed > 0 {
			t.Errorf("at %v× they change %d pixels", zoom, changed)
		}
	}
}

func TestFromNearThereIsASkyAndDistanceIsHazy(t *testing.T) {
	for _, look := range []string{scene.ThemeLight, scene.ThemeDark} {
		s := closeTo(fixture.Formula(t, "1", "z.range = [0, 1.2]"), 0, -6, 4)
		s.Picture.Theme = look
		s.Camera.Azimuth = 270
		s.Camera.Elevation = 12
		s.Camera.Lens = 0.5
		d := newDrawn(t, s)
		size := image.Pt(640, 360)
		changeAt := d.partOf(s, scene.PartHaze, size)
		near, far := changeAt(plot.Point{Y: -7.5, Loss: 1}), changeAt(plot.Point{Y: 8, Loss: 1})
		if far < 8 || near > far/2 {
			t.Errorf("%s: haze changes near ground by %d, and far ground by %d", look, near, far)
		}

		frame := d.Opening(size)
		pixels, _ := d.still(frame)
		if top := image.Pt(320, 0); gapAt(pixels, top, pixels.At(320, 90)) < 15 {
			t.Errorf("%s: the sky is %v all over", look, pixels.At(320, 0))
		}
		frame.Transparent = true
		pixels, _ = d.still(frame)
		if sky, ground := pixels.RGBAAt(320, 0), pixels.RGBAAt(320, 180); sky.A != 0 || ground.A != 255 {
			t.Errorf("%s: a transparent picture's sky is %v, and its ground %v", look, sky, ground)
		}

		s.Camera.Aim = scene.Aim{}
		d.Show(showingOnly(s, scene.PartHaze))
		pixels, _ = d.opening(size)
		if gapAt(pixels, image.Point{}, d.Theme().Background) > 0 {
			t.Errorf("%s: from afar the page is %v", look, pixels.At(0, 0))
		}
	}
}

func TestTheSurfaceHidesTheWallsAndTheirLines(t *testing.T) {
	s := closeTo(fixture.Formula(t, "5", "z.range = [0, 6]"), 0, 0, 1)
	changeAt := newDrawn(t, s).partOf(s, scene.PartWalls, figuretest.HD())
	for x := -9.0; x < 9; x += 0.01 {
		if change := changeAt(plot.Point{X: x, Y: x / 2, Loss: 5}); change > 0 {
			t.Fatalf("the walls change the surface at x = %.2f by %d", x, change)
		}
	}
}

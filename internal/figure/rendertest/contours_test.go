package rendertest

import (
	"image"
	"math"
	"slices"
	"testing"

	"errorscape/internal/draw"
	"errorscape/internal/export/flatten/contourmap"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// bareLines returns how much a picture's contours change each pixel of its middle row.
func bareLines(d drawn, s loaded.Scene) (changes []int) {
	d.Show(showingOnly(s))
	without, _ := d.opening(figuretest.HD())
	d.Show(showingOnly(s, scene.PartContours))
	p := *d.Composed(d.Opening(figuretest.HD())).Picture()
	p.Overlay = nil // which has the labels
	with := d.pixels(&p)
	for x := range with.Rect.Dx() {
		changes = append(changes, gapAt(with, image.Pt(x, 360), without.At(x, 360)))
	}
	return changes
}

// crossings returns where a list's strokes cross the middle row, with the most that each could change a pixel.
func crossings(list draw.List) map[int]int {
	found := map[int]int{}
	for _, op := range list {
		if stroke, is := op.(draw.Stroke); is {
			for _, contour := range stroke.Shape.(draw.Path) {
				from, to := contour.Points[0], contour.Points[len(contour.Points)-1]
				if (from[1] < 360) != (to[1] < 360) {
					found[int(from[0])] = int(stroke.Paint.A)
				}
			}
		}
	}
	return found
}

func TestAMapInVectorsHasTheContoursOfTheScreen(t *testing.T) {
	d := newDrawn(t, fixture.Scene(t, "bowl"))
	for _, c := range []struct {
		formula, scale string
		zoom           float64
		levels         []float64
	}{
		{"x^3", scene.ScaleLinear, 1, nil},
		{"x^3", scene.ScaleLinear, 9, nil},
		{"x^3", scene.ScaleLog, 4, nil},
		{"x + 20", scene.ScaleLinear, 300, nil},
		{"x + 20", scene.ScaleLog, 30, nil},
		{"10^(x/3)", scene.ScaleLog, 1, nil},
		{"10^(x/3)", scene.ScaleLog, 12, nil},
		{"10^x", scene.ScaleLog, 25, nil},
		{"x^3", scene.ScaleLinear, 1, []float64{-300, 0.1, 0.5, 7, 640}},
	} {
		s := figuretest.FromTop(fixture.Formula(t, c.formula))
		s.Surface.Z.Scale, s.Picture.Levels = c.scale, c.levels
		s.Camera.Zoom, s.Camera.Target = c.zoom, []float64{0.7, 0}
		changes := bareLines(d, s)
		list, _ := contourmap.Mesh(&d.Composed(d.Opening(figuretest.HD())).Picture().Surfaces[0])
		lines := crossings(list)
		if len(lines) < 5 {
			t.Errorf("%v has %d lines", c, len(lines))
		}
		for x := 2; x < len(changes)-2; x++ {
			// A line covers 0.7 of some pixel or more, and its ink is at least half the range from the ground.
			onScreen := slices.Max(changes[x-1 : x+2])
			alpha := max(lines[x-2], lines[x-1], lines[x], lines[x+1], lines[x+2])
			if changes[x] > alpha+8 || onScreen < lines[x]/3-3 {
				t.Errorf("%v: at %d the screen changes by %d, and a line has an alpha of %d", c, x, onScreen, alpha)
			}
		}
	}
}

func TestChosenContoursAreTheOnlyOnesOnTheSurface(t *testing.T) {
	for _, scale := range []string{scene.ScaleLinear, scene.ScaleLog} {
		s := fixture.Formula(t, "x + 20")
		s.Surface.Z.Scale = scale
		d := newDrawn(t, showingOnly(s))
		without, _ := d.opening(figuretest.HD())
		for level := 10.4; len(s.Picture.Levels) < scene.MaxLevels; level += 0.15 {
			s.Picture.Levels = append(s.Picture.Levels, level)
		}
		s.Picture.Levels[scene.MaxLevels-1] = 27.3
		d.Show(showingOnly(s, scene.PartContours))
		with, view := d.opening(figuretest.HD())
		for height := 21.0; height < 30; height += 0.1 {
			at := figuretest.Pixel(view, d.Plot.Terrain.Place(plot.Point{X: height - 20, Loss: height}))
			gap, apart := gapAt(with, at, without.At(at.X, at.Y)), math.Abs(height-27.3)
			if apart < 0.01 && gap < 30 || apart > 0.25 && gap > 0 {
				t.Errorf("on a %s scale the contours change the colour at %.1f by %d", scale, height, gap)
			}
		}
	}
}

package contourmap_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/export/flatten/contourmap"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
)

// flatMap is a scene's map at 1280×720, read in the scene's own x and y.
type flatMap struct {
	surface picture.Surface
	terrain *plot.Terrain
	list    draw.List
}

// over is a formula from −2 to 2 each way, seen from the top.
func over(t testing.TB, formula string) loaded.Scene {
	s := figuretest.FromTop(fixture.Formula(t, formula))
	s.Surface.X.Range, s.Surface.Y.Range = []float64{-2, 2}, []float64{-2, 2}
	s.Paths = nil
	return s
}

func mapOf(t testing.TB, s loaded.Scene) flatMap {
	t.Helper()
	f := figuretest.New(t, s)
	m := flatMap{surface: f.Composed(f.Opening(figuretest.HD())).Picture().Surfaces[0], terrain: f.Plot.Terrain}
	var isMap bool
	if m.list, isMap = contourmap.Mesh(&m.surface); !isMap {
		t.Fatal("it is no map")
	}
	return m
}

// place is the x and y that a pixel shows.
func (m flatMap) place(pixel mgl32.Vec2) (x, y float64) {
	view := m.surface.View
	right, up, _ := view.Axes()
	aside := pixel.Sub(view.Centre()).Mul(view.Distance / view.Focal())
	offset := right.Mul(aside[0]).Sub(up.Mul(aside[1]))
	along := func(scale plot.Scale, axis int) float64 {
		return scale.Value(0.5 + (float64(view.Target[axis])+float64(offset[axis]))/float64(2*m.terrain.Half[axis]))
	}
	return along(m.terrain.X, 0), along(m.terrain.Y, 1)
}

// pixel is the length of one, along x.
func (m flatMap) pixel() float64 {
	view := m.surface.View
	return (m.terrain.X.Hi - m.terrain.X.Lo) * float64(view.Distance/view.Focal()/m.terrain.Half[0]) / 2
}

func covers(path draw.Path, at mgl32.Vec2) (inside bool) {
	for _, contour := range path {
		for i, a := range contour.Points {
			b := contour.Points[(i+1)%len(contour.Points)]
			if (a[1] > at[1]) != (b[1] > at[1]) && at[0] < a[0]+(at[1]-a[1])/(b[1]-a[1])*(b[0]-a[0]) {
				inside = !inside
			}
		}
	}
	return inside
}

// ground is what the fills paint at a pixel.
func (m flatMap) ground(at mgl32.Vec2) (paint color.NRGBA) {
	for _, op := range m.list {
		if fill, is := op.(draw.Fill); is && covers(fill.Shape.(draw.Path), at) {
			opaque := fill.Paint
			opaque.A = 255
			paint = theme.Mix(paint, opaque, float32(fill.Paint.A)/255)
		}
	}
	return paint
}

// area is that of a fill whose holes wind against its outlines, in the scene's units.
func (m flatMap) area(fill draw.Fill) (sum float64) {
	for _, contour := range fill.Shape.(draw.Path) {
		for i, point := range contour.Points {
			x0, y0 := m.place(point)
			x1, y1 := m.place(contour.Points[(i+1)%len(contour.Points)])
			sum += (x0*y1 - x1*y0) / 2
		}
	}
	return math.Abs(sum)
}

func (m flatMap) strokes() (strokes []draw.Stroke) {
	for _, op := range m.list {
		if stroke, is := op.(draw.Stroke); is {
			strokes = append(strokes, stroke)
		}
	}
	return strokes
}

// along visits the ends and the middle of each segment of a stroke that is in view, and returns the whole length.
func (m flatMap) along(stroke draw.Stroke, visit func(x, y float64)) (length float64) {
	seen := draw.Rect{Max: m.surface.View.Size}
	for _, contour := range stroke.Shape.(draw.Path) {
		for i, from := range contour.Points {
			to := contour.Points[(i+1)%len(contour.Points)]
			if i == len(contour.Points)-1 && !contour.Closed {
				to = from
			}
			length += float64(to.Sub(from).Len()) * m.pixel()
			if seen.Contains(from) && seen.Contains(to) {
				visit(m.place(from))
				visit(m.place(from.Add(to).Mul(0.5)))
			}
		}
	}
	return length
}

func (m flatMap) points() (count int) {
	for _, op := range m.list {
		var shape draw.Shape
		if fill, is := op.(draw.Fill); is {
			shape = fill.Shape
		} else {
			shape = op.(draw.Stroke).Shape
		}
		for _, contour := range shape.(draw.Path) {
			count += len(contour.Points)
		}
	}
	return count
}

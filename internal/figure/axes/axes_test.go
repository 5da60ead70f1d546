package axes_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
)

// newAxes is those of a box whose three ranges have no value in common.
func newAxes(t *testing.T) (axes.Axes, plot.Box) {
	t.Helper()
	land := plot.New(fixture.Formula(t, "x", "x.range = [100, 120]", "y.range = [10, 20]", "z.range = [0, 1]"), nil)
	span, err := land.HeightRange()
	if err != nil {
		t.Fatal(err)
	}
	box := land.Box(span)
	fonts, err := draw.NewFonts(nil)
	if err != nil {
		t.Fatal(err)
	}
	p := pen.Pen{Canvas: draw.NewCanvas(fonts), Theme: theme.New(false), Unit: 1}
	shown := content.New(land, span, box, nil)
	return axes.Axes{Pen: p, Scales: shown.Scales(), Names: axes.NewNames(p, shown), Half: box.Half}, box
}

// byAnEdge reports whether a pixel is near a value of an axis, on any of the box's edges.
func byAnEdge(view camera.View, box plot.Box, axis int, value float64, pixel mgl32.Vec2) bool {
	place := box.Place(plot.Point{X: value, Y: value, Loss: value})
	for _, corner := range box.Corners() {
		corner[axis] = place[axis]
		if at, inFront := view.Project(corner); inFront && at.Sub(pixel).Len() < 60 {
			return true
		}
	}
	return false
}

func TestFromAnyPlaceAnAxisIsReadableOrLeftOut(t *testing.T) {
	a, box := newAxes(t)
	random := rand.New(rand.NewPCG(1, 2))
	between := func(lo, hi float32) float32 { return lo + (hi-lo)*random.Float32() }
	readables := 0
	for range 400 {
		view := camera.View{Size: mgl32.Vec2{1280, 720}, Pose: camera.Pose{
			Target:  mgl32.Vec3{between(-1, 1), between(-0.5, 0.5), between(0, 0.5)},
			Azimuth: between(0, 360), Elevation: between(0, 70), Distance: between(0.1, 3),
		}}
		a.Pen.Reset()
		a.Draw(view, &pen.Placer{Bounds: draw.XYWH(0, 0, 1280, 720), Gap: 3})
		var labels [3]int
		for _, text := range a.Pen.List().Texts() {
			value, err := strconv.ParseFloat(text.Text, 64)
			if err != nil { // an axis's name
				continue
			}
			axis := 3 - len(strconv.Itoa(int(value)))
			labels[axis]++
			if !byAnEdge(view, box, axis, value, text.Bounds.Centre()) {
				t.Errorf("from %+v the label %v is astray", view.Pose, value)
			}
		}
		for axis, count := range labels {
			if count == 1 {
				t.Errorf("from %+v axis %d has only one label", view.Pose, axis)
			}
			if count >= 2 {
				readables++
			}
		}
	}
	if readables < 100 {
		t.Errorf("only %d axes were readable", readables)
	}
}

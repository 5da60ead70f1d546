package locator_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// closeFrame looks at a point of the surface.
func closeFrame(f figuretest.Figure, x, y, azimuth, elevation, zoom float64) figure.Frame {
	aim := scene.Aim{Target: []float64{x, y}, Zoom: zoom, Lens: 0.6}
	return f.Opening(figuretest.HD()).Looking(scene.Camera{Azimuth: azimuth, Elevation: elevation, Aim: aim})
}

func viewOf(c *figure.Composition) camera.View { return c.Picture().Surfaces[0].View }

// visit passes each operation that paints, with its opacity. It leaves out those that are turned.
func visit(list draw.List, opacity float32, each func(draw.Op, float32)) {
	for _, op := range list {
		switch op := op.(type) {
		case draw.Clip:
			visit(op.List, opacity, each)
		case draw.Fade:
			visit(op.List, opacity*op.Opacity, each)
		default:
			each(op, opacity)
		}
	}
}

// written is a label such as "x = 2.5".
type written struct {
	draw.Rect
	name           string
	value, opacity float64
}

func labelsOf(t *testing.T, c *figure.Composition) (labels []written) {
	t.Helper()
	var next written
	visit(c.Picture().Overlay, 1, func(op draw.Op, opacity float32) {
		if fill, isFill := op.(draw.Fill); isFill {
			pill, _ := fill.Shape.(draw.RoundedRect)
			next = written{Rect: pill.Rect, opacity: float64(opacity)}
		}
		text, isText := op.(draw.Text)
		if !isText {
			return
		}
		number, isValue := strings.CutPrefix(text.Line.Text, " = ")
		if !isValue {
			next.name += text.Line.Text
			return
		}
		value, err := strconv.ParseFloat(strings.ReplaceAll(number, "−", "-"), 64)
		if err != nil {
			t.Fatal(err)
		}
		next.value = value
		labels = append(labels, next)
	})
	return labels
}

func named(labels []written, name string) []written {
	return slices.DeleteFunc(slices.Clone(labels), func(l written) bool { return l.name != name })
}

// seenAt marches a pixel's ray in float64 to where it first meets a function.
func seenAt(view camera.View, box *plot.Box, height func(x, y float64) float64, pixel mgl32.Vec2) [3]float64 {
	ray := view.Ray(pixel)
	at := func(distance float64) (point [3]float64, under bool) {
		var position [3]float64
		for axis := range position {
			position[axis] = float64(ray.Origin[axis]) + distance*float64(ray.Direction[axis])
		}
		x := box.X.Value((position[0]/float64(box.Half[0]) + 1) / 2)
		y := box.Y.Value((position[1]/float64(box.Half[1]) + 1) / 2)
		inside := box.Covers(plot.Point{X: x, Y: y})
		return [3]float64{x, y, height(x, y)}, inside && position[2] < plot.BoxHeight*box.Z.Fraction(height(x, y))
	}
	near, far := 0.0, float64(view.Distance)/100
	for _, under := at(far); !under && far < 100; _, under = at(far) {
		near, far = far, 1.002*far
	}
	for range 40 {
		if _, under := at((near + far) / 2); under {
			far = (near + far) / 2
		} else {
			near = (near + far) / 2
		}
	}
	point, _ := at(far)
	return point
}

func himmelblau(x, y float64) float64 { return math.Pow(x*x+y-11, 2) + math.Pow(x+y*y-7, 2) }

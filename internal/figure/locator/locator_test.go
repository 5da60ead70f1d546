package locator_test

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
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

func named(labels []figuretest.LineLabel, name string) []figuretest.LineLabel {
	return slices.DeleteFunc(slices.Clone(labels), func(l figuretest.LineLabel) bool { return l.Name != name })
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

func himmelblau(x, y float64) float64 {
	first, second := x*x+y-11, x+y*y-7
	return first*first + second*second
}

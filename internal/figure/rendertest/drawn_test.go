package rendertest

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/picture"
	"errorscape/internal/platform/offscreen"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/gpu"
	"errorscape/internal/tests/fixture"
	"errorscape/render"
)

// drawn is a figure and a renderer, in a context of their own.
type drawn struct {
	figuretest.Figure
	renderer *render.Renderer
}

func newDrawn(tb testing.TB, scenes ...loaded.Scene) drawn {
	tb.Helper()
	return newDrawnBy(tb, source.Auto, scenes...)
}

func newDrawnBy(tb testing.TB, backend source.Backend, scenes ...loaded.Scene) drawn {
	tb.Helper()
	release, err := offscreen.Open()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(release)
	renderer, err := render.NewRenderer()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(renderer.Release)
	sampler := gpu.NewSampler(backend)
	tb.Cleanup(sampler.Release)
	return drawn{Figure: figuretest.NewSampled(tb, sampler, scenes...), renderer: renderer}
}

// still draws a frame as a saved picture, and returns it with the view of its first plot.
func (d drawn) still(frame figure.Frame) (*image.RGBA, camera.View) {
	d.TB.Helper()
	p := d.Composed(frame).Picture()
	return d.pixels(p), p.Surfaces[0].View
}

func (d drawn) pixels(p *picture.Picture) *image.RGBA {
	d.TB.Helper()
	pixels := image.NewRGBA(image.Rectangle{Max: p.Size})
	err := d.renderer.Bands(p, func(band *image.RGBA) error {
		copy(pixels.Pix[band.Rect.Min.Y*pixels.Stride:], band.Pix)
		return nil
	})
	if err != nil {
		d.TB.Fatal(err)
	}
	return pixels
}

// opening is [drawn.still] of the scene's own frame.
func (d drawn) opening(size image.Point) (*image.RGBA, camera.View) {
	d.TB.Helper()
	return d.still(d.Opening(size))
}

// newScreen makes a target that stands for a window.
func (d drawn) newScreen(size image.Point) *render.Target {
	d.TB.Helper()
	screen, err := render.NewTarget(size, 0)
	if err != nil {
		d.TB.Fatal(err)
	}
	d.TB.Cleanup(screen.Release)
	return screen
}

// draw draws a frame as a window does, and waits for it.
func (d drawn) draw(frame figure.Frame, screen *render.Target) {
	d.TB.Helper()
	c, err := d.Compose(frame, d.Arrange(frame))
	if err != nil {
		d.TB.Fatal(err)
	}
	if err := d.renderer.Draw(c.Picture(), screen); err != nil {
		d.TB.Fatal(err)
	}
	if err := render.Finish(); err != nil {
		d.TB.Fatal(err)
	}
}

func read(screen *render.Target) *image.RGBA {
	pixels := image.NewRGBA(image.Rectangle{Max: screen.Size()})
	screen.Read(pixels, image.Point{})
	return pixels
}

// onFloor returns the pixel of the box's floor at x and y. On a map it is that of the surface too.
func (d drawn) onFloor(view camera.View, x, y float64) image.Point {
	terrain := d.Plot.Terrain
	return figuretest.Pixel(view, terrain.Place(plot.Point{X: x, Y: y, Loss: terrain.Z.Lo}))
}

func gapAt(pixels image.Image, at image.Point, want color.Color) int {
	return fixture.Gap(pixels.At(at.X, at.Y), want)
}

// showingOnly hides all of a picture's parts but some.
func showingOnly(s loaded.Scene, parts ...string) loaded.Scene {
	s.Picture.Hide = slices.DeleteFunc(scene.Parts(), func(part string) bool { return slices.Contains(parts, part) })
	return s
}

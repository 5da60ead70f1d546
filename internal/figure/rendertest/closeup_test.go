package rendertest

import (
	"image"
	"testing"

	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// lowOver is a view from just above the ground, with hills against the sky.
func lowOver(x, y float64) scene.Camera {
	return scene.Camera{Azimuth: 215, Elevation: 20, Aim: scene.Aim{Target: []float64{x, y}, Zoom: 3.4, Lens: 0.5}}
}

// A draft has fewer triangles and fewer pixels. Its outline must still be where a saved picture has it.
func TestALowDraftHasTheSavedPicturesSkyline(t *testing.T) {
	s := showingOnly(fixture.Scene(t, "1-1-1"))
	s.Camera = lowOver(1, 1.3)
	s.Picture.Transparent = true
	d := newDrawn(t, s)
	d.renderer.Driver.Software = true
	frame := d.Opening(figuretest.HD())
	saved, _ := d.still(frame)
	frame.Draft = true
	screen := d.newScreen(frame.Size)
	d.draw(frame, screen)
	draft := read(screen)

	// skyIn adds up how much of a column is empty.
	skyIn := func(pixels *image.RGBA, x int) (sky float64) {
		for y := range pixels.Rect.Dy() {
			sky += 1 - float64(pixels.RGBAAt(x, y).A)/255
		}
		return sky
	}
	var sum, columns float64
	for x := range frame.Size.X {
		if want := skyIn(saved, x); want > 0 {
			gap := skyIn(draft, x) - want
			sum += gap * gap
			columns++
		}
	}
	t.Logf("a mean square error of %.2f over %g columns", sum/columns, columns)
	if columns < 200 || sum/columns > 0.5 {
		t.Fail()
	}
}

// BenchmarkLowFlight is a 720p frame of a flight just above the ground.
func BenchmarkLowFlight(b *testing.B) {
	for _, name := range []string{"1-1-1", "rastrigin"} {
		b.Run(name, func(b *testing.B) {
			d := newDrawn(b, fixture.Scene(b, name))
			screen := d.newScreen(figuretest.HD())
			box := d.Plot.Terrain.Box
			for round := 0; b.Loop(); round++ {
				share := 0.4 + 0.002*float64(round%200)
				frame := d.Opening(screen.Size()).Looking(lowOver(box.X.Value(share), box.Y.Value(share)))
				frame.Draft = d.renderer.Driver.Software
				d.draw(frame, screen)
			}
		})
	}
}

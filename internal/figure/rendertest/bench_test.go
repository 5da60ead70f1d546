package rendertest

import (
	"image"
	"math/rand/v2"
	"testing"

	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func BenchmarkStill(b *testing.B) {
	for _, size := range []image.Point{{1280, 720}, {1920, 1080}, {3840, 2160}} {
		b.Run(size.String(), func(b *testing.B) {
			d := newDrawn(b, fixture.Scene(b, "1-1-1"))
			for b.Loop() {
				d.opening(size)
			}
		})
	}
}

// BenchmarkSevenPaths is a drag of a race's start: every path is run and draped.
func BenchmarkSevenPaths(b *testing.B) {
	race := fixture.Scene(b, "1-1-1")
	race = edit.Race(race, race.Paths[:1], nn.RaceOptimizers())
	race.Training.Steps = 10_000
	d := newDrawn(b, race)
	for x := -2.0; b.Loop(); x += 1e-3 {
		moved, _ := edit.MoveStart(race, 0, x, 6)
		d.Show(moved)
	}
}

// BenchmarkTypedFormula goes from the text to a finished 720p frame of its race.
// Each formula has a shape that no shader has had.
func BenchmarkTypedFormula(b *testing.B) {
	b.Run("first frame", func(b *testing.B) { typeFormulas(b, true) })
	b.Run("full quality", func(b *testing.B) { typeFormulas(b, false) })
}

func typeFormulas(b *testing.B, draft bool) {
	s := fixture.Scene(b, "bowl")
	s.Picture.Panel = scene.PanelDescent
	d := newDrawn(b, s)
	frame := d.Opening(figuretest.HD())
	frame.Draft = draft && d.renderer.Driver.Software
	screen := d.newScreen(frame.Size)
	d.draw(frame, screen)
	for b.Loop() {
		shape := "y" // unseeded, so that the driver's cache on disk cannot know it
		for range 7 {
			shape = []string{"sin(", "cos(", "tanh(", "atan(", "y*(", "x-(", "x/3+("}[rand.IntN(7)] + shape + ")"
		}
		typed, err := edit.SetFormula(s, reference.TSSWithCarets+" + sin(x + "+shape+")")
		if err != nil {
			b.Fatal(err)
		}
		s = typed
		d.Show(edit.RefitRates(s, d.Plot.Scene))
		d.draw(frame, screen)
	}
}

func BenchmarkBasins(b *testing.B) {
	s := fixture.Scene(b, "1-1-1")
	s.Picture.Basins = true
	d := newDrawn(b, s)
	for b.Loop() {
		s.Training.Steps++
		d.Show(s)
		d.opening(figuretest.HD())
	}
}

// BenchmarkRaceFrame is a 720p frame of a race that plays beside the descent panel.
func BenchmarkRaceFrame(b *testing.B) {
	d := newDrawn(b, figuretest.Racing(fixture.Scene(b, "ravine")))
	frame := d.Opening(figuretest.HD())
	frame.Selected = 5
	screen := d.newScreen(frame.Size)
	for round := 0; b.Loop(); round++ {
		frame.Step = float64(round%120) / 2
		d.draw(frame, screen)
	}
}

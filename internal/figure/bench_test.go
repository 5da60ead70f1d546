package figure_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
	"errorscape/render"
)

func BenchmarkStill(b *testing.B) {
	for _, size := range []image.Point{{1280, 720}, {1920, 1080}, {3840, 2160}} {
		b.Run(size.String(), func(b *testing.B) {
			s := newStudio(b, fixture.Scene(b, "1-1-1"), heights.Auto)
			for b.Loop() {
				s.still(s.Opening(size))
			}
		})
	}
}

// BenchmarkSevenPaths is a drag of a race's start: every path is run, draped and handed to the renderer.
func BenchmarkSevenPaths(b *testing.B) {
	race := fixture.Scene(b, "1-1-1")
	race = race.Racing(race.Paths[:1], nn.Optimizers())
	race.Training.Steps = 10_000
	s := newStudio(b, race, heights.Auto)
	for x := -2.0; b.Loop(); x += 1e-3 {
		moved, _ := race.WithStart(0, x, 6)
		s.adopt(moved)
	}
}

// BenchmarkTypedFormula goes from the text to a finished 720p frame of its race. Each formula has a shape that no shader has had.
func BenchmarkTypedFormula(b *testing.B) {
	b.Run("first frame", func(b *testing.B) { typeFormulas(b, true) })
	b.Run("full quality", func(b *testing.B) { typeFormulas(b, false) })
}

func typeFormulas(b *testing.B, draft bool) {
	typed := fixture.Scene(b, "bowl")
	typed.Picture.Panel = scene.PanelDescent
	s := newStudio(b, typed, heights.Auto)
	frame := s.Opening(image.Pt(1280, 720))
	frame.Draft = draft && s.DraftsInMotion()
	target, err := render.NewTarget(frame.Size, 0)
	if err != nil {
		b.Fatal(err)
	}
	defer target.Release()
	s.draw(frame, target)
	for b.Loop() {
		shape := "y" // unseeded, so that the driver's cache on disk cannot know it
		for range 7 {
			shape = []string{"sin(", "cos(", "tanh(", "atan(", "y*(", "x-(", "x/3+("}[rand.IntN(7)] + shape + ")"
		}
		if typed, err = typed.WithFormula(reference.TSSWithCarets + " + sin(x + " + shape + ")"); err != nil {
			b.Fatal(err)
		}
		s.adopt(typed.Refitted(s.Scene))
		s.draw(frame, target)
		if err := render.Finish(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkBasins(b *testing.B) {
	mapped := fixture.Scene(b, "1-1-1")
	mapped.Picture.Basins = true
	s := newStudio(b, mapped, heights.Auto)
	for b.Loop() {
		s.Scene.Training.Steps++
		s.adopt(s.Scene)
		s.still(s.Opening(image.Pt(1280, 720)))
	}
}

// BenchmarkRaceFrame is a 720p frame of a race that plays beside the descent panel.
func BenchmarkRaceFrame(b *testing.B) {
	s := newStudio(b, racing(fixture.Scene(b, "ravine")), heights.Auto)
	frame := s.Opening(image.Pt(1280, 720))
	target, err := render.NewTarget(frame.Size, 0)
	if err != nil {
		b.Fatal(err)
	}
	defer target.Release()
	for round := 0; b.Loop(); round++ {
		frame.Step, frame.Selected = float64(round%120)/2, 5
		if s.draw(frame, target); render.Finish() != nil {
			b.Fatal("the frame failed")
		}
	}
}

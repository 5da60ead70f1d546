package figure_test

import (
	"testing"

	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/tests/fixture"
)

// BenchmarkCompose is all of an orbiting frame that comes before the renderer.
func BenchmarkCompose(b *testing.B) {
	for name, s := range map[string]loaded.Scene{
		"plain":  fixture.Scene(b, "1-1-1"),
		"lesson": figuretest.Teaching(fixture.Scene(b, "1-1-1")),
		"race":   figuretest.Racing(fixture.Scene(b, "rosenbrock")),
	} {
		b.Run(name, func(b *testing.B) {
			f := figuretest.New(b, s)
			frame := f.Opening(figuretest.HD())
			for b.Loop() {
				frame.Pose.Azimuth++
				f.Composed(frame).Picture()
			}
		})
	}
}

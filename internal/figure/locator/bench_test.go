package locator_test

import (
	"testing"

	"errorscape/internal/figure/figuretest"
	"errorscape/internal/tests/fixture"
)

func BenchmarkComposingAFlight(b *testing.B) {
	for _, name := range []string{"1-1-1", "rosenbrock", "xor"} {
		b.Run(name, func(b *testing.B) {
			f := figuretest.New(b, fixture.Scene(b, name))
			box := f.Plot.Terrain.Box
			for azimuth := 0.0; b.Loop(); azimuth++ {
				frame := closeFrame(f, box.X.Value(0.55), box.Y.Value(0.45), azimuth, 25, 3.4)
				frame.InMotion, frame.Draft, frame.Hurried = true, true, true
				frame.Step = azimuth
				f.Composed(frame)
			}
		})
	}
}

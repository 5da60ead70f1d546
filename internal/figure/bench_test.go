package figure_test

import (
	"image"
	"testing"

	"errorscape/internal/fixture"
	"errorscape/internal/heights"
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

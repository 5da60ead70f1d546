package draw_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

func TestDashesFollowTheirPatternRoundCorners(t *testing.T) {
	t.Parallel()
	corner := []mgl32.Vec2{{0, 0}, {8, 0}, {8, 8}}
	square := draw.Contour{Points: []mgl32.Vec2{{0, 0}, {4, 0}, {4, 4}, {0, 4}}, Closed: true}
	for _, c := range []struct {
		stroke  draw.Stroke
		contour draw.Contour
		want    string
	}{
		{draw.Stroke{Dashes: []float32{4, 2}}, draw.Contour{Points: corner},
			"[[[0 0] [4 0]] [[6 0] [8 0] [8 2]] [[8 4] [8 8]]]"},
		{draw.Stroke{Dashes: []float32{5}, DashOffset: -1}, draw.Contour{Points: corner},
			"[[[1 0] [6 0]] [[8 3] [8 8]]]"},
		{draw.Stroke{Dashes: []float32{2, 11}}, square, "[[[0 0] [2 0]] [[0 3] [0 1]]]"},
	} {
		if got := fmt.Sprint(c.stroke.Cut(c.contour)); got != c.want {
			t.Errorf("%v from %v gives %s, want %s", c.stroke.Dashes, c.stroke.DashOffset, got, c.want)
		}
	}
}

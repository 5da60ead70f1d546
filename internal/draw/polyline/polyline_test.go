package polyline_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"errorscape/internal/draw/polyline"
)

func TestNoPointStraysFromTheLineThatIsKept(t *testing.T) {
	random, heights := rand.New(rand.NewPCG(1, 2)), []float64{0}
	for i := range 2000 {
		heights = append(heights, math.Sin(float64(i)/90)+0.001*random.Float64()+float64(i/700))
	}
	astray := func(first, point, last int) float32 {
		return float32(math.Abs(heights[first]+(heights[last]-heights[first])*float64(point-first)/float64(last-first)-heights[point]) / 0.01)
	}
	var kept []int
	polyline.Simplify(len(heights), astray, func(point int) { kept = append(kept, point) })
	if kept[0] != 0 || kept[len(kept)-1] != 2000 || len(kept) > 150 || !slices.IsSorted(kept) {
		t.Fatalf("kept %v", kept)
	}
	for i, last := range kept[1:] {
		for point := kept[i]; point < last; point++ {
			if astray(kept[i], point, last) > 1 {
				t.Fatalf("point %d is far from the chord from %d to %d", point, kept[i], last)
			}
		}
	}
}

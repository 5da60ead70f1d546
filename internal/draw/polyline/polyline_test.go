package polyline_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"errorscape/internal/draw/polyline"
)

func TestNoPointStraysFromTheLineThatIsKept(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	heights := []float64{0}
	for i := range 2000 {
		heights = append(heights, math.Sin(float64(i)/90)+0.001*random.Float64()+float64(i/700))
	}
	deviation := func(first, point, last int) float32 {
		share := float64(point-first) / float64(last-first)
		onChord := heights[first] + (heights[last]-heights[first])*share
		return float32(math.Abs(onChord-heights[point]) / 0.01)
	}
	var kept []int
	polyline.Simplify(len(heights), deviation, func(point int) { kept = append(kept, point) })
	if kept[0] != 0 || kept[len(kept)-1] != 2000 || len(kept) > 150 || !slices.IsSorted(kept) {
		t.Fatalf("kept %v", kept)
	}
	for i, last := range kept[1:] {
		for point := kept[i]; point < last; point++ {
			if deviation(kept[i], point, last) > 1 {
				t.Fatalf("point %d is far from the chord from %d to %d", point, kept[i], last)
			}
		}
	}
}

func TestExtremesKeepTheEndsAndEverySpike(t *testing.T) {
	t.Parallel()
	values := make([]float64, 1000)
	values[123], values[777] = 5, -5
	values[400] = math.NaN()
	kept := polyline.Extremes(values, 10)
	for _, want := range []int{0, 123, 777, 999} {
		if !slices.Contains(kept, want) || len(kept) > 22 || !slices.IsSorted(kept) {
			t.Fatalf("kept %v, want few and in order, with %d", kept, want)
		}
	}
}

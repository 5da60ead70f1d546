package adaptive_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/source/adaptive"
)

func axis(count int) []float64 { return floats.Span(make([]float64, count), -1, 1) }

// sampled returns the grid, and its samples in the order in which they were asked for.
func sampled(x, y []float64, tolerance float64, height func(x, y float64) float64) (_ *adaptive.Grid, order []int) {
	g := adaptive.NewGrid(x, y, 1)
	for pass := g.Next(tolerance); len(pass.Samples) > 0; pass = g.Next(tolerance) {
		for _, sample := range pass.Samples {
			point := g.Point(sample)
			g.Set(sample, []float64{height(point[0], point[1])})
		}
		order = append(order, pass.Samples...)
	}
	return g, order
}

// well is a gentle slope with a narrow well, away from any coarse sample.
func well(x, y float64) float64 {
	return 3 + x - 1.5*math.Exp(-((x-0.43)*(x-0.43)+(y+0.58)*(y+0.58))/0.02)
}

func TestWithNoToleranceEverySampleIsComputedOnce(t *testing.T) {
	withHole := func(x, y float64) float64 { return math.Sqrt(x + y) }
	level := func(_, _ float64) float64 { return 0 }
	for _, counts := range [][2]int{{2, 2}, {3, 3}, {4, 9}, {50, 2}, {49, 49}, {51, 26}} {
		for _, height := range []func(x, y float64) float64{well, withHole, level} {
			_, order := sampled(axis(counts[0]), axis(counts[1]), 0, height)
			slices.Sort(order)
			if len(order) != counts[0]*counts[1] || len(slices.Compact(order)) != len(order) {
				t.Errorf("%v: %d samples were asked for", counts, len(order))
			}
		}
	}
}

func TestTheCornersAndTheCentreComeFirstAndThenTheWorstPlaces(t *testing.T) {
	g, order := sampled(axis(65), axis(65), 0, well)
	for _, sample := range order[:9] {
		if point := g.Point(sample); point[0] != math.Round(point[0]) || point[1] != math.Round(point[1]) {
			t.Errorf("%v is among the first nine", point)
		}
	}
	near := 0
	for _, sample := range order[300:400] {
		if point := g.Point(sample); math.Hypot(point[0]-0.43, point[1]+0.58) < 0.45 {
			near++
		}
	}
	if near < 50 { // which is three times its share of the grid
		t.Errorf("only %d of 100 early samples are by the well", near)
	}
}

func TestAToleranceHoldsWithFarFewerSamples(t *testing.T) {
	for name, height := range map[string]func(x, y float64) float64{
		"a well":   well,
		"a crease": func(x, y float64) float64 { return math.Abs(x - 0.3*y - 0.11) },
		"a loss":   func(x, y float64) float64 { return math.Log1p(math.Exp(40*math.Hypot(x, 0.7*y) - 9)) },
	} {
		g, order := sampled(axis(65), axis(65), 0.01, height)
		heights := g.Heights(0)
		allowed := 0.01 * (slices.Max(heights) - slices.Min(heights))
		for sample, got := range heights {
			point := g.Point(sample)
			if want := height(point[0], point[1]); !(math.Abs(got-want) <= allowed) {
				t.Fatalf("%s: at %v got %v, want %v", name, point, got, want)
			}
		}
		if len(order) > len(heights)/3 {
			t.Errorf("%s took %d of %d samples", name, len(order), len(heights))
		}
	}
}

func TestAToleranceLeavesNoFalseHole(t *testing.T) {
	height := func(x, y float64) float64 { return math.Sqrt(x + y + 1.01) }
	g, _ := sampled(axis(33), axis(33), 0.05, height)
	for sample, got := range g.Heights(0) {
		if point := g.Point(sample); math.IsNaN(got) != math.IsNaN(height(point[0], point[1])) {
			t.Errorf("at %v the height is %v", point, got)
		}
	}
}

package perceptron

import (
	"slices"
	"testing"
)

func TestARunsWeightsAreThoseOfAStepThatItNames(t *testing.T) {
	t.Parallel()
	// In all three runs of five steps, the one weight is the square of the step.
	whole := &run{snapshots: [][]float64{{0}, {1}, {4}, {9}, {16}, {25}}, interval: 1}
	thinned := &run{snapshots: [][]float64{{0}, {4}, {16}}, interval: 2}
	rounded := &run{snapshots: thinned.snapshots, interval: 2, keepsRounded: true}
	rounded.rounded = [][]float32{{0}, {1}, {4}, {9}, {16}, {25}}
	for _, c := range []struct {
		r                *run
		step, at, weight float64
	}{
		{whole, 0, 0, 0}, {whole, 3, 3, 9}, {whole, 2.5, 2.5, 6.5}, {whole, 5, 5, 25},
		{thinned, 2, 2, 4}, {thinned, 3.5, 2, 4}, {thinned, 4.5, 4, 16}, {thinned, 5, 5, 25},
		{rounded, 3, 3, 9}, {rounded, 2.5, 2.5, 6.5}, {rounded, 4.5, 4.5, 20.5}, {rounded, 5, 5, 25},
	} {
		c.r.end, c.r.stepLengths = []float64{25}, make([]float64, 5)
		if params, at := c.r.weightsAt(c.step); at != c.at || !slices.Equal(params, []float64{c.weight}) {
			t.Errorf("keeping every %d, step %v gives %v at %v", c.r.interval, c.step, params, at)
		}
	}
}

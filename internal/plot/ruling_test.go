package plot_test

import (
	"testing"

	"errorscape/internal/plot"
	"errorscape/internal/tests/reference"
)

func TestEachFinerSetOfLinesHoldsTheTicksAndTheCoarserSets(t *testing.T) {
	for _, c := range []struct {
		lo, hi, least float64
		want          []float64
	}{
		{-10, 10, 0.07, []float64{5, 1, 0.5, 0.1}},
		{-2, 10, 0.05, []float64{2, 1, 0.5, 0.1, 0.05}},
		{0, 0.006, 6e-5, []float64{0.001, 0.0005, 0.0001}},
		{0, 300, 1000, []float64{50}},
		{0, 6, 0, []float64{1, 0.5, 0.1, 0.05, 0.01, 5e-3, 1e-3, 5e-4, 1e-4, 5e-5, 1e-5, 5e-6}},
	} {
		scale := plot.NewScale(c.lo, c.hi)
		reference.Close(t, "steps", scale.Ruling().Steps(c.least), c.want, 1e-12)
	}
}

func TestContoursSubdivideWithinTheirOwnDecade(t *testing.T) {
	linear, log, kneed := plot.NewScale(0, 12), plot.NewLogScale(0.001, 5000, 0.001), plot.NewLogScale(-900, 900, 1)
	for _, c := range []struct {
		scale         plot.Scale
		height, least float64
		want          []float64
	}{
		{linear, 7, 0.04, []float64{0.5, 0.1, 0.05}},
		{log, 340, 9, []float64{100, 50, 10}},
		{log, 0.034, 0.004, []float64{0.01, 0.005}},
		{kneed, -34, 4, []float64{10, 5}},
		{kneed, 0.003, 0.09, []float64{1, 0.5, 0.1}},
	} {
		reference.Close(t, "steps", c.scale.ContourRuling(c.height).Steps(c.least), c.want, 1e-12)
	}
}

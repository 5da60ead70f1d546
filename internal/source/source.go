// Package source defines what supplies a plot's heights.
//
// A [Source] only has to compute heights at points. Everything else is an optional ability: a further interface that a
// caller asks for with a type assertion. Each kind of source has a package below this one, and all of them pass the
// conformance suite in package sourcetest.
package source

import (
	"fmt"
	"math"

	"errorscape/internal/parallel"
)

// Source is a surface over a plane. It is a pointer to a value that never changes, so goroutines may share it.
type Source interface {
	// Sample returns one or more metrics, of which the first is the height. A value depends on its point alone, and
	// not on the other points, their order or the number of cores. If the job is cancelled, Sample returns its error.
	Sample(job parallel.Job, points Points) ([]Metric, error)
	// Cost estimates the nanoseconds that one point takes on one core. A multiplication counts as one.
	Cost() float64
	// Fingerprint is the same in every process, and differs between any two sources whose heights differ.
	Fingerprint() Fingerprint
}

// Metric is a named quantity, with a value for each point that was sampled.
type Metric struct {
	Name   string
	Values []float64
}

// Heights samples a source's first metric.
func Heights(job parallel.Job, src Source, points Points) ([]float64, error) {
	metrics, err := src.Sample(job, points)
	if err != nil {
		return nil, err
	}
	if len(metrics) == 0 || len(metrics[0].Values) != points.Len() {
		return nil, fmt.Errorf("the source did not return a height for each of %d points", points.Len())
	}
	return metrics[0].Values, nil
}

// Same reports whether two sources are known to have the same heights. Either may be nil.
func Same(a, b Source) bool {
	if a == nil || b == nil {
		return false
	}
	return a == b || a.Fingerprint() == b.Fingerprint()
}

// HeightFunc computes one height at a time. It is for one goroutine to use.
type HeightFunc func(x, y float64) float64

// Evaluator is the ability to compute single heights in float64, cheaply and without failing. A plot can then search
// the surface for its extremes and rims. A source without it is known only by the grids that are sampled from it.
type Evaluator interface {
	NewHeightFunc() HeightFunc
}

// HeightFuncOf returns an evaluator's own function.
// Any other source is sampled a point at a time, and a failure is NaN.
func HeightFuncOf(src Source) HeightFunc {
	if evaluator, ok := src.(Evaluator); ok {
		return evaluator.NewHeightFunc()
	}
	return func(x, y float64) float64 {
		heights, err := Heights(parallel.Now(), src, List([2]float64{x, y}))
		if err != nil {
			return math.NaN()
		}
		return heights[0]
	}
}

// Evaluate implements [Source.Sample] for an evaluator, on all of the job's cores.
func Evaluate(job parallel.Job, evaluator Evaluator, name string, points Points) ([]Metric, error) {
	heights := make([]float64, points.Len())
	meter := job.Metered(len(heights))
	eachChunk(job, len(heights), func() func(first, end int) {
		height := evaluator.NewHeightFunc()
		return func(first, end int) {
			points.evaluate(heights[first:end], first, height)
			meter.Add(end - first)
		}
	})
	if err := job.Err(); err != nil {
		return nil, err
	}
	return []Metric{{Name: name, Values: heights}}, nil
}

// eachChunk shares indices among the job's cores in chunks, and starts no chunk once the job is cancelled.
func eachChunk(job parallel.Job, count int, newWorker func() (work func(first, end int))) {
	const largestChunk = 1024
	chunk := min(1+count/(8*job.Cores), largestChunk)
	parallel.EachWith(job.Cores, (count+chunk-1)/chunk, func() func(int) {
		work := newWorker()
		return func(turn int) {
			if job.Err() == nil {
				work(turn*chunk, min((turn+1)*chunk, count))
			}
		}
	})
}

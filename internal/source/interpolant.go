package source

import (
	"sync"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/parallel"
)

// Tabulated is the ability of a source whose only true heights are a grid of samples. It interpolates between them.
type Tabulated interface {
	// Table returns the samples. It is the same pointer for every source that was made from them.
	Table() *gridfile.Grid
	// InLogarithms returns the source that interpolates the samples' logarithms, and so is smooth on a log scale.
	// If any sample is not positive, it is linear within about knee of 0.
	InLogarithms(knee float64) Source
}

// Interpolant is the smooth surface through a grid of samples.
type Interpolant struct {
	table *gridfile.Grid
	// smooth is the table, or its logarithms.
	smooth      *gridfile.Grid
	fingerprint func() Fingerprint
}

// NewInterpolant interpolates the samples themselves.
func NewInterpolant(table *gridfile.Grid) *Interpolant {
	fingerprint := sync.OnceValue(func() Fingerprint {
		h := NewHasher("interpolant")
		h.Floats(table.X...)
		h.Floats(table.Y...)
		h.Floats(table.Heights...)
		return h.Sum()
	})
	return &Interpolant{table: table, smooth: table, fingerprint: fingerprint}
}

// Logarithmic is [Interpolant.InLogarithms] with its concrete type.
func (s *Interpolant) Logarithmic(knee float64) *Interpolant {
	fingerprint := func() Fingerprint {
		h := NewHasher("logarithms")
		h.Fingerprint(s.fingerprint())
		h.Floats(knee)
		return h.Sum()
	}
	return &Interpolant{table: s.table, smooth: s.table.InLogarithms(knee), fingerprint: fingerprint}
}

// InLogarithms implements [Tabulated].
func (s *Interpolant) InLogarithms(knee float64) Source { return s.Logarithmic(knee) }

// Table implements [Tabulated].
func (s *Interpolant) Table() *gridfile.Grid { return s.table }

// Sample implements [Source].
func (s *Interpolant) Sample(job parallel.Job, points Points) ([]Metric, error) {
	return Evaluate(job, s, s.table.Metric(), points)
}

// Cost implements [Source].
func (s *Interpolant) Cost() float64 {
	const fitsProcessorCache = 1 << 20
	if len(s.table.Heights) > fitsProcessorCache {
		return 600
	}
	return 150
}

// Fingerprint implements [Source].
func (s *Interpolant) Fingerprint() Fingerprint { return s.fingerprint() }

// At returns the interpolated height, which is NaN outside the grid and beside a missing sample.
func (s *Interpolant) At(x, y float64) float64 { return s.smooth.At(x, y) }

// NewHeightFunc implements [Evaluator].
func (s *Interpolant) NewHeightFunc() HeightFunc {
	return func(x, y float64) float64 { return OrHole(s.smooth.At(x, y)) }
}

// Objective implements [Differentiable].
func (s *Interpolant) Objective() Objective { return OfPlane(s.smooth, s.Cost()) }

// Properties implements [Characterised].
func (s *Interpolant) Properties() Properties { return Properties{Holes: true} }

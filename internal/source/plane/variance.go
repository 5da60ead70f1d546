package plane

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Variance adds up how the snapshots of runs vary, in all and along a plane's directions, which have to be of length 1.
type Variance struct {
	x, y, whole spread
}

// Add takes in a snapshot and its place on the plane.
func (v *Variance) Add(params []float64, x, y float64) {
	v.AddSnapshot(params)
	v.AddPlace(x, y)
}

// AddSnapshot is one half of [Variance.Add].
func (v *Variance) AddSnapshot(params []float64) { v.whole.add(params) }

// AddPlace is the other half, which another goroutine may call meanwhile.
func (v *Variance) AddPlace(x, y float64) {
	v.x.add([]float64{x})
	v.y.add([]float64{y})
}

// Explained is the share of the variance that lies along x, and along y.
func (v *Variance) Explained() [2]float64 {
	return [2]float64{v.x.total() / v.whole.total(), v.y.total() / v.whole.total()}
}

// spread adds up the squared distances of some vectors from their mean.
type spread struct {
	count float64
	// sums and squares are of the offsets from the first vector.
	first, sums, offsets []float64
	squares              float64
}

func (s *spread) add(vector []float64) {
	if s.first == nil {
		s.first = slices.Clone(vector)
		s.sums = make([]float64, len(vector))
		s.offsets = make([]float64, len(vector))
	}
	floats.SubTo(s.offsets, vector, s.first)
	floats.Add(s.sums, s.offsets)
	s.squares += floats.Dot(s.offsets, s.offsets)
	s.count++
}

func (s *spread) total() float64 { return max(s.squares-floats.Dot(s.sums, s.sums)/s.count, 0) }

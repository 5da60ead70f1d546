package plane

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Variance adds up how the snapshots of runs vary, in all and along a plane's directions, which have to be of length 1.
type Variance struct {
	count float64
	// sums and squares are of the offsets from the first snapshot. Those along x and y come first.
	first, sums, offsets []float64
	squares              [3]float64
}

// Add takes in a snapshot and its place on the plane.
func (v *Variance) Add(params []float64, x, y float64) {
	if v.first == nil {
		v.first = slices.Concat([]float64{x, y}, params)
		v.sums = make([]float64, len(v.first))
		v.offsets = make([]float64, len(v.first))
	}
	v.offsets[0], v.offsets[1] = x-v.first[0], y-v.first[1]
	floats.SubTo(v.offsets[2:], params, v.first[2:])
	floats.Add(v.sums, v.offsets)
	for i, part := range parts(v.offsets) {
		v.squares[i] += floats.Dot(part, part)
	}
	v.count++
}

func parts(values []float64) [3][]float64 { return [3][]float64{values[:1], values[1:2], values[2:]} }

// Explained is the share of the variance that lies along x, and along y.
func (v *Variance) Explained() [2]float64 {
	var variances [3]float64
	for i, part := range parts(v.sums) {
		variances[i] = max(v.squares[i]-floats.Dot(part, part)/v.count, 0)
	}
	return [2]float64{variances[0] / variances[2], variances[1] / variances[2]}
}

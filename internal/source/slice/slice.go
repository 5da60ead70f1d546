// Package slice computes a network's loss over a plane through its parameters, quickly: on the
// processor's vector units, or as a shader. Both work in float32, and both are checked against nn.
package slice

import (
	"math"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
	"errorscape/internal/source/kernel"
	"errorscape/internal/source/plane"
)

// Slice is the loss of some rows over a plane. It never changes, so goroutines may share it.
type Slice struct {
	*Rows
	Plane plane.Plane
	// Penalty, unless it is nil, is added to each height.
	Penalty source.HeightFunc
	// Float64 says that float32 is too coarse for it, so that nn computes every height.
	Float64 bool
	// parts is the plane's origin and its two directions.
	parts [3]weights
}

// New copies the plane's origin and directions into float32.
func New(rows *Rows, p plane.Plane) *Slice {
	parts := [3]weights{rows.weightsOf(p.Origin), rows.weightsOf(p.X), rows.weightsOf(p.Y)}
	return &Slice{Rows: rows, Plane: p, parts: parts}
}

// Cost is about how many nanoseconds a height takes on one core.
func (s *Slice) Cost() float64 {
	if s.Float64 {
		return s.exactCost()
	}
	units := s.Network.Outputs()
	for _, layer := range s.Network.Layers {
		units += layer.Units
	}
	cost := float64(len(s.blocks)*s.lanes) * (float64(len(s.parts[0].later))/60 + 0.4*float64(units))
	if s.Penalty != nil {
		cost += float64(s.Network.Size())
	}
	return cost
}

func (r *Rows) exactCost() float64 { return float64(len(r.Patterns) * r.Network.Size()) }

// Sample is the heights at points.
func (s *Slice) Sample(job parallel.Job, points [][2]float64) []float64 {
	heights := slices.Repeat([]float64{math.NaN()}, len(points))
	if !s.Float64 {
		heights = s.sample(job, points, allFloat32)
	}
	s.RecomputeDoubtful(job, points, heights)
	return heights
}

// mostSums bounds the memory for the first layer's sums.
const mostSums = 1 << 21

// sample works out the first layer only three times, since its sums are linear in x and y.
// Each height adds its blocks up in order, so that it does not depend on the number of cores.
func (s *Slice) sample(job parallel.Job, points [][2]float64, in precision) []float64 {
	heights := make([]float64, len(points))
	size, scale := s.padded(0)*s.lanes, s.Scale()
	later := [3][]float32{s.parts[0].later, s.parts[1].later, s.parts[2].later}
	sums := make([][3][]float32, min(max(mostSums/(3*size), job.Cores), len(s.blocks)))
	share := min(1+len(points)/(8*job.Cores), 64)
	meter := job.Metered(len(points) * len(s.blocks))
	for blocks := range slices.Chunk(s.blocks, len(sums)) {
		if job.Err() != nil || len(points) == 0 {
			break
		}
		parallel.EachOn(job.Cores, 3*len(blocks), func(i int) {
			own := &sums[i/3][i%3]
			if *own == nil {
				*own = make([]float32, size)
			}
			s.firstSums(*own, s.parts[i%3], blocks[i/3])
		})
		parallel.EachWith(job.Cores, (len(points)+share-1)/share, func() func(int) {
			p := s.newPass(in)
			w := weights{later: make([]float32, len(later[0]))}
			return func(turn int) {
				first, end := turn*share, min((turn+1)*share, len(points))
				for b := 0; b < len(blocks) && job.Err() == nil; b++ {
					for i := first; i < end; i++ {
						x, y := float32(points[i][0]), float32(points[i][1])
						kernel.Mix(p.sums[0], sums[b], x, y, s.rectified(0))
						kernel.Mix(w.later, later, x, y, false)
						heights[i] += scale * p.finish(w, blocks[b])
					}
				}
				meter.Add((end - first) * len(blocks))
			}
		})
	}
	source.AddPenalty(job, s.Penalty, source.List(points...), heights)
	return heights
}

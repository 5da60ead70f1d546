package slice

import (
	"math"

	"errorscape/internal/parallel"
	"errorscape/nn"
)

// precision is what it takes to compute a height well.
type precision int

const (
	allFloat32   precision = iota
	termsFloat64           // the network in float32, and each pattern's term of the loss in float64
	allFloat64
)

// precisionFor judges a height that was found in float32.
func (r *Rows) precisionFor(height float64) precision {
	switch mean := height / r.Scale() / float64(len(r.Patterns)); {
	case !(math.Abs(height) < 1e37):
		return allFloat64
	case r.Loss.Name == nn.ErrorRateName:
	case r.squared() && mean < 1e-7*r.targetSize: // little is left of the outputs' digits
		return allFloat64
	case !r.squared() && mean < 1e-2*float64(r.logarithms()): // the logarithm of nearly 1
		return termsFloat64
	}
	return allFloat32
}

// logarithms is how many there are in a pattern's cross-entropy.
func (r *Rows) logarithms() int {
	if r.Loss.Softmax {
		return 1
	}
	return r.Network.Outputs()
}

// RecomputeDoubtful computes again the heights that are too large or too small for float32.
func (s *Slice) RecomputeDoubtful(job parallel.Job, points [][2]float64, heights []float64) {
	var small, extreme []int
	var smallPoints [][2]float64
	for i, height := range heights {
		switch s.precisionFor(height) {
		case termsFloat64:
			small = append(small, i)
			smallPoints = append(smallPoints, points[i])
		case allFloat64:
			extreme = append(extreme, i)
		}
	}
	if !s.Float64 { // the first pass has reported its progress to the end
		job.Progress = func(float64) {}
	}
	for i, height := range s.sample(job, smallPoints, termsFloat64) {
		heights[small[i]] = height
	}
	meter := job.Metered(len(extreme))
	parallel.EachWith(job.Cores, len(extreme), func() func(int) {
		evaluator := nn.NewEvaluator(s.Task)
		return func(turn int) {
			if job.Err() != nil {
				return
			}
			i := extreme[turn]
			heights[i] = evaluator.Loss(s.Plane.At(points[i][0], points[i][1])) + s.penaltyAt(points[i])
			meter.Add(1)
		}
	})
}

func (s *Slice) penaltyAt(point [2]float64) float64 {
	if s.Penalty == nil {
		return 0
	}
	return s.Penalty(point[0], point[1])
}

// AffordableChecks is how many heights nn can check in about a second, but at least two.
func (s *Slice) AffordableChecks() int { return max(int(1e9/s.exactCost()), 2) }

// Confirms reports whether a height is within 1e-4 of the one that package nn computes.
// An error rate may be out by a pattern or two that are nearly ties.
func (s *Slice) Confirms(point [2]float64, height float64) bool {
	want := s.Exact(s.Plane.At(point[0], point[1])) + s.penaltyAt(point)
	tolerance := 1e-4 * want
	if s.Loss.Name == nn.ErrorRateName {
		tolerance += 2.5 * s.Scale()
	}
	return height == want || math.Abs(height-want) <= tolerance
}

// Checked is the slice, in float64 if float32 fails at any of the points on a sample of its rows.
func (s *Slice) Checked(points ...[2]float64) *Slice {
	task := s.Task
	count := min(max(int(5e6)/s.Network.Size(), 16), len(s.Patterns))
	task.Patterns = make([]nn.Pattern, count)
	for i := range count {
		task.Patterns[i] = s.Patterns[i*len(s.Patterns)/count]
	}
	sample, checked := *s, *s
	sample.Rows = Pack(task)
	sample.Float64, checked.Float64 = false, false
	for i, height := range sample.Sample(parallel.Now(), points) {
		checked.Float64 = checked.Float64 || !sample.Confirms(points[i], height)
	}
	return &checked
}

package plot

import (
	"math"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/slice"
)

// Shader spells a surface that is not stored as GLSL, which reads at most bufferSize numbers at a time.
func (s Surface) Shader(bufferSize int) (slice.Shader, error) {
	switch {
	case s.slice != nil:
		return s.slice.Shader(bufferSize)
	case s.formula == nil:
		return slice.New(slice.Pack(s.task), plane.OfParameters(s.params, s.x, s.y)).Shader(bufferSize)
	}
	source, values := s.formula.Shader()
	numbers := make([]float32, len(values))
	for i, value := range values {
		numbers[i] = float32(value)
	}
	oneBatch := func(yield func([]float32, int) bool) { yield(numbers, 1) }
	return slice.Shader{Source: source, Effort: s.cost(), Scale: 1, Chunks: 1, Batches: oneBatch}, nil
}

// Stored reports whether the heights need no computing.
func (s Surface) Stored() bool { return s.stored != nil }

// IsFormula reports whether the surface is one.
func (s Surface) IsFormula() bool { return s.formula != nil }

// SlowToCompile says that a network's shader would hold a window up.
func (s Surface) SlowToCompile() bool {
	return s.function == nil && s.slice == nil && len(s.params) > 20
}

// SuitsShader says that a shader is likely to have a grid's heights before the CPU would. Software is one that the CPU itself runs.
func (s Surface) SuitsShader(grid Grid, software bool) bool {
	const compiling = 5e8 // nanoseconds
	work := s.cost() * float64(len(grid.X)*len(grid.Y))
	switch {
	case s.formula != nil:
		return s.formula.Size() <= 80 && work > compiling/20
	case s.slice != nil && s.slice.Float64:
		return false
	case s.slice == nil && slice.Unrolled(s.task.Network):
		return true
	}
	return !software && work > compiling
}

// Mend computes again the heights that float32 was not enough for: above all those that a shader left out, which may only have overflowed.
func (s Surface) Mend(job parallel.Job, grid Grid) {
	if s.slice != nil {
		s.slice.Mend(job, grid.points(), grid.Heights)
		return
	}
	parallel.Each(len(grid.Y), func(row int) {
		heights := grid.Heights[row*len(grid.X):][:len(grid.X)]
		if !slices.ContainsFunc(heights, notFinite) {
			return
		}
		height := s.Height()
		for column, x := range grid.X {
			if notFinite(heights[column]) {
				heights[column] = height(x, grid.Y[row])
			}
		}
	})
}

// Verdict is how a shader's heights compare with float64's.
type Verdict int

// Coarse heights are as good as float32 allows, but the surface is so flat that its rounding would show.
const (
	Right Verdict = iota
	Coarse
	Wrong
)

// Judge checks a spread of a grid's heights against float64. It catches a
// faulty driver, and ranges too fine for a shader's float32.
func (s Surface) Judge(grid Grid) Verdict {
	if s.slice != nil && s.confirmsModel(grid) {
		return Right
	} else if s.slice != nil {
		return Wrong
	}
	const side = 8
	height, lo, hi, worst, relative := s.Height(), math.Inf(1), math.Inf(-1), 0.0, true
	for i := range side * side {
		column, row := i%side*(len(grid.X)-1)/(side-1), i/side*(len(grid.Y)-1)/(side-1)
		if got, want := grid.Heights[row*len(grid.X)+column], height(grid.X[column], grid.Y[row]); !math.IsNaN(got) || !math.IsNaN(want) {
			relative = relative && math.Abs(got-want) <= 1e-3*math.Abs(want)
			lo, hi, worst = min(lo, want), max(hi, want), max(worst, math.Abs(got-want))
		}
	}
	switch {
	case worst == 0 || worst <= 1e-4*(hi-lo) && (relative || !s.relative):
		return Right
	case worst <= 1e-4*max(hi, -lo) || worst < 1e-30:
		return Coarse
	}
	return Wrong
}

// confirmsModel takes as many of the corners, the middle and four places between as nn has time for.
func (s Surface) confirmsModel(grid Grid) bool {
	places := [][2]float64{{1, 1}, {0.3, 0.2}, {0.5, 0.5}, {0, 0}, {0, 1}, {1, 0}, {0.8, 0.3}, {0.2, 0.7}, {0.7, 0.8}}
	return !slices.ContainsFunc(places[:min(len(places), s.slice.Affords())], func(place [2]float64) bool {
		column, row := int(place[0]*float64(len(grid.X)-1)), int(place[1]*float64(len(grid.Y)-1))
		return !s.slice.Confirms([2]float64{grid.X[column], grid.Y[row]}, grid.Heights[row*len(grid.X)+column])
	})
}

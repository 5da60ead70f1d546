package plot

import (
	"fmt"
	"math"
	"slices"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source/formula/expr"
	"errorscape/internal/source/slice"
	"errorscape/nn"
)

// Surface is a network's loss over two of its parameters, a function whose only parameters are x and y, or a model's slice.
type Surface struct {
	task nn.Task
	// function is the formula or the stored grid.
	function nn.Objective
	formula  *expr.Formula
	stored   *gridfile.Grid
	slice    *slice.Slice
	params   []float64
	// relative says that small heights matter as much as large ones, as on a log scale.
	relative bool
	x, y     int // where the two parameters are in params
}

// newSurface is the surface through the own parameters of a valid scene that has no model.
func newSurface(s loaded.Scene) Surface {
	x, y := s.Axes()
	relative := s.Surface.Z.Scale == scene.ScaleLog
	switch s.Kind() {
	case scene.OfGrid:
		return storedSurface(s.Files.Grid, relative)
	case scene.OfFormula:
		f := s.Formula()
		return Surface{function: f, formula: f, params: make([]float64, 2), x: x, y: y, relative: relative}
	}
	task := s.Task()
	if alone := s.Surface.Pattern; alone != 0 {
		scale := task.Scale() // so that the patterns' surfaces add up to the whole one
		task.Patterns, task.Loss.Scale = task.Patterns[alone-1:alone], func(_, _ int) float64 { return scale }
	}
	return Surface{task: task, params: s.Params(), x: x, y: y, relative: relative}
}

func (s Surface) objective() nn.Objective {
	if s.function != nil {
		return s.function
	}
	return s.task
}

// cost is about how many multiplications one height takes, or as many nanoseconds.
func (s Surface) cost() float64 {
	switch {
	case s.formula != nil:
		return float64(s.formula.Size())
	case s.stored != nil && len(s.stored.Heights) > 1<<20: // which no cache holds
		return 600
	case s.stored != nil:
		return 150
	case s.slice != nil:
		return s.slice.Cost()
	}
	return float64(len(s.params) * len(s.task.Patterns))
}

func (s Surface) through(params []float64) Surface {
	s.params = params
	return s
}

// Record is the network at the point that the surface passes through.
func (s Surface) Record() nn.Record { return s.task.Record(s.params) }

func (s Surface) point() [2]float64 { return [2]float64{s.params[s.x], s.params[s.y]} }

// Affordable is the side of the largest square grid that takes at most so many multiplications.
func (s Surface) Affordable(budget float64) int {
	return int(math.Sqrt(budget / s.cost()))
}

// profile is the heights at values along one axis, with the other held.
func (s Surface) profile(axis int, values []float64, other float64) []float64 {
	height, heights := s.Height(), make([]float64, len(values))
	for i, value := range values {
		point := [2]float64{other, other}
		point[axis] = value
		heights[i] = height(point[0], point[1])
	}
	return heights
}

// Height returns the float64 loss as a function of x and y, for one goroutine to use.
// A function has a hole, which is NaN, where it is undefined or overflows.
func (s Surface) Height() func(x, y float64) float64 {
	if s.slice != nil {
		return func(x, y float64) float64 { return s.slice.Exact(s.slice.Plane.At(x, y)) }
	}
	function, params := s.objective().NewFunction(), slices.Clone(s.params)
	return func(x, y float64) float64 {
		params[s.x], params[s.y] = x, y
		if height := function.Loss(params); s.function == nil || math.Abs(height) < 1e300 {
			return height
		}
		return math.NaN()
	}
}

// Check refuses a network's heights if they have overflowed, or soon would, in float32.
func (s Surface) Check(g Grid) error {
	for i, height := range g.Heights {
		if s.function == nil && !(math.Abs(height) < 1e37) {
			return scene.Invalid(fmt.Errorf("the loss at (%g, %g) is too large; choose narrower ranges", g.X[i%len(g.X)], g.Y[i/len(g.X)]))
		}
	}
	return nil
}

// Sample computes the heights at the grid's samples on every core.
func (s Surface) Sample(grid Grid) []float64 { return s.SampleAs(parallel.Now(), grid) }

// SampleAs is [Surface.Sample] as a job.
func (s Surface) SampleAs(job parallel.Job, grid Grid) []float64 {
	if s.slice != nil {
		return s.slice.Sample(job, grid.points())
	}
	heights := make([]float64, len(grid.X)*len(grid.Y))
	parallel.EachOn(job.Cores, len(grid.Y), func(row int) {
		if job.Err() != nil {
			return
		}
		height := s.Height()
		for column, x := range grid.X {
			heights[row*len(grid.X)+column] = height(x, grid.Y[row])
		}
	})
	return heights
}

func notFinite(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }

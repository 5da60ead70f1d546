package landscape

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"errorscape/internal/formula"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// Surface is a network's loss over two of its parameters, or a formula, whose only parameters are x and y.
type Surface struct {
	task    nn.Task
	formula *formula.Formula
	params  []float64
	// relative says that small heights matter as much as large ones, as on a log scale.
	relative bool
	x, y     int // where the two parameters are in params
}

// NewSurface is the surface through a valid scene's own parameters.
func NewSurface(s scene.Scene) Surface {
	x, y := s.Axes()
	relative := s.Surface.Z.Scale == scene.ScaleLog
	if !s.HasNetwork() {
		return Surface{formula: s.Formula(), params: make([]float64, 2), x: x, y: y, relative: relative}
	}
	task := s.Task()
	if alone := s.Surface.Pattern; alone != 0 {
		scale := task.Scale() // so that the patterns' surfaces add up to the whole one
		task.Patterns, task.Loss.Scale = task.Patterns[alone-1:alone], func(_, _ int) float64 { return scale }
	}
	return Surface{task: task, params: s.Params(), x: x, y: y, relative: relative}
}

func (s Surface) objective() nn.Objective {
	if s.formula != nil {
		return s.formula
	}
	return s.task
}

// cost is about how many multiplications one height takes.
func (s Surface) cost() float64 {
	if s.formula != nil {
		return float64(s.formula.Size())
	}
	return float64(len(s.params) * len(s.task.Patterns))
}

func (s Surface) through(params []float64) Surface {
	s.params = params
	return s
}

// SlowToCompile says that the CPU would have a formula's heights long before a shader was ready for them.
func (s Surface) SlowToCompile() bool { return s.formula != nil && s.formula.Size() > 80 }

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
// A formula has a hole, which is NaN, where it is undefined or overflows.
func (s Surface) Height() func(x, y float64) float64 {
	function, params := s.objective().NewFunction(), slices.Clone(s.params)
	return func(x, y float64) float64 {
		params[s.x], params[s.y] = x, y
		if height := function.Loss(params); s.formula == nil || math.Abs(height) < 1e300 {
			return height
		}
		return math.NaN()
	}
}

// Check refuses a network's heights if they have overflowed, or soon would, in float32.
func (s Surface) Check(g Grid) error {
	for i, height := range g.Heights {
		if s.formula == nil && !(math.Abs(height) < 1e37) {
			return scene.Invalid(fmt.Errorf("the loss at (%g, %g) is too large; choose narrower ranges", g.X[i%len(g.X)], g.Y[i/len(g.X)]))
		}
	}
	return nil
}

// Sample computes the heights at the grid's samples on every core.
func (s Surface) Sample(grid Grid) []float64 {
	heights := make([]float64, len(grid.X)*len(grid.Y))
	inParallel(len(grid.Y), func(row int) {
		height := s.Height()
		for column, x := range grid.X {
			heights[row*len(grid.X)+column] = height(x, grid.Y[row])
		}
	})
	return heights
}

// Mend computes again in float64 the heights that a shader left out, which may only have overflowed its float32.
func (s Surface) Mend(grid Grid) {
	inParallel(len(grid.Y), func(row int) {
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

// Confirms checks a spread of a grid's heights against float64. It catches a
// faulty driver, and ranges too fine for a shader's float32.
func (s Surface) Confirms(grid Grid) bool {
	const side = 8
	height, lo, hi, worst := s.Height(), math.Inf(1), math.Inf(-1), 0.0
	for i := range side * side {
		column, row := i%side*(len(grid.X)-1)/(side-1), i/side*(len(grid.Y)-1)/(side-1)
		if got, want := grid.Heights[row*len(grid.X)+column], height(grid.X[column], grid.Y[row]); !math.IsNaN(got) || !math.IsNaN(want) {
			if s.relative && !(math.Abs(got-want) <= 1e-3*math.Abs(want)) {
				return false
			}
			lo, hi, worst = min(lo, want), max(hi, want), max(worst, math.Abs(got-want))
		}
	}
	return worst == 0 || worst <= 1e-4*(hi-lo)
}

func notFinite(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }

func inParallel(count int, work func(i int)) { onCores(runtime.GOMAXPROCS(0), count, work) }

func onCores(cores, count int, work func(i int)) {
	workers := min(count, cores)
	var group sync.WaitGroup
	var taken atomic.Int64
	for range workers {
		group.Go(func() {
			for i := taken.Add(1); i <= int64(count); i = taken.Add(1) {
				work(int(i - 1))
			}
		})
	}
	group.Wait()
}

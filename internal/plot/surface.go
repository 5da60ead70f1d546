package plot

import (
	"fmt"
	"math"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/nn"
)

// Surface is a source's heights at one moment of a plot.
type Surface struct {
	source source.Source
	// objective has no Function unless the source is differentiable. Its Params are the point that the surface
	// passes through.
	objective source.Objective
	// logScale says that small heights matter as much as large ones.
	logScale bool
}

func newSurface(src source.Source, logScale bool) Surface {
	s := Surface{source: src}
	s.logScale = logScale && !s.progressive() // whose scale may be chosen after its grids have been sampled
	if differentiable, ok := src.(source.Differentiable); ok {
		s.objective = differentiable.Objective()
	}
	return s
}

// Source returns what supplies the heights.
func (s Surface) Source() source.Source { return s.source }

// progressive reports whether the surface is known only by the grids that are sampled from it.
func (s Surface) progressive() bool {
	_, ok := s.source.(source.Evaluator)
	return !ok
}

func (s Surface) differentiable() bool { return s.objective.Function != nil }

func (s Surface) properties() source.Properties { return source.PropertiesOf(s.source) }

// MayHaveHoles reports whether a height may be NaN, where the surface is undefined.
func (s Surface) MayHaveHoles() bool { return s.properties().Holes }

// through returns the surface of a differentiable source that passes through some parameters.
func (s Surface) through(params []float64) Surface {
	s.objective.Params = params
	if movable, ok := s.source.(source.Movable); ok {
		s.source = movable.Through(params)
	}
	return s
}

// coincides reports whether two surfaces of one source agree in every parameter off their plane.
func (s Surface) coincides(other Surface) bool {
	for i, own := range s.objective.Params {
		if !s.varies(i) && other.objective.Params[i] != own {
			return false
		}
	}
	return true
}

// varies reports whether the parameter with an index is on an axis.
func (s Surface) varies(index int) bool { return index == s.objective.X || index == s.objective.Y }

// place returns the point of the plane that some parameters lie over, at a height.
func (s Surface) place(params []float64, height float64) Point {
	return Point{X: params[s.objective.X], Y: params[s.objective.Y], Loss: height}
}

// point returns the x and y of the parameters that the surface passes through, or the origin if it has none.
func (s Surface) point() [2]float64 {
	if !s.differentiable() {
		return [2]float64{}
	}
	p := s.place(s.objective.Params, 0)
	return [2]float64{p.X, p.Y}
}

// Record returns the network at the point that the surface passes through. It is empty if the source shows no network.
func (s Surface) Record() nn.Record {
	if network, ok := s.source.(source.Inspectable); ok {
		return network.Record()
	}
	return nn.Record{}
}

// Affordable returns the side of the largest square grid that costs at most a budget; see [source.Source.Cost].
func (s Surface) Affordable(budget float64) int {
	return int(math.Sqrt(budget / max(s.source.Cost(), 1)))
}

// SlowToCompile reports whether compiling the surface's shader would hold a window up.
func (s Surface) SlowToCompile() bool {
	shadable, ok := s.source.(source.Shadable)
	return ok && shadable.SlowToCompile()
}

// Shades reports whether a back end would try a shader on a device for a grid.
func (s Surface) Shades(backend source.Backend, grid Grid, device source.Device) bool {
	return backend.Shades(s.source, len(grid.X)*len(grid.Y), device)
}

// Request asks a sampler for the heights at a grid's samples.
func (s Surface) Request(grid Grid) source.Request {
	return source.Request{Source: s.source, X: grid.X, Y: grid.Y, LogScale: s.logScale}
}

// Heights computes the heights at a grid's samples on the CPU.
func (s Surface) Heights(job parallel.Job, grid Grid) ([]float64, error) {
	return source.Heights(job, s.source, source.Grid(grid.X, grid.Y))
}

// Sample is [Surface.Heights] on every core, for a surface that cannot fail. If it does, every height is NaN.
func (s Surface) Sample(grid Grid) []float64 {
	heights, err := s.Heights(parallel.Now(), grid)
	if err != nil {
		return slices.Repeat([]float64{math.NaN()}, len(grid.X)*len(grid.Y))
	}
	return heights
}

// Height returns the height as a function of x and y, for one goroutine to use.
func (s Surface) Height() source.HeightFunc { return source.HeightFuncOf(s.source) }

// rawHeight is [Surface.Height], but a height that overflows is not taken for a hole.
func (s Surface) rawHeight() source.HeightFunc {
	if s.differentiable() {
		return s.objective.NewHeightFunc()
	}
	return s.Height()
}

// profile returns the heights at values along one axis, with the other held.
func (s Surface) profile(axis int, values []float64, other float64) []float64 {
	height := s.Height()
	heights := make([]float64, len(values))
	for i, value := range values {
		point := [2]float64{other, other}
		point[axis] = value
		heights[i] = height(point[0], point[1])
	}
	return heights
}

// Near returns the point of the surface at x and y. If only its samples are true heights, it is the nearest of those.
func (s Surface) Near(x, y float64) (p Point) {
	if table, ok := s.source.(source.Tabulated); ok {
		p.X, p.Y, p.Loss = table.Table().Nearest(x, y)
		return p
	}
	return Point{X: x, Y: y, Loss: s.Height()(x, y)}
}

// Check refuses heights that have overflowed float32, or soon would, unless the surface may have holes.
func (s Surface) Check(g Grid) error {
	if s.MayHaveHoles() {
		return nil
	}
	for i, height := range g.Heights {
		if !(math.Abs(height) < 1e37) {
			p := g.sample(i)
			return scene.Invalid(fmt.Errorf("the loss at (%g, %g) is too large; choose narrower ranges", p.X, p.Y))
		}
	}
	return nil
}

func notFinite(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }

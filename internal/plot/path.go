package plot

import (
	"math"
	"slices"
	"sync"

	"errorscape/internal/source"
	"errorscape/nn"
)

// Point is a place on the plane, and a true height there.
type Point = source.Point

// Path is a run of descent, which trains every parameter that isn't frozen, or a track that the source supplies.
// Point 0 is its start, and a path that diverges ends with its last finite point.
type Path struct {
	Points  []Point
	Descent nn.Descent
	// History is nil unless the path [Path.HasHistory].
	History *nn.History
	// Recorded says that a file has it, so that its descent is not known. Only such a path may have a Name.
	Recorded bool
	Name     string
	// Checkpoints says that its points are saved weights, and that heights between them are of interpolated weights.
	Checkpoints bool
	// OwnHeights says that its heights are not taken from the surface. Projected says that it is also known to
	// leave the plane.
	OwnHeights, Projected bool
	// Undefined says that it ended by stepping into a hole.
	Undefined bool

	// surface passes through the start, and inPlane says that no parameter off it trains.
	surface Surface
	inPlane bool
	// asked is the steps that it was to take.
	asked int
	// losses has what was minimised at each point, which need not be the height.
	losses []float64
	stop   nn.Stop
	// arrival is the kind of place where a singular Hessian ended it, if that is a stationary one.
	arrival Outcome
	cursor  *cursor
	// examiner is nil if the path is recorded.
	examiner *examiner
	// track is nil unless the source supplied the path.
	track *source.Track
}

// cursor is a path's one replay, so that a ball that plays on is not trained again from a checkpoint for every frame.
type cursor struct {
	sync.Mutex
	*nn.Replay
}

// Steps returns how many steps the path took.
func (p Path) Steps() int { return len(p.Points) - 1 }

// Diverged reports whether the path ended early: its numbers overflowed, it stepped into a hole, or it is
// [Path.Singular].
func (p Path) Diverged() bool { return p.stop == nn.Diverged || p.Singular() }

// Singular reports whether the path ended on a slope, at a Hessian with no inverse.
func (p Path) Singular() bool { return p.stop == nn.Singular && p.arrival == "" }

// BlewUp reports whether the path was trained here, and its loss ends out of all proportion to its first.
func (p Path) BlewUp() bool {
	if p.Recorded || p.Undefined || p.Failed(0) {
		return false
	}
	return p.stop == nn.Diverged || p.losses[p.Steps()] > 1e6*(1+math.Abs(p.losses[0]))
}

// ranAway reports whether the loss at a step is far above the first.
func (p Path) ranAway(step int) bool { return p.losses[step] > 10*(1+p.losses[0]) }

// HasHistory reports whether x and y are parameters that an optimizer steps, so that the path has a rule and arrows
// to show.
func (p Path) HasHistory() bool { return p.History != nil }

// Failed reports whether the path has diverged by a step.
func (p Path) Failed(step int) bool { return p.Diverged() && step >= p.failedStep() }

// failedStep returns the first step that a path that diverged could not take.
func (p Path) failedStep() int {
	if notFinite(p.Points[0].Loss) {
		return 0
	}
	return p.Steps() + 1
}

// At returns the point after so many steps, or the last one.
func (p Path) At(step int) (point Point, reached int) {
	reached = min(step, p.Steps())
	return p.Points[reached], reached
}

// Ball returns the point at a step that need not be whole.
func (p Path) Ball(step float64) Point {
	whole, share := math.Modf(step)
	return (&walker{Path: p}).between(int(whole), share)
}

// Params returns all the parameters at a step, which need not be whole. The path must have a history.
func (p Path) Params(step float64) []float64 {
	p.cursor.Lock()
	defer p.cursor.Unlock()
	return slices.Clone(p.cursor.At(step))
}

// Update returns the working of x and y in the step after so many, and the patterns that it learns from, if not all.
// The path must have a history.
func (p Path) Update(taken int) (axes [2]nn.Update, batch []int) {
	p.cursor.Lock()
	defer p.cursor.Unlock()
	axes[0] = p.cursor.Update(taken, p.surface.objective.X)
	axes[1] = p.cursor.Update(taken, p.surface.objective.Y)
	return axes, p.cursor.Batch(taken)
}

// Hessian returns a row for each of x and y that trains, of the Hessian in the step after so many. It reports whether
// that has more rows. The path must have a history.
func (p Path) Hessian(taken int) (rows [][2]float64, part bool) {
	x, y := p.surface.objective.X, p.surface.objective.Y
	p.cursor.Lock()
	defer p.cursor.Unlock()
	h := p.cursor.Hessian(taken, []int{min(x, y), max(x, y)})
	if x > y {
		slices.Reverse(h)
	}
	for axis, index := range []int{x, y} {
		if p.Descent.Trains(index) {
			rows = append(rows, [2]float64(h[2*axis:]))
		}
	}
	return rows, !p.inPlane
}

// MovesOffPlane reports whether the path's first step changes any parameter that is on neither axis.
func (p Path) MovesOffPlane() bool { return !p.surface.coincides(p.surface.through(p.Params(1))) }

// walker finds a path's points between its steps. There all parameters have gone part of their way, so a long step is
// draped over the surface and not cut through it.
type walker struct {
	Path
	// height serves a path that stays in the plane, and function one that does not. Each is made when first needed.
	height   source.HeightFunc
	function nn.Function
}

func (w *walker) between(step int, share float64) Point {
	switch {
	case step >= w.Steps() || share == 0 || share == 1:
		point, _ := w.At(step + int(share))
		return point
	case w.Passages() != nil:
		return w.alongPassage(step, share)
	case w.inPlane:
		if w.height == nil {
			w.height = w.surface.rawHeight()
		}
		point := mixPlaces(w.Points[step], w.Points[step+1], share)
		point.Loss = w.height(point.X, point.Y)
		return point
	}
	if w.function == nil {
		w.function = w.surface.objective.Function.NewFunction()
	}
	params := w.Params(float64(step) + share)
	return w.surface.place(params, w.function.Loss(params))
}

// mixPlaces returns the place a share of the way from one point to another, at the first one's height.
func mixPlaces(from, to Point, share float64) Point {
	return Point{X: mix(from.X, to.X, share), Y: mix(from.Y, to.Y, share), Loss: from.Loss}
}

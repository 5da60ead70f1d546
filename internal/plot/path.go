package plot

import (
	"math"
	"reflect"
	"slices"
	"sync"

	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/nn"
)

// Point is a path's place in the plane and its true height.
type Point struct {
	X, Y, Loss float64
}

// Values is x, y and the loss, in the order of the axes.
func (p Point) Values() [3]float64 { return [3]float64{p.X, p.Y, p.Loss} }

// Path is a run of descent, which trains every parameter that isn't frozen. Point 0
// is its start, and a path that diverges ends with its last finite point.
type Path struct {
	Points  []Point
	Descent nn.Descent
	// History is nil unless the path is [Path.Steered].
	History *nn.History
	// Recorded says that a file has it, so that its descent is not known. Only such a path may have a Name.
	Recorded bool
	Name     string
	// Floats says that its heights are its own, and not the surface's. Projected says that it is also known to leave the plane.
	Floats, Projected bool
	// Undefined says that it ended by stepping into a formula's hole.
	Undefined bool
	// surface passes through the start, and inPlane says that no parameter off it trains.
	surface Surface
	inPlane bool
	// asked is the steps that it was to take.
	asked  int
	losses []float64
	stop   nn.Stop
	cursor *cursor
	// examiner is unused if the path is recorded.
	examiner *examiner
	// run is a model's.
	run *run
	// passages has one for each step, if the surface does not give the heights between its points.
	passages []passage
}

// cursor is a path's one replay, so that a ball that plays on is not trained again from a checkpoint for every frame.
type cursor struct {
	sync.Mutex
	*nn.Replay
}

// paths runs all of a scene's paths, but for any that is among those known.
func paths(onCores int, s loaded.Scene, surface Surface, known []Path) []Path {
	paths := make([]Path, len(s.Paths))
	parallel.EachOn(onCores, len(paths), func(i int) {
		if s.Paths[i].Recorded {
			paths[i] = recordedPath(surface, surface.stored.Paths[s.RunOf(i)])
			return
		}
		start, descent := s.StartOf(s.Paths[i]), s.DescentOf(s.Paths[i])
		if same := slices.IndexFunc(known, func(p Path) bool {
			return !p.Recorded && p.asked == s.Training.Steps && slices.Equal(p.surface.params, start) && reflect.DeepEqual(p.Descent, descent)
		}); same >= 0 {
			paths[i] = known[same]
		} else {
			paths[i] = descend(s, descent, surface.through(start))
		}
	})
	return paths
}

// trained is what a scene's paths descend, which is more than its surface if that is one pattern's share.
func trained(s loaded.Scene, surface Surface) nn.Objective {
	if s.Surface.Pattern != 0 {
		return s.Task()
	}
	return surface.objective()
}

func descend(s loaded.Scene, descent nn.Descent, surface Surface) Path {
	path := Path{Points: make([]Point, 0, s.Training.Steps+1), Descent: descent, surface: surface, inPlane: true, asked: s.Training.Steps}
	for i := range surface.params {
		path.inPlane = path.inPlane && (i == surface.x || i == surface.y || !descent.Trains(i))
	}
	shown := surface.objective().NewFunction()
	path.History = descent.Keep(trained(s, surface), surface.params, s.Training.Steps, func(params []float64, loss float64) {
		if s.Surface.Pattern != 0 {
			loss = shown.Loss(params)
		}
		path.Points = append(path.Points, Point{params[surface.x], params[surface.y], loss})
	})
	path.cursor, path.losses, path.stop = &cursor{Replay: path.History.Replay()}, path.History.Losses, path.History.Stop
	path.examiner = newExaminer(path, trained(s, surface))
	if last := path.Points[path.Steps()].Loss; path.Diverged() && surface.function != nil {
		updates, _ := path.Update(path.Steps())
		next := []float64{updates[0].After, updates[1].After}
		// Far off, NaN comes of infinity less infinity.
		x, y := s.Surface.X.Range, s.Surface.Y.Range
		near := math.Abs(next[0]-x[0]) < 10*(x[1]-x[0]) && math.Abs(next[1]-y[0]) < 10*(y[1]-y[0])
		path.Undefined = math.IsNaN(last) || near && math.IsNaN(shown.Loss(next))
	}
	return path
}

// Steps is how many steps the path took.
func (p Path) Steps() int { return len(p.Points) - 1 }

// Diverged reports whether the path ended early, because its numbers overflowed or it stepped into a hole.
func (p Path) Diverged() bool { return p.stop == nn.Diverged }

// Steered reports whether x and y are parameters that an optimizer steps, so that the path has a rule and arrows to show.
func (p Path) Steered() bool { return p.History != nil }

// Failed reports whether the path has diverged by a step.
func (p Path) Failed(step int) bool { return p.Diverged() && step >= p.failedStep() }

// failedStep is the first that a path that diverged could not take.
func (p Path) failedStep() int {
	if notFinite(p.Points[0].Loss) {
		return 0
	}
	return p.Steps() + 1
}

// At is the point after so many steps, or the last one.
func (p Path) At(step int) (point Point, reached int) {
	reached = min(step, p.Steps())
	return p.Points[reached], reached
}

// Ball is the point at a step that need not be whole.
func (p Path) Ball(step float64) Point {
	whole, share := math.Modf(step)
	return (&walker{Path: p}).between(int(whole), share)
}

// Params is all the parameters at a step, which need not be whole.
func (p Path) Params(step float64) []float64 {
	p.cursor.Lock()
	defer p.cursor.Unlock()
	return slices.Clone(p.cursor.At(step))
}

// Update is the working of x and y in the step after so many, and the patterns that it learns from, if not all.
func (p Path) Update(taken int) (axes [2]nn.Update, batch []int) {
	p.cursor.Lock()
	defer p.cursor.Unlock()
	return [2]nn.Update{p.cursor.Update(taken, p.surface.x), p.cursor.Update(taken, p.surface.y)}, p.cursor.Batch(taken)
}

// MovesOffPlane reports whether the path's first step changes any parameter that is on neither axis.
func (p Path) MovesOffPlane() bool {
	return !p.surface.sameSlice(p.surface.through(p.Params(1)))
}

// walker finds a path's points between its steps. There all parameters have gone
// part of their way, so a long step is draped over the surface and not cut through it.
type walker struct {
	Path
	function nn.Function
	params   []float64
}

func (w *walker) between(step int, share float64) Point {
	if step >= w.Steps() || share == 0 || share == 1 {
		point, _ := w.At(step + int(share))
		return point
	}
	if w.passages != nil {
		return w.along(step, share)
	}
	if w.function == nil {
		w.function, w.params = w.surface.objective().NewFunction(), slices.Clone(w.surface.params)
	}
	x, y := w.surface.x, w.surface.y
	if from, to := w.Points[step], w.Points[step+1]; w.inPlane {
		w.params[x], w.params[y] = mix(from.X, to.X, share), mix(from.Y, to.Y, share)
	} else {
		w.params = w.Params(float64(step) + share)
	}
	return Point{w.params[x], w.params[y], w.function.Loss(w.params)}
}

package plot

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/nn"
)

// runPaths takes each of the scene's paths from the source, or else descends it, unless an earlier landscape has it.
func (l *Landscape) runPaths(job parallel.Job, earlier *Landscape) error {
	tracks, err := l.tracksByPath()
	if err != nil {
		return err
	}
	var descents []Path
	if l.surface.differentiable() && l.surface.logScale == earlier.surface.logScale &&
		source.Same(l.surface.source, earlier.surface.source) {
		descents = earlier.Paths
	}
	l.Paths = make([]Path, len(tracks))
	meter := job.Metered(len(tracks) * l.Scene.Training.Steps)
	defer meter.Finish()
	stepped := l.stepCounter(meter)
	parallel.EachOn(job.Cores, len(tracks), func(i int) {
		if tracks[i] != nil {
			l.Paths[i] = l.follow(tracks[i], earlier.Paths)
		} else {
			l.Paths[i] = l.descend(l.Scene.Paths[i], descents, stepped)
		}
	})
	return nil
}

// stepCounter returns what each run calls with the steps that it has taken. It tells the meter only after a good
// stretch of work, so quick runs report nothing.
func (l *Landscape) stepCounter(meter *parallel.Meter) func(taken int) {
	const stretch = 1e6 // multiplications
	stride := 1 + int(stretch/(l.surface.objective.Cost+stepOverhead))
	return func(taken int) {
		if taken > 0 && taken%stride == 0 {
			meter.Add(stride)
		}
	}
}

// tracksByPath has an entry for each of the scene's paths, which is nil for one that is to be descended here.
func (l *Landscape) tracksByPath() ([]*source.Track, error) {
	var supplied []*source.Track
	if tracker, ok := l.surface.source.(source.Tracker); ok {
		supplied = tracker.Tracks()
	}
	tracks := make([]*source.Track, len(l.Scene.Paths))
	for i, path := range l.Scene.Paths {
		if !path.Recorded && l.surface.differentiable() {
			continue
		}
		if len(supplied) == 0 {
			return nil, fmt.Errorf("the %s has nothing from which to make path %d", l.labels().Subject, i+1)
		}
		tracks[i], supplied = supplied[0], supplied[1:]
	}
	return tracks, nil
}

// descend runs a path, unless it is among those known.
func (l *Landscape) descend(asked scene.Path, known []Path, stepped func(taken int)) Path {
	start := l.Scene.StartOf(asked)
	descent := l.Scene.DescentOf(asked)
	steps := l.Scene.Training.Steps
	for _, p := range known {
		if p.HasHistory() && p.asked == steps && slices.Equal(p.surface.objective.Params, start) &&
			reflect.DeepEqual(p.Descent, descent) {
			return p
		}
	}
	path := newDescent(l.surface.through(start), descent, steps, stepped)
	if path.stop == nn.Diverged && l.surface.MayHaveHoles() {
		path.Undefined = path.endsInHole(l.Scene.Surface)
	}
	return path
}

// newDescent runs from the point that a surface passes through.
func newDescent(surface Surface, descent nn.Descent, steps int, stepped func(taken int)) Path {
	objective := surface.objective
	path := Path{Points: make([]Point, 0, steps+1), Descent: descent, surface: surface, inPlane: true, asked: steps}
	for i := range objective.Params {
		if !surface.varies(i) && descent.Trains(i) {
			path.inPlane = false
		}
	}
	shown := objective.Function.NewFunction()
	history := descent.Keep(objective.Minimised(), objective.Params, steps, func(params []float64, loss float64) {
		if objective.Whole != nil {
			loss = shown.Loss(params)
		}
		path.Points = append(path.Points, surface.place(params, loss))
		stepped(len(path.Points) - 1)
	})
	path.History = history
	path.cursor = &cursor{Replay: history.Replay()}
	path.losses = history.Losses
	path.stop = history.Stop
	path.examiner = newExaminer(objective, func(step int) []float64 { return path.Params(float64(step)) })
	path.arrival = path.singularArrival()
	return path
}

// endsInHole reports whether a path that diverged did so where the surface is undefined.
func (p Path) endsInHole(axes scene.Surface) bool {
	if math.IsNaN(p.Points[p.Steps()].Loss) {
		return true
	}
	updates, _ := p.Update(p.Steps())
	x, y := updates[0].After, updates[1].After
	// Far off, NaN comes of infinity less infinity.
	near := func(value float64, axis scene.Axis) bool {
		ends := axis.WithDefaultRange(-10, 10).Range
		return math.Abs(value-ends[0]) < 10*(ends[1]-ends[0])
	}
	return near(x, axes.X) && near(y, axes.Y) && math.IsNaN(p.surface.rawHeight()(x, y))
}

// Descent returns how a path trains, or how one would if there is none.
func (l *Landscape) Descent(path int) nn.Descent {
	if path < len(l.Paths) && !l.Paths[path].Recorded {
		return l.Paths[path].Descent
	}
	return l.Scene.DescentOf(scene.Path{})
}

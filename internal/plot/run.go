package plot

import (
	"math"
	"reflect"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/slice"
	"errorscape/nn"
)

// run is a model's training, or its checkpoints, apart from any plane.
type run struct {
	rows    *slice.Rows
	descent nn.Descent
	// recorded is nil for a run that is trained here, and start for one that is not.
	recorded *model.Run
	start    []float64
	asked    int
	losses   []float64
	stop     nn.Stop
	// moments is the parameters at every stride-th step.
	moments [][]float64
	stride  int
	end     []float64
	// strides is the length of each step in the weights, and reach how far they get from the start, short of
	// running away.
	strides []float64
	reach   float64
}

// mostKept is the numbers that a scene's runs from the first weights keep, and likewise its others. One that cannot keep every step is trained again when it is projected.
const mostKept = 16 << 20

func recordedRun(meter *parallel.Meter, rows *slice.Rows, recorded *model.Run) *run {
	all := recorded.Checkpoints
	r := &run{rows: rows, recorded: recorded, asked: len(all) - 1, moments: all, stride: 1, end: slices.Clone(all[0])}
	for _, params := range all {
		r.arrive(all[0], params, rows.LossAt(params, meter.Cores))
	}
	return r
}

// arrive adds the next point of a run that began at first.
func (r *run) arrive(first, params []float64, loss float64) {
	if r.losses != nil {
		r.strides = append(r.strides, distance(r.end, params))
	}
	r.losses = append(r.losses, loss)
	if r.recorded != nil || loss <= 10*(1+r.losses[0]) {
		r.reach = max(r.reach, distance(first, params))
	}
	copy(r.end, params)
}

// distance is quicker than floats.Distance, which guards each term against overflow.
func distance(a, b []float64) float64 {
	sum := 0.0
	for i, own := range a {
		sum += (own - b[i]) * (own - b[i])
	}
	return math.Sqrt(min(sum, math.MaxFloat64))
}

func trainedRun(meter *parallel.Meter, rows *slice.Rows, descent nn.Descent, start []float64, steps, stride int) *run {
	r := &run{rows: rows, descent: descent, start: start, asked: steps, end: slices.Clone(start), stride: stride}
	meter.Expect(min(r.stride, 2) * (steps + 1))
	r.stop = descent.Run(training{rows, meter, true}, start, steps, func(params []float64, loss float64) {
		if len(r.losses)%r.stride == 0 {
			r.moments = append(r.moments, slices.Clone(params))
		}
		r.arrive(start, params, loss)
	})
	if r.losses == nil {
		r.moments, r.losses = [][]float64{start}, []float64{math.NaN()}
	}
	return r
}

func (r *run) final() float64 { return r.losses[len(r.losses)-1] }

// blewUp is true of a run that would leave nothing else to be seen on its plane.
func (r *run) blewUp() bool {
	return r.stop == nn.Diverged || r.start != nil && r.final() > 1e3*r.losses[0]
}

// each visits the parameters at the start, and after each of so many steps.
func (r *run) each(meter *parallel.Meter, steps int, visit func(params []float64)) {
	if r.stride == 1 || steps == 0 {
		for _, params := range r.moments[:steps+1] {
			visit(params)
		}
		return
	}
	r.descent.Run(training{r.rows, meter, false}, r.start, steps, func(params []float64, _ float64) { visit(params) })
}

// training is rows to learn from as a job, which diverges once that has ended. Unless it is measured, it spares itself the whole loss between batches.
type training struct {
	*slice.Rows
	meter    *parallel.Meter
	measured bool
}

func (t training) NewFunction() nn.Function { return learner{t, t.Task.NewFunction()} }

type learner struct {
	training
	whole nn.Function
}

func (l learner) step(loss float64) float64 {
	if l.meter.Add(1); l.meter.Err() != nil {
		return math.NaN()
	}
	return loss
}

func (l learner) Gradient(gradient, params []float64) float64 {
	return l.step(l.whole.Gradient(gradient, params))
}

// Loss is asked for between batches, and is found in float32, since no step depends on it.
func (l learner) Loss(params []float64) float64 {
	if !l.measured {
		return l.step(0)
	}
	return l.step(l.LossAt(params, l.meter.Cores))
}

// runsOf is a run for each of some paths, whose recorded ones are the model's runs in order. A path that starts at
// a point needs the plane.
func runsOf(meter *parallel.Meter, s loaded.Scene, paths []scene.Path, on plane.Plane, known []*run) []*run {
	m, runs := s.Files.Model, make([]*run, len(paths))
	parallel.EachOn(meter.Cores, len(paths), func(i int) {
		if !paths[i].Recorded {
			runs[i] = runOfPath(meter, s, paths[i], on, known)
			return
		}
		recorded := &m.Runs[loaded.Scene{Paths: paths}.RunOf(i)]
		if same := slices.IndexFunc(known, func(r *run) bool { return r.recorded == recorded }); same >= 0 {
			runs[i] = known[same]
			return
		}
		runs[i] = recordedRun(meter, m.Rows, recorded)
	})
	return runs
}

// runOfPath trains a path, unless its run is known.
func runOfPath(meter *parallel.Meter, s loaded.Scene, path scene.Path, on plane.Plane, known []*run) *run {
	m, descent, steps := s.Files.Model, s.DescentOf(path), s.Training.Steps
	var start []float64
	among := len(s.Paths)
	if path.Start != nil {
		start = on.At(path.Start[0], path.Start[1])
	} else {
		start = m.Start(s.Seed())
		// Its moments may choose the plane, which must not depend on the paths that start on it.
		among = len(slices.DeleteFunc(slices.Clone(s.Paths), func(p scene.Path) bool { return p.Start != nil }))
	}
	stride := 1 + steps/max(mostKept/max(among, 1)/m.Network.Size(), 4)
	for _, r := range known {
		alike := r.asked == steps && (r.stride == stride || path.Start != nil) && reflect.DeepEqual(r.descent, descent)
		if alike && slices.Equal(r.start, start) {
			return r
		}
	}
	return trainedRun(meter, m.Rows, descent, start, steps, stride)
}

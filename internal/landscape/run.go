package landscape

import (
	"math"
	"reflect"
	"slices"

	"errorscape/internal/cores"
	"errorscape/internal/model"
	"errorscape/internal/plane"
	"errorscape/internal/scene"
	"errorscape/internal/slice"
	"errorscape/nn"
)

// run is a model's training, or its checkpoints, apart from any plane.
type run struct {
	rows    *slice.Rows
	descent nn.Descent
	// start is nil for checkpoints.
	start  []float64
	asked  int
	losses []float64
	stop   nn.Stop
	// moments is the parameters at every stride-th step.
	moments [][]float64
	stride  int
	end     []float64
}

// mostKept is the numbers that a scene's runs from the first weights keep, and likewise its others. One that cannot keep every step is trained again when it is projected.
const mostKept = 16 << 20

func recordedRun(meter *cores.Meter, m *model.Model) *run {
	r := &run{rows: m.Rows, asked: len(m.Checkpoints) - 1, moments: m.Checkpoints, stride: 1, end: m.Checkpoints[len(m.Checkpoints)-1]}
	for _, params := range m.Checkpoints {
		r.losses = append(r.losses, m.LossAt(params, meter.Cores))
	}
	return r
}

func trainedRun(meter *cores.Meter, rows *slice.Rows, descent nn.Descent, start []float64, steps, stride int) *run {
	r := &run{rows: rows, descent: descent, start: start, asked: steps, end: slices.Clone(start), stride: stride}
	meter.Expect(min(r.stride, 2) * (steps + 1))
	r.stop = descent.Run(training{rows, meter, true}, start, steps, func(params []float64, loss float64) {
		if len(r.losses)%r.stride == 0 {
			r.moments = append(r.moments, slices.Clone(params))
		}
		r.losses = append(r.losses, loss)
		copy(r.end, params)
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

// each visits the parameters of every step.
func (r *run) each(meter *cores.Meter, visit func(params []float64)) {
	if r.stride == 1 || len(r.losses) == 1 {
		for _, params := range r.moments {
			visit(params)
		}
		return
	}
	r.descent.Run(training{r.rows, meter, false}, r.start, len(r.losses)-1, func(params []float64, _ float64) { visit(params) })
}

// training is rows to learn from as a job, which diverges once that has ended. Unless it is measured, it spares itself the whole loss between batches.
type training struct {
	*slice.Rows
	meter    *cores.Meter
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

// runsOf is a run for each of some paths. A path that starts at a point needs the plane.
func runsOf(meter *cores.Meter, s scene.Scene, paths []scene.Path, on plane.Plane, known []*run) []*run {
	m, runs := s.Files.Model, make([]*run, len(paths))
	cores.EachOn(meter.Cores, len(paths), func(i int) {
		path, start := paths[i], []float64(nil)
		if path.Start != nil {
			start = on.At(path.Start[0], path.Start[1])
		} else if !path.Recorded {
			start = m.Start(s.Seed())
		}
		// The moments of a run from the first weights choose the plane, which must not depend on the paths that start on it.
		descent, among := s.DescentOf(path), len(s.Paths)
		if path.Start == nil {
			among = len(slices.DeleteFunc(slices.Clone(s.Paths), func(p scene.Path) bool { return p.Start != nil }))
		}
		stride := 1 + s.Training.Steps/max(mostKept/max(among, 1)/m.Network.Size(), 4)
		switch same := slices.IndexFunc(known, func(r *run) bool {
			return slices.Equal(r.start, start) && (path.Recorded || r.asked == s.Training.Steps && (r.stride == stride || path.Start != nil) && reflect.DeepEqual(r.descent, descent))
		}); {
		case same >= 0:
			runs[i] = known[same]
		case path.Recorded:
			runs[i] = recordedRun(meter, m)
		default:
			runs[i] = trainedRun(meter, m.Rows, descent, start, s.Training.Steps, stride)
		}
	})
	return runs
}

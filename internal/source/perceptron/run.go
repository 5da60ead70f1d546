package perceptron

import (
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source/kernel"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/slice"
	"errorscape/nn"
)

// run is a model's training, or its checkpoints, apart from any plane.
type run struct {
	rows *slice.Rows
	// penalty is part of its losses.
	penalty nn.Penalty
	// recorded is nil for a run that is trained here, and start for one that is not.
	recorded *model.Run
	start    []float64
	descent  nn.Descent
	// inFloat32 says how it is trained. If it then keepsRounded, rounded has the parameters at every step.
	inFloat32, keepsRounded bool
	rounded                 [][]float32
	// asked is the steps that it was to take.
	asked  int
	stop   nn.Stop
	losses []float64
	// snapshots has the parameters at every interval-th step.
	snapshots [][]float64
	interval  int
	end       []float64
	// stepLengths is measured in the weights, and so is reach: how far they get from the start, short of running away.
	stepLengths []float64
	reach       float64
}

// mostKept is the numbers that a scene's runs from the first weights keep, and likewise its other runs.
// A run that cannot keep every step is trained again when it is projected.
const mostKept = 16 << 20

// runsOf returns a run for each path, and takes any that it can from those known. The recorded paths are the model's
// runs, in order. Only a path that starts at a point needs the plane.
func runsOf(meter *parallel.Meter, d *Definition, paths []scene.Path, on plane.Plane, known []*run) []*run {
	m := d.Files.Model
	recorded := make([]*model.Run, len(paths))
	next := 0
	for i, path := range paths {
		if path.Recorded {
			recorded[i] = &m.Runs[next]
			next++
		}
	}
	runs := make([]*run, len(paths))
	parallel.EachOn(meter.Cores, len(paths), func(i int) {
		if recorded[i] != nil {
			runs[i] = recordedRun(meter, d, recorded[i], known)
		} else {
			runs[i] = trainedRun(meter, d, paths[i], on, known)
		}
	})
	return runs
}

func recordedRun(meter *parallel.Meter, d *Definition, recorded *model.Run, known []*run) *run {
	rows, penalty := d.Files.Model.Rows, d.penalty()
	for _, r := range known {
		if r.recorded == recorded && samePenalty(r.penalty, penalty) {
			return r
		}
	}
	all := recorded.Checkpoints
	r := &run{rows: rows, penalty: penalty, recorded: recorded, asked: len(all) - 1, snapshots: all, interval: 1}
	r.end = slices.Clone(all[0])
	for _, params := range all {
		r.arrive(all[0], params, rows.LossAt(params, meter.Cores)+penalty.Of(params))
	}
	return r
}

func trainedRun(meter *parallel.Meter, d *Definition, path scene.Path, on plane.Plane, known []*run) *run {
	m := d.Files.Model
	r := &run{rows: m.Rows, penalty: d.penalty(), descent: kind.DescentOf(d, path), asked: d.Training.Steps}
	sharers := len(d.Paths)
	if path.Start != nil {
		r.start = on.At(path.Start[0], path.Start[1])
	} else {
		r.start = m.Start(d.Seed())
		// Its snapshots may choose the plane, which must not depend on the paths that start on it.
		sharers = len(fromFirstWeights(d.Paths))
	}
	r.interval = 1 + r.asked/max(mostKept/max(sharers, 1)/m.Network.Size(), 4)
	r.inFloat32 = d.Model.Precision == scene.PrecisionFloat32 && !r.descent.Optimizer.Info().SecondOrder
	if r.inFloat32 {
		r.interval = max(r.interval, 1+r.asked/mostRoundedSnapshots)
		r.keepsRounded = r.interval > 1 && r.asked < mostRounded/max(sharers, 1)/m.Network.Size()
	}
	for _, other := range known {
		sameSnapshots := other.inFloat32 == r.inFloat32 && (other.interval == r.interval || path.Start != nil)
		sameDescent := other.asked == r.asked && reflect.DeepEqual(other.descent, r.descent)
		if sameSnapshots && sameDescent && samePenalty(other.penalty, r.penalty) && slices.Equal(other.start, r.start) {
			return other
		}
	}
	r.train(meter)
	return r
}

// samePenalty is for two penalties on one model.
func samePenalty(a, b nn.Penalty) bool { return a.L1 == b.L1 && a.L2 == b.L2 }

func (r *run) train(meter *parallel.Meter) {
	r.end = slices.Clone(r.start)
	meter.Expect(r.asked + 1)
	if !r.keepsEveryStep() {
		meter.Expect(r.asked + 1)
	}
	if r.inFloat32 {
		r.trainInFloat32(meter)
	} else {
		r.trainInFloat64(meter)
	}
	if r.losses == nil {
		r.snapshots = [][]float64{r.start}
		r.losses = []float64{math.NaN()}
	}
}

func (r *run) trainInFloat64(meter *parallel.Meter) {
	objective := r.penalty.AddedTo(meteredTask{Rows: r.rows, meter: meter, measured: true})
	visit := func(params []float64, loss float64) {
		r.keepSnapshot(params)
		r.arrive(r.start, params, loss)
	}
	r.stop = r.descent.RunWith(acceleratorOn(meter.Cores), objective, r.start, r.asked, visit)
}

// acceleratorOn shares the optimizer's work among so many cores.
func acceleratorOn(cores int) nn.Accelerator {
	return nn.Accelerator{Each: func(count int, work func(i int)) { parallel.EachOn(cores, count, work) }}
}

// keepsEveryStep is false of a run that has to be trained again to be visited.
func (r *run) keepsEveryStep() bool { return r.interval == 1 || r.keepsRounded }

// keepSnapshot is called before the step's loss is added.
func (r *run) keepSnapshot(params []float64) {
	if len(r.losses)%r.interval == 0 {
		r.snapshots = append(r.snapshots, slices.Clone(params))
	}
}

// arrive adds the next point of a run that began at first.
func (r *run) arrive(first, params []float64, loss float64) {
	if r.losses != nil {
		r.stepLengths = append(r.stepLengths, distance(r.end, params))
	}
	r.addLoss(loss, distance(first, params))
	copy(r.end, params)
}

// addLoss takes that of a point at some distance from the start.
func (r *run) addLoss(loss, fromStart float64) {
	r.losses = append(r.losses, loss)
	if r.recorded != nil || loss <= 10*(1+r.losses[0]) {
		r.reach = max(r.reach, fromStart)
	}
}

// distance is quicker than floats.Distance, which guards each term against overflow.
func distance(a, b []float64) float64 {
	sum := 0.0
	for i, own := range a {
		sum += (own - b[i]) * (own - b[i])
	}
	return math.Sqrt(min(sum, math.MaxFloat64))
}

func (r *run) steps() int { return len(r.stepLengths) }

func (r *run) finalLoss() float64 { return r.losses[len(r.losses)-1] }

// blewUp reports whether the run would leave nothing else to be seen on its plane.
func (r *run) blewUp() bool {
	return r.stop == nn.Diverged || r.start != nil && r.finalLoss() > 1e3*r.losses[0]
}

// stepsBeforeBlowUp returns how much of a run that blew up can share a plot with its start. That is at least its first
// step, unless the loss there is more than can be drawn.
func (r *run) stepsBeforeBlowUp() int {
	const mostGrowth, largestDrawn = 100, 1e20
	for step, loss := range r.losses {
		if loss > largestDrawn || step > 1 && loss > mostGrowth*r.losses[0] {
			return max(step-1, 0)
		}
	}
	return r.steps()
}

// cutAt trains a run again, for only so many steps.
func (r *run) cutAt(meter *parallel.Meter, steps int) *run {
	cut := *r
	cut.asked = steps
	cut.losses, cut.snapshots, cut.rounded, cut.stepLengths = nil, nil, nil, nil
	cut.interval = 1 + steps/(r.asked/r.interval+1)
	cut.train(meter)
	return &cut
}

// snapshotFrom returns the parameters after so many steps, or after the first later step that was kept.
func (r *run) snapshotFrom(step int) []float64 {
	if step < len(r.rounded) {
		params := make([]float64, len(r.end))
		kernel.Widen(params, r.rounded[step])
		return params
	}
	kept := (step + r.interval - 1) / r.interval
	if kept >= len(r.snapshots) {
		return r.end
	}
	return r.snapshots[kept]
}

// weightsAt implements [source.Track.Weights]. Part of a step goes that part of the way in a straight line.
func (r *run) weightsAt(step float64) (params []float64, at float64) {
	kept := int(step)
	if !r.keepsEveryStep() {
		kept -= kept % r.interval
	}
	switch {
	case step >= float64(r.steps()):
		return r.end, step
	case !r.keepsEveryStep() || step == float64(kept):
		return r.snapshotFrom(kept), float64(kept)
	}
	from, to := r.snapshotFrom(kept), r.snapshotFrom(kept+1)
	params = floats.SubTo(make([]float64, len(from)), to, from)
	return floats.AddScaledTo(params, from, step-float64(kept), params), step
}

// each visits the parameters at the start, and after each of so many steps.
func (r *run) each(meter *parallel.Meter, steps int, visit func(params []float64)) {
	if r.interval == 1 || steps == 0 {
		for _, params := range r.snapshots[:steps+1] {
			visit(params)
		}
		return
	}
	if r.inFloat32 {
		r.eachInFloat32(meter, steps, visit)
		return
	}
	objective := r.penalty.AddedTo(meteredTask{Rows: r.rows, meter: meter})
	r.descent.RunWith(acceleratorOn(meter.Cores), objective, r.start, steps, func(params []float64, _ float64) {
		visit(params)
	})
}

// meteredTask is rows to learn from as a job. Its loss turns to NaN once the job is cancelled, which ends the descent.
type meteredTask struct {
	*slice.Rows
	meter *parallel.Meter
	// measured says that the whole loss is wanted between batches.
	measured bool
}

func (t meteredTask) NewFunction() nn.Function { return meteredFunction{t, t.Task.NewFunction()} }

type meteredFunction struct {
	meteredTask
	whole nn.Function
}

func (f meteredFunction) count(loss float64) float64 {
	f.meter.Add(1)
	if f.meter.Err() != nil {
		return math.NaN()
	}
	return loss
}

func (f meteredFunction) Gradient(gradient, params []float64) float64 {
	return f.count(f.whole.Gradient(gradient, params))
}

func (f meteredFunction) Hessian(hessian, params []float64, among []int) {
	f.whole.(nn.SecondOrder).Hessian(hessian, params, among)
}

// Loss is asked for between batches, and is found in float32, since no step depends on it.
func (f meteredFunction) Loss(params []float64) float64 {
	if !f.measured {
		return f.count(0)
	}
	return f.count(f.LossAt(params, f.meter.Cores))
}

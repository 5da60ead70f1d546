package perceptron

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/tphakala/simd/f32"

	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source/kernel"
	"errorscape/internal/source/slice"
	"errorscape/internal/source/vectorstep"
	"errorscape/nn"
)

// A run in float32 has its gradients from the vector kernel. Its optimizer still works in float64, and its points are
// the optimizer's parameters rounded to float32, so that twice as many can be kept.

const (
	// fewestInFloat32 is the parameters of the smallest network that is trained in float32 without being asked.
	fewestInFloat32 = 10_000
	// mostRounded is the numbers that a scene's runs may keep so as not to be trained again, counted as mostKept is.
	mostRounded = 64 << 20
	// mostRoundedSnapshots is how many of a run's steps choose its principal components.
	mostRoundedSnapshots = 64
)

// WithSuitedPrecision implements [kind.Remakeable].
func (d *Definition) WithSuitedPrecision() scene.Scene {
	s := d.Scene
	if s.Model.Precision == "" && d.Files.Model.Network.Size() >= fewestInFloat32 {
		s.Model.Precision = scene.PrecisionFloat32
	}
	return s
}

// trainInFloat32 measures each step while the next is taken, which leaves no core idle.
func (r *run) trainInFloat32(meter *parallel.Meter) {
	gauge := r.rows.Finely().NewGauge(meter.Cores)
	var first, before []float32
	var diverged atomic.Bool
	measure := func(rounded []float32) {
		kernel.Widen(r.end, rounded)
		loss := gauge.LossAt(r.end) + r.penalty.Of(r.end)
		if math.IsNaN(loss) || math.IsInf(loss, 0) {
			diverged.Store(true)
			return
		}
		if first == nil {
			first = slices.Clone(rounded)
		} else {
			r.stepLengths = append(r.stepLengths, roundedDistance(before, rounded))
		}
		r.keepSnapshot(r.end)
		r.addLoss(loss, roundedDistance(first, rounded))
		if r.keepsRounded {
			r.rounded = append(r.rounded, rounded)
		}
		before = rounded
	}
	// The steps take turns with the places of a slab, of which two are enough to measure them.
	places, size, taken := 2, len(r.start), 0
	if r.keepsRounded {
		places = r.asked + 1
	}
	slab := make([]float32, places*size)
	measuring := parallel.Go(func() {})
	r.stop = r.descendInFloat32(meter, r.asked, &diverged, func(params []float64) {
		measuring.Wait()
		if diverged.Load() {
			return
		}
		rounded := slab[taken%places*size:][:size]
		taken++
		kernel.Narrow(rounded, params)
		measuring = parallel.Go(func() { measure(rounded) })
	})
	measuring.Wait()
	if diverged.Load() {
		r.stop = nn.Diverged
		copy(r.end, r.start)
		kernel.Widen(r.end, before)
	}
}

func roundedDistance(a, b []float32) float64 {
	return min(float64(f32.EuclideanDistance(a, b)), math.MaxFloat32)
}

// eachInFloat32 is [run.each].
func (r *run) eachInFloat32(meter *parallel.Meter, steps int, visit func(params []float64)) {
	widened := make([]float64, len(r.start))
	if r.rounded != nil {
		for _, rounded := range r.rounded[:steps+1] {
			kernel.Widen(widened, rounded)
			visit(widened)
		}
		return
	}
	rounded := make([]float32, len(r.start))
	r.descendInFloat32(meter, steps, new(atomic.Bool), func(params []float64) {
		kernel.Narrow(rounded, params)
		kernel.Widen(widened, rounded)
		visit(widened)
	})
}

// descendInFloat32 takes the run's steps, until halt is set, and measures none.
func (r *run) descendInFloat32(meter *parallel.Meter, steps int, halt *atomic.Bool, visit func([]float64)) nn.Stop {
	task := float32Task{Task: r.rows.Task, backprop: r.rows.NewBackprop(meter.Cores), meter: meter, halt: halt}
	for i := range task.Patterns {
		task.all = append(task.all, i)
	}
	accelerator := acceleratorOn(meter.Cores)
	accelerator.BatchGradient = task.backprop.Gradient
	accelerator.Step = vectorstep.On(meter.Cores)
	return r.descent.RunWith(accelerator, r.penalty.AddedTo(task), r.start, steps, func(params []float64, _ float64) {
		visit(params)
	})
}

// float32Task gives a descent its gradients. Its loss is 0, or NaN to end the descent.
type float32Task struct {
	nn.Task
	backprop *slice.Backprop
	// all has the index of every pattern.
	all   []int
	meter *parallel.Meter
	halt  *atomic.Bool
}

func (t float32Task) NewFunction() nn.Function { return t }

func (t float32Task) Gradient(gradient, params []float64) float64 {
	t.backprop.Gradient(gradient, params, t.all)
	return t.Loss(params)
}

func (t float32Task) Loss([]float64) float64 {
	t.meter.Add(1)
	if t.meter.Err() != nil || t.halt.Load() {
		return math.NaN()
	}
	return 0
}

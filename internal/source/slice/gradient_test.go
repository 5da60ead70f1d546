package slice_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/source/slice"
	"errorscape/nn"
)

// randomTask has no size that suits the kernel, and a first layer that is shared among cores.
func randomTask(hidden nn.Activation, loss nn.Loss) (task nn.Task, params []float64) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(count int, deviation float64) []float64 {
		values := make([]float64, count)
		for i := range values {
			values[i] = deviation * random.NormFloat64()
		}
		return values
	}
	last := hidden
	if loss.SkipsSigmoid {
		last = nn.Sigmoid()
	}
	task.Loss = loss
	task.Network = nn.Network{Inputs: 143, Layers: []nn.Layer{
		{Units: 101, Activation: hidden}, {Units: 14, Activation: hidden}, {Units: 3, Activation: last},
	}}
	for i := range 301 {
		target := make([]float64, 3)
		target[i%3] = 1
		task.Patterns = append(task.Patterns, nn.Pattern{Input: draw(143, 1), Target: target})
	}
	return task, draw(task.Network.Size(), 0.1)
}

func checkGradients(t *testing.T, task nn.Task, params []float64) {
	t.Helper()
	rows := slice.Pack(task)
	backprops := []*slice.Backprop{rows.NewBackprop(1), rows.NewBackprop(2), rows.NewBackprop(7)}
	order := rand.New(rand.NewPCG(3, 4)).Perm(len(task.Patterns))
	for _, size := range []int{301, 64, 1, 49} {
		batch, part := order[:size], task
		part.Patterns = nil
		for _, index := range batch {
			part.Patterns = append(part.Patterns, task.Patterns[index])
		}
		want := make([]float64, len(params))
		nn.NewEvaluator(part).Gradient(want, params)
		var got [3][]float64
		for i, backprop := range backprops {
			got[i] = slices.Repeat([]float64{math.NaN()}, len(params))
			backprop.Gradient(got[i], params, batch)
		}
		if miss := floats.Distance(got[0], want, 2) / floats.Norm(want, 2); !(miss <= 1e-5) {
			t.Errorf("the gradient of %d patterns is out by %g", size, miss)
		}
		if !slices.Equal(got[0], got[1]) || !slices.Equal(got[0], got[2]) {
			t.Errorf("the gradient of %d patterns depends on the cores", size)
		}
	}
}

func TestGradientsInFloat32AreThoseOfFloat64OnAnyCores(t *testing.T) {
	t.Parallel()
	for _, activation := range nn.Activations() {
		for _, loss := range nn.Losses() {
			t.Run(activation.Name+" "+loss.Name, func(t *testing.T) {
				t.Parallel()
				task, params := randomTask(activation, loss)
				checkGradients(t, task, params)
			})
		}
	}
}

func TestLossesAlongSegmentsAreThoseOfFloat64(t *testing.T) {
	t.Parallel()
	for _, activation := range []nn.Activation{nn.Tanh(), nn.ReLU()} {
		task, params := randomTask(activation, nn.CrossEntropy())
		var points [4][]float64
		for i := range points {
			points[i] = slices.Concat(params[i:], params[:i])
		}
		segment := slice.Pack(task).Finely().NewSegment(2)
		for _, ends := range [][2]int{{0, 1}, {1, 2}, {3, 0}} {
			from, to := points[ends[0]], points[ends[1]]
			segment.Between(from, to)
			for _, share := range []float64{0.2, 0.9} {
				mixed := floats.ScaleTo(make([]float64, len(from)), 1-share, from)
				floats.AddScaled(mixed, share, to)
				got, want := segment.LossAt(share, mixed), nn.NewEvaluator(task).Loss(mixed)
				if !(math.Abs(got-want) <= 1e-5*want) {
					t.Errorf("%s, %v of the way along %v: %v, want %v", activation.Name, share, ends, got, want)
				}
			}
		}
	}
}

package gpu_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

// byNN is a model's heights from nn alone.
func byNN(land *plot.Landscape, loss nn.Loss) (want []float64) {
	task, grid := land.Scene.Task(), plot.NewGrid(land.Scene.Surface)
	task.Loss = loss
	plane := request(land).Source.(source.Projection).Plane()
	want = make([]float64, len(grid.X)*len(grid.Y))
	parallel.Each(len(want), func(i int) {
		want[i] = nn.NewEvaluator(task).Loss(plane.At(grid.X[i%len(grid.X)], grid.Y[i/len(grid.X)]))
	})
	return want
}

func agreeWithNN(t *testing.T, s loaded.Scene, available []source.Backend, grid ...int) {
	t.Helper()
	s.Surface.Grid = grid
	land := plot.New(s, nil)
	if len(land.Report()) != 1 {
		t.Fatalf("%s: %q", s.Shape(), land.Report())
	}
	task := s.Task()
	want := byNN(land, task.Loss)
	for _, backend := range available {
		activation := task.Network.Layers[0].Activation
		name := strings.Join([]string{s.Shape(), activation.Name, task.Loss.Name, string(backend)}, ", ")
		reference.Relative(t, name, computed(t, s, backend), want, 1e-4)
	}
}

func TestWideDeepAndLongModelsOnEveryBackend(t *testing.T) {
	available := backends(t)
	agreeWithNN(t, fixture.Modelled(t, nn.ReLU(), nn.CrossEntropy(), 1000, 784, 256, 128, 10), available, 3, 2)
	deep := fixture.Modelled(t, nn.Tanh(), nn.CrossEntropy(), 300, 20, 50, 21, 33, 17, 40, 9, 5)
	agreeWithNN(t, deep, available, 5, 3)
	agreeWithNN(t, fixture.Modelled(t, nn.ReLU(), nn.CrossEntropy(), 100_000, 4, 8, 3), available, 3, 3)
	agreeWithNN(t, fixture.Modelled(t, nn.Sigmoid(), nn.MSE(), 100_000, 30, 12, 2), available, 2, 3)
	agreeWithNN(t, fixture.Modelled(t, nn.GELU(), nn.CrossEntropy(), 21, 100, 7), available, 300, 20)
}

func TestEveryActivationAndLossOfAModel(t *testing.T) {
	available := backends(t)
	for i, activation := range nn.Activations() {
		for j, loss := range nn.Losses() {
			shader, cpu := available[(i+j)%(len(available)-1):][:1], []source.Backend{source.CPU}
			agreeWithNN(t, fixture.Modelled(t, activation, loss, 50+i, 30, 9+j, 5, 3), shader, 3, 3)
			agreeWithNN(t, fixture.Modelled(t, activation, loss, 250+i, 30, 9+j, 5, 3), cpu, 3, 3)
		}
	}
}

func TestTheErrorRateOnEveryBackend(t *testing.T) {
	available := backends(t)
	for _, s := range []loaded.Scene{
		fixture.Modelled(t, nn.Tanh(), nn.CrossEntropy(), 500, 4, 8, 3),
		fixture.Modelled(t, nn.Tanh(), nn.CrossEntropy(), 500, 40, 18, 6),
		fixture.Modelled(t, nn.Tanh(), nn.BinaryCrossEntropy(), 500, 40, 18, 1),
	} {
		s.Model.Height, s.Surface.Grid = scene.HeightError, []int{4, 4}
		want := byNN(plot.New(s, nil), s.Task().Loss.ErrorRate())
		for _, backend := range available {
			reference.Close(t, s.Shape()+" "+string(backend), computed(t, s, backend), want, 1e-9)
		}
	}
}

func TestAModelTooLargeForAShaderIsRefusedOnlyByName(t *testing.T) {
	backends(t)
	s := fixture.Modelled(t, nn.ReLU(), nn.MSE(), 10, 3, 2000, 2)
	agreeWithNN(t, s, []source.Backend{source.Auto}, 3, 3)
	err := newSampler(t, source.Fragment).Check(fixture.Surface(s).Source())
	if err == nil || !strings.Contains(err.Error(), "2000; use cpu or auto") {
		t.Errorf("got %v", err)
	}
}

// An activation whose GLSL is not its value stands for a faulty driver.
func TestAWrongShaderIsNeverBelieved(t *testing.T) {
	available, faulty := backends(t), nn.Tanh()
	faulty.GLSL = "return 1.01 * tanh(z);"
	s := fixture.Modelled(t, faulty, nn.CrossEntropy(), 100, 4, 8, 3)
	s.Surface.Grid = []int{5, 5}
	land := plot.New(s, nil)
	for _, backend := range available[:len(available)-1] {
		sampler := newSampler(t, backend)
		reference.Relative(t, string(backend), sampled(t, sampler, request(land)), byNN(land, s.Task().Loss), 1e-5)
		note, said := sampler.Mismatch()
		if !said || !strings.Contains(note, string(backend)) || sampler.Used() != source.CPU {
			t.Errorf("%s: %s computed the heights, and the note is %q", backend, sampler.Used(), note)
		}
		if _, again := sampler.Mismatch(); again {
			t.Error("it is said twice")
		}
	}
}

func TestACancelledFieldIsAnError(t *testing.T) {
	land := plot.New(fixture.Modelled(t, nn.Tanh(), nn.MSE(), 100, 4, 8, 3), nil)
	for _, backend := range backends(t) {
		ctx, cancel := context.WithCancel(t.Context())
		job := parallel.Watched(func(float64) { cancel() })
		job.Context = ctx
		if _, err := newSampler(t, backend).Sample(job, request(land)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", backend, err)
		}
	}
}

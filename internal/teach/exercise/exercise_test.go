package exercise_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/exercise"
	"errorscape/internal/tests/fixture"
	"errorscape/nn"
)

func network(t *testing.T, sizes string, hidden, last nn.Activation) nn.Network {
	t.Helper()
	example, err := scene.NewExample(sizes)
	if err != nil {
		t.Fatal(err)
	}
	layers := example.Task.Network.Layers
	for l := range layers {
		layers[l].Activation = hidden
	}
	layers[len(layers)-1].Activation = last
	return example.Task.Network
}

// variant is the scene that a user would load.
func variant(t *testing.T, network nn.Network, loss nn.Loss, seed int) loaded.Scene {
	t.Helper()
	example, err := exercise.Variant(network, loss, seed)
	if err != nil {
		t.Fatal(err)
	}
	text, err := example.Template()
	if err != nil {
		t.Fatal(err)
	}
	return fixture.Parse(t, text)
}

// checkUnits takes its slopes from differences, and a fifth of the best for saturation, as the lessons do.
func checkUnits(t *testing.T, task nn.Task, params []float64) {
	t.Helper()
	values := task.Patterns[0].Input
	for l, layer := range task.Network.Layers {
		f, least := layer.Activation.Value, 0.2
		if layer.Activation.IsSigmoid() {
			least = 0.05
		}
		var next []float64
		for unit, weights := range task.Network.Weights(params, l) {
			z := task.Network.Biases(params, l)[unit]
			for i, weight := range weights {
				z += weight * values[i]
			}
			if slope := min(f(z+0.01)-f(z), f(z)-f(z-0.01)) / 0.01; slope < least {
				t.Errorf("unit %d of layer %d has the sum %v and the slope %v", unit+1, l+1, z, slope)
			}
			next = append(next, f(z))
		}
		values = next
	}
}

func checkExercise(t *testing.T, s loaded.Scene) {
	t.Helper()
	task, params, rate := s.Task(), s.Params(), s.Descent().Rate
	for _, number := range slices.Concat(params, task.Patterns[0].Input, task.Patterns[0].Target) {
		if digits := strings.TrimPrefix(fmt.Sprint(number), "-"); len(digits) > 3 || math.Abs(number) > 2 {
			t.Errorf("%v is no friendly number", number)
		}
	}
	loss := nn.NewEvaluator(task).Loss
	after := slices.Clone(params)
	for i := range params {
		const h = 1e-6
		above, below := slices.Clone(params), slices.Clone(params)
		above[i] += h
		below[i] -= h
		gradient := (loss(above) - loss(below)) / (2 * h)
		if math.Abs(gradient) < 1e-4 {
			t.Errorf("parameter %d has the gradient %v, which four decimals would not show", i, gradient)
		}
		after[i] -= rate * gradient
	}
	checkUnits(t, task, params)
	checkUnits(t, task, after)
	if !(loss(after) < 0.99*loss(params)) {
		t.Errorf("the loss goes from %v to %v", loss(params), loss(after))
	}
}

func TestEveryVariantCanBeWorkedByHandAndLearns(t *testing.T) {
	t.Parallel()
	random, activations := rand.New(rand.NewPCG(3, 4)), nn.Activations()
	for _, hidden := range activations {
		for _, loss := range nn.Losses() {
			for layers := 1; layers <= exercise.MostLayers; layers++ {
				var sizes string
				for range layers {
					sizes += fmt.Sprintf("%d-", 1+random.IntN(exercise.MostUnits))
				}
				outputs, last := 1+random.IntN(exercise.MostUnits), activations[random.IntN(len(activations))]
				if loss.Softmax {
					outputs, last = max(outputs, 2), nn.Linear()
				} else if loss.SkipsSigmoid {
					last = nn.Sigmoid()
				}
				sizes += fmt.Sprint(outputs)
				seed := random.IntN(1000)
				name := fmt.Sprint(sizes, " ", hidden.Name, " ", last.Name, " ", loss.Name, " ", seed)
				t.Run(name, func(t *testing.T) {
					checkExercise(t, variant(t, network(t, sizes, hidden, last), loss, seed))
				})
			}
		}
	}
}

func TestALargeClassGetsDifferentExercises(t *testing.T) {
	t.Parallel()
	for sizes, students := range map[string]int{"1-1": 50, "2-1": 300, "1-1-1": 300, "2-2-1": 300} {
		seeds := map[string]int{}
		for seed := range students {
			e, err := exercise.Variant(network(t, sizes, nn.Sigmoid(), nn.Sigmoid()), nn.HalfSSE(), seed)
			numbers := fmt.Sprint(e.Params, e.Task.Patterns)
			if other, seen := seeds[numbers]; seen || err != nil {
				t.Errorf("%s: seeds %d and %d give %s (%v)", sizes, other, seed, numbers, err)
			}
			seeds[numbers] = seed
		}
	}
}

// A lecturer may make the answers on another machine than the questions, or with a later release.
func TestASeedKeepsItsNumbers(t *testing.T) {
	t.Parallel()
	s := variant(t, network(t, "2-2-1", nn.ReLU(), nn.Sigmoid()), nn.HalfSSE(), 7)
	const want = "[0.9 -0.9 -0.8 -0.7 -0.5 0.6 0.2 -0.4 0.5] [{[0.6 -0.8] [0.4]}] 0.5 7"
	if got := fmt.Sprint(s.Params(), s.Task().Patterns, s.Descent().Rate, " ", s.Lesson.Variant); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestANetworkTooLargeToWorkByHandIsRefused(t *testing.T) {
	t.Parallel()
	for _, sizes := range []string{"9-1", "2-9-1", "1-1-1-1-1-1", "90-90-9"} {
		_, err := exercise.Variant(network(t, sizes, nn.Sigmoid(), nn.Sigmoid()), nn.SSE(), 1)
		if err == nil || !strings.Contains(err.Error(), "at most 4 layers") {
			t.Errorf("%s: got %v", sizes, err)
		}
	}
}

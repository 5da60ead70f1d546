package nn_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func oneOneOne() nn.Task {
	unit := nn.Layer{Units: 1, Activation: nn.Sigmoid()}
	return nn.Task{
		Network: nn.Network{Inputs: 1, Layers: []nn.Layer{unit, unit}},
		Loss:    nn.SSE(),
		Patterns: []nn.Pattern{
			{Input: []float64{0}, Target: []float64{0}},
			{Input: []float64{1}, Target: []float64{1}},
		},
	}
}

func randomVector(n int, draw func() float64) []float64 {
	vector := make([]float64, n)
	for i := range vector {
		vector[i] = draw()
	}
	return vector
}

func randomTask(random *rand.Rand, activation nn.Activation, loss nn.Loss) nn.Task {
	task := nn.Task{Network: nn.Network{Inputs: 1 + random.IntN(4)}, Loss: loss}
	for range 1 + random.IntN(4) {
		task.Network.Layers = append(task.Network.Layers, nn.Layer{Units: 1 + random.IntN(4), Activation: activation})
	}
	if loss.SkipsSigmoid {
		task.Network.Layers[len(task.Network.Layers)-1].Activation = nn.Sigmoid()
	}
	for range 1 + random.IntN(4) {
		task.Patterns = append(task.Patterns, nn.Pattern{
			Input:  randomVector(task.Network.Inputs, random.NormFloat64),
			Target: randomVector(task.Network.Outputs(), random.Float64),
		})
	}
	return task
}

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, activation := range nn.Activations() {
		for _, loss := range nn.Losses() {
			for range 10 {
				task := randomTask(random, activation, loss)
				params := randomVector(task.Network.Size(), random.NormFloat64)
				evaluator, gradient := nn.NewEvaluator(task), make([]float64, len(params))
				value := evaluator.Gradient(gradient, params)
				for i, got := range gradient {
					const h = 1e-6
					above, below := slices.Clone(params), slices.Clone(params)
					above[i] += h
					below[i] -= h
					want := (evaluator.Loss(above) - evaluator.Loss(below)) / (2 * h)
					if !(math.Abs(got-want) <= 1e-7*(1+value)) {
						t.Fatalf("%s, %s: gradient %d is %v, finite differences give %v",
							activation.Name, loss.Name, i, got, want)
					}
				}
				recorded := task.Record(params)
				reference.Close(t, "recorded gradient", recorded.Gradient, gradient, 1e-12*(1+value))
				reference.Close(t, "recorded loss", []float64{recorded.Loss}, []float64{value}, 0)
			}
		}
	}
}

func TestActivationValues(t *testing.T) {
	// f(−1), f(0), f(2) and f′(0), from tables of the functions.
	want := map[string][]float64{
		"sigmoid":    {0.2689414214, 0.5, 0.8807970780, 0.25},
		"relu":       {0, 0, 2, 0},
		"tanh":       {-0.7615941560, 0, 0.9640275801, 1},
		"linear":     {-1, 0, 2, 1},
		"leaky-relu": {-0.01, 0, 2, 0.01},
		"gelu":       {-0.1586552539, 0, 1.9544997361, 0.5},
		"softplus":   {0.3132616875, math.Ln2, 2.1269280110, 0.5},
		"silu":       {-0.2689414214, 0, 1.7615941560, 0.5},
	}
	for _, f := range nn.Activations() {
		got := []float64{f.Value(-1), f.Value(0), f.Value(2), f.Slope(0, f.Value(0))}
		reference.Close(t, f.Name, got, want[f.Name], 1e-9)
	}
}

func TestSoftplusAndSiLUAgreeWithPyTorch(t *testing.T) {
	// Each row is z, f(z) and f′(z), from PyTorch 1.13 in float64.
	softplus := [][3]float64{
		{-1e300, 0, 0},
		{-800, 0, 0},
		{-30, 9.357622968839737e-14, 9.3576229688393e-14},
		{-5, 0.006715348489118068, 0.006692850924284856},
		{0.5, 0.9740769841801067, 0.6224593312018546},
		{10, 10.000045398899218, 0.9999546021312976},
		{800, 800, 1},
		{1e300, 1e300, 1},
	}
	silu := [][3]float64{
		{-1e300, 0, 0},
		{-800, 0, 0},
		{-30, -2.8072868906517896e-12, -2.713710660963134e-12},
		{-5, -0.03346425462142428, -0.026547432429665917},
		{0.5, 0.3112296656009273, 0.7399611873026519},
		{10, 9.999546021312975, 1.0004085602086568},
		{800, 800, 1},
		{1e300, 1e300, 1},
	}
	check := func(f nn.Activation, rows [][3]float64) {
		for _, row := range rows {
			a := f.Value(row[0])
			reference.Close(t, f.Name, []float64{a}, row[1:2], 1e-14*math.Abs(row[1]))
			reference.Close(t, f.Name+"′", []float64{f.Slope(row[0], a)}, row[2:], 1e-14*math.Abs(row[2]))
		}
	}
	check(nn.Softplus(), softplus)
	check(nn.SiLU(), silu)
}

func TestLossValues(t *testing.T) {
	// Two equal patterns with outputs (0, ln 3) and targets (0, 1), worked by hand.
	squared := (math.Log(3) - 1) * (math.Log(3) - 1)
	want := map[string]float64{
		"sse":                  2 * squared,
		"half-sse":             squared,
		"mse":                  squared / 2,
		"cross-entropy":        -math.Log(0.75),
		"binary-cross-entropy": -(math.Log(0.5) + math.Log(0.75)) / 2,
	}
	for _, loss := range nn.Losses() {
		got := loss.Scale(2, 2) * 2 * loss.Term([]float64{0, math.Log(3)}, []float64{0, 1})
		reference.Close(t, loss.Name, []float64{got}, []float64{want[loss.Name]}, 1e-15)
	}
}

func TestDescentAgreesWithPyTorch(t *testing.T) {
	run := reference.GradientDescent(t)
	descent := nn.Descent{Rate: run.Rate, Frozen: []bool{false, true, false, true}}
	var path [][]float64
	stop := descent.Run(oneOneOne(), []float64{run.Start[0], 0, run.Start[1], 0}, 500, func(p []float64, loss float64) {
		path = append(path, []float64{p[0], p[2], loss})
	})
	if stop != nn.Completed || len(path) != 501 {
		t.Fatalf("stop %v after %d points, want all 501", stop, len(path))
	}
	for _, row := range run.Rows {
		reference.Close(t, "w1, w2, TSS", path[int(row[0])], row[1:], 1e-9)
	}
}

func TestDescentStopsBeforeItsNumbersStopBeingFinite(t *testing.T) {
	task := oneOneOne()
	task.Network.Layers = []nn.Layer{{Units: 1, Activation: nn.Linear()}}
	stop := nn.Descent{Rate: 100}.Run(task, []float64{3, 0}, 1000, func(_ []float64, loss float64) {
		if math.IsNaN(loss) || math.IsInf(loss, 0) {
			t.Fatalf("visited a loss of %v", loss)
		}
	})
	if stop != nn.Diverged {
		t.Errorf("stop = %v, want Diverged", stop)
	}
}

func TestIndexLocatesEveryParameter(t *testing.T) {
	network := nn.Network{Inputs: 3, Layers: []nn.Layer{{Units: 2}, {Units: 4}}}
	params := make([]float64, network.Size())
	for i := range params {
		params[i] = float64(i)
	}
	weight := network.Index(nn.Parameter{Layer: 1, Unit: 2, Input: 1})
	bias := network.Index(nn.Parameter{Layer: 1, Unit: 3, Input: nn.Bias})
	got := []float64{
		float64(len(params)),
		float64(weight), network.Weights(params, 1)[2][1],
		float64(bias), network.Biases(params, 1)[3],
	}
	reference.Close(t, "size and indices", got, []float64{20, 13, 13, 19, 19}, 0)
}

func BenchmarkDescentStep(b *testing.B) {
	nn.Descent{Rate: 2}.Run(oneOneOne(), []float64{-2, 0, 6, 0}, b.N, func([]float64, float64) {})
}

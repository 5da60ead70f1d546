package plot_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded/edit"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func TestFates(t *testing.T) {
	t.Parallel()
	const decaying = "start = [3, 4]\nrate = 0.1\nweight_decay = 0.5"
	for _, c := range []struct {
		formula, path string
		want          plot.Outcome
	}{
		{reference.TSSWithCarets, "start = [-2, 6]", plot.Descending},
		{reference.TSSWithCarets, "start = [0, 0]", plot.AtSaddle},
		{"x^2 + y^2", "start = [3, 4]\nrate = 0.1", plot.AtMinimum},
		{"x^2 + y^2", "start = [0, 0]", plot.AtMinimum},
		{"x^2 + 0y", "start = [2, 0]", plot.AtMinimum},
		{"x^4 + y^4", "start = [0, 0]", plot.AtMinimum},
		{"x^4 + y^4", "start = [3, 4]", plot.Descending},
		{"x^4 + y^4 - 3x^2y^2", "start = [0, 0]", plot.AtSaddle},
		{"x^3 + y^2", "start = [1, 1]\nrate = 0.02", plot.Descending},
		{"x^3 + y^2", "start = [0, 1]\nrate = 0.1", plot.Levelled},
		{"x^7 + y^2", "start = [0, 1]\nrate = 0.1", plot.Levelled},
		{"(1-x)^2 + 100(y-x^2)^2", "start = [0.9, 0.81]\nrate = 1e-5", plot.Descending},
		{"abs(x) + abs(y)", "start = [3, 4]\nrate = 0.5", plot.AtMinimum},
		{"abs(x) + 0y", "start = [0.3, 0]\nrate = 1", plot.Bouncing},
		{"sign(x) + x^2 + 0y", "start = [3, 0]\nrate = 0.02", plot.Levelled},
		{"exp(-x) + y^2", "start = [9, 4]\nrate = 0.1", plot.Descending},
		{"exp(-99x) + y^2", "start = [9, 4]\nrate = 0.1", plot.Levelled},
		{"-exp(-99(x^2 + y^2))", "start = [9, 4]\nrate = 0.1", plot.Levelled},
		{"x^10 + y^2", "start = [0, 0.5]\nrate = 1e-3", plot.Descending},
		{"(y - x^2)^2", "start = [1, 1.0000003]\nrate = 0", plot.AtMinimum},
		{"(x y - 1)^2", "start = [2, 0.5000003]\nrate = 0", plot.AtMinimum},
		{"1 + exp(-x)/1e3 + y^2", "start = [5, 0]\nrate = 0.9", plot.Descending},
		{"x^2 - y^2", "start = [3, 0]\nrate = 0.1", plot.AtSaddle},
		{"-x^2 - y^2", "start = [0, 0]", plot.AtMaximum},
		{"(x-2)^2 + y^2", decaying, plot.AtDecayedMinimum},
		{"(x-1)^2 + y^2", decaying + "\noptimizer = 'adam'", plot.AtDecayedMinimum},
		{"relu(x) + 0y", "start = [0.5, 0]\nrate = 1e-2\noptimizer = 'momentum'\nmomentum = 0.999", plot.Left},
		{"relu(x) + 0y", "start = [0.01, 0]\nrate = 1e-4\noptimizer = 'momentum'\nmomentum = 0.999",
			plot.Coasting},
		{"x^2 + y^2", "start = [1e-9, 0]\nrate = 1.01", plot.Climbing},
		{"x^2 + y^2", "start = [3, 4]\nrate = 1", plot.Bouncing},
		{"x + y", "start = [3, 4]\nrate = 0.1", plot.Left},
		{"x^2 + y^2", "start = [30, 4]\nrate = 0", plot.Outside},
		{"x^2 + y^2", "start = [3, 4]\nrate = 1.1", plot.Diverging},
		// Each step doubles x, whose square overflows at 2^512.
		{"x^2 + 0y", "start = [1048576, 0]\nrate = 1.5", "diverged at step 492"},
		{"x + 0sqrt(x)", "start = [2.5, 0]\nrate = 1", "undefined at step 3"},
		{"ln(x)", "start = [-1, 0]", "undefined at step 0"},
	} {
		terrain, paths, _ := build(t, fixture.Formula(t, c.formula, "[[path]]", c.path))
		got := terrain.Outcome(paths[0], 500)
		if got != c.want {
			t.Errorf("%s with %q: %s, want %s", c.formula, c.path, got, c.want)
		}
	}
}

// family is a surface over u and v, which are x and y moved and turned.
type family struct {
	formula string
	// distance is how far a point is from the nearest minimum, or nil if there is none.
	distance func(u, v float64) float64
	// reached says that some optimizer gets there in the steps that it is given.
	reached bool
}

func families() []family {
	fromOrigin := math.Hypot
	fromLine := func(u, _ float64) float64 { return math.Abs(u) }
	return []family{
		{"U^2 + 5V^2", fromOrigin, true},
		{"1000 + U^2 + V^2", fromOrigin, true},
		{"U^2 + V^2/1e7", fromOrigin, false},
		{"U^4 + V^4", fromOrigin, false},
		{"U^2 + V^6", fromOrigin, false},
		{"abs(U) + abs(V)", fromOrigin, false},
		{"U^2", fromLine, true},
		{"3 + U^2", fromLine, true},
		{"abs(U)", fromLine, false},
		{"(U^2 + V^2 - 4)^2/20", func(u, v float64) float64 { return math.Abs(math.Hypot(u, v) - 2) }, true},
		{"sin(U V)", func(u, v float64) float64 {
			return math.Abs(math.Remainder(u*v+math.Pi/2, 2*math.Pi)) / math.Hypot(u, v)
		}, true},
		{"(U^2 - 1)^2/8 + V^2", func(u, v float64) float64 { return math.Hypot(math.Abs(u)-1, v) }, true},
		{"U^3/9 + V^2", nil, false},
		{"U^5/99 + V^2", nil, false},
		{"U^2 - V^2", nil, false},
		{"U^2 + V/1e9", nil, false},
		{"exp(-U) + V^2", nil, false},
		{"1 + exp(-30U) + V^2", nil, false},
		{"tanh(9U) + abs(V)", nil, false},
		{"exp(-9U^2 - 9V^2)", nil, false},
	}
}

func TestAMinimumIsClaimedOnlyWhereThereIsOne(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 6))
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
	for _, f := range families() {
		for round := range 3 {
			sin, cos := math.Sincos(float64(min(round, 1)) * between(0, 7))
			x0, y0 := between(-2, 2), between(-2, 2)
			u := fmt.Sprintf("(%v*(x - %v) + %v*(y - %v))", cos, x0, sin, y0)
			v := fmt.Sprintf("(%v*(x - %v) + %v*(y - %v))", -sin, x0, cos, y0)
			start := fmt.Sprintf("start = [%v, %v]", x0+between(0.5, 2), y0+between(-2, 2))
			s := fixture.Formula(t, spelled(f.formula, u, v), "[training]", "steps = 1500",
				"[[path]]", start, "optimizer = 'all'", "rate = 0.05")
			claimed := false
			for _, path := range plot.New(s, nil).Paths {
				for step := 0; step <= path.Steps(); step += 125 {
					if path.Outcome(step) == plot.AtSaddle && f.distance != nil &&
						!strings.Contains(f.formula, "- 1)^2/8") {
						t.Errorf("%s, round %d: %s claims a saddle", f.formula, round, path.Descent.Optimizer)
					}
					if !path.Outcome(step).AtMinimum() {
						continue
					}
					claimed = true
					x, y := path.Points[step].X-x0, path.Points[step].Y-y0
					if f.distance == nil || f.distance(cos*x+sin*y, cos*y-sin*x) > 1.1e-3 {
						t.Errorf("%s, round %d: %s claims a minimum at %v",
							f.formula, round, path.Descent.Optimizer, path.Points[step])
					}
				}
			}
			if f.reached && !claimed {
				t.Errorf("%s, round %d: no path is said to reach a minimum", f.formula, round)
			}
		}
	}
}

func spelled(formula, u, v string) string {
	return strings.NewReplacer("U", u, "V", v).Replace(formula)
}

func TestEqualMinimaGetOneWordInAnyPlot(t *testing.T) {
	t.Parallel()
	s := fixture.Formula(t, "sin(x y)")
	random := rand.New(rand.NewPCG(4, 5))
	s.Paths, s.Training.Rate, s.Training.Steps = nil, new(0.005), 5000
	for range 100 {
		start := []float64{(1.5 + 7*random.Float64()) * float64(1-2*random.IntN(2)), 1.5 + 7*random.Float64()}
		s.Paths = append(s.Paths, scene.Path{Start: start})
	}
	for _, reach := range []float64{20, 1e4} {
		s.Surface.X.Range, s.Surface.Y.Range = []float64{-reach, reach}, []float64{-reach, reach}
		terrain, paths, _ := build(t, s)
		for i, path := range paths {
			outcome := terrain.Outcome(path, 5000)
			if outcome != plot.AtMinimum {
				t.Errorf("within ±%v, path %d is %s at %v", reach, i+1, outcome, path.Points[5000])
			}
		}
	}
}

func TestNoPathFindsAMinimumInAnEndlessValley(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	starts := []scene.Path{{Start: []float64{-2, 6}}, {Start: []float64{2, -4}}, {Start: []float64{60, -2}}}
	s = edit.Race(s, starts, nn.Optimizers()[:6])
	s.Training.Steps = 20_000
	for i, path := range plot.New(s, nil).Paths {
		for step := 0; step <= 20_000; step += 500 {
			if path.Outcome(step).AtMinimum() {
				t.Fatalf("path %d claims a minimum at %v", i+1, path.Points[step])
			}
		}
	}
}

func TestWeightDecayHasItsOwnMinimum(t *testing.T) {
	t.Parallel()
	// Coupled, 2(x − 4) + x/2 = 0. AdamW's decay cancels a whole step at x = 1/λ.
	for optimizer, want := range map[string]float64{"gd": 3.2, "momentum": 3.2, "adagrad": 3.2, "adamw": 2} {
		s := fixture.Formula(t, "(x-4)^2 + y^2", "[training]", "steps = 20000",
			"[[path]]", "start = [1, 0]", "rate = 0.1", "weight_decay = 0.5", fmt.Sprintf("optimizer = %q", optimizer))
		path := plot.New(s, nil).Paths[0]
		reference.Close(t, optimizer, []float64{path.Points[20000].X}, []float64{want}, 1e-3)
		if path.Outcome(20000) != plot.AtDecayedMinimum || path.Outcome(3).AtRest() {
			t.Errorf("%s is %s, and at last %s", optimizer, path.Outcome(3), path.Outcome(20000))
		}
	}
}

// trainedOn is the path of a model without hidden units on a table of numbers.
func trainedOn(t *testing.T, table, more string) plot.Path {
	t.Helper()
	folder := t.TempDir()
	err := os.WriteFile(filepath.Join(folder, "data.csv"), []byte(table), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	const text = "[model]\ndata = 'data.csv'\nhidden = [0]\n[training]\nsteps = 3000\noptimizer = 'gd'\n[[path]]\n"
	s, err := fixture.Filed(folder, text+more)
	if err != nil {
		t.Fatal(err)
	}
	return plot.New(s, nil).Paths[0]
}

func TestAModelIsJudgedInAllItsWeights(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 3))
	independent, repeated, separable := "a,b,c,y\n", "a,b,c,y\n", "a,b,y\n"
	for range 40 {
		a, b, c := random.NormFloat64(), random.NormFloat64(), random.NormFloat64()
		y := a - 2*b + 0.3*random.NormFloat64()
		independent += fmt.Sprintf("%v,%v,%v,%v\n", a, b, c, y)
		repeated += fmt.Sprintf("%v,%v,%v,%v\n", a, b, 2*b, y)
		separable += fmt.Sprintf("%v,%v,%v\n", a, b, a > 0)
	}
	for _, c := range []struct {
		name, table, path string
		want              []plot.Outcome
	}{
		{"least squares", independent, "rate = 0.1", []plot.Outcome{plot.AtMinimum}},
		{"a repeated feature", repeated, "rate = 0.1", []plot.Outcome{plot.AtMinimum}},
		{"a low rate", independent, "rate = 1e-4", []plot.Outcome{plot.Descending}},
		{"no rate", independent, "rate = 0", []plot.Outcome{plot.Levelled}},
		{"batches", independent, "rate = 0.1\nbatch = 4", []plot.Outcome{plot.Bouncing}},
		{"separable classes", separable, "optimizer = 'adam'\nrate = 3",
			[]plot.Outcome{plot.Descending, plot.Levelled}},
		{"decay", separable, "rate = 0.5\nweight_decay = 0.1", []plot.Outcome{plot.AtDecayedMinimum}},
	} {
		path := trainedOn(t, c.table, c.path)
		if !slices.Contains(c.want, path.Outcome(3000)) || path.Outcome(2).AtMinimum() {
			t.Errorf("%s: %s, and at last %s; want %s", c.name, path.Outcome(2), path.Outcome(3000), c.want)
		}
	}
}

func TestANetworkWhoseSurfaceMovesIsJudgedInAllItsWeights(t *testing.T) {
	t.Parallel()
	layer := func(activation string, weights ...[]float64) scene.Layer {
		return scene.Layer{Weights: weights, Biases: make([]float64, len(weights)), Activation: activation}
	}
	patterns := []scene.Pattern{
		{Input: []float64{1}, Target: []float64{0.5}}, {Input: []float64{-1}, Target: []float64{-0.3}},
	}
	for _, c := range []struct {
		name   string
		layers []scene.Layer
		want   plot.Outcome
	}{
		{"an exact fit", []scene.Layer{
			layer("tanh", []float64{0.5}, []float64{-0.2}), layer("linear", []float64{0.3, 0.1}),
		}, plot.AtMinimum},
		{"no weights", []scene.Layer{layer("tanh", []float64{0}), layer("linear", []float64{0})}, plot.AtSaddle},
		{"a unit that is off", []scene.Layer{
			{Weights: [][]float64{{0.1}}, Biases: []float64{-1}, Activation: "relu"}, layer("linear", []float64{1}),
		}, plot.Levelled},
	} {
		s := fixture.SceneOf(t, scene.Network{Loss: "half-sse", Layers: c.layers, Patterns: patterns})
		s.Paths, s.Training.Rate = []scene.Path{{}}, new(0.2)
		land := plot.New(s, nil)
		outcome := land.Paths[0].Outcome(land.Scene.LastStep())
		if outcome != c.want || !land.Moving {
			t.Errorf("%s: %s, want %s", c.name, outcome, c.want)
		}
	}
}

func TestAPathOnAStoredGridFindsItsMinimum(t *testing.T) {
	t.Parallel()
	table := "x,y,loss\n"
	for i := range 81 {
		x, y := float64(i%9-4), float64(i/9-4)
		table += fmt.Sprintf("%v,%v,%v\n", x, y, (x-0.3)*(x-0.3)+2*y*y)
	}
	folder := t.TempDir()
	err := os.WriteFile(filepath.Join(folder, "grid.csv"), []byte(table), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	s, err := fixture.Filed(folder, "[surface]\nfile = 'grid.csv'\n[[path]]\nstart = [3, 3]\nrate = 0.1")
	if err != nil {
		t.Fatal(err)
	}
	path := plot.New(s, nil).Paths[0]
	if path.Outcome(5) != plot.Descending || path.Outcome(path.Steps()) != plot.AtMinimum {
		t.Errorf("%s, and at last %s", path.Outcome(5), path.Outcome(path.Steps()))
	}
}

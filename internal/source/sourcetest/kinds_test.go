package sourcetest_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/loaded"
	"errorscape/internal/platform/offscreen"
	"errorscape/internal/plot"
	"errorscape/internal/source"
	"errorscape/internal/source/gpu"
	"errorscape/internal/source/sourcetest"
	"errorscape/internal/source/stored"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/render"
)

func shaders(t *testing.T) map[source.Backend]source.Sampler {
	release, err := offscreen.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	samplers := map[source.Backend]source.Sampler{}
	for _, backend := range gpu.Backends(render.CurrentDriver()) {
		if backend != source.CPU {
			sampler := gpu.NewSampler(backend)
			t.Cleanup(sampler.Release)
			samplers[backend] = sampler
		}
	}
	return samplers
}

func sourceOf(t *testing.T, s loaded.Scene) source.Source {
	t.Helper()
	land := plot.New(s, nil)
	if err := land.Err(); err != nil {
		t.Fatal(err)
	}
	return land.Surface(0, 0).Source()
}

// runOnText runs the suite on a scene's text. Each variant replaces one piece of it by another.
func runOnText(t *testing.T, folder, text string, replacements map[string][2]string) {
	open := func(t *testing.T, text string) source.Source {
		t.Helper()
		s, err := fixture.Filed(folder, text)
		if err != nil {
			t.Fatal(err)
		}
		return sourceOf(t, s)
	}
	variants := map[string]source.Source{}
	for name, pair := range replacements {
		variants[name] = open(t, strings.Replace(text, pair[0], pair[1], 1))
	}
	sourcetest.Run(t, sourcetest.Subject{
		Open:     func(t *testing.T) source.Source { return open(t, text) },
		Variants: variants,
		X:        [2]float64{-2, 2},
		Y:        [2]float64{-1, 1},
		Shaders:  shaders,
	})
}

func TestMinimal(t *testing.T) {
	sourcetest.Run(t, sourcetest.Subject{
		Open:     func(*testing.T) source.Source { return &sourcetest.Minimal{} },
		Variants: map[string]source.Source{"the level": &sourcetest.Minimal{Level: 1}},
		X:        [2]float64{-2, 2},
		Y:        [2]float64{-1, 1},
	})
}

const network = `[surface]
x.parameter = 'W1[1,1]'
y.parameter = 'W2[1,1]'
pattern = 0
[network]
loss = 'sse'
[[network.layer]]
weights = [[0.5, 0.25], [-0.3, 0.8]]
biases = [0.1, 0.2]
activation = 'relu'
[[network.layer]]
weights = [[0.7, -0.4]]
biases = [0.05]
activation = 'sigmoid'
[[network.pattern]]
input = [1, 0.5]
target = [0.9]
[[network.pattern]]
input = [2, -1]
target = [0]
`

func TestNetwork(t *testing.T) {
	runOnText(t, t.TempDir(), network, map[string][2]string{
		"a held weight": {"0.25", "0.2500001"},
		"a bias":        {"0.05", "0.06"},
		"an activation": {"relu", "tanh"},
		"the loss":      {"sse", "mse"},
		"an input":      {"[2, -1]", "[2, -2]"},
		"a target":      {"[0.9]", "[1]"},
		"the x axis":    {"W1[1,1]", "W1[1,2]"},
		"the y axis":    {"W2[1,1]", "b2[1]"},
		"the pattern":   {"pattern = 0", "pattern = 1"},
	})
}

func TestOnePatternOfANetwork(t *testing.T) {
	alone := strings.Replace(network, "pattern = 0", "pattern = 1", 1)
	runOnText(t, t.TempDir(), alone, map[string][2]string{"the pattern": {"pattern = 1", "pattern = 2"}})
}

func TestFormula(t *testing.T) {
	const text = "[surface]\nformula = 'a sin(x) + 2 exp(y) + x^2 y'\nparameters = { a = 3 }"
	runOnText(t, t.TempDir(), text, map[string][2]string{
		"a parameter":                    {"a = 3", "a = 4"},
		"a number":                       {"2 exp", "2.5 exp"},
		"a number, by less than float32": {"2 exp", "2.000000000001 exp"},
		"a function":                     {"sin", "cos"},
		"an operator":                    {"+ x", "- x"},
		"a variable":                     {"sin(x)", "sin(y)"},
		"a power":                        {"x^2", "x^3"},
	})
}

// table is a wave at 9 × 5 samples, with a recorded path on it and another above it.
func table() *gridfile.Grid {
	grid := &gridfile.Grid{X: []float64{-4, -3, -2, -1, 0, 1, 2, 3, 4}, Y: []float64{-2, -1, 0, 1, 2}}
	for _, y := range grid.Y {
		for _, x := range grid.X {
			grid.Heights = append(grid.Heights, 3+math.Sin(x/2)+y/2)
		}
	}
	grid.Paths = []gridfile.Path{
		{Steps: [][]float64{{-1, 0.5}, {0.5, 0.5}}},
		{Steps: [][]float64{{0, 0, 9}, {1, 1, 8}}},
	}
	return grid
}

func TestStored(t *testing.T) {
	changed := func(change func(*gridfile.Grid)) source.Source {
		grid := table()
		change(grid)
		return stored.NewSource(grid)
	}
	sourcetest.Run(t, sourcetest.Subject{
		Open: func(*testing.T) source.Source { return stored.NewSource(table()) },
		Variants: map[string]source.Source{
			"a height":  changed(func(g *gridfile.Grid) { g.Heights[22] += 1e-9 }),
			"an x":      changed(func(g *gridfile.Grid) { g.X[4] = 0.1 }),
			"a y":       changed(func(g *gridfile.Grid) { g.Y[2] = 0.1 }),
			"the scale": stored.NewSource(table()).InLogarithms(1),
		},
		X: [2]float64{-2, 2},
		Y: [2]float64{-1, 1},
	})
}

func TestStoredLine(t *testing.T) {
	line := func(train, test float64) *stored.Line {
		x := []float64{-2, 0, 1, 2}
		metrics := gridfile.Metrics{
			{X: x, Heights: []float64{4, train, 2, 5}, Names: [3]string{2: "train loss"}},
			{X: x, Heights: []float64{5, test, 3, 6}, Names: [3]string{2: "test loss"}},
		}
		return stored.NewLine(metrics, metrics[0])
	}
	sourcetest.Run(t, sourcetest.Subject{
		Open: func(*testing.T) source.Source { return line(1, 2) },
		Variants: map[string]source.Source{
			"a height":  line(1.5, 2),
			"the scale": line(1, 2).InLogarithms(1),
		},
		X: [2]float64{-2, 2},
		Y: [2]float64{-1, 1},
	})
}

func TestPerceptronOnATestSetThroughThreeModels(t *testing.T) {
	folder := t.TempDir()
	reference.CopySeeds(t, folder)
	const text = "[model]\ndata = 'train.csv'\ntest = 'test.csv'\nactivation = 'relu'\ndirections = 'through'\n" +
		"weights = ['seed1.safetensors', 'seed2.safetensors', 'seed3.safetensors']\nheight = 'test-loss'"
	runOnText(t, folder, text, map[string][2]string{
		"the test set":   {"test.csv", "data.csv"},
		"the rows":       {"test-loss", "loss"},
		"the metric":     {"test-loss", "test-error"},
		"a model":        {"seed2.safetensors", "sgd"},
		"the directions": {"through", "hessian"},
	})
}

func TestPerceptronFromCheckpoints(t *testing.T) {
	folder := t.TempDir()
	reference.CopyModels(t, folder)
	runOnText(t, folder, fixture.Checkpoints+"directions = 'pca'\n", map[string][2]string{
		"the metric":     {"directions", "height = 'error'\ndirections"},
		"the directions": {"'pca'", "'random'"},
		"the seed":       {"'pca'", "'random'\n[training]\nseed = 1"},
		"the plane":      {"directions = 'pca'", "[surface]\nx.parameter = 'b1[1]'\ny.parameter = 'b1[2]'"},
	})
}

func TestPerceptronTrainedHere(t *testing.T) {
	folder := t.TempDir()
	for name, last := range map[string]float64{"data.csv": 0.5, "other.csv": 0.51} {
		rows := "a,b,y\n"
		for i := range 20 {
			rows += fmt.Sprintf("%v,%v,%v\n", math.Sin(float64(i)), math.Cos(float64(3*i)), math.Sin(float64(2*i)))
		}
		rows += fmt.Sprintf("0.1,0.2,%v\n", last)
		if err := os.WriteFile(filepath.Join(folder, name), []byte(rows), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const text = "[model]\ndata = 'data.csv'\nhidden = [3]\nactivation = 'tanh'\n[training]\nsteps = 10\n[[path]]\n"
	runOnText(t, folder, text, map[string][2]string{
		"one number of the data": {"data.csv", "other.csv"},
		"the shape":              {"[3]", "[4]"},
		"the activation":         {"tanh", "sigmoid"},
		"the steps":              {"10", "11"},
	})
}

func TestPenalisedSources(t *testing.T) {
	const penalty = "[penalty]\nl1 = 0.375\nl2 = 0.625\n"
	folder := t.TempDir()
	reference.CopyModels(t, folder)
	for name, text := range map[string]string{
		"formula": "[surface]\nformula = 'sin(x) + x y'\n",
		"network": network,
		"model":   fixture.Checkpoints + "directions = 'pca'\n",
	} {
		t.Run(name, func(t *testing.T) {
			runOnText(t, folder, text+penalty, map[string][2]string{"L1": {"0.375", "0.5"}, "L2": {"0.625", "0.5"}})
		})
	}
}

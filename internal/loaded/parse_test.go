package loaded_test

import (
	"slices"
	"strings"
	"testing"

	"errorscape/assets"
	"errorscape/internal/loaded"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func parse(t *testing.T, text string) loaded.Scene {
	t.Helper()
	s, err := loaded.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestBuiltInsDescribeThemselves(t *testing.T) {
	t.Parallel()
	for _, name := range assets.SceneNames() {
		if s := fixture.Scene(t, name); s.Description == "" {
			t.Errorf("%s has no description", name)
		}
	}
}

func TestMinimalSceneGetsAPlaneAndAPath(t *testing.T) {
	t.Parallel()
	s := parse(t, reference.MinimalScene())
	reference.Close(t, "parameters", s.Params(), []float64{3, -2, 0, 3, -2, 3, 2, -1, -2, -1.5, 1.5, 1, -2}, 0)
	x, y := s.Plane()
	if x != (nn.Parameter{}) || y != (nn.Parameter{Layer: 1}) || !slices.Equal(s.StartOf(s.Paths[0]), s.Params()) {
		t.Errorf("the plane is %v, %v, and the paths are %v", x, y, s.Paths)
	}
}

func TestOneNamedAxisGetsAnotherBesideIt(t *testing.T) {
	t.Parallel()
	for _, axis := range []string{"x.parameter = 'W2[1,1]'", "y.parameter = 'W1[1,1]'"} {
		x, y := parse(t, reference.MinimalScene()+"[surface]\n"+axis).Plane()
		if x != (nn.Parameter{Layer: 1}) || y != (nn.Parameter{}) {
			t.Errorf("%s gives the plane %v, %v", axis, x, y)
		}
	}
}

func TestFrozenTakesKindsAndNames(t *testing.T) {
	t.Parallel()
	for list, want := range map[string][]int{
		`"biases"`:           {8, 9, 12},
		`"weights", "b2[1]"`: {0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12},
		`"W1[2,3]"`:          {6},
	} {
		var got []int
		s := parse(t, strings.Replace(reference.MinimalScene(), "frozen = []", "frozen = ["+list+"]", 1))
		for i, frozen := range s.Descent().Frozen {
			if frozen {
				got = append(got, i)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("frozen = [%s] freezes %v, want %v", list, got, want)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	const end = "frozen = []"
	for _, c := range []struct{ old, new, want string }{
		{"format = 1", "", "format = 1"},
		{"format = 1", "format = 2\nlater = true", "newer errorscape"},
		{"rate = 0.5", "rat = 0.5",
			`line 22: unknown key "training.rat" (did you mean "rate"?); expected one of optimizer, rate, momentum`},
		{"biases = [-2]", "bias = [-2]", `line 14: unknown key "network.layer.bias" (did you mean "biases"?)`},
		{"[training]", "[treaining]", `line 21: unknown key "treaining" (did you mean "training"?)`},
		{"title =", "colour =", `line 2: unknown key "colour"; expected one of format, title`},
		{end, "[surface]\nx = { rang = [0, 1] }", `line 24: unknown key "surface.x.rang" (did you mean "range"?)`},
		{"rate = 0.5", `rate = "fast"`, "line 22, column 8: training.rate: expected a number"},
		{"[[1.5, 1]]", "[1.5, 1]",
			"line 13, column 12: network.layer.weights: expected a row of numbers for each unit"},
		{"target = [0]", "target = 0", "line 19, column 10: network.pattern.target: expected a list of numbers"},
		{end, "[surface]\nx = { range = 3 }", "surface.x.range: expected a list of numbers"},
		{end, "[surface]\nx = 3", "surface.x: expected a table with the keys parameter, range, label"},
		{"[training]", "[[training]]", "line 21, column 3: training: expected a table"},
		{"biases = [-2]", "biases = [−2]", "line 14, column 11: expected a plain -"},
		{`"relu"`, "“relu”", "straight quotes"},
		{"rate = 0.5", "rate = .5", "a digit before the point"},
		{"biases = [-2]", "biases = [-.2]", "a digit before the point"},
		{"rate = 0.5", "rate = 1/2", "found a fraction"},
		{"[[1.5, 1]]", "[1.5; 1]", "a row of numbers for each unit"},
		{"biases = [-2]", "biases = [[-2]]", "line 14: network.layer 2: biases: expected a list of numbers"},
		{"[[1.5, 1]]", "[[[1.5], [1]]]", "line 13: network.layer 2: weights: expected a row of numbers"},
		{"target = [0]", "target = [[0]]", "line 19: network.pattern 1: target: expected a list of numbers"},
		{"rate = 0.5", "rate = [0.5]", "line 22"},
		{end, "[surface]\nx = { range = [[1], [2]] }", "line 24: surface.x.range: expected a list of numbers"},
		{"rate = 0.5", "rate = nan", "line 22: training.rate"},
		{"rate = 0.5", "steps = 2000000", "training.steps"},
		{"[-2, 3, 2, -1]", "\n[-2, 3, 2]", "line 9: network.layer 1: weights, row 2: expected 4 numbers"},
		{"[[1.5, 1]]", "[[1.5, 1, 2]]", "line 13: network.layer 2: weights, row 1: expected 2 numbers"},
		{"[[1.5, 1]]", "[]", "network.layer 2: weights"},
		{"biases = [-2]", "biases = [inf]", "network.layer 2: biases: expected finite"},
		{`"relu"`, `"rellu"`, "expected one of sigmoid, relu"},
		{`"sse"`, `"cross-entropy"`, "line 5: network.loss: cross-entropy needs an output for each class; " +
			"with one sigmoid output use binary-cross-entropy"},
		{"target = [0]", "target = [0, 1]", "line 19: network.pattern 1: target: expected 1 number "},
		{"Die Hard", `Die\u001b[2J`, "control character"},
		{end, `frozen = ["W3[1,1]"]`, "no parameter W3[1,1]"},
		{end, `frozen = ["W1[1,0]"]`, "no parameter W1[1,0]"},
		{end, "[surface]\nx.parameter = 'W2[1,1]'\ny.parameter = 'w2[1, 1]'", "same parameter"},
		{end, "[surface]\nx.parameter = 'b1[1,1]'", "surface.x.parameter"},
		{end, "[surface]\ny.range = [2, 1]", "surface.y.range: the range is empty"},
		{end, "[surface]\ngrid = [1, 5]", "surface.grid"},
		{end, "[[path]]\nstart = [1]", "path 1: start"},
		{end, "[[path]]\n[[path]]\nset = { 'b1[3]' = 1 }",
			"line 25: path 2: set: the 4-2-1 network has no parameter b1[3]"},
		{end, "[surface]\npattern = 2", "surface.pattern: expected a pattern from 1 to 1"},
		{end, "[picture]\npanel = 'derivation'", "one unit each"},
		{end, "[notation]\nloss = '\\input{x}'", "line 24: notation.loss: expected up to 8 Latin or Greek letters"},
		{end, "[lesson]\nscene = 'xor'\nset = { x = 1 }", "line 25: lesson.set: there is no input x"},
		{end, "[lesson]\nscene = 'other.toml'", "lesson.scene"},
	} {
		_, err := loaded.Parse([]byte(strings.Replace(reference.MinimalScene(), c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: error %q, want one with %q", c.new, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range assets.SceneNames() {
		text, _ := assets.Scene(name)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		s, err := loaded.Parse(text)
		if err == nil && s.Traits().HasLesson && len(s.Task().Record(s.Params()).Gradient) != len(s.Descent().Frozen) {
			t.Error("an accepted scene disagrees with itself on the number of parameters")
		}
	})
}

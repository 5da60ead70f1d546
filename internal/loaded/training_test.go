package loaded_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

const bowl = "format = 1\n[surface]\nformula = 'x^2 + y^2'\n"

// descents spells each path's optimizer, rate and momentum.
func descents(s loaded.Scene) string {
	var all []string
	for _, path := range s.Paths {
		d := s.DescentOf(path)
		all = append(all, fmt.Sprint(d.Optimizer, " ", d.Rate, " ", d.Momentum))
	}
	return strings.Join(all, ", ")
}

func TestAPathTakesWhatItLacksFromTraining(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, want string }{
		{"[training]\noptimizer = 'Adam'\nrate = 0.3", "Adam 0.3 0"},
		{
			"[training]\nrate = 0.3\n[[path]]\n[[path]]\noptimizer = 'adam'\n[[path]]\nrate = 2",
			"GD 0.3 0, Adam 0.3 0, GD 2 0",
		},
		{"[training]\nrate = 0.3\nrates = { adam = 1 }\n[[path]]\noptimizer = 'adam'", "Adam 1 0"},
		{
			"[training]\nmomentum = 0.5\n[[path]]\n[[path]]\noptimizer = 'momentum'\nrate = 1",
			"GD 0.02 0, Momentum 1 0.5",
		},
		{
			"[training]\noptimizer = 'nesterov'\nmomentum = 0.5\nrate = 1\n" +
				"[[path]]\nmomentum = 0\n[[path]]\nhidden = true",
			"Nesterov 1 0, Nesterov 1 0.5",
		},
		{"[training]\nrate = 0.3\nrates = { gd = 1 }\n[[path]]\n[[path]]\noptimizer = 'adam'", "GD 1 0, Adam 0.3 0"},
		{
			"[training]\noptimizer = 'all'",
			"GD 0.02 0, Momentum 0.005 0.9, Nesterov 0.005 0.9, " +
				"Adagrad 0.5 0, RMSprop 0.05 0, Adam 0.1 0, AdamW 0.1 0",
		},
	} {
		if got := descents(parse(t, bowl+c.text)); got != c.want {
			t.Errorf("%q gives %s, want %s", c.text, got, c.want)
		}
	}
}

func TestMistakesInFormulaScenesAreNamed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, want string }{
		{"format = 1\n[surface]\nformula = 'x + sinn(y)'", `line 3: surface.formula: column 5: unknown name "sinn"`},
		{
			"format = 1\n[surface]\nformula = 'a x'",
			`line 3: surface.formula: a needs a value; add parameters = { "a" = 1 }`,
		},
		{bowl + "parameters = { b = 1 }", `line 4: surface.parameters: the formula has no parameter "b"`},
		{bowl + "z.range = [1, 0]", "line 4: surface.z.range: the range is empty"},
		{bowl + "z.scale = 'ln'", "linear, log"},
		{bowl + "pattern = 1", "a formula has no patterns"},
		{bowl + "[network]\nloss = 'mse'", "line 4: network: this is for a network"},
		{bowl + "[training]\nmomentum = 0.9", "line 5: training.momentum: the optimizer gd has no such setting"},
		{bowl + "[training]\nbatch = 1", "no patterns"},
		{bowl + "[training]\nrates = { sgd = 1 }", "line 5: training.rates: expected one of gd, momentum"},
		{bowl + "[training]\nbeta1 = 'high'", "training.beta1: expected a number"},
		{bowl + "[[path]]\noptimiser = 'adam'", `(did you mean "optimizer"?)`},
		{bowl + "[[path]]\nset = { w1 = 1 }", "the surface is a formula"},
		{bowl + "[picture]\npanel = 'cycle'", "a lesson needs a network"},
		{bowl + "[picture]\ncolours = 'jet'", "viridis"},
		{
			bowl + "[[path]]\noptimizer = 'all'\n[[path]]\noptimizer = 'adam'\nbeta2 = 1",
			"line 8: path 2: beta2: expected a number from 0 to just under 1",
		},
		{bowl + strings.Repeat("[[path]]\noptimizer = 'all'\n", 15), "at most 100 paths"},
	} {
		if _, err := loaded.Parse([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.90q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestARaceStartsTogetherAndMovesTogether(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	other := s.Paths[2]
	s = edit.Race(s, s.Paths[:1], nn.Optimizers())
	for i, run := range reference.Runs(t) {
		if d := s.DescentOf(s.Paths[i]); d.Rate != run.Rate || scene.NameOf(d.Optimizer) != run.Optimizer {
			t.Errorf("racer %d is %+v", i+1, d)
		}
	}
	s.Paths = append(s.Paths, other)
	moved, err := edit.MoveStart(s, 3, 1, 2)
	places := slices.Concat(moved.PlaceOf(moved.Paths[6]), s.PlaceOf(s.Paths[6]))
	if err != nil || len(edit.Starts(moved)) != 2 || !slices.Equal(places, []float64{1, 2, -2, 6}) {
		t.Errorf("the starts are %v, and were %v: %v", edit.Starts(moved), edit.Starts(s), err)
	}
}

func TestTuningOnePathOrAll(t *testing.T) {
	t.Parallel()
	s := parse(t, bowl+"[training]\nrates = { gd = 1, momentum = 2 }\n"+
		"[[path]]\n[[path]]\noptimizer = 'momentum'\nmomentum = 0.1")
	rate, momentum := scene.HyperparameterNamed("rate"), scene.HyperparameterNamed("momentum")
	one, _ := edit.Tune(s, 1, rate, 5)
	all, _ := edit.Tune(one, scene.EveryPath, rate, 7)
	all, _ = edit.Tune(all, scene.EveryPath, momentum, 0.6)
	got := descents(s) + "; " + descents(one) + "; " + descents(all)
	if got != "GD 1 0, Momentum 2 0.1; GD 1 0, Momentum 5 0.1; GD 7 0, Momentum 7 0.6" {
		t.Error(got)
	}
}

// On a·(x² + y²), plain descent is stable below a rate of 1/a.
func TestADefaultRateIsStableAndNotTimid(t *testing.T) {
	t.Parallel()
	for text, limit := range map[string]float64{
		"1e6(x^2 + y^2)": 1e-6, "(x^2 + y^2)/1000": 1000, "-exp(-x^2 - y^2)": 1, "x^2 + y^2 + 1/x": 1,
	} {
		if rate := fixture.Formula(t, text).Descent().Rate; rate >= limit || rate < limit/100 {
			t.Errorf("%s gets the rate %v", text, rate)
		}
	}
}

func TestASteepCornerThatNoPathReachesDoesNotSetTheRate(t *testing.T) {
	t.Parallel()
	rate := fixture.Formula(t, "cosh(x) + cosh(y)", "[[path]]", "start = [2, 1]").Descent().Rate
	if rate < 0.02 || rate > 2/math.Cosh(2) {
		t.Errorf("the rate is %v", rate)
	}
}

func TestTunedRatesOutliveASmallChangeOfFormula(t *testing.T) {
	t.Parallel()
	old := fixture.Scene(t, "bowl")
	for text, kept := range map[string]bool{"x^2 + 3y^2 + 1": true, "100x^2 + y^2": false} {
		s, _ := edit.SetFormula(old, text)
		s = edit.RefitRates(s, old)
		if (s.Descent().Rate == old.Descent().Rate) != kept || s.DescentOf(s.Paths[5]).Rate != 0.2 {
			t.Errorf("%s gets %s", text, descents(s))
		}
	}
}

func TestStartsInAHoleOrOutsideGiveWay(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]int{"x + y": 3, "ln(-x)": 2, "sqrt(1 - (x - 5)^2)": 1} {
		s, err := edit.SetSurfaceFormula(fixture.Scene(t, "1-1-1"), text)
		s, _ = edit.DropLostStarts(s)
		if err != nil || len(s.Paths) != want {
			t.Fatalf("%s: %d paths, %v", text, len(s.Paths), err)
		}
		if height := s.Equation().Formula().NewFunction().Loss(s.StartOf(s.Paths[0])); !(height > -100) {
			t.Errorf("%s starts at a height of %v", text, height)
		}
	}
}

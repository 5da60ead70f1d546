package model_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

// linear is one layer, as its weights row by row and then its biases.
func linear(inputs int, params ...float64) model.Recipe {
	layer := model.Layer{Inputs: inputs, Units: len(params) / (inputs + 1), Biased: true}
	return model.Recipe{Checkpoints: []model.Weights{{Layers: []model.Layer{layer}, Params: params}}}
}

func TestAModelIsRefusedPastTwiceTheBestConstantsLoss(t *testing.T) {
	// The targets' variance is 1.25, and a bias of b adds (b − 2)² to it.
	const text = "f,t\n1,0.5\n1,1.5\n1,2.5\n1,3.5\n"
	for bias, want := range map[float64]string{3.1: "4 rows", 3.2: "its loss is 2.69, and a constant guess has 1.25"} {
		if got := assumed(text, linear(1, 0, bias)); !strings.Contains(got, want) {
			t.Errorf("with a bias of %v: %s", bias, got)
		}
	}
	entropy := -(0.25*math.Log(0.25) + 0.75*math.Log(0.75))
	for _, recipe := range []model.Recipe{linear(1, 0, 9), linear(1, 0, 0, 0, 9)} {
		got := assumed("f,t\n1,0\n1,0\n1,0\n1,1\n", recipe)
		if want := fmt.Sprintf("a constant guess has %.6g", entropy); !strings.Contains(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestTheCauseOfAMisfitIsFound(t *testing.T) {
	absolute := model.Recipe{Activation: nn.Linear(), Checkpoints: []model.Weights{{
		Layers: []model.Layer{{Inputs: 1, Units: 2}, {Inputs: 2, Units: 1}}, Params: []float64{1, -1, 0, 0, 1, 1, 0},
	}}}
	for _, c := range []struct {
		text   string
		recipe model.Recipe
		want   string
	}{
		{"f,t\n-1,yes\n1,no\n", linear(1, -5, 5, 0, 0), "and not in sorted order, the loss is 4.53989e-05"},
		{"f,t\n-2.5,2.5\n3,3\n-4,4\n", absolute, "With --activation relu, the loss is 0."},
		{"f,t\n0,0\n255,1.5\n51,0.3\n", linear(1, 1.5, 0), "With the inputs divided by 255"},
	} {
		if got := assumed(c.text, c.recipe); !strings.Contains(got, c.want) {
			t.Errorf("got %s\nwant %s", got, c.want)
		}
	}
}

func TestAnExpectedLossIsHeldToItsDigits(t *testing.T) {
	const text = "f,t\n1,0.5\n1,1.5\n1,2.5\n1,3.5\n" // on which a bias of 7.07 has the loss 26.9549
	for figure, matches := range map[string]bool{
		"27": true, "27.0": true, "26.95": true, "2.7e1": true, "26.954901123": true,
		"26": false, "27.00": false, "26.96": false, "2.70e2": false, "26.9548": false,
	} {
		recipe := linear(1, 0, 7.07)
		if err := recipe.Expected.UnmarshalText([]byte(figure)); err != nil {
			t.Fatal(err)
		}
		if _, err := fromCSV(text, recipe); matches != (err == nil) {
			t.Errorf("%s: %v", figure, err)
		}
	}
}

func TestStandardisedWeightsGetTheTargetsThatTheyLearnt(t *testing.T) {
	const text = "f,t\n10,100.5\n30,300.5\n"
	for _, recipe := range []model.Recipe{linear(1, 100, 200.5), linear(1, 1, 0)} {
		recipe.Standardise = new(true)
		m, err := fromCSV(text, recipe)
		if err != nil {
			t.Fatal(err)
		}
		reference.Close(t, m.Assumed, []float64{m.Exact(m.Checkpoints[0])}, []float64{0}, 1e-20)
	}
}

func TestARunThatDivergedDoesNotChooseTheTargetsScale(t *testing.T) {
	// The input is ∓1 once it is standardised, and the targets are 200.5 ∓ 100.
	const text = "f,t\n10,100.5\n30,300.5\n"
	for name, exact := range map[string][]float64{"standardised": {1, 0}, "as given": {100, 200.5}} {
		for _, diverged := range [][]float64{{1e6, 0}, {math.NaN(), 0}, {0, 0}} {
			recipe := linear(1, exact...)
			recipe.Checkpoints = append(recipe.Checkpoints, linear(1, diverged...).Checkpoints...)
			recipe.Runs = []model.Stretch{{Name: "good", Checkpoints: 1}, {Name: "bad", Checkpoints: 1}}
			recipe.Standardise = new(true)
			m, err := fromCSV(text, recipe)
			if err != nil {
				t.Fatalf("targets %s, beside %v: %v", name, diverged, err)
			}
			reference.Close(t, m.Assumed, []float64{m.Exact(m.Centre())}, []float64{0}, 1e-20)
		}
	}
}

func TestClassNumbersAreTheOutputsOwnWhenSomeAreAbsent(t *testing.T) {
	m, err := fromCSV("f,t\n1,1.0\n-1,2.0\n", linear(1, 0, 1, -1, 0, 0, 0, 0, 0))
	if err != nil {
		t.Fatal(err)
	}
	reference.Close(t, m.Assumed, []float64{m.Exact(m.Checkpoints[0])}, []float64{math.Log(2+math.E+1/math.E) - 1},
		1e-14)
}

func TestAModelKeepsAnIdentifierThatItHasAnInputFor(t *testing.T) {
	const text = "user_id,f,t\n7,1,1.5\n3,2,2.5\n5,3,3.5\n"
	for want, recipe := range map[string]model.Recipe{"1 feature": linear(1, 1, 0.5),
		"2 features": linear(2, 0, 1, 0.5)} {
		if got := assumed(text, recipe); !strings.Contains(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

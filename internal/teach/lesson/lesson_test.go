package lesson_test

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func firstCycle(t *testing.T, s loaded.Scene) (steps []lesson.Step, sheet *quantity.Sheet) {
	t.Helper()
	l, err := lesson.New(s)
	if err != nil {
		t.Fatal(err)
	}
	sheet = l.FirstSheet(s.Params())
	for i := range l.Plan {
		steps = append(steps, l.Step(i, sheet))
	}
	return steps, sheet
}

func derivation(s loaded.Scene) loaded.Scene {
	s.Picture.Panel = scene.PanelDerivation
	return s
}

func everyLesson(t *testing.T) []loaded.Scene {
	t.Helper()
	partlyFrozen := fixture.Scene(t, "4-2-1")
	partlyFrozen.Training.Frozen = []string{"W1[1,1]", "b2[1]"}
	biased := fixture.Set(t, fixture.Scene(t, "1-1-1"), map[string]float64{"b1": -0.7, "b2": 1.5, "x1": -2, "y2": -0.5})
	scenes := append(fixture.EveryKindOfNetwork(t),
		partlyFrozen, fixture.Template(t, "7-6-5-2"), fixture.Template(t, "1-6-1"), derivation(biased))
	for _, name := range []string{"4-2-1", "1-1-1", "xor", "and"} {
		scenes = append(scenes, fixture.Scene(t, name))
	}
	for _, activation := range nn.Activations() {
		chain := derivation(fixture.Template(t, "3-1-1-1", `= "sigmoid"`, `= "`+activation.Name+`"`))
		otherPlane := edit.SetPlane(chain, nn.Parameter{Layer: 1, Input: nn.Bias}, nn.Parameter{Input: 2})
		scenes = append(scenes, chain, otherPlane)
	}
	return append(scenes, derivation(fixture.Scene(t, "1-1-1")), derivation(fixture.Scene(t, "or")))
}

func text(rows ...n.Row) (all string) {
	for _, row := range rows {
		all += strings.Join(n.Style{Digits: 6}.Lines(row), "\n") + "\n"
	}
	return all
}

// A student who works out the numbers put in, as they are written, must get the result shown.
func TestEveryLineOfWorkingGivesItsResult(t *testing.T) {
	t.Parallel()
	adjacent := regexp.MustCompile(`\d \d\S*`) // a matrix has two spaces
	for _, s := range everyLesson(t) {
		steps, _ := firstCycle(t, s)
		for _, step := range steps {
			if run := adjacent.FindString(text(step.Numbers...)); run != "" {
				t.Errorf("%q sets two numbers side by side: %s", step.Title, run)
			}
			for line := range min(len(step.Numbers), len(step.Result)) {
				results := sides(step.Result[line])
				want := evaluate(results[len(results)-1])
				for _, side := range sides(step.Numbers[line])[1:] {
					if got := evaluate(side); !got.near(want) {
						t.Fatalf("%s with %s, %q:\n%scomes to %v, but the result is %v",
							s.Network.Layers[0].Activation, s.Network.Loss, step.Title, text(side), got, want)
					}
				}
			}
		}
	}
}

// In a cycle, the numbers that a step puts in are just those that its results come from.
func TestSourcesAreTheNumbersPutIn(t *testing.T) {
	t.Parallel()
	for _, s := range everyLesson(t) {
		steps, sheet := firstCycle(t, s)
		for _, step := range steps[1:] {
			if s.Picture.Panel == scene.PanelDerivation || strings.Contains(step.Caption, "frozen") {
				continue
			}
			putIn, sources := map[quantity.Quantity]bool{}, map[quantity.Quantity]bool{}
			for _, number := range n.Numbers(step.Numbers[0]) {
				putIn[number.Of] = true
			}
			for _, result := range n.Numbers(step.Result[0]) {
				for _, source := range sheet.Sources(result.Of) {
					if putIn[source] {
						sources[source] = true
					} else if !source.Halfway() { // a matrix product does not write its terms out
						t.Fatalf("%s, %q: %+v comes from %+v, which is not in\n%s",
							s.Network.Loss, step.Title, result.Of, source, text(step.Numbers...))
					}
				}
			}
			if len(sources) != len(putIn) {
				t.Fatalf("%s, %q puts in %d numbers, of which %d are sources",
					s.Network.Loss, step.Title, len(putIn), len(sources))
			}
		}
	}
}

func TestTheLastStepTellsTheTruth(t *testing.T) {
	t.Parallel()
	for want, values := range map[string]map[string]float64{
		"The rate is 0":         {"rate": 0},
		"Yes, by 1":             {"w1": 4, "w2": 2, "rate": 5},
		"Yes, by less than":     {"rate": 1e-6},
		"The rate is too large": {"w1": 4, "w2": 2, "rate": 60},
		"No parameter moved":    {"w1": 0, "w2": 0},
	} {
		s := fixture.Set(t, fixture.Scene(t, "1-1-1"), values)
		for _, kind := range []loaded.Scene{s, derivation(s)} {
			steps, _ := firstCycle(t, kind)
			if !strings.Contains(steps[len(steps)-1].Remark, want) {
				t.Errorf("%v: %q, want %q in it", values, steps[len(steps)-1].Remark, want)
			}
		}
	}
}

func TestRoundingIsNotBlamedOnTheRate(t *testing.T) {
	t.Parallel()
	for _, target := range []float64{0.3, 0.7, 1234.5} {
		linear := fixture.Template(t, "3-2", `= "sigmoid"`, `= "linear"`)
		s := fixture.Set(t, linear, map[string]float64{"rate": 0.1, "y[2]": target})
		l, err := lesson.New(s)
		if err != nil {
			t.Fatal(err)
		}
		sheets, err := l.Sheets(s.Params(), 0, 400)
		if err != nil {
			t.Fatal(err)
		}
		for _, sheet := range sheets {
			if remark := l.Step(len(l.Plan)-1, sheet).Remark; strings.Contains(remark, "too large") {
				t.Fatalf("cycle %d, at a loss of %v: %s", sheet.Index+1, sheet.Cycle.After.Loss, remark)
			}
		}
	}
}

func TestRemarksFollowTheNumbers(t *testing.T) {
	t.Parallel()
	remarks := func(s loaded.Scene) (all string) {
		steps, _ := firstCycle(t, s)
		for _, step := range steps {
			all += step.Remark + "\n"
		}
		return all
	}
	s := fixture.Scene(t, "4-2-1")
	// With Romance at 2 the second unit is on, the first has a sum of 0.5, and the output's is 1.25.
	usual, romantic := remarks(s), remarks(fixture.Set(t, s, map[string]float64{"Romance": 2, "b1[1]": -1.5}))
	for _, want := range []string{
		"“Rom-Com Factor” is off, so it passes no gradient back.",
		"The output unit is saturated: its slope is far below the best, 0.25, and shrinks the gradient.",
		"“Romance” is 0, so the weights from it get no gradient.",
		"5 of the 8 are left alone: “Romance” is 0, and “Rom-Com Factor” is off.",
	} {
		if !strings.Contains(usual, want) || strings.Contains(romantic, want) {
			t.Errorf("%q should be among\n%s\nand not among\n%s", want, usual, romantic)
		}
	}
}

func TestTheSetUpStatesTheConventions(t *testing.T) {
	t.Parallel()
	for want, s := range map[string]loaded.Scene{
		"the squared error, with no ½. ReLU′(0) is 0. Values are rounded only for display.": fixture.Scene(t, "4-2-1"),

		"summed over the patterns, with no ½. One update uses all patterns.": fixture.Scene(t, "xor"),

		"½ of the squared error, summed over the outputs.": fixture.Template(t, "2-2-2"),
		"averaged over the outputs, with no ½.":            fixture.Template(t, "2-2-2", `"half-sse"`, `"mse"`),
	} {
		if steps, _ := firstCycle(t, s); !strings.Contains(steps[0].Caption, want) {
			t.Errorf("%q lacks %q", steps[0].Caption, want)
		}
	}
}

func TestNotationIsTheScenes(t *testing.T) {
	t.Parallel()
	running := []string{`"layered"`, `"running"`, "# sum", "sum", "# activation =", "activation ="}
	for want, s := range map[string]loaded.Scene{
		"z⁽²⁾ = W⁽²⁾ a⁽¹⁾ + b⁽²⁾":       fixture.Template(t, "2-2-1"),
		"net₄ = w₃ out₁ + w₄ out₂ + b₂": fixture.Template(t, "2-2-1", running...),
		"a₃ = f(z₃)":     fixture.Scene(t, "1-1-1"),
		"TSS₁ = E₁ + E₂": fixture.Scene(t, "1-1-1"),
		"− α ∂E/∂b⁽¹⁾":   fixture.Template(t, "2-2-1", "# loss =", "loss =", "# rate =", "rate ="),
	} {
		steps, _ := firstCycle(t, s)
		hasIt := func(step lesson.Step) bool { return strings.Contains(text(step.Formula...), want) }
		if !slices.ContainsFunc(steps, hasIt) {
			t.Errorf("no formula has %q", want)
		}
	}
}

func TestTheDerivationEndsInTheClosedFormula(t *testing.T) {
	t.Parallel()
	for _, row := range reference.GradientDescent(t).Rows {
		w1, w2 := row[1], row[2]
		s := fixture.Set(t, fixture.Scene(t, "1-1-1"), map[string]float64{"w1": w1, "w2": w2})
		steps, _ := firstCycle(t, derivation(s))
		results := func(title string) (values []float64) {
			for _, step := range steps {
				for _, line := range step.Result {
					if strings.HasPrefix(step.Title, title) {
						values = append(values, n.Numbers(line)[0].Value)
					}
				}
			}
			return values
		}
		f := func(z float64) float64 { return 1 / (1 + math.Exp(-z)) }
		first, second, h := f(w2/2), f(w2*f(w1)), 1e-6
		slopes := []float64{
			(reference.TSS(w1, w2+h) - reference.TSS(w1, w2-h)) / (2 * h),
			(reference.TSS(w1+h, w2) - reference.TSS(w1-h, w2)) / (2 * h),
		}
		next := []float64{w1 - 2*slopes[1], w2 - 2*slopes[0]}
		for title, want := range map[string][]float64{
			"Hidden activation": {0.5, f(w1)}, "Output activation": {first, second},
			"The error and its square":  {-first, first * first, 1 - second, (1 - second) * (1 - second)},
			"The height under the ball": {row[3]}, "The closed formula": {row[3]},
			"The slope along": slopes, "The ball takes a step": append(next, reference.TSS(next[0], next[1])),
		} {
			reference.Close(t, title, results(title), want, 1e-8)
		}
		const want = "TSS = (1/(1 + e^(−0.5 w₂)))² + (1.0 − 1/(1 + e^(−w₂/(1 + e^(−w₁)))))²\n"
		if !slices.ContainsFunc(steps, func(step lesson.Step) bool { return text(step.Formula...) == want }) {
			t.Errorf("no step has the formula %s", want)
		}
	}
}

func TestOverflowIsRefused(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "4-2-1")
	s.Network.Layers[1].Activation, s.Network.Layers[0].Activation = "linear", "linear"
	s.Training.Rate = new(math.Pow10(9))
	l, err := lesson.New(s)
	if err != nil {
		t.Fatal(err)
	}
	for _, skipped := range []int{0, 40} {
		_, err := l.Sheets(s.Params(), skipped, 50)
		if err == nil || !strings.Contains(err.Error(), "overflow in cycle") {
			t.Errorf("got %v", err)
		}
	}
}

package lesson_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/internal/tests/fixture"
	"errorscape/nn"
)

// worked is what the side after an equation's symbol comes to.
func worked(equation n.Row) float64 { return evaluate(sides(equation)[1])[0][0] }

func nearly(got, want, scale float64) bool { return math.Abs(got-want) <= 1e-12*scale }

func chainedScenes(t *testing.T) []loaded.Scene {
	t.Helper()
	scenes := append(fixture.EveryKindOfNetwork(t), fixture.Template(t, "2-3-4-3-2"))
	for _, name := range []string{"vanishing", "4-2-1", "xor", "1-1-1"} {
		scenes = append(scenes, fixture.Scene(t, name))
	}
	return scenes
}

// The numbers are read as they are written: the product, then each sum, which must take in the result before it.
func TestEachChainMultipliesOutToTheRecordedGradient(t *testing.T) {
	t.Parallel()
	for _, s := range chainedScenes(t) {
		task := s.Task()
		recorded := task.Record(s.Params()).Gradient
		for i, at := range task.Network.Parameters() {
			name := scene.ParameterName(at)
			steps, sheet := firstCycle(t, fixture.WithChain(s, name))
			fail := func(format string, got, want float64) {
				t.Fatalf("%s with %s, %s: "+format, s.Network.Layers[0].Activation, s.Network.Loss, name, got, want)
			}
			var soFar n.Number
			for index, step := range steps[:len(steps)-1] {
				working, result := step.Numbers[len(step.Numbers)-1], n.Numbers(step.Result[0])[0]
				isLast := func(term n.Number) bool { return term.Of == soFar.Of }
				if index > 0 && !slices.ContainsFunc(n.Numbers(working), isLast) {
					fail("%v is not among the terms of %v", soFar.Value, result.Value)
				}
				if got := worked(working); !nearly(got, result.Value, 1) {
					fail("the working comes to %v, and the result is %v", got, result.Value)
				}
				for route, line := range step.Numbers[:len(step.Numbers)-1] {
					if want := sheet.Value(step.Pass.RouteProduct(at, route+1)); !nearly(worked(line), want, 1) {
						fail("a route comes to %v, and its term is %v", worked(line), want)
					}
				}
				soFar = result
			}
			if soFar.Value != recorded[i] {
				fail("the chain ends in %v, and the gradient is %v", soFar.Value, recorded[i])
			}
			check := steps[len(steps)-1]
			if got := worked(check.Numbers[0]); math.Abs(got-recorded[i]) > 1e-6*(1+math.Abs(recorded[i])) {
				fail("the difference is %v, and the gradient %v", got, recorded[i])
			}
		}
	}
}

// keyedIn has the values that a reader takes from an equation's printed numbers.
func keyedIn(equation n.Row) n.Row {
	return n.Rewrite(equation, func(node n.Node) n.Node {
		number, isNumber := node.(n.Number)
		if !isNumber {
			return node
		}
		number.Value, _ = strconv.ParseFloat(strings.Replace(n.Style{Digits: 6}.Number(number), "−", "-", 1), 64)
		return number
	}).(n.Row)
}

func TestACalculatorGetsAChainsPrintedResultsFromItsPrintedNumbers(t *testing.T) {
	t.Parallel()
	for _, s := range chainedScenes(t) {
		for i, at := range s.Task().Network.Parameters() {
			l, err := lesson.New(fixture.WithChain(s, scene.ParameterName(at)))
			if err != nil {
				t.Fatal(err)
			}
			sheet := l.FirstSheet(s.Params())
			for index := range l.Plan {
				step := l.Answer(index, sheet, []int{0, 0, 2, 6}[i%4])
				for row, working := range step.Numbers {
					stated := working // as a further route is, with its own product
					if row == len(step.Numbers)-1 {
						stated = step.Result[0]
					}
					numbers := n.Numbers(keyedIn(stated))
					want := numbers[len(numbers)-1]
					if got := worked(keyedIn(working)); math.Abs(got-want.Value) > 0.501*math.Pow10(-want.Decimals) {
						t.Fatalf("%s comes to %v, and not to %v", text(working), got, want.Value)
					}
				}
			}
		}
	}
}

func TestAChainIsWrittenAsInATextbook(t *testing.T) {
	t.Parallel()
	steps, _ := firstCycle(t, fixture.WithChain(fixture.Scene(t, "4-2-1"), "W1[1,3]"))
	// The worked example's sensitivity, output slope, second weight, ReLU slope and input.
	const want = "∂L/∂W₁,₃⁽¹⁾ = 1.96 × 0.0177 × 1.5 × 1.0 × 0.5\n"
	if got := text(steps[0].Numbers...); got != want || len(steps) != 2 {
		t.Errorf("%d steps, and the first has %s", len(steps), got)
	}
	for _, want := range []string{
		"∂L/∂a⁽²⁾ · ∂a⁽²⁾/∂z⁽²⁾ · ∂z⁽²⁾/∂a₁⁽¹⁾ · ∂a₁⁽¹⁾/∂z₁⁽¹⁾ · ∂z₁⁽¹⁾/∂W₁,₃⁽¹⁾",
		"2(a⁽²⁾ − y) · σ′(z⁽²⁾) · W₁⁽²⁾ · ReLU′(z₁⁽¹⁾) · x₃",
	} {
		if got := text(steps[0].Formula...); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}

func TestTheCheckSaysHowWellTheDifferenceAgrees(t *testing.T) {
	t.Parallel()
	for want, values := range map[string]map[string]float64{
		"agree to within a millionth": {},
		"across the kink":             {"b1[1]": -6},
		"too little for its digits":   {"b2[1]": 24},
		"bends within the nudge":      {"Action": 5000, "W1[1,1]": 0.0002},
	} {
		steps, _ := firstCycle(t, fixture.WithChain(fixture.Set(t, fixture.Scene(t, "4-2-1"), values), "W1[1,1]"))
		if remark := steps[len(steps)-1].Remark; !strings.Contains(remark, want) {
			t.Errorf("%v: %q, want %q in it", values, remark, want)
		}
	}
}

func TestAChainSaysThatItsParameterIsFrozen(t *testing.T) {
	t.Parallel()
	for name, frozen := range map[string]bool{"b1[1]": true, "W1[1,1]": false} {
		steps, _ := firstCycle(t, fixture.WithChain(fixture.Scene(t, "vanishing"), name))
		if strings.Contains(steps[0].Caption, "frozen") != frozen {
			t.Errorf("%s: %q", name, steps[0].Caption)
		}
	}
}

func TestAHandoutsChainLeavesTheCycleWhole(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "xor")
	plain, _ := firstCycle(t, s)
	l, err := lesson.NewWhole(fixture.WithChain(s, "b1[2]"))
	if err != nil {
		t.Fatal(err)
	}
	first, count := l.Span(lesson.ChainRule)
	if count != 3 || len(l.Plan) != len(plain)+3 || l.Plan[first-1].Phase != lesson.Backward {
		t.Errorf("the chain has %d steps from %d, of %d", count, first, len(l.Plan))
	}
}

func TestGradientsVanishInTheBuiltIn(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "vanishing")
	_, sheet := firstCycle(t, s)
	// With weights of 1 and no biases, a weight's gradient is 2ŷ, times the slopes from its unit on, times its input.
	activations := []float64{1}
	for l := range s.Network.Layers {
		activations = append(activations, 1/(1+math.Exp(-activations[l])))
	}
	back := 2 * activations[len(activations)-1]
	for l := len(s.Network.Layers) - 1; l >= 0; l-- {
		back *= activations[l+1] * (1 - activations[l+1])
		if got, want := sheet.Value(quantity.NormOf(l)), back*activations[l]; !nearly(got, want, want) {
			t.Errorf("layer %d has a bar of %v, want %v", l+1, got, want)
		}
	}
	if ratio := sheet.Value(quantity.NormOf(4)) / sheet.Value(quantity.NormOf(0)); ratio < 250 {
		t.Errorf("the last gradient is only %v times the first", ratio)
	}
}

func TestABarIsTheLengthOfItsLayersGradient(t *testing.T) {
	t.Parallel()
	_, sheet := firstCycle(t, fixture.Scene(t, "4-2-1"))
	delta := sheet.Value(sheet.Pass(0, false).Gradient(nn.Parameter{Input: nn.Bias}))
	// Only the first unit is on, and the inputs 1, 0, 0.5 and 1 have a length of 1.5.
	if got := sheet.Value(quantity.NormOf(0)); !nearly(got, 1.5*delta, 1) {
		t.Errorf("got %v, want %v", got, 1.5*delta)
	}
}

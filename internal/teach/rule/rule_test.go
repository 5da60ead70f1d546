package rule_test

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"errorscape/internal/scene"
	"errorscape/internal/source/formula/expr"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/rule"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func parse(t *testing.T, text string) *expr.Formula {
	t.Helper()
	f, err := expr.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

// descents has every optimizer with its defaults, with noise and a schedule, and as in the reference runs.
func descents(t *testing.T) (all []nn.Descent) {
	t.Helper()
	const rate = 0.02
	for _, optimizer := range nn.Optimizers() {
		stochastic := optimizer.Descent(rate)
		stochastic.Noise = 0.3
		// Its rates print whole.
		stochastic.Schedule = nn.Schedule{Shape: nn.Stepped, Gamma: 0.5, StepSize: 4, Warmup: 3}
		all = append(all, optimizer.Descent(rate), stochastic)
		for _, run := range reference.TunedRuns(t) {
			if !strings.EqualFold(run.Optimizer, optimizer.String()) {
				continue
			}
			descent := optimizer.Descent(rate)
			for key, value := range run.Settings {
				if key != "lr" {
					scene.HyperparameterNamed(key).Apply(&descent, value)
				}
			}
			all = append(all, descent)
		}
	}
	return all
}

// A student who works each printed line out on a calculator must get the number beside it.
func TestEveryLineGivesItsOwnNumbers(t *testing.T) {
	letters := strings.NewReplacer("𝜃", "p", "Δ𝜃", "d", "m̂", "M", "v̂", "V", "\u2009", " ")
	assignment := regexp.MustCompile(` [=←] `)
	surface := parse(t, reference.TunedFormula)
	for _, descent := range descents(t) {
		name := descent.Optimizer.String()
		replay := descent.Keep(surface, []float64{-1.5, 2}, 13, nil).Replay()
		for _, taken := range []int{0, 1, 12} {
			axes := [2]nn.Update{replay.Update(taken, 0), replay.Update(taken, 1)}
			known := map[string]float64{}
			for _, line := range rule.Lines(descent, taken, axes, notation.Letter("z")) {
				text := letters.Replace(notation.Style{}.Inline(line.Formula))
				if line.Role == rule.Solved {
					h, d := replay.Hessian(taken, []int{0, 1}), line.Values
					reference.Close(t, name+": "+text, []float64{h[0]*d[0] + h[1]*d[1]}, []float64{known["g"]}, 1e-9)
				} else if sides := assignment.Split(text, 2); len(sides) == 2 && line.Role != rule.Gradient {
					got := parse(t, sides[1]).With(known).NewFunction().Loss([]float64{0, 0})
					reference.Close(t, name+": "+text, []float64{got}, line.Values[:1], 1e-9*(1+math.Abs(got)))
				}
				known[text[:1]] = line.Values[0]
			}
			if known["p"] != replay.At(float64(taken + 1))[0] {
				t.Errorf("%s, step %d: the rule ends at %v", name, taken, known["p"])
			}
		}
	}
}

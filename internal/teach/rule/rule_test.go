package rule_test

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"errorscape/internal/plot"
	"errorscape/internal/source/formula/expr"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/rule"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// A student who works each printed line out on a calculator must get the number beside it.
func TestEveryLineGivesItsOwnNumbers(t *testing.T) {
	letters := strings.NewReplacer("𝜃", "p", "Δ𝜃", "d", "m̂", "M", "v̂", "V", "\u2009", " ")
	for _, run := range append(reference.TunedRuns(t), reference.Runs(t)...) {
		lines := []string{"[[path]]", "start = [-1.5, 2]", "optimizer = '" + run.Optimizer + "'", "rate = 0.02"}
		for key, value := range run.Settings {
			if key != "lr" {
				lines = append(lines, key+" = "+strconv.FormatFloat(value, 'f', -1, 64))
			}
		}
		path := plot.New(fixture.Formula(t, reference.TunedFormula, lines...), nil).Paths[0]
		for _, taken := range []int{0, 1, 12} {
			axes, _ := path.Update(taken)
			known := map[string]float64{}
			for _, line := range rule.Lines(path.Descent, taken, axes, notation.Letter("z")) {
				text := letters.Replace(notation.Style{}.Inline(line.Formula))
				sides := regexp.MustCompile(` [=←] `).Split(text, 2)
				if len(sides) == 2 && line.Role != rule.Gradient {
					f, err := expr.Parse(sides[1])
					if err != nil {
						t.Fatalf("%s: %v", text, err)
					}
					got := f.With(known).NewFunction().Loss([]float64{0, 0})
					reference.Close(t, run.Optimizer+": "+text, []float64{got}, line.Values[:1], 1e-9*(1+math.Abs(got)))
				}
				known[text[:1]] = line.Values[0]
			}
			if known["p"] != path.Points[taken+1].X {
				t.Errorf("%s, step %d: the rule ends at %v", run.Optimizer, taken, known["p"])
			}
		}
	}
}

package lesson_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/teach/lesson"
	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// mitchell is exercise 4.7 of Machine Learning, with more lines for its training.
func mitchell(t *testing.T, loss, training string) loaded.Scene {
	t.Helper()
	return fixture.Parse(t, `format = 1
[network]
loss = "`+loss+`"
layer = [
  { weights = [[0.1, 0.1]], biases = [0.1], activation = "sigmoid" },
  { weights = [[0.1]], biases = [0.1], activation = "sigmoid" },
]
pattern = [{ input = [1, 0], target = [1] }, { input = [0, 1], target = [0] }]
[training]
rate = 0.3
`+training)
}

const incremental = "optimizer = \"momentum\"\nmomentum = 0.9\nbatch = 1\nshuffle = false\n"

func sheetsOf(t *testing.T, s loaded.Scene, skipped, count int) (*lesson.Lesson, []*quantity.Sheet) {
	t.Helper()
	l, err := lesson.New(s)
	if err != nil {
		t.Fatal(err)
	}
	sheets, err := l.Sheets(s.Params(), skipped, count)
	if err != nil {
		t.Fatal(err)
	}
	return l, sheets
}

// byTheBook trains as the book's table 4.2 does, with its momentum term, and returns the weights after each example.
func byTheBook(examples int) (after [][]float64) {
	const eta, alpha = 0.3, 0.9
	sigmoid := func(net float64) float64 { return 1 / (1 + math.Exp(-net)) }
	w, steps := []float64{0.1, 0.1, 0.1, 0.1, 0.1}, make([]float64, 5) // ca, cb, c0, dc, d0
	for i := range examples {
		a, b, target := float64(1-i%2), float64(i%2), float64(1-i%2)
		c := sigmoid(w[0]*a + w[1]*b + w[2])
		d := sigmoid(w[3]*c + w[4])
		deltaD := d * (1 - d) * (target - d)
		deltaC := c * (1 - c) * w[3] * deltaD
		for j, pull := range []float64{deltaC * a, deltaC * b, deltaC, deltaD * c, deltaD} {
			steps[j] = eta*pull + alpha*steps[j]
			w[j] += steps[j]
		}
		after = append(after, slices.Clone(w))
	}
	return after
}

func TestPatternByPatternWithMomentumIsMitchellsAlgorithm(t *testing.T) {
	t.Parallel()
	want := byTheBook(7)
	for _, skipped := range []int{0, 3} {
		l, sheets := sheetsOf(t, mitchell(t, "half-sse", incremental), skipped, 4)
		for i, sheet := range sheets {
			shown := make([]float64, 5)
			first, count := l.Span(lesson.Update)
			for index := first; index < first+count; index++ {
				for _, number := range n.Numbers(l.Step(index, sheet).Result[1]) {
					shown[l.Task.Network.Index(number.Of.Parameter)] = number.Value
				}
			}
			reference.Close(t, "the new weights", shown, want[skipped+i], 1e-14)
		}
	}
}

func TestLaterCyclesWorkingGivesItsResults(t *testing.T) {
	t.Parallel()
	pairs := fixture.Scene(t, "xor")
	pairs.Training.Batch, pairs.Training.Shuffle = new(2.0), new(false)
	for _, s := range []loaded.Scene{
		mitchell(t, "mse", incremental), mitchell(t, "binary-cross-entropy", incremental), pairs,
		mitchell(t, "sse", incremental+`frozen = ["W1[1,1]", "b2[1]"]`), mitchell(t, "sse", `optimizer = "momentum"`),
	} {
		l, sheets := sheetsOf(t, s, 1, 3)
		for _, sheet := range sheets {
			for index := range l.Plan {
				step := l.Step(index, sheet)
				for line := range min(len(step.Numbers), len(step.Result)) {
					results := sides(step.Result[line])
					if got := evaluate(sides(step.Numbers[line])[1]); !got.near(evaluate(results[len(results)-1])) {
						t.Fatalf("%s, cycle %d: %scomes to %v",
							s.Network.Loss, sheet.Index+1, text(step.Numbers...), got)
					}
				}
			}
		}
	}
}

func TestACycleOnOnePatternNamesItsOwnLoss(t *testing.T) {
	t.Parallel()
	l, sheets := sheetsOf(t, mitchell(t, "half-sse", incremental), 1, 1)
	var all string
	for index := range l.Plan {
		step := l.Step(index, sheets[0])
		all += step.Title + "\n" + step.Remark + "\n" + text(step.Formula...)
	}
	for _, want := range []string{
		"ΔW⁽²⁾(n) = −η ∂E₂/∂W⁽²⁾ + α ΔW⁽²⁾(n − 1)", "Weighted sum: hidden unit (pattern 2)",
		"Over all patterns it went",
	} {
		if !strings.Contains(all, want) {
			t.Errorf("%q is not in\n%s", want, all)
		}
	}
	if strings.Contains(all, "∂L") || strings.Contains(all, "pattern 1") {
		t.Errorf("the whole loss or the other pattern is in\n%s", all)
	}
}

func TestALessonFollowsOnlyWhatItWritesOut(t *testing.T) {
	t.Parallel()
	for training, want := range map[string]bool{
		"":                       true,
		incremental:              true,
		`optimizer = "momentum"`: true,

		incremental + "dampening = 0.5":     false,
		incremental + "weight_decay = 0.1":  false,
		incremental + "noise = 0.1":         false,
		incremental + `schedule = "cosine"`: false,

		"batch = 1":              false,
		"[penalty]\nl2 = 0.1":    false,
		"warmup = 3":             false,
		`optimizer = "nesterov"`: false,
		`optimizer = "adam"`:     false,
		`optimizer = "newton"`:   false,
	} {
		s := mitchell(t, "sse", training)
		if s.TeachesPaths() != want || !want && !s.TaughtDescent().Plain() {
			t.Errorf("with %q the lesson teaches %+v", training, s.TaughtDescent())
		}
	}
	uneven := fixture.Scene(t, "xor")
	uneven.Training.Batch, uneven.Training.Shuffle = new(3.0), new(false)
	if uneven.TeachesPaths() || derivation(mitchell(t, "sse", incremental)).TeachesPaths() {
		t.Error("uneven batches, or a derivation with momentum, follow the ball")
	}
}

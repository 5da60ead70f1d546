package lesson_test

import (
	"math"
	"strings"
	"testing"

	"errorscape/internal/fixture"
	"errorscape/internal/lesson"
	n "errorscape/internal/notation"
	"errorscape/internal/scene"
)

func steps(t *testing.T, s scene.Scene) []lesson.Step {
	t.Helper()
	s.Lesson.Scene = ""
	l, err := lesson.ForPanel(s)
	if err != nil {
		t.Fatal(err)
	}
	return l.Steps
}

// A student who works out the numbers put in, as they are written, must get the result shown.
func TestEveryLineOfWorkingGivesItsResult(t *testing.T) {
	partlyFrozen := fixture.Scene(t, "4-2-1")
	partlyFrozen.Training.Frozen = []string{"W1[1,1]", "b2[1]"}
	scenes := append(fixture.EveryKindOfNetwork(t), fixture.Scene(t, "4-2-1"), fixture.Scene(t, "1-1-1"), partlyFrozen)
	for _, s := range scenes {
		for _, step := range steps(t, s)[1:] {
			results := sides(step.Result[0])
			want := evaluate(results[len(results)-1])
			for _, side := range sides(step.Numbers[0])[1:] {
				if got := evaluate(side); !got.near(want) {
					t.Fatalf("%s with %s, %q:\n%s\ncomes to %v, but the result is %v", s.Network.Layers[0].Activation, s.Network.Loss,
						step.Title, strings.Join(n.Style{Digits: 6}.Lines(side), "\n"), got, want)
				}
			}
		}
	}
}

func TestTheLastStepTellsTheTruth(t *testing.T) {
	s := fixture.Scene(t, "1-1-1")
	s.Network.Layers[0].Weights[0][0], s.Network.Layers[1].Weights[0][0] = 4, 2
	for rate, want := range map[float64]string{0: "left the loss as it was", 2: "Yes", 60: "it rose"} {
		s.Training.Rate = rate
		all := steps(t, s)
		if caption := all[len(all)-1].Caption; !strings.Contains(caption, want) {
			t.Errorf("rate %v: %q, want %q in it", rate, caption, want)
		}
	}
}

func TestOverflowIsRefused(t *testing.T) {
	s := fixture.Scene(t, "4-2-1")
	s.Network.Layers[1].Activation, s.Network.Layers[0].Activation, s.Training.Rate = "linear", "linear", math.Pow10(9)
	if _, err := lesson.Cycles(s, 50); err == nil || !strings.Contains(err.Error(), "overflow in cycle") {
		t.Errorf("got %v", err)
	}
}

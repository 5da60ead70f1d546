package handout_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/teach/handout"
	"errorscape/internal/tests/fixture"
)

// incremental goes pattern by pattern, with momentum.
func incremental(s loaded.Scene) loaded.Scene {
	s.Training.Optimizer = "momentum"
	s.Training.Batch, s.Training.Shuffle = new(1.0), new(false)
	return s
}

func TestTheChainsInJSONAddUpToTheGradient(t *testing.T) {
	t.Parallel()
	scenes := append(fixture.EveryKindOfNetwork(t),
		incremental(fixture.Scene(t, "xor")), fixture.Template(t, "2-2-4-3"))
	for _, s := range scenes {
		var document struct {
			Cycles []struct {
				Layers []struct {
					WeightGradients [][]float64 `json:"weight_gradients"`
				}
				Chain struct {
					Difference float64
					Patterns   []struct {
						OtherRoutes float64 `json:"other_routes"`
						Routes      []struct{ Factors []struct{ Value float64 } }
					}
				}
			}
		}
		written := write(t, fixture.WithChain(s, "W1[2,1]"), 3, handout.Handout.JSON)
		if err := json.Unmarshal([]byte(written), &document); err != nil {
			t.Fatal(err)
		}
		cycle, sum := document.Cycles[2], 0.0
		for _, pattern := range cycle.Chain.Patterns {
			sum += pattern.OtherRoutes
			for _, route := range pattern.Routes {
				product := 1.0
				for _, factor := range route.Factors {
					product *= factor.Value
				}
				sum += product
			}
		}
		want := cycle.Layers[0].WeightGradients[1][0]
		size := 1 + math.Abs(want)
		if math.Abs(sum-want) > 1e-12*size || math.Abs(cycle.Chain.Difference-want) > 1e-5*size {
			t.Errorf("%s with %s: the routes add up to %v and the difference is %v, want %v",
				s.Network.Layers[0].Activation, s.Network.Loss, sum, cycle.Chain.Difference, want)
		}
	}
}

func TestAQuestionSheetLeavesAChainBlank(t *testing.T) {
	t.Parallel()
	s := fixture.WithChain(fixture.Template(t, "2-2-2"), "W1[1,2]")
	for _, format := range []writer{handout.Handout.Text, handout.Handout.Markdown} {
		_, text, found := strings.Cut(questions(t, s, 1, format), "The chain rule")
		text, _, _ = strings.Cut(text, "Phase 4")
		blanks := strings.Count(text, "______") + strings.Count(text, `\underline`)
		numbers := decimals(t, strings.ReplaceAll(text, "00.000000", ""))
		if !found || blanks != 4 || len(numbers) != 1 {
			t.Errorf("want 4 blanks, and no number but h, in:\n%s", text)
		}
	}
}

func TestALaterQuestionWithMomentumGivesTheLastSteps(t *testing.T) {
	t.Parallel()
	s := incremental(fixture.Scene(t, "xor"))
	h := newHandout(t, s, 3)
	h.Sheets, h.Questions = h.Sheets[1:], true
	var text strings.Builder
	if err := h.Text(&text); err != nil {
		t.Fatal(err)
	}
	shown := decimals(t, text.String())
	before, after := s.Params(), h.Sheets[0].Cycle.Before.Params
	last := len(before) - 1
	if !holds(shown, after[last]-before[last]) || !holds(shown, 0.9) || holds(shown, h.Sheets[0].Steps[last]) {
		t.Errorf("want the first cycle's step and the momentum, and not the second's step, in:\n%s", text.String())
	}
}

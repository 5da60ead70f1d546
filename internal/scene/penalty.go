package scene

import (
	"fmt"

	"errorscape/nn"
)

// Penalty adds L1·Σ|θ| + L2·Σθ² to the loss, and so to the surface. A network's biases are left out.
type Penalty struct {
	L1 float64 `toml:"l1,omitempty"`
	L2 float64 `toml:"l2,omitempty"`
}

// IsZero reports whether nothing is added.
func (p Penalty) IsZero() bool { return p == Penalty{} }

// OnAll returns the penalty on every variable of a function.
func (p Penalty) OnAll() nn.Penalty { return nn.Penalty{L1: p.L1, L2: p.L2} }

// OnWeights returns the penalty on a network's weights.
func (p Penalty) OnWeights(network nn.Network) nn.Penalty { return p.OnAll().OnWeights(network) }

// HeightIsPenalised reports whether the surface has a penalty in it. One pattern's error, an error rate and a test
// loss have none, though the paths on them still descend it.
func (s Scene) HeightIsPenalised() bool {
	return !s.Penalty.IsZero() && s.Surface.Pattern == 0 && s.Model.ShowsTrainingLoss()
}

// CheckPenalty accepts the factor of a penalty.
func CheckPenalty(factor float64) error {
	if !(factor >= 0 && factor <= maxMagnitude) {
		return fmt.Errorf("expected a factor from 0 to %g, found %v", maxMagnitude, factor)
	}
	return nil
}

func penaltySettings() []Setting {
	factor := func(name, sum string, of field[float64]) Setting {
		v := limited("λ", of, ParseNumber, CheckPenalty)
		v.get = func(s *Scene) string { return fmt.Sprint(*of(s)) }
		return Setting{
			Key: "penalty." + name, Flag: name, Help: "add λ " + sum + " to the loss; a network's biases are left out",
			value:  v,
			Effect: Acting(InLandscapes, "adds a penalty to the surface", NeedPenalisedLoss),
		}
	}
	return []Setting{
		factor("l1", "Σ|θ|", func(s *Scene) *float64 { return &s.Penalty.L1 }),
		factor("l2", "Σθ²", func(s *Scene) *float64 { return &s.Penalty.L2 }),
		{
			Key: "picture.penalty_contours", Flag: "penalty-contours",
			Help:   "draw the contours of the penalty and of the loss without it, in place of the height's",
			value:  onOff(func(s *Scene) *bool { return &s.Picture.PenaltyContours }),
			Effect: Styling(NeedPlot, NeedPenalty),
			Control: Control{
				Page: PagePenalty, Label: "Penalty contours",
				Tip: "The penalty's own contours, against the loss without it",
			},
		},
	}
}

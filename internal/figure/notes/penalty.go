package notes

import (
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/content"
)

// PenaltyContours explains the contours of a penalty.
func PenaltyContours(t theme.Theme) string {
	if t.Patterned {
		return "Contours: dashed for the penalty, solid for the loss alone. The height is their sum."
	}
	return "Contours: yellow for the penalty, white for the loss alone. The colours are their sum."
}

// penaltyNote says what a network's penalty is a sum over. A formula shows its own.
func penaltyNote(p *content.Plot) []string {
	s := p.Land.Scene
	if s.Penalty.IsZero() || p.Equation != nil {
		return nil
	}
	term := content.WeightPenalty(s.Scene)
	if !s.HeightIsPenalised() {
		return []string{"Training has the penalty " + term + ", which is no part of this height."}
	}
	return []string{"The penalty " + term + " counts every weight, and no bias."}
}

package figure

import (
	"math"

	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// decimals is the number that a scale's ticks need.
func decimals(scale plot.Scale) int { return -int(math.Floor(math.Log10(scale.Step) + 1e-9)) }

// valueText writes a value on a scale with so many more digits than its ticks have.
func valueText(scale plot.Scale, value float64, extra int) string {
	if !scale.InSteps() {
		return notation.Rounded(value, 2+extra)
	}
	size := max(math.Abs(scale.Lo), math.Abs(scale.Hi))
	if size >= 1e6 || size < 1e-3 {
		return notation.Significant(value, int(math.Log10(size/scale.Step))+2+extra)
	}
	return notation.Fixed(value, max(0, decimals(scale)+extra))
}

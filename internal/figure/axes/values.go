package axes

import (
	"math"

	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// TickText writes the label of a scale's tick.
func TickText(scale plot.Scale, tick float64) string { return ValueText(scale, tick, 0) }

// TickTexts writes the labels of all a scale's ticks.
func TickTexts(scale plot.Scale) (texts []string) {
	for _, tick := range scale.Ticks() {
		texts = append(texts, TickText(scale, tick))
	}
	return texts
}

// ValueText writes a value on a scale with so many more digits than its ticks have.
func ValueText(scale plot.Scale, value float64, extra int) string {
	if !scale.InSteps() {
		return notation.Rounded(value, 2+extra)
	}
	size := max(math.Abs(scale.Lo), math.Abs(scale.Hi))
	if size >= 1e6 || size < 1e-3 {
		return notation.Significant(value, int(math.Log10(size/scale.Step))+2+extra)
	}
	decimals := -int(math.Floor(math.Log10(scale.Step) + 1e-9))
	return notation.Fixed(value, max(0, decimals+extra))
}

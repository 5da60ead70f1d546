package typeset

import (
	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// Fitting returns text, or if that is wider than width, its value in as many digits as fit, from five down.
func Fitting(fonts *draw.Fonts, font draw.Font, text string, value float64, width float32) string {
	for digits := 5; digits > 0 && fonts.Width(font, text) > width; digits-- {
		text = notation.Significant(value, digits)
	}
	return text
}

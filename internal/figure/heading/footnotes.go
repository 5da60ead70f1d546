package heading

import (
	"errorscape/internal/figure/pen"
)

// NewFootnotes centres notes in small type, from the origin.
func NewFootnotes(p pen.Pen, notes []string, width float32) Title {
	const size = 12
	return heading(p, Words{Notes: notes}, width, size, size)
}

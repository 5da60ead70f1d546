package handout

import (
	"image"

	"errorscape/internal/draw"
)

// Paper is a size of sheet.
type Paper int

// The sizes, in the order of [PaperNames].
const (
	A4 Paper = iota
	Letter
)

// PaperNames lists the sizes as the flag and LaTeX spell them.
func PaperNames() []string { return []string{"a4", "letter"} }

// A page's pixels are small, since typesetting snaps its rules to them.
const (
	point = 4
	dpi   = 72 * point
)

func (p Paper) size() image.Point {
	if p == Letter {
		return image.Pt(612*point, 792*point)
	}
	return image.Pt(2381, 3368)
}

// column is the page within margins of 22 mm.
func (p Paper) column() draw.Rect {
	const margin = 22 / 25.4 * dpi
	size := p.size()
	return draw.XYWH(0, 0, float32(size.X), float32(size.Y)).Inset(margin, margin)
}

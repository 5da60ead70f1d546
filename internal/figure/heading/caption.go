package heading

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/pen"
)

// Caption is a picture's own words, and where they stand. The zero value has none.
type Caption struct {
	draw.Rect
	// Strip is the height of the room that it took off a foot, or 0 if it stands in a column.
	Strip float32

	pen      pen.Pen
	font     draw.Font
	lines    []string
	inColumn bool
}

// CaptionBelow centres a text in room that it takes off an area's foot.
// On a slide one line gets the room of two, so that the plot stays put through a tour.
func CaptionBelow(p pen.Pen, text string, area *draw.Rect) Caption {
	u := p.Unit
	c := Caption{pen: p, font: p.FontFor(text, draw.Sans, p.Either(20, pen.TickSize))}
	c.lines = p.Balance(c.font, text, min(area.W()-40*u, 960*u))
	if len(c.lines) == 0 {
		return Caption{}
	}
	size := sizeOf(p, c.font, c.lines)
	c.Strip = p.Either(min(max(size[1], 2*c.font.Leading())+22*u, area.H()/2), size[1]+4*u)
	c.Rect = draw.Around(area.CutBottom(c.Strip).Centre(), size)
	return c
}

// CaptionBeside sets a text in a column of a width, from a corner down.
func CaptionBeside(p pen.Pen, text string, corner mgl32.Vec2, width float32) Caption {
	c := Caption{pen: p, font: p.FontFor(text, draw.Sans, 21), inColumn: true}
	c.lines = p.Balance(c.font, text, width-12*p.Unit)
	if len(c.lines) == 0 {
		return Caption{}
	}
	c.Rect = draw.Rect{Min: corner, Max: corner.Add(sizeOf(p, c.font, c.lines))}
	return c
}

// Scaled returns the same lines at another size, from the same corner.
func (c Caption) Scaled(scale float32) Caption {
	c.font.Size *= scale
	c.Rect = draw.XYWH(c.Min[0], c.Min[1], scale*c.W(), scale*c.H())
	return c
}

// InColumn reports whether the caption has words, and they stand beside the plot.
func (c Caption) InColumn() bool { return c.inColumn }

// Draw draws the caption.
func (c Caption) Draw() {
	area := c.Rect
	if c.inColumn {
		c.pen.Paragraph(c.font, &area, c.pen.Theme.Ink, c.lines)
		return
	}
	for _, line := range c.lines {
		c.pen.Label(c.font, area.CutTop(c.font.Leading()).Centre(), draw.Centre, c.pen.Theme.Ink, line)
	}
}

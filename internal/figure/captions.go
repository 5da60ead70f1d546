package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
)

// caption is the picture's words, and where they stand.
type caption struct {
	canvas.Rect
	font  canvas.Font
	lines []string
	// align is canvas.Centre at the foot of the picture, where it takes so much room.
	align, room float32
}

func (p *Painter) newCaption(size, width, align float32) caption {
	c := caption{font: p.font(canvas.Sans, size), align: align}
	c.lines = p.Canvas.Balance(c.font, p.figure.Scene.Picture.Caption, width)
	for _, line := range c.lines {
		c.Max = mgl32.Vec2{max(c.Max[0], p.Canvas.Width(c.font, line)), c.Max[1] + c.font.Leading()}
	}
	return c
}

// cutCaption takes the caption's room off an area's foot. One line gets the room of two, so that the plot stays put through a tour.
func (p *Painter) cutCaption(area *canvas.Rect) caption {
	u := p.layout.Unit
	c := p.newCaption(20, min(area.W()-40*u, 960*u), canvas.Centre)
	if c.lines != nil {
		c.room = min(max(c.H(), 2*c.font.Leading())+22*u, area.H()/2)
		c.Rect = canvas.Around(area.CutBottom(c.room).Centre(), c.Max)
	}
	return c
}

// captionBeside is the caption in a column, from a corner down.
func (p *Painter) captionBeside(corner mgl32.Vec2, width float32) caption {
	c := p.newCaption(21, width-12*p.layout.Unit, canvas.Left)
	if c.lines != nil {
		c.Rect = canvas.Rect{Min: corner, Max: corner.Add(c.Max)}
	}
	return c
}

func (p *Painter) drawCaption() {
	c := p.layout.caption
	for _, line := range c.lines {
		row := c.CutTop(c.font.Leading())
		p.Canvas.Label(c.font, mgl32.Vec2{row.Min[0] + c.align*row.W(), row.Centre()[1]}, c.align, p.theme.Ink, line)
	}
}

package basins

import (
	"image"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/plot"
)

// mostMarked is how many minima a plot has room to mark with their heights.
const mostMarked = 50

// marks has one for each basin with a letter: at its minimum, or amid its starts if that is no point of the plot.
// The other minima have their heights, unless they are a crowd.
func (c coloured) marks() (marks []overlay.Minimum) {
	for rank, m := range c.Minima {
		mark := overlay.Minimum{X: m.X, Y: m.Y, Colour: c.fills[rank].Colour, Text: letter(rank)}
		if c.patterned {
			mark.Colour = theme.Highlight()
		}
		mark.Exact = c.box.Covers(m.Point) && (m.Kind == plot.Isolated || m.Kind == plot.Unexamined)
		switch {
		case rank < c.lettered() && !mark.Exact:
			mark.X, mark.Y = c.middleOf(rank)
		case rank < c.lettered():
		case mark.Exact && len(c.Minima) <= mostMarked:
			mark.Text = c.height(m)
		default:
			continue
		}
		marks = append(marks, mark)
	}
	return marks
}

// middleOf returns a start of a basin that is far from its border and from the plot's.
func (c coloured) middleOf(rank int) (x, y float64) {
	stride := max((c.Side-1)/32, 1)
	best, widest := 0, -1
	for i, reached := range c.Reached {
		if int(reached) != rank {
			continue
		}
		start := image.Pt(i%c.Side, i/c.Side)
		if widest >= 0 && (start.X%stride != 0 || start.Y%stride != 0) {
			continue
		}
		if room := c.roomAround(start, stride); room > widest {
			best, widest = i, room
		}
	}
	last := float64(c.Side - 1)
	return c.box.X.Value(float64(best%c.Side) / last), c.box.Y.Value(float64(best/c.Side) / last)
}

// roomAround returns how many strides there are from a start, in each of eight directions, within its own basin.
func (c coloured) roomAround(start image.Point, stride int) (strides int) {
	whole := image.Rect(0, 0, c.Side, c.Side)
	own := c.Reached[start.Y*c.Side+start.X]
	for ; ; strides++ {
		for direction := range 9 {
			at := start.Add(image.Pt(direction%3-1, direction/3-1).Mul((strides + 1) * stride))
			if !at.In(whole) || c.Reached[at.Y*c.Side+at.X] != own {
				return strides
			}
		}
	}
}

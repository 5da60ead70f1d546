package curve

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// slopeName is the partial derivative of a section whose names are symbols, and otherwise a word.
func (c *Chart) slopeName() notation.Node {
	names := c.Plot.AxisNames
	_, shortHeight := c.name(2)
	_, shortAxis := c.name(c.axis())
	_, axisIsWord := names[c.axis()].(notation.Word)
	if !c.isSection() || !shortHeight || !shortAxis || axisIsWord {
		return notation.Word("slope")
	}
	return notation.Row{notation.Word("∂"), names[2], notation.Word("/∂"), names[c.axis()]}
}

// usualSlope is that of the chart's diagonal, or on a log scale of its lowest part.
func (c *Chart) usualSlope() float64 {
	rise := c.up.Hi - c.up.Lo
	if c.up.Log {
		rise = max(c.up.Knee, c.up.Lo)
	}
	return rise / (c.along.Hi - c.along.Lo)
}

// isCorner reports whether the curve has a different slope on each side of a tangent.
func (d *Drawing) isCorner(t tangent) bool {
	bend := func(nudge float64) float64 {
		return math.Abs(d.height(t.value+nudge)-2*d.height(t.value)+d.height(t.value-nudge)) / nudge
	}
	// A smooth curve bends less under a closer look, and rounding errors more.
	nudge := 1e-7 * (d.along.Hi - d.along.Lo)
	wide, narrow := bend(10*nudge), bend(nudge)
	return narrow > 1e-4*(d.usualSlope()+math.Abs(t.slope)) && math.Abs(wide-narrow) < 0.1*wide
}

func (d *Drawing) slopeWords(t tangent) notation.Row {
	value := notation.Word(notation.Significant(t.slope, 4))
	switch {
	case d.isCorner(t):
		return notation.Row{notation.Word("corner: "), d.slopeName(), notation.Word(" taken as "), value}
	case t.slope != 0 && math.Abs(t.slope) < 1e-7*d.usualSlope():
		return notation.Row{d.slopeName(), notation.Word(" ≈ 0")}
	}
	return notation.Row{d.slopeName(), notation.Equals, value}
}

// drawSlope writes the tangent's slope beside it, or further off with a line that leads to it.
func (d *Drawing) drawSlope(t tangent) {
	p, u := d.pen, d.pen.Unit
	setter := p.Setter(mgl32.Clamp(d.area.W()/u/19, 18, 25))
	setter.Ink = p.Theme.Tangent
	words := setter.Set(d.slopeWords(t))
	card := d.placeSlope(t, words.Size().Add(mgl32.Vec2{8 * u, 6 * u}))
	head := nearestIn(card, t.nearest(nearestIn(card, t.nearest(card.Centre()))))
	if foot := t.nearest(head); head.Sub(foot).Len() > 30*u {
		p.Line(p.Theme.Tangent, 1.3*u, foot, head)
	}
	d.ground(card)
	words.DrawFrom(card.Centre().Sub(words.Size().Mul(0.5)))
}

// placeSlope takes the free place that is nearest to a tangent, for choice under its higher end.
func (d *Drawing) placeSlope(t tangent, size mgl32.Vec2) draw.Rect {
	u := d.pen.Unit
	below := mgl32.Vec2{-t.direction[1], t.direction[0]}
	uphill := t.direction.Mul(float32(math.Copysign(float64(t.reach), t.slope)))
	centres := d.frame.Inset(size[0]/2+4*u, size[1]/2+4*u)
	for distance := 8 * u; distance < d.frame.H(); distance *= 1.4 {
		for _, along := range []float32{0.75, -0.75, 0.5, -0.5, 1, -1, 0.25, -0.25, 0} {
			for _, outward := range []mgl32.Vec2{below, below.Mul(-1), uphill.Mul(along / t.reach)} {
				beside := draw.Beyond(t.at.Add(uphill.Mul(along)).Add(outward.Mul(distance)), outward, size)
				if card := draw.Around(nearestIn(centres, beside.Centre()), size); d.placer.Claim(card) {
					return card
				}
			}
		}
	}
	// A curve that fills the frame leaves no free place, and gives way.
	card := draw.Around(nearestIn(centres, t.at.Add(mgl32.Vec2{0, 24*u + size[1]/2})), size)
	d.placer.Take(card)
	return card
}

func nearestIn(r draw.Rect, pixel mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{mgl32.Clamp(pixel[0], r.Min[0], r.Max[0]), mgl32.Clamp(pixel[1], r.Min[1], r.Max[1])}
}

// ground keeps the grid from running through some words, unless the picture has no ground of its own.
func (c *Chart) ground(r draw.Rect) {
	if !c.Picture.Transparent {
		c.pen.Fill(r, c.pen.Theme.Background, 4*c.pen.Unit)
	}
}

package pen

import (
	"image/color"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

// Ball is the mark of a path, on the surface and in tables.
type Ball struct {
	// Number counts from 1, and decides the style.
	Number int
	At     mgl32.Vec2
	Radius float32
}

// PathStyle returns the style of the path with a number.
func (p Pen) PathStyle(number int) theme.Style { return p.Theme.Path(number - 1) }

// Ball draws a shaded ball with its number.
func (p Pen) Ball(b Ball) {
	p.Disc(b.At, b.Radius, theme.PathOutline())
	fill := p.PathStyle(b.Number).Fill
	if p.Theme.Patterned {
		p.Disc(b.At, 0.88*b.Radius, fill)
		p.BallNumber(b, p.Theme.Ink)
		return
	}
	rim := b.shading(fill, 0)
	p.Disc(b.At, rim.Radius, rim.Paint)
	rim.Radius = max(rim.Radius-0.5, 0) // inside that disc's smooth edge
	p.Blend(rim, b.shading(fill, 0.3))
	p.Blend(b.shading(fill, 0.3), b.shading(fill, 0.6))
	p.Blend(b.shading(fill, 0.6), b.shading(fill, 0.92))
	p.BallNumber(b, theme.PathOutline())
}

// shading returns one of the ever smaller circles that run from the dark rim, at 0, to a highlight at the upper left.
func (b Ball) shading(fill color.NRGBA, share float32) draw.Circle {
	dark := theme.Mix(fill, theme.PathOutline(), 0.26)
	shade := theme.Mix(dark, fill, min(1, share/0.3))
	return draw.Circle{
		Centre: b.At.Sub(mgl32.Vec2{0.3, 0.36}.Mul(b.Radius * share)),
		Radius: 0.88 * b.Radius * (1 - 0.9*share),
		Paint:  theme.Mix(shade, theme.Highlight(), 0.72*max(share-0.3, 0)),
	}
}

// FadedBall draws a flat, faint ball, as for a path that is switched off.
func (p Pen) FadedBall(b Ball) {
	const opacity = 0.3
	ink := theme.Fade(theme.PathOutline(), opacity)
	p.Disc(b.At, b.Radius, ink)
	p.Disc(b.At, 0.88*b.Radius, theme.Fade(p.PathStyle(b.Number).Fill, opacity))
	p.BallNumber(b, ink)
}

// BallNumber writes only a ball's number.
func (p Pen) BallNumber(b Ball, ink color.NRGBA) {
	number := strconv.Itoa(b.Number)
	// The number of a large ball grows at half its rate, and by whole pixels so that few glyphs are ever made.
	radius := b.Radius
	if usual := 11 * p.Unit; radius > usual {
		radius = usual + float32(int((radius-usual)/2))
	}
	font := draw.Font{Face: draw.Bold, Size: radius * 2.3 / float32(1+len(number))}
	if p.OnPage() {
		font.Size = LeastType * p.TypeUnit
		if p.Width(font, number) > 1.7*b.Radius || font.CapHeight() > 1.5*b.Radius {
			return
		}
	}
	p.Label(font, b.At, draw.Centre, ink, number)
}

// HiddenBall draws a translucent disc in a thin ring, which recedes behind the balls in plain sight.
func (p Pen) HiddenBall(b Ball) {
	s := p.PathStyle(b.Number)
	if p.Theme.Patterned {
		p.Disc(b.At, b.Radius, s.Fill)
		dash := 2 * math.Pi * b.Radius / 20
		ring := draw.Disc{Centre: b.At, Radius: b.Radius}
		p.Append(draw.List{draw.Stroke{Shape: ring, Paint: s.Line, Width: 1.2 * p.Unit, Dashes: []float32{dash, dash}}})
		p.BallNumber(b, s.Line)
		return
	}
	p.Disc(b.At, b.Radius, theme.Fade(theme.Mix(s.Fill, theme.PathOutline(), 0.55), 0.6))
	p.Ring(b.At, b.Radius, 1.6*p.Unit, s.Fill)
	p.BallNumber(b, theme.Mix(s.Fill, theme.Highlight(), 0.8))
}

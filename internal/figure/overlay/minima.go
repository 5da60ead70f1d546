package overlay

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
)

// Minimum names a basin on the surface.
type Minimum struct {
	X, Y float64
	// Exact reports that the basin's minimum is at X and Y. Otherwise they are only somewhere in it.
	Exact  bool
	Colour color.NRGBA
	Text   string
}

// DrawMinima marks some minima, and names each in its basin's colour. Those that come first get the better places.
func DrawMinima(c *Context, minima []Minimum) {
	for _, m := range minima {
		position := c.onSurface(m.X, m.Y)
		if math.IsNaN(float64(position[2])) {
			continue
		}
		position[2] = max(position[2], 0)
		spot := c.spot(position)
		if spot.Shown && c.Placer.Bounds.Contains(spot.At) && (m.Exact || !spot.Hidden) {
			drawMinimum(c, m, spot)
		}
	}
}

func drawMinimum(c *Context, m Minimum, spot pen.Spot) {
	const dotRadius = 3.5
	p, u := c.Pen, c.Pen.Unit
	gaps := []float32{-9, 9, 23}
	if m.Exact {
		gaps = []float32{8, 19, 33}
		if c.Placer.Claim(draw.Around(spot.At, mgl32.Vec2{2, 2}.Mul(dotRadius*u))) { // or else a ball is on it
			p.Mark(spot, dotRadius*u, theme.Highlight())
		}
	}
	font := p.Font(draw.Bold, 13)
	size := mgl32.Vec2{max(p.Width(font, m.Text)+10*u, 20*u), 20 * u}
	for _, gap := range gaps {
		for _, turn := range []float32{0, 90, -90, 180, 45, -45, 135, -135} {
			direction := mgl32.Rotate2D(mgl32.DegToRad(turn)).Mul2x1(mgl32.Vec2{0, -1})
			place := draw.Around(spot.At.Add(direction.Mul(toOutline(size, direction)+gap*u)), size)
			if c.Placer.Claim(place) {
				p.Card(place, m.Colour, p.Theme.Plain().Line, 5*u, 1.3*u)
				p.Label(font, place.Centre(), draw.Centre, theme.InkOn(m.Colour), m.Text)
				return
			}
		}
	}
}

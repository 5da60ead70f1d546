package pen

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

// Trace draws a line in a style, with its casing for some pixels on either side.
func (p Pen) Trace(s theme.Style, width, casing float32, points ...mgl32.Vec2) {
	if casing > 0 {
		p.Jagged(s.Casing, width+2*casing, points...)
	}
	p.Dashed(s.Line, width, s.DashesFor(width), points...)
}

// Point marks a point in a style: with its symbol, or else with a dot.
func (p Pen) Point(s theme.Style, at mgl32.Vec2, radius float32) {
	if s.Symbol.Shape == theme.NoShape {
		p.Dot(at, radius, s.Fill)
		return
	}
	p.Symbol(s.Symbol.Shape, at, radius, -0.25*radius, s.Casing)
	p.Symbol(s.Symbol.Shape, at, radius, 0, s.Line)
	if s.Symbol.Hollow {
		p.Symbol(s.Symbol.Shape, at, radius, 0.36*radius, s.Casing)
	}
}

// SymbolSpacing is the distance between the symbols along a line, in units.
const SymbolSpacing = 84

// FirstSymbol is how far along the path with a number its first symbol is, in units. Paths that run together thus
// take turns.
func FirstSymbol(number int) float32 { return SymbolSpacing * float32(2+(3*number)%7) / 7 }

// Symbols marks some points of the path with a number, evenly spread across a chart, if its style has a symbol.
func (p Pen) Symbols(number int, radius float32, points []mgl32.Vec2) {
	s, left := p.PathStyle(number), FirstSymbol(number)*p.Unit
	for i := 1; i < len(points) && s.Symbol.Shape != theme.NoShape; i++ {
		if left -= points[i][0] - points[i-1][0]; left <= 0 {
			p.Point(s, points[i], radius)
			left = SymbolSpacing * p.Unit
		}
	}
}

// SwatchLength is the room that [Pen.Swatch] needs to show every kind of dashes, in units.
const SwatchLength = 46

// Swatch draws a sample of the path with a number, which ends in its symbol.
func (p Pen) Swatch(number int, from, to mgl32.Vec2) {
	s, radius := p.PathStyle(number), 4.4*p.Unit
	end := to.Sub(to.Sub(from).Normalize().Mul(1.3 * radius))
	p.Trace(s, 2.2*p.Unit, 0, from, end)
	p.Point(s, end, radius)
}

// Symbol paints a shape that looks as large as a disc of a radius, with its sides moved inwards by some pixels.
func (p Pen) Symbol(shape theme.Shape, at mgl32.Vec2, radius, inset float32, paint color.NRGBA) {
	polygon := func(corners int, degrees float64, reach float32) {
		points := make(draw.Polygon, corners)
		for i := range points {
			sin, cos := math.Sincos(math.Pi * (degrees/180 + 2*float64(i)/float64(corners)))
			points[i] = at.Add(mgl32.Vec2{float32(sin), float32(-cos)}.Mul(reach * (radius - inset)))
		}
		p.Polygon(paint, points...)
	}
	bars := func(count int, degrees, thickness float32) {
		for i := range count {
			along := mgl32.Rotate2D(mgl32.DegToRad(degrees + 180*float32(i)/float32(count))).Col(0)
			arm := along.Mul(1.4*radius - 0.7*inset)
			p.Line(paint, max(thickness*radius-1.2*inset, 0), at.Sub(arm), at.Add(arm))
		}
	}
	switch shape {
	case theme.NoShape, theme.Disc:
		p.Disc(at, radius-inset, paint)
	case theme.Square:
		polygon(4, 45, 1.24)
	case theme.Diamond:
		polygon(4, 0, 1.28)
	case theme.Triangle:
		polygon(3, 0, 1.45)
	case theme.TriangleDown:
		polygon(3, 180, 1.45)
	case theme.TriangleLeft:
		polygon(3, 270, 1.45)
	case theme.TriangleRight:
		polygon(3, 90, 1.45)
	case theme.Cross:
		bars(2, 45, 0.72)
	case theme.Plus:
		bars(2, 0, 0.72)
	case theme.Star:
		bars(3, 90, 0.6)
	}
}

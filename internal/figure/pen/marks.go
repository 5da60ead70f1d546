package pen

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
)

// Spot is where a position in the plot is on screen. As in a technical drawing, a mark on a spot that
// the surface hides is hollow and dashed, so that it is not taken for one on the slope in front.
type Spot struct {
	At            mgl32.Vec2
	Shown, Hidden bool
}

// Hidden reports whether the surface hides the point a share of the way along a line.
type Hidden func(share float32) bool

// Mark draws a dot on a spot, or a dashed ring if that is hidden.
func (p Pen) Mark(s Spot, radius float32, paint color.NRGBA) {
	switch {
	case s.Hidden:
		p.dashedRing(s.At, radius, paint)
	case s.Shown:
		p.Dot(s.At, radius, paint)
	}
}

// Dot draws a disc with a dark edge.
func (p Pen) Dot(at mgl32.Vec2, radius float32, paint color.NRGBA) {
	p.Disc(at, radius, theme.PathOutline())
	p.Disc(at, radius-min(0.25*radius, p.Unit), paint)
}

// dashedRing draws a ring of four dashes, each with a dark edge.
func (p Pen) dashedRing(at mgl32.Vec2, radius float32, paint color.NRGBA) {
	const dashes, filled, pieces = 4, 0.58, 4
	stroke := func(paint color.NRGBA, width, overhang float32) {
		half := filled*math.Pi/dashes + overhang/radius
		for dash := range dashes {
			middle := 2 * math.Pi * (float32(dash) + 0.5) / dashes
			var points [pieces + 1]mgl32.Vec2
			for i := range points {
				angle := middle + half*(2*float32(i)/pieces-1)
				points[i] = at.Add(mgl32.Rotate2D(angle).Col(0).Mul(radius))
			}
			p.Line(paint, width, points[:]...)
		}
	}
	width, edge := 1.5*p.Unit, 0.7*p.Unit
	stroke(theme.PathOutline(), width+2*edge, edge)
	stroke(paint, width, 0)
}

// OutlinedLine draws a line with a dark edge.
func (p Pen) OutlinedLine(paint color.NRGBA, width float32, from, to mgl32.Vec2) {
	p.Line(theme.PathOutline(), width+2*p.Unit, from, to)
	p.Line(paint, width, from, to)
}

// OccludedLine draws a line with a dark edge, dashed where it is hidden.
func (p Pen) OccludedLine(paint color.NRGBA, width float32, from, to mgl32.Vec2, hidden Hidden) {
	const mostDashes = 100
	length := to.Sub(from).Len()
	dash := max(11*p.Unit, length/mostDashes)
	share := func(piece float32) float32 { return min(piece*dash/length, 1) }
	at := func(piece float32) mgl32.Vec2 { return from.Add(to.Sub(from).Mul(share(piece))) }
	count := int(length/dash + 0.75)
	solidFrom := 0
	for piece := 0; piece <= count; piece++ {
		if piece < count && !hidden(share(float32(piece)+0.5)) {
			continue
		}
		if piece > solidFrom {
			p.OutlinedLine(paint, width, at(float32(solidFrom)), at(float32(piece)))
		}
		if piece < count {
			p.OutlinedLine(paint, width, at(float32(piece)+0.22), at(float32(piece)+0.78))
		}
		solidFrom = piece + 1
	}
}

// Arrow draws an [Pen.OccludedLine] that ends in an arrowhead.
func (p Pen) Arrow(paint color.NRGBA, width float32, from, to mgl32.Vec2, hidden Hidden) {
	heading := to.Sub(from).Normalize()
	head := min(1.6*width+7*p.Unit, to.Sub(from).Len()+1.5*p.Unit)
	neck := to.Sub(heading.Mul(head - 1.5*p.Unit))
	shaft := neck.Sub(from).Len() / to.Sub(from).Len()
	p.OccludedLine(paint, width, from, neck, func(share float32) bool { return hidden(share * shaft) })
	p.ArrowTip(Spot{At: to, Shown: true, Hidden: hidden(1)}, heading, head, paint)
}

// ArrowTip draws an arrowhead with a dark edge that points at a spot. It is hollow if that is hidden.
func (p Pen) ArrowTip(tip Spot, heading mgl32.Vec2, length float32, paint color.NRGBA) {
	u := p.Unit
	if !tip.Hidden {
		p.Arrowhead(tip.At.Add(heading.Mul(2.6*u)), heading, length+3.7*u, theme.PathOutline())
		p.Arrowhead(tip.At, heading, length, paint)
		return
	}
	base := tip.At.Sub(heading.Mul(length))
	side := mgl32.Vec2{-heading[1], heading[0]}.Mul(0.45 * length)
	outline := []mgl32.Vec2{base, base.Add(side), tip.At, base.Sub(side), base}
	p.Jagged(theme.PathOutline(), 3*u, outline...)
	p.Jagged(paint, 1.5*u, outline...)
}

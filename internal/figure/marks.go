package figure

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
)

// spot is where a position is on screen. As in a technical drawing, a mark on a spot that
// the surface hides is hollow and dashed, so that it is not taken for one on the wall in front.
type spot struct {
	at            mgl32.Vec2
	shown, hidden bool
}

// spot is not shown behind the camera.
func (p *Painter) spot(view camera.View, position mgl32.Vec3) spot {
	at, inFront := view.Project(position)
	return spot{at, inFront, inFront && p.figure.Terrain.Hides(position, view)}
}

// pathSpot is not shown over a hole either, unless the path has heights of its own.
func (p *Painter) pathSpot(view camera.View, path int, position mgl32.Vec3) spot {
	if !p.view.Paths[path].Floats && p.figure.Terrain.OverHole(position, p.figure.ground.drawn) {
		return spot{}
	}
	return p.spot(view, position)
}

// marker is the spot of a path at a step, which is not shown outside the plot.
func (p *Painter) marker(view camera.View, path int, step float64) spot {
	position, inside := p.figure.Terrain.Position(p.view.Paths[path], step)
	if !inside {
		return spot{}
	}
	return p.pathSpot(view, path, position)
}

// drawMark draws a dot with a dark edge.
func (p *Painter) drawMark(s spot, radius float32, paint color.NRGBA) {
	u := p.layout.Unit
	switch {
	case s.hidden:
		p.drawDashedRing(s.at, radius, 1.5*u, paint, 4)
	case s.shown:
		p.drawDot(s.at, radius, paint)
	}
}

func (p *Painter) drawDot(at mgl32.Vec2, radius float32, paint color.NRGBA) {
	p.Canvas.Disc(at, radius, theme.PathOutline())
	p.Canvas.Disc(at, radius-min(0.25*radius, p.layout.Unit), paint)
}

func (p *Painter) drawDashedRing(at mgl32.Vec2, radius, width float32, paint color.NRGBA, dashes int) {
	const filled, pieces = 0.58, 4
	stroke := func(paint color.NRGBA, width, overhang float32) {
		half := filled*math.Pi/float32(dashes) + overhang/radius
		for dash := range dashes {
			middle := 2 * math.Pi * (float32(dash) + 0.5) / float32(dashes)
			var points [pieces + 1]mgl32.Vec2
			for i := range points {
				angle := middle + half*(2*float32(i)/pieces-1)
				points[i] = at.Add(mgl32.Rotate2D(angle).Col(0).Mul(radius))
			}
			p.Canvas.Line(paint, width, points[:]...)
		}
	}
	edge := 0.7 * p.layout.Unit
	stroke(theme.PathOutline(), width+2*edge, edge)
	stroke(paint, width, 0)
}

// outlined draws a line with a dark edge.
func (p *Painter) outlined(paint color.NRGBA, width float32, from, to mgl32.Vec2) {
	p.Canvas.Line(theme.PathOutline(), width+2*p.layout.Unit, from, to)
	p.Canvas.Line(paint, width, from, to)
}

// drawLine draws a line with a dark edge between two pixels, dashed along the shares of its way that are hidden.
func (p *Painter) drawLine(paint color.NRGBA, width float32, from, to mgl32.Vec2, hidden func(share float32) bool) {
	const mostDashes = 100
	length := to.Sub(from).Len()
	dash := max(11*p.layout.Unit, length/mostDashes)
	share := func(piece float32) float32 { return min(piece*dash/length, 1) }
	at := func(piece float32) mgl32.Vec2 { return from.Add(to.Sub(from).Mul(share(piece))) }
	count := int(length/dash + 0.75)
	solidFrom := 0
	for piece := 0; piece <= count; piece++ {
		if piece < count && !hidden(share(float32(piece)+0.5)) {
			continue
		}
		if piece > solidFrom {
			p.outlined(paint, width, at(float32(solidFrom)), at(float32(piece)))
		}
		if piece < count {
			p.outlined(paint, width, at(float32(piece)+0.22), at(float32(piece)+0.78))
		}
		solidFrom = piece + 1
	}
}

// hiddenAlong tells which shares of the way from one position to another the surface hides.
func (p *Painter) hiddenAlong(view camera.View, from, to mgl32.Vec3) func(share float32) bool {
	isMap := view.Parallel == 1 // on which no wall is in front of anything
	return func(share float32) bool {
		return !isMap && p.figure.Terrain.Hides(from.Add(to.Sub(from).Mul(share)), view)
	}
}

// drawArrowhead draws one with its tip at a spot.
func (p *Painter) drawArrowhead(tip spot, heading mgl32.Vec2, length float32, paint color.NRGBA) {
	u := p.layout.Unit
	if !tip.hidden {
		p.Canvas.Arrowhead(tip.at.Add(heading.Mul(2.6*u)), heading, length+3.7*u, theme.PathOutline())
		p.Canvas.Arrowhead(tip.at, heading, length, paint)
		return
	}
	base, side := tip.at.Sub(heading.Mul(length)), mgl32.Vec2{-heading[1], heading[0]}.Mul(0.45*length)
	outline := []mgl32.Vec2{base, base.Add(side), tip.at, base.Sub(side), base}
	p.Canvas.Jagged(theme.PathOutline(), 3*u, outline...)
	p.Canvas.Jagged(paint, 1.5*u, outline...)
}

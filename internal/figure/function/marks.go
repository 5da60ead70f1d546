package function

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/figure/pen"
	"errorscape/nn"
)

// mark is the sign of a data point. A test point's is hollow.
type mark struct {
	// shape counts through a disc, a square, a triangle, a diamond and a triangle on its tip.
	shape  int
	paint  color.NRGBA
	hollow bool
	// outlined gives it an edge of ink, since it may have the colour of its ground.
	outlined bool
}

func (m mark) draw(p pen.Pen, at mgl32.Vec2, radius float32) {
	edge := max(0.2*radius, 0.8*p.Unit)
	switch {
	case m.outlined:
		m.fill(p, at, radius+edge, p.Theme.Ink)
	case !m.hollow:
		m.fill(p, at, radius+edge, p.Theme.Background)
	default:
		radius += edge / 2
	}
	m.fill(p, at, radius, m.paint)
	if m.hollow {
		m.fill(p, at, radius-max(0.36*radius, 1.2*p.Unit), p.Theme.Background)
	}
}

// fill paints the shape so that it looks as large as a disc of a radius.
func (m mark) fill(p pen.Pen, at mgl32.Vec2, radius float32, paint color.NRGBA) {
	shapes := [...]struct {
		corners     int
		turn, reach float64
	}{{}, {4, math.Pi / 4, 1.24}, {3, 0, 1.45}, {4, 0, 1.28}, {3, math.Pi, 1.45}}
	shape := shapes[m.shape%len(shapes)]
	if shape.corners == 0 {
		p.Disc(at, radius, paint)
		return
	}
	var corners [4]mgl32.Vec2
	for i := range shape.corners {
		sin, cos := math.Sincos(shape.turn + 2*math.Pi*float64(i)/float64(shape.corners))
		corners[i] = at.Add(mgl32.Vec2{float32(sin), float32(-cos)}.Mul(radius * float32(shape.reach)))
	}
	p.Polygon(paint, corners[:shape.corners]...)
}

func classMark(p pen.Pen, class int) mark { return mark{shape: class, paint: p.Theme.Class(class)} }

func (s *Subject) markOf(p pen.Pen, pattern nn.Pattern) mark {
	switch {
	case s.classifies():
		return classMark(p, classOf(pattern))
	case s.hasOneInput():
		return mark{paint: p.Theme.Ink}
	}
	return mark{paint: p.Theme.Output(float32(s.output.Fraction(s.ownTarget(pattern)))), outlined: true}
}

// markRadius is in units, and is the smaller the more points there are.
func (s *Subject) markRadius() float32 {
	count := float64(len(s.training.drawn) + len(s.test.drawn))
	return mgl32.Clamp(float32(12.5/math.Pow(count, 0.22)), 2.8, 8.5)
}

func (s *Subject) pixelOf(chart Chart, pattern nn.Pattern) mgl32.Vec2 {
	switch x := s.own(pattern, 0); {
	case !s.hasOneInput():
		return chart.Pixel(x, s.own(pattern, 1))
	case s.hasCurvePerClass():
		return chart.Pixel(x, 1)
	default:
		return chart.Pixel(x, s.ownTarget(pattern))
	}
}

func (s *Subject) drawPoints(p pen.Pen, chart Chart) {
	radius := s.markRadius() * p.Unit
	for i, pattern := range s.drawnPatterns() {
		m := s.markOf(p, pattern)
		m.hollow = i < len(s.test.drawn)
		m.draw(p, s.pixelOf(chart, pattern), radius)
	}
}

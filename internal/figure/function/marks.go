package function

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/nn"
)

// mark is the sign of a data point. A test point's is hollow.
type mark struct {
	shape  theme.Shape
	paint  color.NRGBA
	hollow bool
	// outlined gives it an edge of ink, since it may have the colour of its ground.
	outlined bool
}

func (m mark) draw(p pen.Pen, at mgl32.Vec2, radius float32) {
	edge := max(0.2*radius, 0.8*p.Unit)
	if p.Theme.Patterned { // which clears the hatching away
		p.Symbol(m.shape, at, radius, -2.2*edge, p.Theme.Background)
	}
	switch {
	case m.outlined:
		p.Symbol(m.shape, at, radius, -edge, p.Theme.Ink)
	case !m.hollow:
		p.Symbol(m.shape, at, radius, -edge, p.Theme.Background)
	default:
		radius += edge / 2
	}
	p.Symbol(m.shape, at, radius, 0, m.paint)
	if m.hollow {
		p.Symbol(m.shape, at, radius, max(0.36*radius, 1.2*p.Unit), p.Theme.Background)
	}
}

func classMark(p pen.Pen, class int) mark {
	return mark{shape: p.Theme.ClassShape(class), paint: p.Theme.Class(class)}
}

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

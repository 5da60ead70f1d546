package function

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/nn"
)

// drawnPatterns lists the test points and then the training points, in the order in which they are drawn.
func (s *Subject) drawnPatterns() []nn.Pattern { return slices.Concat(s.test.drawn, s.training.drawn) }

// stickPlaces returns the x of each of the drawn patterns, for a network of one input.
func (s *Subject) stickPlaces() (places []float64) {
	if !s.hasOneInput() {
		return nil
	}
	for _, pattern := range s.drawnPatterns() {
		places = append(places, s.own(pattern, 0))
	}
	return places
}

// markedPlaces is [Subject.stickPlaces] if those are few enough to be marked on a hidden unit's curve.
func (s *Subject) markedPlaces() []float64 {
	if s.training.count+s.test.count > fewPoints {
		return nil
	}
	return s.stickPlaces()
}

// probabilities turns a probe's outputs into probabilities where they are logits, in place.
func (s *Subject) probabilities(outputs [][]float32) [][]float32 {
	switch {
	case s.defersSigmoid():
		sigmoid := nn.Sigmoid().Value
		for i, z := range outputs[0] {
			outputs[0][i] = float32(sigmoid(float64(z)))
		}
	case s.classifies() && s.task.Loss.Softmax:
		for i := range outputs[0] {
			softmaxAt(outputs, i)
		}
	}
	return outputs
}

func softmaxAt(logits [][]float32, place int) {
	top, total := logits[0][place], float32(0)
	for _, class := range logits {
		top = max(top, class[place])
	}
	for _, class := range logits {
		class[place] = float32(math.Exp(float64(class[place] - top)))
		total += class[place]
	}
	for _, class := range logits {
		class[place] /= total
	}
}

// hasCurvePerClass is true of several classes on one input. A point then lies at 1, where its class's curve should.
func (s *Subject) hasCurvePerClass() bool {
	return s.hasOneInput() && s.classifies() && s.task.Network.Outputs() > 1
}

func (s *Subject) curveStyle(t theme.Theme, index int) theme.Style {
	if s.classifies() && !s.hasCurvePerClass() {
		return theme.Style{Line: t.Ink}
	}
	return t.ClassLine(index)
}

func (s *Subject) stickColour(t theme.Theme, pattern nn.Pattern) color.NRGBA {
	if s.classifies() {
		return t.Class(classOf(pattern))
	}
	return t.Class(1)
}

// drawCurves draws each output against the input, over a stick from each point to the output that it gets.
func (s *Subject) drawCurves(p pen.Pen, e *evaluation) {
	chart, patterns := e.chart, s.drawnPatterns()
	pixel := func(x float64, output float32) mgl32.Vec2 {
		return chart.Pixel(x, s.data.Targets[0].Own(float64(output)))
	}
	width := min(0.45*s.markRadius(), 2.4) * p.Unit
	opacity := mgl32.Clamp(60/float32(len(patterns)), 0.35, 1)
	if p.Theme.Patterned { // so that the sticks stay black, and are thinner than the curves
		width, opacity = p.Unit, 1
	}
	for i, pattern := range patterns {
		curve := e.curves[0]
		if s.hasCurvePerClass() {
			curve = e.curves[classOf(pattern)]
		}
		if output := curve[e.size.X+i]; finite(output) {
			paint := theme.Fade(s.stickColour(p.Theme, pattern), opacity)
			p.Line(paint, width, s.pixelOf(chart, pattern), pixel(s.own(pattern, 0), output))
		}
	}
	for index, curve := range e.curves {
		drawCurve(p, s.curveStyle(p.Theme, index), 3*p.Unit, curve[:e.size.X], func(share, output float32) mgl32.Vec2 {
			return pixel(chart.X.Value(float64(share)), output)
		})
	}
}

// drawCurve joins evenly spaced values, but for those that have overflowed. at takes a share of the way across,
// and a value.
func drawCurve(p pen.Pen, style theme.Style, width float32, values []float32, at func(x, y float32) mgl32.Vec2) {
	var line []mgl32.Vec2
	for i, value := range values {
		if finite(value) {
			line = append(line, at(float32(i)/float32(len(values)-1), value))
		}
		if !finite(value) || i == len(values)-1 {
			if len(line) > 1 {
				p.Trace(style, width, 0, line...)
			}
			line = nil
		}
	}
}

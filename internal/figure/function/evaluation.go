package function

import (
	"image"
	"math"
	"slices"

	"errorscape/internal/draw/theme"
)

// view is all that an evaluation depends on, beside its subject and its weights.
type view struct {
	chart Chart
	theme theme.Theme
	// size is the samples of the output, and unitSize those of a hidden unit.
	size, unitSize image.Point
	// unit is the pen's, and tile is the side of a hidden unit's map in pixels.
	unit, tile float32
}

// evaluation is what some weights make of a subject. It never changes, since pictures point to its images.
type evaluation struct {
	view
	// shown is how many units of each hidden layer it has.
	shown         []int
	params        []float64
	probe, coarse *probe

	training, test score
	// curves is for one input, and outputMap for two.
	curves    [][]float32
	outputMap outputMap
	layers    []layerValues
}

// samples returns the size of a grid for a square of so many pixels, within a budget. A side is never a power of two,
// for which llvmpipe would compile another variant of the shader.
func (s *Subject) samples(pixels, spacing float32, budget float64) image.Point {
	const fewest, most = 9, 301
	affordable := budget / float64(cost(s.task.Network))
	if s.hasOneInput() {
		return image.Pt(max(int(min(float64(2*pixels/spacing), 4*most, affordable)), fewest*fewest), 1)
	}
	side := max(int(min(float64(pixels/spacing), most, math.Sqrt(affordable))), fewest) | 1
	return image.Pt(side, side)
}

// evaluate returns the last evaluation if that is the same, and otherwise takes over its probes if it can.
func (s *Subject) evaluate(v view, shown []int, params []float64) *evaluation {
	e := &evaluation{view: v, shown: shown, params: params}
	switch last := s.last; {
	case last == nil || last.view != v:
		e.probe = s.newProbe(v.chart, v.size, s.stickPlaces())
		e.coarse = s.newProbe(v.chart, v.unitSize, s.markedPlaces())
	case slices.Equal(last.params, params) && slices.Equal(last.shown, shown):
		return last
	default:
		e.probe, e.coarse = last.probe, last.coarse
	}
	s.last = e

	e.training = s.training.score(params, s.classifies())
	e.test = s.test.score(params, s.classifies())
	folded := s.folded(params, v.chart)
	count := 1
	if s.classifies() {
		count = s.task.Network.Outputs()
	}
	outputs := e.probe.outputs(folded, count)
	if s.hasOneInput() {
		e.curves = s.probabilities(outputs)
	} else {
		e.outputMap = s.newOutputMap(v, outputs)
	}
	if len(shown) > 0 {
		for l, units := range e.coarse.hidden(folded, shown) {
			e.layers = append(e.layers, s.newLayerValues(v, l, units))
		}
	}
	return e
}

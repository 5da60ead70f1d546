package formula

import (
	"strings"

	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/formula/expr"
	"errorscape/internal/source/plane"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// Source is a formula's value over its two variables.
type Source struct {
	formula *expr.Formula
	penalty nn.Penalty
	// function is the two together.
	function nn.Objective
}

// NewSource returns the surface of a formula whose parameters all have values.
func NewSource(formula *expr.Formula, penalty nn.Penalty) *Source {
	return &Source{formula: formula, penalty: penalty, function: penalty.AddedTo(formula)}
}

// Sample implements [source.Source].
func (s *Source) Sample(job parallel.Job, points source.Points) ([]source.Metric, error) {
	return source.Evaluate(job, s, s.formula.HeightName(), points)
}

// Cost implements [source.Source].
func (s *Source) Cost() float64 { return float64(s.formula.Size()) }

// Fingerprint implements [source.Source]. The shader's text spells the tree, and its values hold every number.
func (s *Source) Fingerprint() source.Fingerprint {
	tree, values := s.formula.Shader()
	h := source.NewHasher("formula")
	h.Text(tree)
	h.Floats(values...)
	h.Penalty(s.penalty)
	return h.Sum()
}

// NewHeightFunc implements [source.Evaluator].
func (s *Source) NewHeightFunc() source.HeightFunc {
	function := s.function.NewFunction()
	point := make([]float64, 2)
	return func(x, y float64) float64 {
		point[0], point[1] = x, y
		return source.OrHole(function.Loss(point))
	}
}

// Objective implements [source.Differentiable].
func (s *Source) Objective() source.Objective {
	objective := source.OfPlane(s.function, s.Cost())
	objective.Penalty = s.penalty
	return objective
}

// Penalty implements [source.Penalised].
func (s *Source) Penalty() source.HeightFunc {
	return plane.OfParameters(make([]float64, 2), 0, 1).Penalty(s.penalty)
}

// Properties implements [source.Characterised].
func (s *Source) Properties() source.Properties {
	return source.Properties{Holes: true, Singular: true}
}

// Labels implements [source.Describer].
func (s *Source) Labels() source.Labels {
	axes := s.formula.Axes()
	return source.Labels{Subject: "formula", Axes: [3]string{axes[0], axes[1], s.formula.HeightName()}}
}

// Notes implements [source.Describer]. It gives the values of the formula's parameters, if it has any.
func (s *Source) Notes(shown scene.Scene) []string {
	var values []string
	for _, name := range s.formula.Parameters() {
		values = append(values, name+"\u00a0=\u00a0"+notation.Significant(shown.Surface.Parameters[name], 6))
	}
	if values == nil {
		return nil
	}
	return []string{strings.Join(values, ",\u00a0 ")}
}

// Shader implements [source.Shadable]. A formula's numbers fit any driver's buffer.
func (s *Source) Shader(int) (source.Shader, error) {
	glsl, values := s.formula.Shader()
	numbers := make([]float32, len(values))
	for i, value := range values {
		numbers[i] = float32(value)
	}
	oneBatch := func(yield func([]float32, int) bool) { yield(numbers, 1) }
	return source.Shader{
		Source: glsl, Effort: s.Cost(), Scale: 1, Chunks: 1, Batches: oneBatch, Penalty: s.Penalty(),
	}, nil
}

// SuitsShader implements [source.Shadable]. The CPU has a formula's heights before OpenGL could start.
func (s *Source) SuitsShader(points int, device source.Device) bool {
	const largestQuickToCompile = 80
	if device == source.NotStarted || s.formula.Size() > largestQuickToCompile {
		return false
	}
	return s.Cost()*float64(points) > source.CompileCost/20
}

// SlowToCompile implements [source.Shadable].
func (s *Source) SlowToCompile() bool { return false }

package perceptron

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/plural"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/source/plane"
	"errorscape/internal/teach/notation"
)

// Labels implements [source.Describer].
func (s *Source) Labels() source.Labels {
	described := s.description()
	return source.Labels{
		Subject:  "model",
		Noun:     s.noun(),
		Axes:     [3]string{described.Axes[0], described.Axes[1], s.heightLabel()},
		Variance: described.Qualifiers,
	}
}

// description is zero for directions from a file.
func (s *Source) description() plane.Description {
	switch p := s.projection; p.directions {
	case "":
		return plane.Description{Note: "All other parameters are held"}
	case scene.DirectionsRandom:
		return plane.DescribeRandom(p.key.seed)
	case scene.DirectionsPCA:
		return plane.DescribePrincipal(p.explained, p.straight, len(s.model.Runs))
	case scene.DirectionsHessian:
		return plane.DescribeSharpest(p.eigenvalues)
	}
	return plane.Description{}
}

func (s *Source) heightLabel() string {
	if s.errorRate {
		return "Error rate"
	}
	return "Loss"
}

func (s *Source) noun() string { return strings.ToLower(s.heightLabel()) }

// Notes implements [source.Describer]. It says which weights are at the centre, how well they do, what was assumed
// of them, and along which plane they are varied.
func (s *Source) Notes(shown scene.Scene) []string {
	m, p := s.model, s.projection
	score := "Centred on " + s.centreName(shown) + ": loss\u00a0" + notation.Significant(p.centre.Loss, 3)
	if !s.penalty.IsZero() {
		score += " +\u00a0penalty\u00a0" + notation.Significant(s.centrePenalty(), 3)
	}
	if m.Classes > 0 {
		score += " and accuracy\u00a0" + notation.Percentage(1-p.errorRate)
	}
	score += " on " + shown.Model.DataName()
	if len(m.Data.Test) > 0 {
		score += " (test\u00a0" + notation.Percentage(1-m.TestErrorRate(p.At(p.centre.X, p.centre.Y))) + ")"
	}
	lines := []string{score}
	if m.Checkpoints != nil {
		assumed := "Assumed to be " + m.Architecture()
		if m.Standardised {
			assumed += ", on standardised data"
		}
		lines = append(lines, assumed+".")
	}
	along := s.planeNote(shown)
	if counts := shown.Surface.Grid; slices.Min(counts) < 129 {
		along += "; " + source.SamplesNote(counts[0], counts[1])
	}
	return slices.Concat(lines, []string{along + "."}, incompleteNote(m))
}

func incompleteNote(m *model.Model) []string {
	if m.Incomplete == 0 {
		return nil
	}
	rows := m.Incomplete + len(m.Patterns)
	return []string{fmt.Sprintf("Left out for a missing value: %d of %d\u00a0rows.", m.Incomplete, rows)}
}

func (s *Source) planeNote(shown scene.Scene) string {
	p := s.projection
	ofBeginnings := p.directions == scene.DirectionsPCA && p.beginnings != nil
	switch {
	case ofBeginnings && p.straight:
		return "Along the way before the loss blows up, and across it at random"
	case ofBeginnings:
		return "Principal components of the steps before the loss blows up"
	}
	return cmp.Or(s.description().Note, "Along the directions in "+shown.Model.DirectionsName())
}

// centreName says whose weights are at the centre, as in "the last checkpoint of adam".
func (s *Source) centreName(shown scene.Scene) string {
	r := s.projection.centred
	switch {
	case r == nil && s.model.Checkpoints == nil:
		return "the network after " + plural.Count(s.projection.key.fixed.Steps, "step")
	case r == nil:
		return "the model as given"
	case r.recorded != nil && r.asked == 0:
		return r.recorded.Name
	case r.recorded != nil && r.recorded.Name != "":
		return "the last checkpoint of " + r.recorded.Name
	case r.recorded != nil:
		return "the last checkpoint"
	}
	steps := plural.Count(r.steps(), "step")
	index := slices.Index(s.runs, r)
	if index < 0 || shown.Paths[index].Hidden {
		return "the network after " + steps
	}
	return fmt.Sprintf("path %d after %s", shown.Paths.NumberOf(index), steps)
}

// Report implements [source.Projection].
func (s *Source) Report(shown scene.Scene) []string {
	p := s.projection
	line := fmt.Sprintf("At the centre: loss %.6g", p.centre.Loss)
	if !s.penalty.IsZero() {
		line += fmt.Sprintf(" + penalty %.6g", s.centrePenalty())
	}
	if s.model.Classes > 0 {
		rows := float64(len(s.model.Patterns))
		line += fmt.Sprintf(", accuracy %.2f%% (%.0f of %.0f)", 100*(1-p.errorRate), rows*(1-p.errorRate), rows)
	}
	lines := []string{line + ", for " + s.centreName(shown) + "."}
	if p.directions == scene.DirectionsHessian {
		const form = "The Hessian's two largest eigenvalues there are %.5g and %.5g."
		lines = append(lines, fmt.Sprintf(form, p.eigenvalues[0], p.eigenvalues[1]))
	}
	if s.surface.Float64 {
		lines = append(lines,
			"Float32 is too coarse for this model, so its heights are computed in float64, which is far slower.")
	}
	return lines
}

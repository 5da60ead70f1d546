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
	labels := source.Labels{
		Subject:  "model",
		Axes:     [3]string{described.Axes[0], described.Axes[1], s.metric.Label},
		Variance: described.Qualifiers,
	}
	// A test loss shares the scale of the training loss, unless that has a penalty in it.
	switch {
	case s.metric.isRate:
		labels.Noun = strings.ToLower(s.metric.Label)
	case s.metric.onTest && !s.penalty.IsZero():
		labels.Measure = "with no penalty"
	}
	return labels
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
	case scene.DirectionsThrough:
		return plane.DescribeThrough()
	}
	return plane.Description{}
}

// Notes implements [source.Describer]. It says which weights are at the centre, how well they do, what was assumed
// of them, and along which plane they are varied.
func (s *Source) Notes(shown scene.Scene) []string {
	lead := "Centred on "
	if s.projection.solutions != nil {
		lead = "The best fit is "
	}
	lines := []string{lead + s.centreName(shown) + ": " + s.scoreNote(shown)}
	lines = append(lines, architectureNote(s.model)...)
	along := s.planeNote(shown)
	if counts := shown.Surface.Grid; slices.Min(counts) < 129 {
		along += "; " + source.SamplesNote(counts[0], counts[1])
	}
	return slices.Concat(lines, []string{along + "."}, incompleteNote(s.model))
}

// scoreNote says how well the weights at the centre do.
func (s *Source) scoreNote(shown scene.Scene) string {
	m, scores := s.model, s.projection.scores
	note := "loss\u00a0" + notation.Significant(scores[scene.HeightLoss], 3)
	if !s.penalty.IsZero() {
		note += " +\u00a0penalty\u00a0" + notation.Significant(s.centrePenalty(), 3)
	}
	if m.Classes > 0 {
		note += " and accuracy\u00a0" + notation.Percentage(1-scores[scene.HeightError])
	}
	note += " on " + shown.Model.DataName()
	if m.Test == nil {
		return note
	}
	onTest := notation.Significant(scores[scene.HeightTestLoss], 3)
	if m.Classes > 0 {
		onTest += ",\u00a0" + notation.Percentage(1-scores[scene.HeightTestError])
	}
	return fmt.Sprintf("%s (%s:\u00a0%s)", note, cmp.Or(testName(shown.Model), "test"), onTest)
}

// testName is empty unless the test set has a name that tells it from the data.
func testName(m scene.Model) string {
	if m.TestName() == m.DataName() {
		return ""
	}
	return m.TestName()
}

func architectureNote(m *model.Model) []string {
	if m.Checkpoints == nil {
		return nil
	}
	assumed := "Assumed to be " + m.Architecture()
	if m.Standardised {
		assumed += ", on standardised data"
	}
	return []string{assumed + "."}
}

func incompleteNote(m *model.Model) []string {
	var counts []string
	if m.Incomplete > 0 {
		counts = append(counts, fmt.Sprintf("%d of %d\u00a0rows", m.Incomplete, m.Incomplete+len(m.Patterns)))
	}
	if test := m.Test; test != nil && test.Incomplete > 0 {
		rows := test.Incomplete + len(test.Patterns)
		counts = append(counts, fmt.Sprintf("%d of %d\u00a0test rows", test.Incomplete, rows))
	}
	if counts == nil {
		return nil
	}
	return []string{"Left out for a missing value: " + strings.Join(counts, ", and ") + "."}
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
	case s.projection.solutions != nil:
		return s.projection.solutions[s.model.Best].name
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
	var lines []string
	for _, own := range p.solutions {
		lines = append(lines, own.report(s.model, s.penaltyReport(own.params)))
	}
	if lines == nil {
		scores := p.scores.report(s.model, s.penaltyReport(p.At(p.centre.X, p.centre.Y)))
		lines = []string{"At the centre: " + scores + ", for " + s.centreName(shown) + "."}
	}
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

func (s *Source) penaltyReport(params []float64) string {
	if s.penalty.IsZero() {
		return ""
	}
	return fmt.Sprintf(" + penalty %.6g", s.penalty.Of(params))
}

// report gives the scores with all the digits that a user may check. Penalty follows the training loss.
func (s scores) report(m *model.Model, penalty string) string {
	accuracy := func(label, key string, rows int) string {
		if m.Classes == 0 {
			return ""
		}
		right := 1 - s[key]
		return fmt.Sprintf(", %s %.2f%% (%.0f of %d)", label, 100*right, right*float64(rows), rows)
	}
	text := fmt.Sprintf("loss %.6g%s", s[scene.HeightLoss], penalty)
	text += accuracy("accuracy", scene.HeightError, len(m.Patterns))
	if m.Test != nil {
		text += fmt.Sprintf(", test loss %.6g", s[scene.HeightTestLoss])
		text += accuracy("test accuracy", scene.HeightTestError, len(m.Test.Patterns))
	}
	return text
}

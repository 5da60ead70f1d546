package perceptron

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/stored"
	"errorscape/nn"
)

// Interpolation is a scene of the line between two models, whose weights are (1 − α)·first + α·second. All its samples
// are computed at once, and charted as those of a stored line are.
type Interpolation struct {
	// filedModel has those of the definition's abilities that need neither paths nor a plane.
	filedModel
	d *Definition
}

type filedModel interface {
	kind.Definition
	kind.Directions
	kind.FileBacked
	kind.Metrics
	kind.Remakeable
	kind.Summarised
}

// Traits implements [kind.Definition].
func (Interpolation) Traits() kind.Traits {
	const name = "the line between two models"
	return kind.Traits{
		Name:         name,
		ReadsFiles:   true,
		RecordsPaths: true,
		Interpolated: true,
		NoPaths:      "nothing is trained on " + name + "; use three, or other directions",
		Optimizer:    nn.GD,
	}
}

// Defaults has a sample at every 0.01 of the default range, or at every 0.05 if that would take long.
func (l Interpolation) Defaults() kind.Defaults {
	const fine, coarse, budget = 201, 41, 4e9 // nanoseconds
	samples := fine
	if m := l.d.Files.Model; fine*float64(len(metricsOf(m)))*m.LossCost() > budget {
		samples = coarse
	}
	return kind.Defaults{Title: "The line between two models", Grid: []int{samples, 2}}
}

// CompleteFromFiles makes a curve of the scene.
func (l Interpolation) CompleteFromFiles() (scene.Scene, error) {
	s := l.d.Scene
	if s.Surface.Y.Range != nil { // so the ranges were those of three models
		s = withoutPlane(s)
	}
	s.Surface.Curve = true
	s.Surface.X = withDefaultAlphas(s.Surface.X)
	s.Picture.View = s.Picture.ForVariables(1)
	switch {
	case len(s.Paths.Trained()) > 0:
		return s, errors.New(l.Traits().NoPaths)
	case !s.Penalty.IsZero():
		return s, errors.New(l.Traits().Name + " shows the loss without a penalty; remove that")
	}
	labelErr := scene.At("picture", s.Picture.CheckLabels(s.Surface))
	return s, cmp.Or(metricOf(s.Model).check(l.d.Files.Model), labelErr)
}

func withDefaultAlphas(axis scene.Axis) scene.Axis {
	return axis.WithDefaultRange(plane.LineFrom, plane.LineTo)
}

// Metrics leaves out those of the test set, which share the others' charts, unless one is shown alone.
func (l Interpolation) Metrics() (metrics []kind.Metric) {
	for _, c := range metricsOf(l.d.Files.Model) {
		if !c.onTest || c == metricOf(l.d.Model) {
			metrics = append(metrics, c.Metric)
		}
	}
	return metrics
}

// ShownMetric implements [kind.Metrics].
func (l Interpolation) ShownMetric() int {
	return slices.Index(l.Metrics(), metricOf(l.d.Model).Metric)
}

// Assumptions also says how well each model does.
func (l Interpolation) Assumptions() []string {
	m, lines := l.d.Files.Model, l.d.Assumptions()
	for _, own := range solutionsOf(m) {
		lines = append(lines, own.report(m, ""))
	}
	return lines
}

// Source implements [kind.Definition].
func (l Interpolation) Source(job parallel.Job, _ source.Source) (source.Source, error) {
	d := l.d
	axis := withDefaultAlphas(d.Surface.X)
	grid := d.Surface.Grid
	if grid == nil {
		grid = l.Defaults().Grid
	}
	alphas := alphasOver([2]float64(axis.Range), grid[0])
	values, err := d.Files.line.sample(job, d.Files.Model, alphas)
	if err != nil {
		return nil, err
	}
	var curves gridfile.Metrics
	for _, c := range l.charted() {
		curves = append(curves, l.curve(c, alphas, values[c.Key]))
	}
	return stored.NewLine(curves, curves[0]), nil
}

// charted lists the metrics in the chart, the height first. A loss comes with the accuracy, and a metric of the
// training data with that of the test set.
func (l Interpolation) charted() []metric {
	shown := metricOf(l.d.Model)
	return slices.DeleteFunc(metricsOf(l.d.Files.Model), func(c metric) bool {
		return shown.onTest && !c.onTest || shown.isRate && !c.isRate
	})
}

// curve turns an error rate into the accuracy, unless that is the height.
func (l Interpolation) curve(c metric, alphas, values []float64) *gridfile.Grid {
	name := "loss"
	switch {
	case c.isRate && l.d.Model.ShowsErrorRate():
		name = "error rate"
	case c.isRate:
		name = "accuracy"
		values = slices.Clone(values)
		for i, wrong := range values {
			values[i] = 1 - wrong
		}
	}
	switch {
	case c.onTest:
		name = "test " + name
	case l.d.Files.Model.Test != nil:
		name = "train " + name
	}
	curve := &gridfile.Grid{X: alphas, Heights: values, Remarks: l.remarks()}
	curve.Names = [3]string{plane.DescribeLine().Axes[0], "", name}
	curve.Remarks.Rate = c.isRate
	return curve
}

func (l Interpolation) remarks() gridfile.Remarks {
	m, keys := l.d.Files.Model, l.d.Model
	measured := "Measured on " + keys.DataName()
	if m.Test != nil {
		measured += " and on " + cmp.Or(testName(keys), "the test set")
	}
	subtitles := []string{plane.DescribeLine().Note + ".", measured + "."}
	remarks := gridfile.Remarks{
		Subtitles: slices.Concat(subtitles, architectureNote(m), incompleteNote(m)),
		Marks:     []gridfile.Mark{{Name: m.Runs[0].Name}, {Name: m.Runs[1].Name, X: 1}},
		Measure:   m.Loss.Name,
	}
	if m.Classes == 0 { // whose loss is in the target's units
		remarks.Measure += fmt.Sprint(" ", keys.DataName(), keys.Target, m.Standardised)
	}
	return remarks
}

package perceptron

import (
	"cmp"
	"errors"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/source/slice"
)

// metric is one thing that a model's height can measure.
type metric struct {
	kind.Metric
	// onTest says that it is measured on the test set, and isRate that it is the share of the rows that are wrong.
	onTest, isRate bool
}

// allMetrics is in the order of [scene.Heights].
func allMetrics() []metric {
	return []metric{
		{Metric: kind.Metric{Key: scene.HeightLoss, Label: "Loss"}},
		{Metric: kind.Metric{Key: scene.HeightError, Label: "Error rate"}, isRate: true},
		{Metric: kind.Metric{Key: scene.HeightTestLoss, Label: "Test loss"}, onTest: true},
		{Metric: kind.Metric{Key: scene.HeightTestError, Label: "Test error rate"}, onTest: true, isRate: true},
	}
}

// metricOf returns the one that a valid scene shows.
func metricOf(m scene.Model) metric {
	return allMetrics()[slices.Index(scene.Heights(), cmp.Or(m.Height, scene.HeightLoss))]
}

// check refuses a metric that a model's data cannot give.
func (c metric) check(m *model.Model) error {
	switch {
	case c.isRate && m.Classes == 0:
		return errors.New("an error rate needs classes, and this is a regression")
	case c.onTest && m.Test == nil:
		return errors.New("the height " + c.Key + " needs a test set; add one with --test")
	}
	return nil
}

// rowsOf returns the rows whose loss is the metric.
func (c metric) rowsOf(m *model.Model) *slice.Rows {
	rows := m.Rows
	if c.onTest {
		rows = m.Test.Rows
	}
	if c.isRate {
		return rows.Measuring(rows.Loss.ErrorRate())
	}
	return rows
}

// isTrained reports whether the metric is what training descends, and so has any penalty in it.
func (c metric) isTrained() bool { return c.Key == scene.HeightLoss }

// metricsOf lists those that a model's data can give.
func metricsOf(m *model.Model) []metric {
	return slices.DeleteFunc(allMetrics(), func(c metric) bool { return c.check(m) != nil })
}

// Metrics implements [kind.Metrics]. It has them all until the files have been read.
func (d *Definition) Metrics() (metrics []kind.Metric) {
	offered := allMetrics()
	if d.Files != nil {
		offered = metricsOf(d.Files.Model)
	}
	for _, c := range offered {
		metrics = append(metrics, c.Metric)
	}
	return metrics
}

// ShownMetric implements [kind.Metrics].
func (d *Definition) ShownMetric() int { return slices.Index(d.Metrics(), metricOf(d.Model).Metric) }

// WithMetric implements [kind.Metrics].
func (d *Definition) WithMetric(key string) scene.Scene {
	s := d.Scene
	s.Model.Height = key
	s.Surface.Z = scene.HeightAxis{}
	return s
}

// scores has the value of each metric that a model has, by its key, for some weights and with no penalty.
type scores map[string]float64

func scoresOf(m *model.Model, params []float64) scores {
	return scoresBy(m, func(rows *slice.Rows) float64 { return rows.Measured(params) })
}

func scoresBy(m *model.Model, measure func(rows *slice.Rows) float64) scores {
	all := scores{}
	for _, c := range metricsOf(m) {
		all[c.Key] = measure(c.rowsOf(m))
	}
	return all
}

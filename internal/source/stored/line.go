package stored

import (
	"cmp"
	"slices"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/source"
)

// Line is the curve through one metric of a line, which is charted with the others.
type Line struct {
	*Source
	chart source.Chart
	// heightName is what the metrics on the height's axis have in common.
	heightName string
}

// NewLine returns the curve through the one of some metrics that is shown. They must be lines, and the scene must
// have surface.curve and a range along x. Every metric of the same quantity shares the height's axis, and the rates
// have another, unless the shown metric is one of them.
func NewLine(metrics gridfile.Metrics, shown *gridfile.Grid) *Line {
	var heights, rates gridfile.Metrics
	for _, grid := range metrics {
		switch {
		case drawnWith(shown)(grid):
			heights = append(heights, grid)
		case grid.Remarks.Rate && !shown.Remarks.Rate:
			rates = append(rates, grid)
		}
	}
	line := &Line{Source: NewSource(shown)}
	line.heightName, line.chart.Heights = seriesOf(heights)
	line.chart.RateName, line.chart.Rates = seriesOf(rates)
	return line
}

// drawnWith tells the metrics that share the height's axis with one that is shown.
func drawnWith(shown *gridfile.Grid) func(*gridfile.Grid) bool {
	return func(other *gridfile.Grid) bool {
		return other == shown || shown.IsLine() && other.Quantity() == shown.Quantity()
	}
}

// seriesOf returns the curves on one axis, and that axis's name.
func seriesOf(metrics gridfile.Metrics) (axis string, all []source.Series) {
	if len(metrics) == 0 {
		return "", nil
	}
	common, rests := metrics.SplitNames()
	for i, grid := range metrics {
		all = append(all, source.Series{Name: grid.Metric(), Data: rests[i], Samples: source.NewInterpolant(grid)})
	}
	return capitalised(cmp.Or(common, "share")), all
}

// Chart implements [source.Charted].
func (l *Line) Chart() source.Chart { return l.chart }

// InLogarithms implements [source.Tabulated].
func (l *Line) InLogarithms(knee float64) source.Source {
	warped := *l
	warped.Source = &Source{l.Logarithmic(knee)}
	warped.chart.Heights = slices.Clone(l.chart.Heights)
	for i, series := range l.chart.Heights {
		warped.chart.Heights[i].Samples = series.Samples.Logarithmic(knee)
	}
	return &warped
}

// Fingerprint implements [source.Source]. It covers every curve on the height's axis, since they decide its range.
func (l *Line) Fingerprint() source.Fingerprint {
	h := source.NewHasher("line")
	h.Fingerprint(l.Source.Fingerprint())
	for _, series := range l.chart.Heights {
		h.Fingerprint(series.Samples.Fingerprint())
	}
	return h.Sum()
}

// Labels implements [source.Describer].
func (l *Line) Labels() source.Labels {
	labels := l.Source.Labels()
	labels.Subject = "line"
	labels.Axes[2] = l.heightName
	return labels
}

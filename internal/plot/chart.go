package plot

import (
	"math"
	"slices"

	"errorscape/internal/source"
)

// Chart returns the curves that are drawn together, if the source has such.
func (l *Landscape) Chart() (source.Chart, bool) {
	if charted, ok := l.surface.source.(source.Charted); ok {
		return charted.Chart(), true
	}
	return source.Chart{}, false
}

// spanOfChart holds every curve on the height's axis, whose extremes are among its samples and its two ends.
func (a analyser) spanOfChart(chart source.Chart) (Span, error) {
	ends := a.axes.X.Range
	var heights []float64
	for _, series := range chart.Heights {
		heights = append(heights, series.Samples.Table().Within(ends, nil).Heights...)
		heights = append(heights, series.Samples.At(ends[0], 0), series.Samples.At(ends[1], 0))
	}
	sorted := sortedNumbers(heights)
	if len(sorted) == 0 {
		return Span{}, a.errNoHeights()
	}
	return Span{Lo: sorted[0], Hi: sorted[len(sorted)-1], Small: smallSize(sorted)}, nil
}

// Series is one curve of a chart, as it is drawn in a box.
type Series struct {
	source.Series
	// OnRateAxis says that it is measured on [RateScale], and not on the height's scale.
	OnRateAxis bool
	// Variant numbers its data among the chart's, from 0. A loss and an accuracy on the same data have the same.
	Variant int
	// Lines is as [Profile] has it. A sample between two gaps is a line of one point.
	Lines [][][2]float64
}

// RateScale is that of a chart's second axis.
func RateScale() Scale { return NewScale(0, 1) }

// Series traces the curves of the landscape's chart, those on the height's axis first. It is nil if there is none.
func (b *Box) Series(l *Landscape) (all []Series) {
	chart, _ := l.Chart()
	var variants []string
	for i, curve := range slices.Concat(chart.Heights, chart.Rates) {
		if !slices.Contains(variants, curve.Data) {
			variants = append(variants, curve.Data)
		}
		series := Series{Series: curve, OnRateAxis: i >= len(chart.Heights)}
		series.Variant = slices.Index(variants, curve.Data)
		up := b.Z
		if series.OnRateAxis {
			up = RateScale()
		}
		series.Lines = traceSamples(curve.Samples, b.X, up)
		all = append(all, series)
	}
	return all
}

// traceSamples follows a curve through each of its samples, and closely between them.
func traceSamples(curve *source.Interpolant, along, up Scale) (lines [][][2]float64) {
	const steps = 600
	places := append(Linspace(along.Lo, along.Hi, steps), curve.Table().Within([]float64{along.Lo, along.Hi}, nil).X...)
	slices.Sort(places)
	var line [][2]float64
	for _, x := range slices.Compact(places) {
		if level := up.Fraction(curve.At(x, 0)); !math.IsNaN(level) {
			line = append(line, [2]float64{along.Fraction(x), withinReach(level)})
		} else if line != nil {
			lines = append(lines, line)
			line = nil
		}
	}
	if line != nil {
		lines = append(lines, line)
	}
	return lines
}

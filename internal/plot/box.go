package plot

import (
	"math"
	"slices"

	"errorscape/internal/scene"
)

// Box is the room for a span of heights and for any path that runs below it, unless the scene fixes the height's range.
func (l *Landscape) Box(span Span) Box {
	box, axis := l.plane(), l.Scene.Surface.Z
	if box.slack = 0.003; axis.Range != nil {
		lo, hi := axis.Range[0], axis.Range[1]
		// Its knee owes nothing to the surface, so that two pictures share the scale.
		small := max(-lo, hi) / 1e3
		if lo > 0 {
			small = lo
		}
		box.Z = l.scale(lo, hi, small)
		return box
	}
	if l.Living || l.Cut != nil && !span.Poles[1] {
		box.slack = 0.05 * BoxHeight // for the moments and the places that the survey missed
	}
	for _, path := range l.Paths {
		for _, point := range path.Computed() {
			switch {
			case !box.Covers(point) || notFinite(point.Loss):
			case point.Loss < span.Lo && !span.Poles[0]:
				span.Lo = point.Loss
			case path.Floats && point.Loss <= 3*math.Abs(path.Points[0].Loss):
				span.Hi = max(span.Hi, point.Loss)
			}
		}
	}
	// A surface that is flat to float32's precision would show only rounding noise.
	if size := max(math.Abs(span.Lo), math.Abs(span.Hi)); size < 1e-250 {
		span.Lo, span.Hi, span.Small = -1, 1, 0.1
	} else if span.Hi-span.Lo < 1e-4*size && (l.surface.formula == nil || span.Hi-span.Lo < 1e-11*size) {
		span.Lo, span.Hi = span.Lo-1e-4*size, span.Hi+1e-4*size
	}
	box.Z = l.scale(span.Lo, span.Hi, span.Small).Rounded()
	return box
}

// scale is of the kind that the scene asks for.
func (l *Landscape) scale(lo, hi, small float64) Scale {
	if l.HeightScale() == scene.ScaleLog {
		return NewLogScale(lo, hi, small)
	}
	return NewScale(lo, hi)
}

// Cuts reports whether a span of heights goes on under the box's floor, and whether it does so over its ceiling.
func (b *Box) Cuts(span Span) [2]bool {
	cut := b.CutsLevels([]float32{b.level(span.Lo), b.level(span.Hi)})
	return [2]bool{cut[0] || span.Poles[0], cut[1] || span.Poles[1]}
}

// HeightScale is the scene's, or where that leaves it open, the one that shows the shape of a surveyed surface.
func (l *Landscape) HeightScale() string {
	switch axis := l.Scene.Surface.Z; {
	case axis.Scale != "":
		return axis.Scale
	case l.survey.steep && axis.Range == nil:
		return scene.ScaleLog
	}
	return scene.ScaleLinear
}

func sortedNumbers(heights []float64) []float64 {
	sorted := slices.DeleteFunc(slices.Clone(heights), math.IsNaN)
	slices.Sort(sorted)
	return sorted
}

// isSheet is true of sorted heights of which three quarters lie in the lowest eighth of their range.
func isSheet(sorted []float64) bool {
	return len(sorted) > 0 && share(sorted, 0.75)-sorted[0] < (sorted[len(sorted)-1]-sorted[0])/8
}

// wantsLog is true of a flat sheet with a spike, if the sheet has a shape in its logarithms.
func wantsLog(heights []float64) bool {
	const enough = 100_000
	if len(heights) > enough {
		highest := Span{Hi: math.Inf(-1)}.including(heights).Hi
		heights = append(everyNth(heights, len(heights)/enough|1), highest)
	}
	sorted := sortedNumbers(heights)
	// A few stray values are better cut off.
	if !isSheet(sorted) || !isSheet(sorted[:len(sorted)-len(sorted)/50]) {
		return false
	}
	return share(sorted, 0.75) > 3*max(math.Abs(sorted[0]), min(small(sorted), share(sorted, 0.1)))
}

func everyNth(values []float64, n int) (kept []float64) {
	for i := 0; i < len(values); i += n {
		kept = append(kept, values[i])
	}
	return kept
}

// withSpikeCut narrows the span of some samples if a few of them would press the rest flat, on the scale in use.
// It leaves a linear scale whole where the user has preferred it to a logarithmic one.
func (l *Landscape) withSpikeCut(span Span, heights []float64) Span {
	log := l.HeightScale() == scene.ScaleLog
	if !(span.Lo < span.Hi) || !log && wantsLog(heights) {
		return span
	}
	scale := l.scale(span.Lo, span.Hi, span.Small)
	var levels []float64
	for _, height := range sortedNumbers(heights) {
		levels = append(levels, scale.Fraction(height))
	}
	low, high := share(levels, 0.1), share(levels, 0.9)
	bulk := high - low
	if fence := high + 1.5*bulk; bulk > 0 && fence < 0.3 {
		span.Hi, span.Poles[1] = scale.Value(fence), true
	}
	// A narrow well is what such a picture is for, so only one that dwarfs all else is taken for a stray value.
	if bulk > 0 && 1-low < 1e-3 {
		span.Lo, span.Poles[0] = scale.Value(low-1.5*bulk), true
	}
	return span
}

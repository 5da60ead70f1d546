package gridfile

import "math"

// slopeRule is the slope at a sample, from the chords of two cells that meet there and have one sign, and their widths.
type slopeRule func(chord, width, other, span float64) float64

// harmonicSlope is Fritsch and Butland's weighted harmonic mean of two chords, which keeps a cubic monotone.
func harmonicSlope(chord, width, other, span float64) float64 {
	return 3 * (width + span) / ((2*span+width)/chord + (2*width+span)/other)
}

// parabolicSlope is exact for a parabola, within Hyman's bound. It leaves a steep bowl without facets.
func parabolicSlope(chord, width, other, span float64) float64 {
	slope := (chord*span + other*width) / (width + span)
	return math.Copysign(min(math.Abs(slope), 3*math.Abs(chord), 3*math.Abs(other)), chord)
}

// monotoneCubic interpolates at a value in the cell that starts at sample i.
// gonum's cannot have holes, and has to be fitted to a whole row.
func monotoneCubic(at []float64, i int, value float64, rule slopeRule, height func(int) float64) float64 {
	from := height(i)
	if i == len(at)-1 || value-at[i] <= tolerance(at) {
		return from
	}
	to, width := height(i+1), at[i+1]-at[i]
	chord := (to - from) / width
	// slope is that at an end of the cell, given the sample beyond it.
	slope := func(end int, own float64, beyond int) float64 {
		if beyond < 0 || beyond >= len(at) {
			return math.NaN()
		}
		span := at[beyond] - at[end]
		other := (height(beyond) - own) / span
		span = math.Abs(span)
		if other*chord <= 0 {
			return 0
		}
		return rule(chord, width, other, span)
	}
	first, last := slope(i, from, i-1), slope(i+1, to, i+2)
	// By an edge or a hole the cubic is a parabola.
	bounded := func(s float64) float64 { return chord * max(s/chord, 0) }
	switch {
	case chord == 0 || math.IsNaN(first) && math.IsNaN(last):
		first, last = chord, chord
	case math.IsNaN(first):
		first = bounded(2*chord - last)
	case math.IsNaN(last):
		last = bounded(2*chord - first)
	}
	t := (value - at[i]) / width
	return from + width*t*(first+t*(3*chord-2*first-last+t*(first+last-2*chord)))
}

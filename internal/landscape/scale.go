package landscape

import "math"

// Scale is the range of an axis and the spacing of its round ticks.
type Scale struct {
	Lo, Hi, Step float64
}

// NewScale chooses the finest round step that divides lo to hi into at most six parts.
func NewScale(lo, hi float64) Scale {
	const parts = 6
	unit := math.Pow(10, math.Floor(math.Log10((hi-lo)/parts)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*unit*parts >= (hi-lo)*(1-1e-9) {
			return Scale{lo, hi, multiple * unit}
		}
	}
	return Scale{lo, hi, 10 * unit}
}

// heightScale widens a range of heights to the nearest contour levels.
func heightScale(lo, hi float64) Scale {
	// A surface that is flat to float32's precision would show only rounding noise.
	if size := max(math.Abs(lo), math.Abs(hi), 1e-30); hi-lo < 1e-4*size {
		lo, hi = lo-1e-4*size, hi+1e-4*size
	}
	scale := NewScale(lo, hi)
	contour := scale.ContourStep()
	scale.Lo, scale.Hi = math.Floor(lo/contour+1e-6)*contour, math.Ceil(hi/contour-1e-6)*contour
	return scale
}

// ContourStep is the spacing of contour lines. Every tick falls on one.
func (s Scale) ContourStep() float64 {
	if leading := s.Step / math.Pow(10, math.Floor(math.Log10(s.Step)+1e-9)); math.Round(leading) == 2 {
		return s.Step / 4
	}
	return s.Step / 5
}

// Ticks lists the multiples of Step in the range.
func (s Scale) Ticks() (ticks []float64) {
	for n := math.Ceil(s.Lo/s.Step - 1e-9); n <= s.Hi/s.Step+1e-9; n++ {
		ticks = append(ticks, n*s.Step)
	}
	return ticks
}

// Fraction is 0 at Lo and 1 at Hi.
func (s Scale) Fraction(value float64) float64 { return (value - s.Lo) / (s.Hi - s.Lo) }

// Value is the inverse of Fraction.
func (s Scale) Value(fraction float64) float64 { return s.Lo + fraction*(s.Hi-s.Lo) }

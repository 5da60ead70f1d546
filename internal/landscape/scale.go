package landscape

import (
	"math"
	"slices"
)

// Scale is the range of an axis, and how its values are spaced along it.
type Scale struct {
	Lo, Hi float64
	// Step is the spacing of round ticks, if the scale is linear.
	Step float64
	// Log spaces the powers of ten evenly. To take in 0 and below, it is linear between −Knee and Knee, which is otherwise 0.
	Log  bool
	Knee float64
	// from and to are the ends, warped.
	from, to float64
}

// NewScale chooses the finest round step that divides lo to hi into at most six parts.
func NewScale(lo, hi float64) Scale { return Scale{Step: roundStep((hi - lo) / 6)}.over(lo, hi) }

// roundStep is the least 1, 2 or 5 times a power of ten that is not below a length.
func roundStep(length float64) float64 {
	unit := decade(length)
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*unit >= length*(1-1e-9) {
			return multiple * unit
		}
	}
	return 10 * unit
}

// decade is the power of ten at or below a value.
func decade(value float64) float64 { return math.Pow10(int(math.Floor(math.Log10(value) + 1e-9))) }

func (s Scale) over(lo, hi float64) Scale {
	s.Lo, s.Hi, s.from, s.to = lo, hi, s.warp(lo), s.warp(hi)
	return s
}

// NewLogScale is logarithmic for sizes from the power of ten below small. A range that reaches much lower gets its knee there.
func NewLogScale(lo, hi, small float64) Scale {
	s := NewScale(lo, hi)
	if s.Log = true; lo <= 0 || math.Log10(small)-math.Log10(lo) > max(2, (math.Log10(hi)-math.Log10(small))/4) {
		s.Knee = decade(small)
	}
	return s.over(lo, hi)
}

// kneeLength is how many decades long the way from 0 to the knee is drawn. It leaves
// the surface almost no crease there, and puts 0 and each power of ten on a contour.
const kneeLength = 0.5

func (s *Scale) warp(value float64) float64 {
	switch size := math.Abs(value); {
	case !s.Log:
		return value
	case s.Knee == 0:
		return math.Log10(max(value, 0))
	case size <= s.Knee:
		return kneeLength * value / s.Knee
	default:
		return math.Copysign(kneeLength+math.Log10(size)-math.Log10(s.Knee), value)
	}
}

func (s *Scale) unwarp(length float64) float64 {
	switch size := math.Abs(length); {
	case !s.Log:
		return length
	case s.Knee == 0:
		return math.Pow(10, length)
	case size <= kneeLength:
		return s.Knee * length / kneeLength
	default:
		return math.Copysign(math.Pow(10, math.Log10(s.Knee)+size-kneeLength), length)
	}
}

// Fraction is 0 at Lo and 1 at Hi.
func (s *Scale) Fraction(value float64) float64 { return (s.warp(value) - s.from) / (s.to - s.from) }

// Value is the inverse of Fraction.
func (s *Scale) Value(fraction float64) float64 { return s.unwarp(mix(s.from, s.to, fraction)) }

// Rounded widens the range to the nearest contours.
func (s Scale) Rounded() Scale {
	contour := s.contourStep()
	return s.over(s.unwarp(math.Floor(s.from/contour+1e-6)*contour), s.unwarp(math.Ceil(s.to/contour-1e-6)*contour))
}

// contourStep is in decades on a logarithmic scale. On a linear one, every tick falls on a contour.
func (s *Scale) contourStep() float64 {
	step := s.Step
	if s.Log {
		step = roundStep((s.to - s.from) / 6)
	}
	if math.Round(step/decade(step)) == 2 || s.Log && step == 1 {
		return step / 4
	}
	return step / 5
}

// Contours lie where count × fraction + offset is whole.
func (s *Scale) Contours() (count, offset float64) {
	_, offset = math.Modf(s.from / s.contourStep())
	return (s.to - s.from) / s.contourStep(), offset
}

// ContourValues lists the contours' values.
func (s *Scale) ContourValues() (values []float64) {
	for _, length := range multiples(s.from, s.to, s.contourStep()) {
		values = append(values, s.unwarp(length))
	}
	return values
}

func multiples(lo, hi, step float64) (values []float64) {
	for n := math.Ceil(lo/step - 1e-9); n <= hi/step+1e-9; n++ {
		values = append(values, n*step)
	}
	return values
}

// Ticks lists round values in the range, in rising order.
func (s Scale) Ticks() []float64 {
	if !s.Log {
		return multiples(s.Lo, s.Hi, s.Step)
	}
	ticks := s.powers(max(1, math.Ceil((s.to-s.from)/7)), 1)
	if len(ticks) < 3 {
		ticks = s.powers(1, 1, 2, 5)
	}
	if len(ticks) < 3 {
		return multiples(s.Lo, s.Hi, s.Step)
	}
	return ticks
}

// powers is the multiples of every so many powers of ten that are in the range, and 0 if that is.
func (s *Scale) powers(stride float64, factors ...float64) (ticks []float64) {
	least := s.Lo / 10
	if s.Knee > 0 {
		ticks, least = []float64{0}, s.Knee*math.Pow(10, math.Floor(stride/2))
	}
	for _, exponent := range multiples(math.Log10(least), math.Log10(max(-s.Lo, s.Hi)), stride) {
		for _, factor := range factors {
			ticks = append(ticks, factor*math.Pow10(int(exponent)), -factor*math.Pow10(int(exponent)))
		}
	}
	slices.Sort(ticks)
	return slices.DeleteFunc(ticks, func(tick float64) bool { return math.Abs(s.Fraction(tick)-0.5) > 0.5+1e-9 })
}

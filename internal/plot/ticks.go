package plot

import (
	"math"
	"slices"
)

// InSteps reports whether the ticks and the contours are evenly spaced values, and not multiples of powers of ten.
func (s *Scale) InSteps() bool { return !s.Log || s.Narrow }

// Ticks lists round values in the range, in rising order.
func (s Scale) Ticks() []float64 {
	if s.InSteps() {
		return multiples(s.Lo, s.Hi, s.Step)
	}
	stride := max(1, math.Ceil((s.to-s.from)/7))
	if stride > 5 {
		stride = roundStep(stride)
	}
	ticks := s.powers(stride, 1)
	if len(ticks) < 3 {
		ticks = s.powers(1, 1, 2, 5)
	}
	return ticks
}

// ContourValues lists round values in the range, in rising order. There are from about 8 to 30.
func (s *Scale) ContourValues() []float64 {
	if s.InSteps() {
		return multiples(s.Lo, s.Hi, s.contourStep())
	}
	switch {
	case s.decades < 2.2:
		return s.powers(1, 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
	case s.decades < 5.2:
		return s.powers(1, 1, 1.5, 2, 3, 5, 7)
	case s.decades < 9:
		return s.powers(1, 1, 2, 5)
	case s.decades < 14:
		return s.powers(1, 1, 3)
	}
	return s.powers(max(1, roundStep(s.decades/30)), 1)
}

// contourStep puts every tick on a contour.
func (s *Scale) contourStep() float64 {
	if math.Round(s.Step/decade(s.Step)) == 2 {
		return s.Step / 4
	}
	return s.Step / 5
}

// Rounded widens the range to the nearest contours.
func (s Scale) Rounded() Scale {
	if s.InSteps() {
		step := s.contourStep()
		lo, hi := math.Floor(s.Lo/step+1e-6)*step, math.Ceil(s.Hi/step-1e-6)*step
		if s.Log && s.Knee == 0 && lo <= 0 {
			lo = s.Lo
		}
		return s.over(lo, hi)
	}
	reach := 1 + s.decades/10
	wider := s.over(max(s.unwarp(s.from-reach), -math.MaxFloat64), min(s.unwarp(s.to+reach), math.MaxFloat64))
	if s.Knee == 0 {
		wider = s.over(max(wider.Lo, 1e-306), wider.Hi)
	}
	values := wider.ContourValues()
	lo, hi := s.Lo, s.Hi
	if above := slices.IndexFunc(values, func(v float64) bool { return s.Fraction(v) > 1e-7 }); above > 0 {
		lo = values[above-1]
	}
	if above := slices.IndexFunc(values, func(v float64) bool { return s.Fraction(v) > 1-1e-7 }); above >= 0 {
		hi = values[above]
	}
	return s.over(lo, hi)
}

func multiples(lo, hi, step float64) (values []float64) {
	for n := math.Ceil(lo/step - 1e-9); n <= hi/step+1e-9; n++ {
		values = append(values, n*step)
	}
	return values
}

// powers returns the multiples of every so many powers of ten that are in the range, and 0 if that is.
func (s *Scale) powers(stride float64, factors ...float64) (values []float64) {
	least := s.Lo / 10
	if s.Knee > 0 {
		values = []float64{0}
		least = s.Knee * math.Pow(10, math.Floor(stride/2))
	}
	for _, exponent := range multiples(math.Log10(least), min(math.Log10(max(-s.Lo, s.Hi)), 307), stride) {
		for _, factor := range factors {
			values = append(values, factor*math.Pow10(int(exponent)), -factor*math.Pow10(int(exponent)))
		}
	}
	slices.Sort(values)
	return slices.DeleteFunc(values, func(value float64) bool { return math.Abs(s.Fraction(value)-0.5) > 0.5+1e-9 })
}

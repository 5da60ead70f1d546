package plot

import "math"

// Ruling is a family of lines at round values. Its coarsest lie at the multiples of Major units. Between those come
// the multiples of 1, 0.5, 0.1, 0.05… units, so that each finer set of lines holds all the coarser ones.
type Ruling struct {
	// Unit is a power of ten, and Major is 1, 2 or 5.
	Unit, Major float64
}

// finestRuling is the spacing, in units, of the finest lines that are drawn.
const finestRuling = 5e-6

func rulingOf(step float64) Ruling {
	unit := decade(step)
	return Ruling{Unit: unit, Major: math.Round(step / unit)}
}

// Ruling returns the lines whose coarsest lie at the ticks of a linear scale.
func (s *Scale) Ruling() Ruling { return rulingOf(s.Step) }

// ContourRuling returns the contours around a height. Unless the scale is in steps, they differ in each decade, and
// only those among [Scale.ContourValues] are drawn from afar.
func (s *Scale) ContourRuling(height float64) Ruling {
	switch size := math.Abs(height); {
	case s.InSteps():
		return rulingOf(s.contourStep())
	case size < s.Knee:
		return rulingOf(s.Knee)
	default:
		return rulingOf(decade(size))
	}
}

// Steps lists the spacings of the lines from the coarsest, which is always there, to the finest
// that is not below least.
func (r Ruling) Steps(least float64) []float64 {
	steps := []float64{r.Major * r.Unit}
	for exponent := 0; ; exponent-- {
		for _, factor := range []float64{1, 0.5} {
			units := factor * math.Pow10(exponent)
			if units*r.Unit < least || units < 0.9*finestRuling {
				return steps
			}
			if units < r.Major {
				steps = append(steps, units*r.Unit)
			}
		}
	}
}

// Decades returns the ends of a log scale as powers of ten of a base value. On a scale with a knee the base is the
// knee, and the ends have the sign of their values and are longer by the half decade from 0 to the knee.
func (s *Scale) Decades() (from, to, base float64) {
	if s.Knee > 0 {
		return s.from, s.to, s.Knee
	}
	whole := math.Floor(s.from)
	return s.from - whole, s.to - whole, math.Pow10(int(whole))
}

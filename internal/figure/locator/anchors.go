package locator

import (
	"math"

	"errorscape/internal/plot"
)

// anchor is a place on a line where its value may be written.
type anchor struct {
	line
	sample
	// strength runs from 0 to 1.
	strength float32
}

// leastCell is the side on screen, in units, from which a cell offers labels.
// Their lines are at least half as far apart.
const leastCell = 100

// roundestLine returns a multiple, from one value up to another, of the first step that has one there.
func roundestLine(steps []float64, from, to float64) (value, step float64, found bool) {
	for _, step := range steps {
		if value := math.Ceil(from/step-1e-9) * step; value < to-1e-9*step {
			return value, step, true
		}
	}
	return 0, 0, false
}

// coordinateIn returns a cell's anchor on a line of x or of y, and the step between that and its like.
func (g ground) coordinateIn(c cell, axis int) (a anchor, step float64) {
	scale := [2]*plot.Scale{&g.X, &g.Y}[axis]
	from, to := c.transect(axis)
	lo, hi := from.Values()[axis], to.Values()[axis]
	value, step, found := roundestLine(scale.Ruling().Steps((hi-lo)/2), lo, hi)
	if !found || value <= scale.Lo || value >= scale.Hi {
		return anchor{}, 0
	}
	return g.anchorOn(line{axis, value}, from, to), step
}

func (g ground) anchorOn(l line, from, to sample) anchor {
	on, found := g.crossing(l, from, to)
	if !found {
		return anchor{}
	}
	return anchor{line: l, sample: on, strength: 1}
}

// contours finds the heights that are drawn as lines.
type contours struct {
	ground
	// always has those that are drawn from afar, after the ticks among them.
	always []float64
	// chosen reports that there are no others.
	chosen bool
	// moving reports that the surface changes from frame to frame.
	moving bool
}

// in returns a cell's anchor on a contour, and the share of the box's height between that and its like.
// The share is 1 for a contour that is drawn from any distance.
func (s contours) in(c cell) (a anchor, gap float32) {
	from, to := c.transect(heightAxis)
	lo, hi := from.Loss, to.Loss
	least := 0.7 * c.relief()
	onPlateau := s.Z.Fraction(hi)-s.Z.Fraction(lo) < 1e-3*float64(c.side*c.side)
	if onPlateau || math.IsNaN(least) {
		return anchor{}, 0
	}
	value, gap, found := s.roundest(lo, hi, least)
	if !found || value <= s.Z.Lo || value >= s.Z.Hi {
		return anchor{}, 0
	}
	a = s.anchorOn(line{heightAxis, value}, from, to)
	if s.moving {
		a.strength *= s.steadiness(value, lo, hi, least)
	}
	return a, gap
}

// roundest takes none of the finer contours that lie closer than least.
func (s contours) roundest(lo, hi, least float64) (value float64, gap float32, found bool) {
	for _, value := range s.always {
		if value >= lo && value < hi {
			return value, 1, true
		}
	}
	if s.chosen {
		return 0, 0, false
	}
	value, step, found := roundestLine(s.Z.ContourRuling((lo+hi)/2).Steps(least), lo, hi)
	return value, float32(s.Z.Fraction(value+step) - s.Z.Fraction(value)), found
}

// steadiness falls to 0 before a small change of a cell's heights would have it choose another contour.
func (s contours) steadiness(value, lo, hi, least float64) float32 {
	const probes, reach = 10, 0.25
	for probe := range probes {
		share := reach * float64(probe+1) / probes
		shift := share * (hi - lo)
		wider, _, _ := s.roundest(lo-shift, hi+shift, (1-share)*least)
		narrower, _, _ := s.roundest(lo+shift, hi-shift, (1+share)*least)
		if wider != value || narrower != value {
			return float32(probe) / probes
		}
	}
	return 1
}

package plot

import (
	"math"
	"slices"
)

// ContourLine is one of the contours that a view has.
type ContourLine struct {
	Level float64
	// Gap is to the next of the coarsest set that has it, and MajorGap that between the major ones there, in levels.
	Gap, MajorGap float64
	// Least is the gap at which a set starts to show there.
	Least float64
	Major bool
}

// ContourLines lists, in rising order, the contours that contours.glsl finds for each pixel.
func (s *Scale) ContourLines(gaps ContourGaps) []ContourLine {
	majors := s.ContourValues()
	// A ruling holds from one of these to the next.
	ends := slices.Concat(majors, []float64{s.Lo, s.Hi})
	if !s.InSteps() {
		ends = append(ends, s.powers(1, 1)...)
	}
	slices.Sort(ends)
	ends = slices.CompactFunc(ends, func(a, b float64) bool { return math.Abs(s.Fraction(a)-s.Fraction(b)) < 1e-9 })

	l := contourLister{scale: s, gaps: gaps}
	for _, value := range majors {
		l.majors = append(l.majors, s.Fraction(value))
	}
	for i, hi := range ends[1:] {
		lo := ends[i]
		steps := s.ContourRuling((lo + hi) / 2).Steps(0)
		l.addEnd(lo, steps[0])
		l.addBetween(lo, hi, steps)
	}
	return l.lines
}

type contourLister struct {
	scale *Scale
	gaps  ContourGaps
	// majors has the levels of the contours that are always drawn.
	majors []float64
	lines  []ContourLine
}

// gapAt returns a step of the value in levels.
func (l *contourLister) gapAt(value, step float64) float64 {
	const share = 1e-3
	return (l.scale.Fraction(value+share*step) - l.scale.Fraction(value)) / share
}

func (l *contourLister) lineAt(value, step float64) ContourLine {
	level := l.scale.Fraction(value)
	line := ContourLine{Level: level, Gap: l.gapAt(value, step), MajorGap: 1, Least: float64(l.gaps.At(float32(level)))}
	if count := len(l.majors); count > 1 {
		above, _ := slices.BinarySearch(l.majors, level)
		above = min(max(above, 1), count-1)
		line.MajorGap = l.majors[above] - l.majors[above-1]
	}
	return line
}

// add leaves out a line that has no room, or lies on the floor or the top of the box.
func (l *contourLister) add(line ContourLine) {
	if (line.Major || line.Gap > line.Least) && min(line.Level, 1-line.Level) >= min(line.Least/4, 5e-4) {
		l.lines = append(l.lines, line)
	}
}

func (l *contourLister) addEnd(value, step float64) {
	line := l.lineAt(value, step)
	if slices.ContainsFunc(l.majors, func(level float64) bool { return math.Abs(level-line.Level) < 1e-9 }) {
		line.Gap = line.MajorGap
		// On a linear scale, the sets that are coarser than the three finest look like the third.
		steps := l.scale.ContourRuling(value).Steps(step * line.Least / line.Gap)
		line.Major = l.scale.Log || len(steps) <= 3
	}
	l.add(line)
}

// addBetween adds the multiples of each step that lie between two values.
func (l *contourLister) addBetween(lo, hi float64, steps []float64) {
	from, to := float32(l.scale.Fraction(lo)), float32(l.scale.Fraction(hi))
	least := float64(l.gaps.At(from)+l.gaps.At(to)-gapGrowth*(to-from)) / 2 // anywhere between them
	if len(steps) == 0 || max(l.gapAt(lo, steps[0]), l.gapAt(hi, steps[0])) <= least {
		return
	}
	step := steps[0]
	for _, value := range multiples(lo+step/100, hi-step/100, step) {
		l.addBetween(lo, value, steps[1:])
		l.add(l.lineAt(value, step))
		lo = value
	}
	l.addBetween(lo, hi, steps[1:])
}

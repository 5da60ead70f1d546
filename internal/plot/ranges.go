package plot

import (
	"math"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// chooseRanges gives each axis that has no range one that holds the paths, and the part of the surface that matters.
func (l *Landscape) chooseRanges() {
	if l.Scene.Surface.OneVariable() {
		if l.Scene.Surface.X.Range == nil {
			l.chooseCurveRange()
		}
		return
	}
	axes := [2]*scene.Axis{&l.Scene.Surface.X, &l.Scene.Surface.Y}
	open := [2]bool{axes[0].Range == nil, axes[1].Range == nil}
	framed, isFramed := l.surface.source.(source.Framed)
	switch {
	case !open[0] && !open[1]:
	case isFramed:
		l.rangeOver(framed.Frame(), axes)
	case l.Progressive():
		var plane source.Plane
		if projection, ok := l.projection(); ok {
			plane = projection.Plane()
		}
		l.rangeAround(plane, axes)
	case l.Scene.Surface.Pattern != 0:
		whole := l.Showing(0).Scene.Surface
		*axes[0], *axes[1] = whole.X, whole.Y
	default:
		l.rangeBySlopes(axes)
	}
	for axis, own := range axes {
		if open[axis] {
			own.Range = widenedForOneScale(own.Range, axes[1-axis].Range)
		}
	}
}

// widenedForOneScale widens a range that is a little too narrow to share a scale with another. One that is far
// narrower stays, since its detail would be lost.
func widenedForOneScale(own, other []float64) []float64 {
	const mostWidening = 2
	width, needed := own[1]-own[0], leastUsableShare*(other[1]-other[0])
	if width >= needed*(1-roundingShare) || needed > mostWidening*width {
		return own
	}
	spare := (needed - width) / 2
	return roundedOutwards(own[0]-spare, own[1]+spare)
}

// rangeOver chooses ranges that hold a source's frame and the paths.
func (l *Landscape) rangeOver(frame [2][2]float64, axes [2]*scene.Axis) {
	for axis, own := range axes {
		if own.Range != nil {
			continue
		}
		lo, hi := l.travelled(axis, (frame[axis][0]+frame[axis][1])/2)
		margin := 0.05 * (hi - lo)
		own.Range = roundedOutwards(min(lo-margin, frame[axis][0]), max(hi+margin, frame[axis][1]))
	}
}

// rangeAround chooses ranges that hold a plane's centre and its runs, and asks for no height.
func (l *Landscape) rangeAround(plane source.Plane, axes [2]*scene.Axis) {
	if plane.Basis == source.FramedBasis {
		l.rangeOver(plane.Frame, axes)
		return
	}
	centre := plane.Centre.Values()
	var lo, hi [2]float64
	for axis := range axes {
		lo[axis], hi[axis] = l.travelled(axis, centre[axis])
		for _, place := range plane.Anchors {
			lo[axis], hi[axis] = min(lo[axis], place[axis]), max(hi[axis], place[axis])
		}
	}
	for axis, own := range axes {
		if own.Range != nil {
			continue
		}
		switch plane.Basis {
		case source.PrincipalBasis:
			width, otherWidth := hi[axis]-lo[axis], hi[1-axis]-lo[1-axis]
			spare := max(0.4*otherWidth-width, 0) / 2 // beside a run that is nearly straight
			own.Range = roundRange(lo[axis]-spare, hi[axis]+spare)
		case source.ParameterBasis:
			reach := max(3, math.Abs(centre[axis]))
			own.Range = roundRange(min(lo[axis], centre[axis]-reach), max(hi[axis], centre[axis]+reach))
		case source.DirectionBasis:
			own.Range = []float64{-1, 1}
			if reach := max(-lo[axis], hi[axis]); reach > 1 {
				own.Range = roundRange(-reach, reach)
			}
		}
	}
}

// rangeBySlopes chooses ranges in which the height does its changing.
func (l *Landscape) rangeBySlopes(axes [2]*scene.Axis) {
	surface := l.Surface(0, 0)
	// The first round goes by the lines through the ball. An axis that is flat there may yet slope at the other's ends.
	for _, lastResort := range []bool{false, true} {
		for axis, own := range axes {
			if own.Range != nil {
				continue
			}
			lo, hi := l.travelled(axis, surface.point()[axis])
			var others []float64
			if lastResort {
				others = axes[1-axis].Range
			}
			if slope, found := l.slopingStretch(axis, others); found {
				own.Range = roundRange(min(lo, slope.from), max(hi, slope.to))
			} else if lastResort {
				reach := max(1.5, 1e-3*math.Abs(lo))
				own.Range = roundRange(lo-reach, hi+reach)
			}
		}
	}
}

// travelled returns the extent along an axis of a value and of the paths, up to where any runs away.
func (l *Landscape) travelled(axis int, value float64) (lo, hi float64) {
	lo, hi = value, value
	for _, path := range l.Paths {
		start := path.Points[0].Values()[axis]
		for step, point := range path.Points {
			value := point.Values()[axis]
			ranAway := path.ranAway(step) || math.Abs(value-start) > 1e3*(1+math.Abs(start))
			if ranAway && !path.Recorded {
				break
			}
			lo, hi = min(lo, value), max(hi, value)
		}
	}
	return lo, hi
}

// stretch is a part of an axis, and how much the height rises and falls along it.
type stretch struct {
	from, to, change float64
}

// slopingStretch is that of the first path's surface at its start, or at its end if the slope is far narrower by then.
// A unit that starts nearly silent spreads its weight's slope so wide that the rest of the run would be a speck.
func (l *Landscape) slopingStretch(axis int, others []float64) (_ stretch, found bool) {
	const narrowing = 4
	first, found := l.Surface(0, 0).slopingStretch(axis, others)
	if !found || !l.Moving || len(l.Paths) == 0 || l.Paths[0].BlewUp() {
		return first, found
	}
	last, slopes := l.Surface(0, float64(l.Paths[0].Steps())).slopingStretch(axis, others)
	if slopes && first.to-first.from > max(narrowing*(last.to-last.from), widestUsualSlope) {
		return last, true
	}
	return first, true
}

// widestUsualSlope is the width beyond which a slope along a weight is only there because its input is small.
const widestUsualSlope = 40

// slopingStretch finds where along an axis the height does nearly all of its changing. It looks along the line through
// the surface's own point, and along those at the given values of the other axis.
func (s Surface) slopingStretch(axis int, others []float64) (best stretch, found bool) {
	point := s.point()
	others = append(slices.Clip(others), point[1-axis])
	// A loss without bound is followed only to a few times its own size.
	ceiling := max(3*s.Height()(point[0], point[1]), s.properties().Saturation)
	scan := func(from, to float64) stretch { return s.scan(axis, Linspace(from, to, 97), others, ceiling) }

	// A weight on a small input needs a wider look, and one on a large input a closer one.
	reach := 6 + math.Abs(point[axis])
	best = scan(point[axis]-reach, point[axis]+reach)
	for range 2 {
		reach *= 4
		wider := scan(point[axis]-reach, point[axis]+reach)
		if best.change < 0.15*ceiling && wider.change > 2*best.change {
			best = wider
		}
	}
	if !(best.change > 1e-12*ceiling) {
		return stretch{}, false
	}
	if best.to-best.from < 1 {
		best = scan(best.from, best.to)
	}
	return best, true
}

// scan returns the stretch of some values that holds 97% of the change in the height, below a ceiling.
func (s Surface) scan(axis int, values, others []float64, ceiling float64) stretch {
	changeUpTo := make([]float64, len(values))
	for _, other := range others {
		heights := s.profile(axis, values, other)
		sum := 0.0
		for i := 1; i < len(values); i++ {
			sum += math.Abs(min(heights[i], ceiling) - min(heights[i-1], ceiling))
			changeUpTo[i] += sum
		}
	}
	change := changeUpTo[len(values)-1]
	first, _ := slices.BinarySearch(changeUpTo, 0.015*change)
	last, _ := slices.BinarySearch(changeUpTo, 0.985*change)
	return stretch{
		from:   values[min(max(first-1, 0), len(values)-2)],
		to:     values[min(max(last, 1), len(values)-1)],
		change: change,
	}
}

// roundRange adds a margin, and rounds outwards.
func roundRange(lo, hi float64) []float64 {
	margin := max(0.2*(hi-lo), 1e-6*math.Abs(lo), 1e-9)
	return roundedOutwards(lo-margin, hi+margin)
}

// roundedOutwards widens a range to multiples of half its ticks' step.
func roundedOutwards(lo, hi float64) []float64 {
	scale := NewScale(lo, hi)
	half := scale.Step / 2
	return []float64{math.Floor(scale.Lo/half) * half, math.Ceil(scale.Hi/half) * half}
}

// RangesAround returns those of x and y that a plot of a plane would have, with no path but its anchors.
func RangesAround(plane source.Plane) (x, y []float64) {
	var axes [2]scene.Axis
	var land Landscape
	land.rangeAround(plane, [2]*scene.Axis{&axes[0], &axes[1]})
	x = widenedForOneScale(axes[0].Range, axes[1].Range)
	return x, widenedForOneScale(axes[1].Range, x)
}

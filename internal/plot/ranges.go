package plot

import (
	"math"
	"slices"

	"errorscape/internal/scene"
)

// chooseRanges gives each axis that has no range one that holds the paths, and the part of the surface where something happens.
func (l *Landscape) chooseRanges() {
	axes := []*scene.Axis{&l.Scene.Surface.X, &l.Scene.Surface.Y}
	if l.Scene.Surface.Pattern != 0 && (axes[0].Range == nil || axes[1].Range == nil) {
		whole := l.Showing(0).Scene.Surface
		*axes[0], *axes[1] = whole.X, whole.Y
	}
	// The first round goes by the lines through the ball. An axis that is flat there may yet slope at the other's ends.
	for _, lastResort := range []bool{false, true} {
		for axis, own := range axes {
			if own.Range != nil {
				continue
			}
			lo, hi := l.travelled(axis, l.Surface(0, 0).point()[axis])
			var others []float64
			if lastResort {
				others = axes[1-axis].Range
			}
			if from, to, found := l.eventful(axis, others); found {
				own.Range = roundRange(min(lo, from), max(hi, to))
			} else if lastResort {
				reach := max(1.5, 1e-3*math.Abs(lo))
				own.Range = roundRange(lo-reach, hi+reach)
			}
		}
	}
}

// travelled is the extent along an axis of a value and of the paths, up to where any runs away.
func (l *Landscape) travelled(axis int, value float64) (lo, hi float64) {
	lo, hi = value, value
	for _, path := range l.Paths {
		start := path.Points[0].Values()[axis]
		for step, point := range path.Points {
			value := point.Values()[axis]
			if !path.Recorded && (path.losses[step] > 10*(1+path.losses[0]) || math.Abs(value-start) > 1e3*(1+math.Abs(start))) {
				break
			}
			lo, hi = min(lo, value), max(hi, value)
		}
	}
	return lo, hi
}

// eventful is the stretch of an axis in which the loss does nearly all of its changing.
func (l *Landscape) eventful(axis int, others []float64) (from, to float64, found bool) {
	surface := l.Surface(0, 0)
	point, task := surface.point(), surface.task
	others = append(slices.Clip(others), point[1-axis])
	// A loss without bound is followed only to a few times its own size, or to the worst that sigmoid outputs can do.
	ceiling := max(3*surface.Height()(point[0], point[1]), task.Scale()*float64(len(task.Patterns)*task.Network.Outputs()))

	scan := func(from, to float64) (lo, hi, change float64) {
		values := samples([]float64{from, to}, 97)
		sums := make([]float64, len(values))
		for _, other := range others {
			heights, sum := surface.profile(axis, values, other), 0.0
			for i := 1; i < len(values); i++ {
				sum += math.Abs(min(heights[i], ceiling) - min(heights[i-1], ceiling))
				sums[i] += sum
			}
		}
		change = sums[len(sums)-1]
		first, _ := slices.BinarySearch(sums, 0.015*change)
		last, _ := slices.BinarySearch(sums, 0.985*change)
		return values[min(max(first-1, 0), len(values)-2)], values[min(max(last, 1), len(values)-1)], change
	}

	// A weight on a small input needs a wider look, and one on a large input a closer one.
	reach := 6 + math.Abs(point[axis])
	from, to, change := scan(point[axis]-reach, point[axis]+reach)
	for range 2 {
		reach *= 4
		if lo, hi, wider := scan(point[axis]-reach, point[axis]+reach); change < 0.15*ceiling && wider > 2*change {
			from, to, change = lo, hi, wider
		}
	}
	if !(change > 1e-12*ceiling) {
		return 0, 0, false
	}
	if to-from < 1 {
		from, to, _ = scan(from, to)
	}
	return from, to, true
}

// roundRange adds a margin, and rounds outwards.
func roundRange(lo, hi float64) []float64 {
	margin := max(0.2*(hi-lo), 1e-6*math.Abs(lo), 1e-9)
	scale := NewScale(lo-margin, hi+margin)
	half := scale.Step / 2
	return []float64{math.Floor(scale.Lo/half) * half, math.Ceil(scale.Hi/half) * half}
}

package locator

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/plot"
)

// Values writes x, y and the height on some of the lines in view.
//
// Each cell of a quadtree offers a label on its roundest line of each kind. They are taken in a fixed order, larger
// cells first, and each has only the strength that those near it leave of 1. It shows from a strength of a half,
// so of two that would touch, one has faded out before the other fades in.
type Values struct {
	overlay.Paths
	// Axes is for the values of x and y, and for every name. Heights is for the values of contours.
	Axes, Heights bool
	Colours       theme.Map
	Gaps          plot.ContourGaps
	// Chosen, if not nil, has the heights of the only contours.
	Chosen []float64
}

// The spacing of labels, in units.
const (
	// mostCoordinates is how many lines of x, and of y, have labels. A map has three times mostHeights.
	mostCoordinates = 1
	mostHeights     = 2
	// kindSpacing is between the middles of two labels of one kind, and labelGap between the sides of any two.
	kindSpacing = 230
	labelGap    = 16
	// edgeGap is between a label and the picture's edge, or anything else in it.
	edgeGap = 6
	// subjectRadius is kept free around the point that the camera looks at, except on a map.
	subjectRadius = 210
	// crossingGap is from a coordinate's label to where the other coordinate's line crosses its own.
	crossingGap = 60
	// trailGap is from a trail to a label that has its full strength.
	trailGap = 30
	// fadeLength is how far a label moves while it fades.
	fadeLength = 32
)

// faintest is the strength that is not worth a label.
const faintest = 0.01

// labeller is the labels of one frame, as far as they have been chosen.
type labeller struct {
	Values
	ground ground
	trails overlay.Segments
	// subject is the pixel that the camera looks at.
	subject mgl32.Vec2
	labels  []label
	// spare is how many more of each kind may be taken.
	spare [3]float32
}

// Draw draws the labels clear of all that the placer has.
func (v Values) Draw() {
	l := labeller{Values: v, ground: newGround(v.Context), trails: trailsInView(v.Paths)}
	l.subject, _ = v.View.Project(v.View.Target)
	flat := ramp(v.View.Parallel, 0.5, 0.9)
	if v.Axes && flat > 0 {
		l.takeMapTicks(flat)
	}
	if v.Axes && flat < 1 {
		l.spare[0], l.spare[1] = mostCoordinates, mostCoordinates
	}
	if v.Heights {
		l.spare[heightAxis] = mostHeights * (1 + 2*flat)
	}
	l.takeFromCells(1 - flat)
	for _, own := range l.labels {
		v.Pen.Faded(own.opacity(), func() { l.drawLine(own) })
	}
	for _, own := range l.labels {
		v.Pen.Faded(own.opacity(), func() { l.drawLabel(own) })
	}
}

// takeFromCells gives the coordinate lines no more than a strength, since a map has none.
func (l *labeller) takeFromCells(draped float32) {
	z := &l.ground.Z
	heights := contours{ground: l.ground, always: ticksFirst(z.ContourValues(), z.Ticks()), moving: l.Plot.Land.Moving}
	if l.Chosen != nil {
		heights.always, heights.chosen = l.Chosen, true
	}
	for c := range l.ground.cellsInView(l.View, l.Placer.Bounds, leastCell*l.Pen.Unit) {
		for axis := range heightAxis {
			if l.spare[axis] > faintest {
				a, step := l.ground.coordinateIn(c, axis)
				l.offer(c, a, min(draped, l.coordinateStrength(a, step)))
			}
		}
		if l.spare[heightAxis] > faintest {
			a, gap := heights.in(c)
			l.offer(c, a, l.contourStrength(c, a, gap))
		}
		if slices.Max(l.spare[:]) <= faintest {
			return
		}
	}
}

func ticksFirst(values, ticks []float64) []float64 {
	var first, rest []float64
	for _, value := range values {
		if slices.ContainsFunc(ticks, func(tick float64) bool { return sameValue(tick, value) }) {
			first = append(first, value)
		} else {
			rest = append(rest, value)
		}
	}
	return append(first, rest...)
}

// sameValue allows for the rounding of two ways to one round number.
func sameValue(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-12*math.Abs(a) }

// largeEnough goes by the distance and not the depth, so that turning the camera changes nothing.
func (l *labeller) largeEnough(side float32, a anchor) float32 {
	units := side * pixelsPerUnit(l.View, a.at.Sub(l.View.Eye()).Len()) / l.Pen.Unit
	return ramp(units, leastCell, 1.25*leastCell)
}

// coordinateStrength is 0 for a line that the surface does not plainly show, since the next is too close on screen.
func (l *labeller) coordinateStrength(a anchor, step float64) float32 {
	if a.strength == 0 {
		return 0
	}
	const share = 0.05 // of the step, over which the ground is about flat
	pixel, _ := l.View.Project(a.at)
	var moves [2]mgl32.Vec2
	for axis := range moves {
		values := a.Values()
		values[axis] += share * step
		moved, _ := l.View.Project(l.ground.sample(values[0], values[1]).at)
		moves[axis] = moved.Sub(pixel).Mul(1 / share)
	}
	apart := mgl32.Abs(mgl32.Mat2FromCols(moves[0], moves[1]).Det()) / moves[1-a.axis].Len()
	return ramp(apart/l.Pen.Unit, 36, 60)
}

// contourStrength is 0 for a contour that the surface does not plainly show yet, given the gap to the next in levels.
func (l *labeller) contourStrength(c cell, a anchor, gap float32) float32 {
	plain := 1.15 + 0.65*l.View.Parallel // since a map's come in more slowly
	strength := ramp(gap/l.Gaps.At(a.at[2]/plot.BoxHeight), plain, 1.45*plain)
	if l.Plot.Land.Moving { // whose contours sweep through a small cell too quickly to be read
		return min(strength, l.largeEnough(c.side/3, a))
	}
	return strength
}

// offer takes a cell's anchor, at no more than a strength, if it is apart from the others of its kind.
func (l *labeller) offer(c cell, a anchor, strength float32) {
	a.strength = min(a.strength, strength, l.largeEnough(c.side, a), l.spare[a.axis])
	if a.strength <= 0 {
		return
	}
	pixel, inFront := l.View.Project(a.at)
	if !inFront || !l.Placer.Bounds.Contains(pixel) {
		return
	}
	fromSubject := pixel.Sub(l.subject).Len() / l.Pen.Unit
	aside := ramp(fromSubject, subjectRadius-fadeLength, subjectRadius+fadeLength)
	a.strength = min(a.strength, max(aside, l.View.Parallel))
	free := float32(1)
	for _, other := range l.labels {
		switch {
		case other.axis != a.axis:
			free -= other.strength * l.confusion(other.anchor, a)
		case other.at.Sub(a.at).Len() < c.side/100: // a larger cell has offered the same
			return
		case sameValue(other.value, a.value):
			free -= other.strength
		default:
			apart := other.Centre().Sub(pixel).Len() / l.Pen.Unit
			free -= other.strength * ramp(apart, kindSpacing+2*fadeLength, kindSpacing)
		}
	}
	a.strength = min(a.strength, free)
	if a.strength > faintest {
		taken := l.take(l.newLabel(a))
		l.spare[a.axis] -= min(taken, ramp(taken, 0.25, 0.5))
	}
}

// confusion rises to 1 as a label of x or one of y nears the crossing of their lines, where it might name either.
func (l *labeller) confusion(a, b anchor) float32 {
	if a.axis == heightAxis || b.axis == heightAxis {
		return 0
	}
	var values [2]float64
	values[a.axis], values[b.axis] = a.value, b.value
	crossing, _ := l.View.Project(l.ground.sample(values[0], values[1]).at)
	units := func(from anchor) float32 {
		pixel, _ := l.View.Project(from.at)
		return pixel.Sub(crossing).Len() / l.Pen.Unit
	}
	return ramp(min(units(a), units(b)), crossingGap+fadeLength, crossingGap)
}

// take adds a label that has room and can be seen, and returns the strength that is left to it.
func (l *labeller) take(own label) float32 {
	u := l.Pen.Unit
	free := float32(1)
	for _, other := range l.labels {
		free -= other.strength * ramp(other.Gap(own.Rect)/u, labelGap+fadeLength, labelGap)
	}
	own.strength = min(own.strength, free, ramp(l.Placer.Clearance(own.Rect)/u, -edgeGap, 3*edgeGap))
	if own.strength > faintest {
		own.strength = min(own.strength, ramp(l.ground.clearance(l.View, own.at, 32*u, labelProbes)/u, 4, 32))
	}
	if own.strength > faintest {
		own.strength = min(own.strength, ramp(l.trails.Gap(own.Rect, trailGap*u)/u, 0, trailGap))
	}
	// In a still, a label that is too weak to show must not use up the few that there may be.
	if own.strength = settled(own.strength, l.Fading); own.strength <= faintest {
		return 0
	}
	l.labels = append(l.labels, own)
	return own.strength
}

package landscape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Position is where a path's ball is at a step, which need not be whole. Between
// steps the ball follows the lie of the land. It reports false outside the plot.
func (t *Terrain) Position(path Path, step float64) (position mgl32.Vec3, inside bool) {
	from, reached := path.At(int(step))
	to, _ := path.At(reached + 1)
	share := min(step-float64(reached), 1)
	if !t.covers(Point{X: mix(from.X, to.X, share), Y: mix(from.Y, to.Y, share)}) {
		return mgl32.Vec3{}, false
	}
	position = t.between(from, to, share)
	return position, underCeiling(position)
}

func underCeiling(position mgl32.Vec3) bool { return position[2] <= 1.05*BoxHeight }

// between drapes a step over the surface. Its ends keep their true loss, which
// is off the surface if other parameters train too.
func (t *Terrain) between(from, to Point, share float64) mgl32.Vec3 {
	position := t.Place(Point{X: mix(from.X, to.X, share), Y: mix(from.Y, to.Y, share)})
	position[2] = t.elevation(position[0], position[1]) + float32(mix(t.altitude(from), t.altitude(to), share))
	return position
}

// altitude is a point's height over the surface. Outside the grid that is unknown, and taken as 0.
func (t *Terrain) altitude(p Point) float64 {
	if !t.covers(p) {
		return 0
	}
	position := t.Place(p)
	return float64(min(position[2], 100) - t.elevation(position[0], position[1]))
}

// Trail is the part of a path inside the plot, as short segments. Each end is a
// position in the box and, in its fourth place, the step at which it is reached.
func (t *Terrain) Trail(path Path) (segments [][2]mgl32.Vec4) {
	const (
		shortest = 0.003   // steps that crawl are merged up to this length
		budget   = 100_000 // segments, which only a path that thrashes all over the plot uses up
	)
	lengths, total := t.freshLengths(path)
	longest := max(finest, total/budget)

	var pen mgl32.Vec4
	penDown := false
	for step, length := range lengths {
		from, to := path.Points[step], path.Points[step+1]
		enter, leave := t.clipStep(from, to)
		penDown = penDown && enter == 0 && length != retraced
		if enter > leave || length == retraced {
			continue
		}
		pieces := max(1, int(math.Ceil(length/longest)))
		for piece := range pieces + 1 {
			share := mix(enter, leave, float64(piece)/float64(pieces))
			position := t.between(from, to, share)
			end := position.Vec4(float32(float64(step) + share))
			switch {
			case !underCeiling(position):
				penDown = false
			case !penDown:
				pen, penDown = end, true
			case position.Sub(pen.Vec3()).Len() >= shortest:
				segments = append(segments, [2]mgl32.Vec4{pen, end})
				pen = end
			}
		}
	}
	return segments
}

// Leaps lists the steps at which a path lands after a long stride, up to the first few dozen.
func (t *Terrain) Leaps(path Path) (steps []int) {
	const long, most = 0.12, 40
	for step := 1; step < len(path.Points) && len(steps) < most; step++ {
		if t.stepLength(path.Points[step-1], path.Points[step]) > long {
			steps = append(steps, step)
		}
	}
	return steps
}

// clipStep is the part of a step, from 0 to 1, that lies over the grid.
func (t *Terrain) clipStep(from, to Point) (enter, leave float64) {
	// From this far off, as when a path diverges, rounding would decide where a step crosses the plot.
	if max(math.Abs(t.X.Fraction(from.X)), math.Abs(t.Y.Fraction(from.Y))) > 1e6 {
		return 1, 0
	}
	enter, leave = clip(0, 1, from.X, to.X-from.X, t.X.Lo, t.X.Hi)
	return clip(enter, leave, from.Y, to.Y-from.Y, t.Y.Lo, t.Y.Hi)
}

// stepLength is the straight length, in the box, of the part of a step that lies over the grid.
func (t *Terrain) stepLength(from, to Point) float64 {
	enter, leave := t.clipStep(from, to)
	if enter > leave {
		return 0
	}
	return min(float64(t.between(from, to, leave).Sub(t.between(from, to, enter)).Len()), 4)
}

const (
	// finest is the length of the pieces into which a long step is cut.
	finest   = 0.008
	retraced = -1
)

// freshLengths is each step's length, or retraced for a long step that runs along
// an earlier one. A path that bounces for ever then costs no more than its first bounces.
func (t *Terrain) freshLengths(path Path) (lengths []float64, total float64) {
	type cell [3]int32
	cellOf := func(p Point) cell {
		at := t.Place(p).Mul(1 / finest)
		return cell{int32(at[0]), int32(at[1]), int32(at[2])}
	}
	taken := map[[2]cell]bool{}
	lengths = make([]float64, len(path.Points)-1)
	for step := range lengths {
		from, to := path.Points[step], path.Points[step+1]
		lengths[step] = t.stepLength(from, to)
		if lengths[step] > 2*finest && t.covers(from) && t.covers(to) {
			stride := [2]cell{cellOf(from), cellOf(to)}
			if taken[stride] {
				lengths[step] = retraced
				continue
			}
			taken[stride] = true
		}
		total += lengths[step]
	}
	return lengths, total
}

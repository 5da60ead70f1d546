package locator

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/plot"
)

// The least spacing of a map's ticks along the picture's foot and up its left side, in units.
const (
	footSpacing = 190
	sideSpacing = 110
)

// takeMapTicks puts the ticks of a map, which has no coordinate lines, along the picture's foot and its left side.
func (l *labeller) takeMapTicks(strength float32) {
	// The axes change places a little short of the diagonal, at which maps are often turned.
	const turn = 0.76
	right, _, _ := l.View.Axes()
	level := mgl32.Abs(right[0])
	strength = min(strength, ramp(mgl32.Abs(level-turn), 0, 0.03))
	alongFoot := 0
	if level < turn {
		alongFoot = 1
	}
	l.takeTicks(alongFoot, 1, strength)
	l.takeTicks(1-alongFoot, 0, strength)
}

// takeTicks puts an axis's ticks against the left side, 0, or the foot, 1.
func (l *labeller) takeTicks(axis, side int, strength float32) {
	room, u := l.Placer.Bounds, l.Pen.Unit
	scale := l.Plot.Scales()[axis]
	perPixel := (scale.Hi - scale.Lo) / float64(2*l.ground.Half[axis]*pixelsPerUnit(l.View, l.View.Distance))
	least := float64([2]float32{sideSpacing, footSpacing}[side]*u) * perPixel
	// Near a change of spacing, the ticks of the one fade into those of the next.
	const overlap = 1.06
	fine, coarse := roundSpacing(least), roundSpacing(overlap*least)
	fineShare := ramp(float32(fine/least), 1, overlap)

	ray := l.View.Ray(room.Centre())
	middle := ray.At((l.View.Target[2] - ray.Origin[2]) / ray.Direction[2])
	centre := l.ground.sampleAt(middle.Vec2())
	reach := float64(room.Max.Sub(room.Min).Len()/2) * perPixel
	lo, hi := max(centre.Values()[axis]-reach, scale.Lo), min(centre.Values()[axis]+reach, scale.Hi)
	for n := math.Ceil(lo / coarse); n*coarse < hi; n++ {
		share := 1 - fineShare
		if isMultiple(n*coarse, fine) {
			share = 1
		}
		l.takeTick(line{axis, n * coarse}, middle, side, min(strength, share))
	}
	for n := math.Ceil(lo / fine); n*fine < hi; n++ {
		if !isMultiple(n*fine, coarse) {
			l.takeTick(line{axis, n * fine}, middle, side, min(strength, fineShare))
		}
	}
}

// roundSpacing returns the least 1, 2 or 5 times a power of ten that is not below a length.
func roundSpacing(least float64) float64 { return plot.NewScale(0, 6*least).Step }

func isMultiple(value, step float64) bool { return math.Abs(math.Remainder(value, step)) < 1e-6*step }

// takeTick slides a label along its line, from beside a position to a side of the picture.
func (l *labeller) takeTick(on line, from mgl32.Vec3, side int, strength float32) {
	const margin = 3 * edgeGap
	room, u := l.Placer.Bounds, l.Pen.Unit
	from[on.axis] = l.ground.Place(plot.Point{X: on.value, Y: on.value})[on.axis]
	own := l.newLabel(anchor{line: on, sample: sample{at: from}})
	right, up, _ := l.View.Axes()
	along := mgl32.Vec2{right[1-on.axis], -up[1-on.axis]}.Mul(pixelsPerUnit(l.View, l.View.Distance))
	short := [2]float32{room.Min[0] + margin*u - own.Min[0], room.Max[1] - margin*u - own.Max[1]}
	from[1-on.axis] += short[side] / along[side]

	// A tick is as true over a hole, but beyond the box the axes themselves are in view.
	inside := l.ground.Half[1-on.axis] - mgl32.Abs(from[1-on.axis])
	strength = min(strength, ramp(inside*along.Len()/u, 20, 20+fadeLength))
	at := l.ground.sampleAt(from.Vec2())
	if !l.ground.drawn(at) {
		at.at = from
	}
	l.take(l.newLabel(anchor{line: on, sample: at, strength: strength}))
}

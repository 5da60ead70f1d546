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

// takeTicks puts an axis's ticks against the left side, 0, or the foot, 1. If fewer than two find room there, others
// stand against the opposite side.
func (l *labeller) takeTicks(axis, side int, strength float32) {
	const margin = 3 * edgeGap
	room := l.Placer.Bounds.Inset(margin*l.Pen.Unit, margin*l.Pen.Unit)
	ray := l.View.Ray(room.Centre())
	middle := ray.At((l.View.Target[2] - ray.Origin[2]) / ray.Direction[2])
	ticks := l.ticksAround(middle, axis, [2]float32{sideSpacing, footSpacing}[side])

	usual := func(own label) mgl32.Vec2 { return mgl32.Vec2{room.Min[0] - own.Min[0], room.Max[1] - own.Max[1]} }
	opposite := func(own label) mgl32.Vec2 { return mgl32.Vec2{room.Max[0] - own.Max[0], room.Min[1] - own.Min[1]} }
	wanted := float32(2)
	for i, tick := range ticks {
		tick.strength = min(tick.strength, strength)
		taken := l.take(l.slid(tick, side, usual(tick)[side]))
		ticks[i].strength = tick.strength - taken
		wanted -= taken
	}
	for _, tick := range ticks {
		tick.strength = min(tick.strength, wanted)
		wanted -= l.take(l.slid(tick, side, opposite(tick)[side]))
	}
}

// ticksAround returns labels in a row through a position, at least so many units apart, as far as the picture goes.
// Near a change of spacing, those of the one fade into those of the next.
func (l *labeller) ticksAround(middle mgl32.Vec3, axis int, spacing float32) (ticks []label) {
	const overlap = 1.06
	scale, room := l.Plot.Scales()[axis], l.Placer.Bounds
	perPixel := (scale.Hi - scale.Lo) / float64(2*l.ground.Half[axis]*pixelsPerUnit(l.View, l.View.Distance))
	least := float64(spacing*l.Pen.Unit) * perPixel
	fine, coarse := roundSpacing(least), roundSpacing(overlap*least)
	fineShare := ramp(float32(fine/least), 1, overlap)

	centre := l.ground.sampleAt(middle.Vec2()).Values()[axis]
	reach := float64(room.Max.Sub(room.Min).Len()/2) * perPixel
	lo, hi := max(centre-reach, scale.Lo), min(centre+reach, scale.Hi)
	add := func(value float64, strength float32) {
		if value <= scale.Lo { // where the box ends
			return
		}
		at := middle
		at[axis] = l.ground.Place(plot.Point{X: value, Y: value})[axis]
		ticks = append(ticks, l.newLabel(anchor{line{axis, value}, sample{at: at}, strength}))
	}
	for n := math.Ceil(lo / coarse); n*coarse < hi; n++ {
		if isMultiple(n*coarse, fine) {
			add(n*coarse, 1)
		} else {
			add(n*coarse, 1-fineShare)
		}
	}
	for n := math.Ceil(lo / fine); n*fine < hi; n++ {
		if !isMultiple(n*fine, coarse) {
			add(n*fine, fineShare)
		}
	}
	return ticks
}

// roundSpacing returns the least 1, 2 or 5 times a power of ten that is not below a length.
func roundSpacing(least float64) float64 { return plot.NewScale(0, 6*least).Step }

func isMultiple(value, step float64) bool { return math.Abs(math.Remainder(value, step)) < 1e-6*step }

// slid moves a tick along its line, by so many pixels across the picture, 0, or down it, 1.
func (l *labeller) slid(tick label, way int, pixels float32) label {
	other := 1 - tick.axis
	right, up, _ := l.View.Axes()
	along := mgl32.Vec2{right[other], -up[other]}.Mul(pixelsPerUnit(l.View, l.View.Distance))
	a := tick.anchor
	a.at[other] += pixels / along[way]
	if on := l.ground.sampleAt(a.at.Vec2()); l.ground.drawn(on) { // a tick is as true over a hole
		a.sample = on
	}
	inside := (l.ground.Half[other] - mgl32.Abs(a.at[other])) * along.Len() / l.Pen.Unit
	a.strength = min(a.strength, ramp(inside, 0, fadeLength))
	return l.newLabel(a)
}

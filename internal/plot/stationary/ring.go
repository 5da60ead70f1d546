package stationary

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// rounding is the share of a height that may be rounding error.
const rounding = 4e-15

// field is a height over a plane.
type field func(at mgl64.Vec2) float64

// byRing rests on this: if a ring is higher all round than some point inside it, there is a minimum inside it.
func (q Question) byRing() Kind {
	params := make([]float64, 2)
	height := field(func(at mgl64.Vec2) float64 {
		copy(params, at[:])
		return q.Function.Loss(params)
	})
	centre := mgl64.Vec2(q.At)
	around, whole := height.ring(centre, q.Reach)
	if !whole {
		return Unknown
	}
	level := height(centre)
	noise := rounding * math.Abs(level)
	switch {
	case around.lowest > level+noise:
		return Minimum
	case around.highest < level-noise:
		return Maximum
	case around.highest-around.lowest > 100*noise:
	case 10*q.Reach <= q.MostReach:
		q.Reach *= 10
		return q.byRing()
	default:
		return Unknown
	}
	noise += 1e-8 * (around.highest - around.lowest)
	if around.crossings(level, noise) >= 4 && height.fallsFurther(centre, 4*q.Reach, around.lowest) {
		return Saddle
	}

	// The point may be a little way up the side of a narrow hollow, or of a valley.
	floor, level := height.lowestAlong(centre, across(around.downhill), q.Reach/2)
	switch {
	case height(centre)-level > (around.highest-level)/2: // it is on top of a cliff
		return Unknown
	case around.lowest > level+noise:
		return Minimum
	case around.lowest < level-noise:
		return Unknown
	}
	along := centre.Add(around.downhill.Mul(q.Reach)).Sub(floor).Normalize()
	if height.staysLevel(floor, along, noise) && height.staysLevel(floor, along.Mul(-1), noise) {
		return Minimum
	}
	return Unknown
}

// fallsFurther reports whether a wider ring dips below a level on two sides. The floor of a valley, seen from its
// side, is lower both ways too, but goes no lower.
func (height field) fallsFurther(centre mgl64.Vec2, radius, level float64) bool {
	wider, whole := height.ring(centre, radius)
	noise := rounding*math.Abs(level) + 1e-8*(wider.highest-wider.lowest)
	return whole && wider.crossings(level, noise) >= 4
}

// ring is the heights on a circle.
type ring struct {
	// heights go once round, and have the bottom of each dip among them.
	heights         []float64
	lowest, highest float64
	// downhill is the direction of the lowest.
	downhill mgl64.Vec2
}

// ring reports false if it meets a hole.
func (height field) ring(centre mgl64.Vec2, radius float64) (r ring, whole bool) {
	const count = 48
	const apart = 2 * math.Pi / count
	at := func(angle float64) float64 { return height(centre.Add(heading(angle).Mul(radius))) }
	samples := make([]float64, count)
	for i := range samples {
		samples[i] = at(float64(i) * apart)
	}
	r.lowest, r.highest = math.Inf(1), slices.Max(samples)
	for i, sample := range samples {
		angle := float64(i) * apart
		if sample < samples[(i+count-1)%count] && sample <= samples[(i+1)%count] {
			angle, sample = goldenSection(at, angle-apart, angle, angle+apart)
		}
		r.heights = append(r.heights, sample)
		if sample < r.lowest {
			r.lowest, r.downhill = sample, heading(angle)
		}
	}
	return r, !math.IsNaN(r.highest) && !math.IsInf(r.highest-r.lowest, 0)
}

// crossings counts the times that the ring goes from clearly above a level to clearly below it, or back.
func (r ring) crossings(level, noise float64) (count int) {
	var above []bool
	for _, height := range r.heights {
		if math.Abs(height-level) > noise {
			above = append(above, height > level)
		}
	}
	for i := range above {
		if above[i] != above[(i+1)%len(above)] {
			count++
		}
	}
	return count
}

// staysLevel follows a valley's floor a long way. That of a valley with no end looks level from nearby,
// once its slope is lost to rounding, but it rises towards where it came from.
func (height field) staysLevel(from, along mgl64.Vec2, noise float64) bool {
	level, size := height(from), max(from.Len(), 1)
	stride, walked := size/32, 0.0
	for range 32 {
		ahead := from.Add(along.Mul(stride))
		floor, found := height.lowestAlong(ahead, across(along), stride)
		switch {
		case math.Abs(found-level) <= noise:
			walked += stride
			along, from = floor.Sub(from).Normalize(), floor
			if floor.Sub(ahead).Len() < 0.03*stride {
				stride *= 2
			}
		case floor.Sub(ahead).Len() > 0.9*stride: // a bend too sharp for this stride
			stride /= 4
		default:
			return false
		}
		if walked > 30*size {
			break
		}
	}
	return walked > size/2
}

// lowestAlong is the nearest dip on a line through a point, or else the lower end of the line within reach.
func (height field) lowestAlong(from, direction mgl64.Vec2, reach float64) (mgl64.Vec2, float64) {
	at := func(distance float64) float64 { return height(from.Add(direction.Mul(distance))) }
	stride := 1e-5 * min(reach, 1)
	if at(-stride) < at(stride) {
		stride = -stride
	}
	behind, best, ahead := -stride, 0.0, stride
	for math.Abs(best) < reach && at(ahead) < at(best) {
		behind, best, ahead = best, ahead, mgl64.Clamp(2*ahead, -reach, reach)
	}
	distance, lowest := goldenSection(at, behind, best, ahead)
	return from.Add(direction.Mul(distance)), lowest
}

// goldenSection narrows in on the lowest value between two ends, from a point between them that is no higher.
func goldenSection(f func(float64) float64, end, best, otherEnd float64) (at, lowest float64) {
	lowest = f(best)
	for range 64 {
		if math.Abs(end-best) < math.Abs(otherEnd-best) {
			end, otherEnd = otherEnd, end
		}
		trial := best + (2-math.Phi)*(end-best)
		value := f(trial)
		if value < lowest {
			otherEnd, best, lowest = best, trial, value
		} else {
			end = trial
		}
	}
	return best, lowest
}

func heading(angle float64) mgl64.Vec2 { return mgl64.Vec2{math.Cos(angle), math.Sin(angle)} }

func across(direction mgl64.Vec2) mgl64.Vec2 { return mgl64.Vec2{-direction[1], direction[0]} }

package plot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"errorscape/internal/source"
)

// rimFinder looks between a terrain's samples for where its surface ends, on one goroutine.
// Its places and distances are in cells.
type rimFinder struct {
	terrain *Terrain
	height  source.HeightFunc
	poleKinds
}

// rimReach is how far from a sample a rim is looked for. That of any cell that it is a corner of is nearer.
const rimReach = 2

// The halvings that place a rim: roughly, and so that even a surface that meets it upright has its height there.
const (
	roughRounds = 5
	exactRounds = 20
)

func sampleAt(column, row int) mgl64.Vec2 { return mgl64.Vec2{float64(column), float64(row)} }

// within moves a place onto the grid's edge if it is past that.
func (f rimFinder) within(at mgl64.Vec2) mgl64.Vec2 {
	g := &f.terrain.Grid
	return mgl64.Vec2{mgl64.Clamp(at[0], 0, float64(len(g.X)-1)), mgl64.Clamp(at[1], 0, float64(len(g.Y)-1))}
}

// levelAt is level with the grid's edge past that.
func (f rimFinder) levelAt(at mgl64.Vec2) float32 {
	along := func(values []float64, cells float64) float64 {
		last := len(values) - 1
		return mgl64.Clamp(mix(values[0], values[last], cells/float64(last)), values[0], values[last])
	}
	return f.terrain.level(f.height(along(f.terrain.Grid.X, at[0]), along(f.terrain.Grid.Y, at[1])))
}

// limitAt returns a level right beside a place, or NaN unless the surface is defined on all sides of it.
func (f rimFinder) limitAt(at mgl64.Vec2) (level float32) {
	const long, short = 1e-4, 0.61e-4
	for _, aside := range [...]mgl64.Vec2{{long, short}, {-short, long}, {-long, -short}, {short, -long}} {
		level = f.levelAt(at.Add(aside))
		if isHole(level) {
			break
		}
	}
	return level
}

// rimAlong returns how far the surface goes on from a place, which has a level, in a unit direction. From inside the
// box it ends where it leaves that, and from beyond it only at a hole or a pole.
func (f rimFinder) rimAlong(from, direction mgl64.Vec2, level float32, rounds int) (distance float64, found bool) {
	inside := f.terrain.spans(level)
	levelAfter := func(distance float64) float32 { return f.levelAt(from.Add(direction.Mul(distance))) }
	goesOn := func(level float32) bool { return !isHole(level) && (!inside || f.terrain.spans(level)) }
	for distance = 1; distance <= rimReach; distance++ {
		start, next := distance-1, levelAfter(distance)
		ends := !goesOn(next)
		if !ends {
			var share float64
			share, ends = f.pole(from.Add(direction.Mul(start)), from.Add(direction.Mul(distance)), level, next)
			if ends {
				distance = start + share
			}
		}
		if ends {
			return bisect(start, distance, rounds, func(at float64) bool { return goesOn(levelAfter(at)) }), true
		}
		level = next
	}
	return 0, false
}

// nearestRim returns the move from a sample, which has a level, straight onto the nearest rim, and the level there.
// A sample on the grid's edge stays on it.
func (f rimFinder) nearestRim(from mgl64.Vec2, level float32) (shift mgl64.Vec2, rim float32, found bool) {
	for _, direction := range f.towardsRim(from, level) {
		distance, found := f.rimAlong(from, direction, level, exactRounds)
		if found {
			at := from.Add(direction.Mul(distance))
			return f.within(at).Sub(from), f.rimLevel(at, direction, level), true
		}
	}
	return shift, level, false
}

// towardsRim returns the directions in which to try for a rim: its normal, and the best of eight fixed ones.
// Neighbouring samples then keep their order along the rim.
func (f rimFinder) towardsRim(from mgl64.Vec2, level float32) []mgl64.Vec2 {
	onEdge := [2]bool{
		from[0] == 0 || from[0] == float64(len(f.terrain.Grid.X)-1),
		from[1] == 0 || from[1] == float64(len(f.terrain.Grid.Y)-1),
	}
	var normal, best mgl64.Vec2
	nearest := math.Inf(1)
	for i := range 9 {
		direction := sampleAt(i%3-1, i/3-1)
		if i == 4 || onEdge[0] && direction[0] != 0 || onEdge[1] && direction[1] != 0 {
			continue
		}
		direction = direction.Normalize()
		distance, found := f.rimAlong(from, direction, level, roughRounds)
		if !found {
			continue
		}
		normal = normal.Add(direction.Mul(1/(distance+0.25) - 1/(rimReach+0.25)))
		if distance < nearest {
			nearest, best = distance, direction
		}
	}
	switch {
	case math.IsInf(nearest, 1):
		return nil
	case normal.Dot(best) < 1e-3: // between two rims
		return []mgl64.Vec2{best}
	}
	return []mgl64.Vec2{normal.Normalize(), best}
}

// rimLevel returns the level at a rim that was met in a direction, from a sample with a level. Where the surface
// leaves the box it is just beyond that, so that no sliver of the cells further out is drawn.
func (f rimFinder) rimLevel(at, direction mgl64.Vec2, from float32) float32 {
	const beyond = 1e-4
	t := f.terrain
	own, further := f.levelAt(at), f.levelAt(at.Add(direction.Mul(2.0/(1<<exactRounds))))
	switch {
	case isHole(own):
		return from
	case !t.spans(from) || isHole(further) || t.spans(further):
		return own
	case further > own:
		return t.Ceiling()/BoxHeight + beyond
	}
	return t.Floor()/BoxHeight - beyond
}

// slopeBefore returns the level's change for a cell, a little short of where a sample has moved to.
// It is zero where the surface is undefined or far out of the box.
func (f rimFinder) slopeBefore(from, shift mgl64.Vec2) (slope mgl32.Vec2) {
	const short, nudge = 0.05, 0.01
	at := from.Add(shift)
	if shift.Len() > 0 {
		at = at.Sub(shift.Normalize().Mul(short))
	}
	for axis, step := range [2]mgl64.Vec2{{nudge, 0}, {0, nudge}} {
		before, after := f.within(at.Sub(step)), f.within(at.Add(step))
		slope[axis] = (f.levelAt(after) - f.levelAt(before)) / float32(after[axis]-before[axis])
	}
	if isHole(slope[0] + slope[1]) {
		return mgl32.Vec2{}
	}
	return slope
}

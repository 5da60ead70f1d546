package plot

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// poleKinds says which poles to look for: those with a sign on each side, and those with one sign.
type poleKinds struct{ odd, even bool }

// slightestStep is the least change of level over a cell that may be the sign of a pole.
const slightestStep = 0.01

// oddPole looks between two places, which have some levels, for a leap from over the box to under it.
// It returns the share of the way that comes just before that.
func (f rimFinder) oddPole(from, to mgl64.Vec2, first, last float32) (share float64, found bool) {
	middle := mgl32.Clamp((first+last)/2, 0, 1)
	passesMiddle := mgl32.Abs(last-first) > slightestStep && (first < middle) != (last < middle)
	if !f.odd || !passesMiddle {
		return 0, false
	}
	// Closing in on where the level passes the middle, a slope's step shrinks and a pole's grows.
	step := mgl32.Abs(last - first)
	before, after := 0.0, 1.0
	for round := range exactRounds {
		trial := (before + after) / 2
		level := f.levelAt(from.Add(to.Sub(from).Mul(trial)))
		switch {
		case isHole(level):
			return before, true
		case (level < middle) == (first < middle):
			before, first = trial, level
		default:
			after, last = trial, level
		}
		if left := mgl32.Abs(last - first); left < 1 && left < 0.8*step || round >= 10 && left == farthestLeap {
			break
		}
	}
	return before, min(first, last) < 0 && max(first, last) > 1
}

// farthestLeap is from the lowest level to the highest.
const farthestLeap = highestLevel - lowestLevel

// evenPole looks between two places in the box for a ridge or a trench that leaves it, as log|x| does at 0.
// It returns a share of the way at which it has done so.
func (f rimFinder) evenPole(from, to mgl64.Vec2, first, last float32) (share float64, found bool) {
	if !f.even || !f.terrain.spans(first) || !f.terrain.spans(last) {
		return 0, false
	}
	levelAfter := func(share float64) float32 { return f.levelAt(from.Add(to.Sub(from).Mul(share))) }
	const nudge = 1.0 / 64
	rises := levelAfter(nudge) > first
	if rises != (levelAfter(1-nudge) > last) {
		return 0, false
	}
	before, after := 0.0, 1.0
	for range exactRounds {
		share = (before + after) / 2
		level := levelAfter(share)
		if !f.terrain.spans(level) {
			return share, true
		}
		step := levelAfter(share+nudge*(after-before)) - level
		if mgl32.Abs(step) < nudge*slightestStep/10 { // it has levelled off
			break
		}
		if step > 0 == rises {
			before = share
		} else {
			after = share
		}
	}
	return 0, false
}

// pole looks for either kind of pole.
func (f rimFinder) pole(from, to mgl64.Vec2, first, last float32) (share float64, found bool) {
	share, found = f.oddPole(from, to, first, last)
	if found {
		return share, found
	}
	return f.evenPole(from, to, first, last)
}

package closeup

import "math"

// cliffSlope stands for that of an upright wall.
const cliffSlope = 1000

// sideBreak is where the surface breaks off along a side: at a cliff, a pole or the rim of a hole. It has the last
// point on the way from each end, or nil for an end in a hole. Those take their ends' slopes, as their own may be
// infinite.
type sideBreak [2]*vertex

// mayBreak reports whether two samples are too far apart in height for their slopes, or just one is in a hole.
func mayBreak(from, to *sample) bool {
	x, y, rise := to.place[0]-from.place[0], to.place[1]-from.place[1], to.height-from.height
	if rise*rise > 4*(x*x+y*y) {
		tooLevel := func(s *sample) bool { return (s.slope[0]*x+s.slope[1]*y)*rise < rise*rise/2 }
		return tooLevel(from) && tooLevel(to)
	}
	return from.inHole() != to.inHole()
}

// breakBetween returns the break along a side, as seen from its first end. Both of a side's triangles get the same.
func (h *hierarchy) breakBetween(from, to *vertex) (_ sideBreak, found bool) {
	if !mayBreak(&from.sample, &to.sample) {
		return sideBreak{}, false
	}
	if from.at.X > to.at.X || from.at.X == to.at.X && from.at.Y > to.at.Y {
		reversed, found := h.breakBetween(to, from)
		return sideBreak{reversed[1], reversed[0]}, found
	}
	key := [2]*vertex{from, to}
	known, searched := h.breaks[key]
	if !searched {
		known = h.findBreak([2]sample{from.sample, to.sample})
		h.breaks[key] = known
	}
	if known == nil {
		return sideBreak{}, false
	}
	return *known, true
}

// findBreak bisects a side. It returns nil if the surface turns out to be only steep.
func (h *hierarchy) findBreak(ends [2]sample) *sideBreak {
	const nearlyHalf = 0.4987 // since a formula is often undefined at round numbers, where it has a pole
	rise := ends[1].height - ends[0].height
	intoHole := math.IsNaN(rise)
	for range 14 {
		middle := sample{place: ends[0].place.Add(ends[1].place.Sub(ends[0].place).Mul(nearlyHalf))}
		middle.height = h.heightAt(middle.place)
		moved := &ends[0]
		if unlikeness(&middle, &ends[1]) < unlikeness(&middle, &ends[0]) {
			moved = &ends[1]
		}
		moved.place, moved.height = middle.place, middle.height
	}
	switch left := ends[1].height - ends[0].height; {
	case intoHole && ends[0].inHole():
		return &sideBreak{nil, {sample: ends[1]}}
	case intoHole:
		return &sideBreak{{sample: ends[0]}, nil}
	case !(math.Abs(left) > math.Abs(rise)/4):
		return nil
	}
	// A cliff is upright. It stands a hair's breadth towards its top, or a line at its very place would flicker on it.
	uphill := ends[1].place.Sub(ends[0].place).Mul(math.Copysign(8, rise))
	ends[0].place = ends[0].place.Add(uphill)
	ends[1].place = ends[0].place
	return &sideBreak{{sample: ends[0]}, {sample: ends[1]}}
}

// unlikeness is how far apart two samples are in height. A hole is like another, and unlike any height.
func unlikeness(a, b *sample) float64 {
	switch {
	case a.inHole() != b.inHole():
		return math.Inf(1)
	case a.inHole():
		return 0
	}
	return math.Abs(a.height - b.height)
}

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
	rise := ends[1].height - ends[0].height
	for range 14 {
		middle := sample{place: ends[0].place.Add(ends[1].place).Mul(0.5)}
		middle.height = h.heightAt(middle.place)
		moved := &ends[0]
		if unlikeness(&middle, &ends[1]) < unlikeness(&middle, &ends[0]) {
			moved = &ends[1]
		}
		moved.place, moved.height = middle.place, middle.height
	}
	if math.Abs(ends[1].height-ends[0].height) < math.Abs(rise)/4 {
		return nil
	}
	if !math.IsNaN(rise) {
		ends[1].place = ends[0].place // so that a cliff is upright
	}
	var found sideBreak
	for i, end := range ends {
		if !end.inHole() {
			found[i] = &vertex{sample: end}
		}
	}
	return &found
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

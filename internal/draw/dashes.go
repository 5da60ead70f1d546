package draw

import (
	"math"
	"slices"
)

// period is the length after which a stroke's dashes repeat. An odd number of lengths swaps dashes and gaps each time.
func (s Stroke) period() (period float32) {
	for _, length := range s.Dashes {
		if length < 0 {
			return 0
		}
		period += length
	}
	return period * float32(1+len(s.Dashes)%2)
}

// Dashed reports whether the stroke has dashes that are long enough to show.
func (s Stroke) Dashed() bool {
	const shortest, longest = 0.25, 1e7 // pixels
	return s.period() >= shortest && s.period() < longest
}

// Phase is DashOffset brought within the first period. It is 0 for a solid line.
func (s Stroke) Phase() float32 {
	phase := float32(math.Mod(float64(s.DashOffset), float64(s.period())))
	switch {
	case !s.Dashed() || math.IsNaN(float64(phase)):
		return 0
	case phase < 0:
		return phase + s.period()
	}
	return phase
}

// Cut returns the dashes of a contour, for a stroke that is [Stroke.Dashed]. It gives up on a line that is far longer
// than any picture.
func (s Stroke) Cut(contour Contour) (dashes []Polyline) {
	const mostDashes = 100_000
	points := contour.Points
	if contour.Closed && len(points) > 0 {
		points = append(slices.Clip(points), points[0])
	}
	// The piece is a dash if its index is even, and left is its length from the start of the current segment.
	piece, left := 0, s.Dashes[0]-s.Phase()
	for left < 0 {
		piece++
		left += s.Dashes[piece%len(s.Dashes)]
	}
	var line Polyline
	for i := 1; i < len(points); i++ {
		from, along := points[i-1], points[i].Sub(points[i-1])
		line = append(line, from)
		for ; left < along.Len() && len(dashes) < mostDashes; left += s.Dashes[piece%len(s.Dashes)] {
			end := from.Add(along.Mul(left / along.Len()))
			if piece%2 == 0 {
				dashes = append(dashes, append(line, end))
			}
			line = Polyline{end}
			piece++
		}
		left -= along.Len()
	}
	if piece%2 == 0 && len(line) > 0 {
		dashes = append(dashes, append(line, points[len(points)-1]))
	}
	return dashes
}

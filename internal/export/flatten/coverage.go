package flatten

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// showing leaves out of a long line the segments that would paint nothing new, as where a path bounces or wanders.
func showing(pieces []piece, radius float32) (kept []piece) {
	const manyPoints = 400
	var points []mgl32.Vec2
	for _, p := range pieces {
		points = append(points, p.points...)
	}
	if len(points) < manyPoints {
		return pieces
	}
	painted := newCoverage(draw.Bounds(points...).Inset(-radius-1, -radius-1))
	for _, p := range pieces {
		first, last := 0, len(p.points)-1
		for i := 0; i <= last; i++ {
			if i < last && painted.add(p.points[i], p.points[i+1], radius) {
				continue
			}
			if i > first {
				cut := [2]bool{p.cut[0] && first == 0, p.cut[1] && i == last}
				kept = append(kept, piece{look: p.look, points: p.points[first : i+1], cut: cut})
			}
			first = i + 1
		}
	}
	return kept
}

const samplesPerPixel = 2

// coverage has a bit for each sample of a rectangle, which is set once that has been painted.
type coverage struct {
	corner      mgl32.Vec2
	wordsPerRow int
	bits        []uint64
}

func newCoverage(r draw.Rect) *coverage {
	words := int(samplesPerPixel*r.W())/64 + 1
	return &coverage{corner: r.Min, wordsPerRow: words, bits: make([]uint64, words*int(samplesPerPixel*r.H()+1))}
}

// add paints a segment with round ends, and reports whether that has covered any new sample.
func (c *coverage) add(from, to mgl32.Vec2, radius float32) (grew bool) {
	from, to = from.Sub(c.corner).Mul(samplesPerPixel), to.Sub(c.corner).Mul(samplesPerPixel)
	if from[1] > to[1] {
		from, to = to, from
	}
	radius *= samplesPerPixel
	run := to.Sub(from)
	side := mgl32.Vec2{run[1], -run[0]}.Mul(radius / max(run.Len(), 1e-6)) // to the right
	slope := run[0] / max(run[1], 1e-6)
	// edge is the left or the right end of a row: on one of the round ends, or on the side between them.
	edge := func(y, sign float32) float32 {
		start := from.Add(side.Mul(sign))
		end := from
		switch {
		case y >= start[1]+run[1]:
			end = to
		case y > start[1]:
			return start[0] + slope*(y-start[1])
		}
		return end[0] + sign*float32(math.Sqrt(float64(max(radius*radius-(y-end[1])*(y-end[1]), 0))))
	}
	for row := int(from[1]-radius) + 1; row <= int(to[1]+radius); row++ {
		grew = c.addSpan(row, int(edge(float32(row), -1))+1, int(edge(float32(row), 1))) || grew
	}
	return grew
}

func (c *coverage) addSpan(row, first, last int) (grew bool) {
	for word := max(first, 0) / 64; word <= min(last/64, c.wordsPerRow-1) && first <= last; word++ {
		mask := uint64(math.MaxUint64) << max(first-64*word, 0) & (math.MaxUint64 >> max(64*word+63-last, 0))
		bits := &c.bits[row*c.wordsPerRow+word]
		grew = grew || *bits&mask != mask
		*bits |= mask
	}
	return grew
}

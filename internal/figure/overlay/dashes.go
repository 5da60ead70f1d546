package overlay

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
)

// mostDashes is how many a line may have. What is left of one so long is a scribble, and is drawn whole.
const mostDashes = 20_000

// dashed cuts lines into dashes as a view sees them. The pattern has the pixels of a dash and of a gap in turn.
// It leaves out what is far outside the picture.
func dashed(lines *picture.Lines, view camera.View, pattern []float32) *picture.Lines {
	if len(pattern) == 0 {
		return lines
	}
	cut := &picture.Lines{}
	matrix := view.Matrix()
	piece, left := 0, pattern[0]
	for i, segment := range lines.Segments {
		if piece > 2*mostDashes {
			cut.Segments = append(cut.Segments, lines.Segments[i:]...)
			break
		}
		seen, found := seeSegment(segment, matrix, view.Size)
		for done := float32(0); found && done < seen.pixels; {
			until := min(done+left, seen.pixels)
			if piece%2 == 0 {
				cut.Segments = append(cut.Segments, [2]mgl32.Vec4{seen.at(done), seen.at(until)})
			}
			if done+left > seen.pixels {
				left -= until - done
				break
			}
			piece++
			done, left = until, pattern[piece%len(pattern)]
		}
	}
	return cut
}

// seenSegment is the part of a segment that is in a picture or near it.
type seenSegment struct {
	ends [2]mgl32.Vec4
	// divisors are the w of the ends' clip coordinates, and pixels is its length on screen.
	divisors [2]float32
	pixels   float32
}

func seeSegment(ends [2]mgl32.Vec4, matrix mgl32.Mat4, size mgl32.Vec2) (seen seenSegment, found bool) {
	const reach = 1.1 // times the picture's size
	from, to := matrix.Mul4x1(ends[0].Vec3().Vec4(1)), matrix.Mul4x1(ends[1].Vec3().Vec4(1))
	first, last := float32(0), float32(1)
	for _, plane := range [...]mgl32.Vec4{
		{1, 0, 0, reach}, {-1, 0, 0, reach}, {0, 1, 0, reach}, {0, -1, 0, reach}, {0, 0, 1, 1},
	} {
		switch a, b := plane.Dot(from), plane.Dot(to); {
		case a < 0 && b < 0:
			return seen, false
		case a < 0:
			first = max(first, a/(a-b))
		case b < 0:
			last = min(last, a/(a-b))
		}
	}
	var pixels [2]mgl32.Vec2
	for i, share := range [2]float32{first, last} {
		clip := between(from, to, share)
		seen.ends[i], seen.divisors[i] = between(ends[0], ends[1], share), clip[3]
		pixels[i] = mgl32.Vec2{clip[0] * size[0], clip[1] * size[1]}.Mul(0.5 / clip[3])
	}
	seen.pixels = pixels[1].Sub(pixels[0]).Len()
	return seen, first < last && seen.pixels < reach*2*size.Len() // and not NaN
}

// at returns the position and the time so many pixels along it.
func (s seenSegment) at(pixels float32) mgl32.Vec4 {
	share := pixels / s.pixels
	near := share * s.divisors[0]
	return between(s.ends[0], s.ends[1], near/(near+(1-share)*s.divisors[1]))
}

// between gives each end exactly, so that segments which joined still do.
func between(from, to mgl32.Vec4, share float32) mgl32.Vec4 {
	if share >= 1 {
		return to
	}
	return from.Add(to.Sub(from).Mul(share))
}

// chained puts segments in an order and a direction in which each starts where the last ends, wherever one does.
func chained(lines *picture.Lines) *picture.Lines {
	const cells = 1e5 // to a unit of the box, since neighbouring cells round a shared end differently
	keyOf := func(end mgl32.Vec4) [2]int { return [2]int{int(end[0] * cells), int(end[1] * cells)} }
	touching := map[[2]int][]int{}
	for i, segment := range lines.Segments {
		for _, end := range segment {
			touching[keyOf(end)] = append(touching[keyOf(end)], i)
		}
	}
	used := make([]bool, len(lines.Segments))
	ordered := &picture.Lines{}
	onward := func(from mgl32.Vec4) (to mgl32.Vec4, found bool) {
		for _, i := range touching[keyOf(from)] {
			if ends := lines.Segments[i]; !used[i] {
				used[i], to = true, ends[0]
				if keyOf(to) == keyOf(from) {
					to = ends[1]
				}
				ordered.Segments = append(ordered.Segments, [2]mgl32.Vec4{from, to})
				return to, true
			}
		}
		return to, false
	}
	for _, looseEnds := range []bool{true, false} {
		for _, segment := range lines.Segments {
			for _, end := range segment {
				for more := !looseEnds || len(touching[keyOf(end)]) == 1; more; {
					end, more = onward(end)
				}
			}
		}
	}
	return ordered
}

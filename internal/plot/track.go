package plot

import (
	"iter"
	"math"
	"slices"

	"errorscape/internal/source"
)

// follow makes a path of a source's track, unless it is among those known.
func (l *Landscape) follow(track *source.Track, known []Path) Path {
	for _, p := range known {
		if p.track == track {
			return p
		}
	}
	path := Path{
		Points:      track.Points,
		Recorded:    track.Training == nil,
		Name:        track.Name,
		Checkpoints: track.Checkpoints,
		OwnHeights:  track.OwnHeights,
		Projected:   track.Projected,
		surface:     l.surface,
		inPlane:     true,
		asked:       len(track.Points) - 1,
		losses:      track.Losses,
		track:       track,
	}
	if training := track.Training; training != nil {
		path.Descent = training.Descent
		path.asked = training.Asked
		path.stop = training.Stop
		path.examiner = newExaminer(training.Objective, training.Params)
		path.arrival = path.singularArrival()
	}
	return path
}

// Sparse reports whether the path was recorded at steps that may be any time apart, so that each is marked.
func (p Path) Sparse() bool { return p.Recorded && (p.track == nil || !p.track.Unbroken) }

// Passages is nil if the surface gives the heights between the path's points.
func (p Path) Passages() []source.Passage {
	if p.track == nil {
		return nil
	}
	return p.track.Passages
}

func (p Path) passage(step int) source.Passage {
	if passages := p.Passages(); step < len(passages) {
		return passages[step]
	}
	return source.Passage{}
}

// Unknown reports whether nothing is known of the heights between a step and the next.
func (p Path) Unknown(step int) bool { return p.passage(step).Unknown }

// HasGaps reports whether any step is [Path.Unknown].
func (p Path) HasGaps() bool {
	return slices.ContainsFunc(p.Passages(), func(passage source.Passage) bool { return passage.Unknown })
}

// Midway returns the heights that were computed between a step and the next, evenly spaced.
func (p Path) Midway(step int) []float64 { return p.passage(step).Heights }

// Computed visits every point whose height was computed, and its step, which need not be whole.
func (p Path) Computed() iter.Seq2[float64, Point] {
	return func(yield func(float64, Point) bool) {
		for step, point := range p.Points {
			if !yield(float64(step), point) {
				return
			}
			heights := p.Midway(step)
			for i, height := range heights {
				share := float64(i+1) / float64(len(heights)+1)
				midway := mixPlaces(point, p.Points[step+1], share)
				midway.Loss = height
				if !yield(float64(step)+share, midway) {
					return
				}
			}
		}
	}
}

// alongPassage returns the point part of the way through a step. Where that is unknown, the ball waits at its start.
func (p Path) alongPassage(step int, share float64) Point {
	from, to := p.Points[step], p.Points[step+1]
	if p.Unknown(step) {
		return from
	}
	heights := p.Midway(step)
	whole, rest := math.Modf(share * float64(len(heights)+1))
	before, after := from.Loss, to.Loss
	if whole > 0 {
		before = heights[int(whole)-1]
	}
	if int(whole) < len(heights) {
		after = heights[int(whole)]
	}
	point := mixPlaces(from, to, share)
	point.Loss = mix(before, after, rest)
	if before > 0 && after > 0 { // a loss changes by factors
		point.Loss = before * math.Pow(after/before, rest)
	}
	return point
}

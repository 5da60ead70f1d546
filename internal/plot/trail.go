package plot

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/parallel"
)

// Position returns where a path's ball is at a step, which need not be whole. It reports false outside the plot.
func (b *Box) Position(path Path, step float64) (position mgl32.Vec3, inside bool) {
	point := path.Ball(step)
	position = b.Place(point)
	return position, b.Covers(point) && b.holds(position)
}

// Trail is the part of a path inside the plot, made ready for drawing.
type Trail struct {
	// Segments are short. Each end is a position in the box and, in its fourth place, the step at which it is reached.
	Segments [][2]mgl32.Vec4
	// Coarse is fewer of them, which stray from those by no more than [CoarseError].
	Coarse [][2]mgl32.Vec4
	// Exits is the first few places at which the path leaves the plot, and the last.
	Exits []Exit
	// Leaps is the first few dozen steps that land after a long stride, and the checkpoints.
	// Milestones is a few dozen steps that lie well apart.
	Leaps, Milestones []int
	// lengths has each step's straight length over the grid.
	lengths []float32
}

// Exit is a place on the edge of the plot, and one just before it on the way out.
type Exit struct {
	Step       float64
	At, Before mgl32.Vec3
}

// Trails makes each of a landscape's paths ready. A hidden one has an empty trail.
func (b *Box) Trails(l *Landscape) []Trail {
	trails := make([]Trail, len(l.Paths))
	parallel.Each(len(trails), func(i int) {
		path := l.Paths[i]
		if l.Scene.Paths[i].Hidden {
			trails[i].lengths = make([]float32, path.Steps())
		} else {
			trails[i] = b.trail(path)
		}
		if path.Diverged() && path.failedStep() > 0 { // so that the clock gets to the step that fails
			trails[i].lengths = append(trails[i].lengths, 0)
		}
	})
	return trails
}

const (
	// finestPiece is the length of the pieces into which a long step is cut.
	finestPiece = 0.008
	// shortestPiece is the length up to which crawling steps are merged.
	shortestPiece = 0.003
	// mostSegments is used up only by a path that thrashes all over the plot.
	mostSegments = 100_000
	mostExits    = 8
)

func (b *Box) trail(path Path) Trail {
	p := pen{Box: b, walker: walker{Path: path}}
	p.measure()
	retraced, total := p.retraced()
	longest := max(finestPiece, total/mostSegments)
	for step, length := range p.lengths {
		enter, leave := b.clipStep(path.Points[step], path.Points[step+1])
		if enter > leave || retraced[step] || path.Unknown(step) {
			p.down = false
			continue
		}
		if !p.down || enter > 0 {
			p.down = false
			p.moveTo(step, enter, enter)
		}
		computed := float64(len(path.Midway(step)) + 1)
		pieces := computed * max(1, math.Ceil(float64(length)/longest/computed)) // so that it meets each such height
		for piece := range int(pieces) {
			p.moveTo(step, mix(enter, leave, float64(piece)/pieces), mix(enter, leave, float64(piece+1)/pieces))
		}
		if leave < 1 && p.down {
			p.leave(step, leave, p.at(step, leave).Vec3(), p.at(step, max(leave-(leave-enter)/pieces, 0)).Vec3())
		}
	}
	p.Coarse = coarsened(p.Segments)
	p.Leaps = slices.Compact(slices.Sorted(slices.Values(append(p.Leaps, p.marks()...))))
	return p.Trail
}

// pen draws a trail.
type pen struct {
	*Box
	walker
	Trail
	down bool
	last mgl32.Vec4
}

func (p *pen) at(step int, share float64) mgl32.Vec4 {
	return p.Place(p.between(step, share)).Vec4(float32(float64(step) + share))
}

// moveTo goes on from one share of a step to another.
func (p *pen) moveTo(step int, from, to float64) {
	end := p.at(step, to)
	switch inside := p.holds(end.Vec3()); {
	case inside && p.down:
		if end.Sub(p.last).Vec3().Len() >= shortestPiece {
			p.lineTo(end)
		}
	case inside:
		p.last = end
		p.down = true
		if from < to {
			p.last = p.at(step, p.edge(step, to, from))
			p.lineTo(end)
		}
	case p.down:
		share := p.edge(step, from, to)
		last := p.at(step, share)
		if isHole(end[2]) { // a hole, which the step leaps
			p.lineTo(last)
			p.down = false
		} else {
			p.leave(step, share, last.Vec3(), p.at(step, from).Vec3())
		}
	}
}

func (p *pen) lineTo(end mgl32.Vec4) {
	if end.Vec3() != p.last.Vec3() { // a lone point in a hole is no line
		p.Segments = append(p.Segments, [2]mgl32.Vec4{p.last, end})
	}
	p.last = end
}

// edge returns the last share of a step that is still inside, between one that is and one that is not.
func (p *pen) edge(step int, inside, outside float64) float64 {
	return bisect(inside, outside, 10, func(share float64) bool { return p.holds(p.at(step, share).Vec3()) })
}

// bisect closes in on the last value that holds, between one that does and one that does not.
func bisect(inside, outside float64, rounds int, holds func(float64) bool) float64 {
	for range rounds {
		if middle := (inside + outside) / 2; holds(middle) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return inside
}

func (p *pen) leave(step int, share float64, at, before mgl32.Vec3) {
	if at.Sub(before).Len() < 1e-4 { // as at a start on the edge
		before = at.Mul(0.99)
	}
	p.lineTo(at.Vec4(float32(float64(step) + share)))
	p.down = false
	p.Exits = append(p.Exits[:min(len(p.Exits), mostExits-1)], Exit{float64(step) + share, at, before})
}

// measure finds the lengths of the steps, and from those the leaps and the milestones.
func (p *pen) measure() {
	const leap, mostLeaps, apart, mostMilestones = 0.12, 40, 0.045, 30
	p.lengths = make([]float32, p.Steps())
	travelled := float32(apart)
	for step := range p.lengths {
		p.lengths[step] = p.stepLength(p.Points[step], p.Points[step+1])
		if p.lengths[step] > leap && len(p.Leaps) < mostLeaps {
			p.Leaps = append(p.Leaps, step+1)
		}
		if travelled >= apart && len(p.Milestones) < mostMilestones {
			p.Milestones = append(p.Milestones, step)
			travelled = 0
		}
		travelled += p.lengths[step]
	}
}

// clipStep returns the part of a step, from 0 to 1, that lies over the grid.
func (b *Box) clipStep(from, to Point) (enter, leave float64) {
	if b.Covers(from) && b.Covers(to) {
		return 0, 1
	}
	// From this far off, as when a path diverges, rounding would decide where a step crosses the plot.
	if max(math.Abs(b.X.Fraction(from.X)), math.Abs(b.Y.Fraction(from.Y))) > 1e6 {
		return 1, 0
	}
	enter, leave = clip(0, 1, from.X, to.X-from.X, b.X.Lo, b.X.Hi)
	return clip(enter, leave, from.Y, to.Y-from.Y, b.Y.Lo, b.Y.Hi)
}

// stepLength returns the straight length, in the box, of the part of a step that lies over the grid.
func (b *Box) stepLength(from, to Point) float32 {
	enter, leave := b.clipStep(from, to)
	if enter > leave {
		return 0
	}
	at := func(share float64) mgl32.Vec3 {
		point := mixPlaces(from, to, share)
		point.Loss = from.Loss*(1-share) + to.Loss*share
		position := b.Place(point)
		if math.IsNaN(from.Loss + to.Loss) { // as where a recorded path is off its grid
			position[2] = 0
		}
		return position.Vec2().Vec3(mgl32.Clamp(position[2], -BoxHeight, 2*BoxHeight))
	}
	return at(leave).Sub(at(enter)).Len()
}

// retraced marks each long step that runs along an earlier one, and adds up the lengths
// of the others. A path that bounces for ever then costs no more than its first bounces.
func (p *pen) retraced() (marks []bool, total float64) {
	type cell [3]int32
	cellOf := func(point Point) cell {
		at := p.Place(point).Mul(1 / finestPiece)
		return cell{int32(at[0]), int32(at[1]), int32(at[2])}
	}
	taken := map[[2]cell]bool{}
	marks = make([]bool, len(p.lengths))
	for step, length := range p.lengths {
		if from, to := p.Points[step], p.Points[step+1]; length > shortestPiece && p.Covers(from) && p.Covers(to) {
			stride := [2]cell{cellOf(from), cellOf(to)}
			marks[step] = taken[stride]
			taken[stride] = true
		}
		if !marks[step] {
			total += float64(length)
		}
	}
	return marks, total
}

// marks returns the steps after the first that get a dot for being known: both ends of each gap, and a file's own
// steps. Of a great many of those, it has only the ones whose dots would not hide the line.
func (p *pen) marks() (steps []int) {
	const few, most, apart = 64, 400, 0.025
	if !p.Recorded && !p.HasGaps() {
		return nil
	}
	for step := 1; step <= p.Steps() && len(steps) < most; step++ {
		hasRoom := p.Steps() <= few || p.lengths[step-1] > apart
		if p.Recorded && hasRoom || p.Unknown(step-1) || p.Unknown(step) {
			steps = append(steps, step)
		}
	}
	return steps
}

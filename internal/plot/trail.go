package plot

import (
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/parallel"
)

// Trail is the part of a path inside the plot, made ready for drawing.
type Trail struct {
	// Segments are short. Each end is a position in the box and, in its fourth place, the step at which it is reached.
	Segments [][2]mgl32.Vec4
	// Coarse is fewer of them, which stray from those by no more than [CoarseError].
	Coarse [][2]mgl32.Vec4
	// Airborne is the jumps alone, in segments short enough for their shadows to follow the ground.
	Airborne [][2]mgl32.Vec4
	// Exits is the first few places at which the path leaves the plot, and the last.
	Exits []Exit
	// Known is the steps that get a dot in any view. Milestones is up to a dozen steps that lie well apart.
	Known, Milestones []int

	box  *Box
	path Path
	// lengths has each step's straight length over the grid.
	lengths []float32
	// centre and radius are those of a sphere around it.
	centre mgl32.Vec3
	radius float32
	// steps is nil if the trail is empty.
	steps *stepRun
}

// Exit is a place on the edge of the plot, and one just before it on the way out.
type Exit struct {
	Step       float64
	At, Before mgl32.Vec3
}

// Trails makes each of a landscape's paths ready. A hidden one has an empty trail.
func (b *Box) Trails(l *Landscape) []Trail {
	trails := make([]Trail, len(l.Paths))
	box := *b // the trails keep it
	parallel.Each(len(trails), func(i int) {
		path := l.Paths[i]
		trails[i] = Trail{box: &box, path: path, lengths: make([]float32, path.Steps())}
		if !l.Scene.Paths[i].Hidden && path.Steps() > 0 {
			trails[i].measure()
			trails[i].trace()
		}
		if path.Diverged() && path.failedStep() > 0 { // so that the clock gets to the step that fails
			trails[i].lengths = append(trails[i].lengths, 0)
		}
	})
	return trails
}

// At returns the trail's position at a step, and computes no height. Where no segment is drawn, as for a step that
// retraces another, it is on the straight line between the step's ends. It reports false outside the plot.
func (t *Trail) At(step float64) (position mgl32.Vec3, inside bool) {
	when := float32(step)
	next := sort.Search(len(t.Segments), func(i int) bool { return t.Segments[i][1][3] > when })
	if next < len(t.Segments) && t.Segments[next][0][3] <= when {
		from, to := t.Segments[next][0], t.Segments[next][1]
		return from.Add(to.Sub(from).Mul((when - from[3]) / (to[3] - from[3]))).Vec3(), true
	}
	whole, share := math.Modf(step)
	from, starts := t.box.Position(t.path, whole)
	to, ends := t.box.Position(t.path, math.Ceil(step))
	return from.Add(to.Sub(from).Mul(float32(share))), starts && ends
}

const (
	// finestPiece is the length of the pieces into which a long step is cut.
	finestPiece = 0.008
	// shortestPiece is the length up to which crawling steps are merged.
	shortestPiece = 0.003
	// piecesPerShadow is how many pieces of a jump may be joined to cast its shadow.
	piecesPerShadow = 8
	// mostSegments is used up only by a path that thrashes all over the plot.
	mostSegments = 100_000
)

// measure finds the lengths of the steps, and all that follows from those.
func (t *Trail) measure() {
	const apart, mostMilestones = 0.15, 12
	travelled := float32(apart)
	for step := range t.lengths {
		t.lengths[step] = t.box.stepLength(t.path.Points[step], t.path.Points[step+1])
		if travelled >= apart && len(t.Milestones) < mostMilestones {
			t.Milestones = append(t.Milestones, step)
			travelled = 0
		}
		travelled += t.lengths[step]
	}
	t.Known = t.knownSteps()
	t.steps = t.newStepRun(0, t.path.Steps())
}

// trace draws the whole trail, finely enough for a view of the whole plot.
func (t *Trail) trace() {
	line := pen{shortest: shortestPiece}
	w := &walker{Path: t.path}
	retraced, total := t.retraced()
	longest := max(finestPiece, total/mostSegments)
	for step, length := range t.lengths {
		enter, leave := t.box.clipStep(t.path.Points[step], t.path.Points[step+1])
		if enter > leave || retraced[step] || t.path.Unknown(step) {
			line.down = false
			continue
		}
		computed := len(t.path.Midway(step)) + 1 // so that the pieces meet each such height
		pieces := computed * max(1, int(math.Ceil(float64(length)/longest/float64(computed))))
		s := stride{box: t.box, walker: w, step: step}
		if pieces > 1 {
			s = s.surveyed()
		}
		before := len(line.segments)
		line.trace(s, enter, leave, pieces)
		if s.jumps() {
			for run := range slices.Chunk(line.segments[before:], piecesPerShadow) {
				t.Airborne = append(t.Airborne, coarsened(run)...)
			}
		}
	}
	t.Segments = line.segments
	t.Exits = line.exits
	t.Coarse = coarsened(line.segments)
	t.enclose(line.last.Vec3())
}

// enclose finds the sphere around the trail, which may be no more than its last point.
func (t *Trail) enclose(last mgl32.Vec3) {
	const leftOut = 2 * finestPiece // by merging steps, and by dropping those that retrace others
	lo, hi := last, last
	for _, segment := range t.Coarse {
		for axis := range 3 {
			lo[axis] = min(lo[axis], segment[0][axis], segment[1][axis])
			hi[axis] = max(hi[axis], segment[0][axis], segment[1][axis])
		}
	}
	t.centre = lo.Add(hi).Mul(0.5)
	t.radius = hi.Sub(lo).Len()/2 + leftOut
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
func (t *Trail) retraced() (marks []bool, total float64) {
	taken := stepSet{}
	marks = make([]bool, len(t.lengths))
	for step, length := range t.lengths {
		from, to := t.path.Points[step], t.path.Points[step+1]
		if length > shortestPiece && t.box.Covers(from) && t.box.Covers(to) {
			marks[step] = !taken.add(t.box.Place(from), t.box.Place(to), finestPiece)
		}
		if !marks[step] {
			total += float64(length)
		}
	}
	return marks, total
}

// stepSet knows steps by the cells of a lattice in which they begin and end.
type stepSet map[stepKey]bool

type stepKey struct {
	from, to [3]int32
	spacing  float32
}

// add reports whether a step is new, on a lattice of some spacing.
func (set stepSet) add(from, to mgl32.Vec3, spacing float32) bool {
	cell := func(at mgl32.Vec3) [3]int32 {
		return [3]int32{int32(at[0] / spacing), int32(at[1] / spacing), int32(at[2] / spacing)}
	}
	before := len(set)
	set[stepKey{cell(from), cell(to), spacing}] = true
	return len(set) > before
}

// knownSteps returns those after the first that get a dot for being known: both ends of each gap, and a file's own
// steps. Of a great many of those, it has only the ones whose dots would not hide the line.
func (t *Trail) knownSteps() (steps []int) {
	const few, most, apart = 64, 400, 0.025
	p := t.path
	if !p.Sparse() && !p.HasGaps() {
		return nil
	}
	for step := 1; step <= p.Steps() && len(steps) < most; step++ {
		hasRoom := p.Steps() <= few || t.lengths[step-1] > apart
		if p.Sparse() && hasRoom || p.Unknown(step-1) || p.Unknown(step) {
			steps = append(steps, step)
		}
	}
	return steps
}

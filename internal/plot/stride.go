package plot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Position returns the point on which a path's ball rests at a step, which need not be whole. It is in the air during
// a jump. It reports false outside the plot.
func (b *Box) Position(path Path, step float64) (position mgl32.Vec3, inside bool) {
	s, share := b.strideAt(path, step)
	position, covered := s.place(share)
	return position, covered && s.holds(position)
}

// Jumps reports whether a path's ball is in the air at a step that is not whole.
func (b *Box) Jumps(path Path, step float64) bool {
	s, _ := b.strideAt(path, step)
	return s.jumps()
}

// stride is one step of a path as it is drawn: along the ground, or as a jump through the air.
//
// An optimizer computes nothing between the ends of a step. Where the ground between them only falls or only rises,
// the ball may as well roll. Where it does both, a rolling ball would seem to find a valley's floor or climb a hill.
type stride struct {
	box    *Box
	walker *walker
	step   int
	arc    arc
	// cast is nil unless the stride stands for a jump's shadow.
	cast Cast
}

// arc is the way of a jump, as far as that is over the grid: a straight line across a valley, since a ball that rose
// would seem to gain loss, and a parabola over a hill. The zero value stands for no jump.
type arc struct {
	// enter and leave are the shares of the step at its ends.
	enter, leave float64
	// from and to are the z of its ends, and rise is how far its middle is above the line between them.
	from, to, rise float32
	// contained says that neither end is over the ceiling or under the floor, so that all of it is drawn.
	contained bool
}

const (
	// leastDetour is how far the ground must fall and rise again to make a step a jump, as a share of its reach.
	leastDetour = 0.015
	// steepestArc bounds an arc's rise by the length of its step, and highestArc does so in the box's units.
	// A hill that would need more is passed through.
	steepestArc, highestArc = 1.5, 0.6
	// rounding is a length in the box that float32 can just tell from none.
	rounding = 1e-6
)

func (b *Box) strideAt(path Path, step float64) (s stride, share float64) {
	whole, share := math.Modf(step)
	s = stride{box: b, walker: &walker{Path: path}, step: int(whole)}
	if share > 0 {
		s = s.surveyed()
	}
	return s, share
}

// surveyed returns the stride with its arc, if it is a jump. A path that a source supplies never jumps, since the
// losses between its points are part of what it shows.
func (s stride) surveyed() stride {
	b, w := s.box, s.walker
	if !w.HasHistory() || s.step >= w.Steps() {
		return s
	}
	from, to := w.Points[s.step], w.Points[s.step+1]
	enter, leave := b.clipStep(from, to)
	reach := b.Place(mixPlaces(from, to, leave)).Sub(b.Place(mixPlaces(from, to, enter))).Vec2().Len()
	if enter >= leave || !(reach > rounding) {
		return s
	}
	a := arc{enter: enter, leave: leave, from: s.chordHeight(enter), to: s.chordHeight(leave)}
	a.contained = b.holds(mgl32.Vec3{2: a.from}) && b.holds(mgl32.Vec3{2: a.to})
	const fewest, most, nanoseconds = 3, 24, 2e5
	affordable := nanoseconds / max(w.surface.source.Cost(), 1)
	ground := s.profile(a, max(int(min(5+float64(reach)/0.02, most, affordable)), fewest))

	overshoots := ground.lowest < min(from.Loss, to.Loss)
	reversal := s.reversal()
	if !(overshoots && reversal > 0) && !(ground.detour > leastDetour*reach+rounding) {
		return s
	}
	hop := ground.clearing / 4
	if overshoots { // a zigzag that doubles back in a valley too shallow to see would be one line drawn over and over
		doublesBack := max(reversal-0.98, 0) / 0.02
		hop = max(hop, 0.1*reach*doublesBack-4*ground.detour)
	}
	s.arc = a.aloftAtEdges(hop)
	s.arc.rise = min(ground.clearing+hop, steepestArc*b.stepLength(from, to), highestArc)
	return s
}

// aloftAtEdges raises each end that is only where the step crosses the plot's edge, and not where it touches down.
func (a arc) aloftAtEdges(altitude float32) arc {
	if a.enter > 0 {
		a.from += altitude
	}
	if a.leave < 1 {
		a.to += altitude
	}
	return a
}

// chordHeight returns the z of the straight line between the step's ends, or of the ground if that is higher.
// It keeps the line's slope when an end is far over the ceiling, as when a path diverges.
func (s stride) chordHeight(share float64) float32 {
	const farthest, highest = 1e100, 1e3
	level := func(step int) float64 {
		return min(max(s.box.Z.Fraction(s.walker.Points[step].Loss), -farthest), farthest)
	}
	chord := level(s.step)*(1-share) + level(s.step+1)*share
	return max(BoxHeight*float32(min(max(chord, -highest), highest)), s.box.Place(s.walker.between(s.step, share))[2])
}

// profile describes the ground under a step. Its numbers are NaN if that has a hole.
type profile struct {
	// lowest is the least loss.
	lowest float64
	// detour is how far it falls and rises again. clearing is the rise of the lowest arc that keeps above it.
	detour, clearing float32
}

// profile takes so many samples under an arc that has no rise yet.
func (s stride) profile(chord arc, samples int) profile {
	p := profile{lowest: math.Inf(1)}
	var travelled float32
	start, end := s.box.Place(s.walker.Points[s.step])[2], s.box.Place(s.walker.Points[s.step+1])[2]
	last := start
	for i := 1; i <= samples; i++ { // closest at the ends, where a step may just overshoot
		share := mix(chord.enter, chord.leave, (1-math.Cos(math.Pi*float64(i)/float64(samples+1)))/2)
		point := s.walker.between(s.step, share)
		z := s.box.Place(point)[2]
		p.lowest = min(p.lowest, point.Loss)
		p.clearing = max(p.clearing, (min(z, s.box.Ceiling())-chord.height(share))/chord.bulge(share))
		travelled += mgl32.Abs(z - last)
		last = z
	}
	p.detour = (travelled + mgl32.Abs(end-last) - mgl32.Abs(end-start)) / 2
	return p
}

// reversal is 1 if the next step goes straight back, and 0 if it turns a right angle. The last goes by the one before.
func (s stride) reversal() float32 {
	corner := min(s.step+1, s.walker.Steps()-1)
	if corner < 1 {
		return 0
	}
	heading := func(from, to Point) mgl32.Vec2 {
		direction, _ := s.box.Heading(to.X-from.X, to.Y-from.Y)
		return direction
	}
	points := s.walker.Points[corner-1:]
	return -heading(points[0], points[1]).Dot(heading(points[1], points[2]))
}

// progress is 0 and 1 at the arc's ends, for a share of the step.
func (a arc) progress(share float64) float32 { return float32((share - a.enter) / (a.leave - a.enter)) }

// bulge is 0 at the arc's ends and 1 in its middle.
func (a arc) bulge(share float64) float32 { return 4 * a.progress(share) * (1 - a.progress(share)) }

func (a arc) height(share float64) float32 {
	progress := a.progress(share)
	return a.from*(1-progress) + a.to*progress + a.rise*a.bulge(share)
}

func (s stride) jumps() bool { return s.arc.enter < s.arc.leave }

// shadow returns the way that a jump's shadow goes.
func (s stride) shadow(cast Cast) stride {
	s.cast = cast
	s.arc.contained = false
	return s
}

// place returns the position a share of the way through the step, and whether its x and y are in the plot.
func (s stride) place(share float64) (position mgl32.Vec3, covered bool) {
	if !s.jumps() {
		point := s.walker.between(s.step, share)
		return s.box.Place(point), s.box.Covers(point)
	}
	point := mixPlaces(s.walker.Points[s.step], s.walker.Points[s.step+1], share)
	return s.box.Place(point).Vec2().Vec3(s.arc.height(share)), s.box.Covers(point)
}

// at returns a position, and in the fourth place the step at which it is reached.
func (s stride) at(share float64) mgl32.Vec4 {
	position, _ := s.place(share)
	if s.cast != nil {
		position = s.cast(position)
	}
	return position.Vec4(float32(float64(s.step) + share))
}

// holds reports whether a position on the stride is at a height that is drawn.
func (s stride) holds(position mgl32.Vec3) bool { return s.arc.contained || s.box.holds(position) }

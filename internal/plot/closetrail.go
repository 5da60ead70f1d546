package plot

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// The measures of a trail that is traced for one view, in pixels.
const (
	// closeError is how far it may be from the path, and shadowError how far its blurred shadow may be out.
	closeError, shadowError = 0.25, 1
	// straightStep is the length up to which a step is taken for a straight line.
	straightStep = 6
	// longestClosePiece keeps a bend from hiding between two samples.
	longestClosePiece = 64
	// shortestClosePiece is the length up to which steps are merged, and within which two steps are the same.
	shortestClosePiece = 2
)

// An effort of 1 is about what it takes to look at one step, to compute a cheap height, or to draw so many pixels.
const (
	nanosecondsPerEffort = 400
	pixelsPerEffort      = 12
)

// Scale returns the most pixels that a unit of the box has along the trail, or 0 if none of it is in sight.
func (t *Trail) Scale(sight *Sight) float32 {
	if !sight.Sees(t.centre, t.radius) {
		return 0
	}
	return sight.Scale(t.centre, t.radius)
}

// CloseUp is how a trail is to be traced for one view.
type CloseUp struct {
	Sight *Sight
	Cast  Cast
	// Until is the step after which the trail may end.
	Until float64
	// Effort bounds the work. If it runs out, as for a path that thrashes before the camera, the later steps are as
	// seen from afar.
	Effort float32
}

// Trace returns the part of a trail that is in sight, and any shadow of its jumps, to a fraction of a pixel.
func (view CloseUp) Trace(t *Trail) (line, shadow [][2]mgl32.Vec4) {
	c := closeTracer{CloseUp: view, trail: t, walker: &walker{Path: t.path}, taken: stepSet{}}
	c.heightEffort = 1
	if t.path.Passages() == nil {
		c.heightEffort = max(1, float32(t.path.surface.source.Cost())/nanosecondsPerEffort)
	}
	if !t.path.inPlane { // so that it is trained again, as far as the steps in sight
		c.Effort -= float32(t.path.Steps()) * float32(t.path.surface.source.Cost()) / nanosecondsPerEffort
	}
	if t.steps != nil {
		c.traceRun(t.steps)
	}
	line = slices.Concat(c.line.segments, c.rest(t.Segments))
	shadow = slices.Concat(c.shadow.segments, c.Cast.Segments(c.rest(t.Airborne)))
	return line, shadow
}

// closeTracer draws the steps of a trail that a view shows.
type closeTracer struct {
	// Its Effort is what is left.
	CloseUp
	trail  *Trail
	walker *walker
	taken  stepSet
	// heightEffort is what one height between two steps takes.
	heightEffort float32
	// reached is how many steps have been dealt with.
	reached      int
	line, shadow pen
}

func (c *closeTracer) finished() bool { return c.Effort <= 0 || float64(c.reached) >= c.Until }

func (c *closeTracer) traceRun(r *stepRun) {
	if c.finished() {
		return
	}
	scale, seen := r.scaleIn(c.Sight)
	chord := r.to.Sub(r.from).Len()
	switch {
	case !seen:
		c.line.down = false
		c.reached = r.last
	case r.stray*scale <= closeError && r.longest*scale <= straightStep && chord*scale <= longestClosePiece:
		c.line.startAt(r.from.Vec4(float32(r.first)))
		c.line.lineTo(r.to.Vec4(float32(r.last)))
		c.Effort--
		c.reached = r.last
	case r.halves != nil:
		c.traceRun(r.halves[0])
		c.traceRun(r.halves[1])
	default:
		for step := r.first; step < r.last && !c.finished(); step++ {
			c.traceStep(step)
			c.reached = step + 1
		}
	}
}

func (c *closeTracer) traceStep(step int) {
	c.Effort--
	t := c.trail
	from, to := t.path.Points[step], t.path.Points[step+1]
	enter, leave := t.box.clipStep(from, to)
	length := t.lengths[step]
	middle := t.box.Place(mixPlaces(from, to, (enter+leave)/2))
	radius := (1 + steepestArc) * length
	if enter > leave || t.path.Unknown(step) || !c.Sight.Sees(middle, radius) {
		c.line.down = false
		return
	}
	s := stride{box: t.box, walker: c.walker, step: step}
	pixel := 1 / c.Sight.Scale(middle, length)
	c.line.shortest = shortestClosePiece * pixel
	if length <= straightStep*pixel {
		c.line.trace(s, enter, leave, 1)
		return
	}
	spacing := float32(math.Exp2(math.Round(math.Log2(float64(shortestClosePiece / c.Sight.Scale(middle, 0))))))
	if enter == 0 && leave == 1 && !c.taken.add(t.point(step), t.point(step+1), max(spacing, 1e-8)) {
		c.line.down = false
		return
	}
	s = s.surveyed()
	c.Effort -= 5 * c.heightEffort
	c.traceStride(&c.line, s, enter, leave)
	if s.jumps() && c.Cast != nil {
		c.shadow.down = false
		c.traceStride(&c.shadow, s.shadow(c.Cast), enter, leave)
	}
}

// piece is a part of a stride: two shares of it, and where it is at each.
type piece struct {
	from, to   float64
	start, end mgl32.Vec4
}

func (c *closeTracer) traceStride(p *pen, s stride, enter, leave float64) {
	whole := piece{from: enter, to: leave, start: s.at(enter), end: s.at(leave)}
	p.shortest = 0
	p.down = p.down && enter == 0
	if s.holds(whole.start.Vec3()) {
		p.startAt(whole.start)
	}
	c.tracePiece(p, s, whole)
	p.down = p.down && leave == 1
}

// tracePiece halves a piece until it is out of sight, or short and straight on screen.
func (c *closeTracer) tracePiece(p *pen, s stride, whole piece) {
	c.Effort -= c.heightEffort
	share := (whole.from + whole.to) / 2
	middle := s.at(share)
	chord := whole.end.Sub(whole.start).Vec3()
	length, stray := chord.Len(), middle.Sub(whole.start).Vec3().Sub(chord.Mul(0.5)).Len()
	if !c.Sight.Sees(middle.Vec3(), length+2*stray) {
		p.down = false
		return
	}
	scale := c.Sight.Scale(middle.Vec3(), length/2+stray)
	allowed := float32(closeError)
	if s.cast != nil {
		allowed = shadowError
	}
	fine := stray*scale <= allowed && length*scale <= longestClosePiece
	if isHole(stray) {
		fine = chord.Vec2().Len() <= finestPiece/4
	}
	const finestShare = 1e-9
	if !fine && whole.to-whole.from > finestShare && c.Effort > -mostOverrun {
		c.tracePiece(p, s, piece{from: whole.from, to: share, start: whole.start, end: middle})
		c.tracePiece(p, s, piece{from: share, to: whole.to, start: middle, end: whole.end})
		return
	}
	if !p.down {
		p.moveTo(s, whole.from, whole.from, whole.start)
	}
	p.moveTo(s, whole.from, whole.to, whole.end)
	if fine && !isHole(stray) {
		c.Effort -= length * scale / pixelsPerEffort
	}
}

// mostOverrun is the effort that may go into finishing a step.
const mostOverrun = 1000

// rest returns those of a whole trail's segments that are in sight, and that come after the traced steps.
func (c *closeTracer) rest(whole [][2]mgl32.Vec4) (rest [][2]mgl32.Vec4) {
	if c.reached == c.trail.path.Steps() || float64(c.reached) >= c.Until {
		return nil
	}
	reached := float32(c.reached)
	for _, segment := range whole {
		start, end := segment[0].Vec3(), segment[1].Vec3()
		if segment[1][3] > reached && c.Sight.Sees(start, end.Sub(start).Len()) {
			segment[0][3] = max(segment[0][3], reached)
			rest = append(rest, segment)
		}
	}
	return rest
}

package overlay

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// arrowReach returns the length in the box to which a ball's arrows are magnified, so that they stay in a close view.
// They fall a little short of it as the ball slows.
func (p Paths) arrowReach(b ball) float64 {
	const fromAfar, mostUnits = 0.55, 180
	return min(fromAfar, float64(mostUnits*p.Pen.Unit/p.scale(b.position)))
}

// arrow is a move from the ball, level with it, in the box's units.
type arrow struct {
	heading mgl32.Vec2
	length  float64
	style   theme.Style
	label   string
}

// stepArrows returns the way straight downhill, the part of the next step that is carried over, and that step.
// The first is to the same scale if the step is their sum. An adaptive step has a length of its own, as has one of
// second order, and then the first is only a direction.
func stepArrows(t theme.Theme, box *plot.Box, d nn.Descent, taken int, updates [2]nn.Update) []arrow {
	rate := d.RateAt(taken)
	of := func(style theme.Style, label string, part func(nn.Update) float64) arrow {
		heading, length := box.Heading(part(updates[0]), part(updates[1]))
		return arrow{heading, length, style, label}
	}
	step := of(t.Step(), "step", func(u nn.Update) float64 { return u.Step })
	carried := of(t.Momentum(), "momentum", func(u nn.Update) float64 { return u.Carried })
	downhill := of(t.Gradient(), "−gradient", func(u nn.Update) float64 { return -rate * u.Gradient })
	if info := d.Optimizer.Info(); (info.Adaptive || info.SecondOrder) && downhill.length > 0 {
		downhill.length = 0.8 * max(step.length, carried.length)
	}
	if updates[0].Step == -rate*updates[0].Gradient && updates[1].Step == -rate*updates[1].Gradient {
		downhill.label = "" // since the step is that very arrow
	}
	return []arrow{downhill, carried, step}
}

// magnified scales some arrows alike, to about a reach but not out of the plot, and adds the factor to the last one's
// label. It leaves out those of no length, and all if none can be shown.
func magnified(arrows []arrow, box *plot.Box, from mgl32.Vec2, reach float64) (shown []arrow) {
	longest, most := 0.0, math.Inf(1)
	for _, a := range arrows {
		if a.length > 0 {
			longest = max(longest, a.length)
			most = min(most, 0.9*toEdge(box, from, a.heading)/a.length)
		}
	}
	if !(longest > 1e-9 && most > 0) {
		return nil
	}
	factor := notation.Round(min(max(math.Pow(reach/longest, 0.92), min(1, 1.5*reach/longest)), most), 2)
	for i, a := range arrows {
		a.length *= factor
		if i == len(arrows)-1 && factor != 1 {
			a.label += " ×" + notation.Significant(factor, 6)
		}
		if a.length > 0 {
			shown = append(shown, a)
		}
	}
	return shown
}

// toEdge is how far the plot's edge is from a place in the box, in a unit direction.
func toEdge(box *plot.Box, from, heading mgl32.Vec2) float64 {
	distance := math.Inf(1)
	for axis, part := range heading {
		if part != 0 {
			edge := math.Copysign(float64(box.Half[axis]), float64(part))
			distance = min(distance, (edge-float64(from[axis]))/float64(part))
		}
	}
	return distance
}

// drawArrows takes a ball's next step apart, unless it is at rest.
func (p Paths) drawArrows(b ball) {
	path, step := p.Plot.Paths[b.path], int(p.Step)
	if _, waiting := p.Plot.Exits(b.path, p.Step); waiting || !path.HasHistory() {
		return
	}
	origin := arrowOrigin{Context: p.Context, ball: b, length: float32(p.arrowReach(b))}
	updates, _ := path.Update(step)
	box := &p.Plot.Box
	arrows := stepArrows(p.Pen.Theme, box, path.Descent, step, updates)
	arrows = magnified(arrows, box, b.position.Vec2(), p.arrowReach(b))
	if arrows == nil || path.Outcome(step).AtRest() {
		return
	}
	var tags []tag
	if path.Descent.Optimizer.Adaptive() {
		tags = origin.drawScaleCross(updates)
	}
	tags = append(tags, origin.drawFan(arrows)...)
	for _, t := range slices.Backward(tags) { // so that the step's has the first choice of room
		p.drawTag(t, b.centre[2])
	}
}

// arrowOrigin is the ball from which arrows go out.
type arrowOrigin struct {
	*Context
	ball ball
	// length is what the arrows are magnified to.
	length float32
}

// reach returns the pixel at the end of a level move, or the ball's own if that is behind the camera.
func (o arrowOrigin) reach(move mgl32.Vec2) mgl32.Vec2 {
	to, seen := o.View.Project(o.ball.centre.Add(move.Vec3(0)))
	if !seen {
		return o.ball.At
	}
	return to
}

// ray is the part of a level move that is outside the ball.
type ray struct {
	from, to mgl32.Vec2
	hidden   pen.Hidden
}

// ray reports false if the move reaches no more than some pixels beyond the ball.
func (o arrowOrigin) ray(move mgl32.Vec2, least float32) (r ray, found bool) {
	b, to := o.ball, o.reach(move)
	length := to.Sub(b.At).Len()
	inside := (b.Radius + b.halo) / length
	way := move.Vec3(0)
	r = ray{
		from:   b.At.Add(to.Sub(b.At).Mul(inside)),
		to:     to,
		hidden: o.hiddenAlong(b.centre.Add(way.Mul(inside)), b.centre.Add(way)),
	}
	return r, length > b.Radius+b.halo+least
}

func (o arrowOrigin) drawFan(arrows []arrow) (tags []tag) {
	u := o.Pen.Unit
	for i, a := range arrows {
		r, found := o.ray(a.heading.Mul(float32(a.length)), 4*u)
		if !found {
			continue
		}
		// Each is thinner than those under it, so that all show when they point the same way.
		width := (2.6 + 3.4*float32(len(arrows)-1-i)) * u
		o.Pen.Arrow(a.style.Fill, width, r.from, r.to, r.hidden)
		o.Placer.TakeLine(o.ball.At, r.to, 8*u)
		if a.label != "" {
			tags = append(tags, tag{o.ball.At, r.to, a.style.Line, a.label})
		}
	}
	return tags
}

// drawScaleCross shows by how much an adaptive optimizer scales each axis. It returns at most one tag.
func (o arrowOrigin) drawScaleCross(updates [2]nn.Update) (tags []tag) {
	most := max(updates[0].Scale, updates[1].Scale)
	if !(most > 0) {
		return nil
	}
	u, style := o.Pen.Unit, o.Pen.Theme.Adaptive()
	for axis, update := range updates {
		var arm, bar mgl32.Vec2
		arm[axis] = 0.4 * o.length * float32(update.Scale/most)
		bar[1-axis] = o.length / 35
		for _, end := range []mgl32.Vec2{arm, arm.Mul(-1)} {
			r, found := o.ray(end, 0)
			if !found || float64(end.Len()) > toEdge(&o.Plot.Box, o.ball.position.Vec2(), end.Normalize()) {
				continue
			}
			o.Pen.OccludedLine(style.Fill, 2*u, r.from, r.to, r.hidden)
			o.Placer.TakeLine(o.ball.At, r.to, 8*u)
			o.Pen.OutlinedLine(style.Fill, 2*u, o.reach(end.Add(bar)), o.reach(end.Sub(bar)))
		}
		if arm[axis] > o.length/7 && tags == nil {
			tags = []tag{{o.ball.At, o.reach(arm.Mul(-1)), style.Line, "scale"}}
		}
	}
	return tags
}

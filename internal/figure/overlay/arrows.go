package overlay

import (
	"image/color"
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
	const fromAfar, mostUnits = 0.7, 230
	return min(fromAfar, float64(mostUnits*p.Pen.Unit/p.scale(b.position)))
}

// arrow is a move from the ball, level with it, in the box's units.
type arrow struct {
	heading mgl32.Vec2
	length  float64
	colour  color.NRGBA
	label   string
}

// stepArrows returns the way straight downhill, the part of the next step that is carried over, and that step.
// The last two are magnified alike. So is the first if the step is their sum. An adaptive step has a length of its
// own, as has one of second order, and then the first is only a direction.
func stepArrows(box *plot.Box, d nn.Descent, taken int, updates [2]nn.Update, reach float64) (arrows []arrow) {
	rate := d.RateAt(taken)
	of := func(colour color.NRGBA, label string, part func(nn.Update) float64) arrow {
		heading, length := box.Heading(part(updates[0]), part(updates[1]))
		return arrow{heading, length, colour, label}
	}
	step := of(theme.Highlight(), "step", func(u nn.Update) float64 { return u.Step })
	carried := of(theme.Momentum(), "momentum", func(u nn.Update) float64 { return u.Carried })
	downhill := of(theme.Gradient(), "−gradient", func(u nn.Update) float64 { return -rate * u.Gradient })
	if info := d.Optimizer.Info(); (info.Adaptive || info.SecondOrder) && downhill.length > 0 {
		downhill.length = 0.8 * max(step.length, carried.length)
	}
	longest := max(step.length, carried.length, downhill.length)
	if !(longest > 1e-9) {
		return nil
	}
	magnification := notation.Round(max(math.Pow(reach/longest, 0.92), min(1, 1.5*reach/longest)), 2)
	if magnification != 1 {
		step.label += " ×" + notation.Significant(magnification, 6)
	}
	for _, a := range []arrow{downhill, carried, step} {
		a.length *= magnification
		if a.length > 0 {
			arrows = append(arrows, a)
		}
	}
	return arrows
}

// drawArrows takes a ball's next step apart, unless it is at rest.
func (p Paths) drawArrows(b ball) {
	path, step := p.Plot.Paths[b.path], int(p.Step)
	if _, waiting := p.Plot.Exits(b.path, p.Step); waiting || !path.HasHistory() {
		return
	}
	origin := arrowOrigin{Context: p.Context, ball: b, length: float32(p.arrowReach(b))}
	updates, _ := path.Update(step)
	arrows := stepArrows(&p.Plot.Box, path.Descent, step, updates, p.arrowReach(b))
	if arrows == nil || path.Outcome(step).AtRest() {
		return
	}
	var tags []tag
	if path.Descent.Optimizer.Adaptive() {
		tags = origin.drawScaleCross(updates)
	}
	tags = append(tags, origin.drawFan(arrows)...)
	for _, t := range slices.Backward(tags) { // so that the step's has the first choice of room
		p.drawTag(t)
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
		o.Pen.Arrow(a.colour, width, r.from, r.to, r.hidden)
		o.Placer.TakeLine(o.ball.At, r.to, 8*u)
		tags = append(tags, tag{o.ball.At, r.to, a.colour, a.label})
	}
	return tags
}

// drawScaleCross shows by how much an adaptive optimizer scales each axis. It returns at most one tag.
func (o arrowOrigin) drawScaleCross(updates [2]nn.Update) (tags []tag) {
	most := max(updates[0].Scale, updates[1].Scale)
	if !(most > 0) {
		return nil
	}
	u, colour := o.Pen.Unit, theme.Adaptive()
	for axis, update := range updates {
		var arm, bar mgl32.Vec2
		arm[axis] = 0.4 * o.length * float32(update.Scale/most)
		bar[1-axis] = o.length / 35
		for _, end := range []mgl32.Vec2{arm, arm.Mul(-1)} {
			r, found := o.ray(end, 0)
			if !found {
				continue
			}
			o.Pen.OccludedLine(colour, 2*u, r.from, r.to, r.hidden)
			o.Placer.TakeLine(o.ball.At, r.to, 8*u)
			o.Pen.OutlinedLine(colour, 2*u, o.reach(end.Add(bar)), o.reach(end.Sub(bar)))
		}
		if arm[axis] > o.length/7 && tags == nil {
			tags = []tag{{o.ball.At, o.reach(arm.Mul(-1)), colour, "scale"}}
		}
	}
	return tags
}

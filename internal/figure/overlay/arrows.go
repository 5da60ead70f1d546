package overlay

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// arrowReach is the length in the box to which arrows are magnified. They fall a little short of it as the ball slows.
const arrowReach = 0.7

// arrow is a move from the ball, level with it, in the box's units.
type arrow struct {
	heading mgl32.Vec2
	length  float64
	colour  color.NRGBA
	label   string
}

// stepArrows returns the way straight downhill, the part of the next step that is carried over, and that step.
// The last two are magnified alike. So is the first if the step is their sum. An adaptive step has a length of its
// own, and then the first is only a direction.
func stepArrows(box *plot.Box, d nn.Descent, updates [2]nn.Update) (arrows []arrow) {
	of := func(colour color.NRGBA, label string, part func(nn.Update) float64) arrow {
		heading, length := box.Heading(part(updates[0]), part(updates[1]))
		return arrow{heading, length, colour, label}
	}
	step := of(theme.Highlight(), "step", func(u nn.Update) float64 { return u.Step })
	carried := of(theme.Momentum(), "momentum", func(u nn.Update) float64 { return u.Carried })
	downhill := of(theme.Gradient(), "−gradient", func(u nn.Update) float64 { return -d.Rate * u.Gradient })
	if d.Optimizer.Adaptive() && downhill.length > 0 {
		downhill.length = 0.8 * max(step.length, carried.length)
	}
	longest := max(step.length, carried.length, downhill.length)
	if !(longest > 1e-9) {
		return nil
	}
	magnification := notation.Round(max(math.Pow(arrowReach/longest, 0.92), min(1, 1.5*arrowReach/longest)), 2)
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
func drawArrows(c *Context, index int, step float64) {
	path := c.Plot.Paths[index]
	if !path.HasHistory() {
		return
	}
	position, inside := c.terrain().Position(path, step)
	spot := c.stepSpot(index, step)
	updates, _ := path.Update(int(step))
	arrows := stepArrows(&c.Plot.Box, path.Descent, updates)
	if !inside || !spot.Shown || arrows == nil || path.Outcome(int(step)).AtRest() {
		return
	}
	origin := arrowOrigin{Context: c, position: position, at: spot.At}
	var tags []tag
	if path.Descent.Optimizer.Adaptive() {
		tags = origin.drawScaleCross(updates)
	}
	tags = append(tags, origin.drawFan(arrows)...)
	for _, t := range slices.Backward(tags) { // so that the step's has the first choice of room
		c.drawTag(t)
	}
}

// arrowOrigin is the ball from which arrows go out.
type arrowOrigin struct {
	*Context
	position mgl32.Vec3
	at       mgl32.Vec2
}

// reach returns the pixel at the end of a level move, or the ball's own if that is behind the camera.
func (o arrowOrigin) reach(move mgl32.Vec2) mgl32.Vec2 {
	to, seen := o.View.Project(o.position.Add(move.Vec3(0)))
	if !seen {
		return o.at
	}
	return to
}

func (o arrowOrigin) drawFan(arrows []arrow) (tags []tag) {
	u := o.Pen.Unit
	for i, a := range arrows {
		move := a.heading.Mul(float32(a.length))
		to := o.reach(move)
		if to.Sub(o.at).Len() < (ballRadius+4)*u {
			continue
		}
		// Each is thinner than those under it, so that all show when they point the same way.
		width := (2.6 + 3.4*float32(len(arrows)-1-i)) * u
		o.Pen.Arrow(a.colour, width, o.at, to, o.hiddenAlong(o.position, o.position.Add(move.Vec3(0))))
		o.Placer.TakeLine(o.at, to, 8*u)
		tags = append(tags, tag{o.at, to, a.colour, a.label})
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
		arm[axis] = float32(0.4 * arrowReach * update.Scale / most)
		bar[1-axis] = 0.02
		for _, end := range []mgl32.Vec2{arm, arm.Mul(-1)} {
			o.Pen.OccludedLine(colour, 2*u, o.at, o.reach(end), o.hiddenAlong(o.position, o.position.Add(end.Vec3(0))))
			o.Placer.TakeLine(o.at, o.reach(end), 8*u)
			o.Pen.OutlinedLine(colour, 2*u, o.reach(end.Add(bar)), o.reach(end.Sub(bar)))
		}
		if arm[axis] > 0.1 && tags == nil {
			tags = []tag{{o.at, o.reach(arm.Mul(-1)), colour, "scale"}}
		}
	}
	return tags
}

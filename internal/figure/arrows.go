package figure

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// arrowReach is the length in the box to which arrows are magnified. They fall a little short of it as the ball slows.
const arrowReach = 0.7

// arrow is a move from the ball, level with it, in the box's units.
type arrow struct {
	heading mgl32.Vec2
	length  float64
	paint   color.NRGBA
	label   string
}

// arrows is the next step, the part of it that is carried over, and the way straight downhill. The first two are magnified alike.
// So is the third if the step is their sum. An adaptive step has a length of its own, and then the third is only a direction.
func (p *Painter) arrows(d nn.Descent, axes [2]nn.Update) (arrows []arrow) {
	of := func(paint color.NRGBA, label string, part func(nn.Update) float64) arrow {
		heading, length := p.figure.Terrain.Heading(part(axes[0]), part(axes[1]))
		return arrow{heading, length, paint, label}
	}
	step := of(theme.Highlight(), "step", func(u nn.Update) float64 { return u.Step })
	carried := of(theme.Momentum(), "momentum", func(u nn.Update) float64 { return u.Carried })
	downhill := of(theme.Gradient(), "−gradient", func(u nn.Update) float64 { return -d.Rate * u.Gradient })
	if d.Optimizer.Adaptive() && downhill.length > 0 {
		downhill.length = 0.8 * max(step.length, carried.length)
	}
	longest := max(step.length, carried.length, downhill.length)
	times := max(math.Pow(arrowReach/longest, 0.92), min(1, 1.5*arrowReach/longest))
	if times = notation.Round(times, 2); times != 1 {
		step.label += " ×" + notation.Significant(times, 6)
	}
	for _, a := range []arrow{downhill, carried, step} {
		if a.length *= times; longest > 1e-9 && a.length > 0 {
			arrows = append(arrows, a)
		}
	}
	return arrows
}

// drawArrows takes the selected ball's next step apart, unless it is at rest.
func (p *Painter) drawArrows(frame Frame, view camera.View, room *labeller) {
	if !p.figure.Scene.Picture.HasArrows() || !slices.Contains(p.drawingOrder(frame), frame.Selected) || !p.view.Paths[frame.Selected].Steered() {
		return
	}
	path, u := p.view.Paths[frame.Selected], p.layout.Unit
	ball, inside := p.figure.Terrain.Position(path, frame.Step)
	origin := p.marker(view, frame.Selected, frame.Step)
	from := origin.at
	axes, _ := path.Update(int(frame.Step))
	arrows := p.arrows(path.Descent, axes)
	if !inside || !origin.shown || arrows == nil || path.Fate(int(frame.Step)).AtRest() {
		return
	}
	reach := func(move mgl32.Vec2) mgl32.Vec2 {
		to, seen := view.Project(ball.Add(move.Vec3(0)))
		if !seen {
			return from
		}
		return to
	}
	var labels []func()
	if most := max(axes[0].Scale, axes[1].Scale); path.Descent.Optimizer.Adaptive() && most > 0 {
		for axis, update := range axes {
			var half, bar mgl32.Vec2
			half[axis], bar[1-axis] = float32(0.4*arrowReach*update.Scale/most), 0.02
			for _, end := range []mgl32.Vec2{half, half.Mul(-1)} {
				p.drawLine(theme.Adaptive(), 2*u, from, reach(end), p.hiddenAlong(view, ball, ball.Add(end.Vec3(0))))
				room.reserve(from, reach(end), 8*u)
				p.outlined(theme.Adaptive(), 2*u, reach(end.Add(bar)), reach(end.Sub(bar)))
			}
			if half[axis] > 0.1 && labels == nil {
				labels = append(labels, func() { p.tag(room, from, reach(half.Mul(-1)), theme.Adaptive(), "scale") })
			}
		}
	}
	for i, a := range arrows {
		move := a.heading.Mul(float32(a.length))
		to := reach(move)
		if to.Sub(from).Len() < (ballRadius+4)*u {
			continue
		}
		// Each is thinner than those under it, so that all show when they point the same way.
		width := (2.6 + 3.4*float32(len(arrows)-1-i)) * u
		p.drawArrow(from, to, width, a.paint, p.hiddenAlong(view, ball, ball.Add(move.Vec3(0))))
		room.reserve(from, to, 8*u)
		labels = append(labels, func() { p.tag(room, from, to, a.paint, a.label) })
	}
	for i := range labels {
		labels[len(labels)-1-i]()
	}
}

// reserve keeps labels off a line of a width.
func (l *labeller) reserve(from, to mgl32.Vec2, width float32) {
	for share := float32(0.96); share > 0.3; share -= 0.15 {
		l.taken = append(l.taken, canvas.Around(from.Add(to.Sub(from).Mul(share)), mgl32.Vec2{width, width}))
	}
}

func (p *Painter) drawArrow(from, to mgl32.Vec2, width float32, paint color.NRGBA, hidden func(share float32) bool) {
	u, heading := p.layout.Unit, to.Sub(from).Normalize()
	head := 1.6*width + 7*u
	neck := to.Sub(heading.Mul(head - 1.5*u))
	shaft := neck.Sub(from).Len() / to.Sub(from).Len()
	p.drawLine(paint, width, from, neck, func(share float32) bool { return hidden(share * shaft) })
	p.drawArrowhead(spot{at: to, shown: true, hidden: hidden(1)}, heading, head, paint)
}

// tag names the arrow from one pixel to another, beyond its tip or else beside that.
func (p *Painter) tag(room *labeller, from, to mgl32.Vec2, paint color.NRGBA, text string) {
	u, font := p.layout.Unit, p.font(canvas.Bold, 12)
	size := mgl32.Vec2{p.Canvas.Width(font, text) + 10*u, 18 * u}
	if to == from {
		return
	}
	for try := range 21 {
		turn := []float32{0, 45, -45, 90, -90, 125, -125}[try%7]
		direction := mgl32.Rotate2D(mgl32.DegToRad(turn)).Mul2x1(to.Sub(from).Normalize())
		// It comes as near as its own outline allows.
		distance := min(size[0]/2/max(mgl32.Abs(direction[0]), 1e-3), size[1]/2/max(mgl32.Abs(direction[1]), 1e-3)) + float32(9+14*(try/7))*u
		if r := canvas.Around(to.Add(direction.Mul(distance)), size); room.claim(r) {
			p.Canvas.Fill(r, theme.Fade(theme.PathOutline(), 0.85), 5*u)
			p.Canvas.Label(font, r.Centre(), canvas.Centre, paint, text)
			return
		}
	}
}

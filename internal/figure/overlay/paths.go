package overlay

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// startRadius is that of the dot where a path begins, in units.
const startRadius = 5.6

// hiddenOpacity is that of a path's dashes behind the surface.
const hiddenOpacity = 0.9

// Paths is a plot's paths at one step.
type Paths struct {
	*Context
	// Order lists those that are shown, each over those before it.
	Order    []int
	Selected int
	Step     float64
	// Arrows takes the selected ball's next step apart.
	Arrows bool
	// Solid makes the balls lit spheres and the trails tubes, and Shadows lets those cast shadows.
	Solid, Shadows bool
	// Draft allows rougher trails. Fading is for a frame in motion: without it, a label that shows at all is opaque.
	Draft, Fading bool
}

// Draw draws what is flat of the paths, and returns what a pointer can pick. [Paths.AddTo] has the rest.
func (p Paths) Draw() Targets {
	targets := Targets{selected: p.Selected, balls: p.balls()}
	for _, path := range p.Order {
		p.drawStart(path, &targets)
		p.drawExits(path, targets)
	}
	if p.Pen.Theme.Patterned {
		p.drawSymbols(targets)
	}
	for _, b := range targets.balls {
		p.Placer.Take(draw.Around(b.At, mgl32.Vec2{b.Radius, b.Radius}.Mul(1.4)))
	}
	if selected, found := targets.ballOf(p.Selected); found && p.Arrows {
		p.drawArrows(selected)
	}
	p.drawBalls(targets.balls)
	return targets
}

// drawStart marks where a path begins, and adds that to the targets.
func (p Paths) drawStart(path int, targets *Targets) {
	position, inside := p.terrain().Position(p.Plot.Paths[path], 0)
	if !inside || p.overHole(path, position) {
		return
	}
	spot := p.spot(position)
	dot := p.dot(position, startRadius*p.Pen.Unit*p.uncovered(path, position, *targets), p.style(path).Fill)
	dot.Hiding = picture.NeverHidden
	switch {
	case !spot.Shown:
		return
	case dot.Radius == 0:
	case !spot.Hidden:
		targets.startDots = append(targets.startDots, dot)
	case !targets.covers(spot.At):
		p.Pen.Mark(spot, dot.Radius, dot.Core)
	}
	if p.Plot.Paths[path].Recorded {
		return
	}
	targets.starts = append(targets.starts, start{path, spot.At, max(ballRadius*p.Pen.Unit, dot.Radius)})
	if b, found := targets.ballOf(path); found && p.Step == 0 {
		targets.starts = append(targets.starts, start{path, b.At, b.Radius})
	}
}

// uncovered is the share of its size that the dot at a path's start has. It grows as the ball rolls off it, since a
// sphere stands on its point and would leave half of the dot showing like a second ball.
func (p Paths) uncovered(path int, start mgl32.Vec3, targets Targets) float32 {
	b, found := targets.ballOf(path)
	if !found {
		return 1
	}
	return min(b.position.Sub(start).Len()/b.size, 1)
}

// covers reports whether any ball is at a pixel.
func (t Targets) covers(pixel mgl32.Vec2) bool {
	return slices.ContainsFunc(t.balls, func(b ball) bool { return b.covers(pixel) })
}

// drawExits puts an arrowhead wherever a path has left the plot. The last one reaches out from a waiting ball.
func (p Paths) drawExits(path int, targets Targets) {
	exits, waiting := p.Plot.Exits(path, p.Step)
	for i, exit := range exits {
		tip := p.spot(exit.At)
		heading, found := p.exitHeading(exit)
		if !tip.Shown || !found || p.overHole(path, exit.At) {
			continue
		}
		length := 11 * p.Pen.Unit * p.trailGrowth(exit.At)
		reach := 0.73 * length
		b, drawn := targets.ballOf(path)
		if drawn && waiting && i == len(exits)-1 {
			tip.At = b.At
			reach = b.Radius + b.halo + length + p.Pen.Unit
		}
		tip.At = tip.At.Add(heading.Mul(reach))
		if !targets.covers(tip.At.Sub(heading.Mul(length / 2))) {
			p.Pen.ArrowTip(tip, heading, length, p.style(path).Fill)
		}
	}
}

// exitHeading returns the direction on screen in which a path leaves the plot.
func (p Paths) exitHeading(exit plot.Exit) (heading mgl32.Vec2, found bool) {
	const pixels = 10 // back along the way, which keeps in front of the camera
	back := exit.Before.Sub(exit.At).Normalize().Mul(pixels / p.scale(exit.At))
	at, _ := p.View.Project(exit.At)
	before, seen := p.View.Project(exit.At.Add(back))
	return at.Sub(before).Normalize(), seen && at.Sub(before).Len() > 0.01
}

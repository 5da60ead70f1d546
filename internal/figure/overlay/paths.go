package overlay

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
)

// startRadius is that of the dot where a path begins, in units.
const startRadius = 5.6

// hiddenOpacity is that of a path's dashes behind the surface.
const hiddenOpacity = 0.7

// Paths is a plot's paths at one step.
type Paths struct {
	*Context
	// Order lists those that are shown, each over those before it.
	Order    []int
	Selected int
	Step     float64
	// Arrows takes the selected ball's next step apart.
	Arrows bool
}

// Draw draws all of the paths but their [Paths.Ribbons], and returns what a pointer can pick.
func (p Paths) Draw() Targets {
	targets := Targets{selected: p.Selected, startReach: ballRadius * p.Pen.Unit}
	for _, path := range p.Order {
		p.drawDropLines(path)
	}
	for _, path := range p.Order {
		p.drawLandings(path)
		at := p.stepSpot(path, 0)
		p.Pen.Mark(at, startRadius*p.Pen.Unit, p.Plot.Colour(path))
		if at.Shown && !p.Plot.Paths[path].Recorded {
			targets.starts = append(targets.starts, start{path, at.At})
		}
		p.drawExits(path)
	}

	targets.balls = p.balls()
	for _, b := range targets.balls {
		p.Placer.Take(draw.Around(b.At, mgl32.Vec2{b.Radius, b.Radius}.Mul(1.4)))
	}
	if p.Arrows && slices.Contains(p.Order, p.Selected) {
		drawArrows(p.Context, p.Selected, p.Step)
	}
	p.drawBalls(targets.balls)
	return targets
}

// drawDropLines ties a ball and its trail, which keep their true heights, to a surface that they leave.
func (p Paths) drawDropLines(path int) {
	p.drawDropLine(path, p.Step)
	crowded := len(p.Plot.Paths) > 3 && (path != p.Selected || p.Plot.IsRace())
	leavesSurface := p.Plot.Land.Moving || p.Plot.Paths[path].Projected
	if crowded || !leavesSurface {
		return
	}
	for _, step := range p.Plot.Trails[path].Milestones {
		if float64(step) < p.Step {
			p.drawDropLine(path, float64(step))
		}
	}
}

func (p Paths) drawDropLine(path int, step float64) {
	u, terrain := p.Pen.Unit, p.terrain()
	position, inside := terrain.Position(p.Plot.Paths[path], step)
	foot := terrain.Foot(position)
	from, fromSeen := p.View.Project(position)
	to, toSeen := p.View.Project(foot)
	longEnough := from.Sub(to).Len() >= 5*u // and not NaN, as over a hole
	if !inside || !fromSeen || !toSeen || !longEnough || foot[2] == terrain.Ceiling() {
		return
	}
	p.Pen.OccludedLine(theme.Highlight(), u, from, to, p.hiddenAlong(position, foot))
	if !terrain.Hides(foot, p.View) {
		p.Pen.Dot(to, 2.8*u, theme.Highlight())
	}
}

// drawLandings puts a dot after each long stride, without which a path that bounces would look like one that glides.
func (p Paths) drawLandings(path int) {
	for _, step := range p.Plot.Trails[path].Leaps {
		if float64(step) <= p.Step {
			p.drawLanding(path, p.stepSpot(path, float64(step)))
		}
	}
}

// drawLanding draws a dot too small for dashes, so a hidden one is only hollow.
func (p Paths) drawLanding(path int, spot pen.Spot) {
	radius := 0.76 * p.ribbonWidth()
	if !spot.Hidden {
		p.Pen.Mark(spot, radius, p.Plot.Colour(path))
		return
	}
	p.Pen.Ring(spot.At, 0.85*radius, 2.2*p.Pen.Unit, theme.Fade(theme.PathOutline(), hiddenOpacity))
	p.Pen.Ring(spot.At, 0.85*radius, p.Pen.Unit, p.Plot.Colour(path))
}

// drawExits puts an arrowhead wherever a path has left the plot. The last one reaches out from under a waiting ball.
func (p Paths) drawExits(path int) {
	u := p.Pen.Unit
	exits, waiting := p.exitsSoFar(path)
	for i, exit := range exits {
		tip := p.pathSpot(path, exit.At)
		before, _ := p.View.Project(exit.Before)
		if !tip.Shown || tip.At.Sub(before).Len() < 1e-3 {
			continue
		}
		heading := tip.At.Sub(before).Normalize()
		reach := 8 * u
		if waiting && i == len(exits)-1 {
			reach = 19 * u
		}
		tip.At = tip.At.Add(heading.Mul(reach))
		p.Pen.ArrowTip(tip, heading, 11*u, p.Plot.Colour(path))
	}
}

package overlay

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
)

// ballRadius is in units.
const ballRadius = 10.5

// ball is where a path has got to, on screen.
type ball struct {
	pen.Ball
	path   int
	hidden bool
	// halo is how far its colour reaches beyond its radius, so that it shows around the balls that lie on it.
	halo float32
}

// exitsSoFar lists where a path has left the plot, and reports whether its ball is beyond the last of them.
func (p Paths) exitsSoFar(path int) (exits []plot.Exit, waiting bool) {
	exits = p.Plot.Trails[path].Exits
	for len(exits) > 0 && exits[len(exits)-1].Step > p.Step {
		exits = exits[:len(exits)-1]
	}
	if len(exits) == 0 {
		return nil, false
	}
	_, inside := p.terrain().Position(p.Plot.Paths[path], p.Step)
	point := p.Plot.Paths[path].Ball(p.Step)
	overHole := p.terrain().Covers(point) && math.IsNaN(point.Loss)
	return exits, !inside && !overHole
}

// balls is in the order of drawing, with the hidden ones first.
// A ball waits, smaller, where its path left the plot, for as long as that is outside.
func (p Paths) balls() []ball {
	var hidden, open []ball
	for _, path := range p.Order {
		spot := p.stepSpot(path, p.Step)
		radius := ballRadius * p.Pen.Unit
		if exits, waiting := p.exitsSoFar(path); waiting {
			spot = p.pathSpot(path, exits[len(exits)-1].At)
			radius *= 0.8
		}
		b := ball{Ball: p.Plot.Ball(path, spot.At, radius), path: path, hidden: spot.Hidden}
		if spot.Hidden {
			hidden = append(hidden, b)
		} else if spot.Shown {
			open = append(open, b)
		}
	}
	addHalos(hidden, p.Pen.Unit)
	addHalos(open, p.Pen.Unit)
	return append(hidden, open...)
}

func addHalos(balls []ball, unit float32) {
	for i := range balls {
		b := &balls[i]
		for _, over := range balls[i+1:] {
			b.halo += max(0, 2.1*unit-0.35*over.At.Sub(b.At).Len())
		}
		b.halo = min(b.halo, 14*unit)
	}
}

func (p Paths) drawBalls(balls []ball) {
	u := p.Pen.Unit
	for _, b := range balls {
		if b.hidden {
			drawHiddenBall(p.Pen, b)
		} else if b.halo > 0 {
			p.Pen.Disc(b.At, b.Radius+b.halo, theme.PathOutline())
		}
	}
	for _, b := range balls {
		if !b.hidden && b.halo > 0 {
			p.Pen.Disc(b.At, b.Radius+b.halo-1.2*u, b.Colour())
		}
		if !b.hidden && b.halo < u {
			p.Pen.Ball(b.Ball)
		}
		if p.Plot.Paths[b.path].Failed(int(p.Step)) {
			drawCross(p.Pen, b.At.Add(mgl32.Vec2{b.Radius, -b.Radius}.Mul(0.95)))
		}
	}
}

// drawHiddenBall draws a dashed ring around the ball's number. The ground shows through, darkened enough to read that.
func drawHiddenBall(p pen.Pen, b ball) {
	if b.halo < p.Unit {
		p.Disc(b.At, b.Radius-p.Unit, theme.Fade(theme.PathOutline(), 0.62))
		p.BallNumber(b.Ball, theme.Mix(b.Colour(), theme.Highlight(), 0.45))
	}
	p.DashedRing(b.At, b.Radius+b.halo, 2*p.Unit, b.Colour(), 8)
}

// drawCross draws the badge of a path that has diverged.
func drawCross(p pen.Pen, at mgl32.Vec2) {
	u := p.Unit
	p.Disc(at, 6*u, theme.PathOutline())
	for _, arm := range []mgl32.Vec2{{2.6 * u, 2.6 * u}, {2.6 * u, -2.6 * u}} {
		p.Line(theme.Highlight(), 1.6*u, at.Sub(arm), at.Add(arm))
	}
}

// Targets is where the balls and the starts were drawn. The zero value has none.
type Targets struct {
	balls      []ball
	starts     []start
	startReach float32
	selected   int
}

// start is where a path begins that the user may move.
type start struct {
	path int
	at   mgl32.Vec2
}

// BallAt returns the path whose ball is uppermost at a pixel.
func (t Targets) BallAt(pixel mgl32.Vec2) (path int, found bool) {
	for _, b := range slices.Backward(t.balls) {
		if b.At.Sub(pixel).Len() <= b.Radius+b.halo {
			return b.path, true
		}
	}
	return 0, false
}

// StartAt returns a path that starts at a pixel: the selected one, or else the uppermost.
func (t Targets) StartAt(pixel mgl32.Vec2) (path int, found bool) {
	for _, s := range t.starts {
		if s.at.Sub(pixel).Len() > t.startReach {
			continue
		}
		if s.path == t.selected {
			return s.path, true
		}
		path = s.path
		found = true
	}
	return path, found
}

package figure

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
)

const (
	ballRadius  = 10.5
	startRadius = 5.6
)

// ball is where a path has got to, on screen.
type ball struct {
	spot
	path   int
	radius float32
	// halo is how far its colour reaches beyond its radius, so that it shows around the balls that lie on it.
	halo float32
}

// ball waits, smaller, where its path left the plot, for as long as that is outside.
func (p *Painter) ball(view camera.View, path int, step float64) ball {
	b := ball{spot: p.marker(view, path, step), path: path, radius: ballRadius * p.layout.Unit}
	exit, waiting := p.awaitedExit(path, step)
	if waiting {
		b.spot, b.radius = p.pathSpot(view, path, p.view.trails[path].Exits[exit].At), 0.8*b.radius
	}
	return b
}

// awaitedExit is the last of a path's exits so far, if its ball is beyond the plot's ranges.
func (p *Painter) awaitedExit(path int, step float64) (exit int, waiting bool) {
	exits, terrain := p.view.trails[path].Exits, p.figure.Terrain
	exit = len(exits) - 1
	for exit >= 0 && exits[exit].Step > step {
		exit--
	}
	if exit < 0 {
		return exit, false
	}
	_, inside := terrain.Position(p.view.Paths[path], step)
	point := p.view.Paths[path].Ball(step)
	leaping := terrain.Covers(point) && math.IsNaN(point.Loss) // over a hole
	return exit, !inside && !leaping
}

// balls is in the order of drawing, with the hidden ones first.
func (p *Painter) balls(frame Frame, view camera.View) []ball {
	var hidden, open []ball
	for _, i := range p.drawingOrder(frame) {
		b := p.ball(view, i, frame.Step)
		if b.hidden {
			hidden = append(hidden, b)
		} else if b.shown {
			open = append(open, b)
		}
	}
	return append(p.withHalos(hidden), p.withHalos(open)...)
}

func (p *Painter) withHalos(balls []ball) []ball {
	u := p.layout.Unit
	for i := range balls {
		for _, over := range balls[i+1:] {
			balls[i].halo += max(0, 2.1*u-0.35*over.at.Sub(balls[i].at).Len())
		}
		balls[i].halo = min(balls[i].halo, 14*u)
	}
	return balls
}

func (p *Painter) drawBalls(frame Frame, view camera.View, room *labeller) {
	p.drawDropLines(frame, view)
	u := p.layout.Unit
	for _, i := range p.drawingOrder(frame) {
		for _, step := range p.view.trails[i].Leaps {
			if float64(step) <= frame.Step {
				p.drawLanding(p.marker(view, i, float64(step)), 0.76*p.ribbonWidth(frame), i)
			}
		}
		p.drawMark(p.marker(view, i, 0), startRadius*u, p.paint(i))
		p.drawExits(frame, view, i)
	}
	balls := p.balls(frame, view)
	for _, b := range balls {
		room.taken = append(room.taken, canvas.Around(b.at, mgl32.Vec2{b.radius, b.radius}.Mul(1.4)))
	}
	p.drawArrows(frame, view, room)
	for _, b := range balls {
		if b.hidden {
			p.drawHiddenBall(b)
		}
	}
	for _, b := range balls {
		if !b.hidden && b.halo > 0 {
			p.Canvas.Disc(b.at, b.radius+b.halo, theme.PathOutline())
		}
	}
	for _, b := range balls {
		if !b.hidden && b.halo > 0 {
			p.Canvas.Disc(b.at, b.radius+b.halo-1.2*u, p.paint(b.path))
		}
		if !b.hidden && b.halo < u {
			p.drawBall(b.path, b.at, b.radius, 1)
		}
		if p.view.Paths[b.path].Failed(int(frame.Step)) {
			p.drawCross(b.at.Add(mgl32.Vec2{b.radius, -b.radius}.Mul(0.95)))
		}
	}
}

// drawLanding draws a dot too small for dashes, so a hidden one is only hollow.
func (p *Painter) drawLanding(s spot, radius float32, path int) {
	if !s.hidden {
		p.drawMark(s, radius, p.paint(path))
		return
	}
	p.Canvas.Ring(s.at, 0.85*radius, 2.2*p.layout.Unit, theme.Fade(theme.PathOutline(), hiddenOpacity))
	p.Canvas.Ring(s.at, 0.85*radius, p.layout.Unit, p.paint(path))
}

// drawHiddenBall draws a dashed ring around the ball's number. The ground shows through, darkened enough to read that.
func (p *Painter) drawHiddenBall(b ball) {
	u, paint := p.layout.Unit, p.paint(b.path)
	if b.halo < u {
		p.Canvas.Disc(b.at, b.radius-u, theme.Fade(theme.PathOutline(), 0.62))
		p.drawNumber(b.path, b.at, b.radius, theme.Mix(paint, theme.Highlight(), 0.45))
	}
	p.drawDashedRing(b.at, b.radius+b.halo, 2*u, paint, 8)
}

// drawExits puts an arrowhead wherever a path has left the plot. The last one reaches out from under the ball.
func (p *Painter) drawExits(frame Frame, view camera.View, path int) {
	u := p.layout.Unit
	awaited, waiting := p.awaitedExit(path, frame.Step)
	for i, exit := range p.view.trails[path].Exits[:awaited+1] {
		tip := p.pathSpot(view, path, exit.At)
		before, _ := view.Project(exit.Before)
		if !tip.shown || tip.at.Sub(before).Len() < 1e-3 {
			continue
		}
		heading, reach := tip.at.Sub(before).Normalize(), 8*u
		if waiting && i == awaited {
			reach = 19 * u
		}
		tip.at = tip.at.Add(heading.Mul(reach))
		p.drawArrowhead(tip, heading, 11*u, p.paint(path))
	}
}

// drawCross is the badge of a path that has diverged.
func (p *Painter) drawCross(at mgl32.Vec2) {
	u := p.layout.Unit
	p.Canvas.Disc(at, 6*u, theme.PathOutline())
	for _, arm := range []mgl32.Vec2{{2.6 * u, 2.6 * u}, {2.6 * u, -2.6 * u}} {
		p.Canvas.Line(theme.Highlight(), 1.6*u, at.Sub(arm), at.Add(arm))
	}
}

func (p *Painter) drawBall(index int, at mgl32.Vec2, radius, opacity float32) {
	paint, outline := p.paint(index), theme.PathOutline()
	p.Canvas.Disc(at, radius, theme.Fade(outline, opacity))
	if opacity < 1 {
		p.Canvas.Disc(at, 0.88*radius, theme.Fade(paint, opacity))
	} else {
		// Ever smaller circles run from the shaded rim to a highlight at the upper left.
		circle := func(share float32) canvas.Circle {
			shade := theme.Mix(theme.Mix(paint, outline, 0.26), paint, min(1, share/0.3))
			return canvas.Circle{Centre: at.Sub(mgl32.Vec2{0.3, 0.36}.Mul(radius * share)), Radius: 0.88 * radius * (1 - 0.9*share), Paint: theme.Mix(shade, theme.Highlight(), 0.72*max(share-0.3, 0))}
		}
		rim := circle(0)
		p.Canvas.Disc(at, rim.Radius, rim.Paint)
		rim.Radius = max(rim.Radius-0.5, 0) // inside that disc's smooth edge
		p.Canvas.Blend(rim, circle(0.3))
		p.Canvas.Blend(circle(0.3), circle(0.6))
		p.Canvas.Blend(circle(0.6), circle(0.92))
	}
	p.drawNumber(index, at, radius, theme.Fade(outline, opacity))
}

func (p *Painter) drawNumber(index int, at mgl32.Vec2, radius float32, ink color.NRGBA) {
	number := strconv.Itoa(p.view.Scene.NumberOf(index))
	font := canvas.Font{Face: canvas.Bold, Size: radius * 2.3 / float32(1+len(number))}
	p.Canvas.Label(font, at, canvas.Centre, ink, number)
}

// PathAt is the path whose legend row or ball is at a pixel of the frame last begun.
func (p *Painter) PathAt(frame Frame, pixel mgl32.Vec2) (index int, found bool) {
	first, count := p.legendRows(frame)
	for row := range count {
		if p.layout.legend.W() > 0 && p.layout.legend.row(row+1).Contains(pixel) {
			return first + row, true
		}
	}
	if frame.FullPanel {
		return 0, false
	}
	for _, b := range slices.Backward(p.balls(frame, p.layout.View(frame.Pose))) {
		if b.at.Sub(pixel).Len() <= b.radius+b.halo {
			return b.path, true
		}
	}
	return 0, false
}

// StartAt is a path whose start is at a pixel of the frame last begun, the selected one for choice.
func (p *Painter) StartAt(frame Frame, pixel mgl32.Vec2) (index int, found bool) {
	for _, i := range p.drawingOrder(frame) {
		start := p.marker(p.layout.View(frame.Pose), i, 0)
		under := start.shown && start.at.Sub(pixel).Len() <= ballRadius*p.layout.Unit
		if under && !p.view.Paths[i].Recorded && (!found || index != frame.Selected) {
			index, found = i, true
		}
	}
	return index, found
}

package figure

import (
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/theme"
)

const (
	ballRadius  = 10.5
	startRadius = 5.6
)

// ball is where a path has got to, on screen.
type ball struct {
	path            int
	at              mgl32.Vec2
	radius, opacity float32
	// halo is how far its colour reaches beyond its radius, so that it shows around the balls that lie on it.
	halo float32
}

// balls is in the order of drawing. That of a path outside the plot waits, smaller, where it left.
func (p *Painter) balls(frame Frame, view camera.View) (balls []ball) {
	u := p.layout.Unit
	for _, i := range p.drawingOrder(frame) {
		b := ball{path: i, radius: ballRadius * u}
		if b.at, b.opacity = p.marker(view, i, frame.Step); b.opacity == 0 {
			for _, exit := range p.view.trails[i].Exits {
				if exit.Step <= frame.Step {
					b.at, b.opacity = p.spot(view, exit.At)
					b.radius = 0.8 * ballRadius * u
				}
			}
		}
		if b.opacity > 0 {
			b.opacity = max(b.opacity, 0.8) // races end at the bottom of pits, where a fainter ball would be lost
			balls = append(balls, b)
		}
	}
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
				at, opacity := p.marker(view, i, float64(step))
				p.drawDot(i, at, 0.76*p.ribbonWidth(frame), opacity)
			}
		}
		at, opacity := p.marker(view, i, 0)
		p.drawDot(i, at, startRadius*u, opacity)
		p.drawExits(frame, view, i)
	}
	balls := p.balls(frame, view)
	for _, b := range balls {
		room.taken = append(room.taken, canvas.Around(b.at, mgl32.Vec2{b.radius, b.radius}.Mul(1.4)))
	}
	p.drawArrows(frame, view, room)
	for _, b := range balls {
		if b.halo > 0 {
			p.Canvas.Disc(b.at, b.radius+b.halo, theme.Fade(theme.PathOutline(), b.opacity))
		}
	}
	for _, b := range balls {
		if b.halo > 0 {
			p.Canvas.Disc(b.at, b.radius+b.halo-1.2*u, theme.Fade(p.paint(b.path), b.opacity))
		}
		if b.halo < u {
			p.drawBall(b.path, b.at, b.radius, b.opacity)
		}
		if p.view.Paths[b.path].Failed(int(frame.Step)) {
			p.drawCross(b.at.Add(mgl32.Vec2{b.radius, -b.radius}.Mul(0.95)), b.opacity)
		}
	}
}

func (p *Painter) drawDot(path int, at mgl32.Vec2, radius, opacity float32) {
	p.Canvas.Disc(at, radius, theme.Fade(theme.PathOutline(), opacity))
	p.Canvas.Disc(at, radius-min(0.25*radius, p.layout.Unit), theme.Fade(p.paint(path), opacity))
}

// drawExits puts an arrowhead wherever a path has left the plot. The last one reaches out from under the ball.
func (p *Painter) drawExits(frame Frame, view camera.View, path int) {
	u, exits := p.layout.Unit, p.view.trails[path].Exits
	_, inside := p.figure.Terrain.Position(p.view.Paths[path], frame.Step)
	for i, exit := range exits {
		at, opacity := p.spot(view, exit.At)
		before, _ := view.Project(exit.Before)
		if exit.Step > frame.Step || at.Sub(before).Len() < 1e-3 {
			continue
		}
		heading, reach := at.Sub(before).Normalize(), 8*u
		if !inside && (i == len(exits)-1 || exits[i+1].Step > frame.Step) {
			reach = 19 * u
		}
		p.Canvas.Arrowhead(at.Add(heading.Mul(reach+2.6*u)), heading, 14.7*u, theme.Fade(theme.PathOutline(), opacity))
		p.Canvas.Arrowhead(at.Add(heading.Mul(reach)), heading, 11*u, theme.Fade(p.paint(path), opacity))
	}
}

// drawCross is the badge of a path that has diverged.
func (p *Painter) drawCross(at mgl32.Vec2, opacity float32) {
	u := p.layout.Unit
	p.Canvas.Disc(at, 6*u, theme.Fade(theme.PathOutline(), opacity))
	for _, arm := range []mgl32.Vec2{{2.6 * u, 2.6 * u}, {2.6 * u, -2.6 * u}} {
		p.Canvas.Line(theme.Fade(theme.Highlight(), opacity), 1.6*u, at.Sub(arm), at.Add(arm))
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
	number := strconv.Itoa(p.view.Scene.NumberOf(index))
	font := canvas.Font{Face: canvas.Bold, Size: radius * 2.3 / float32(1+len(number))}
	p.Canvas.Label(font, at, canvas.Centre, theme.Fade(outline, opacity), number)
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
		if at, opacity := p.marker(p.layout.View(frame.Pose), i, 0); opacity > 0 && !p.view.Paths[i].Recorded && at.Sub(pixel).Len() <= ballRadius*p.layout.Unit && (!found || index != frame.Selected) {
			index, found = i, true
		}
	}
	return index, found
}

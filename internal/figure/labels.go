package figure

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/landscape"
	"errorscape/internal/theme"
)

// drawLabels stands each of the scene's labels on a pole, as a flag.
func (p *Painter) drawLabels(view camera.View, room *labeller) {
	c, u, font, terrain := p.Canvas, p.layout.Unit, p.font(canvas.Bold, 16), p.figure.Terrain
	var flags []func()
	p.flagged = nil
	for _, label := range p.figure.Scene.Picture.Labels {
		position := terrain.Foot(terrain.Place(landscape.Point{X: label.At[0], Y: label.At[1]}))
		if math.IsNaN(float64(position[2])) || max(mgl32.Abs(position[0]), mgl32.Abs(position[1])) > 1.0001 {
			continue
		}
		at, opacity := p.spot(view, position)
		if opacity == 0 || !room.bounds.Contains(at) {
			continue
		}
		text := c.Shorten(font, label.Text, 0.6*room.bounds.W())
		flag, found := p.placeFlag(view, room, at, mgl32.Vec2{c.Width(font, text) + 20*u, 28 * u})
		if !found {
			continue
		}
		p.flagged = append(p.flagged, label)
		top, outline, paint := mgl32.Vec2{at[0], flag.Centre()[1]}, theme.Fade(theme.PathOutline(), opacity), theme.Fade(theme.Highlight(), opacity)
		room.reserve(top, at, 10*u)
		c.Line(outline, 3.6*u, at, top)
		c.Disc(at, 5*u, outline)
		c.Line(paint, 1.6*u, at, top)
		c.Disc(at, 3.8*u, paint)
		flags = append(flags, func() {
			c.Card(flag, theme.Highlight(), theme.PathOutline(), 7*u, 1.1*u)
			c.Label(font, flag.Centre(), canvas.Centre, theme.PathOutline(), text)
		})
	}
	for _, draw := range flags {
		draw()
	}
}

// placeFlag takes the lowest free place over or under a pixel. If it can, it keeps off
// the whole of every path, and so it need not dodge while the paths play.
func (p *Painter) placeFlag(view camera.View, room *labeller, at, size mgl32.Vec2) (flag canvas.Rect, found bool) {
	u := p.layout.Unit
	var crossed []mgl32.Vec2
	for _, i := range p.drawingOrder(Frame{}) {
		segments := p.view.trails[i].Segments
		for s := 0; s < len(segments); s += 1 + len(segments)/2000 {
			if pixel, inFront := view.Project(segments[s][1].Vec3()); inFront {
				crossed = append(crossed, pixel)
			}
		}
	}
	for _, avoided := range [][]mgl32.Vec2{crossed, nil} {
		for _, rise := range []float32{44, -44, 76, 108, -76, 140} {
			for _, aside := range []float32{0, 1, -1} {
				flag = canvas.Around(at.Add(mgl32.Vec2{aside * (size[0]/2 - 10*u), -rise * u}), size)
				if !slices.ContainsFunc(avoided, flag.Inset(-12*u, -12*u).Contains) && room.claim(flag) {
					return flag, true
				}
			}
		}
	}
	return flag, false
}

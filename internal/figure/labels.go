package figure

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/plot"
)

// drawLabels stands each of the scene's labels on a pole, as a flag.
func (p *Painter) drawLabels(view camera.View, room *labeller) {
	c, u, terrain := p.Canvas, p.layout.Unit, p.figure.Terrain
	var flags []func()
	p.flagged = nil
	for _, label := range p.figure.Scene.Picture.Labels {
		position := terrain.Foot(terrain.Place(plot.Point{X: label.At[0], Y: label.At[1]}))
		if math.IsNaN(float64(position[2])) || max(mgl32.Abs(position[0]), mgl32.Abs(position[1])) > 1.0001 {
			continue
		}
		foot := p.spot(view, position)
		if !foot.shown || !room.bounds.Contains(foot.at) {
			continue
		}
		text, flag, found := p.fitFlag(view, room, foot.at, label.Text)
		if !found {
			continue
		}
		p.flagged = append(p.flagged, label)
		top := mgl32.Vec2{foot.at[0], flag.Centre()[1]}
		room.reserve(top, foot.at, 10*u)
		base := foot.at.Add(top.Sub(foot.at).Normalize().Mul(5 * u))
		p.drawLine(theme.Highlight(), 1.6*u, base, top, func(float32) bool { return foot.hidden })
		p.drawMark(foot, 5*u, theme.Highlight())
		flags = append(flags, func() {
			c.Card(flag, theme.Highlight(), theme.PathOutline(), 7*u, 1.1*u)
			c.DrawBlock(text, flag.Centre(), canvas.Centre, theme.PathOutline())
		})
	}
	for _, draw := range flags {
		draw()
	}
}

// fitFlag sets a label's words on more and shorter lines until their flag finds room.
func (p *Painter) fitFlag(view camera.View, room *labeller, at mgl32.Vec2, words string) (
	text canvas.Block, flag canvas.Rect, found bool,
) {
	u, font := p.layout.Unit, p.font(canvas.Bold, 16)
	for _, width := range []float32{420, 260, 160} {
		text = p.Canvas.Fit(font, words, mgl32.Vec2{min(width*u, 0.6*room.bounds.W()), 4 * font.Pitch()})
		flag, found = p.placeFlag(view, room, at, text.Size().Add(mgl32.Vec2{20 * u, 10 * u}))
		if found {
			break
		}
	}
	return text, flag, found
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
				above := rise*u + float32(math.Copysign(float64(size[1]/2-14*u), float64(rise)))
				flag = canvas.Around(at.Add(mgl32.Vec2{aside * (size[0]/2 - 10*u), -above}), size)
				if !slices.ContainsFunc(avoided, flag.Inset(-12*u, -12*u).Contains) && room.claim(flag) {
					return flag, true
				}
			}
		}
	}
	return flag, false
}

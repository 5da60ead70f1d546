package overlay

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// flag is a label's words, and their card.
type flag struct {
	draw.Rect
	text draw.Block
}

// DrawFlags stands each of a scene's labels on a pole, and returns those that found a place.
// If it can, it keeps off the whole of some paths, so that a flag need not dodge while they play.
func DrawFlags(c *Context, labels []scene.Label, paths []int) (placed []scene.Label) {
	if len(labels) == 0 {
		return nil
	}
	p, u := c.Pen, c.Pen.Unit
	avoided := pixelsOfPaths(c, paths)
	var flags []flag
	for _, label := range labels {
		foot, found := flagFoot(c, label)
		if !found {
			continue
		}
		if f, found := fitFlag(c, label.Text, foot.At, avoided); found {
			drawPole(c, foot, f)
			flags = append(flags, f)
			placed = append(placed, label)
		}
	}
	for _, f := range flags { // over every pole
		p.Card(f.Rect, theme.Highlight(), theme.PathOutline(), 7*u, 1.1*u)
		p.DrawBlock(f.text, f.Centre(), draw.Centre, theme.PathOutline())
	}
	return placed
}

// flagFoot reports false for a label that is in a hole, outside the box or out of view.
func flagFoot(c *Context, label scene.Label) (foot pen.Spot, found bool) {
	position := c.onSurface(label.At[0], label.At[1])
	if math.IsNaN(float64(position[2])) || !c.Plot.Box.Covers(plot.Point{X: label.At[0], Y: label.At[1]}) {
		return pen.Spot{}, false
	}
	foot = c.spot(position)
	return foot, foot.Shown && c.Placer.Bounds.Contains(foot.At)
}

func drawPole(c *Context, foot pen.Spot, f flag) {
	u := c.Pen.Unit
	top := mgl32.Vec2{foot.At[0], f.Centre()[1]}
	c.Placer.TakeLine(top, foot.At, 10*u)
	base := foot.At.Add(top.Sub(foot.At).Normalize().Mul(5 * u))
	c.Pen.OccludedLine(theme.Highlight(), 1.6*u, base, top, func(float32) bool { return foot.Hidden })
	c.Pen.Mark(foot, 5*u, theme.Highlight())
}

// pixelsOfPaths returns up to a few thousand along each.
func pixelsOfPaths(c *Context, paths []int) (pixels []mgl32.Vec2) {
	for _, path := range paths {
		pixels = append(pixels, c.pixelsOf(c.Plot.Trails[path].Segments)...)
	}
	return pixels
}

// pixelsOf returns up to a few thousand along a line.
func (c *Context) pixelsOf(segments [][2]mgl32.Vec4) (pixels []mgl32.Vec2) {
	for s := 0; s < len(segments); s += 1 + len(segments)/2000 {
		if pixel, inFront := c.View.Project(segments[s][1].Vec3()); inFront {
			pixels = append(pixels, pixel)
		}
	}
	return pixels
}

// fitFlag sets words on more and shorter lines until their flag finds room.
func fitFlag(c *Context, words string, foot mgl32.Vec2, avoided []mgl32.Vec2) (flag, bool) {
	p, u := c.Pen, c.Pen.Unit
	font := p.FontFor(words, draw.Bold, 16)
	for _, width := range []float32{420, 260, 160} {
		text := p.Fit(font, words, mgl32.Vec2{min(width*u, 0.6*c.Placer.Bounds.W()), 4 * font.Pitch()})
		size := text.Size().Add(mgl32.Vec2{20 * u, 10 * u})
		for _, avoid := range [][]mgl32.Vec2{avoided, nil} {
			if card, found := placeFlag(c, foot, size, avoid); found {
				return flag{card, text}, true
			}
		}
	}
	return flag{}, false
}

// placeFlag claims the nearest free place over or under a foot that is clear of some pixels.
func placeFlag(c *Context, foot, size mgl32.Vec2, avoided []mgl32.Vec2) (card draw.Rect, found bool) {
	u := c.Pen.Unit
	for _, rise := range []float32{44, -44, 76, 108, -76, 140} {
		above := rise*u + float32(math.Copysign(float64(size[1]/2-14*u), float64(rise)))
		for _, aside := range []float32{0, 1, -1} {
			card = draw.Around(foot.Add(mgl32.Vec2{aside * (size[0]/2 - 10*u), -above}), size)
			if !slices.ContainsFunc(avoided, card.Inset(-12*u, -12*u).Contains) && c.Placer.Claim(card) {
				return card, true
			}
		}
	}
	return draw.Rect{}, false
}

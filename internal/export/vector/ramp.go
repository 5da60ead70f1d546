package vector

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// ramp is a linear gradient through several colours.
type ramp struct {
	rect     draw.Rect
	from, to mgl32.Vec2
	stops    []stop
}

// stop is the colour at some share of the way along a gradient.
type stop struct {
	share float32
	paint color.NRGBA
}

// ramp joins the gradients that start a list and continue each other, such as a colour bar's, since viewers
// would show seams between them. It returns their number.
func (p player) ramp(list draw.List) int {
	bands := []draw.LinearGradient{list[0].(draw.LinearGradient)}
	for _, op := range list[1:] {
		next, ok := op.(draw.LinearGradient)
		if !ok || !continues(bands[len(bands)-1], next) {
			break
		}
		bands = append(bands, next)
	}
	first := bands[0]
	r := ramp{rect: first.Rect, from: first.From, to: bands[len(bands)-1].To}
	r.stops = []stop{{0, p.faded(first.First)}}
	for _, band := range bands {
		r.rect = r.rect.Union(band.Rect)
		share := band.To.Sub(r.from).Len() / r.to.Sub(r.from).Len()
		r.stops = append(r.stops, stop{share, p.faded(band.Last)})
	}
	switch {
	case r.from == r.to:
		p.device.fill(draw.Fill{Shape: draw.RoundedRect{Rect: r.rect}, Paint: r.stops[0].paint})
	case hasArea(r.rect) && finitePoints(r.from, r.to):
		p.device.linear(r)
	}
	return len(bands)
}

// continues reports whether two gradients go the same way, meet in one colour, and together fill a rectangle.
func continues(a, b draw.LinearGradient) bool {
	const slack = 1e-3
	area := func(r draw.Rect) float32 { return r.W() * r.H() }
	alignment := a.To.Sub(a.From).Normalize().Dot(b.To.Sub(b.From).Normalize())
	return a.Last == b.First && a.To.Sub(b.From).Len() < slack && alignment > 1-slack &&
		mgl32.Abs(area(a.Rect.Union(b.Rect))/(area(a.Rect)+area(b.Rect))-1) < slack
}

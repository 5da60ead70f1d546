package vector

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

// device is a page of one format. It is given only operations that show, with any fading already in their colours.
type device interface {
	fill(draw.Fill)
	stroke(draw.Stroke)
	linear(ramp)
	radial(draw.RadialGradient)
	text(draw.Text)
	image(op draw.Image, opacity float32)
	clip(r draw.Rect, paint func())
	transform(m draw.Motion, paint func())
}

func replay(d device, list draw.List, opacity float32) {
	for len(list) > 0 {
		used := 1
		switch op := list[0].(type) {
		case draw.Fill:
			if op.Paint = theme.Fade(op.Paint, opacity); op.Paint.A > 0 {
				d.fill(op)
			}
		case draw.Stroke:
			if op.Paint = theme.Fade(op.Paint, opacity); op.Paint.A > 0 && op.Width > 0 && finite(op.Width) {
				d.stroke(op)
			}
		case draw.LinearGradient:
			used = replayRamp(d, list, opacity)
		case draw.RadialGradient:
			replayRadial(d, op, opacity)
		case draw.Text:
			size := op.Line.Font.Size
			if op.Paint = theme.Fade(op.Paint, opacity); op.Paint.A > 0 && size > 0 && finite(size, op.At[0], op.At[1]) {
				d.text(op)
			}
		case draw.Image:
			if hasArea(op.Rect) && !op.Pixels.Rect.Empty() {
				d.image(op, opacity)
			}
		case draw.Clip:
			if hasArea(op.Rect) {
				d.clip(op.Rect, func() { replay(d, op.List, opacity) })
			}
		case draw.Transform:
			if finitePoints(op.Motion.Origin, op.Motion.Direction) {
				d.transform(op.Motion, func() { replay(d, op.List, opacity) })
			}
		case draw.Fade:
			replay(d, op.List, opacity*op.Opacity)
		}
		list = list[used:]
	}
}

func replayRadial(d device, op draw.RadialGradient, opacity float32) {
	op.Inner.Paint = theme.Fade(op.Inner.Paint, opacity)
	op.Outer.Paint = theme.Fade(op.Outer.Paint, opacity)
	if op.Outer.Radius > 0 && finitePoints(op.Inner.Centre, op.Outer.Centre) && finite(op.Inner.Radius, op.Outer.Radius) {
		op.Inner.Radius = max(op.Inner.Radius, 0)
		d.radial(op)
	}
}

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

// replayRamp joins the gradients that start a list and continue each other, such as a colour bar's, since viewers
// would show seams between them. It returns their number.
func replayRamp(d device, list draw.List, opacity float32) int {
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
	r.stops = []stop{{0, theme.Fade(first.First, opacity)}}
	for _, band := range bands {
		r.rect = r.rect.Union(band.Rect)
		share := band.To.Sub(r.from).Len() / r.to.Sub(r.from).Len()
		r.stops = append(r.stops, stop{share, theme.Fade(band.Last, opacity)})
	}
	switch {
	case r.from == r.to:
		d.fill(draw.Fill{Shape: draw.RoundedRect{Rect: r.rect}, Paint: r.stops[0].paint})
	case hasArea(r.rect) && finitePoints(r.from, r.to):
		d.linear(r)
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

func hasArea(r draw.Rect) bool { return r.W() > 0 && r.H() > 0 && finitePoints(r.Min, r.Max) }

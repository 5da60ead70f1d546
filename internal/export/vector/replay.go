package vector

import (
	"image/color"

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

// player replays a list on a device.
type player struct {
	device  device
	opacity float32
	// motion takes the list's points to the page, of which only the part inside visible can be painted.
	motion  draw.Motion
	visible draw.Rect
}

func (p player) play(list draw.List) {
	for len(list) > 0 {
		used := 1
		switch op := list[0].(type) {
		case draw.Fill:
			p.fill(op)
		case draw.Stroke:
			p.stroke(op)
		case draw.LinearGradient:
			used = p.ramp(list)
		case draw.RadialGradient:
			p.radial(op)
		case draw.Text:
			p.text(op)
		case draw.Image:
			p.image(op)
		case draw.Clip:
			p.clip(op)
		case draw.Transform:
			p.transform(op)
		case draw.Fade:
			p.fade(op)
		}
		list = list[used:]
	}
}

func (p player) faded(paint color.NRGBA) color.NRGBA { return theme.Fade(paint, p.opacity) }

// onPage is the upright bounds of a rectangle of the list.
func (p player) onPage(r draw.Rect) draw.Rect {
	corners := r.Corners()
	for i, corner := range corners {
		corners[i] = p.motion.Apply(corner)
	}
	return draw.Bounds(corners[:]...)
}

func (p player) shows(r draw.Rect) bool {
	return finitePoints(r.Min, r.Max) && p.onPage(r).Overlaps(p.visible)
}

func (p player) fill(op draw.Fill) {
	if op.Paint = p.faded(op.Paint); op.Paint.A > 0 {
		p.device.fill(op)
	}
}

func (p player) stroke(op draw.Stroke) {
	if op.Paint = p.faded(op.Paint); op.Paint.A > 0 && op.Width > 0 && finite(op.Width) {
		p.device.stroke(op)
	}
}

func (p player) radial(op draw.RadialGradient) {
	op.Inner.Paint, op.Outer.Paint = p.faded(op.Inner.Paint), p.faded(op.Outer.Paint)
	op.Inner.Radius = max(op.Inner.Radius, 0)
	if op.Outer.Radius > 0 && finitePoints(op.Inner.Centre, op.Outer.Centre) &&
		finite(op.Inner.Radius, op.Outer.Radius) {
		p.device.radial(op)
	}
}

// text leaves out a line that cannot be seen, or a reader could still search for it and copy it.
func (p player) text(op draw.Text) {
	font := op.Line.Font
	bounds := draw.XYWH(op.At[0], op.At[1]-font.Ascent(), op.Line.Width, font.Ascent()+font.Descent())
	if op.Paint = p.faded(op.Paint); op.Paint.A > 0 && font.Size > 0 && p.shows(bounds) {
		p.device.text(op)
	}
}

func (p player) image(op draw.Image) {
	if hasArea(op.Rect) && !op.Pixels.Rect.Empty() && p.shows(op.Rect) {
		p.device.image(op, p.opacity)
	}
}

func (p player) clip(op draw.Clip) {
	if hasArea(op.Rect) && p.shows(op.Rect) {
		p.visible = p.visible.Intersect(p.onPage(op.Rect))
		p.device.clip(op.Rect, func() { p.play(op.List) })
	}
}

func (p player) transform(op draw.Transform) {
	if finitePoints(op.Motion.Origin, op.Motion.Direction) {
		p.motion = p.motion.After(op.Motion)
		p.device.transform(op.Motion, func() { p.play(op.List) })
	}
}

func (p player) fade(op draw.Fade) {
	if op.Opacity > 0 {
		p.opacity *= min(op.Opacity, 1)
		p.play(op.List)
	}
}

func hasArea(r draw.Rect) bool { return r.W() > 0 && r.H() > 0 && finitePoints(r.Min, r.Max) }

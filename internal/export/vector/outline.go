package vector

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// pathSyntax is how a format spells the steps of an outline.
type pathSyntax struct {
	move, line, curve, closing string
	// postfix puts each word after its numbers.
	postfix bool
}

// outline is the text of a shape's contours.
type outline struct {
	pathSyntax
	text []byte
}

// trace returns a shape's outline, which is empty if it has no finite points.
func (s pathSyntax) trace(shape draw.Shape) string {
	o := outline{pathSyntax: s}
	switch shape := shape.(type) {
	case draw.RoundedRect:
		o.roundedRect(draw.Bounds(shape.Rect.Min, shape.Rect.Max), shape.Radius)
	case draw.Disc:
		if shape.Radius > 0 {
			o.roundedRect(draw.Around(shape.Centre, mgl32.Vec2{2, 2}.Mul(shape.Radius)), shape.Radius)
		}
	case draw.Polygon:
		o.contour(shape, true)
	case draw.Polyline:
		o.contour(shape, false)
	case draw.Path:
		for _, contour := range shape {
			o.contour(contour.Points, contour.Closed)
		}
	}
	return string(o.text)
}

func (o *outline) step(word string, points ...mgl32.Vec2) {
	if !o.postfix {
		o.text = append(o.text, word...)
	}
	for i, point := range points {
		if i > 0 {
			o.text = append(o.text, ' ')
		}
		o.text = appendLength(append(appendLength(o.text, point[0]), ' '), point[1])
	}
	if o.postfix {
		o.text = append(o.text, word...)
	}
}

// contour is broken wherever a point is not finite.
func (o *outline) contour(points []mgl32.Vec2, closed bool) {
	word := o.move
	for _, point := range points {
		if !finitePoints(point) {
			word = o.move
			continue
		}
		o.step(word, point)
		word = o.line
	}
	if closed && word == o.line {
		o.step(o.closing)
	}
}

func (o *outline) roundedRect(r draw.Rect, radius float32) {
	radius = min(radius, r.W()/2, r.H()/2)
	if !(radius > 0) || !finitePoints(r.Min, r.Max) {
		corners := r.Corners()
		o.contour(corners[:], true)
		return
	}
	const handle = 0.5523   // of a cubic curve that follows a quarter of a unit circle
	in := mgl32.Vec2{0, -1} // the direction in which the outline comes to a corner
	word := o.move
	for _, corner := range r.Corners() {
		out := mgl32.Vec2{-in[1], in[0]}
		from, to := corner.Sub(in.Mul(radius)), corner.Add(out.Mul(radius))
		o.step(word, from)
		o.step(o.curve, from.Add(in.Mul(handle*radius)), to.Sub(out.Mul(handle*radius)), to)
		in, word = out, o.line
	}
	o.step(o.closing)
}

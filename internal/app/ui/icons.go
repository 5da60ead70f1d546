package ui

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// Icon draws a button's picture.
type Icon func(pen)

// pen draws about a centre, given pairs of x and y in units.
type pen struct {
	canvas *draw.Canvas
	centre mgl32.Vec2
	unit   float32
	ink    color.NRGBA
}

func (p pen) points(xy []float32) (points []mgl32.Vec2) {
	for i := 0; i < len(xy); i += 2 {
		points = append(points, p.centre.Add(mgl32.Vec2{xy[i], xy[i+1]}.Mul(p.unit)))
	}
	return points
}

func (p pen) line(xy ...float32) { p.canvas.Line(p.ink, 1.8*p.unit, p.points(xy)...) }
func (p pen) fill(xy ...float32) { p.canvas.Polygon(p.ink, p.points(xy)...) }

func (p pen) bar(left, right, half float32) {
	p.fill(left, -half, right, -half, right, half, left, half)
}

// PlayIcon is a triangle that points right.
func PlayIcon(p pen) { p.fill(-4.5, -7, 7, 0, -4.5, 7) }

// PauseIcon is two bars.
func PauseIcon(p pen) {
	p.bar(-5.5, -1.5, 6.5)
	p.bar(1.5, 5.5, 6.5)
}

// BackIcon is for one step back.
func BackIcon(p pen) {
	p.bar(-6, -3.5, 6)
	p.fill(6, -6, 6, 6, -3, 0)
}

// ForwardIcon is for one step on.
func ForwardIcon(p pen) {
	p.bar(3.5, 6, 6)
	p.fill(-6, -6, 3, 0, -6, 6)
}

// HomeIcon is a house.
func HomeIcon(p pen) {
	p.line(-8.5, 0.5, 0, -7, 8.5, 0.5)
	p.line(-5.5, -1, -5.5, 7, 5.5, 7, 5.5, -1)
}

// CameraIcon is a photographic camera.
func CameraIcon(p pen) {
	p.line(0, 7, -8.5, 7, -8.5, -4.5, -4.5, -4.5, -3, -7, 3, -7, 4.5, -4.5, 8.5, -4.5, 8.5, 7, 0, 7)
	p.canvas.Disc(p.points([]float32{0, 1})[0], 3.2*p.unit, p.ink)
}

// CornersIcon is the four corners of a frame.
func CornersIcon(p pen) {
	for _, x := range []float32{-1, 1} {
		for _, y := range []float32{-1, 1} {
			p.line(7*x, 2.5*y, 7*x, 7*y, 2.5*x, 7*y)
		}
	}
}

// CloseIcon is a cross.
func CloseIcon(p pen) {
	p.line(-5, -5, 5, 5)
	p.line(-5, 5, 5, -5)
}

// MoreIcon is three dots.
func MoreIcon(p pen) {
	for _, centre := range p.points([]float32{-7, 0, 0, 0, 7, 0}) {
		p.canvas.Disc(centre, 2*p.unit, p.ink)
	}
}

// Chevron points left for a direction of −1, and right for 1.
func Chevron(direction float32) Icon {
	return func(p pen) { p.line(-3*direction, -6, 3*direction, 0, -3*direction, 6) }
}

// Glyph is one large character.
func Glyph(text string) Icon { return lettering(text, 19) }

// Word is text in the controls' usual size.
func Word(text string) Icon { return lettering(text, 14) }

func lettering(text string, size float32) Icon {
	return func(p pen) {
		p.canvas.Label(draw.Font{Face: draw.Sans, Size: size * p.unit}, p.centre, draw.Centre, p.ink, text)
	}
}

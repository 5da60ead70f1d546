// Package draw records flat shapes and text as a display list, and shapes, measures and wraps that text.
// It needs no OpenGL: package render replays a list, and a test or a writer of vector files can read one.
//
// Lengths are in the picture's pixels, with y running down. Colours are sRGB, and not premultiplied.
package draw

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// List is a display list: operations, each of which paints over those before it. It is not changed once it is made.
type List []Op

// Op is a [Fill], [Stroke], [LinearGradient], [RadialGradient], [Text], [Image], [Clip], [Transform] or [Fade].
type Op interface{ isOp() }

// Fill paints the inside of a shape.
type Fill struct {
	Shape Shape
	Paint color.NRGBA
}

// Stroke paints a line that is centred on a shape's outline.
type Stroke struct {
	Shape Shape
	Paint color.NRGBA
	Width float32
	// RoundJoins rounds sharp corners, which are otherwise mitred.
	RoundJoins bool
	// RoundCaps adds half a disc to each end of an open line or a dash, which is otherwise cut square.
	RoundCaps bool
	// Dashes is the lengths of a dash and a gap in turn, or nil for a solid line.
	// Each contour starts DashOffset into that pattern.
	Dashes     []float32
	DashOffset float32
}

// LinearGradient paints a rectangle whose colour runs from First at one point to Last at another.
type LinearGradient struct {
	Rect        Rect
	From, To    mgl32.Vec2
	First, Last color.NRGBA
}

// RadialGradient paints a disc whose colour runs from that of its rim to that of a circle inside it.
type RadialGradient struct{ Outer, Inner Circle }

// Circle is a place, a size and a colour.
type Circle struct {
	Centre mgl32.Vec2
	Radius float32
	Paint  color.NRGBA
}

// Text paints a line whose baseline has its left end at a point.
type Text struct {
	Line  Line
	At    mgl32.Vec2
	Paint color.NRGBA
}

// Image paints pixels, stretched over a rectangle. A back end may know them by their pointer, so they never change.
type Image struct {
	Rect   Rect
	Pixels *image.RGBA
}

// Clip paints only the part of a list that is inside a rectangle.
type Clip struct {
	Rect Rect
	List List
}

// Transform paints a list that has been turned and moved.
type Transform struct {
	Motion Motion
	List   List
}

// Fade paints a list with less opacity. It is not a group: each operation shows through those that follow it.
type Fade struct {
	Opacity float32
	List    List
}

func (Fill) isOp()           {}
func (Stroke) isOp()         {}
func (LinearGradient) isOp() {}
func (RadialGradient) isOp() {}
func (Text) isOp()           {}
func (Image) isOp()          {}
func (Clip) isOp()           {}
func (Transform) isOp()      {}
func (Fade) isOp()           {}

// Shape is a [RoundedRect], [Disc], [Polygon], [Polyline] or [Path].
type Shape interface{ isShape() }

// RoundedRect is a rectangle whose corners have a radius, which may be zero.
type RoundedRect struct {
	Rect   Rect
	Radius float32
}

// Disc is a circle and its inside.
type Disc struct {
	Centre mgl32.Vec2
	Radius float32
}

// Polygon is the corners of a convex shape.
type Polygon []mgl32.Vec2

// Polyline is an open line, which can only be stroked.
type Polyline []mgl32.Vec2

// Path is any number of contours, which may be concave and may cross. Only a vector file can fill one: it
// closes them all, and paints by the even-odd rule. It also paints a stroke only once where that crosses itself.
type Path []Contour

// Contour is one line of a [Path]. If it is closed, its last point is joined to its first.
type Contour struct {
	Points []mgl32.Vec2
	Closed bool
}

func (RoundedRect) isShape() {}
func (Disc) isShape()        {}
func (Polygon) isShape()     {}
func (Polyline) isShape()    {}
func (Path) isShape()        {}

package draw

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Rect is a rectangle in pixels, with y running down.
type Rect struct {
	Min, Max mgl32.Vec2
}

// XYWH is the rectangle with that top left corner and size.
func XYWH(x, y, width, height float32) Rect {
	return Rect{mgl32.Vec2{x, y}, mgl32.Vec2{x + width, y + height}}
}

// Around is the rectangle of a size with that centre.
func Around(centre, size mgl32.Vec2) Rect {
	return Rect{centre.Sub(size.Mul(0.5)), centre.Add(size.Mul(0.5))}
}

// W is the width.
func (r Rect) W() float32 { return r.Max[0] - r.Min[0] }

// H is the height.
func (r Rect) H() float32 { return r.Max[1] - r.Min[1] }

// Centre is the middle.
func (r Rect) Centre() mgl32.Vec2 { return r.Min.Add(r.Max).Mul(0.5) }

// Corners runs clockwise from the top left.
func (r Rect) Corners() [4]mgl32.Vec2 {
	return [4]mgl32.Vec2{r.Min, {r.Max[0], r.Min[1]}, r.Max, {r.Min[0], r.Max[1]}}
}

// Inset moves the sides inwards, or outwards if the amounts are negative.
func (r Rect) Inset(x, y float32) Rect {
	return Rect{r.Min.Add(mgl32.Vec2{x, y}), r.Max.Sub(mgl32.Vec2{x, y})}
}

// Snapped moves the sides to whole pixels, and keeps at least one between them.
func (r Rect) Snapped() Rect {
	return XYWH(round(r.Min[0]), round(r.Min[1]), max(1, round(r.W())), max(1, round(r.H())))
}

func round(v float32) float32 { return float32(math.Round(float64(v))) }

// Contains reports whether a point is inside.
func (r Rect) Contains(p mgl32.Vec2) bool {
	return p[0] >= r.Min[0] && p[0] <= r.Max[0] && p[1] >= r.Min[1] && p[1] <= r.Max[1]
}

// Encloses reports whether all of other is inside.
func (r Rect) Encloses(other Rect) bool { return r.Contains(other.Min) && r.Contains(other.Max) }

// Overlaps reports whether the rectangles share any area.
func (r Rect) Overlaps(other Rect) bool {
	return r.Min[0] < other.Max[0] && other.Min[0] < r.Max[0] && r.Min[1] < other.Max[1] && other.Min[1] < r.Max[1]
}

// CutTop takes a strip off the top and returns it.
func (r *Rect) CutTop(height float32) Rect {
	strip := XYWH(r.Min[0], r.Min[1], r.W(), height)
	r.Min[1] += height
	return strip
}

// CutBottom takes a strip off the bottom and returns it.
func (r *Rect) CutBottom(height float32) Rect {
	r.Max[1] -= height
	return XYWH(r.Min[0], r.Max[1], r.W(), height)
}

// CutLeft takes a strip off the left and returns it.
func (r *Rect) CutLeft(width float32) Rect {
	strip := XYWH(r.Min[0], r.Min[1], width, r.H())
	r.Min[0] += width
	return strip
}

// CutRight takes a strip off the right and returns it.
func (r *Rect) CutRight(width float32) Rect {
	r.Max[0] -= width
	return XYWH(r.Max[0], r.Min[1], width, r.H())
}

// Intersect is the part of r that is inside other. Its width or height is negative if there is none.
func (r Rect) Intersect(other Rect) Rect {
	return Rect{
		Min: mgl32.Vec2{max(r.Min[0], other.Min[0]), max(r.Min[1], other.Min[1])},
		Max: mgl32.Vec2{min(r.Max[0], other.Max[0]), min(r.Max[1], other.Max[1])},
	}
}

// Union is the smallest rectangle that holds both.
func (r Rect) Union(other Rect) Rect { return Bounds(r.Min, r.Max, other.Min, other.Max) }

// Moved shifts the rectangle.
func (r Rect) Moved(offset mgl32.Vec2) Rect { return Rect{r.Min.Add(offset), r.Max.Add(offset)} }

// Gap is the space between two rectangles, along the axis on which it is larger. It is negative if they overlap.
func (r Rect) Gap(other Rect) float32 {
	return max(r.Min[0]-other.Max[0], other.Min[0]-r.Max[0], r.Min[1]-other.Max[1], other.Min[1]-r.Max[1])
}

// Margin is the least space between a side and another rectangle inside it. It is negative if that reaches out.
func (r Rect) Margin(inner Rect) float32 {
	return min(inner.Min[0]-r.Min[0], r.Max[0]-inner.Max[0], inner.Min[1]-r.Min[1], r.Max[1]-inner.Max[1])
}

// Crossing returns how far along a line it enters the rectangle, and leaves it. If it misses, it leaves first.
func (r Rect) Crossing(from, heading mgl32.Vec2) (enter, leave float32) {
	enter, leave = -math.MaxFloat32, math.MaxFloat32
	for axis, step := range heading {
		if step == 0 {
			step = 1e-9
		}
		first, second := (r.Min[axis]-from[axis])/step, (r.Max[axis]-from[axis])/step
		enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
	}
	return enter, leave
}

// Bounds is the smallest rectangle that holds the points, of which there must be at least one.
func Bounds(points ...mgl32.Vec2) Rect {
	r := Rect{points[0], points[0]}
	for _, p := range points[1:] {
		r.Min = mgl32.Vec2{min(r.Min[0], p[0]), min(r.Min[1], p[1])}
		r.Max = mgl32.Vec2{max(r.Max[0], p[0]), max(r.Max[1], p[1])}
	}
	return r
}

// Depth is how far a level rectangle of a size reaches along a unit direction.
func Depth(direction, size mgl32.Vec2) float32 {
	return mgl32.Abs(direction[0])*size[0] + mgl32.Abs(direction[1])*size[1]
}

// Beyond places a rectangle so that all of it lies past a point, in a unit direction.
func Beyond(point, direction, size mgl32.Vec2) Rect {
	return Around(point.Add(direction.Mul(Depth(direction, size)/2)), size)
}

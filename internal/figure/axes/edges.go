package axes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
)

// edge is the part of an edge of the box that is on screen.
type edge struct {
	axis int
	// origin is its low end in the box.
	origin   mgl32.Vec3
	from, to mgl32.Vec2
	// first and last are how far along the whole edge that part begins and ends, from 0 to 1.
	first, last float32
	// outward is the unit normal that points away from the box.
	outward mgl32.Vec2
}

func (e edge) middle() mgl32.Vec2 { return e.from.Add(e.to).Mul(0.5) }

func (e edge) length() float32 { return e.to.Sub(e.from).Len() }

func (e edge) whole() bool { return e.first == 0 && e.last == 1 }

// continues reports whether an edge seems to carry another on in a straight line.
func (e edge) continues(other edge) bool {
	meets := min(e.from.Sub(other.from).Len(), e.from.Sub(other.to).Len()) < 1
	return meets && e.outward.Dot(other.outward) > 0.985
}

// outline is a box as a camera sees it within some bounds.
type outline struct {
	box    cuboid
	view   camera.View
	bounds draw.Rect
}

// labelledEdge chooses the edge that carries an axis, of those at least so long. It is on the box's outline,
// so its labels never lie on the surface: along the floor if it can be, and on the
// left, but not where it would seem to continue one of the others, nor where little of it is in the picture.
func (o outline) labelledEdge(axis int, shortest float32, others []edge) (best edge, found bool) {
	bestScore := float32(-math.MaxFloat32)
	for i := range 4 {
		e, onOutline := o.edge(axis, o.box.face((axis+1)%3, i&1 != 0), o.box.face((axis+2)%3, i&2 != 0))
		if !onOutline || e.length() < shortest {
			continue
		}
		score := 4*(e.last-e.first) - e.outward[0]
		if axis != 2 {
			score += 2*e.outward[1] - 10*e.origin[2]
		} else if slices.ContainsFunc(others, e.continues) {
			score -= 3
		}
		if score > bestScore {
			best = e
			bestScore = score
			found = true
		}
	}
	return best, found
}

// edge projects the edge where two faces meet, and reports whether any of it is in view and on the box's outline.
func (o outline) edge(axis int, a, b face) (e edge, onOutline bool) {
	eye := o.view.Eye()
	if a.behind(eye) == b.behind(eye) {
		return e, false
	}
	e.axis = axis
	e.origin[axis], e.origin[a.axis], e.origin[b.axis] = o.box.lo[axis], a.position, b.position
	end := e.origin
	end[axis] = o.box.hi[axis]
	e.first, e.last = o.partInView(e.origin, end)
	at := func(share float32) mgl32.Vec3 { return e.origin.Add(end.Sub(e.origin).Mul(share)) }

	middle := at((e.first + e.last) / 2)
	within := middle.Add(a.inward().Add(b.inward()).Mul(0.02 * o.view.Depth(middle)))
	from, fromSeen := o.view.Project(at(e.first))
	to, toSeen := o.view.Project(at(e.last))
	inner, innerSeen := o.view.Project(within)
	if !(e.first < e.last) || !fromSeen || !toSeen || !innerSeen {
		return e, false
	}
	e.from, e.to = from, to
	span := to.Sub(from)
	e.outward = mgl32.Vec2{-span[1], span[0]}.Normalize()
	if e.outward.Dot(from.Sub(inner)) < 0 {
		e.outward = e.outward.Mul(-1)
	}
	return e, true
}

// partInView returns how far along a line it enters the bounds and leaves them. If it misses them, last is the less.
func (o outline) partInView(from, to mgl32.Vec3) (first, last float32) {
	x, y, _, w := o.view.Matrix().Rows()
	// A position's pixel is its products with these, over that with w.
	right, down := w.Add(x).Mul(o.view.Size[0]/2), w.Sub(y).Mul(o.view.Size[1]/2)
	low, high := o.bounds.Min, o.bounds.Max
	first, last = 0, 1
	for _, side := range []mgl32.Vec4{
		right.Sub(w.Mul(low[0])), w.Mul(high[0]).Sub(right), down.Sub(w.Mul(low[1])), w.Mul(high[1]).Sub(down),
	} {
		before, after := side.Dot(from.Vec4(1)), side.Dot(to.Vec4(1))
		switch {
		case before < 0 && after < 0:
			return 1, 0
		case before < 0:
			first = max(first, before/(before-after))
		case after < 0:
			last = min(last, before/(before-after))
		}
	}
	return first, last
}

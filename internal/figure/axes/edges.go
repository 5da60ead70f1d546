package axes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/plot"
)

// edge is an edge of the box on screen.
type edge struct {
	axis int
	// origin is its low end in the box.
	origin   mgl32.Vec3
	from, to mgl32.Vec2
	// outward is the unit normal that points away from the box.
	outward mgl32.Vec2
}

func (e edge) middle() mgl32.Vec2 { return e.from.Add(e.to).Mul(0.5) }

func (e edge) length() float32 { return e.to.Sub(e.from).Len() }

// continues reports whether an edge seems to carry another on in a straight line.
func (e edge) continues(other edge) bool {
	meets := min(e.from.Sub(other.from).Len(), e.from.Sub(other.to).Len()) < 1
	return meets && e.outward.Dot(other.outward) > 0.985
}

// labelledEdge chooses the edge that carries an axis, of those at least so long. It is on the box's outline,
// so its labels never lie on the surface: along the floor if it can be, and on the
// left, but not where it would seem to continue one of the others.
func labelledEdge(view camera.View, axis int, shortest float32, others []edge) (best edge, found bool) {
	bestScore := float32(-math.MaxFloat32)
	for i := range 4 {
		e, onOutline := outlineEdge(view, axis, face{(axis + 1) % 3, i&1 != 0}, face{(axis + 2) % 3, i&2 != 0})
		if !onOutline || e.length() < shortest {
			continue
		}
		score := -e.outward[0]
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

// outlineEdge projects the edge where two faces meet, and reports whether it is in front of the camera and on the
// box's outline.
func outlineEdge(view camera.View, axis int, a, b face) (e edge, onOutline bool) {
	lo, hi := extent(axis)
	e.axis = axis
	e.origin[axis], e.origin[a.axis], e.origin[b.axis] = lo, a.position(), b.position()
	end := e.origin
	end[axis] = hi
	from, fromSeen := view.Project(e.origin)
	to, toSeen := view.Project(end)
	if a.behind(view.Eye()) == b.behind(view.Eye()) || !fromSeen || !toSeen {
		return e, false
	}
	e.from, e.to = from, to
	span := to.Sub(from)
	e.outward = mgl32.Vec2{-span[1], span[0]}.Normalize()
	centre, _ := view.Project(mgl32.Vec3{0, 0, plot.BoxHeight / 2})
	if e.outward.Dot(from.Sub(centre)) < 0 {
		e.outward = e.outward.Mul(-1)
	}
	return e, true
}

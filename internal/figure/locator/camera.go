package locator

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/overlay"
)

// drawFootprint marks all between the camera and the ground at the edges of its picture.
func (m SmallMap) drawFootprint(c *overlay.Context) {
	p, u := m.pen, m.pen.Unit
	g, room := newGround(c), c.Placer.Bounds
	pixels := []mgl32.Vec2{m.eyeOf(c.View)}
	border := []mgl32.Vec2{{0, 1}, {0, 0.5}, {0, 0}, {0.25, 0}, {0.5, 0}, {0.75, 0}, {1, 0}, {1, 0.5}, {1, 1}}
	for _, shares := range border {
		ray := c.View.Ray(room.Min.Add(mgl32.Vec2{shares[0] * room.W(), shares[1] * room.H()}))
		pixels = append(pixels, m.pixelOf(g.reach(ray, c.View.Distance).Vec2()))
	}
	outline := convexHull(pixels)
	p.Polygon(theme.Fade(theme.Highlight(), 0.2), outline...)
	outline = append(outline, outline[0])
	p.Jagged(theme.Fade(theme.PathOutline(), 0.3), 2.6*u, outline...)
	p.Jagged(theme.Highlight(), 1.1*u, outline...)
}

// convexHull is Andrew's monotone chain. It takes at least two points, and reorders them.
func convexHull(points []mgl32.Vec2) (hull []mgl32.Vec2) {
	slices.SortFunc(points, func(a, b mgl32.Vec2) int { return slices.Compare(a[:], b[:]) })
	turnsBack := func(from, corner, to mgl32.Vec2) bool {
		return mgl32.Mat2FromCols(corner.Sub(from), to.Sub(corner)).Det() <= 0
	}
	for range 2 {
		var chain []mgl32.Vec2
		for _, point := range points {
			for len(chain) > 1 && turnsBack(chain[len(chain)-2], chain[len(chain)-1], point) {
				chain = chain[:len(chain)-1]
			}
			chain = append(chain, point)
		}
		hull = append(hull, chain[:len(chain)-1]...)
		slices.Reverse(points)
	}
	return hull
}

// drawCamera draws a dart that points the way the camera looks, with its tip on the eye, so that it covers nothing
// that is in view. From above, a ring marks a footprint that is too small to see.
func (m SmallMap) drawCamera(view camera.View) {
	p, u := m.pen, m.pen.Unit
	right, _, _ := view.Axes()
	ahead := mgl32.Vec2{-right[1], -right[0]}
	at := m.eyeOf(view)
	inside := m.ground.Inset(min(3*u, m.ground.W()/2), min(3*u, m.ground.H()/2))
	middle := at.Sub(ahead.Mul(5 * u))
	for axis := range middle { // so that it keeps off the axes' labels
		middle[axis] = mgl32.Clamp(middle[axis], inside.Min[axis], inside.Max[axis])
	}
	p.Faded(1-view.Parallel, func() { m.drawDart(middle, ahead) })

	across := min(view.Size[0], view.Size[1]) / pixelsPerUnit(view, view.Distance) * m.ground.W() / (2 * m.box.Half[0])
	p.Faded(view.Parallel*ramp(across, 7*u, 5*u), func() {
		p.Ring(at, 9*u, 3.6*u, theme.PathOutline())
		p.Ring(at, 9*u, 1.8*u, theme.Highlight())
	})
}

// eyeOf returns the pixel of the eye or, if that is off the map, of where its way to the target comes onto it.
func (m SmallMap) eyeOf(view camera.View) mgl32.Vec2 {
	eye, target := view.Eye().Vec2(), view.Target.Vec2()
	share := float32(1)
	for axis, half := range m.box.Half {
		target[axis] = mgl32.Clamp(target[axis], -half, half)
		if edge := mgl32.Clamp(eye[axis], -half, half); edge != eye[axis] {
			share = min(share, (edge-target[axis])/(eye[axis]-target[axis]))
		}
	}
	return m.pixelOf(target.Add(eye.Sub(target).Mul(share)))
}

func (m SmallMap) drawDart(middle, ahead mgl32.Vec2) {
	p, u := m.pen, m.pen.Unit
	p.Turned(middle, ahead, func() {
		front, notch := mgl32.Vec2{6.5 * u, 0}, mgl32.Vec2{-2.5 * u, 0}
		left, right := mgl32.Vec2{-6 * u, -5.4 * u}, mgl32.Vec2{-6 * u, 5.4 * u}
		p.Jagged(theme.PathOutline(), 2.6*u, notch, left, front, right, notch)
		p.Polygon(theme.Highlight(), front, left, notch)
		p.Polygon(theme.Highlight(), front, notch, right)
		p.Line(theme.Highlight(), u, front.Mul(0.7), notch) // over the seam between those
	})
}

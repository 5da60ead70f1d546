package locator

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/overlay"
)

// drawFootprint marks what the camera would see if the ground were level with its target, and the way there.
func (m SmallMap) drawFootprint(c *overlay.Context) {
	p, u := m.pen, m.pen.Unit
	x, y, z := m.box.Half[0], m.box.Half[1], c.View.Target[2]
	seen := newFrustum(c.View, c.Placer.Bounds).clip([]mgl32.Vec3{{-x, -y, z}, {x, -y, z}, {x, y, z}, {-x, y, z}})
	if len(seen) < 3 {
		return
	}
	var outline []mgl32.Vec2
	for _, corner := range seen {
		outline = append(outline, m.pixelOf(corner.Vec2()))
	}
	outline = hullWith(outline, m.eyeOf(c.View))
	p.Polygon(theme.Fade(theme.Highlight(), 0.24), outline...)
	outline = append(outline, outline[0])
	p.Jagged(theme.Fade(theme.PathOutline(), 0.3), 2.6*u, outline...)
	p.Jagged(theme.Highlight(), 1.1*u, outline...)
}

// hullWith widens a convex polygon, which runs anticlockwise in the picture, to hold a point.
func hullWith(polygon []mgl32.Vec2, point mgl32.Vec2) (hull []mgl32.Vec2) {
	faces := func(side int) bool {
		from, to := polygon[side%len(polygon)], polygon[(side+1)%len(polygon)]
		along, aside := to.Sub(from), point.Sub(from)
		return along[0]*aside[1] > along[1]*aside[0]
	}
	for i, corner := range polygon {
		before, after := faces(i+len(polygon)-1), faces(i)
		if !before || !after {
			hull = append(hull, corner)
		}
		if !before && after {
			hull = append(hull, point)
		}
	}
	if len(hull) == 0 { // a polygon too small for its sides to have directions
		return polygon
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
	p.Faded(1-view.Parallel, func() { m.drawDart(at, ahead) })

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

func (m SmallMap) drawDart(tip, ahead mgl32.Vec2) {
	p, u := m.pen, m.pen.Unit
	p.Turned(tip, ahead, func() {
		front, notch := mgl32.Vec2{u, 0}, mgl32.Vec2{-7 * u, 0}
		left, right := mgl32.Vec2{-10.5 * u, -4.8 * u}, mgl32.Vec2{-10.5 * u, 4.8 * u}
		p.Jagged(theme.PathOutline(), 2.6*u, notch, left, front, right, notch)
		p.Polygon(theme.Highlight(), front, left, notch)
		p.Polygon(theme.Highlight(), front, notch, right)
		p.Line(theme.Highlight(), u, front.Mul(-1), notch) // over the seam between those
	})
}

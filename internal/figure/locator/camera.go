package locator

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/overlay"
)

// drawSight marks what the camera sees: by a beam while it looks ahead, and by a footprint once it looks down.
func (m SmallMap) drawSight(c *overlay.Context, fading bool) {
	steepness := settled(max(ramp(c.View.Elevation, 55, 65), c.View.Parallel), fading)
	if steepness < 1 {
		m.pen.Faded(1-steepness, func() { m.drawBeam(c) })
	}
	if steepness > 0 {
		m.pen.Faded(steepness, func() { m.drawFootprint(c) })
	}
}

// drawBeam draws a sector from the eye, as wide as the picture, as far as the farthest ground in it.
func (m SmallMap) drawBeam(c *overlay.Context) {
	const pieces = 8
	u, room := m.pen.Unit, c.Placer.Bounds
	eye := m.pixelOf(c.View.Eye().Vec2())
	top := c.View.Ray(mgl32.Vec2{room.Centre()[0], room.Min[1]})
	farthest := m.pixelOf(newGround(c).reach(top, c.View.Distance).Vec2())
	length := max(farthest.Sub(eye).Len(), m.eyeOf(c.View).Sub(eye).Len()+30*u)
	sector := []mgl32.Vec2{eye}
	for i := range pieces + 1 {
		way := c.View.Ray(mgl32.Vec2{room.Min[0] + room.W()*float32(i)/pieces, room.Centre()[1]}).Direction
		sector = append(sector, eye.Add(mgl32.Vec2{way[0], -way[1]}.Normalize().Mul(length)))
	}
	m.drawField(sector)
}

// drawFootprint marks all between the camera and the ground at the edges of its picture.
func (m SmallMap) drawFootprint(c *overlay.Context) {
	g, room := newGround(c), c.Placer.Bounds
	pixels := []mgl32.Vec2{m.eyeOf(c.View)}
	border := []mgl32.Vec2{{0, 1}, {0, 0.5}, {0, 0}, {0.25, 0}, {0.5, 0}, {0.75, 0}, {1, 0}, {1, 0.5}, {1, 1}}
	for _, shares := range border {
		ray := c.View.Ray(room.Min.Add(mgl32.Vec2{shares[0] * room.W(), shares[1] * room.H()}))
		pixels = append(pixels, m.pixelOf(g.reach(ray, c.View.Distance).Vec2()))
	}
	m.drawField(convexHull(pixels))
}

// drawField lights up a convex field of view, and outlines it so that it shows on ground of any colour.
func (m SmallMap) drawField(outline []mgl32.Vec2) {
	p, u, style := m.pen, m.pen.Unit, m.pen.Theme.Plain()
	p.Polygon(theme.Fade(style.Line, 0.26), outline...)
	outline = append(outline, outline[0])
	p.Jagged(theme.Fade(style.Casing, 0.45), 3.4*u, outline...)
	p.Jagged(style.Line, 1.7*u, outline...)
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

// drawEye puts a dot at the tip of the field of view. From above, a ring marks a footprint that is too small to see.
func (m SmallMap) drawEye(view camera.View) {
	p, u := m.pen, m.pen.Unit
	at := m.eyeOf(view)
	p.Faded(1-view.Parallel, func() {
		p.Disc(at, 5.6*u, theme.PathOutline())
		p.Disc(at, 4.6*u, theme.Highlight())
		p.Disc(at, 2.2*u, theme.PathOutline())
	})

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

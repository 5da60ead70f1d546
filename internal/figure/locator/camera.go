package locator

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/overlay"
)

// drawSight marks what the camera sees: by a beam while it looks ahead, and by a footprint once it looks down.
func (m SmallMap) drawSight(c *overlay.Context) {
	steepness := max(ramp(c.View.Elevation, 55, 65), c.View.Parallel)
	if steepness < 1 {
		m.pen.Faded(1-steepness, func() { m.drawBeam(c) })
	}
	if steepness > 0 {
		m.pen.Faded(steepness, func() { m.drawFootprint(c) })
	}
}

// drawBeam draws a sector from the eye, as wide as the picture, which fades towards the farthest ground in it.
func (m SmallMap) drawBeam(c *overlay.Context) {
	const layers, pieces = 4, 8
	p, u, room, style := m.pen, m.pen.Unit, c.Placer.Bounds, m.pen.Theme.Plain()
	eye := m.pixelOf(c.View.Eye().Vec2())
	top := c.View.Ray(mgl32.Vec2{room.Centre()[0], room.Min[1]})
	farthest := m.pixelOf(newGround(c).reach(top, c.View.Distance).Vec2())
	length := max(farthest.Sub(eye).Len(), m.eyeOf(c.View).Sub(eye).Len()+30*u)
	var rays [pieces + 1]mgl32.Vec2
	for i := range rays {
		way := c.View.Ray(mgl32.Vec2{room.Min[0] + room.W()*float32(i)/pieces, room.Centre()[1]}).Direction
		rays[i] = mgl32.Vec2{way[0], -way[1]}.Normalize().Mul(length)
	}
	for layer := range layers {
		sector := []mgl32.Vec2{eye}
		for _, ray := range rays {
			sector = append(sector, eye.Add(ray.Mul(float32(layer+2)/(layers+1))))
		}
		p.Polygon(theme.Fade(style.Line, 0.07), sector...)
	}
	for _, side := range []mgl32.Vec2{rays[0], rays[pieces]} {
		p.Line(theme.Fade(style.Line, 0.75), u, eye, eye.Add(side.Mul(0.8)))
	}
}

// drawFootprint marks all between the camera and the ground at the edges of its picture.
func (m SmallMap) drawFootprint(c *overlay.Context) {
	p, u, style := m.pen, m.pen.Unit, m.pen.Theme.Plain()
	g, room := newGround(c), c.Placer.Bounds
	pixels := []mgl32.Vec2{m.eyeOf(c.View)}
	border := []mgl32.Vec2{{0, 1}, {0, 0.5}, {0, 0}, {0.25, 0}, {0.5, 0}, {0.75, 0}, {1, 0}, {1, 0.5}, {1, 1}}
	for _, shares := range border {
		ray := c.View.Ray(room.Min.Add(mgl32.Vec2{shares[0] * room.W(), shares[1] * room.H()}))
		pixels = append(pixels, m.pixelOf(g.reach(ray, c.View.Distance).Vec2()))
	}
	outline := convexHull(pixels)
	p.Polygon(theme.Fade(style.Line, 0.2), outline...)
	outline = append(outline, outline[0])
	p.Jagged(theme.Fade(style.Casing, 0.3), 2.6*u, outline...)
	p.Jagged(style.Line, 1.1*u, outline...)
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

// drawCamera draws a film camera that points the way of the view, with its lens on the eye, so that it covers nothing
// that is in view. From above, a ring marks a footprint that is too small to see.
func (m SmallMap) drawCamera(view camera.View) {
	p, u := m.pen, m.pen.Unit
	right, _, _ := view.Axes()
	ahead := mgl32.Vec2{-right[1], -right[0]}
	at := m.eyeOf(view)
	inside := m.ground.Inset(min(6*u, m.ground.W()/2), min(6*u, m.ground.H()/2))
	middle := at.Sub(ahead.Mul(8 * u))
	for axis := range middle { // so that it keeps off the axes' labels
		middle[axis] = mgl32.Clamp(middle[axis], inside.Min[axis], inside.Max[axis])
	}
	p.Faded(1-view.Parallel, func() { m.drawCameraSymbol(middle, ahead) })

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

func (m SmallMap) drawCameraSymbol(middle, ahead mgl32.Vec2) {
	p, u := m.pen, m.pen.Unit
	symbol := func(paint color.NRGBA, grown float32) {
		front, flare := 10*u+grown, 5.2*u+1.6*grown
		p.Polygon(paint, mgl32.Vec2{u - 2*grown, 0}, mgl32.Vec2{front, -flare}, mgl32.Vec2{front, flare})
		p.Fill(draw.XYWH(-10*u, -5*u, 13*u, 10*u).Inset(-grown, -grown), paint, 2*u+grown)
	}
	p.Turned(middle, ahead, func() {
		symbol(theme.Highlight(), 1.4*u)
		symbol(theme.PathOutline(), 0)
	})
}

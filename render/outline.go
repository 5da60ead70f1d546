package render

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/shaders"
)

// outliner finds where a mesh ends on screen: its rim, the ridges that turn away from the eye, and where the box cuts it off.
type outliner struct {
	// fans is 0 at a vertex that triangles surround which all face one way, and otherwise almost never.
	fans   []uint32
	facing []int8
	sides  []int64
	// ends has x, y, depth and a spare number for each end of each edge.
	ends []float32
}

// outlined is a mesh as it is drawn.
type outlined struct {
	points         []mgl32.Vec3
	triangles      []uint32
	view           camera.View
	floor, ceiling float32
}

// edges is valid until the next call.
func (o *outliner) edges(m outlined) []float32 {
	o.fans, o.facing, o.sides, o.ends = slices.Grow(o.fans[:0], len(m.points))[:len(m.points)], o.facing[:0], o.sides[:0], o.ends[:0]
	clear(o.fans)
	matrix, parallel := m.view.Matrix(), m.view.Parallel
	_, _, back := m.view.Axes()
	eye, pressed := m.view.Eye().Mul(1-parallel).Add(back.Mul(parallel*m.view.Distance)), parallel > 0.5 // as in surface.vert
	point := func(vertex uint32) mgl32.Vec3 {
		p := m.points[vertex]
		if pressed {
			p[2] = mgl32.Clamp(p[2], m.floor+1e-4, m.ceiling-1e-4)
		}
		return p
	}
	scrambled := func(vertex uint32) uint32 { return vertex * (vertex*2654435761>>7 | 1) }
	for t := range slices.Chunk(m.triangles, 3) {
		a, b, c, facing := point(t[0]), point(t[1]), point(t[2]), int8(1)
		if b.Sub(a).Cross(c.Sub(a)).Dot(eye.Sub(a.Mul(1-parallel))) < 0 {
			facing = -1
		}
		first, second, third := uint32(facing)*scrambled(t[0]), uint32(facing)*scrambled(t[1]), uint32(facing)*scrambled(t[2])
		o.fans[t[0]] += second - third
		o.fans[t[1]] += third - first
		o.fans[t[2]] += first - second
		o.facing = append(o.facing, facing)
		for _, limit := range [2]float32{m.floor, m.ceiling} {
			if (a[2] < limit) != (b[2] < limit) || (a[2] < limit) != (c[2] < limit) {
				from, to := crossing(a, b, c, limit)
				o.add(matrix, m.view.Size, from, to)
			}
		}
	}
	// A side between triangles that face one way comes once with each sign.
	for i, facing := range o.facing {
		for j, t := 0, m.triangles[3*i:][:3]; j < 3; j++ {
			if a, b := t[j], t[(j+1)%3]; o.fans[a] != 0 && o.fans[b] != 0 {
				side := int64(min(a, b))<<32 | int64(max(a, b))<<1
				if (a < b) == (facing > 0) {
					side++
				}
				o.sides = append(o.sides, side)
			}
		}
	}
	slices.Sort(o.sides)
	for i := 0; i < len(o.sides); i++ {
		side, paired := o.sides[i], i+1 < len(o.sides) && o.sides[i+1]>>1 == o.sides[i]>>1
		if paired {
			i++
		}
		from, to := point(uint32(side>>32)), point(uint32(side)>>1)
		if o.sides[i] == side && trim(&from, &to, mgl32.Vec4{0, 0, 1, -m.floor}, mgl32.Vec4{0, 0, -1, m.ceiling}) {
			o.add(matrix, m.view.Size, from, to)
		}
	}
	return o.ends
}

// crossing is the line along which a triangle passes a height.
func crossing(a, b, c mgl32.Vec3, height float32) (from, to mgl32.Vec3) {
	for (b[2] < height) != (c[2] < height) {
		a, b, c = b, c, a
	}
	towards := func(p mgl32.Vec3) mgl32.Vec3 { return a.Add(p.Sub(a).Mul((height - a[2]) / (p[2] - a[2]))) }
	return towards(b), towards(c)
}

// trim keeps the part of a line that is in front of some planes, and reports whether there is any.
func trim(from, to *mgl32.Vec3, planes ...mgl32.Vec4) bool {
	for i := range planes {
		first, second := distance(&planes[i], from), distance(&planes[i], to)
		switch {
		case first < 0 && second < 0:
			return false
		case first < 0:
			*from = from.Add(to.Sub(*from).Mul(first / (first - second)))
		case second < 0:
			*to = from.Add(to.Sub(*from).Mul(first / (first - second)))
		}
	}
	return true
}

func (o *outliner) add(matrix mgl32.Mat4, size mgl32.Vec2, from, to mgl32.Vec3) {
	x, y, z, w := matrix.Rows()
	wide := w.Mul(1.1) // since an edge just outside the picture still tints its border
	if !trim(&from, &to, w.Add(z), wide.Add(x), wide.Sub(x), wide.Add(y), wide.Sub(y)) {
		return
	}
	for _, end := range [2]mgl32.Vec3{from, to} {
		half := 0.5 / distance(&w, &end)
		o.ends = append(o.ends, (0.5+half*distance(&x, &end))*size[0], (0.5+half*distance(&y, &end))*size[1], 0.5+half*distance(&z, &end), 0)
	}
}

// Outline is the edges of a surface that was drawn with one sample for each pixel.
type Outline struct {
	ends  floatBuffer
	count int
}

// Release frees the outline, which may be nil.
func (o *Outline) Release() {
	if o != nil {
		o.ends.release()
	}
}

// Smooth paints over the steps of an outline, in a dst that has a copy of terrain at its top left. Each pixel that an edge
// crosses takes as much of its neighbour's colour as lies beyond the edge. That is finer than multisampling, and far quicker on a CPU.
func (r *Renderer) Smooth(dst, terrain *Target, outline *Outline) (err error) {
	if r.edge == nil {
		if r.edge, err = newProgram(shaders.Edge()); err != nil {
			return err
		}
	}
	dst.bindArea(image.Rectangle{Max: terrain.size})
	p := r.edge
	p.use()
	p.setVec2("viewport", mgl32.Vec2{float32(terrain.size.X), float32(terrain.size.Y)})
	p.setTexture("ends", 0, gl.TEXTURE_BUFFER, outline.ends.texture)
	p.setTexture("colours", 1, gl.TEXTURE_2D, terrain.colour)
	p.setTexture("depths", 2, gl.TEXTURE_2D, terrain.depth)
	r.drawQuads(outline.count)
	return nil
}

package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/render/internal/gl"
)

// mesh indexes triangles among a grid of vertices. The vertex shader places those from their numbers.
type mesh struct {
	cells   mgl32.Vec2
	indices uint32
	count   int32
}

// newMesh needs a program in use, whose vertex array takes the indices.
func newMesh(cells image.Point, indices []uint32) mesh {
	m := mesh{cells: vec2(cells), count: int32(len(indices))}
	m.indices = gl.CreateBuffer()
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.indices)
	gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, gl.Bytes(indices), gl.STATIC_DRAW)
	return m
}

// wholeMesh has two triangles in every cell.
func wholeMesh(cells image.Point) mesh {
	side := uint32(cells.X + 1)
	indices := make([]uint32, 0, 6*cells.X*cells.Y)
	for row := range uint32(cells.Y) {
		for column := range side - 1 {
			v := row*side + column
			indices = append(indices, v, v+1, v+side, v+side, v+1, v+side+1)
		}
	}
	return newMesh(cells, indices)
}

func (m *mesh) release() { gl.DeleteBuffer(m.indices) }

// draw runs the program in use on the mesh, with a depth test.
func (m *mesh) draw() {
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.indices)
	gl.Enable(gl.DEPTH_TEST)
	gl.DrawElements(gl.TRIANGLES, m.count, gl.UNSIGNED_INT, 0)
	gl.Disable(gl.DEPTH_TEST)
}

// quads indexes quadrilaterals of four vertices each, so that the two which their triangles share are shaded once.
type quads struct{ mesh mesh }

func (q *quads) release() { q.mesh.release() }

// draw runs the program in use on so many quadrilaterals.
func (q *quads) draw(count int) {
	if count == 0 {
		return
	}
	if 6*count > int(q.mesh.count) {
		q.grow(2 * count)
	}
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, q.mesh.indices)
	gl.DrawElements(gl.TRIANGLES, int32(6*count), gl.UNSIGNED_INT, 0)
}

func (q *quads) grow(count int) {
	indices := make([]uint32, 0, 6*count)
	for v := uint32(0); v < uint32(4*count); v += 4 {
		indices = append(indices, v, v+1, v+2, v+1, v+2, v+3)
	}
	q.mesh.release()
	q.mesh = newMesh(image.Point{}, indices)
}

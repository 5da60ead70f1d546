package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
	"errorscape/render/internal/gl"
)

// The locations of the attributes in surface.vert.
const (
	pointAttribute = iota
	quadraticAttribute
)

// drawClose runs the program in use on a close mesh. The next view has another, so nothing of it is kept.
func drawClose(p *program, c *picture.CloseMesh) {
	if len(c.Triangles) == 0 {
		return
	}
	p.setVec2("cells", mgl32.Vec2{})
	p.setVec2("fade", c.Fade)
	p.setFloat("mostBulge", c.MostBulge)
	points := newAttribute(pointAttribute, c.Points)
	defer points.release()
	quadratics := newAttribute(quadraticAttribute, c.Quadratics)
	defer quadratics.release()
	indices := newMesh(image.Point{}, c.Triangles)
	defer indices.release()
	indices.draw()
}

// attribute is a buffer from which the program in use reads, until it is released.
type attribute struct{ location, buffer uint32 }

func newAttribute(location uint32, values []mgl32.Vec3) attribute {
	a := attribute{location: location}
	a.buffer = gl.CreateBuffer()
	gl.BindBuffer(gl.ARRAY_BUFFER, a.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, gl.Bytes(values), gl.STREAM_DRAW)
	gl.VertexAttribPointer(location, 3, gl.FLOAT, false, 0, 0)
	gl.EnableVertexAttribArray(location)
	return a
}

func (a attribute) release() {
	gl.DisableVertexAttribArray(a.location)
	gl.DeleteBuffer(a.buffer)
}

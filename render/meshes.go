package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

// meshRenderer draws lit, coloured and contoured height fields.
type meshRenderer struct {
	driver     *Driver
	background *Background
	reliefs    cache[boxedField, *relief]
	shading    *shading
	// unshifted stands in for the shifts of a height field that has no holes.
	unshifted uint32

	// finest is the whole lattice, once it has been drawn.
	finest mesh
	// triangles and edges keep their memory from one view to the next.
	triangles []uint32
	edges     edgeFinder
}

func newMeshRenderer(programs *programs, driver *Driver, background *Background) *meshRenderer {
	noShifts := make([]float32, 2*standInSide*standInSide)
	return &meshRenderer{
		driver:     driver,
		background: background,
		shading:    newShading(programs, driver),
		unshifted:  newFloatTexture(gl.RG32F, gl.NEAREST, image.Pt(standInSide, standInSide), noShifts),
		reliefs:    newCache(newRelief),
	}
}

func (m *meshRenderer) release() {
	m.shading.release()
	m.finest.release()
	gl.DeleteTexture(m.unshifted)
}

// retain frees the height fields and images that none of the surfaces uses.
func (m *meshRenderer) retain(surfaces []picture.Surface) {
	for i := range surfaces {
		shown := &surfaces[i].Backdrop.Mesh
		m.reliefs.keep(inBoxOf(shown, shown.Field))
		m.reliefs.keep(inBoxOf(shown, shown.DraftField))
	}
	m.reliefs.sweep()
	m.shading.retain(surfaces)
}

// draw draws a backdrop's mesh into the bound target, with the relief of one of its fields. What it returns has no
// points unless the mesh was fitted to the view, and is valid until the next call.
func (m *meshRenderer) draw(
	view camera.View, r *relief, b *picture.Backdrop, d detail, saved bool,
) (drawnMesh, error) {
	closeMesh := b.Mesh.Close
	var fitted func() *lattice
	if closeMesh == nil && d.cells != 0 && hasLattice(r.field) {
		var background Background
		if len(r.lattices) == 0 { // since only measuring one takes long enough to be worth another core
			background = *m.background
		}
		fitted = ahead(background, func() *lattice { return m.fit(view, r, d) })
		defer fitted() // so that no error leaves it at work
	}
	// A window has one program for all views, since compiling another would hold a flight up.
	features := shaders.Features{Hatched: r.field.Hatching != nil, Close: closeMesh != nil || !saved}
	p, err := m.shading.use(view, b, features)
	if err != nil {
		return drawnMesh{}, err
	}
	drawn := newDrawnMesh(view, &b.Mesh)
	p.setMat4("view", drawn.matrix)
	p.setVec3("origin", b.Mesh.Origin())
	p.setVec2("halfSize", b.Mesh.Half)
	p.setFloat("boxHeight", b.Mesh.BoxHeight)
	p.setVec2("limits", mgl32.Vec2{b.Mesh.Floor, b.Mesh.Ceiling})
	r.bind(p, m.unshifted, m.driver.floatFilter())
	if m.driver.Clips {
		defer enableClipping()()
	}
	switch {
	case closeMesh != nil:
		drawClose(p, closeMesh)
		drawn.points, drawn.triangles = closeMesh.Points, closeMesh.Triangles
	case fitted != nil:
		l := fitted()
		chosen := newMesh(image.Pt(l.cells, l.cells), m.triangles)
		defer chosen.release()
		drawSamples(p, chosen)
		drawn.points, drawn.triangles = l.points, m.triangles
	case r.field.HasHoles(), needsFineMesh(r.field):
		drawSamples(p, r.ownMesh())
	default:
		drawSamples(p, m.finestMesh())
	}
	return drawn, nil
}

// enableClipping keeps drawing between the planes of surface.vert, until what it returns is called.
func enableClipping() (disable func()) {
	gl.Enable(gl.CLIP_DISTANCE0)
	gl.Enable(gl.CLIP_DISTANCE1)
	return func() {
		gl.Disable(gl.CLIP_DISTANCE1)
		gl.Disable(gl.CLIP_DISTANCE0)
	}
}

// fit fills m.triangles with those that a view needs, and returns their lattice. It makes no GL call.
func (m *meshRenderer) fit(view camera.View, r *relief, d detail) *lattice {
	l := r.lattice(d.cells)
	m.triangles = l.appendTriangles(m.triangles[:0], view, d.pixels)
	return l
}

// drawSamples runs the program in use on a mesh of a relief's samples.
func drawSamples(p *program, samples mesh) {
	p.setVec2("cells", samples.cells)
	samples.draw()
}

func (m *meshRenderer) finestMesh() mesh {
	if m.finest.count == 0 {
		m.finest = wholeMesh(image.Pt(finestCells, finestCells))
	}
	return m.finest
}

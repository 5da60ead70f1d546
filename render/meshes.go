package render

import (
	"cmp"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/shaders"
)

// meshRenderer draws lit, coloured and contoured height fields.
type meshRenderer struct {
	programs *programs
	reliefs  cache[*picture.HeightField, *relief]
	shading  *shading
	// unshifted and unhatched stand in for the grids that a height field lacks.
	unshifted, unhatched uint32

	// finest is the whole lattice, once it has been drawn.
	finest mesh
	// fitted is the part of a lattice that was last chosen, and triangles its indices.
	fitted    mesh
	triangles []uint32
	edges     edgeFinder
}

func newMeshRenderer(programs *programs, driver *Driver) *meshRenderer {
	m := &meshRenderer{
		programs:  programs,
		shading:   newShading(programs, driver),
		unshifted: newFloatTexture(gl.RG32F, gl.NEAREST, image.Pt(1, 1), []float32{0, 0}),
		unhatched: newFarthestDepth(), // which reads as 1
	}
	m.reliefs = newCache(m.newRelief)
	return m
}

func (m *meshRenderer) release() {
	m.shading.release()
	m.finest.release()
	m.fitted.release()
	gl.DeleteTextures(1, &m.unshifted)
	gl.DeleteTextures(1, &m.unhatched)
}

// retain frees the height fields and images that none of the surfaces uses.
func (m *meshRenderer) retain(surfaces []picture.Surface) {
	for i := range surfaces {
		backdrop := &surfaces[i].Backdrop
		m.reliefs.keep(backdrop.Mesh.Field)
		m.reliefs.keep(backdrop.Mesh.DraftField)
	}
	m.reliefs.sweep()
	m.shading.retain(surfaces)
}

// draw draws a relief into the bound target. If it has fitted a mesh to the view, it returns that mesh's silhouette,
// which the caller releases.
func (m *meshRenderer) draw(view camera.View, r *relief, b *picture.Backdrop, d detail) (*silhouette, error) {
	p, err := m.shading.use(view, b, shaders.Features{Hatched: r.field.Hatching != nil})
	if err != nil {
		return nil, err
	}
	chosen, fittedFrom := m.meshFor(view, r, b.Mesh.BoxHeight, d)

	p.setTexture("relief", 0, gl.TEXTURE_2D, r.texture)
	p.setTexture("shifts", 1, gl.TEXTURE_2D, cmp.Or(r.shifts, m.unshifted))
	p.setVec2("halfSize", b.Mesh.Half)
	p.setVec2("cells", chosen.cells)
	p.setFloat("boxHeight", b.Mesh.BoxHeight)
	p.setVec2("limits", mgl32.Vec2{b.Mesh.Floor, b.Mesh.Ceiling})
	chosen.draw()
	if fittedFrom == nil {
		return nil, nil
	}

	gl.Flush() // so that the driver paints while the edges are found
	return newSilhouette(m.edges.find(drawnMesh{
		points:    fittedFrom.points,
		triangles: m.triangles,
		view:      view,
		floor:     b.Mesh.Floor,
		ceiling:   b.Mesh.Ceiling,
	})), nil
}

// meshFor returns the triangles to draw, and the lattice from which it chose them if it fitted them to the view.
func (m *meshRenderer) meshFor(view camera.View, r *relief, boxHeight float32, d detail) (mesh, *lattice) {
	switch {
	case d.cells != 0 && hasLattice(r.field):
		l := r.lattice(d.cells, boxHeight)
		m.fitted.release()
		m.triangles = l.appendTriangles(m.triangles[:0], view, d.pixels)
		m.fitted = newMesh(image.Pt(l.cells, l.cells), m.triangles)
		return m.fitted, l
	case r.field.HasHoles(), needsFineMesh(r.field):
		return r.ownMesh(), nil
	case m.finest.count == 0:
		m.finest = wholeMesh(image.Pt(finestCells, finestCells))
	}
	return m.finest, nil
}

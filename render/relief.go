package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
)

// boxedField is a height field, and the highest corner of the box in which it stands.
type boxedField struct {
	field *picture.HeightField
	box   mgl32.Vec3
}

func inBoxOf(m *picture.Mesh, field *picture.HeightField) boxedField {
	return boxedField{field, m.Half.Vec3(m.BoxHeight)}
}

// relief is an uploaded height field.
type relief struct {
	boxedField
	// texture has each sample's level, slopes and hatching; see relief.frag.
	texture uint32
	// shifts is 0 unless the field has holes.
	shifts uint32
	// own and lattices are made when first needed. The lattices are by their number of cells.
	own      mesh
	lattices map[int]*lattice
}

// newRelief changes which framebuffer is bound.
func (m *meshRenderer) newRelief(boxed boxedField) *relief {
	field := boxed.field
	levels := newFloatTexture(gl.R32F, gl.NEAREST, field.Size, withoutNaN(field.Levels))
	defer gl.DeleteTextures(1, &levels)
	hatching := m.unhatched
	if field.Hatching != nil {
		hatching = newFloatTexture(gl.R32F, gl.LINEAR, field.HatchingSize, toFloat32(field.Hatching))
		defer gl.DeleteTextures(1, &hatching)
	}
	r := &relief{
		boxedField: boxed,
		texture:    newFloatTexture(gl.RGBA32F, gl.LINEAR, field.Size, nil),
		lattices:   map[int]*lattice{},
	}
	shifts, slopes := m.unshifted, m.unshifted
	if field.HasHoles() {
		r.shifts = newFloatTexture(gl.RG32F, gl.NEAREST, field.Size, field.Shifts)
		shifts = r.shifts
		slopes = newFloatTexture(gl.RG32F, gl.NEAREST, field.Size, field.Slopes)
		defer gl.DeleteTextures(1, &slopes)
	}

	p := m.programs.relief
	p.use()
	p.setTexture("levels", 0, gl.TEXTURE_2D, levels)
	p.setTexture("hatching", 1, gl.TEXTURE_2D, hatching)
	p.setTexture("shifts", 2, gl.TEXTURE_2D, shifts)
	p.setTexture("slopes", 3, gl.TEXTURE_2D, slopes)
	p.setVec2("halfSize", boxed.box.Vec2())
	fillTexture(r.texture, field.Size)
	return r
}

// withoutNaN marks holes as relief.frag expects, since not every driver can test for NaN.
func withoutNaN(levels []float32) []float32 {
	const hole = 1000
	marked := slices.Clone(levels)
	for i, level := range marked {
		if math.IsNaN(float64(level)) {
			marked[i] = hole
		}
	}
	return marked
}

func (r *relief) release() {
	gl.DeleteTextures(1, &r.texture)
	gl.DeleteTextures(1, &r.shifts)
	r.own.release()
}

// needsFineMesh reports whether a field needs more cells than the finest lattice has.
func needsFineMesh(field *picture.HeightField) bool { return field.Cells != image.Point{} }

// hasLattice reports whether a mesh of a field can be fitted to a view. One with holes needs 2ⁿ cells each way.
func hasLattice(field *picture.HeightField) bool {
	cells := field.Size.X - 1
	return !field.HasHoles() || field.Size.X == field.Size.Y && cells&(cells-1) == 0
}

// ownMesh returns all the triangles of a field that has holes or needs a fine mesh.
func (r *relief) ownMesh() mesh {
	switch {
	case r.own.indices != 0:
	case r.field.HasHoles():
		r.own = newMesh(r.field.Size.Sub(image.Pt(1, 1)), r.field.Triangles)
	default:
		r.own = wholeMesh(r.field.Cells)
	}
	return r.own
}

// lattice has so many cells a side, or a vertex for each sample if the field has holes.
func (r *relief) lattice(cells int) *lattice {
	if r.field.HasHoles() {
		cells = r.field.Size.X - 1
	}
	if r.lattices[cells] == nil {
		r.lattices[cells] = newLattice(cells, r.field, r.box)
	}
	return r.lattices[cells]
}

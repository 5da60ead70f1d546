package render

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
	"errorscape/render/internal/gl"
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
	// texture has a [reliefTexel] for each sample.
	texture uint32
	// shifts is 0 unless the field has holes.
	shifts uint32
	// own and lattices are made when first needed. The lattices are by their number of cells.
	own      mesh
	lattices map[int]*lattice
}

// newRelief leaves the textures to [relief.bind], so that a lattice can be measured while they are made.
func newRelief(boxed boxedField) *relief {
	return &relief{boxedField: boxed, lattices: map[int]*lattice{}}
}

// bind has a program read the relief. Unshifted stands in for the shifts of a field that has no holes.
func (r *relief) bind(p *program, unshifted uint32, filter int32) {
	if r.texture == 0 {
		gl.ActiveTexture(gl.TEXTURE0) // which is bound again below
		r.upload(filter)
	}
	p.setTexture("relief", 0, r.texture)
	p.setTexture("shifts", 1, cmp.Or(r.shifts, unshifted))
}

// upload sends the texels a few rows at a time, since all together may be many megabytes.
func (r *relief) upload(filter int32) {
	const rowsAtOnce = 32
	size := r.field.Size
	if r.field.HasHoles() {
		r.shifts = newFloatTexture(gl.RG32F, gl.NEAREST, size, r.field.Shifts)
	}
	r.texture = newFloatTexture(gl.RGBA32F, filter, size, nil)
	texels := make([]reliefTexel, rowsAtOnce*size.X)
	for first := 0; first < size.Y; first += rowsAtOnce {
		rows := min(rowsAtOnce, size.Y-first)
		for i := range rows {
			fillReliefRow(texels[i*size.X:][:size.X], r.field, r.box.Vec2(), first+i)
		}
		gl.TexSubImage2D(int32(first), int32(size.X), int32(rows), gl.RGBA, gl.FLOAT, gl.Bytes(texels))
	}
}

func (r *relief) release() {
	gl.DeleteTexture(r.texture)
	gl.DeleteTexture(r.shifts)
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

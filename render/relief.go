package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// Samples is a surface in a box that spans −1 to 1 in x and y. In each of its grids x varies fastest.
type Samples struct {
	Size image.Point
	// Levels is 0 on the box's floor and 1 at its top. A hole is NaN.
	Levels []float32
	// Cells is those of a mesh along x and y, for a surface that has more detail than the usual mesh holds.
	Cells image.Point
	// The surface is hatched where Margins, which may be nil, is below 0.
	Margins     []float64
	MarginsSize image.Point
	// A surface with holes has a mesh of its own: each sample's shift along x and y, in cells, and three samples for each triangle.
	Shifts    []float32
	Triangles []uint32
}

// Relief is samples made ready for drawing.
type Relief struct {
	texture uint32
	// shifts is 0 unless the relief is patched.
	shifts uint32
	mesh   mesh
	// samples is kept for the lattices, each of which is worked out when its number of cells is first asked for.
	samples  Samples
	lattices map[int]*lattice
}

// NewRelief stores the samples.
func (r *Renderer) NewRelief(s Samples) *Relief {
	const hole = 1000 // as in relief.frag, since not every driver can test for NaN
	numbers := slices.Clone(s.Levels)
	for i, level := range numbers {
		if math.IsNaN(float64(level)) {
			numbers[i] = hole
		}
	}
	levels, hatching, shifts := newFloatTexture(gl.R32F, gl.NEAREST, s.Size, numbers), r.farthest, r.unshifted // farthest is 1 all over
	defer gl.DeleteTextures(1, &levels)
	if s.Margins != nil {
		hatching = newFloatTexture(gl.R32F, gl.LINEAR, s.MarginsSize, convert[float32](s.Margins))
		defer gl.DeleteTextures(1, &hatching)
	}
	relief := &Relief{texture: newFloatTexture(gl.RGBA32F, gl.LINEAR, s.Size, nil), samples: s, lattices: map[int]*lattice{}}
	p := r.relief
	p.use()
	if s.Shifts != nil {
		shifts = newFloatTexture(gl.RG32F, gl.NEAREST, s.Size, s.Shifts)
		relief.shifts, relief.mesh = shifts, newMesh(s.Size.Sub(image.Pt(1, 1)), s.Triangles)
	}
	p.setTexture("levels", 0, gl.TEXTURE_2D, levels)
	p.setTexture("hatching", 1, gl.TEXTURE_2D, hatching)
	p.setTexture("shifts", 2, gl.TEXTURE_2D, shifts)
	fillTexture(relief.texture, s.Size)
	return relief
}

// Patched reports whether the relief has holes cut in its mesh.
func (r *Relief) Patched() bool { return r.shifts != 0 }

// Fine reports whether the relief needs more cells than the usual mesh has.
func (r *Relief) Fine() bool { return r.samples.Cells != image.Point{} }

// ownMesh is that of a patched or a fine relief.
func (r *Relief) ownMesh() mesh {
	if r.mesh.indices == 0 {
		r.mesh = wholeMesh(r.samples.Cells)
	}
	return r.mesh
}

// Fits reports whether a mesh can be fitted to a view of it. A patched one needs 2ⁿ cells each way.
func (r *Relief) Fits() bool {
	size := r.samples.Size
	return !r.Patched() || size.X == size.Y && (size.X-1)&(size.X-2) == 0
}

// Release frees the relief, which may be nil.
func (r *Relief) Release() {
	if r != nil {
		gl.DeleteTextures(1, &r.texture)
		gl.DeleteTextures(1, &r.shifts)
		r.mesh.release()
	}
}

// mesh indexes triangles among a grid of vertices.
type mesh struct {
	cells   mgl32.Vec2
	indices uint32
	count   int32
}

func newMesh(cells image.Point, indices []uint32) mesh {
	m := mesh{cells: mgl32.Vec2{float32(cells.X), float32(cells.Y)}, count: int32(len(indices))}
	gl.GenBuffers(1, &m.indices)
	gl.BindBuffer(gl.ARRAY_BUFFER, m.indices)
	gl.BufferData(gl.ARRAY_BUFFER, 4*len(indices), gl.Ptr(append(indices, 0)), gl.STATIC_DRAW) // gl.Ptr takes no empty slice
	return m
}

func (m *mesh) release() { gl.DeleteBuffers(1, &m.indices) }

func wholeMesh(cells image.Point) mesh {
	side := uint32(cells.X + 1)
	indices := make([]uint32, 0, 6*cells.X*cells.Y+1)
	for row := range uint32(cells.Y) {
		for column := range side - 1 {
			v := row*side + column
			indices = append(indices, v, v+1, v+side, v+side, v+1, v+side+1)
		}
	}
	return newMesh(cells, indices)
}

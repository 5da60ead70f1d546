package picture

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// Mesh is a height field standing in the box.
type Mesh struct {
	Field *HeightField
	// DraftField, if not nil, has fewer samples and takes Field's place in a draft.
	DraftField *HeightField
	// Close, if not nil, is drawn in place of a mesh of the samples. It was made for the view.
	Close *CloseMesh
	// Half is half the box's width along x and y.
	Half mgl32.Vec2
	// BoxHeight is the z of level 1. The mesh is cut off below the z of Floor and above that of Ceiling.
	BoxHeight, Floor, Ceiling float32
	// Cut reports that the mesh does reach past the floor, and past the ceiling. Its rim is striped there.
	Cut [2]bool
}

// Origin returns the x, the y and the level from which the mesh's positions are measured.
func (m *Mesh) Origin() mgl32.Vec3 {
	if m.Close == nil {
		return mgl32.Vec3{}
	}
	return m.Close.Origin
}

// HeightField is evenly spaced samples that span the box. In each of its grids x varies fastest.
type HeightField struct {
	Size image.Point
	// Levels is 0 on the box's floor and 1 at its top. A hole is NaN.
	Levels []float32
	// Cells is how many cells a mesh needs along x and y, or zero if 256 each way are enough.
	Cells image.Point
	// Hatching, if not nil, is a grid of HatchingSize. The surface is hatched where it is below 0.
	Hatching     []float64
	HatchingSize image.Point
	// Shifts, Slopes and Triangles are nil unless the field has holes. Shifts then moves each sample along x and y, in
	// cells, onto a rim. Slopes has its level's change for a cell along each, or zeros if its neighbours tell that.
	// Triangles lists three samples for each triangle that is left.
	Shifts, Slopes []float32
	Triangles      []uint32
}

// HasHoles reports whether the field brings its own triangles.
func (f *HeightField) HasHoles() bool { return f.Shifts != nil }

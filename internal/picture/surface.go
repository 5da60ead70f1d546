package picture

import (
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// Surface is the three-dimensional part of one plot. It stands in a box that spans −1 to 1 in x and y, on z = 0.
type Surface struct {
	// Viewport is the part of the picture that the surface fills, and to which it is clipped.
	Viewport image.Rectangle
	// View projects the box onto the picture's pixels. A parallel view is a map: it is unlit, and nothing is cut off.
	View     camera.View
	Backdrop Backdrop
	// Ribbons are drawn over the backdrop, each over those before it.
	Ribbons []Ribbon
}

// Backdrop is the walls and the mesh. They are most of a frame's cost, and stay the same while paths play.
type Backdrop struct {
	Background color.NRGBA
	// Walls are drawn first, and hide nothing.
	Walls []Wall
	Mesh  Mesh
	// ColourMap is a row of 256 colours, from level 0 to level 1.
	ColourMap *image.RGBA
	// Tint, if not nil, is stretched over the mesh and chooses its colours in place of the level.
	// Its red is a level, its green draws a white line, and its blue paints over with Lost.
	Tint *image.RGBA
	Lost color.NRGBA
	// Contours holds the levels of the contour lines, in rising order.
	Contours []float32
	// LineWidth is the width in pixels of the contours and of the walls' grids.
	LineWidth float32
}

// Equal reports whether two backdrops look the same from any view.
func (b *Backdrop) Equal(other *Backdrop) bool {
	return b.Background == other.Background && slices.Equal(b.Walls, other.Walls) && b.Mesh == other.Mesh &&
		b.ColourMap == other.ColourMap && b.Tint == other.Tint && b.Lost == other.Lost &&
		slices.Equal(b.Contours, other.Contours) && b.LineWidth == other.LineWidth
}

// Mesh is a height field standing in the box.
type Mesh struct {
	Field *HeightField
	// DraftField, if not nil, has fewer samples and takes Field's place in a draft.
	DraftField *HeightField
	// BoxHeight is the z of level 1. The mesh is cut off below the z of Floor and above that of Ceiling.
	BoxHeight, Floor, Ceiling float32
	// Cut reports that the mesh does reach past the floor or the ceiling. Its rim is striped there.
	Cut bool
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
	// Shifts and Triangles are nil unless the field has holes. Shifts then moves each sample along x and y, in cells,
	// onto the rim of a hole, and Triangles lists three samples for each triangle that is left.
	Shifts    []float32
	Triangles []uint32
}

// HasHoles reports whether the field brings its own triangles.
func (f *HeightField) HasHoles() bool { return f.Shifts != nil }

// Wall is a ruled parallelogram: a corner and the two edges that leave it.
type Wall struct {
	Corner, Along, Across mgl32.Vec3
	Grid                  *Lines
	Colour, GridColour    color.NRGBA
}

// Lines is a set of segments in the box.
type Lines struct {
	// Segments has a position for each end, and in the fourth place the time at which a growing line reaches it.
	// That time must not fall from one segment to the next.
	Segments [][2]mgl32.Vec4
}

// Ribbon is an outlined line of constant width on screen. It is dashed where the mesh hides it.
type Ribbon struct {
	Lines *Lines
	// Until is the time up to which the line has grown.
	Until         float32
	Core, Outline color.NRGBA
	// Width includes the outline. Both widths are in pixels.
	Width, OutlineWidth float32
	// HiddenOpacity is the opacity of the dashes.
	HiddenOpacity float32
}

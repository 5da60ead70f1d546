package picture

import (
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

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

// Wall is a ruled parallelogram: a corner and the two edges that leave it.
type Wall struct {
	Corner, Along, Across mgl32.Vec3
	Grid                  *Lines
	Colour, GridColour    color.NRGBA
}

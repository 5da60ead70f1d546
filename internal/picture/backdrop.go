package picture

import (
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Backdrop is the sky, the walls and the mesh. They are most of a frame's cost, and stay the same while paths play.
type Backdrop struct {
	Background color.NRGBA
	Sky        Sky
	// Walls are drawn over the sky, and hide nothing of the mesh.
	Walls []Wall
	Mesh  Mesh
	// ColourMap is a row of evenly spaced colours, from level 0 to level 1. They are not interpolated.
	ColourMap *image.RGBA
	// Tint, if not nil, is stretched over the mesh and has its colours, in place of the colour map.
	Tint *image.RGBA
	// Regions is there whenever Tint is, and says what that is made of.
	Regions *Regions
	// Ink, unless it is the zero value, makes the mesh a line drawing. Its contours, draped lines and hatching are then
	// in this colour, told apart by their widths and not by their tones. It has an outline, and only a faint shade.
	Ink color.NRGBA
	// Lines are draped on the mesh at round values of x and of y.
	Lines    [2]Ruling
	Contours Contours
	// Shadows darkens the mesh where it hides the sky or the light from itself.
	Shadows bool
	Haze    Haze
	// LineWidth is the width in pixels of the contours and of the walls' grids, and the measure of all lines' spacing.
	LineWidth float32
}

// IsDrawing reports whether the mesh is a line drawing.
func (b *Backdrop) IsDrawing() bool { return b.Ink != color.NRGBA{} }

// Equal reports whether two backdrops look the same from any view.
func (b *Backdrop) Equal(other *Backdrop) bool {
	return b.Background == other.Background && b.Sky == other.Sky && slices.Equal(b.Walls, other.Walls) &&
		b.Mesh == other.Mesh && b.ColourMap == other.ColourMap && b.Tint == other.Tint && b.Ink == other.Ink &&
		b.Lines == other.Lines && b.Contours.equal(&other.Contours) &&
		b.Shadows == other.Shadows && b.Haze == other.Haze && b.LineWidth == other.LineWidth
}

// Wall is a ruled parallelogram: a corner and the two edges that leave it.
type Wall struct {
	Corner, Along, Across mgl32.Vec3
	Grid                  *Lines
	Colour, GridColour    color.NRGBA
}

// Ruling is the lines at round values of an axis. They lie at the multiples of Major, and where the view leaves room
// at those of 1, 0.5, 0.1, 0.05 and so on. The zero value has no lines.
type Ruling struct {
	// From and To are the values at the ends of the box.
	From, To float64
	// Major is 1, 2 or 5.
	Major float64
}

// Contours is the ruling of the height.
type Contours struct {
	Ruling
	// Levels is nil unless the scale is logarithmic. It then has the contours that are always drawn, in rising order,
	// and the ruling adds finer ones. From and To are then exponents, and a value is Base times ten to their power.
	Levels []float32
	Base   float64
	// Knee makes the scale linear where the exponent is within ½ of 0, and takes ½ from its size elsewhere.
	Knee bool
	// EachDecade rules every power of ten alike, as the values from 1 to 10.
	EachDecade bool
	// Gaps has levels, each with the gap in levels at which a finer set of contours starts to show there.
	Gaps [8]mgl32.Vec2
	// Lines lists the contours in rising order, on a map or if they are Chosen. Chosen ones are all that is drawn,
	// in place of the ruling.
	Lines  []Contour
	Chosen bool
}

// Contour is one line of equal height.
type Contour struct {
	Level float64
	// Gap is to the next of the coarsest set that has it, and MajorGap that between the major ones there, in levels.
	Gap, MajorGap float64
	// Least is the gap at which a set starts to show there.
	Least float64
	Major bool
}

func (c *Contours) equal(other *Contours) bool {
	return c.Ruling == other.Ruling && slices.Equal(c.Levels, other.Levels) && c.Gaps == other.Gaps &&
		c.Base == other.Base && c.Knee == other.Knee && c.EachDecade == other.EachDecade &&
		c.Chosen == other.Chosen && slices.Equal(c.Lines, other.Lines)
}

// Haze veils what is far from the eye. The zero value is clear air.
type Haze struct {
	// Colour's alpha is the opacity of an endless depth of haze.
	Colour color.NRGBA
	// Start is the depth at which it begins.
	Start float32
}

// Sky is a gradient over the background, by the direction of the line of sight. The zero value is none.
type Sky struct {
	Zenith, Horizon, Nadir color.NRGBA
}

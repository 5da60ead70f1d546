package picture

import (
	"image"
	"image/color"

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

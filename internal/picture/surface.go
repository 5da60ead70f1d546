package picture

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// Surface is the three-dimensional part of one plot. It stands in a box around the z axis, on z = 0.
type Surface struct {
	// Viewport is the part of the picture that the surface fills, and to which it is clipped.
	Viewport image.Rectangle
	// View projects the box onto the picture's pixels. A parallel view is a map: it is unlit, and nothing is cut off.
	View     camera.View
	Backdrop Backdrop
	// Ribbons, Shadows and Balls are drawn over the backdrop in that order, each over those before it.
	Ribbons []Ribbon
	Shadows []Shadow
	Balls   []Ball
}

// Lines is a set of segments in the box.
type Lines struct {
	// Segments has a position for each end, and in the fourth place the time at which a growing line reaches it.
	// That time must not fall from one segment to the next.
	Segments [][2]mgl32.Vec4
}

// Ribbon is an outlined line. It is dashed where the mesh hides it.
type Ribbon struct {
	Lines *Lines
	// Until is the time up to which the line has grown.
	Until         float32
	Core, Outline color.NRGBA
	// Width includes the outline. Both widths are in pixels.
	Width, OutlineWidth float32
	// Growth widens the line near the camera. As it widens it becomes a lit tube.
	Growth Growth
	// Shadow is the opacity of a tube's shadow, where it lies on the mesh.
	Shadow float32
	// Blur is the share of the width over which the edges fade. A blurred line stays flat.
	Blur float32
	// HiddenOpacity is the opacity of the dashes.
	HiddenOpacity float32
	// Thread, unless it is the zero value, is the colour of the hidden parts, which then have no gaps.
	// It is for a picture in which dashes mean something else.
	Thread color.NRGBA
	// Slack is how far under the mesh the line may run, in the box's units, and still not be hidden.
	Slack float32
}

// Growth is how a size on screen grows as the camera nears: at first as perspective has it, and then ever less.
// The zero value keeps the size.
type Growth struct {
	// From is the pixels to a unit of the box at which it begins. Most is the factor that it tends to.
	From, Most float32
}

// At returns the factor where a unit of the box has so many pixels.
func (g Growth) At(scale float32) float32 {
	limit := 1 / max(g.Most, 1)
	far := min(g.From/scale, 1)
	return 1 / float32(math.Sqrt(float64(limit*limit+(1-limit*limit)*far*far)))
}

// Ball is an outlined sphere, which is a circle on screen. It is hollow where the mesh hides it.
type Ball struct {
	Centre mgl32.Vec3
	// Radius includes the outline. Both are in pixels.
	Radius, OutlineWidth float32
	Core, Outline        color.NRGBA
	// Lit runs from 0 for a flat disc to 1 for a sphere in the surface's light.
	Lit    float32
	Hiding Hiding
	// HiddenOpacity is the opacity of a hidden rim.
	HiddenOpacity float32
}

// Hiding is how the mesh hides a ball.
type Hiding uint8

const (
	// NeverHidden is for a ball whose maker has seen to that.
	NeverHidden Hiding = iota
	// HiddenInPart hides what is behind a hill.
	HiddenInPart
	// HiddenWhole goes by the centre alone, as for a dot that is sunk in the mesh.
	HiddenWhole
)

// Shadow is the soft shadow that a sphere casts on the mesh around it.
type Shadow struct {
	Centre mgl32.Vec3
	// Radius is the sphere's, in pixels.
	Radius, Opacity float32
}

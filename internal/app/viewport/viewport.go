// Package viewport describes the window's picture: how the user has arranged it, and how it was last drawn.
package viewport

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/scene"
)

// Viewport is the arrangement of the picture. It is no part of any document, and so stays when another is opened.
type Viewport struct {
	// Size is in pixels.
	Size image.Point
	// Controls shows the buttons and the drawer.
	Controls bool
	// FullPanel lets the panel fill the picture, and hides the plot.
	FullPanel bool
	TextScale float32

	// These are of the last frame. Composition is that frame itself, and nil before the first.
	Layout      figure.Layout
	Pose        camera.Pose
	Composition *figure.Composition
}

// Drawn reports whether there has been a frame.
func (v *Viewport) Drawn() bool { return v.Composition != nil }

// View returns the camera's picture of the plot, as it was last drawn.
func (v *Viewport) View() camera.View { return v.Layout.View(v.Pose) }

// ScaleText makes the picture's text larger by some tenths, or smaller for a negative count.
func (v *Viewport) ScaleText(tenths float32) {
	v.TextScale = mgl32.Clamp(mgl32.Round(v.TextScale+tenths/10, 1), scene.SmallestText, scene.LargestText)
}

// Foot returns the point over which messages stand: in the middle of the plot, and clear of the controls.
func (v *Viewport) Foot() mgl32.Vec2 {
	area := v.Layout.Figure
	if v.FullPanel {
		area = v.Layout.Panel
	}
	return mgl32.Vec2{area.Centre()[0], area.Max[1] - v.Layout.Drawer.H() - 60*v.Layout.ControlUnit}
}

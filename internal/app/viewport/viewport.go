// Package viewport describes the window's picture: how the user has arranged it, and how it was last drawn.
package viewport

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/scene"
)

// Viewport is the arrangement of the picture. It is no part of any document, and so stays when another is opened.
type Viewport struct {
	// Size is in pixels.
	Size   image.Point
	Screen figure.Screen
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
	if v.Layout.Compact {
		return mgl32.Vec2{area.Centre()[0], v.footAbove(area)}
	}
	return mgl32.Vec2{area.Centre()[0], area.Max[1] - v.Layout.Drawer.H() - 60*v.Layout.ControlUnit}
}

// footAbove returns a y that is clear of the controls along the foot of an area.
func (v *Viewport) footAbove(area draw.Rect) float32 {
	foot := area.Max[1]
	for _, controls := range []draw.Rect{v.Layout.FigureControls, v.Layout.PanelControls, v.Layout.Drawer} {
		if controls.Overlaps(area) && controls.Min[1] > area.Min[1] {
			foot = min(foot, controls.Min[1])
		}
	}
	return foot - 8*v.Layout.ControlUnit
}

package panel

import (
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/scene"
)

// drawAxisButtons chooses the axis along which the section panel cuts the surface.
func (p *Panel) drawAxisButtons(w *ui.Widgets, strip *draw.Rect) {
	chosen := p.Editor.Scene().Picture.SectionAxis()
	for axis, along := range [2]string{scene.AlongX, scene.AlongY} {
		choose := func() { p.Editor.Document().Scene.Picture.Along = along }
		w.Choice("section "+along, strip, "Along "+along, "Cut the surface along "+along, axis == chosen, choose)
	}
}

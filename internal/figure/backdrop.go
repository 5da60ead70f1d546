package figure

import (
	"image/color"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
	"errorscape/internal/scene"
)

func (l *plotLayout) backdrop(frame Frame, view camera.View) picture.Backdrop {
	p := l.plot
	b := picture.Backdrop{
		Background: l.pen.Theme.Background,
		Mesh:       p.mesh.Picture,
		ColourMap:  p.colourMap.named(p.Scene.Picture.Colours),
		Lost:       theme.Lost(),
		LineWidth:  l.pen.Unit,
	}
	if frame.Transparent {
		b.Background = color.NRGBA{}
	}
	if p.shows(scene.PartWalls) {
		b.Walls = p.walls.SeenFrom(view.Eye(), l.pen.Theme)
	}
	if p.shows(scene.PartContours) {
		height := l.content.Box.Z
		for _, value := range height.ContourValues() {
			b.Contours = append(b.Contours, float32(height.Fraction(value)))
		}
	}
	if p.basins.shown != nil {
		b.Tint = p.basins.shown.Map
	}
	return b
}

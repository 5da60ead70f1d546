package figure

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

func (l *plotLayout) backdrop(frame Frame, view camera.View) picture.Backdrop {
	p, box := l.plot, &l.content.Box
	b := picture.Backdrop{
		Background: l.pen.Theme.Background,
		Mesh:       p.meshFor(view, frame.Draft),
		ColourMap:  p.colourMap.of(l.heightColours()),
		Shadows:    p.shows(scene.PartShadows),
		LineWidth:  l.pen.Unit,
	}
	if l.pen.Theme.Patterned {
		b.Ink = l.pen.Theme.Ink
	}
	if frame.Transparent {
		b.Background = color.NRGBA{}
	}
	if p.shows(scene.PartWalls) {
		b.Walls = p.walls.SeenFrom(view.Eye(), l.pen.Theme)
	}
	if p.shows(scene.PartLines) {
		b.Lines = [2]picture.Ruling{ruled(&box.X, box.X.Ruling()), ruled(&box.Y, box.Y.Ruling())}
	}
	if p.shows(scene.PartHaze) {
		l.addAir(&b, view, frame.Transparent)
	}
	if basins := p.basins.in(l.pen); basins != nil {
		b.Tint, b.Regions = basins.Tint, basins.Regions
	}
	return b
}

func (l *plotLayout) heightColours() theme.Map {
	return l.pen.Theme.Heights(l.plot.Scene.Picture.Colours)
}

// ruled counts a linear scale in a ruling's units.
func ruled(scale *plot.Scale, r plot.Ruling) picture.Ruling {
	return picture.Ruling{From: scale.Lo / r.Unit, To: scale.Hi / r.Unit, Major: r.Major}
}

// addAir adds haze, which thickens as the camera comes near, while a sky takes the place of the page and the walls.
// A picture of the whole plot thus keeps a plain page, and its colours.
func (l *plotLayout) addAir(b *picture.Backdrop, view camera.View, transparent bool) {
	const thinnest, thickest = 0.07, 0.42
	sky := l.pen.Theme.Sky()
	near := l.nearness(view)
	b.Haze = picture.Haze{
		Colour: theme.Fade(sky.Haze, (thinnest+(thickest-thinnest)*near)*(1-view.Parallel)),
		Start:  max(view.Depth(mgl32.Vec3{0, 0, plot.BoxHeight / 2})-1.4*near, 0),
	}
	if near == 0 || transparent {
		return
	}
	page := b.Background
	b.Sky = picture.Sky{
		Zenith:  theme.Mix(page, sky.Zenith, near),
		Horizon: theme.Mix(page, sky.Horizon, near),
		Nadir:   theme.Mix(page, sky.Nadir, near),
	}
	for i := range b.Walls {
		wall := &b.Walls[i]
		wall.Colour = theme.Fade(wall.Colour, 1-near)
		wall.GridColour = theme.Mix(wall.GridColour, theme.Fade(l.pen.Theme.Axis, 0.3), near)
	}
}

// nearness is 0 for a map or a view of the whole box. It rises to 1 as the eye nears the box, or a long lens seems to.
func (l *plotLayout) nearness(view camera.View) float32 {
	eye, half := view.Eye(), l.content.Box.Half
	gap := mgl32.Vec3{
		max(mgl32.Abs(eye[0])-half[0], 0),
		max(mgl32.Abs(eye[1])-half[1], 0),
		max(eye[2]-plot.BoxHeight, 0),
	}.Len()
	// This is the length that fills the picture at that distance, through a lens that is not too wide.
	seen := gap * min(min(l.viewport.W(), l.viewport.H())/view.Focal(), 0.75)
	return camera.Ease((0.9-seen)/0.6) * (1 - view.Parallel)
}

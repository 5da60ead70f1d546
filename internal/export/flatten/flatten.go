// Package flatten turns a picture into one display list, for a file of vectors. A lit mesh becomes one image, with the
// sky and the soft shadows. Walls, ribbons and balls become shapes, which the renderer's depths hide as on screen.
package flatten

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/export/flatten/contourmap"
	"errorscape/internal/picture"
)

// Rasteriser hands over a picture's pixels in bands, from the top down.
type Rasteriser func(p *picture.Picture, receive func(band *image.RGBA) error) error

// Picture returns a list that paints all of a picture but its background, in the picture's pixels.
func Picture(p *picture.Picture, rasterise Rasteriser) (draw.List, error) {
	maps := make([]draw.List, len(p.Surfaces))
	isMap := make([]bool, len(p.Surfaces))
	var lit []picture.Surface
	for i := range p.Surfaces {
		if maps[i], isMap[i] = contourmap.Mesh(&p.Surfaces[i]); !isMap[i] {
			lit = append(lit, p.Surfaces[i])
		}
	}
	meshes, err := rasteriseMeshes(p.Size, lit, rasterise)
	if err != nil {
		return nil, err
	}
	var list draw.List
	for i := range p.Surfaces {
		s := &p.Surfaces[i]
		if ground := s.Backdrop.Background; ground != p.Background {
			list = append(list, draw.Fill{Shape: draw.RoundedRect{Rect: rectOf(s.Viewport)}, Paint: ground})
		}
		if isMap[i] {
			list = append(list, surface(s, newSight(s, nil), maps[i]))
		} else {
			list = append(list, surface(s, newSight(s, meshes.depths), meshes.within(s.Viewport)))
		}
	}
	return append(list, p.Overlay...), nil
}

// surface paints a surface around its mesh.
func surface(s *picture.Surface, sight *sight, mesh draw.List) draw.Op {
	var list draw.List
	if walls := s.Backdrop.Walls; hasSky(s) {
		list = slices.Concat(mesh, grids(sight, walls, s.Backdrop.LineWidth, sight.clearOfMesh))
	} else {
		list = slices.Concat(faces(sight, walls), grids(sight, walls, s.Backdrop.LineWidth, nil), mesh)
	}
	light := newLight(s.View)
	for _, r := range s.Ribbons {
		if !isSoft(r) {
			list = append(list, ribbon(sight, light, r)...)
		}
	}
	for _, b := range uncovered(sight, s.Balls) {
		list = append(list, ball(sight, light, b)...)
	}
	return draw.Clip{Rect: rectOf(s.Viewport), List: list}
}

func rectOf(r image.Rectangle) draw.Rect {
	return draw.Rect{
		Min: mgl32.Vec2{float32(r.Min.X), float32(r.Min.Y)},
		Max: mgl32.Vec2{float32(r.Max.X), float32(r.Max.Y)},
	}
}

package flatten

import (
	"image"
	"image/color"
	imagedraw "image/draw"

	"errorscape/internal/draw"
	"errorscape/internal/picture"
)

// meshes is the pixels of a picture's lit meshes, on a transparent ground.
type meshes struct{ colours, depths *image.RGBA }

func rasteriseMeshes(size image.Point, surfaces []picture.Surface, rasterise Rasteriser) (m meshes, err error) {
	if len(surfaces) == 0 {
		return m, nil
	}
	p := picture.Picture{Size: size}
	for i := range surfaces {
		p.Surfaces = append(p.Surfaces, softParts(&surfaces[i]))
	}
	if m.colours, err = pixelsOf(p, rasterise); err != nil {
		return m, err
	}
	p.DepthsOnly = true
	m.depths, err = pixelsOf(p, rasterise)
	return m, err
}

func hasSky(s *picture.Surface) bool { return s.Backdrop.Sky != picture.Sky{} }

func isSoft(r picture.Ribbon) bool { return r.Blur > 0 }

// softParts keeps what has no sharp outline of its own: the mesh, the shadows, and any sky with the walls' tint on it.
func softParts(s *picture.Surface) picture.Surface {
	soft := picture.Surface{Viewport: s.Viewport, View: s.View, Backdrop: s.Backdrop, Shadows: s.Shadows}
	soft.Backdrop.Background = color.NRGBA{}
	soft.Backdrop.Walls = nil
	if hasSky(s) {
		noGrid := &picture.Lines{}
		for _, wall := range s.Backdrop.Walls {
			wall.Grid = noGrid
			soft.Backdrop.Walls = append(soft.Backdrop.Walls, wall)
		}
	}
	sight := newSight(s, nil)
	for _, r := range s.Ribbons {
		switch {
		case isSoft(r):
			soft.Ribbons = append(soft.Ribbons, r)
		case r.Shadow > 0 && becomesTube(sight, r):
			r.Core = color.NRGBA{}
			r.Outline = color.NRGBA{}
			r.HiddenOpacity = 0
			soft.Ribbons = append(soft.Ribbons, r)
		}
	}
	return soft
}

// pixelsOf joins a picture's bands.
func pixelsOf(p picture.Picture, rasterise Rasteriser) (pixels *image.RGBA, err error) {
	whole := image.Rectangle{Max: p.Size}
	err = rasterise(&p, func(band *image.RGBA) error {
		if band.Rect == whole {
			pixels = band
			return nil
		}
		if pixels == nil {
			pixels = image.NewRGBA(whole)
		}
		imagedraw.Draw(pixels, band.Rect, band, band.Rect.Min, imagedraw.Src)
		return nil
	})
	return pixels, err
}

// within returns the image of one viewport, cropped to what is not transparent. If all is, it returns nothing.
func (m meshes) within(viewport image.Rectangle) draw.List {
	viewport = viewport.Intersect(m.colours.Rect)
	var covered image.Rectangle
	for y := viewport.Min.Y; y < viewport.Max.Y; y++ {
		left, right := viewport.Min.X, viewport.Max.X
		row := m.colours.Pix[m.colours.PixOffset(0, y):]
		for left < right && row[4*left+3] == 0 {
			left++
		}
		for left < right && row[4*right-1] == 0 {
			right--
		}
		covered = covered.Union(image.Rect(left, y, right, y+1))
	}
	if covered.Empty() {
		return nil
	}
	const border = 1 // pixel, so that a viewer smooths the outermost ones as it does the rest of the edge
	covered = covered.Inset(-border).Intersect(viewport)
	return draw.List{draw.Image{Rect: rectOf(covered), Pixels: m.colours.SubImage(covered).(*image.RGBA)}}
}

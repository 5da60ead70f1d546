package overlay

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// GradientField returns the arrows that point downhill all over the surface.
func GradientField(c *Context) picture.Ribbon {
	return picture.Ribbon{
		Lines:        c.Mesh.Downhill(),
		Until:        1,
		Core:         theme.Fade(theme.Highlight(), 0.9),
		Outline:      theme.Fade(theme.PathOutline(), 0.5),
		Width:        2.9 * c.Pen.Unit,
		OutlineWidth: 0.8 * c.Pen.Unit,
	}
}

// Ribbons returns the shadows of the projected paths, and then the trails. A draft may have fewer segments.
func (p Paths) Ribbons(draft bool) (ribbons []picture.Ribbon) {
	width := p.ribbonWidth()
	for _, path := range p.Order {
		if !p.Plot.Paths[path].Projected {
			continue
		}
		ribbons = append(ribbons, picture.Ribbon{
			Lines:         p.footprint(path),
			Until:         float32(p.Step),
			Core:          theme.Fade(p.Plot.Colour(path), 0.45),
			Outline:       theme.Fade(theme.PathOutline(), 0.25),
			Width:         0.62 * width,
			OutlineWidth:  0.12 * width,
			HiddenOpacity: 0.4,
		})
	}
	coarse := p.coarseWillDo(draft)
	for _, path := range p.Order {
		lines := p.Plot.Trails[path].FineLines
		if coarse {
			lines = p.Plot.Trails[path].CoarseLines
		}
		ribbons = append(ribbons, picture.Ribbon{
			Lines:         lines,
			Until:         float32(p.Step),
			Core:          p.Plot.Colour(path),
			Outline:       theme.PathOutline(),
			Width:         width,
			OutlineWidth:  0.19 * width,
			HiddenOpacity: hiddenOpacity,
		})
	}
	return ribbons
}

// ribbonWidth is less in a crowd.
func (p Paths) ribbonWidth() float32 {
	if len(p.Order) > 4 {
		return 4.6 * p.Pen.Unit
	}
	return 5.8 * p.Pen.Unit
}

// coarseWillDo reports whether the error of the coarse trails would not show, even in the nearest part of the box.
func (p Paths) coarseWillDo(draft bool) bool {
	allowedPixels := float32(0.15)
	if draft {
		allowedPixels = 1
	}
	nearest := p.View.Depth(mgl32.Vec3{0, 0, plot.BoxHeight / 2}) - 1.5
	return plot.CoarseError*p.View.Focal() <= allowedPixels*max(nearest, 0.5)
}

func (p Paths) footprint(path int) *picture.Lines {
	footprints := p.cache().footprints
	if footprints[path] == nil {
		footprints[path] = &picture.Lines{Segments: p.terrain().Footprint(p.Plot.Paths[path])}
	}
	return footprints[path]
}

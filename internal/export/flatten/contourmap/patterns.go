package contourmap

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/halftone"
	"errorscape/internal/draw/theme"
)

// patterns hatches each region, with thinner lines where it is paler.
func (p *painter) patterns(paleness []float32) (list draw.List) {
	const steps = 4
	r := p.Regions
	for index, pattern := range r.Patterns {
		covered := p.covered(index, index)
		for step := range steps {
			middle := float32(step) / steps
			part := p.mesh.field(func(i int) float32 {
				return min(covered[i], 0.5/steps-mgl32.Abs(paleness[i]-middle))
			})
			shade := theme.Mix(r.Colours[index], r.Pale, middle)
			if area := p.mesh.areas(part, []float32{0}, p.rough)[0]; shade.G < 255 {
				list = append(list, p.pattern(area, pattern, 1-float32(shade.G)/255)...)
			}
		}
	}
	return list
}

// pattern makes a share of an area black. Like the grid of regions, it is stretched over the box.
func (p *painter) pattern(area draw.Path, pattern halftone.Pattern, share float32) draw.List {
	lines := float32(p.Regions.Side-1) / p.Regions.Pitch
	if pattern.Coarse {
		lines /= 2
	}
	normal := func(degrees float32) mgl32.Vec2 {
		sin, cos := math.Sincos(float64(mgl32.DegToRad(degrees)))
		return mgl32.Vec2{float32(-sin) / p.Mesh.Half[0], float32(cos) / p.Mesh.Half[1]}.Mul(lines / 2)
	}
	across, along := normal(pattern.Angle), normal(pattern.Angle+90)
	path := p.stripes(area, across)
	switch pattern.Kind {
	case halftone.Crossed:
		path = append(path, p.stripes(area, along)...)
	case halftone.Dots:
		path = p.dots(path, along)
	}
	if path == nil {
		return nil
	}
	width := pattern.Width(share) * p.projection.scale() / across.Len()
	return draw.List{draw.Stroke{Shape: path, Paint: p.Ink, Width: width, RoundCaps: pattern.Kind == halftone.Dots}}
}

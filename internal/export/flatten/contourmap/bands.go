package contourmap

import (
	"image/color"
	"math"

	"errorscape/internal/draw"
)

// mostBands leaves steps of colour that the eye does not find.
const mostBands = 128

// belowAll is the threshold that the whole of a mesh is above.
const belowAll = -math.MaxFloat32

// bands paints the colour map. Each band covers all that is above its lower edge, so no seam can show between two.
func (p *painter) bands() (list draw.List) {
	count := p.bandCount()
	var thresholds []float32
	var paints []color.NRGBA
	for i := range count {
		paint := p.colourAt((float32(i) + 0.5) / float32(count))
		if i == 0 || paint != paints[len(paints)-1] {
			paints = append(paints, paint)
			thresholds = append(thresholds, float32(i)/float32(count)-p.projection.origin[2])
		}
	}
	thresholds[0] = belowAll
	return p.layers(p.mesh.rises, thresholds, paints)
}

// layers fills where a field is above each threshold.
func (p *painter) layers(field, thresholds []float32, paints []color.NRGBA) (list draw.List) {
	for i, area := range p.mesh.areas(field, thresholds, p.rough) {
		if area != nil {
			list = append(list, draw.Fill{Shape: area, Paint: paints[i]})
		}
	}
	return list
}

// bandCount is lower on a rough surface, whose bands are too narrow to tell apart.
func (p *painter) bandCount() int {
	const fewest, mostCrossings = 12, 400_000
	m, floor := p.mesh, -p.projection.origin[2]
	var crossings float32 // of triangles, by the edge of an average band
	for c := m.corners; len(c) > 0; c = c[3:] {
		a, b, c := m.rises[c[0]], m.rises[c[1]], m.rises[c[2]]
		crossings += max(min(max(a, b, c), floor+1)-max(min(a, b, c), floor), 0)
	}
	return int(min(max(mostCrossings/p.coarseness/crossings, fewest), mostBands))
}

func (p *painter) colourAt(level float32) color.NRGBA {
	row := p.ColourMap
	entries := float32(row.Rect.Dx())
	return color.NRGBA(row.RGBAAt(int(min(max(level*entries, 0), entries-1)), 0))
}

// brightness is that of the ground at a vertex, from 0 to 1.
func (p *painter) brightness(vertex int32) float32 {
	ground := p.colourAt(p.projection.origin[2] + p.mesh.rises[vertex])
	if p.Tint != nil {
		shares, last := p.mesh.shares[vertex], vec2(p.Tint.Rect.Size()).Sub([2]float32{1, 1})
		ground = color.NRGBA(p.Tint.RGBAAt(int(shares[0]*last[0]+0.5), int(shares[1]*last[1]+0.5)))
	}
	return (0.3*float32(ground.R) + 0.59*float32(ground.G) + 0.11*float32(ground.B)) / 255
}

package contourmap

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

// These are the marks of marks.glsl.

func grey(shade, opacity float32) color.NRGBA {
	value := uint8(255*shade + 0.5)
	return color.NRGBA{R: value, G: value, B: value, A: uint8(255*opacity + 0.5)}
}

// cuts covers what lies under the floor and over the ceiling.
func (p *painter) cuts() (list draw.List) {
	rises := p.mesh.rises
	if p.Mesh.Cut[0] {
		beyond := p.mesh.field(func(i int) float32 { return p.projection.lowest - rises[i] })
		list = append(list, p.cut(beyond, false)...)
	}
	if p.Mesh.Cut[1] {
		beyond := p.mesh.field(func(i int) float32 { return rises[i] - p.projection.highest })
		list = append(list, p.cut(beyond, true)...)
	}
	return list
}

// cut marks where a field is positive. Basins keep their colours there.
func (p *painter) cut(beyond []float32, over bool) (list draw.List) {
	ground, stripe := theme.Cut(over)
	var area draw.Path
	edge := line{width: 1.2 * p.LineWidth, within: p.fine, paintAt: plainPaint(grey(0.25, 0.8))}
	p.mesh.trace(beyond, []float32{0}, func(_ int, r ring) {
		p.fine.add(&area, r)
		edge.add(r)
	})
	if area != nil && p.Tint == nil {
		list = append(list, draw.Fill{Shape: area, Paint: ground})
		list = append(list, p.stripes(area, mgl32.Vec2{22, -22}, 1.4, stripe)...)
	}
	return append(list, edge.strokes()...)
}

// hatching stripes where a unit is dead, in white on dark ground, and draws a line round that.
func (p *painter) hatching() (list draw.List) {
	field := p.Mesh.Field
	if field.Hatching == nil {
		return nil
	}
	const opacity, stripeOpacity = 0.62, 0.6 * 0.62
	m, margins := p.mesh, grid[float64]{field.HatchingSize, field.Hatching}
	inside := m.field(func(i int) float32 { return -margins.at(m.shares[i]) })
	for _, ink := range []struct{ shade, side float32 }{{1, -1}, {0.1, 1}} {
		part := m.field(func(i int) float32 { return min(inside[i], ink.side*(p.brightness(int32(i))-0.5)) })
		area := m.areas(part, []float32{0}, p.fine)[0]
		list = append(list, p.stripes(area, mgl32.Vec2{13, 13}, 1.2, grey(ink.shade, stripeOpacity))...)
	}
	border := line{width: 1.6 * p.LineWidth, within: p.fine}
	border.paintAt = func(edge int32, _ color.NRGBA) color.NRGBA {
		if p.brightness(m.corners[edge]) < 0.5 {
			return grey(1, opacity)
		}
		return grey(0.1, opacity)
	}
	m.trace(inside, []float32{0}, func(_ int, r ring) { border.add(r) })
	return append(list, border.strokes()...)
}

// stripes fills an area with lines, half way between the whole values of a place's dot product with across.
func (p *painter) stripes(area draw.Path, across mgl32.Vec2, widths float32, paint color.NRGBA) draw.List {
	count := func(pixel mgl32.Vec2) float64 {
		return float64(across.Dot(p.projection.origin.Vec2())) + float64(across.Dot(p.projection.offset(pixel))) - 0.5
	}
	crossings := map[int][]mgl32.Vec2{}
	for _, contour := range area {
		for i, from := range contour.Points {
			to := contour.Points[(i+1)%len(contour.Points)]
			a, b := count(from), count(to)
			for stripe := math.Ceil(min(a, b)); stripe < max(a, b); stripe++ {
				at := from.Add(to.Sub(from).Mul(float32((stripe - a) / (b - a))))
				crossings[int(stripe)] = append(crossings[int(stripe)], at)
			}
		}
	}
	along := p.projection.perY.Mul(across[0]).Sub(p.projection.perX.Mul(across[1]))
	var path draw.Path
	for _, stripe := range slices.Sorted(maps.Keys(crossings)) {
		points := crossings[stripe]
		slices.SortFunc(points, func(a, b mgl32.Vec2) int { return cmp.Compare(a.Dot(along), b.Dot(along)) })
		for ends := range slices.Chunk(points, 2) {
			path = append(path, draw.Contour{Points: ends})
		}
	}
	if path == nil {
		return nil
	}
	return draw.List{draw.Stroke{Shape: path, Paint: paint, Width: widths * p.LineWidth}}
}

package contourmap

import (
	"image"
	"image/color"
	"math"
	"slices"

	"errorscape/internal/draw"
)

// regions paints the basins. Each colour covers those after it too, so no seam can show between two.
func (p *painter) regions() (list draw.List) {
	r := p.Regions
	cell := (p.Mesh.Half[0] + p.Mesh.Half[1]) * p.projection.scale() / float32(r.Side-1)
	border := line{width: r.BorderWidth * cell, within: p.rough, paintAt: plainPaint(r.Border)}
	for index, paint := range r.Colours {
		var area draw.Path
		p.mesh.trace(p.covered(index, len(r.Colours)), []float32{0}, func(_ int, r ring) {
			r.relax()
			p.rough.add(&area, r)
			border.add(r)
		})
		if area != nil {
			list = append(list, draw.Fill{Shape: area, Paint: paint})
		}
	}
	samples := grid[float32]{image.Pt(r.Side, r.Side), r.Paleness}
	paleness := p.mesh.field(func(i int) float32 { return samples.at(p.mesh.shares[i]) })
	if r.Patterns != nil {
		return slices.Concat(p.bands(), p.patterns(paleness), border.strokes())
	}
	return slices.Concat(list, p.veils(paleness, r.Pale), border.strokes())
}

// covered is positive where the index of a region's colour is from one value to another.
func (p *painter) covered(first, last int) []float32 {
	r := p.Regions
	samples := grid[float32]{image.Pt(r.Side, r.Side), slices.Repeat([]float32{-1}, len(r.Paints))}
	for i, own := range r.Paints {
		if int(own) >= first && int(own) <= last {
			samples.values[i] = 1
		}
	}
	samples = samples.blurred()
	return p.mesh.field(func(i int) float32 { return samples.at(p.mesh.shares[i]) })
}

// veils lie over each other, until they let through just the share that each place keeps.
func (p *painter) veils(paleness []float32, paint color.NRGBA) draw.List {
	const steps = 24
	var thresholds []float32
	var veils []color.NRGBA
	for i := range steps - 1 {
		thresholds = append(thresholds, (float32(i)+0.5)/steps)
		paint.A = uint8(math.Round(255 / float64(steps-i)))
		veils = append(veils, paint)
	}
	return p.layers(paleness, thresholds, veils)
}

// blurred takes the stairs out of the edges in a fine grid. A coarse one keeps its single samples.
func (g grid[T]) blurred() grid[T] {
	const coarsest = 512
	if g.size.X < coarsest {
		return g
	}
	blurred := grid[T]{g.size, make([]T, len(g.values))}
	for y := range g.size.Y {
		for x := range g.size.X {
			blurred.values[y*g.size.X+x] = g.around(image.Pt(x, y), image.Pt(1, 1))
		}
	}
	return blurred
}

// relax evens out what is left of the stairs, by moving each point towards its neighbours a few times.
func (r ring) relax() {
	const passes = 8
	for range passes {
		before := r[len(r)-1].pixel
		for i, point := range r {
			if !point.onRim {
				r[i].pixel = before.Add(r[(i+1)%len(r)].pixel).Mul(0.25).Add(point.pixel.Mul(0.5))
			}
			before = point.pixel
		}
	}
}

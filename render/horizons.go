package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
	"errorscape/shaders"
)

const shadowSide = shaders.ShadowSide

// shadowGrid is a mesh's heights, from which to find how much it hides of the sky and of the light. Both vary
// continuously with the heights and with the light's direction, so that neither flickers.
type shadowGrid struct {
	// cell is the distance between samples along x and y.
	cell mgl32.Vec2
	// heights lie between the box's floor and ceiling. A hole is on the floor, where it hides nothing.
	heights []float32
	// solid is 0 in a hole and 1 elsewhere, and weights is the same smoothed.
	solid, weights []float32
}

func newShadowGrid(c shadowCaster) *shadowGrid {
	g := &shadowGrid{
		cell:    c.half.Mul(2.0 / (shadowSide - 1)),
		heights: make([]float32, shadowSide*shadowSide),
		solid:   make([]float32, shadowSide*shadowSide),
	}
	for i := range g.heights {
		height := c.boxHeight * levelAt(c.field, i%shadowSide, i/shadowSide, shadowSide-1)
		g.heights[i] = c.floor
		if !math.IsNaN(float64(height)) {
			g.heights[i] = mgl32.Clamp(height, c.floor, c.ceiling)
			g.solid[i] = 1
		}
	}
	g.weights = smoothed(g.solid)
	return g
}

// levelAt interpolates a field at a vertex of a grid that has so many cells a side.
func levelAt(field *picture.HeightField, x, y, cells int) float32 {
	cell := func(i, samples int) (index int, share float32) {
		index = min(i*(samples-1)/cells, samples-2)
		return index, float32(i*(samples-1)-index*cells) / float32(cells)
	}
	columns := field.Size.X
	column, u := cell(x, columns)
	row, v := cell(y, field.Size.Y)
	h := field.Levels[row*columns+column:]
	near := h[0] + u*(h[1]-h[0])
	far := h[columns] + u*(h[columns+1]-h[columns])
	return near + v*(far-near)
}

// occlusion returns for each sample the share of the sky that the surface hides: 0 on a plane of any slope, and
// nearly 1 at the bottom of a deep pit. It looks both ways along the rows, the columns and the diagonals.
func (g *shadowGrid) occlusion() []float32 {
	const last = shadowSide - 1
	hidden := make([]float32, len(g.heights))
	diagonal := g.cell.Len()
	for i := range shadowSide {
		g.addOcclusion(hidden, i*shadowSide, 1, shadowSide, g.cell[0])
		g.addOcclusion(hidden, i, shadowSide, shadowSide, g.cell[1])
		g.addOcclusion(hidden, i, shadowSide+1, shadowSide-i, diagonal)
		g.addOcclusion(hidden, i, shadowSide-1, i+1, diagonal)
		if i > 0 {
			g.addOcclusion(hidden, i*shadowSide, shadowSide+1, shadowSide-i, diagonal)
			g.addOcclusion(hidden, i*shadowSide+last, shadowSide-1, shadowSide-i, diagonal)
		}
	}
	return g.blurred(hidden)
}

// addOcclusion adds a quarter of what is hidden along a line of so many samples, which are a distance apart.
func (g *shadowGrid) addOcclusion(hidden []float32, first, stride, count int, apart float32) {
	if count < 3 {
		return
	}
	var forwards, backwards, behind, ahead [shadowSide]float32
	for i := range count {
		forwards[i] = g.heights[first+i*stride] / apart
		backwards[count-1-i] = forwards[i]
	}
	findHorizons(behind[:count], forwards[:count])
	findHorizons(ahead[:count], backwards[:count])
	for i := range count {
		inner := min(max(i, 1), count-2) // since an end has no horizon on one side
		hidden[first+i*stride] += max(behind[inner]+ahead[count-1-inner], 0) / 8
	}
}

// findHorizons gives each height of a profile but the first the sine of the angle up to the horizon behind it.
// The samples are 1 apart. Only the convex hull of those passed can form a horizon (Timonen and Westerholm 2010).
func findHorizons(sines, heights []float32) {
	type point struct{ at, height float32 }
	var hull [shadowSide]point
	hull[0] = point{0, heights[0]}
	top := 0
	for i := 1; i < len(heights); i++ {
		here := point{float32(i), heights[i]}
		rise, run := hull[top].height-here.height, here.at-hull[top].at
		for ; top > 0; top-- {
			nextRise, nextRun := hull[top-1].height-here.height, here.at-hull[top-1].at
			if nextRise*run < rise*nextRun {
				break
			}
			rise, run = nextRise, nextRun
		}
		sines[i] = rise / float32(math.Sqrt(float64(rise*rise+run*run)))
		top++
		hull[top] = here
	}
}

// shadow returns for each sample the share of a broad light that the surface hides. The light is taken as three
// lamps, one above the other. A sweep away from them carries the upper edge of each one's shadow from row to row.
func (g *shadowGrid) shadow(light mgl32.Vec3) []float32 {
	// The rows lie across the axis along which the light passes more samples.
	towards := mgl32.Vec2{light[0] / g.cell[0], light[1] / g.cell[1]}
	along, across, stride, aside := towards[0], towards[1], 1, shadowSide
	if mgl32.Abs(across) > mgl32.Abs(along) {
		along, across, stride, aside = across, along, aside, stride
	}
	s := sweep{stride: stride, aside: aside, slant: mgl32.Abs(across / along)}
	if along > 0 {
		s.first += (shadowSide - 1) * stride
		s.stride = -stride
	}
	if across > 0 {
		s.first += (shadowSide - 1) * aside
		s.aside = -aside
	}

	hidden := make([]float32, len(g.heights))
	steepnesses := [...]float32{0.5, 0.75, 1.1}
	for _, steepness := range steepnesses {
		s.addShadow(hidden, g.heights, steepness*light[2]/mgl32.Abs(along), 1/float32(len(steepnesses)))
	}
	return g.blurred(hidden)
}

// sweep is an order of the samples in which each comes after those between it and the light.
type sweep struct {
	// stride leads from a row to the next, and aside along a row.
	first, stride, aside int
	// slant is how many samples a ray moves along the rows, from one to the next. It is at most 1.
	slant float32
}

// addShadow adds a share of the shadow of a lamp whose rays drop so far from row to row.
func (s sweep) addShadow(hidden, heights []float32, drop, share float32) {
	const penumbra = 0.05 // the depth under its upper edge at which a shadow is whole
	var edge [shadowSide]float32
	for i := range edge {
		edge[i] = heights[s.first+i*s.aside]
	}
	for row := 1; row < shadowSide; row++ {
		at := s.first + row*s.stride
		beside := heights[at] + drop // a ray that enters from the side of the box is in no shadow
		for i, before := range edge {
			arriving := before + s.slant*(beside-before) - drop
			if depth := arriving - heights[at]; depth > 0 {
				hidden[at] += share * depth / (depth + penumbra)
				edge[i] = arriving
			} else {
				edge[i] = heights[at]
			}
			beside = before
			at += s.aside
		}
	}
}

// blurred averages each value with its neighbours'. Holes take their values from their rims, and give none.
func (g *shadowGrid) blurred(values []float32) []float32 {
	for i, solid := range g.solid {
		values[i] *= solid
	}
	sums := smoothed(values)
	for i, weight := range g.weights {
		if weight > 0 {
			sums[i] /= weight
		}
	}
	return sums
}

// smoothed convolves a grid with the kernel 1, 2, 1 along each axis. Beyond its edges it takes zeros.
func smoothed(values []float32) []float32 {
	sums := make([]float32, len(values))
	for start := 0; start < len(values); start += shadowSide {
		row := values[start:][:shadowSide]
		for x, value := range row {
			sum := 2 * value
			if x > 0 {
				sum += row[x-1]
			}
			if x < shadowSide-1 {
				sum += row[x+1]
			}
			at := start + x
			sums[at] += 2 * sum
			if at >= shadowSide {
				sums[at-shadowSide] += sum
			}
			if at+shadowSide < len(sums) {
				sums[at+shadowSide] += sum
			}
		}
	}
	return sums
}

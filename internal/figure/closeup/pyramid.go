package closeup

import (
	"image"
	"math"
	"math/bits"

	"errorscape/internal/plot"
)

// extent is the range of some heights or slopes, and whether there is a hole among them.
type extent struct {
	lo, hi float32
	holed  bool
}

func emptyExtent() extent { return extent{lo: math.MaxFloat32, hi: -math.MaxFloat32} }

func (e *extent) add(height float32) {
	if height < e.lo {
		e.lo = height
	}
	if height > e.hi {
		e.hi = height
	}
	e.holed = e.holed || math.IsNaN(float64(height))
}

func (e *extent) join(other extent) {
	if !other.empty() {
		e.add(other.lo)
		e.add(other.hi)
	}
	e.holed = e.holed || other.holed
}

func (e *extent) empty() bool { return e.lo > e.hi }

// pyramid has the extent of a terrain's samples in square blocks. Its layer n has 2ⁿ blocks each way.
// It tells of peaks, pits and holes that lie between the corners of a diamond.
type pyramid [layers][]extent

const layers = 8

func newPyramid(terrain *plot.Terrain) (p pyramid) {
	for layer := range p {
		p[layer] = make([]extent, 1<<(2*layer))
		for i := range p[layer] {
			p[layer][i] = emptyExtent()
		}
	}
	p.addSamples(terrain)
	for layer := layers - 1; layer > 0; layer-- {
		for i, block := range p[layer] {
			column, row := i&(1<<layer-1), i>>layer
			p[layer-1][row/2<<(layer-1)+column/2].join(block)
		}
	}
	return p
}

func (p *pyramid) addSamples(terrain *plot.Terrain) {
	const blocks = 1 << (layers - 1)
	size := terrain.Grid.Size()
	blockOf := func(sample, samples int) int { return min(sample*blocks/(samples-1), blocks-1) }
	columns := make([]int, size.X)
	for x := range columns {
		columns[x] = blockOf(x, size.X)
	}
	for y := range size.Y {
		row := p[layers-1][blockOf(y, size.Y)*blocks:]
		for x, level := range terrain.Levels[y*size.X:][:size.X] {
			row[columns[x]].add(plot.BoxHeight * level)
		}
	}
}

// around returns the extent of the samples within a step of a vertex. It is empty if that is finer than any block.
func (p *pyramid) around(at image.Point, step int) extent {
	found := emptyExtent()
	layer := bits.TrailingZeros(uint(side / step))
	if layer >= layers {
		return found
	}
	last := 1<<layer - 1
	for row := max(at.Y/step-1, 0); row <= min(at.Y/step, last); row++ {
		for column := max(at.X/step-1, 0); column <= min(at.X/step, last); column++ {
			found.join(p[layer][row<<layer+column])
		}
	}
	return found
}

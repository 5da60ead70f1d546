package basins

import (
	"image"
	"math"
	"slices"

	"errorscape/internal/draw/halftone"
	"errorscape/internal/draw/theme"
	"errorscape/internal/plot"
)

// chooseFills gives the lowest minima a fill each. Each of the rest takes the one that it borders least.
func chooseFills(b *plot.Basins, palette []theme.Fill) []theme.Fill {
	if len(b.Minima) <= len(palette) {
		return palette[:len(b.Minima)]
	}
	lowerNeighbours := make([][]int16, len(b.Minima))
	eachBorder(b, func(first, second int) {
		lower, higher := min(b.Reached[first], b.Reached[second]), max(b.Reached[first], b.Reached[second])
		if lower >= 0 {
			lowerNeighbours[higher] = append(lowerNeighbours[higher], lower)
		}
	})
	choices := make([]int, len(b.Minima))
	fills := make([]theme.Fill, len(b.Minima))
	uses := make([]int, len(palette))
	for rank, neighbours := range lowerNeighbours {
		costs := slices.Clone(uses)
		for _, neighbour := range neighbours {
			costs[choices[neighbour]] += len(b.Minima) // more than any colour's uses
		}
		choices[rank] = slices.Index(costs, slices.Min(costs))
		fills[rank] = palette[choices[rank]]
		uses[choices[rank]]++
	}
	return fills
}

// eachBorder visits each pair of neighbouring starts that lead to different minima.
func eachBorder(b *plot.Basins, visit func(first, second int)) {
	for row := range b.Side {
		for i := row * b.Side; i < (row+1)*b.Side; i++ {
			if i > row*b.Side && b.Reached[i-1] != b.Reached[i] {
				visit(i-1, i)
			}
			if row > 0 && b.Reached[i-b.Side] != b.Reached[i] {
				visit(i-b.Side, i)
			}
		}
	}
}

// paleness is how far a colour fades for a run that ends so much of the box's height above its minimum.
func paleness(excess float32) float32 { return 0.85 * float32(math.Sqrt(float64(min(excess, 1)))) }

func (c coloured) fillOf(reached int16, excess float32) theme.Fill {
	switch reached {
	case plot.Lost:
		return c.palette.Lost
	case plot.Stranded:
		return c.palette.Stranded
	case plot.Unsorted:
		return c.palette.Unsorted
	}
	fill := c.fills[reached]
	fill.Colour = theme.Mix(fill.Colour, c.palette.Unarrived, paleness(excess))
	return fill
}

func (c coloured) tint(borderCover []float32) *image.RGBA {
	border := float32(0.8)
	if c.patterned {
		border = 8 // so that all that it touches is black
	}
	tint := image.NewRGBA(image.Rect(0, 0, c.Side, c.Side))
	for i, cover := range borderCover {
		colour := c.fillOf(c.Reached[i], c.Excess[i]).Colour
		if cover > 0 {
			colour = theme.Mix(colour, c.palette.Border, min(border*min(cover, 1), 1))
		}
		copy(tint.Pix[4*i:], []uint8{colour.R, colour.G, colour.B, colour.A})
	}
	if !c.patterned {
		return tint
	}
	const side = 1281
	screen := halftone.Screen{Size: image.Pt(side, side), Pitch: (side - 1) / c.hatchLines, Upwards: true}
	screen.Pattern = func(start int) halftone.Pattern { return c.fillOf(c.Reached[start], 0).Pattern }
	return screen.Of(tint)
}

// borderCover returns how much of each start's pixel a soft line between the basins covers. A coarse map has no lines,
// which would be smears, and nor has a chaotic one, which would have nothing else.
func (c coloured) borderCover() []float32 {
	const coarsest = 512
	cover := make([]float32, len(c.Reached))
	if c.Side < coarsest {
		return cover
	}
	borders := 0
	eachBorder(c.Basins, func(first, second int) {
		borders++
		for _, i := range [2]int{first, second} {
			column, row := i%c.Side, i/c.Side
			for y := max(row-1, 0); y <= min(row+1, c.Side-1); y++ {
				for x := max(column-1, 0); x <= min(column+1, c.Side-1); x++ {
					cover[y*c.Side+x] += 1.0 / 8
				}
			}
		}
	})
	if borders > len(cover)/16 {
		clear(cover)
	}
	return cover
}

package plot

import (
	"math"

	"errorscape/internal/source"
)

// rimHeights returns the heights at some places on the rims of a grid's holes.
func (s Surface) rimHeights(g Grid) (heights []float64) {
	const most = 60
	columns := len(g.X)
	var crossings [][2]int // a sample in a hole, and one beside it that is not
	for i, own := range g.Heights {
		for _, next := range []int{i + 1, i + columns} {
			switch {
			case next >= len(g.Heights) || next == i+1 && next%columns == 0:
			case math.IsNaN(own) && !math.IsNaN(g.Heights[next]):
				crossings = append(crossings, [2]int{i, next})
			case !math.IsNaN(own) && math.IsNaN(g.Heights[next]):
				crossings = append(crossings, [2]int{next, i})
			}
		}
	}
	height := s.Height()
	for i := 0; i < len(crossings); i += 1 + len(crossings)/most {
		_, rim := g.rimBetween(height, crossings[i][0], crossings[i][1])
		heights = append(heights, rim)
	}
	return heights
}

// rimBetween finds the rim on the way from a sample in a hole to one outside it: the share of the way, and its height.
func (g Grid) rimBetween(height source.HeightFunc, inside, outside int) (share, rim float64) {
	columns := len(g.X)
	at := func(share float64) float64 {
		x := mix(g.X[inside%columns], g.X[outside%columns], share)
		y := mix(g.Y[inside/columns], g.Y[outside/columns], share)
		return height(x, y)
	}
	share = bisect(1, 0, 22, func(share float64) bool { return !math.IsNaN(at(share)) })
	return share, at(share)
}

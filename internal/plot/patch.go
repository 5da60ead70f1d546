package plot

import (
	"math"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// Patch is a mesh of a grid's samples that has holes cut in it. Its samples are those
// of the grid, but that the ones just inside a hole have moved onto its rim.
type Patch struct {
	Levels []float32
	// Shifts has each sample's move along x and y, in cells.
	Shifts []float32
	// Triangles has three samples for each triangle that is left.
	Triangles []uint32
}

// Patch makes a patch of the terrain, unless it is whole. With torn, no triangle joins a height beyond one end of the
// box to one near the other, as it would across a pole that has a sign on each side.
func (t *Terrain) Patch(surface Surface, torn bool) (patch Patch, needed bool) {
	if !surface.MayHaveHoles() || !torn && !slices.ContainsFunc(t.Levels, isHole) {
		return patch, false
	}
	columns, rows := len(t.Grid.X), len(t.Grid.Y)
	patch = Patch{Levels: slices.Clone(t.Levels), Shifts: make([]float32, 2*len(t.Levels))}
	parallel.Each(rows, func(row int) {
		height := surface.Height()
		for column := range columns {
			if i := row*columns + column; isHole(t.Levels[i]) {
				patch.Shifts[2*i], patch.Shifts[2*i+1], patch.Levels[i] = t.rim(height, column, row)
			}
		}
	})
	for row := range rows - 1 {
		for v := row * columns; v < (row+1)*columns-1; v++ {
			patch.addTriangle(v, v+1, v+columns, torn)
			patch.addTriangle(v+columns, v+1, v+columns+1, torn)
		}
	}
	return patch, true
}

func isHole(level float32) bool { return math.IsNaN(float64(level)) }

// addTriangle leaves out one that has a corner in a hole, or that would cross a tear.
func (p *Patch) addTriangle(a, b, c int, torn bool) {
	lo := min(p.Levels[a], p.Levels[b], p.Levels[c])
	hi := max(p.Levels[a], p.Levels[b], p.Levels[c])
	acrossPole := lo < 0 && hi > 0.75 || lo < 0.25 && hi > 1
	if isHole(lo) || torn && acrossPole {
		return
	}
	p.Triangles = append(p.Triangles, uint32(a), uint32(b), uint32(c))
}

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

// rim finds the nearest point of a hole's rim on the way from a sample to its eight neighbours.
// Its level is NaN if they are all in the hole.
func (t *Terrain) rim(height source.HeightFunc, column, row int) (dx, dy, level float32) {
	g := t.Grid
	nearest := math.Inf(1)
	level = float32(math.NaN())
	for i := range 9 {
		across, up := i%3-1, i/3-1
		c, r := column+across, row+up
		if c < 0 || c >= len(g.X) || r < 0 || r >= len(g.Y) || math.IsNaN(g.Heights[r*len(g.X)+c]) {
			continue
		}
		share, rim := g.rimBetween(height, row*len(g.X)+column, r*len(g.X)+c)
		if distance := share * math.Hypot(float64(across), float64(up)); distance < nearest {
			nearest = distance
			level = t.level(rim)
			dx, dy = float32(share)*float32(across), float32(share)*float32(up)
		}
	}
	return dx, dy, level
}

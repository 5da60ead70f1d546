package plot

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"errorscape/internal/parallel"
)

// Patch is a mesh of a grid's samples with true edges: where the surface meets a hole or a pole, and where it leaves
// the box steeply. The last samples before each such rim have moved out onto it, and the cells across a hole or a pole
// are left out. A sample has one side to serve, so the rims on both sides of a pole are whole however close they are.
type Patch struct {
	Levels []float32
	// Shifts has each sample's move along x and y, in cells.
	Shifts []float32
	// Slopes has the level's change for a cell along x and y, of each sample near a rim. The others have zeros.
	Slopes []float32
	// Triangles has three samples for each triangle that is left.
	Triangles []uint32
}

// steepCut is the change of level over a cell past which a straight line misplaces where the surface leaves the box.
const steepCut = 0.1

// Patch makes a patch of the terrain, unless its plain mesh will do. Poles is as in the surface's [Span].
func (t *Terrain) Patch(surface Surface, poles [2]bool) (patch Patch, needed bool) {
	return t.patch(surface, poles, math.MaxInt)
}

// RoughPatch is a [Terrain.Patch] that does not hold a window up. Where the rims are very long it leaves them ragged.
func (t *Terrain) RoughPatch(surface Surface, poles [2]bool) (patch Patch, needed bool) {
	const mostByRims = 4000 // each takes about a hundred heights
	return t.patch(surface, poles, mostByRims)
}

// patch moves no sample if more than so many are by a rim.
func (t *Terrain) patch(surface Surface, poles [2]bool, mostByRims int) (patch Patch, needed bool) {
	// Only an exact surface has anything between its samples that they do not tell.
	exact := surface.properties().Singular && t.Grid.Meshable()
	kinds := poleKinds{odd: poles[0] && poles[1], even: exact && (poles[0] || poles[1])}
	walled := exact && t.cutSteeply()
	if !surface.MayHaveHoles() || !walled && !kinds.odd && !kinds.even && !slices.ContainsFunc(t.Levels, isHole) {
		return patch, false
	}
	p := patcher{terrain: t, surface: surface, kinds: kinds, columns: len(t.Grid.X), rows: len(t.Grid.Y)}
	p.fillPinholes()
	p.findBrokenCells()
	if !walled && !slices.Contains(p.broken, true) && !slices.ContainsFunc(t.Levels, isHole) {
		return patch, false
	}
	byRims, count := p.samplesByRims()
	if count > mostByRims {
		clear(byRims)
	}
	patch = p.movedOntoRims(byRims)
	patch.Slopes = p.slopesByRims(patch.Shifts)
	patch.Triangles = make([]uint32, 0, 6*len(p.broken))
	for cell, broken := range p.broken {
		if !broken && cell%p.columns < p.columns-1 && cell/p.columns < p.rows-1 {
			v, above := uint32(cell), uint32(cell+p.columns)
			patch.Triangles = append(patch.Triangles, v, v+1, above, above, v+1, above+1)
		}
	}
	return patch, true
}

func isHole(level float32) bool { return math.IsNaN(float64(level)) }

// spans reports whether a level is neither over the ceiling, under the floor nor in a hole.
func (b *Box) spans(level float32) bool {
	return BoxHeight*level >= b.Floor() && BoxHeight*level <= b.Ceiling()
}

// cutSteeply reports whether the samples anywhere leave the box by a [steepCut].
func (t *Terrain) cutSteeply() bool {
	if t.Clipped == [2]bool{} {
		return false
	}
	columns := len(t.Grid.X)
	steep := func(a, b float32) bool { return max(a-b, b-a) > steepCut && t.spans(a) != t.spans(b) }
	for i, level := range t.Levels {
		if i%columns > 0 && steep(level, t.Levels[i-1]) || i >= columns && steep(level, t.Levels[i-columns]) {
			return true
		}
	}
	return false
}

// patcher holds a patch while it is made.
type patcher struct {
	terrain       *Terrain
	surface       Surface
	kinds         poleKinds
	columns, rows int
	// levels is the terrain's, with its pinholes filled.
	levels []float32
	// broken marks, by their first corners, the cells that a hole or a pole crosses.
	broken []bool
}

// eachSample shares the samples among the cores.
func (p *patcher) eachSample(visit func(f rimFinder, column, row int)) {
	parallel.Each(p.rows, func(row int) {
		f := rimFinder{terrain: p.terrain, height: p.surface.Height(), poleKinds: p.kinds}
		for column := range p.columns {
			visit(f, column, row)
		}
	})
}

// within yields the samples of a square, from its first corner, as far as that is in the grid.
func (p *patcher) within(left, low, side int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := max(low, 0); row < min(low+side, p.rows); row++ {
			for column := max(left, 0); column < min(left+side, p.columns); column++ {
				if !yield(row*p.columns + column) {
					return
				}
			}
		}
	}
}

// around reports whether any sample of a square that begins just before one meets a condition.
func (p *patcher) around(column, row, side int, meets func(i int) bool) bool {
	for i := range p.within(column-1, row-1, side) {
		if meets(i) {
			return true
		}
	}
	return false
}

// fillPinholes gives a level to each sample that is undefined only at its very point or line, as sin(x)/x is at 0.
func (p *patcher) fillPinholes() {
	given := p.terrain.Levels
	p.levels = slices.Clone(given)
	defined := func(i int) bool { return !isHole(given[i]) }
	p.eachSample(func(f rimFinder, column, row int) {
		if i := row*p.columns + column; !defined(i) && p.around(column, row, 3, defined) {
			p.levels[i] = f.limitAt(sampleAt(column, row))
		}
	})
}

// poleAfter returns the kind of pole, if any, between a sample and the next along an axis.
func (p *patcher) poleAfter(f rimFinder, column, row, axis int) (kind poleKinds) {
	i, stride := row*p.columns+column, p.terrain.Grid.stride(axis)
	place, count := [2]int{column, row}[axis], [2]int{p.columns, p.rows}[axis]
	if place+1 == count {
		return kind
	}
	from, to := sampleAt(column, row), sampleAt(column+1-axis, row+axis)
	first, last := p.levels[i], p.levels[i+stride]
	_, kind.odd = f.oddPole(from, to, first, last)
	// The samples lead up to an even pole steeply from both sides, as far as the grid has any there.
	gentleBefore := place > 0 && mgl32.Abs(first-p.levels[i-stride]) < slightestStep
	gentleAfter := place+2 < count && mgl32.Abs(last-p.levels[i+2*stride]) < slightestStep
	if !kind.odd && !gentleBefore && !gentleAfter {
		_, kind.even = f.evenPole(from, to, first, last)
	}
	return kind
}

// findBrokenCells also narrows the kinds of pole to look for to those that it meets.
func (p *patcher) findBrokenCells() {
	// right and up have the poles on the sides that leave each sample.
	right, up := make([]poleKinds, len(p.levels)), make([]poleKinds, len(p.levels))
	if p.kinds.odd || p.kinds.even {
		p.eachSample(func(f rimFinder, column, row int) {
			right[row*p.columns+column] = p.poleAfter(f, column, row, 0)
			up[row*p.columns+column] = p.poleAfter(f, column, row, 1)
		})
	}
	p.kinds = poleKinds{}
	p.broken = make([]bool, len(p.levels))
	for row := range p.rows - 1 {
		for i := row * p.columns; i < (row+1)*p.columns-1; i++ {
			above := i + p.columns
			p.broken[i] = isHole(p.levels[i] + p.levels[i+1] + p.levels[above] + p.levels[above+1])
			for _, side := range [...]poleKinds{right[i], right[above], up[i], up[i+1]} {
				p.broken[i] = p.broken[i] || side.odd || side.even
				p.kinds = poleKinds{odd: p.kinds.odd || side.odd, even: p.kinds.even || side.even}
			}
		}
	}
}

// samplesByRims marks each corner of a broken cell, and each sample in the box that is next to one beyond it.
func (p *patcher) samplesByRims() (marks []bool, count int) {
	marks = make([]bool, len(p.levels))
	broken := func(i int) bool { return p.broken[i] }
	beyond := func(i int) bool { return !p.terrain.spans(p.levels[i]) }
	p.eachSample(func(_ rimFinder, column, row int) {
		i := row*p.columns + column
		byCut := !beyond(i) && p.around(column, row, 3, beyond)
		marks[i] = !isHole(p.levels[i]) && (byCut || p.around(column, row, 2, broken))
	})
	for _, marked := range marks {
		if marked {
			count++
		}
	}
	return marks, count
}

// movedOntoRims moves the samples that are marked.
func (p *patcher) movedOntoRims(marks []bool) Patch {
	patch := Patch{Levels: slices.Clone(p.levels), Shifts: make([]float32, 2*len(p.levels))}
	p.eachSample(func(f rimFinder, column, row int) {
		i := row*p.columns + column
		if !marks[i] {
			return
		}
		if shift, level, found := f.nearestRim(sampleAt(column, row), p.levels[i]); found {
			patch.Shifts[2*i], patch.Shifts[2*i+1] = float32(shift[0]), float32(shift[1])
			patch.Levels[i] = level
		}
	})
	return patch
}

// slopesByRims measures the slope at each sample near one that has moved. Differences between samples would streak a
// wall there, as they lie now nearer to the rim and now further.
func (p *patcher) slopesByRims(shifts []float32) []float32 {
	const reach = 2
	near := make([]bool, len(p.levels))
	for i := range near {
		if shifts[2*i] != 0 || shifts[2*i+1] != 0 {
			for other := range p.within(i%p.columns-reach, i/p.columns-reach, 2*reach+1) {
				near[other] = true
			}
		}
	}
	slopes := make([]float32, len(shifts))
	p.eachSample(func(f rimFinder, column, row int) {
		if i := row*p.columns + column; near[i] {
			shift := mgl64.Vec2{float64(shifts[2*i]), float64(shifts[2*i+1])}
			slopes[2*i], slopes[2*i+1] = f.slopeBefore(sampleAt(column, row), shift).Elem()
		}
	})
	return slopes
}

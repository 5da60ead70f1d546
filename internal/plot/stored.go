package plot

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/files/gridfile"
)

// smoothSamples is how many a side a surface needs to show no facets.
const smoothSamples = 257

// countsFor is enough samples to draw a stored grid smoothly. If its own are evenly spaced and all there, they are among them.
func countsFor(g *gridfile.Grid) (counts []int) {
	if slices.ContainsFunc(g.Heights, math.IsNaN) { // whose mesh can then be fitted to a view
		return slices.Repeat([]int{sideWithin(4*max(len(g.X), len(g.Y)), smoothSamples, 2*smoothSamples-1)}, 2)
	}
	for _, own := range [][]float64{g.X, g.Y} {
		narrowest := math.Inf(1)
		for i := 1; i < len(own); i++ {
			narrowest = min(narrowest, own[i]-own[i-1])
		}
		cells := max(int(min(math.Round((own[len(own)-1]-own[0])/narrowest), 1024)), len(own)-1)
		counts = append(counts, cells*((smoothSamples-2)/cells+1)+1)
	}
	return counts
}

func (g Grid) stored() *gridfile.Grid { return &gridfile.Grid{X: g.X, Y: g.Y, Heights: g.Heights} }

// storedSurface is smooth on the scale that it is drawn on.
func storedSurface(g *gridfile.Grid, log bool) Surface {
	if log {
		g = g.InLogarithms(decade(small(thinned(g.Heights))))
	}
	return Surface{stored: g, function: g, params: make([]float64, 2), y: 1}
}

// Smoothed is what to draw of a surface's samples. A model is too costly to ask again, so it becomes the smooth surface through them.
func (s Surface) Smoothed(grid Grid, log bool) (Surface, Grid) {
	if s.slice == nil {
		return s, grid
	}
	s = storedSurface(grid.stored(), log)
	if counts := countsFor(s.stored); counts[0]*counts[1] > len(grid.Heights) {
		grid = Grid{X: samples([]float64{grid.X[0], grid.X[len(grid.X)-1]}, counts[0]), Y: samples([]float64{grid.Y[0], grid.Y[len(grid.Y)-1]}, counts[1])}
		grid.Heights = s.Sample(grid)
	}
	return s, grid
}

// Near is the point of the surface at x and y. Of a surface that has only samples it is the nearest of those, so its height is a true one.
func (s Surface) Near(x, y float64) (p Point) {
	if s.stored == nil {
		return Point{x, y, s.Height()(x, y)}
	}
	p.X, p.Y, p.Loss = s.stored.Nearest(x, y)
	return p
}

// Footprint is the shadow on the terrain of a path that floats, as segments like those of its [Trail].
func (t *Terrain) Footprint(path Path) (segments [][2]mgl32.Vec4) {
	var last mgl32.Vec4
	longest, down := finest, false
	for step := range path.Steps() {
		longest += float64(t.stepLength(path.Points[step], path.Points[step+1])) / mostSegments
	}
	for step := range path.Steps() {
		from, to := path.Points[step], path.Points[step+1]
		from.Loss, to.Loss = t.Z.Hi, t.Z.Hi
		enter, leave := t.clipStep(from, to)
		pieces := max(1, math.Ceil(float64(t.stepLength(from, to))/longest))
		for piece := 0.0; piece <= pieces && enter <= leave; piece++ {
			share := mix(enter, leave, piece/pieces)
			at := t.Place(Point{mix(from.X, to.X, share), mix(from.Y, to.Y, share), from.Loss})
			at[2] = t.elevation(at[0], at[1])
			switch end := at.Vec4(float32(float64(step) + share)); {
			case !t.holds(at) || !down:
				last, down = end, t.holds(at)
			case at.Sub(last.Vec3()).Len() >= shortest:
				segments, last = append(segments, [2]mgl32.Vec4{last, end}), end
			}
		}
		down = down && leave == 1
	}
	return segments
}

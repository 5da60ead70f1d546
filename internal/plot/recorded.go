package plot

import (
	"math"

	"errorscape/internal/files/gridfile"
)

// recordedPath is one of a stored grid's. With no losses of its own, or with the surface's, it lies on the surface.
func recordedPath(surface Surface, own gridfile.Path) Path {
	path := Path{Name: own.Name, Recorded: true, surface: surface, inPlane: true, asked: len(own.Steps) - 1}
	path.Floats = len(own.Steps[0]) > 2
	for _, step := range own.Steps {
		point := Point{step[0], step[1], surface.stored.At(step[0], step[1])}
		if path.Floats {
			onSurface := math.Abs(step[2]-point.Loss) <= 1e-6*math.Abs(step[2])
			path.Projected = path.Projected || !onSurface
			point.Loss = step[2]
		}
		path.Points = append(path.Points, point)
		path.losses = append(path.losses, point.Loss)
	}
	if path.Projected {
		path.passages = storedPassages(surface.stored, path.Points)
	}
	return path
}

// storedPassages has no model to ask, so it leaves every step unknown that is long enough to cross a visible hill.
func storedPassages(g *gridfile.Grid, points []Point) []passage {
	const longest = 1.0 / 32 // of the grid
	width, depth := g.X[len(g.X)-1]-g.X[0], g.Y[len(g.Y)-1]-g.Y[0]
	passages := make([]passage, len(points)-1)
	for step := range passages {
		from, to := points[step], points[step+1]
		passages[step].unknown = math.Hypot((to.X-from.X)/width, (to.Y-from.Y)/depth) > longest
	}
	return passages
}

// marks is the steps after the first that get a dot for being known: both ends of each gap, and a file's own
// steps. Of a great many of those, it has only the ones whose dots would not hide the line.
func (p *pen) marks() (steps []int) {
	const few, most, apart = 64, 400, 0.025
	if !p.Recorded && !p.HasGaps() {
		return nil
	}
	for step := 1; step <= p.Steps() && len(steps) < most; step++ {
		hasRoom := p.Steps() <= few || p.lengths[step-1] > apart
		if p.Recorded && hasRoom || p.Unknown(step-1) || p.Unknown(step) {
			steps = append(steps, step)
		}
	}
	return steps
}

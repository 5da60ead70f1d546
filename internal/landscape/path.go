package landscape

import (
	"slices"

	"errorscape/internal/scene"
	"errorscape/nn"
)

// Point is a path's place in the plane and its true loss.
type Point struct {
	X, Y, Loss float64
}

// Values is x, y and the loss, in the order of the axes.
func (p Point) Values() [3]float64 { return [3]float64{p.X, p.Y, p.Loss} }

// Path is a run of descent. Point 0 is its start, and a path that diverges
// ends with its last finite point.
type Path struct {
	Points   []Point
	Diverged bool
}

// At is the point after so many steps, or the last one.
func (p Path) At(step int) (point Point, reached int) {
	reached = min(step, len(p.Points)-1)
	return p.Points[reached], reached
}

// Paths runs all of a scene's paths.
func Paths(s scene.Scene) []Path {
	paths := make([]Path, len(s.Paths))
	inParallel(len(paths), func(i int) { paths[i] = Descend(s, s.Paths[i]) })
	return paths
}

// Descend runs one path. It trains every parameter that isn't frozen, not only the plane's two.
func Descend(s scene.Scene, from scene.Path) Path {
	surface := NewSurface(s)
	start := slices.Clone(surface.params)
	start[surface.x], start[surface.y] = from.Start[0], from.Start[1]

	path := Path{Points: make([]Point, 0, s.Training.Steps+1)}
	stop := s.Descent().Run(surface.task, start, s.Training.Steps, func(params []float64, loss float64) {
		path.Points = append(path.Points, Point{params[surface.x], params[surface.y], loss})
	})
	if len(path.Points) == 0 {
		path.Points = []Point{{from.Start[0], from.Start[1], surface.Height()(from.Start[0], from.Start[1])}}
	}
	path.Diverged = stop == nn.Diverged
	return path
}

// HiddenParameters counts the parameters that train but are on neither axis.
// If there are any, a path leaves the surface, which holds them at their start.
func HiddenParameters(s scene.Scene) (count int) {
	surface, descent := NewSurface(s), s.Descent()
	for i := range surface.params {
		if descent.Trains(i) && i != surface.x && i != surface.y {
			count++
		}
	}
	return count
}

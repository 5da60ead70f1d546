package tables

import (
	"errors"
	"math"
	"slices"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// Sampling is how [Sample] comes by its numbers.
type Sampling struct {
	RunPaths func(loaded.Scene) (*plot.Landscape, error)
	// Heights fills in the landscape's own grid for one of its surfaces.
	Heights func(*plot.Landscape, plot.Surface) (plot.Grid, error)
	// Interpolate is for a surface that is made of samples, which otherwise gives those same samples.
	Interpolate bool
}

// Sample returns the grid of a scene with one surface.
func Sample(s loaded.Scene, how Sampling) (Grid, error) {
	path := max(s.Picture.Path-1, 0)
	step := GridStep(s)
	if s.Surface.OneVariable() {
		s.Surface.Grid = []int{s.Surface.Grid[0], 2}
	}
	// A grid that takes no paths along needs them only as far as its own step.
	if !s.Traits().RecordsPaths {
		s, path = trainedTo(s, path, int(math.Ceil(step)))
	}
	land, err := how.RunPaths(s)
	if err != nil {
		return Grid{}, err
	}
	heights, err := how.heightsAt(land, path, step)
	if err != nil {
		return Grid{}, err
	}
	grid := Grid{Grid: heights, Description: Describe(land, heights), Paths: pathsWithGrid(land)}
	grid.Line = lineAt(land, heights.X)
	return grid, nil
}

// lineAt samples each curve of a landscape's chart, the shown one first. It is nil if there is no chart.
func lineAt(land *plot.Landscape, xs []float64) (line gridfile.Metrics) {
	chart, _ := land.Chart()
	for _, series := range slices.Concat(chart.Heights, chart.Rates) {
		known, _ := land.KnownSamples()
		own := series.Samples.Table()
		saved := &gridfile.Grid{X: xs, Names: own.Names, Remarks: own.Remarks}
		saved.Names[0] = land.AxisNames()[0]
		saved.Computed = [2]int{max(known.Samples()[0], 2), 1}
		for _, x := range xs {
			saved.Heights = append(saved.Heights, series.Samples.At(x, 0))
		}
		if own.Metric() == known.Metric() {
			line = slices.Insert(line, 0, saved)
		} else {
			line = append(line, saved)
		}
	}
	return line
}

func (how Sampling) heightsAt(land *plot.Landscape, path int, step float64) (plot.Grid, error) {
	if known, found := land.KnownSamples(); found && !how.Interpolate {
		if len(known.Heights) == 0 {
			const reason = "the grid has no samples in these ranges; --grid interpolates between them"
			return plot.Grid{}, scene.Invalid(errors.New(reason))
		}
		return plot.Grid{X: known.X, Y: known.Y, Heights: known.Heights}, nil
	}
	surface := land.Surface(path, step)
	grid, err := how.Heights(land, surface)
	if err != nil {
		return plot.Grid{}, err
	}
	if land.Scene.Surface.OneVariable() {
		return plot.Grid{X: grid.X, Heights: grid.Heights[:len(grid.X)]}, nil
	}
	return grid, surface.Check(grid)
}

// pathsWithGrid is the selected path of a surface from files, so that its grid opens with it. If the files have
// several runs, the others follow.
func pathsWithGrid(land *plot.Landscape) (paths []plot.Path) {
	s := land.Scene
	selected, several := max(s.Picture.Path-1, 0), s.Paths.RunOf(len(s.Paths)) > 1
	for i, path := range land.Paths {
		if several && !path.Recorded {
			path.Name = path.Descent.Optimizer.String()
		}
		switch {
		case !s.Traits().RecordsPaths || path.Failed(0):
		case i == selected:
			paths = slices.Insert(paths, 0, path)
		case several && path.Recorded:
			paths = append(paths, path)
		}
	}
	return paths
}

// GridStep is the step at which a moving surface is saved. Unlike a picture's, it is the first by default.
func GridStep(s loaded.Scene) float64 {
	if s.Picture.Step != nil {
		return *s.Picture.Step
	}
	return float64(max(s.Lesson.Cycle-1, 0))
}

// trainedTo trains no further than the surface at a path's step needs. It returns the path's new index.
func trainedTo(s loaded.Scene, path, step int) (loaded.Scene, int) {
	scheduled := func(p scene.Path) bool { return s.Training.ScheduleOf(p).Shape != nn.Constant }
	if s.Surface.X.Range != nil && s.Surface.YRange() != nil && !slices.ContainsFunc(s.Paths, scheduled) {
		s.Training.Steps = 0 // only the choice of ranges and a schedule depend on the whole run
	}
	s.Training.Steps = max(s.Training.Steps, step)
	if scene.CheckEffort(len(s.Paths), s.Training.Steps) != nil {
		s.Paths = s.Paths[path : path+1]
		return s, 0
	}
	return s, path
}

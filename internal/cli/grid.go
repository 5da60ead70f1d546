package cli

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"errorscape/internal/export"
	"errorscape/internal/export/tables"
	"errorscape/internal/loaded"
	"errorscape/internal/platform/offscreen"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/cache"
	"errorscape/internal/source/gpu"
	"errorscape/nn"
)

func gridCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "grid [SOURCE] -o FILE",
		Short:   "Save the heights as .csv or .npz",
		Example: "  errorscape grid -o heights.csv --x -5:5 --grid 101x51",
	}
	c := newCall(cmd, scene.InGrid)
	c.requireOutput(export.Formats(export.Grids))
	return c.withSource(defaultSource, func(s loaded.Scene) error {
		land, heights, err := sampleGrid(c, s)
		if err != nil {
			return err
		}
		grid := tables.Grid{Grid: heights, Description: tables.Describe(land, heights), Paths: pathsWithGrid(land)}
		return c.write(func(w io.Writer) error { return c.output.format.WriteGrid(w, grid) })
	})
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

// sampleGrid gives a surface that is made of samples those same samples, unless others are asked for.
func sampleGrid(c *call, s loaded.Scene) (*plot.Landscape, plot.Grid, error) {
	path := max(s.Picture.Path-1, 0)
	step := gridStep(s)
	if s.Surface.OneVariable() {
		s.Surface.Grid = []int{s.Surface.Grid[0], 2}
	}
	// A grid that takes no paths along needs them only as far as its own step.
	if !s.Traits().RecordsPaths {
		s, path = trainedTo(s, path, int(math.Ceil(step)))
	}
	land, err := runPaths(c.console, s)
	if err != nil {
		return nil, plot.Grid{}, err
	}
	if known, found := land.KnownSamples(); found && !c.given.has("grid") {
		if len(known.Heights) == 0 {
			const reason = "the grid has no samples in these ranges; --grid interpolates between them"
			return nil, plot.Grid{}, scene.Invalid(errors.New(reason))
		}
		return land, plot.Grid{X: known.X, Y: known.Y, Heights: known.Heights}, nil
	}
	surface := land.Surface(path, step)
	grid, err := computeHeights(c, land, surface)
	if err == nil && s.Surface.OneVariable() {
		return land, plot.Grid{X: grid.X, Heights: grid.Heights[:len(grid.X)]}, nil
	}
	if err != nil {
		return nil, plot.Grid{}, err
	}
	return land, grid, surface.Check(grid)
}

// gridStep is the step at which a moving surface is saved. Unlike a picture's, it is the first by default.
func gridStep(s loaded.Scene) float64 {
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

// computeHeights starts OpenGL only if a shader is worth that, and needs it only if one is asked for by name.
func computeHeights(c *call, land *plot.Landscape, surface plot.Surface) (plot.Grid, error) {
	backend, grid := c.drawing.backend, plot.NewGrid(land.Scene.Surface)
	var sampler source.Sampler = source.CPUSampler{}
	if surface.Shades(backend, grid, source.NotStarted) {
		release, err := offscreen.Open()
		switch {
		case err == nil:
			defer release()
			shaders := gpu.NewSampler(backend)
			defer shaders.Release()
			sampler = shaders
		case backend == source.Auto:
			c.console.note("There is no OpenGL 4.1 here, so the CPU computes the heights.")
		default:
			return grid, err
		}
	}
	grid, err := land.Sample(c.console.job("heights"), cache.Wrap(sampler), surface, grid)
	if text, found := sampler.Mismatch(); found {
		c.console.note(text)
	}
	return grid, err
}

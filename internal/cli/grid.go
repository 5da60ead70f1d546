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
	"errorscape/internal/source/heights"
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
	selected, several := max(s.Picture.Path-1, 0), s.RunOf(len(s.Paths)) > 1
	for i, path := range land.Paths {
		if several && !path.Recorded {
			path.Name = path.Descent.Optimizer.String()
		}
		switch {
		case !s.HasFiles() || path.Failed(0):
		case i == selected:
			paths = slices.Insert(paths, 0, path)
		case several && path.Recorded:
			paths = append(paths, path)
		}
	}
	return paths
}

// sampleGrid gives a stored grid its own samples, unless others are asked for.
func sampleGrid(c *call, s loaded.Scene) (land *plot.Landscape, grid plot.Grid, err error) {
	at, path := float64(max(s.Lesson.Cycle-1, 0)), max(s.Picture.Path-1, 0)
	if s.Picture.Step != nil {
		at = *s.Picture.Step
	}
	if !s.HasFiles() {
		s, path = runningTo(s, path, int(math.Ceil(at)))
	}
	if land, err = runPaths(c.console, s); err != nil {
		return land, grid, err
	}
	if s.Files.Grid != nil && !c.given.has("grid") {
		own := s.Files.Grid.Within(s.Surface.X.Range, s.Surface.Y.Range)
		if len(own.Heights) == 0 {
			err = scene.Invalid(errors.New("the grid has no samples in these ranges; --grid interpolates between them"))
		}
		return land, plot.Grid{X: own.X, Y: own.Y, Heights: own.Heights}, err
	}
	surface, grid := land.Surface(path, at), plot.NewGrid(land.Scene.Surface)
	if err := fill(c, surface, &grid); err != nil {
		return land, grid, err
	}
	return land, grid, surface.Check(grid)
}

// runningTo trains no further than the surface at a path's step needs.
func runningTo(s loaded.Scene, path, step int) (loaded.Scene, int) {
	if s.Surface.X.Range != nil && s.Surface.Y.Range != nil {
		s.Training.Steps = 0 // only the choice of ranges needs the whole run
	}
	if s.Training.Steps = max(s.Training.Steps, step); scene.CheckEffort(len(s.Paths), s.Training.Steps) != nil {
		s.Paths, path = s.Paths[path:path+1], 0
	}
	return s, path
}

// fill needs OpenGL only if a shader is asked for by name. A formula's float64 heights are ready before OpenGL has started.
func fill(c *call, surface plot.Surface, grid *plot.Grid) error {
	backend, job := c.drawing.backend, c.console.job("heights")
	if backend.Shades(surface, *grid, false) && (backend != heights.Auto || !surface.IsFormula()) {
		release, err := offscreen.Open()
		if err == nil {
			defer release()
			filler := heights.NewFiller(backend)
			defer filler.Release()
			defer func() {
				if text, found := filler.Mismatch(); found {
					c.console.note(text)
				}
			}()
			return filler.Fill(job, surface, grid)
		}
		if backend != heights.Auto {
			return err
		}
		c.console.note("There is no OpenGL 4.1 here, so the CPU computes the heights.")
	}
	grid.Heights = surface.SampleAs(job, *grid)
	return nil
}

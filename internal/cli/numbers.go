package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"errorscape/internal/export/tables"
	"errorscape/internal/files/atomicfile"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/platform/display"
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
	output := withOutput(cmd, ".csv", ".npz")
	options := newOptions(inGrid)
	options.output = output
	return options.withSource(cmd, defaultSource, func(s loaded.Scene) error {
		land, grid, err := sampleGrid(cmd, s, options)
		if err != nil {
			return err
		}
		description := tables.Describe(land, grid)
		write := tables.GridCSV(grid, description)
		if output.extension() == ".npz" {
			write = tables.GridNPZ(grid, description, pathsWithGrid(land))
		}
		return output.save(func(_ context.Context, stage *atomicfile.Stage) (int, error) {
			return 1, output.failed(stage.Write(output.name(0), write))
		})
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
func sampleGrid(cmd *cobra.Command, s loaded.Scene, o *options) (land *plot.Landscape, grid plot.Grid, err error) {
	at, path := float64(max(s.Lesson.Cycle-1, 0)), max(s.Picture.Path-1, 0)
	if s.Picture.Step != nil {
		at = *s.Picture.Step
	}
	if !s.HasFiles() {
		s, path = runningTo(s, path, int(math.Ceil(at)))
	}
	if land, err = runPaths(cmd, s); err != nil {
		return land, grid, err
	}
	if s.Files.Grid != nil && !o.given("grid") {
		own := s.Files.Grid.Within(s.Surface.X.Range, s.Surface.Y.Range)
		if len(own.Heights) == 0 {
			err = scene.Invalid(errors.New("the grid has no samples in these ranges; --grid interpolates between them"))
		}
		return land, plot.Grid{X: own.X, Y: own.Y, Heights: own.Heights}, err
	}
	surface, grid := land.Surface(path, at), plot.NewGrid(land.Scene.Surface)
	if err := fill(cmd, o.backend, surface, &grid); err != nil {
		return land, grid, err
	}
	return land, grid, surface.Check(grid)
}

func runPaths(cmd *cobra.Command, s loaded.Scene) (*plot.Landscape, error) {
	job, end := training(cmd, s)
	land := plot.NewAs(job, s, nil)
	end()
	reportCentre(cmd, land)
	return land, land.Err()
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
func fill(cmd *cobra.Command, backend heights.Backend, surface plot.Surface, grid *plot.Grid) error {
	report, end := progressOf(cmd, "heights")
	defer end()
	job := parallel.Watched(report)
	if backend.Shades(surface, *grid, false) && (backend != heights.Auto || !surface.IsFormula()) {
		release, err := display.Headless()
		if err == nil {
			defer release()
			filler := heights.NewFiller(backend)
			defer filler.Release()
			defer complain(cmd, filler.Mismatch)
			return filler.Fill(job, surface, grid)
		}
		if backend != heights.Auto {
			return err
		}
		cmd.PrintErrln("There is no OpenGL 4.1 here, so the CPU computes the heights.")
	}
	grid.Heights = surface.SampleAs(job, *grid)
	return nil
}

func descendCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "descend [SOURCE]",
		Short:   "Print the paths as CSV",
		Example: "  errorscape descend --start -2,6 --optimizer adam --lr 0.1 --lr 0.5 -o paths.csv",
	}
	options := newOptions(inDescend)
	options.output = withOptionalOutput(cmd, ".csv")
	return options.withSource(cmd, defaultSource, func(s loaded.Scene) error {
		land, err := runPaths(cmd, s)
		if err != nil {
			return err
		}
		err = options.output.print(func(w io.Writer) error { return tables.PathsCSV(w, land.Paths) })
		if err != nil {
			return err
		}
		reportFates(cmd, land)
		return nil
	})
}

// reportFates says what became of each path, as the legend would, and the loss of any minimum.
func reportFates(cmd *cobra.Command, land *plot.Landscape) {
	if len(land.Paths) == 0 && land.Scene.HasFiles() {
		cmd.PrintErrln("There is no path; train one with --optimizer or --start.")
		return
	}
	span, noPlot := land.Survey()
	box, last := land.Box(span), land.Scene.LastStep()
	for i, path := range land.Paths {
		name := fmt.Sprintf("Path %d (%s at rate %v)", i+1, path.Descent.Optimizer, path.Descent.Rate)
		fate := path.Fate(last)
		if noPlot == nil && !fate.AtMinimum() { // a minimum is worth more than where it lies
			fate = box.Fate(path, float64(last))
		}
		switch {
		case path.Name != "":
			cmd.PrintErrf("Path %d (%s) at step %d: %s.\n", i+1, path.Name, path.Steps(), fate)
		case path.Recorded:
		case path.Diverged() && (path.Undefined || path.Steps() == 0):
			cmd.PrintErrf("%s: %s.\n", name, fate)
		case path.Diverged() || fate == plot.Diverging:
			cmd.PrintErrf("%s: %s; try a lower --lr.\n", name, fate)
		case fate.AtMinimum():
			end, _ := path.At(last)
			cmd.PrintErrf("%s at step %d: %s, at a height of %.6g.\n", name, path.Steps(), fate, end.Loss)
		default:
			cmd.PrintErrf("%s at step %d: %s.\n", name, path.Steps(), fate)
		}
	}
}

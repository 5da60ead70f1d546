package cli

import (
	"context"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"errorscape/internal/display"
	"errorscape/internal/export"
	"errorscape/internal/heights"
	"errorscape/internal/landscape"
	"errorscape/internal/scene"
)

func gridCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "grid [SOURCE] -o FILE",
		Short:   "Save the heights as .csv or .npz",
		Example: "  errorscape grid -o heights.csv --x -5:5 --grid 101x51",
	}
	output := withOutput(cmd, ".csv", ".npz")
	return withSource(cmd, defaultSource, func(s scene.Scene, options *options) error {
		grid, err := sampleGrid(cmd, s, options.backend)
		if err != nil {
			return err
		}
		write := export.GridCSV(grid)
		if output.extension() == ".npz" {
			write = export.GridNPZ(grid)
		}
		return output.save(func(_ context.Context, stage *export.Stage) (int, error) {
			return 1, output.failed(stage.Write(output.name(0), write))
		})
	})
}

// sampleGrid needs OpenGL only if a shader is asked for by name.
func sampleGrid(cmd *cobra.Command, s scene.Scene, backend heights.Backend) (landscape.Grid, error) {
	at, path := float64(max(s.Lesson.Cycle-1, 0)), max(s.Picture.Path-1, 0)
	if s.Picture.Step != nil {
		at = *s.Picture.Step
	}
	step := int(math.Ceil(at))
	if s.Surface.X.Range != nil && s.Surface.Y.Range != nil {
		s.Training.Steps = 0 // only the choice of ranges needs the whole run
	}
	if s.Training.Steps = max(s.Training.Steps, step); scene.CheckEffort(len(s.Paths), s.Training.Steps) != nil {
		s.Paths, path = s.Paths[path:path+1], 0
	}
	land := landscape.New(s, nil)
	surface, grid := land.Surface(path, at), landscape.NewGrid(land.Scene.Surface)
	// A formula's float64 heights are ready before OpenGL has started.
	if backend != heights.CPU && (backend != heights.Auto || s.HasNetwork()) {
		release, err := display.Headless()
		if err == nil {
			defer release()
			filler := heights.NewFiller(backend)
			defer filler.Release()
			if err := filler.Fill(surface, &grid); err != nil {
				return grid, err
			}
			return grid, surface.Check(grid)
		}
		if backend != heights.Auto {
			return grid, err
		}
		cmd.PrintErrln("There is no OpenGL 4.1 here, so the CPU computes the heights.")
	}
	grid.Heights = surface.Sample(grid)
	return grid, surface.Check(grid)
}

func descendCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "descend [SOURCE]",
		Short:   "Print the paths as CSV",
		Example: "  errorscape descend --start -2,6 --optimizer adam --lr 0.1 --steps 100",
	}
	return withSource(cmd, defaultSource, func(s scene.Scene, _ *options) error {
		land := landscape.New(s, nil)
		if err := export.PathsCSV(cmd.OutOrStdout(), land.Paths); err != nil {
			return err
		}
		reportFates(cmd, land)
		return nil
	})
}

// reportFates says what became of each path, as the legend would. Without a plot to judge by, it names only those that diverged.
func reportFates(cmd *cobra.Command, land *landscape.Landscape) {
	span, err := land.Survey()
	box := land.Box(span)
	for i, path := range land.Paths {
		name := fmt.Sprintf("Path %d (%s at rate %v)", i+1, path.History.Descent.Optimizer, path.History.Descent.Rate)
		switch fate := box.Fate(path, land.Scene.Training.Steps); {
		case path.Diverged() && (path.Undefined || path.Steps() == 0):
			cmd.PrintErrf("%s: %s.\n", name, fate)
		case path.Diverged() || fate == landscape.Diverging:
			cmd.PrintErrf("%s: %s; try a lower --lr.\n", name, fate)
		case err == nil:
			cmd.PrintErrf("%s at step %d: %s.\n", name, path.Steps(), fate)
		}
	}
}

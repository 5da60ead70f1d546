package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/display"
	"errorscape/internal/export"
	"errorscape/internal/heights"
	"errorscape/internal/landscape"
	"errorscape/internal/lesson"
	"errorscape/internal/scene"
)

func gridCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "grid [SOURCE] -o FILE",
		Short:   "Save the heights as .csv or .npz",
		Example: "  errorscape grid -o heights.csv --x -5:5 --grid 101x51",
	}
	output := withOutput(cmd, ".csv", ".npz")
	return withSource(cmd, defaultSource, stillSize, func(s scene.Scene, options *options) error {
		grid, err := sampleGrid(cmd, s, options.backend)
		if err != nil {
			return err
		}
		if output.extension() == ".npz" {
			return output.save(export.GridNPZ(grid))
		}
		return output.save(export.GridCSV(grid))
	})
}

// sampleGrid needs OpenGL only if a shader is asked for by name.
func sampleGrid(cmd *cobra.Command, s scene.Scene, backend heights.Backend) (landscape.Grid, error) {
	surface, grid := landscape.NewSurface(s), landscape.NewGrid(s.Surface)
	if backend != heights.CPU {
		release, err := display.Headless()
		if err == nil {
			defer release()
			field, _, err := heights.Fill(surface, &grid, backend)
			if err != nil {
				return grid, err
			}
			field.Release()
			return grid, grid.Check()
		}
		if backend != heights.Auto {
			return grid, err
		}
		cmd.PrintErrln("There is no OpenGL 4.1 here, so the CPU computes the heights.")
	}
	grid.Heights = surface.Sample(grid)
	return grid, grid.Check()
}

func descendCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "descend [SOURCE]",
		Short:   "Print the paths as CSV",
		Example: "  errorscape descend --start -2,6 --lr 2 --steps 100",
	}
	return withSource(cmd, defaultSource, stillSize, func(s scene.Scene, _ *options) error {
		paths := landscape.Paths(s)
		for i, path := range paths {
			if path.Diverged {
				cmd.PrintErrf("Path %d diverged after step %d; try a lower --lr.\n", i+1, len(path.Points)-1)
			}
		}
		return export.PathsCSV(cmd.OutOrStdout(), paths)
	})
}

func cycleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "cycle [SOURCE]",
		Short:   "Print the worked learning cycle (default SOURCE: 4-2-1)",
		Example: "  errorscape cycle --cycles 3 --format json",
	}
	count, digits, format := 1, 6, "text"
	cmd.Flags().Var(flagValue{"N", "1", func(text string) (err error) {
		count, err = wholeNumber(text, 1, scene.MaxSteps)
		return err
	}}, "cycles", "how many cycles to work through")
	cmd.Flags().Var(flagValue{"NAME", format, func(text string) error {
		format = strings.ToLower(text)
		return scene.CheckChoice(format, "text", "json")
	}}, "format", "text or json")
	cmd.Flags().Var(flagValue{"N", "6", func(text string) (err error) {
		digits, err = wholeNumber(text, 0, 15)
		return err
	}}, "digits", "the decimals that text shows")
	return withSource(cmd, "4-2-1", stillSize, func(s scene.Scene, _ *options) error {
		cycles, err := lesson.Cycles(s, count)
		if err != nil {
			return err
		}
		if format == "json" {
			return lesson.WriteJSON(cmd.OutOrStdout(), s, cycles)
		}
		return lesson.WriteText(cmd.OutOrStdout(), s, cycles, digits)
	})
}

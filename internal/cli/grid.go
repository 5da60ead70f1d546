package cli

import (
	"io"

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
		grid, err := tables.Sample(s, tables.Sampling{
			RunPaths: func(s loaded.Scene) (*plot.Landscape, error) { return runPaths(c.console, s) },
			Heights: func(land *plot.Landscape, surface plot.Surface) (plot.Grid, error) {
				return computeHeights(c, land, surface)
			},
			Interpolate: c.given.has("grid"),
		})
		if err != nil {
			return err
		}
		return c.write(func(w io.Writer) error { return c.output.format.WriteGrid(w, grid) })
	})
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

package cli

import (
	"errors"
	"image"
	"math"

	"github.com/spf13/cobra"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

func windowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "errorscape [SOURCE]",
		Short: "Fly around a neural network's error surface and watch it learn",
		Long: `Fly around a neural network's error surface and watch it learn.

With no command, errorscape opens a window; press ? there for the keys.
SOURCE is a built-in scene (default 1-1-1), a scene file, a PNG that errorscape saved,
a grid as .npz or .csv, or last, for the scene that the window last showed. Flags override it.`,
		Example: `  errorscape
  errorscape 4-2-1
  errorscape --optimizer all
  errorscape --formula 'sin(x) + y^2/10'
  errorscape --data iris --hidden 8
  errorscape --model model.safetensors --data data.csv --activation relu
  errorscape render -o slide.png --theme dark
  errorscape slide.png
  errorscape render -o tour.mp4 --tour
  errorscape cycle`,
		Version:       version,
		SilenceUsage:  true,
		SilenceErrors: true,

		SuggestionsMinimumDistance: 2,
	}
	c := newCall(cmd, scene.InWindow)
	var presenting, timed bool
	c.define(
		flag{name: "tour", help: "start the scene's tour", does: playsTour, parse: parseSwitch(&c.frames.tour)},
		flag{
			name: "present", help: "open in full screen, with the controls hidden", does: "opens in full screen",
			parse: parseSwitch(&presenting),
		},
		flag{
			name: "timings", does: "times each frame on screen", parse: parseSwitch(&timed),
			help: "print for each frame: Unix time and its own time in microseconds, whether it was drawn, " +
				"and the heap's bytes",
		},
	)
	return c.withSource(defaultSource, func(s loaded.Scene) error {
		if c.frames.tour && len(s.Tour) == 0 {
			return errNoTour()
		}
		return runWindow(c, s, presenting, timed)
	})
}

func runWindow(*call, loaded.Scene, bool, bool) error { return errors.New("cannot open a window") }

// usualWindowSize is that of a window whose scene and flags give none.
func usualWindowSize() image.Point { return image.Pt(1280, 720) }

// windowSize gives a window the shape of a scene's picture, within the usual width and a height that suits a laptop.
func windowSize(p scene.Picture) image.Point {
	const maxHeight, minSide = 800, 320
	size := p.SizeOr(usualWindowSize())
	scale := min(float64(usualWindowSize().X)/float64(size.X), maxHeight/float64(size.Y))
	scaled := func(side int) int { return max(int(math.Round(scale*float64(side))), minSide) }
	return image.Pt(scaled(size.X), scaled(size.Y))
}

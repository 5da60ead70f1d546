package cli

import (
	"cmp"
	"context"
	"image"
	"math"
	"os/signal"

	"github.com/spf13/cobra"

	"errorscape/internal/app"
	"errorscape/internal/app/input"
	"errorscape/internal/app/live"
	"errorscape/internal/export"
	"errorscape/internal/loaded"
	"errorscape/internal/platform/desktop"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/cache"
	"errorscape/internal/source/gpu"
	"errorscape/render"
)

// Window is the platform on which the application runs. Its OpenGL context is current from when it opens until it is
// closed.
type Window interface {
	input.Platform
	Driver() render.Driver
	// Run drives an application until that is done or the context ends, and then closes it.
	Run(context.Context, input.Application) error
	Close()
}

// OpenWindow opens a [Window] on the calling thread.
type OpenWindow func(desktop.Options) (Window, error)

func openDesktop(options desktop.Options) (Window, error) { return desktop.Open(options) }

// windowFlags are those that only the window has.
type windowFlags struct{ presenting, timed bool }

func windowCommand(open OpenWindow) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "errorscape [SOURCE...]",
		Short: "Fly around a neural network's error surface and watch it learn",
		Long: `Fly around a neural network's error surface and watch it learn.

With no command, errorscape opens a window; press ? there for the keys.
SOURCE is a built-in scene (default 1-1-1), a scene file, a PNG, PDF or SVG that errorscape
saved, a grid as .npz or .csv, or last, for the scene that the window last showed. Flags override it.
Several are drawn side by side.`,
		Example: `  errorscape
  errorscape 4-2-1
  errorscape --optimizer all
  errorscape --formula 'sin(x) + y^2/10'
  errorscape and or xor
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
	var own windowFlags
	c.define(
		flag{name: "tour", help: "start the scene's tour", does: playsTour, parse: parseSwitch(&c.frames.tour)},
		flag{
			name: "present", help: "open in full screen, with the controls hidden", does: "opens in full screen",
			parse: parseSwitch(&own.presenting),
		},
		flag{
			name: "timings", does: "times each frame on screen", parse: parseSwitch(&own.timed),
			help: "print for each frame: Unix time and its own time in microseconds, whether it was drawn, " +
				"and the heap's bytes",
		},
	)
	return c.withSource(defaultSource, func(s loaded.Scene) error {
		if c.frames.tour && len(s.Tour) == 0 {
			return errNoTour()
		}
		return runWindow(c, s, own, open)
	})
}

func runWindow(c *call, s loaded.Scene, flags windowFlags, open OpenWindow) error {
	options := desktop.Options{Title: "errorscape", Size: cmp.Or(c.drawing.size, windowSize(s.Picture))}
	if flags.timed {
		options.Timings = c.cmd.OutOrStdout()
	}
	window, err := open(options)
	if err != nil {
		return err
	}
	defer window.Close()
	backend := c.drawing.backend
	sampler := gpu.NewSampler(backend)
	defer sampler.Release()

	// Ctrl+C in the terminal, or a log-out, quits as Ctrl+Q does. A second one ends the process at once.
	ctx, release := signal.NotifyContext(c.cmd.Context(), interruptions()...)
	defer release()
	context.AfterFunc(ctx, release)

	application, err := app.New(window, app.Config{
		Scene:      s,
		Source:     c.source,
		Override:   c.reapply,
		Touring:    c.frames.tour,
		Presenting: flags.presenting,
		Fonts:      c.drawing.loadFonts(),
		Graphics: live.Graphics{
			Software:   window.Driver().Software,
			Backend:    backend,
			Sampler:    cache.Wrap(sampler),
			CPUSampler: cache.Wrap(source.CPUSampler{}),
			NewSampler: func() source.Sampler { return cache.Wrap(gpu.NewSampler(backend)) },
		},
		OpenExportDevice: func() (export.Device, error) { return openDevice(backend) },
		Stderr:           c.cmd.ErrOrStderr(),
	})
	if err != nil {
		return err
	}
	return window.Run(ctx, application)
}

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

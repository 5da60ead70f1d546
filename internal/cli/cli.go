// Package cli is the command line: commands, flags, messages and exit status.
package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/app"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

const version = "0.1.0"

// Run runs a command line, and returns 0 on success, 2 for a wrong call or bad input, and 1 otherwise.
func Run(args []string, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "errorscape:", err)
	if !errors.Is(err, scene.ErrInvalid) {
		return 1
	}
	if cmd == root && len(args) > 0 {
		if meant := root.SuggestionsFor(args[0]); len(meant) == 1 {
			fmt.Fprintf(stderr, "Did you mean the command %s?\n", meant[0])
		}
	}
	return 2
}

func rootCommand() *cobra.Command {
	root := windowCommand()
	root.AddCommand(renderCommand(), gridCommand(), descendCommand(), cycleCommand(), benchCommand())
	root.AddCommand(newCommand(), scriptCommand(), listCommand(), infoCommand())
	beLenient(root)
	root.SetFlagErrorFunc(explainFlagError)
	root.PersistentPreRunE = refuseRepeats
	return root
}

// atMost accepts so many arguments.
func atMost(count int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) <= count {
			return nil
		}
		if !cmd.HasParent() {
			return scene.Invalid(fmt.Errorf("%q is not a command; errorscape --help lists them", args[0]))
		}
		return scene.Invalid(fmt.Errorf("unexpected %q; the form is: %s", strings.Join(args[count:], " "), cmd.UseLine()))
	}
}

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
	var settings app.Settings
	o := newOptions(inWindow)
	cmd.Flags().BoolVar(&o.reel.tour, "tour", false, "start the scene's tour")
	cmd.Flags().BoolVar(&settings.Presenting, "present", false, "open in full screen, with the controls hidden")
	timed := cmd.Flags().Bool("timings", false, "print for each frame: Unix time and its own time in microseconds, whether it was drawn, and the heap's bytes")
	return o.withSource(cmd, defaultSource, func(s loaded.Scene) error {
		if o.reel.tour && len(s.Tour) == 0 {
			return errNoTour()
		}
		settings.Source, settings.Override, settings.Touring = o.source, o.override, o.reel.tour
		settings.Backend, settings.Size = o.backend, o.size
		settings.Fonts, settings.FontPath = o.fonts, o.fontPath
		settings.Stderr = cmd.ErrOrStderr()
		if *timed {
			settings.Timings = cmd.OutOrStdout()
		}
		return app.Run(s, settings)
	})
}

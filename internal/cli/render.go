package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/display"
	"errorscape/internal/export"
	"errorscape/internal/figure"
	"errorscape/internal/heights"
	"errorscape/internal/scene"
)

func renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "render [SOURCE] -o FILE.png",
		Short:   "Save a picture, with the paths complete",
		Example: "  errorscape render -o slide.png --size 3840x2160 --theme dark --panel cycle",
	}
	output := cmd.Flags().StringP("output", "o", "", "the PNG `FILE` to write")
	return withSource(cmd, defaultSource, stillSize, func(s scene.Scene, options *options) error {
		if _, err := extension(*output, ".png"); err != nil {
			return err
		}
		return withPainter(s, options.backend, func(f *figure.Figure, painter *figure.Painter) error {
			picture, err := painter.Still(f.Opening(options.size))
			if err != nil {
				return err
			}
			return save(cmd, *output, export.PNG(picture))
		})
	})
}

// withPainter makes a scene ready to draw without a display.
func withPainter(s scene.Scene, backend heights.Backend, draw func(*figure.Figure, *figure.Painter) error) error {
	release, err := display.Headless()
	if err != nil {
		return err
	}
	defer release()
	f, err := figure.New(s, backend)
	if err != nil {
		return err
	}
	defer f.Release()
	painter, err := figure.NewPainter(f)
	if err != nil {
		return err
	}
	defer painter.Release()
	return draw(f, painter)
}

// extension is the output file's, in lower case, if it is one of those allowed.
func extension(path string, allowed ...string) (string, error) {
	found := strings.ToLower(filepath.Ext(path))
	if !slices.Contains(allowed, found) {
		return "", scene.Invalid(fmt.Errorf("-o needs a file name that ends in %s; found %q", strings.Join(allowed, " or "), path))
	}
	return found, nil
}

func save(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if err := export.Replace(path, write); err != nil {
		return err
	}
	cmd.PrintErrln("Saved", path)
	return nil
}

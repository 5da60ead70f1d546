package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/export"
	"errorscape/internal/scene"
)

// output is the file that -o names.
type output struct {
	cmd  *cobra.Command
	path string
}

// withOutput gives a command the flag -o, which is checked before any work is done.
func withOutput(cmd *cobra.Command, extensions ...string) *output {
	o, kinds := &output{cmd: cmd}, strings.Join(extensions, " or ")
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "the "+kinds+" `FILE` to write")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if o.path == "" {
			return scene.Invalid(fmt.Errorf("say where to save it, as in: %s -o landscape%s", cmd.CommandPath(), extensions[0]))
		}
		if !slices.Contains(extensions, o.extension()) {
			return scene.Invalid(fmt.Errorf("-o needs a file name that ends in %s; found %q", kinds, o.path))
		}
		if _, err := os.Stat(filepath.Dir(o.path)); os.IsNotExist(err) {
			return scene.Invalid(fmt.Errorf("-o %s: there is no folder %s; create it first", o.path, filepath.Dir(o.path)))
		}
		return nil
	}
	return o
}

func (o *output) extension() string { return strings.ToLower(filepath.Ext(o.path)) }

func (o *output) save(write func(io.Writer) error) error {
	if err := export.Replace(o.path, write); err != nil {
		return err
	}
	o.cmd.PrintErrln("Saved", o.path)
	return nil
}

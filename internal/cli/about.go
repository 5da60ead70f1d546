package cli

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"errorscape/assets"
	"errorscape/internal/export/encode"
	"errorscape/internal/loaded"
	"errorscape/internal/platform/offscreen"
	"errorscape/internal/source"
	"errorscape/internal/source/gpu"
	"errorscape/render"
)

func newTable(cmd *cobra.Command) *tabwriter.Writer {
	return tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
}

func listCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the built-in scenes", Args: atMost(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			table := newTable(cmd)
			for _, name := range assets.SceneNames() {
				s, err := loaded.Load(name)
				if err != nil {
					return err
				}
				fmt.Fprintf(table, "%s\t%s\n", name, s.Description)
			}
			return table.Flush()
		},
	}
}

func infoCommand() *cobra.Command {
	return &cobra.Command{
		Use: "info", Short: "Show the version, the GL renderer, the back ends and ffmpeg", Args: atMost(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			table := newTable(cmd)
			const form = "version\terrorscape %s (%s, %s/%s)\n"
			fmt.Fprintf(table, form, version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
			describeOpenGL(cmd, table)
			describeFFmpeg(cmd, table)
			return table.Flush()
		},
	}
}

func describeOpenGL(cmd *cobra.Command, table io.Writer) {
	release, err := offscreen.Open()
	if err != nil {
		fmt.Fprintf(table, "renderer\tnone\nback ends\t%s\n", source.CPU)
		cmd.PrintErrln(err)
		return
	}
	defer release()
	driver := render.CurrentDriver()
	var names []string
	for _, backend := range gpu.Backends(driver) {
		names = append(names, string(backend))
	}
	fmt.Fprintf(table, "renderer\t%s\nOpenGL\t%s\n", driver.Renderer, driver.Version)
	fmt.Fprintf(table, "back ends\t%s\n", strings.Join(names, ", "))
}

func describeFFmpeg(cmd *cobra.Command, table io.Writer) {
	ffmpeg, err := encode.FindFFmpeg(cmd.Context())
	switch {
	case ffmpeg.Path == "":
		fmt.Fprintln(table, "ffmpeg\tnot found")
	case err != nil:
		fmt.Fprintf(table, "ffmpeg\t%s, which can make no MP4\n", ffmpeg.Path)
		cmd.PrintErrln(err)
	default:
		fmt.Fprintf(table, "ffmpeg\t%s\n", ffmpeg.Path)
	}
}

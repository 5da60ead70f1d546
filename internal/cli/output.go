package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"errorscape/internal/export"
	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
)

// output is the file, or the numbered files, that -o names.
type output struct {
	// path is empty for standard output.
	path   string
	format export.Format
}

// requireOutput gives the command the flag -o, which is checked before any work is done.
func (c *call) requireOutput(formats []export.Format) {
	c.define(c.output.flag(formats, ""))
	c.cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		return c.output.check(cmd, formats)
	}
}

// allowOutput is [call.requireOutput] for a command that otherwise prints its result, in the first of the formats.
func (c *call) allowOutput(formats []export.Format) {
	c.output.format = formats[0]
	c.define(c.output.flag(formats, ", in place of standard output"))
	c.cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if !c.given.has("output") {
			return nil
		}
		return c.output.check(cmd, formats)
	}
}

func (o *output) flag(formats []export.Format, moreHelp string) flag {
	return flag{
		name: "output", shorthand: "o", form: "FILE",
		help: "the " + extensionsOf(formats) + " FILE to write" + moreHelp,
		does: "names the file to write", parse: parseText(&o.path),
	}
}

func extensionsOf(formats []export.Format) string {
	var extensions []string
	for _, format := range formats {
		extensions = append(extensions, format.Extension)
	}
	return scene.Listed(extensions, "or")
}

// check finds the path's format. It also follows a link, so that the file behind it is the one replaced.
func (o *output) check(cmd *cobra.Command, formats []export.Format) error {
	folder := filepath.Dir(o.path)
	_, folderErr := os.Stat(folder)
	about, fileErr := os.Stat(o.path)
	_, known := export.FormatOf(o.path, formats)
	switch {
	case o.path == "":
		const form = "say where to save it, as in: %s -o landscape%s"
		return scene.Invalid(fmt.Errorf(form, cmd.CommandPath(), formats[0].Extension))
	case !known:
		const form = "-o needs a file name that ends in %s; found %q"
		return scene.Invalid(fmt.Errorf(form, extensionsOf(formats), o.path))
	case os.IsNotExist(folderErr):
		return scene.Invalid(fmt.Errorf("-o %s: there is no folder %s; create it first", o.path, folder))
	case fileErr == nil && about.IsDir():
		return scene.Invalid(fmt.Errorf("-o %s: that is a folder", o.path))
	}
	target, err := filepath.EvalSymlinks(o.path)
	if err == nil && isLink(o.path) && strings.EqualFold(filepath.Ext(target), filepath.Ext(o.path)) {
		o.path = target
	}
	o.format, _ = export.FormatOf(o.path, formats)
	return nil
}

// write writes to the file, whole or not at all, or to standard output if none is named.
func (c *call) write(write func(io.Writer) error) error {
	c.console.endProgress()
	if c.output.path == "" {
		c.stopWatching() // since both may go to one terminal
		return write(c.cmd.OutOrStdout())
	}
	return c.save(func(ctx context.Context, stopped func()) (export.Result, error) {
		return export.Write(ctx, c.output.path, stopped, write)
	})
}

// writeTemplate is [call.write] for a text that users go on to edit, so it replaces no file that says anything else.
func (c *call) writeTemplate(text []byte) error {
	path := c.output.path
	if about, err := os.Stat(path); err == nil && about.Size() > 0 {
		old, err := datafile.ReadWhole(path, int64(len(text)))
		if err != nil || !bytes.Equal(old, text) {
			const form = "-o %s: that file exists, and may hold your edits; delete it, or save under another name"
			return scene.Invalid(fmt.Errorf(form, path))
		}
	}
	return c.write(func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}

// save runs an export that Ctrl+C stops, and says what it saved. A draw cannot be interrupted, so the process ends as
// soon as the unfinished files are gone.
func (c *call) save(run func(ctx context.Context, stopped func()) (export.Result, error)) error {
	ctx, release := signal.NotifyContext(c.cmd.Context(), interruptions()...)
	defer release()
	stopped := func() {
		c.console.note("errorscape: stopped; nothing was saved")
		os.Exit(1)
	}
	result, err := run(ctx, stopped)
	switch {
	case err == nil:
		c.console.note(result.String())
	case ctx.Err() != nil:
		stopped()
	}
	return err
}

// interruptions lists the signals on which to tidy up and end. One that is being ignored, as under nohup, stays so.
func interruptions() []os.Signal {
	heeded := slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored)
	return append(heeded, syscall.SIGTERM)
}

func isSameFile(a, b string) bool {
	aboutA, errA := os.Stat(a)
	aboutB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(aboutA, aboutB)
}

func isLink(path string) bool {
	about, err := os.Lstat(path)
	return err == nil && about.Mode()&fs.ModeSymlink != 0
}

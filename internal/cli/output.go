package cli

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"errorscape/internal/export"
	"errorscape/internal/scene"
)

// output is the file, or the numbered files, that -o names.
type output struct {
	cmd  *cobra.Command
	path string
	// first is the number of the first of several.
	first int
	// asNew gives a single file another name if its own is taken.
	asNew bool
	// cancelled, if there is one, is closed to stop the work as Ctrl+C does.
	cancelled <-chan struct{}
}

// withOutput gives a command the flag -o, which is checked before any work is done.
func withOutput(cmd *cobra.Command, extensions ...string) *output {
	last := len(extensions) - 1
	o, kinds := &output{cmd: cmd}, strings.Join(extensions[:last], ", ")+" or "+extensions[last]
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
		if about, err := os.Stat(o.path); err == nil && about.IsDir() {
			return scene.Invalid(fmt.Errorf("-o %s: that is a folder", o.path))
		}
		if target, err := filepath.EvalSymlinks(o.path); err == nil && isLink(o.path) && strings.EqualFold(filepath.Ext(target), o.extension()) {
			o.path = target
		}
		return nil
	}
	return o
}

func isLink(path string) bool {
	about, err := os.Lstat(path)
	return err == nil && about.Mode()&fs.ModeSymlink != 0
}

func (o *output) extension() string { return strings.ToLower(filepath.Ext(o.path)) }

// counter finds the %d or %04d in a PNG's name, and the digits in that.
func (o *output) counter() []int {
	if o.extension() != ".png" {
		return nil
	}
	return regexp.MustCompile(`%(\d?\d?)d`).FindStringSubmatchIndex(filepath.Base(o.path))
}

func (o *output) numbered() bool { return o.counter() != nil }

// name is that of one of the files, without its folder.
func (o *output) name(index int) string {
	name, at := filepath.Base(o.path), o.counter()
	if at == nil {
		return name
	}
	digits, _ := strconv.Atoi(name[at[2]:at[3]]) // none is 0
	return name[:at[0]] + fmt.Sprintf("%0*d", digits, o.first+index) + name[at[1]:]
}

func (o *output) failed(err error) error { return export.CannotWrite(o.path, err) }

// save has so many files written, and puts them in place only if all goes well.
func (o *output) save(write func(context.Context, *export.Stage) (count int, err error)) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, export.Interruptions()...)
	defer signal.Stop(signals)
	folder := filepath.Dir(o.path)
	stage, err := export.NewStage(folder)
	if err != nil {
		return o.failed(err)
	}
	defer stage.Discard()

	// Drawing cannot be interrupted, so another goroutine tidies up and ends the process. Whichever of the two comes to the end first has it.
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var ending sync.Once
	go func() {
		select {
		case <-signals:
		case <-o.cancelled:
		case <-ctx.Done():
			return
		}
		ending.Do(func() {
			cancel()
			stage.Discard()
			o.cmd.PrintErrln(clearLine(o.cmd) + "errorscape: stopped; nothing was saved")
			os.Exit(1)
		})
	}()
	count, err := write(ctx, stage)
	ending.Do(func() { signal.Ignore(export.Interruptions()...) }) // so that numbered files are all put in place
	if err != nil {
		return err
	}
	return o.commit(stage, count)
}

func (o *output) commit(stage *export.Stage, count int) (err error) {
	saved, folder := o.path, filepath.Dir(o.path)
	if o.asNew && !o.numbered() {
		saved, err = stage.CommitAsNew()
	} else {
		err = stage.Commit()
	}
	if err != nil {
		return o.failed(err)
	}
	if o.numbered() {
		if saved = filepath.Join(folder, o.name(0)); count > 1 {
			saved += " to " + o.name(count-1)
		}
		if _, err := os.Stat(filepath.Join(folder, o.name(count))); err == nil {
			defer o.cmd.PrintErrf("%s and any after it are older, and were left as they are.\n", o.name(count))
		}
	}
	o.cmd.PrintErrln("Saved", saved)
	return nil
}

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
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"errorscape/internal/files/atomicfile"
	"errorscape/internal/files/store"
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

// withOutput gives a command the flag -o, which it needs, and which is checked before any work is done.
func withOutput(cmd *cobra.Command, extensions ...string) *output {
	o := &output{cmd: cmd}
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "the "+listed(extensions, "or")+" `FILE` to write")
	cmd.PreRunE = func(*cobra.Command, []string) error { return o.check(extensions) }
	return o
}

// withOptionalOutput is [withOutput] for a command that otherwise prints its result.
func withOptionalOutput(cmd *cobra.Command, extensions ...string) *output {
	o := withOutput(cmd, extensions...)
	cmd.Flags().Lookup("output").Usage += ", in place of standard output"
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if !cmd.Flags().Changed("output") {
			return nil
		}
		return o.check(extensions)
	}
	return o
}

// check also follows a link, so that the file behind it is the one replaced.
func (o *output) check(extensions []string) error {
	folder := filepath.Dir(o.path)
	_, folderErr := os.Stat(folder)
	about, fileErr := os.Stat(o.path)
	switch {
	case o.path == "":
		const form = "say where to save it, as in: %s -o landscape%s"
		return scene.Invalid(fmt.Errorf(form, o.cmd.CommandPath(), extensions[0]))
	case !slices.Contains(extensions, o.extension()):
		const form = "-o needs a file name that ends in %s; found %q"
		return scene.Invalid(fmt.Errorf(form, listed(extensions, "or"), o.path))
	case os.IsNotExist(folderErr):
		return scene.Invalid(fmt.Errorf("-o %s: there is no folder %s; create it first", o.path, folder))
	case fileErr == nil && about.IsDir():
		return scene.Invalid(fmt.Errorf("-o %s: that is a folder", o.path))
	}
	target, err := filepath.EvalSymlinks(o.path)
	if err == nil && isLink(o.path) && strings.EqualFold(filepath.Ext(target), o.extension()) {
		o.path = target
	}
	return nil
}

// print writes to the file, whole or not at all, or to standard output if none is named.
func (o *output) print(write func(io.Writer) error) error {
	if o.path == "" {
		return write(o.cmd.OutOrStdout())
	}
	return o.save(func(_ context.Context, stage *atomicfile.Stage) (int, error) {
		return 1, o.failed(stage.Write(o.name(0), write))
	})
}

// printTemplate is [output.print] for a text that users go on to edit, so it replaces no file that says anything else.
func (o *output) printTemplate(text []byte) error {
	if about, err := os.Stat(o.path); err == nil && about.Size() > 0 {
		old, err := store.ReadWhole(o.path, int64(len(text)))
		if err != nil || !bytes.Equal(old, text) {
			const form = "-o %s: that file exists, and may hold your edits; delete it, or save under another name"
			return scene.Invalid(fmt.Errorf(form, o.path))
		}
	}
	return o.print(func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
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

func (o *output) failed(err error) error { return atomicfile.CannotWrite(o.path, err) }

// save has so many files written, and puts them in place only if all goes well.
func (o *output) save(write func(context.Context, *atomicfile.Stage) (count int, err error)) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, atomicfile.Interruptions()...)
	defer signal.Stop(signals)
	if o.cancelled != nil { // the window that reads the progress may be killed
		atomicfile.OutliveReader()
	}
	folder := filepath.Dir(o.path)
	stage, err := atomicfile.NewStage(folder)
	if err != nil {
		return o.failed(err)
	}
	defer stage.Discard()

	// Drawing cannot be interrupted, so another goroutine tidies up and ends the process.
	// Whichever of the two comes to the end first has it.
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
	ending.Do(func() { signal.Ignore(atomicfile.Interruptions()...) }) // so that numbered files are all put in place
	if err != nil {
		return err
	}
	return o.commit(stage, count)
}

func (o *output) commit(stage *atomicfile.Stage, count int) (err error) {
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

package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"errorscape/internal/files/atomicfile"
)

// NewName names an export from the window. Add the format's extension.
func NewName(now time.Time) string { return atomicfile.NamePrefix + now.Format("20060102-150405") }

// Result says what was saved.
type Result struct {
	// Path is the file, or the first of several. Last is the name of the last of several.
	Path, Last string
	// Stale names a file that an earlier export left, and whose number follows the last.
	Stale string
}

// String is one or two lines for the user.
func (r Result) String() string {
	text := "Saved " + r.Path
	if r.Last != "" {
		text += " to " + r.Last
	}
	if r.Stale != "" {
		text += "\n" + r.Stale + " and any after it are older, and were left as they are."
	}
	return text
}

// Write saves one file, whole or not at all. For stopped, see [Host.Stopped].
func Write(ctx context.Context, path string, stopped func(), write func(io.Writer) error) (Result, error) {
	out := output{path: path}
	return out.save(ctx, stopped, func(stage *atomicfile.Stage) (int, error) {
		return 1, atomicfile.CannotWrite(path, stage.Write(out.name(0), write))
	})
}

// output is the file, or the numbered files, of an export.
type output struct {
	path string
	// numbered says that the path has a counter, which starts from firstNumber.
	numbered    bool
	firstNumber int
	// keepExisting gives a single file another name if its own is taken.
	keepExisting bool
	// newFolder, if not empty, is made only when the files are whole, so that a crash leaves no folder behind.
	newFolder string
}

// findCounter returns the offsets of the %d or %04d in a name and of its digits, or nil.
func findCounter(name string) []int {
	return regexp.MustCompile(`%(\d?\d?)d`).FindStringSubmatchIndex(name)
}

// name is that of one of the files, without its folder.
func (o output) name(index int) string {
	name := filepath.Base(o.path)
	if !o.numbered {
		return name
	}
	at := findCounter(name)
	digits, _ := strconv.Atoi(name[at[2]:at[3]]) // none is 0
	return name[:at[0]] + fmt.Sprintf("%0*d", digits, o.firstNumber+index) + name[at[1]:]
}

// inNewFolder puts numbered files in a new folder, which has the path's name without its extension.
func (o output) inNewFolder(extension string) output {
	o.newFolder = strings.TrimSuffix(o.path, extension)
	o.path = filepath.Join(o.newFolder, "%04d"+extension)
	return o
}

// save has so many files written to a stage, and puts them in place only if all goes well. If the context ends
// first, the stage is removed at once, whether or not write has returned, and stopped is then called.
func (o output) save(
	ctx context.Context, stopped func(), write func(*atomicfile.Stage) (count int, err error),
) (Result, error) {
	destination := cmp.Or(o.newFolder, o.path)
	stage, err := atomicfile.NewStage(filepath.Dir(destination))
	if err != nil {
		return Result{}, atomicfile.CannotWrite(destination, err)
	}
	defer stage.Discard()

	discarded := make(chan struct{})
	disarm := context.AfterFunc(ctx, func() {
		defer close(discarded)
		stage.Discard()
		if stopped != nil {
			stopped()
		}
	})
	defer disarm() // after a panic, which must not pass for a cancellation
	count, err := write(stage)
	// Past this point nothing cancels, so that numbered files are all put in place.
	if inTime := disarm(); !inTime {
		<-discarded
		return Result{}, ctx.Err()
	}
	if err != nil {
		return Result{}, err
	}
	result, err := o.commit(stage, count)
	return result, atomicfile.CannotWrite(destination, err)
}

func (o output) commit(stage *atomicfile.Stage, count int) (Result, error) {
	if o.keepExisting && !o.numbered {
		path, err := stage.CommitAsNew()
		return Result{Path: path}, err
	}
	if o.newFolder != "" {
		folder, err := stage.CommitInNewFolder(filepath.Base(o.newFolder))
		return o.numberedIn(folder, count), err
	}
	if err := stage.Commit(); err != nil {
		return Result{}, err
	}
	if !o.numbered {
		return Result{Path: o.path}, nil
	}
	return o.numberedIn(filepath.Dir(o.path), count), nil
}

// numberedIn describes so many numbered files in a folder.
func (o output) numberedIn(folder string, count int) Result {
	result := Result{Path: filepath.Join(folder, o.name(0))}
	if count > 1 {
		result.Last = o.name(count - 1)
	}
	if _, err := os.Stat(filepath.Join(folder, o.name(count))); err == nil {
		result.Stale = o.name(count)
	}
	return result
}

// Package export saves pictures, movies and tables, each whole or not at all. The command line and the window share
// it. It imports no OpenGL: whatever draws pixels is handed to it.
package export

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"errorscape/internal/canvas"
	"errorscape/internal/figure"
	"errorscape/internal/files/atomicfile"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// Request describes one export of pictures.
type Request struct {
	Scene loaded.Scene
	// Reuse is what has been computed for another view of the scene, or nil. Nothing in it is computed again.
	Reuse   *figure.Prepared
	Fonts   *canvas.Fonts
	Backend source.Backend

	Subject Subject
	Format  Format
	// Size, FPS and Seconds may be zero, to suit the scene, the format and the subject.
	Size    image.Point
	FPS     int
	Seconds float64

	// Path has a counter, such as %04d, if the format is numbered.
	Path string
	// NewName replaces no file. Numbered pictures then go into a new folder that is named after Path, which needs no
	// counter.
	NewName bool
}

// Host is what the caller of [Run] provides. All but Open may be nil.
type Host struct {
	// Open is called once, on the goroutine of Run.
	Open func() (Device, error)
	// Progress is told the share of a task that is done. Its calls come from any goroutine, one at a time.
	Progress func(task string, done float64)
	// Note is told what the user should know about an export that still succeeds.
	Note func(text string)
	// Inspect sees the figure before anything is drawn, and may refuse it.
	Inspect func(f *figure.Figure, size image.Point) error
	// Stopped is called on another goroutine as soon as a cancelled export's files are gone. Run itself returns only
	// when the draw in progress has ended.
	Stopped func()
}

// Device is the graphics hardware, or what stands in for it.
type Device struct {
	Release func()
}

// Run makes an export. If the context ends first, nothing is saved and the error is the context's.
func Run(ctx context.Context, r Request, host Host) (Result, error) {
	if host.Progress == nil {
		host.Progress = func(string, float64) {}
	}
	if host.Note == nil {
		host.Note = func(string) {}
	}
	r = r.withDefaults(host.Note)
	if err := r.checkLimits(); err != nil {
		return Result{}, scene.Invalid(err)
	}
	newEncoder, err := r.Format.Prepare(ctx)
	if err != nil {
		return Result{}, cmp.Or(ctx.Err(), err)
	}

	out := output{path: r.Path, numbered: r.Format.Numbered, firstNumber: r.Subject.firstNumber, keepExisting: r.NewName}
	if r.NewName && out.numbered {
		out, err = out.inNewFolder(r.Format.Extension)
		if err != nil {
			return Result{}, err
		}
		defer func() { _ = os.Remove(filepath.Dir(out.path)) }() // which works only if nothing was saved there
	}
	return out.save(ctx, host.Stopped, func(stage *atomicfile.Stage) (int, error) {
		recorder, err := newRecorder(ctx, r, host)
		if err != nil {
			return 0, err
		}
		defer recorder.close()
		return recorder.render(ctx, newEncoder, stage, out)
	})
}

// withDefaults settles the size and the frame rate, and drops what the format lacks.
func (r Request) withDefaults(note func(string)) Request {
	format, picture := r.Format, &r.Scene.Picture
	size := picture.SizeOr(format.Size)
	if format.SceneSizeLimit != (image.Point{}) && picture.Size != nil {
		size = picture.SizeWithin(format.SceneSizeLimit)
	}
	r.Size = cmp.Or(r.Size, size)
	even := image.Pt(r.Size.X+r.Size.X%2, r.Size.Y+r.Size.Y%2)
	if format.EvenSides && even != r.Size {
		note(fmt.Sprintf("An %s's sides are even, so it is %dx%d.", format.Name, even.X, even.Y))
		r.Size = even
	}
	r.FPS = cmp.Or(r.FPS, format.FPS)
	picture.Transparent = picture.Transparent && format.Transparency
	return r
}

// checkLimits holds a movie to frames that are drawn in one piece, and to a rate that plays.
func (r Request) checkLimits() error {
	limit, size := figure.LargestWhole(), r.Size
	switch {
	case r.Format.Movie && (max(size.X, size.Y) > limit.X || size.X*size.Y > limit.X*limit.Y):
		const form = "--size: an MP4 or a GIF may have %d pixels a side, and %dx%d in all; " +
			"numbered PNG frames may be larger"
		return fmt.Errorf(form, limit.X, limit.X, limit.Y)
	case r.Format.MaxFPS > 0 && r.FPS > r.Format.MaxFPS:
		return fmt.Errorf("--fps: players show a %s at no more than %d frames a second", r.Format.Name, r.Format.MaxFPS)
	}
	return nil
}

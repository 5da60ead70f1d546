// Package export saves pictures, movies and tables, each whole or not at all. The command line and the window share
// it. It imports no OpenGL: whatever draws pixels is handed to it.
package export

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"strings"

	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/files/atomicfile"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/teach/handout"
)

// Request describes one export.
type Request struct {
	Scene loaded.Scene
	// Reuse is what has been computed for another view of the scene, or nil. Nothing in it is computed again.
	Reuse *figure.Prepared
	// ReuseLandscape is the same for a table.
	ReuseLandscape *plot.Landscape
	Fonts          *draw.Fonts

	Subject Subject
	Format  Format
	// Size, FPS and Seconds may be zero, to suit the scene, the format and the subject.
	// A Size other than that of the scene's page takes the page's place.
	Size    image.Point
	FPS     int
	Seconds float64
	// Handout has its digits, its paper and whether it asks questions. The cycle is the scene's.
	Handout handout.Options

	// Path has a counter, such as %04d, if the format is numbered.
	Path string
	// NewName replaces no file. Numbered pictures then go into a new folder that is named after Path, which needs no
	// counter.
	NewName bool
}

// Host is what the caller of [Run] provides. All but Open may be nil.
type Host struct {
	// Open is called at most once, on the goroutine of Run.
	Open func() (Device, error)
	// CPUSampler computes a grid for which the Backend does not choose a shader.
	Backend    source.Backend
	CPUSampler source.Sampler
	// Progress is told the share of a task that is done. Its calls come from any goroutine, one at a time.
	Progress func(task string, done float64)
	// Note is told what the user should know about an export that still succeeds.
	Note func(text string)
	// Score is told how well a model does, in a few lines, or in none for another surface.
	Score func(lines []string)
	// Inspect sees the figure before anything is drawn, and may refuse it.
	Inspect func(f *figure.Figure, size image.Point) error
	// Stopped is called on another goroutine as soon as a cancelled export's files are gone. Run itself returns only
	// when the draw in progress has ended.
	Stopped func()
}

// withDefaults fills in the functions that may be nil, but for Score and Stopped.
func (h Host) withDefaults() Host {
	if h.Progress == nil {
		h.Progress = func(string, float64) {}
	}
	if h.Note == nil {
		h.Note = func(string) {}
	}
	if h.Inspect == nil {
		h.Inspect = func(*figure.Figure, image.Point) error { return nil }
	}
	return h
}

// job is work under a context whose progress is reported as a task.
func (h Host) job(ctx context.Context, task string) parallel.Job {
	return parallel.Watched(func(done float64) { h.Progress(task, done) }).Under(parallel.Cooperative(ctx))
}

// Device computes heights and draws pixels, for one goroutine.
type Device struct {
	Sampler source.Sampler
	// Rasterise hands over a picture's pixels in bands, from the top down. The bands are the receiver's to keep.
	Rasterise func(p *picture.Picture, receive func(band *image.RGBA) error) error
	Release   func()
}

// Run makes an export. If the context ends first, nothing is saved and the error is the context's.
func Run(ctx context.Context, r Request, host Host) (Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // which ends any work that an error has left running
	host = host.withDefaults()
	if r.Subject.document != nil {
		return saveDocument(ctx, r, host)
	}
	r = r.withDefaults(host.Note)
	if err := r.checkLimits(); err != nil {
		return Result{}, scene.Invalid(err)
	}
	out := output{
		path: r.Path, numbered: r.Format.Numbered, firstNumber: r.Subject.firstNumber, keepExisting: r.NewName,
	}
	if r.NewName && out.numbered {
		out = out.inNewFolder(r.Format.Extension)
	}
	return out.save(ctx, host.Stopped, func(stage *atomicfile.Stage) (int, error) {
		create := func(index int) (io.WriteCloser, error) { return stage.Create(out.name(index)) }
		return record(ctx, r, host, Target{Stage: stage, Create: create}, out)
	})
}

// InMemory is [Run] for a table, or for a still as a PNG. It returns the file, and writes none.
func InMemory(ctx context.Context, r Request, host Host) ([]byte, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	host = host.withDefaults()
	var file memoryFile
	if r.Subject.document != nil {
		write, err := r.Subject.document(ctx, r, host)
		if err == nil {
			err = write(&file)
		}
		return file.Bytes(), err
	}
	create := func(int) (io.WriteCloser, error) { return &file, nil }
	_, err := record(ctx, r.withDefaults(host.Note), host, Target{Create: create}, output{path: r.Path})
	return file.Bytes(), err
}

type memoryFile struct{ bytes.Buffer }

func (*memoryFile) Close() error { return nil }

// record draws and encodes a request's pictures, and returns how many there are.
func record(ctx context.Context, r Request, host Host, files Target, out output) (int, error) {
	recorder, newEncoder, err := start(ctx, r, host)
	if err != nil {
		return 0, err
	}
	defer recorder.close()
	frames, err := recorder.plan(ctx)
	if err != nil {
		return 0, err
	}
	return frames.Count, recorder.render(ctx, frames, newEncoder, files, out)
}

// start makes a recorder while the format looks for its tools, which is slow. A missing one ends any training at once.
func start(ctx context.Context, r Request, host Host) (*recorder, NewEncoder, error) {
	training, cancel := context.WithCancel(ctx)
	defer cancel()
	var newEncoder NewEncoder
	var formatErr error
	preparing := parallel.Go(func() {
		newEncoder, formatErr = r.Format.Prepare(ctx)
		if formatErr != nil {
			cancel()
		}
	})
	recorder, err := newRecorder(training, r, host)
	preparing.Wait()
	if formatErr == nil {
		return recorder, newEncoder, err
	}
	if err == nil {
		recorder.close()
	}
	return nil, nil, cmp.Or(ctx.Err(), formatErr)
}

// withDefaults settles the size and the frame rate, and drops what the format lacks.
func (r Request) withDefaults(note func(string)) Request {
	format, look := r.Format, &r.Scene.Picture
	if r.Size != (image.Point{}) && r.Size != look.SizeOr(r.Size) {
		*look = look.WithoutPage()
	}
	size := look.SizeOr(format.Size)
	if format.SceneSizeLimit != (image.Point{}) && look.HasSize() {
		size = look.SizeWithin(format.SceneSizeLimit)
	}
	r.Size = cmp.Or(r.Size, size)
	even := image.Pt(r.Size.X+r.Size.X%2, r.Size.Y+r.Size.Y%2)
	if format.EvenSides && even != r.Size {
		noun := strings.ToUpper(format.Noun()[:1]) + format.Noun()[1:]
		note(fmt.Sprintf("%s's sides are even, so it is %dx%d.", noun, even.X, even.Y))
		r.Size = even
	}
	r.FPS = cmp.Or(r.FPS, format.FPS)
	look.Transparent = look.Transparent && format.Transparency
	return r
}

// checkLimits holds a movie to frames that are drawn in one piece, and to a rate that plays.
func (r Request) checkLimits() error {
	limit, size := picture.LargestWhole(), r.Size
	switch {
	case r.Format.Movie && (max(size.X, size.Y) > limit.X || size.X*size.Y > limit.X*limit.Y):
		const form = "--size: %s may have %d pixels a side, and %dx%d in all; numbered PNG frames may be larger"
		return fmt.Errorf(form, Nouns(func(f Format) bool { return f.Movie }), limit.X, limit.X, limit.Y)
	case r.Format.MaxFPS > 0 && r.FPS > r.Format.MaxFPS:
		return fmt.Errorf("--fps: players show %s at no more than %d frames a second", r.Format.Noun(), r.Format.MaxFPS)
	}
	return nil
}

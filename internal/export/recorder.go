package export

import (
	"cmp"
	"context"
	"image"
	"path/filepath"
	"reflect"

	"errorscape/internal/export/sequence"
	"errorscape/internal/figure"
	"errorscape/internal/files/atomicfile"
	"errorscape/internal/files/bundle"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation/mathtext"
)

// recorder composes the pictures of one request with a figure of its own, and hands them to an encoder.
type recorder struct {
	request Request
	host    Host
	device  Device
	figure  *figure.Figure
	stager  *figure.Stager
	// bundle is empty unless the format is interactive.
	bundle bundle.Bundle
	// composed says that there has been a first picture.
	composed bool
}

// newRecorder runs the scene's paths while the device starts. Call close when done.
func newRecorder(ctx context.Context, request Request, host Host) (*recorder, error) {
	s, err := figure.WithOpeningCycle(request.Scene)
	if err != nil {
		return nil, err
	}
	training := host.job(ctx, "training")
	var prepared *figure.Prepared
	preparing := parallel.Go(func() { prepared = figure.PrepareAs(training, s, request.Reuse, false) })

	device, err := host.Open()
	if err != nil {
		return nil, err
	}
	preparing.Wait()
	f, err := figure.New(figure.Options{Fonts: request.Fonts, Sampler: device.Sampler}, prepared)
	if err != nil {
		device.Release()
		return nil, err
	}
	return &recorder{request: request, host: host, device: device, figure: f, stager: figure.NewStager(f)}, nil
}

// close reports what was amiss with the heights or the fonts, and releases the device.
func (r *recorder) close() {
	for _, complaint := range []func() (string, bool){r.device.Sampler.Mismatch, r.request.Fonts.Complaint} {
		if text, found := complaint(); found {
			r.host.Note(text)
		}
	}
	r.device.Release()
}

// plan finishes the heights, and returns the scenes of the request's pictures.
func (r *recorder) plan(ctx context.Context) (sequence.Sequence, error) {
	if err := r.host.Inspect(r.figure, r.request.Size); err != nil {
		return sequence.Sequence{}, err
	}
	if err := r.stager.Stage(r.stager.Whole()); err != nil {
		return sequence.Sequence{}, err
	}
	if r.host.Score != nil {
		r.host.Score(r.figure.Plot.Landscape.Report())
	}
	// Slow heights get a task of their own. Others are sampled when a picture needs them.
	if plot := r.figure.Plot; plot.Landscape.Progressive() && !plot.Scene.Picture.PanelOnly {
		if err := plot.Complete(r.host.job(ctx, "heights")); err != nil {
			return sequence.Sequence{}, err
		}
	}
	if AllSubjects && r.request.Format.Interactive {
		if err := r.bake(ctx); err != nil {
			return sequence.Sequence{}, err
		}
	}
	planner := sequence.NewPlanner(r.figure, r.stager, r.request.Size)
	return r.request.Subject.plan(planner, sequence.Pace{Seconds: r.request.Seconds, FPS: r.request.FPS})
}

// render writes a sequence's pictures. Of the target it is given only where those go.
func (r *recorder) render(
	ctx context.Context, frames sequence.Sequence, newEncoder NewEncoder, files Target, out output,
) (err error) {
	encoded := 0
	report := func(shareOfNext float64) {
		r.host.Progress(filepath.Base(out.path), (float64(encoded)+shareOfNext)/float64(frames.Count))
	}
	_, dpi := r.request.Scene.Picture.PageOf(r.request.Size)
	encoder, err := newEncoder(ctx, Target{
		Stage:       files.Stage,
		Create:      files.Create,
		Name:        out.name,
		Numbered:    out.numbered,
		Size:        r.request.Size,
		DPI:         dpi,
		FPS:         r.request.FPS,
		Transparent: r.request.Scene.Picture.Transparent,
		Rasterise: func(p *picture.Picture, receive func(*image.RGBA) error) error {
			return r.device.Rasterise(p, func(band *image.RGBA) error {
				defer report(float64(band.Rect.Max.Y) / float64(p.Size.Y))
				return cmp.Or(receive(band), ctx.Err())
			})
		},
		Fonts:   r.request.Fonts,
		Bundle:  r.bundle,
		Preview: func(count int) ([]*image.RGBA, error) { return r.preview(ctx, frames, count) },
	})
	if err != nil {
		return atomicfile.CannotWrite(out.path, err)
	}
	// Deferred, so that a panic leaves no open file, goroutine or ffmpeg behind.
	defer func() { err = cmp.Or(atomicfile.CannotWrite(out.path, encoder.Close()), err) }()

	var frame Frame
	var previous loaded.Scene
	for ; encoded < frames.Count && err == nil; encoded++ {
		s := frames.At(encoded)
		if encoded == 0 || !reflect.DeepEqual(s, previous) {
			frame, err = r.compose(ctx, s)
		}
		previous = s
		if err == nil {
			err = cmp.Or(encoder.Encode(frame), ctx.Err())
			report(1)
		}
	}
	return err
}

// preview draws some pictures from all over a sequence.
func (r *recorder) preview(ctx context.Context, frames sequence.Sequence, count int) ([]*image.RGBA, error) {
	var bands []*image.RGBA
	keep := func(band *image.RGBA) error {
		bands = append(bands, band)
		return nil
	}
	count = min(count, frames.Count)
	for i := range count {
		frame, err := r.compose(ctx, frames.At(i*(frames.Count-1)/max(count-1, 1)))
		if err != nil {
			return nil, err
		}
		if err := r.device.Rasterise(frame.Picture, keep); err != nil {
			return nil, err
		}
	}
	return bands, nil
}

// compose makes the picture of a scene, with its text if the format holds that.
func (r *recorder) compose(ctx context.Context, s loaded.Scene) (Frame, error) {
	if err := r.stager.Stage(s); err != nil {
		return Frame{}, err
	}
	view := r.figure.Opening(r.request.Size)
	view.InMotion = r.request.Format.Movie
	composition, err := r.figure.Still(r.composing(ctx), view)
	if err != nil {
		return Frame{}, err
	}
	r.composed = true
	frame := Frame{Picture: composition.Picture()}
	if s.Picture.Shows(scene.PartTitle) && !s.Picture.PanelOnly {
		frame.Title = mathtext.Plain(s.FigureTitle())
	}
	if r.request.Format.HoldsScene && s.Picture.Embedding() != scene.EmbedNone {
		frame.Scene, err = r.embedded(composition, view).Files().WithoutFolders().Text()
	}
	return frame, err
}

// composing is the job of making a picture. What is slow in the first is a task of its own, and later ones are part of
// the file's.
func (r *recorder) composing(ctx context.Context) parallel.Job {
	switch plot := r.figure.Plot; {
	case r.composed:
	case plot.Scene.Picture.Basins:
		return r.host.job(ctx, "basins")
	case plot.Costly():
		return r.host.job(ctx, "heights")
	}
	return parallel.Now().Under(parallel.Cooperative(ctx))
}

// embedded is the scene that the file of the picture last composed holds.
func (r *recorder) embedded(composition *figure.Composition, view figure.Frame) loaded.Scene {
	held := r.stager.Whole()
	if held.Picture.Embedding() == scene.EmbedAll {
		view.Selected = max(held.WithinPaths().Picture.Path-1, 0)
		held = r.figure.Showing(held, view)
	} else {
		held = composition.Shown()
	}
	// A picture that is made from this one holds no more than it shows, unless that too is asked for.
	held.Picture.Embed = ""
	if held.Picture.Page == "" {
		held.Picture.Size = []int{view.Size.X, view.Size.Y}
	}
	return held
}

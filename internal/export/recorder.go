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
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
)

// recorder draws the pictures of one request, with a figure of its own.
type recorder struct {
	request Request
	host    Host
	device  Device
	figure  *figure.Figure
	painter *figure.Painter
	stager  *figure.Stager
	frame   figure.Frame
}

// newRecorder runs the scene's paths while the device starts.
func newRecorder(ctx context.Context, r Request, host Host) (*recorder, error) {
	s, err := figure.WithOpeningCycle(r.Scene)
	if err != nil {
		return nil, err
	}
	prepared := make(chan *figure.Prepared, 1)
	go func() {
		job := parallel.Now()
		job.Context = ctx
		if s.Traits().TrainsSlowly {
			job.Progress = func(done float64) { host.Progress("training", done) }
		}
		prepared <- figure.PrepareAs(job, s, r.Reuse, false)
	}()
	device, err := host.Open()
	if err != nil {
		return nil, err
	}
	f, err := figure.New(<-prepared, heights.Backend(r.Backend))
	if err != nil {
		device.Release()
		return nil, err
	}
	painter, err := figure.NewPainter(f, r.Fonts)
	return &recorder{request: r, host: host, device: device, figure: f, painter: painter, stager: figure.NewStager(f)}, err
}

func (r *recorder) close() {
	for _, complaint := range []func() (string, bool){r.figure.Mismatch, r.request.Fonts.Complaint} {
		if text, found := complaint(); found {
			r.host.Note(text)
		}
	}
	r.painter.Release()
	r.figure.Release()
	r.device.Release()
}

func (r *recorder) plan() (sequence.Sequence, error) {
	planner, err := sequence.NewPlanner(r.figure, r.stager, r.request.Size)
	if err != nil {
		return sequence.Sequence{}, err
	}
	planner.Arrange = r.painter.Arrange
	if f := r.figure; f.Landscape.Progressive() && !f.Scene.Picture.PanelOnly {
		if err := f.Complete(func(done float64) { r.host.Progress("heights", done) }); err != nil {
			return sequence.Sequence{}, err
		}
	}
	return r.request.Subject.plan(planner, sequence.Pace{Seconds: r.request.Seconds, FPS: r.request.FPS})
}

func (r *recorder) render(ctx context.Context, newEncoder NewEncoder, stage *atomicfile.Stage, out output) (int, error) {
	if r.host.Inspect != nil {
		if err := r.host.Inspect(r.figure, r.request.Size); err != nil {
			return 0, err
		}
	}
	frames, err := r.plan()
	if err != nil {
		return 0, err
	}
	encoder, err := newEncoder(ctx, Target{
		Stage: stage, Name: out.name, Size: r.request.Size, FPS: r.request.FPS, Transparent: r.request.Scene.Picture.Transparent,
		Rasterise: func(p *Picture, receive func(*image.RGBA) error) error { return p.draw(receive) },
		Preview: func(count int) (samples []*image.RGBA, err error) {
			count = min(frames.Count, count)
			for i := 0; i < count && err == nil; i++ {
				err = r.compose(frames.At(i*(frames.Count-1)/max(count-1, 1)), false).draw(func(band *image.RGBA) error {
					samples = append(samples, band)
					return nil
				})
			}
			return samples, err
		},
	})
	if err != nil {
		return 0, atomicfile.CannotWrite(out.path, err)
	}
	var before loaded.Scene
	var p *Picture
	for index := 0; index < frames.Count && err == nil; index++ {
		s := frames.At(index)
		if index == 0 || !reflect.DeepEqual(s, before) {
			p = r.compose(s, r.request.Format.HoldsScene && index > 0)
		}
		before = s
		err = cmp.Or(ctx.Err(), encoder.Encode(p, r.embedded))
		r.host.Progress(filepath.Base(out.path), float64(index+1)/float64(frames.Count))
	}
	return frames.Count, cmp.Or(atomicfile.CannotWrite(out.path, encoder.Close()), err)
}

func (r *recorder) compose(s loaded.Scene, afresh bool) *Picture {
	return &Picture{func(receive func(*image.RGBA) error) error {
		err := r.stager.Stage(s)
		r.frame = r.figure.Opening(r.request.Size)
		if r.request.Format.HoldsScene && len(s.Picture.Labels) > 0 && err == nil {
			err, afresh = r.painter.DropUnseenLabels(r.frame), true
		}
		if afresh && err == nil {
			err = r.painter.Forget()
		}
		if err != nil {
			return err
		}
		return r.painter.Bands(r.frame, receive)
	}}
}

func (r *recorder) embedded() ([]byte, error) {
	held, frame := r.stager.Whole(), r.frame
	if !r.request.Format.HoldsScene {
		return nil, nil
	}
	switch held.Picture.Embedding() {
	case scene.EmbedNone:
		return nil, nil
	case scene.EmbedAll:
		frame.Selected = max(held.WithinPaths().Picture.Path-1, 0)
		held = r.figure.Showing(held, frame)
	default:
		held = r.painter.Shown(frame)
	}
	// A picture that is made from this one holds no more than it shows, unless that too is asked for.
	held.Picture.Embed = ""
	held.Picture.Size = []int{frame.Size.X, frame.Size.Y}
	return held.WithoutFolders().Text()
}

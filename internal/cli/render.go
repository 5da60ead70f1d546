package cli

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"

	"github.com/spf13/cobra"

	"errorscape/internal/app"
	"errorscape/internal/export/encode"
	"errorscape/internal/export/movie"
	"errorscape/internal/figure"
	"errorscape/internal/files/atomicfile"
	"errorscape/internal/loaded"
	"errorscape/internal/platform/display"
	"errorscape/internal/scene"
)

func renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render [SOURCE] -o FILE",
		Short: "Save a picture, numbered slides or a movie",
		Example: `  errorscape render -o slide.png --size 3840x2160 --theme dark --panel cycle
  errorscape render 4-2-1 -o step-%02d.png --each lesson --panel-only
  errorscape render -o descent.gif
  errorscape render -o orbit.mp4 --orbit --seconds 8`,
	}
	o := newOptions(inRender)
	o.output = withOutput(cmd, ".png", ".mp4", ".gif")
	o.reel.add(flags{cmd})
	cmd.Flags().BoolVar(&o.output.asNew, app.ChildFlag, false, "")
	cmd.Flags().Lookup(app.ChildFlag).Hidden = true
	r := &rendering{output: o.output, reel: &o.reel}
	o.stage = func(s loaded.Scene) (loaded.Scene, error) { return stageReel(s, o) }
	return o.withSource(cmd, defaultSource, func(s loaded.Scene) error { return r.run(s, o) })
}

// rendering is one run of render.
type rendering struct {
	*output
	reel *reelFlags
	size image.Point
	// ffmpeg is found only for an MP4.
	ffmpeg encode.FFmpeg
}

// stageReel gives a scene the panel and the stops that its reel shows.
func stageReel(s loaded.Scene, o *options) (loaded.Scene, error) {
	if o.reel.ofLesson() && !s.Picture.HasLesson() && !o.given("panel") {
		s.Picture.Panel = scene.PanelCycle
	}
	if o.reel.ofTour() {
		s = withStops(s, o)
	}
	return s, cmp.Or(s.CheckPanel(), o.reel.check(s))
}

func (r *rendering) run(s loaded.Scene, o *options) error {
	if o.given(app.ChildFlag) {
		r.cancelled = closedAtEnd(r.cmd.InOrStdin())
	}
	if r.reel.each == eachTour {
		r.first = 1 // as stops count
	}
	if err := r.suitFormat(&s, o); err != nil {
		return scene.Invalid(err)
	}
	if r.extension() == ".mp4" {
		ffmpeg, err := encode.FindFFmpeg(r.cmd.Context())
		if err != nil {
			return err
		}
		r.ffmpeg = ffmpeg
	}
	return r.save(func(ctx context.Context, stage *atomicfile.Stage) (count int, err error) {
		err = withPainter(r.cmd, s, o, func(f *figure.Figure, painter *figure.Painter) error {
			if err := cmp.Or(checkPlaces(f, o), r.checkArrows(f, o)); err != nil {
				return scene.Invalid(err)
			}
			defer complain(r.cmd, o.fonts.Complaint)
			defer complain(r.cmd, f.Mismatch)
			studio, err := movie.NewStudio(f, painter, r.size)
			if err != nil {
				return err
			}
			studio.Reopenable = r.extension() == ".png"
			if !o.given(app.ChildFlag) {
				reportCentre(r.cmd, f.Landscape)
				if err := sampleFirst(r.cmd, f); err != nil {
					return err
				}
			}
			reel, err := r.reel.plan(studio, r.extension() != ".png" || r.numbered())
			if count = reel.Count; err != nil {
				return err
			}
			return r.shoot(ctx, studio, reel, stage)
		})
		return count, err
	})
}

// sampleFirst gives a model's heights a progress bar of their own.
func sampleFirst(cmd *cobra.Command, f *figure.Figure) error {
	if f.Landscape.Cut == nil || f.Scene.Picture.PanelOnly {
		return nil
	}
	report, end := progressOf(cmd, "heights")
	defer end()
	return f.Complete(report)
}

// suitFormat chooses the size and the frame rate, and refuses what the kind of file cannot hold.
func (r *rendering) suitFormat(s *loaded.Scene, o *options) error {
	kind, largest := r.extension(), figure.LargestWhole()
	r.size, r.reel.pace.FPS = s.Picture.SizeOr(movie.UsualSize(kind)), cmp.Or(r.reel.pace.FPS, map[string]int{".gif": 25}[kind], 30)
	if kind == ".gif" {
		r.size = s.Picture.SizeWithin(movie.UsualSize(kind))
	} else if kind == ".mp4" && s.Picture.Size != nil {
		r.size = s.Picture.SizeWithin(image.Pt(3840, 2160))
	}
	if r.size = cmp.Or(o.size, r.size); kind == ".png" {
		return nil
	}
	if even := image.Pt(r.size.X+r.size.X%2, r.size.Y+r.size.Y%2); kind == ".mp4" && even != r.size {
		r.cmd.PrintErrf("An MP4's sides are even, so it is %dx%d.\n", even.X, even.Y)
		r.size = even
	}
	switch {
	case max(r.size.X, r.size.Y) > largest.X || r.size.X*r.size.Y > largest.X*largest.Y:
		return fmt.Errorf("--size: an MP4 or a GIF may have %d pixels a side, and %dx%d in all; numbered PNG frames may be larger", largest.X, largest.X, largest.Y)
	case kind == ".gif" && r.reel.pace.FPS > encode.MaxGIFRate:
		return fmt.Errorf("--fps: players show a GIF at no more than %d frames a second", encode.MaxGIFRate)
	}
	s.Picture.Transparent = false
	return nil
}

func (r *rendering) shoot(ctx context.Context, studio movie.Studio, reel movie.Reel, stage *atomicfile.Stage) (err error) {
	var film encode.Encoder
	switch r.extension() {
	case ".mp4":
		film, err = r.ffmpeg.MP4(ctx, stage, r.name(0), r.size, r.reel.pace.FPS)
	case ".gif":
		samples, drawErr := studio.Samples(reel)
		if drawErr != nil {
			return drawErr
		}
		film, err = encode.GIF(stage, r.name(0), samples, r.reel.pace.FPS)
	default:
		film = encode.PNGs(stage, r.name, r.size, studio.Figure.Scene.Picture.Transparent)
	}
	if err != nil {
		return r.failed(err)
	}
	film = encode.Pipelined(film)
	report, end := progressOf(r.cmd, filepath.Base(r.path))
	defer end()
	err = studio.Shoot(reel, film, report)
	return cmp.Or(r.failed(film.Close()), err)
}

// withPainter makes a scene ready to draw without a display. Its paths run while OpenGL starts.
func withPainter(cmd *cobra.Command, s loaded.Scene, o *options, draw func(*figure.Figure, *figure.Painter) error) error {
	s, err := figure.WithOpeningCycle(s)
	if err != nil {
		return err
	}
	prepared := make(chan *figure.Prepared, 1)
	go func() {
		job, end := training(cmd, s)
		p := figure.PrepareAs(job, s, nil, false)
		end()
		prepared <- p
	}()
	release, err := display.Headless()
	if err != nil {
		return err
	}
	defer release()
	f, err := figure.New(<-prepared, o.backend)
	if err != nil {
		return err
	}
	defer f.Release()
	painter, err := figure.NewPainter(f, o.fonts)
	if err != nil {
		return err
	}
	defer painter.Release()
	return draw(f, painter)
}

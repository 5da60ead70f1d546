package export_test

import (
	"context"
	"errors"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/draw"
	"errorscape/internal/export"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
)

// blankDevice needs no OpenGL. It counts what it is asked to do.
type blankDevice struct {
	source.CPUSampler
	grids, pictures, released int
}

func (d *blankDevice) Sample(job parallel.Job, r source.Request) (source.Result, error) {
	d.grids++
	return d.CPUSampler.Sample(job, r)
}

func (d *blankDevice) host() export.Host {
	rasterise := func(p *picture.Picture, receive func(*image.RGBA) error) error {
		d.pictures++
		return receive(image.NewRGBA(image.Rectangle{Max: p.Size}))
	}
	device := export.Device{Sampler: d, Rasterise: rasterise, Release: func() { d.released++ }}
	return export.Host{Open: func() (export.Device, error) { return device, nil }}
}

// request asks for a subject of a built-in, as PNG.
func request(t *testing.T, name string, subject export.Subject) export.Request {
	t.Helper()
	s := fixture.Scene(t, name)
	s.Surface.Grid = []int{21, 21}
	formats := subject.Formats()
	png := slices.IndexFunc(formats, func(f export.Format) bool { return f.Extension == ".png" })
	return export.Request{
		Scene: s, Fonts: draw.BuiltinFonts(), Subject: subject, Format: formats[png],
		Size: image.Pt(320, 180), Path: filepath.Join(t.TempDir(), "out.png"), NewName: true,
	}
}

// written lists all that is in the request's folder, with its path from there.
func written(t *testing.T, r export.Request) []string {
	t.Helper()
	var names []string
	err := fs.WalkDir(os.DirFS(filepath.Dir(r.Path)), ".", func(path string, _ fs.DirEntry, err error) error {
		names = append(names, path)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names[1:]
}

func TestAnExportComputesNothingThatTheWindowHas(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"1-1-1", "xor", "bowl", "iris"} {
		r := request(t, name, export.Still())
		r.Scene.Surface.Grid = []int{300, 9} // which is finer than the sketch that chooses the ranges
		var window, device blankDevice
		shown := showInWindow(t, r.Scene, &window)
		r.Scene = shown.Plot.Scene.Files().Pinned()
		r.Scene.Camera.Azimuth += 10
		r.Reuse = shown.Prepared
		host := device.host()
		host.Progress = func(task string, _ float64) {
			if task == "training" {
				t.Errorf("%s is trained again", name)
			}
		}
		if _, err := export.Run(t.Context(), r, host); err != nil {
			t.Fatal(err)
		}
		if window.grids == 0 || device.grids > 0 {
			t.Errorf("%s: the window computed %d grids, and the export %d", name, window.grids, device.grids)
		}
	}
}

func showInWindow(t *testing.T, s loaded.Scene, sampler source.Sampler) *figure.Figure {
	t.Helper()
	f, err := figure.New(figure.Options{Fonts: draw.BuiltinFonts(), Sampler: sampler}, figure.Prepare(s, nil, false))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := f.Still(parallel.Now().Under(t.Context()), f.Opening(image.Pt(640, 360))); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestANewNameReplacesNoFileNorFolder(t *testing.T) {
	t.Parallel()
	still, slides := request(t, "bowl", export.Still()), request(t, "bowl", export.StepSlides([]int{0, 1}))
	slides.Path = still.Path
	var said []string
	for _, r := range []export.Request{still, still, slides, slides} {
		result, err := export.Run(t.Context(), r, new(blankDevice).host())
		if err != nil {
			t.Fatal(err)
		}
		said = append(said, strings.Replace(result.String(), filepath.Dir(r.Path), "", 1))
	}
	want := []string{
		"out", "out/0000.png", "out/0001.png", "out-2", "out-2/0000.png", "out-2/0001.png", "out-2.png", "out.png",
	}
	if got := written(t, still); !slices.Equal(got, want) {
		t.Errorf("the folder has %q", got)
	}
	if last := filepath.FromSlash("Saved /out-2/0000.png to 0001.png"); said[3] != last {
		t.Errorf("it said %q", said)
	}
}

func TestACancelledExportStopsAndLeavesNothing(t *testing.T) {
	t.Parallel()
	r := request(t, "bowl", export.Descent())
	ctx, cancel := context.WithCancel(t.Context())
	var device blankDevice
	stopped := false
	host := device.host()
	host.Stopped = func() { stopped = true }
	host.Progress = func(string, float64) {
		if device.pictures == 3 {
			cancel()
		}
	}
	_, err := export.Run(ctx, r, host)
	if !errors.Is(err, context.Canceled) || !stopped || device.pictures != 3 || device.released != 1 {
		t.Errorf("the error is %v, with %+v; stopped: %v", err, device, stopped)
	}
	if left := written(t, r); len(left) > 0 {
		t.Errorf("it left %q", left)
	}
}

func TestAnExportCanBeCancelledInAnyTask(t *testing.T) {
	t.Parallel()
	for _, stopIn := range []string{"training", "heights"} {
		r := request(t, "iris", export.Still())
		r.Scene.Surface.Grid = []int{300, 9}
		ctx, cancel := context.WithCancel(t.Context())
		var device blankDevice
		host := device.host()
		host.Progress = func(task string, _ float64) {
			if task == stopIn {
				cancel()
			}
		}
		_, err := export.Run(ctx, r, host)
		if left := written(t, r); !errors.Is(err, context.Canceled) || device.pictures > 0 || len(left) > 0 {
			t.Errorf("in %s: the error is %v, after %d pictures, and it left %q", stopIn, err, device.pictures, left)
		}
	}
}

func TestAFrameThatRepeatsIsDrawnOnceAndProgressOnlyGrows(t *testing.T) {
	t.Parallel()
	r := request(t, "bowl", export.StepSlides([]int{0, 0, 0, 5}))
	var device blankDevice
	var shares []float64
	host := device.host()
	host.Progress = func(_ string, done float64) { shares = append(shares, done) }
	if _, err := export.Run(t.Context(), r, host); err != nil {
		t.Fatal(err)
	}
	if files := written(t, r); len(files) != 5 || device.pictures != 2 {
		t.Errorf("%d pictures were drawn for %q", device.pictures, files)
	}
	if !slices.IsSorted(shares) || !slices.Equal(slices.Compact(shares), []float64{0.25, 0.5, 0.75, 1}) {
		t.Errorf("the progress is %v", shares)
	}
}

// pictureList stands for a vector format, which asks for no pixels.
type pictureList struct{ frames []export.Frame }

func (l *pictureList) start(context.Context, export.Target) (export.Encoder, error) { return l, nil }

func (l *pictureList) Close() error { return nil }

func (l *pictureList) Encode(frame export.Frame) error {
	l.frames = append(l.frames, frame)
	return nil
}

func TestAFormatIsGivenItsPicturesAsData(t *testing.T) {
	t.Parallel()
	var list pictureList
	r := request(t, "1-1-1", export.TourSlides())
	r.NewName = false
	r.Format = export.Format{
		Prepare:    func(context.Context) (export.NewEncoder, error) { return list.start, nil },
		HoldsScene: true,
	}
	var device blankDevice
	if _, err := export.Run(t.Context(), r, device.host()); err != nil {
		t.Fatal(err)
	}
	if len(list.frames) != len(r.Scene.Tour) || device.pictures > 0 {
		t.Fatalf("%d frames, of which %d were rasterised", len(list.frames), device.pictures)
	}
	for i, frame := range list.frames {
		s, err := loaded.Parse(frame.Scene)
		if err != nil || s.Picture.Caption != r.Scene.Tour[i].Caption || len(frame.Picture.Overlay.Texts()) == 0 {
			t.Errorf("frame %d has the caption %q, or no text; %v", i, s.Picture.Caption, err)
		}
	}
}

func TestTheExportPageOffersEachSubjectsFormats(t *testing.T) {
	t.Parallel()
	for want, subject := range map[string]export.Subject{
		"PNG, PDF, SVG, HTML":         export.Still(),
		"MP4, GIF, PNG frames folder": export.Orbit(),
		"PNG folder, PDF, SVG folder": export.TourSlides(),
	} {
		var names []string
		for _, format := range subject.Formats() {
			if format.Numbered {
				format.Name += " folder"
			}
			names = append(names, format.Name)
		}
		if got := strings.Join(names, ", "); got != want {
			t.Errorf("%s has %s, want %s", subject.Name, got, want)
		}
	}
}

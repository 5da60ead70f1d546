package app_test

import (
	"image"
	"log"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/adrg/xdg"

	"errorscape/internal/app"
	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
	"errorscape/internal/app/live"
	"errorscape/internal/draw"
	"errorscape/internal/export"
	"errorscape/internal/files/store"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
	"errorscape/internal/source"
)

func TestMain(m *testing.M) {
	state, err := os.MkdirTemp("", "errorscape-state")
	if err == nil {
		err = os.Setenv("XDG_STATE_HOME", state)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(state) }()
	xdg.Reload()
	if err := (store.StateFolder{}).DismissHint(); err != nil { // or it would depend on which test flies first
		panic(err)
	}
	m.Run()
}

// window is an application with no graphics. Its heights come from the processor, and its exports are blank.
type window struct {
	*apptest.Driver
	stderr *strings.Builder
	// folder is where exports go.
	folder string
}

// countingSampler counts the grids that it computes.
type countingSampler struct {
	source.CPUSampler
	grids atomic.Int32
}

func (s *countingSampler) Sample(job parallel.Job, r source.Request) (source.Result, error) {
	s.grids.Add(1)
	return s.CPUSampler.Sample(job, r)
}

// blankDevice calls a function for each picture, and then draws nothing.
func blankDevice(sampler source.Sampler, see func(*picture.Picture)) func() (export.Device, error) {
	rasterise := func(p *picture.Picture, receive func(*image.RGBA) error) error {
		see(p)
		return receive(image.NewRGBA(image.Rectangle{Max: p.Size}))
	}
	return func() (export.Device, error) {
		return export.Device{Sampler: sampler, Rasterise: rasterise, Release: func() {}}, nil
	}
}

// atStep opens a scene paused.
func atStep(step float64) func(*app.Config) {
	return func(c *app.Config) { c.Scene.Picture.Step = &step }
}

// start makes an application of a built-in or a file, on a coarse grid.
func start(t *testing.T, name string, options ...func(*app.Config)) window {
	t.Helper()
	opened, err := store.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	w := window{stderr: &strings.Builder{}, folder: t.TempDir()}
	config := app.Config{
		Scene: opened.Scene, Source: opened, Fonts: draw.BuiltinFonts(), Stderr: w.stderr, ExportFolder: w.folder,
		Graphics:         live.Graphics{Sampler: source.CPUSampler{}, CPUSampler: source.CPUSampler{}},
		OpenExportDevice: blankDevice(source.CPUSampler{}, func(*picture.Picture) {}),
	}
	config.Scene.Surface.Grid = []int{33, 33}
	for _, option := range options {
		option(&config)
	}
	platform := apptest.NewPlatform()
	application, err := app.New(platform, config)
	if err != nil {
		t.Fatal(err)
	}
	w.Driver = apptest.Attach(t, platform, application)
	return w
}

// open shows a built-in or a file in a 1280×720 window.
func open(t *testing.T, name string, options ...func(*app.Config)) window {
	t.Helper()
	w := start(t, name, options...)
	w.Send(input.Resize{Size: image.Pt(1280, 720)})
	return w
}

func (d window) has(control string) bool {
	_, found := d.Find(control)
	return found
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

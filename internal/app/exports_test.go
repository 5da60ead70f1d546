package app_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"errorscape/internal/app"
	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
	"errorscape/internal/app/live"
	"errorscape/internal/export"
	"errorscape/internal/files/store"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// small gives a scene a picture of the window's shape that is quick to encode.
func small(c *app.Config) { c.Scene.Picture.Size = []int{160, 90} }

// exported lists the files and folders that a window has made.
func (d window) exported(t *testing.T) (paths []string) {
	t.Helper()
	entries, err := os.ReadDir(d.folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		paths = append(paths, filepath.Join(d.folder, entry.Name()))
	}
	return paths
}

func TestAScreenshotWaitsForEditsAndNeverReplacesAFile(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3), small)
	d.Send(d.Keystrokes("p", "delete", "p")...)
	paths := d.exported(t)
	expect(t, "files", len(paths), 2)
	for name, want := range map[string]int{"errorscape-20260102-150405.png": 7, "errorscape-20260102-150405-2.png": 6} {
		path := filepath.Join(d.folder, name)
		saved, err := store.OpenFile(path)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, "the paths in "+name, len(saved.Scene.Paths), want)
		expect(t, "its step", *saved.Scene.Picture.Step, 3)
		expect(t, "reported", strings.Contains(d.stderr.String(), "Saved "+path+"\n"), true)
	}
}

func TestAScreenshotComputesNothingThatTheWindowHas(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	reference.CopyModels(t, folder)
	run := write(t, filepath.Join(folder, "run.toml"), "format = 1\n"+fixture.Checkpoints)
	for _, name := range []string{"1-1-1", "4-2-1", "bowl", "iris", run} {
		var ofWindow, ofExport countingSampler
		d := open(t, name, atStep(3), small, func(c *app.Config) {
			c.Scene.Surface.Grid = []int{300, 9} // which is finer than the sketch that chooses the ranges
			c.Graphics = live.Graphics{Sampler: &ofWindow, CPUSampler: &ofWindow}
			c.OpenExportDevice = blankDevice(&ofExport, func(*picture.Picture) {})
		})
		for _, edit := range []string{"n", "j", "tab"} {
			d.Press(edit)
			d.Rest()
			d.Press("p")
			d.Expect("Saved")
		}
		expect(t, name+": the window has sampled", ofWindow.grids.Load() > 0, true)
		expect(t, name+": grids sampled again", ofExport.grids.Load(), 0)
	}
}

// held makes each picture of an export wait for a value from a channel, or for its closing.
func held(next chan struct{}) func(*app.Config) {
	return func(c *app.Config) {
		c.OpenExportDevice = blankDevice(source.CPUSampler{}, func(*picture.Picture) { <-next })
	}
}

// clickBusy clicks a control, and does not wait for background work.
func (d window) clickBusy(name string) {
	d.Queue(input.PointerMove{At: d.Control(name).Area.Centre()}, apptest.Down(), apptest.Up())
	d.Turn(0)
}

func TestAnExportLeavesTheWindowFreeAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	next := make(chan struct{})
	d := open(t, "1-1-1", atStep(3), small, held(next))
	d.Press("ctrl+e")
	d.Click("kind/slides", "subject/tour slides")
	d.clickBusy("export")
	d.Expect("Exporting 0%")
	for range 3 {
		next <- struct{}{}
	}
	d.Await("progress", func() bool { return !d.Shows("Exporting 0%") })
	// All that a crash would leave now is hidden, and is cleared by the next export.
	partial := d.exported(t)
	expect(t, "hidden", len(partial) == 1 && strings.HasPrefix(filepath.Base(partial[0]), "."), true)
	d.clickBusy("export")
	d.Expect("One export is still under way")
	d.clickBusy("step on")
	expect(t, "the step", d.App.View().Step, 4)

	d.clickBusy("cancel export")
	close(next)
	d.Settle()
	d.Expect("Cancelled; nothing was saved")
	expect(t, "files", len(d.exported(t)), 0)

	d.Click("export")
	slides, _ := filepath.Glob(filepath.Join(d.folder, "*", "*.png")) // the pattern is right
	expect(t, "slides", len(slides), len(d.App.Scene().Tour))
}

func TestQuittingFinishesAnExportUnlessInterrupted(t *testing.T) {
	t.Parallel()
	for _, interrupted := range []bool{false, true} {
		next := make(chan struct{})
		d := open(t, "1-1-1", atStep(3), small, held(next))
		d.Press("ctrl+e")
		d.Click("kind/slides", "subject/tour slides")
		d.clickBusy("export")
		ctx, interrupt := context.WithCancel(t.Context())
		if interrupted {
			interrupt()
			d.clickBusy("cancel export") // so that it cannot finish before Close has looked
		}
		close(next)
		if err := d.Close(ctx); err != nil {
			t.Fatal(err)
		}
		interrupt()
		expect(t, "saved", len(d.exported(t)) == 1, !interrupted)
		expect(t, "told of the wait", strings.Contains(d.stderr.String(), "Finishing the export"), !interrupted)
	}
}

func TestAnExportThatFailsOrPanicsLeavesTheWindowAndNoFile(t *testing.T) {
	t.Parallel()
	const fault = "Not saved, through a fault in errorscape: "
	for want, fail := range map[string]func(size image.Point, receive func(*image.RGBA) error) error{
		"Not saved: no memory":  func(image.Point, func(*image.RGBA) error) error { return errors.New("no memory") },
		fault + "in the device": func(image.Point, func(*image.RGBA) error) error { panic("in the device") },
		fault + "in a worker": func(image.Point, func(*image.RGBA) error) error {
			parallel.EachOn(2, 2, func(int) { panic("in a worker") })
			return nil
		},
		// The encoder, on a goroutine of its own, is given rows with no pixels.
		fault + "runtime error: slice bounds out of range": func(
			size image.Point, receive func(*image.RGBA) error,
		) error {
			return receive(&image.RGBA{Rect: image.Rectangle{Max: size}, Stride: 4 * size.X})
		},
	} {
		pictures, released := 0, false
		rasterise := func(p *picture.Picture, receive func(*image.RGBA) error) error {
			pictures++
			if pictures == 2 {
				return fail(p.Size, receive)
			}
			return receive(image.NewRGBA(image.Rectangle{Max: p.Size}))
		}
		device := export.Device{Sampler: source.CPUSampler{}, Rasterise: rasterise, Release: func() { released = true }}
		d := open(t, "1-1-1", atStep(3), small, func(c *app.Config) {
			c.OpenExportDevice = func() (export.Device, error) { return device, nil }
		})
		d.Press("ctrl+e")
		d.Click("kind/slides", "subject/tour slides", "export")
		d.Expect(want)
		expect(t, want+": files", len(d.exported(t)), 0)
		expect(t, want+": released", released, true)
		d.Click("kind/picture", "export")
		d.Expect("Saved")
	}
}

func TestEditsAreKeptBeforeAnExportReachesTheDriver(t *testing.T) {
	unsaved := ownStateFolder(t)
	var kept string
	d := open(t, "bowl", atStep(3), small, func(c *app.Config) {
		c.OpenExportDevice = blankDevice(source.CPUSampler{}, func(*picture.Picture) { kept = unsaved() })
	})
	d.setTitle("Just typed")
	d.Press("p")
	expect(t, "kept", strings.Contains(kept, "Just typed"), true)
}

func TestTheExportPageOffersWhatSuitsTheSceneAndTheFormat(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3), func(c *app.Config) {
		c.OpenExportDevice = func() (export.Device, error) { return export.Device{}, errors.New("no device") }
	})
	d.Press("ctrl+e")
	expect(t, "offers slides or a handout", d.has("kind/slides") || d.has("kind/handout"), false)
	d.Expect("1920 × 1080")
	d.Click("kind/movie", "subject/orbit", "format/gif")
	expect(t, "offers a lesson or a tour", d.has("subject/lesson") || d.has("subject/tour"), false)
	d.Expect("960 × 540")
	expect(t, "a GIF can be transparent", d.has("transparent"), false)
	d.Click("format/png frames", "size", "menu/1440 × 1440")
	expect(t, "frames can be transparent", d.has("transparent"), true)
	d.Press("l")
	expect(t, "the subject with no plot", d.Control("kind/picture").On, true)
	d.Click("export")
	d.Expect("Not saved: no device")
}

func TestASlowFirstSceneShowsItsProgressAndCanBeQuit(t *testing.T) {
	t.Parallel()
	d := start(t, "iris", func(c *app.Config) {
		c.Scene.Model.Hidden = []int{200, 200}
		c.Scene.Training.Steps = 20_000
	})
	d.Queue(input.Resize{Size: image.Pt(640, 360)})
	d.Turn(time.Second)
	d.Expect("Training")
	d.Queue(d.Keystrokes("n", "ctrl+q")...)
	expect(t, "done", d.App.Done(), true)
}

func TestCtrlCCopiesWhatPWouldSaveAndLeavesNoFile(t *testing.T) {
	temporary := t.TempDir()
	d := open(t, "bowl", atStep(3), small)
	t.Setenv("TMPDIR", temporary)
	d.Send(d.Keystrokes("i", "ctrl+c")...) // a hidden path is in neither
	d.Expect("Copied the picture, 160 × 90")
	left, _ := os.ReadDir(temporary) // which exists
	expect(t, "files", len(d.exported(t))+len(left), 0)
	d.Press("p")
	saved, err := os.ReadFile(d.exported(t)[0])
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "the same bytes", bytes.Equal(d.CopiedPicture, saved), true)

	d.CopyError = errors.New("it is busy")
	d.Press("ctrl+c")
	d.Expect("Not copied: it is busy")
}

func TestATextFieldKeepsCtrlCAndTheCopyButtonTakesThePagesSize(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3), small)
	d.Press("ctrl+e")
	d.Click("typed size")
	d.Press("ctrl+c")
	expect(t, "the text", d.Copied, "160 × 90")
	expect(t, "the picture's bytes", len(d.CopiedPicture), 0)
	d.Type("200x100")
	d.Press("enter")
	d.Click("copy")
	copied, err := png.DecodeConfig(bytes.NewReader(d.CopiedPicture))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "its size", image.Pt(copied.Width, copied.Height), image.Pt(200, 100))
}

func TestASizeOnPaperIsTheScenesAndAWrongOneIsRefused(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Press("ctrl+e")
	expect(t, "pixels have a font size", d.has("font-size"), false)
	d.Click("size", "menu/8 × 6 cm")
	d.Expect("The panel is closed")
	d.Enter("font-size", "9")
	d.Enter("dpi", "100")
	for _, wrong := range []struct{ field, text, complaint string }{
		{"typed size", "8x6 furlongs", "size: expected a width and a height"},
		{"typed size", "0x5", "size: expected WxH"},
		{"dpi", "1", "dpi: expected a whole number"},
		{"font-size", "large", "font-size: expected a number"},
	} {
		d.Enter(wrong.field, wrong.text)
		d.Expect(wrong.complaint)
		d.Press("escape")
	}
	p := d.App.Scene().Picture
	expect(t, "the page", fmt.Sprintf("%s, %d, %v", p.Page, p.DPI, p.FontSize), "8x6cm, 100, 9")
	d.Press("ctrl+c")
	d.Expect("Copied the picture, 8 × 6 cm")
	d.Click("size", "menu/1280 × 720")
	expect(t, "the page of pixels", d.App.Scene().Picture.Page, "")
}

func TestTheExportPagesControlsFit(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(3), func(c *app.Config) {
		c.Scene.Picture.Page = "30x17cm"
		c.Scene.Picture.Panel = "cycle"
	})
	d.Press("ctrl+e")
	onPage := regexp.MustCompile("^(kind/|subject/|format/|transparent|font-size|digits)")
	for _, size := range []image.Point{{1280, 720}, {640, 480}} {
		d.Send(input.Resize{Size: size})
		for _, subject := range export.Subjects() {
			d.Click("kind/" + strings.ToLower(subject.Kind().Name))
			for _, c := range d.App.Controls() {
				if onPage.MatchString(c.Name) && c.Area.Max[0] >= d.Control("export").Area.Max[0] {
					t.Errorf("at %v, %s is cut short", size, c.Name)
				}
			}
		}
	}
}

func TestASceneOnPaperOpensWithoutAPanelThatItDidNotAskFor(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(3), func(c *app.Config) { c.Scene.Picture.Page = "3.25x2.5in" })
	expect(t, "the panel", d.App.Scene().Picture.Panel, "none")
	expect(t, "cramped", d.App.Layout().Cramped(), false)
}

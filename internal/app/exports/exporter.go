// Package exports saves and copies from the window, without holding it up. Each file is made as the command line would
// make it of the same scene, from what the window has already computed.
package exports

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
	"errorscape/internal/app/jobs"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/snapshot"
	"errorscape/internal/app/tour"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/export"
	"errorscape/internal/parallel"
	"errorscape/internal/teach/handout"
)

// Exporter makes one export at a time, and beside it any number of screenshots and copies, one after another.
type Exporter struct {
	Scheduler *jobs.Scheduler
	// Screenshots is the queue in which those are made.
	Screenshots *jobs.Queue
	Figure      *live.Figure
	Viewport    *viewport.Viewport
	Notices     *notice.Board
	Snapshots   *snapshot.Snapshots
	Tour        *tour.Presenter

	// NewContext makes the graphics context of one export, and OpenDevice is called inside that.
	NewContext func(input.Purpose) input.Context
	OpenDevice func() (export.Device, error)
	Graphics   live.Graphics
	Fonts      *draw.Fonts
	// CopyPicture is as in [input.Platform].
	CopyPicture func(png []byte) error
	// KeepEdits starts to back up all unsaved edits, and returns a channel that is closed when it has.
	KeepEdits func() <-chan struct{}
	// Folder is where the files go. It is "" for the current folder.
	Folder string
	// Download, unless it is nil, takes them instead. Only a PNG or a table can go that way.
	Download func(name string, content []byte) (sent []string)

	// unfinished counts the screenshots and exports that have been started and not reported.
	unfinished int
	// running is nil unless an export is under way.
	running *progress
}

// progress is the state of an export that is under way.
type progress struct {
	cancel    context.CancelFunc
	cancelled bool
	done      float64
}

func (e *Exporter) screenshotSize() image.Point {
	return screenshotSize(e.Viewport.Size, e.Figure.Document().Scene.Picture)
}

// Screenshot saves the view as a picture, once every edit has reached the figure.
func (e *Exporter) Screenshot() {
	e.Figure.MakeFile(func() {
		e.Screenshots.Go(e.prepare(context.Background(), pngOf(e.screenshotSize()), e.saving(), nil))
	})
}

// SaveTable returns what saves a table in its usual format, once every edit has reached the figure.
func (e *Exporter) SaveTable(subject export.Subject) func() {
	return func() { e.Figure.MakeFile(func() { e.start(choice{subject: subject, format: subject.Formats()[0]}) }) }
}

// choice is what to export.
type choice struct {
	subject export.Subject
	format  export.Format
	// size is zero for that of the scene's page.
	size    image.Point
	handout handout.Options
}

func pngOf(size image.Point) choice {
	still := export.Still()
	return choice{subject: still, format: still.Formats()[0], size: size}
}

// start begins an export, unless one is under way. The figure has to be current.
func (e *Exporter) start(what choice) {
	if e.running != nil {
		e.Notices.Show("One export is still under way")
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	running := &progress{cancel: cancel}
	e.running = running
	reported := 0
	work := e.prepare(ctx, what, e.saving(), func(task string, done float64) {
		// The task that writes the file is named after it. Those before it are as a rule over at once.
		writing := filepath.Ext(task) == what.format.Extension
		if percent := int(100 * done); writing && percent > reported { // each report costs a frame
			reported = percent
			e.Scheduler.PostAndRedraw(func() { running.done = done })
		}
	})
	e.Scheduler.Go(func() func() {
		defer cancel()
		report := work()
		return func() {
			e.running = nil
			report()
		}
	})
}

// prepare takes all that an export needs from the window, and returns the work that makes it and reports the result.
func (e *Exporter) prepare(
	ctx context.Context, what choice, to delivery, onProgress func(task string, done float64),
) jobs.Work {
	s := e.Snapshots.Take()
	if !what.subject.Movie && !what.subject.Slides { // a still has the words of a stop that is on show
		s = e.Tour.WithCaptions(s)
	}
	request := export.Request{
		Scene:   s.Files().Pinned(),
		Reuse:   e.Figure.Prepared,
		Fonts:   e.Fonts,
		Subject: what.subject,
		Format:  what.format,
		Size:    what.size,
		Path:    filepath.Join(e.Folder, export.NewName(e.Scheduler.Now())+what.format.Extension),
		NewName: true,
		Handout: what.handout,

		ReuseLandscape: e.Figure.Plot.Landscape,
	}
	host := export.Host{
		Open: e.OpenDevice, Backend: e.Graphics.Backend, CPUSampler: e.Graphics.CPUSampler, Progress: onProgress,
	}
	graphics := e.NewContext(input.ForExport)
	// A large export may crash the driver or use up the memory, and either ends the process at once.
	editsKept := e.KeepEdits()
	e.unfinished++
	return func() func() {
		defer graphics.Close()
		<-editsKept
		message, err := run(ctx, graphics, request, host, to)
		cancelled := ctx.Err() != nil
		return func() {
			e.unfinished--
			e.report(to, message, err, cancelled)
		}
	}
}

func (e *Exporter) report(to delivery, success string, err error, cancelled bool) {
	var bug *parallel.Panic
	switch {
	case err == nil:
		e.Notices.Report(success)
	case errors.As(err, &bug):
		e.Notices.Report("Not " + to.done + ", through a fault in errorscape: " + bug.Cause)
		e.Notices.Log(string(bug.Stack))
	case cancelled:
		e.Notices.Report("Cancelled; nothing was saved")
	default:
		e.Notices.Report("Not " + to.done + ": " + err.Error())
	}
}

// run makes an export in a graphics context, and returns what there is to say of it. A panic ends only the
// export, and is returned as a [parallel.Panic].
func run(
	ctx context.Context, graphics input.Context, request export.Request, host export.Host, to delivery,
) (string, error) {
	var lines []string
	host.Note = func(text string) { lines = append(lines, text) }
	var success string
	var err error
	contextErr := graphics.Do(func() {
		if caught := parallel.Catch(func() { success, err = to.deliver(ctx, request, host) }); caught != nil {
			err = caught
		}
	})
	return strings.Join(append(lines, success), "\n"), cmp.Or(contextErr, err)
}

// Cancel stops the export that is under way, if there is one. Screenshots go on.
func (e *Exporter) Cancel() {
	if e.running != nil {
		e.running.cancel()
		e.running.cancelled = true
	}
}

// Finish blocks until every screenshot and export has ended. The context's end cancels the export.
func (e *Exporter) Finish(ctx context.Context) {
	if ctx.Err() != nil {
		e.Cancel()
	}
	if e.running != nil && !e.running.cancelled {
		e.Notices.Log("Finishing the export; Ctrl+C stops it.")
	}
	stop := context.AfterFunc(ctx, func() { e.Scheduler.Post(e.Cancel) })
	defer stop()
	for e.unfinished > 0 {
		e.Scheduler.Wait(jobs.SlowAfter)
		e.Scheduler.RunDue()
	}
}

// Card returns the place of the card that shows an export's progress, if that is on show.
func (e *Exporter) Card() (card draw.Rect, shown bool) {
	u := e.Viewport.Layout.ControlUnit
	centre := e.Viewport.Foot().Sub(mgl32.Vec2{0, 20 * u})
	size := mgl32.Vec2{min(400*u, float32(e.Viewport.Size.X)-16*u), 40 * u}
	return draw.Around(centre, size).Snapped(), e.running != nil && e.Viewport.Controls
}

// Draw declares that card.
func (e *Exporter) Draw(w *ui.Widgets) {
	card, shown := e.Card()
	if !shown {
		return
	}
	u, done := w.Unit, e.running.done
	w.Canvas.Card(card, w.Theme.Raised, w.Theme.Faint, 9*u, u)
	card = card.Inset(6*u, 4*u)
	w.Button("cancel export", card.CutRight(68*u), ui.Word("Cancel"), "Stop this export", false, e.Cancel)
	w.Label(card.CutLeft(122*u), fmt.Sprintf("Exporting %d%%", int(100*done)))
	track := draw.Around(card.Centre(), mgl32.Vec2{card.W() - 8*u, 6 * u}).Snapped()
	w.Canvas.Fill(track, w.Theme.Rule, 3*u)
	w.Canvas.Fill(track.CutLeft(float32(done)*track.W()), w.Theme.Accent, 3*u)
}

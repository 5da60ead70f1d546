// Package app is the interactive program. It takes plain events and a time, and yields pictures, so it knows no
// window system and no OpenGL: a platform beneath it has those.
//
// The work is done by parts, each in a package of its own with its state and its controls. A part's exported fields
// are all that it depends on. This package connects the parts (parts.go), gives them their keys and buttons
// (commands.go), and routes events to them (events.go).
package app

import (
	"cmp"
	"context"
	"image"
	"io"
	"time"

	"errorscape/internal/app/command"
	"errorscape/internal/app/document"
	"errorscape/internal/app/input"
	"errorscape/internal/app/jobs"
	"errorscape/internal/app/live"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/export"
	"errorscape/internal/figure"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/picture"
)

// Config says what the application opens with, and supplies whatever needs a graphics device.
type Config struct {
	// Scene is what Source holds, with the command's flags applied. Override applies them again when the file changes.
	Scene    loaded.Scene
	Source   store.Source
	Override document.Override
	// Touring starts the scene's tour. Presenting opens in full screen, without the controls.
	Touring, Presenting bool

	Fonts    *draw.Fonts
	Graphics live.Graphics
	// OpenExportDevice is called for each export, inside a context that the platform has made for it.
	OpenExportDevice func() (export.Device, error)
	// ExportFolder is "" for the current folder.
	ExportFolder string
	// Download, unless it is nil, takes each saved file in place of a folder. It names all that it has sent.
	Download func(name string, content []byte) (sent []string)
	// CopyLink, unless it is nil, puts an address that opens a scene on the clipboard.
	CopyLink func(loaded.Scene) error
	// Keeper is nil for the state folder.
	Keeper store.Keeper
	// Without names the commands that the platform cannot carry out.
	Without []string
	Stderr  io.Writer
}

// App is an [input.Application].
type App struct {
	platform  input.Platform
	scheduler *jobs.Scheduler
	viewport  *viewport.Viewport
	// The splash is shown until the first scene's paths have been run. Only then are there parts.
	splash *splash
	parts  *parts
	// waiting is what to do once there are.
	waiting []func()
	done    bool
	// err is why the first scene cannot be shown.
	err error
}

// New reads the scene's files and starts to run its paths. It waits for those unless they are slow.
func New(platform input.Platform, config Config) (*App, error) {
	config.Keeper = cmp.Or[store.Keeper](config.Keeper, store.StateFolder{})
	first, err := document.New(config.Source, config.Scene, config.Override)
	if err != nil {
		return nil, err
	}
	a := &App{
		platform:  platform,
		scheduler: jobs.NewScheduler(platform),
		viewport:  &viewport.Viewport{Controls: !config.Presenting, TextScale: 1},
	}
	a.splash = newSplash(a.scheduler, config.Fonts, first.Scene)
	a.splash.prepare(func(prepared *figure.Prepared) { a.err = a.open(config, first, prepared) })
	return a, a.err
}

// open replaces the splash by the first scene.
func (a *App) open(config Config, first *document.Document, prepared *figure.Prepared) error {
	a.scheduler.Redraw()
	f, err := figure.New(figure.Options{Fonts: config.Fonts, Sampler: config.Graphics.Sampler}, prepared)
	if err != nil {
		return err
	}
	p := newParts(a.platform, config, a.scheduler, a.viewport, live.New(a.scheduler, f, first))
	if config.CopyLink == nil {
		config.Without = append(config.Without, "copy link")
	}
	p.commands.Declare(command.Without(p.commandTable(func() { a.done = true }), config.Without))
	p.library.Fill()
	a.parts = p
	p.opened()
	if config.Presenting {
		a.platform.SetFullScreen(true)
	}
	if config.Touring {
		p.tour.Start()
	}
	for _, action := range a.waiting {
		action()
	}
	return nil
}

// Handle takes an event that happened at a time.
func (a *App) Handle(event input.Event, at time.Time) {
	a.scheduler.Redraw()
	switch e := event.(type) {
	case input.Resize:
		a.viewport.Size = e.Size
		a.viewport.Screen = figure.Screen{Density: e.Density, Touch: e.Touch}
	case input.Close:
		a.done = true
	case input.Keystroke:
		a.done = a.done || a.parts == nil && e.IsCommand(quitKey)
	}
	if a.parts != nil {
		a.parts.handle(event, at)
	}
}

// Update does what has fallen due, and takes in the results of other goroutines.
func (a *App) Update(time.Time) {
	a.scheduler.RunDue()
	if a.parts != nil {
		a.parts.update()
	}
}

// NeedsFrame reports whether the picture has changed or is moving.
func (a *App) NeedsFrame() bool {
	return a.scheduler.OwesFrame() || a.parts != nil && a.parts.compositor.Animating()
}

// Frame moves things on by a time, and returns the picture.
func (a *App) Frame(elapsed time.Duration) (*picture.Picture, error) {
	a.scheduler.BeginFrame()
	if a.parts == nil {
		return a.splash.picture(a.viewport.Size), a.err
	}
	return a.parts.compositor.Compose(elapsed.Seconds())
}

// Deadline returns when Update next has something to do, or the zero time.
func (a *App) Deadline() time.Time { return a.scheduler.Deadline() }

// Done reports whether the user has quit.
func (a *App) Done() bool { return a.done }

// Close takes in any text that is being typed, keeps the edits, and lets the exports end. The context's end cancels
// those.
func (a *App) Close(ctx context.Context) error {
	defer a.scheduler.Close()
	if a.parts == nil {
		a.splash.cancel()
		return nil
	}
	return a.parts.close(ctx)
}

// Working reports whether work on another goroutine has yet to be taken in, so that a wake-up is still to come.
func (a *App) Working() bool { return a.scheduler.Busy() }

// Controls lists the controls that are on show, by name.
func (a *App) Controls() []ui.Control {
	if a.parts == nil || a.viewport.Size == (image.Point{}) {
		return nil
	}
	return a.parts.ui.Controls()
}

// Scene returns the open document's scene. Like the next three, it may not be called while the splash is shown.
func (a *App) Scene() loaded.Scene { return a.parts.editor.Scene() }

// Figure returns the figure on show.
func (a *App) Figure() *figure.Figure { return a.parts.figure.Figure }

// View returns the camera, the moment and the arrangement in which the figure is shown.
func (a *App) View() figure.Frame { return a.parts.compositor.Frame() }

// Layout returns where everything was last drawn.
func (a *App) Layout() figure.Layout { return a.viewport.Layout }

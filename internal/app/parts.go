package app

import (
	"errorscape/internal/app/builder"
	"errorscape/internal/app/captions"
	"errorscape/internal/app/command"
	"errorscape/internal/app/compositor"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/exports"
	"errorscape/internal/app/form"
	"errorscape/internal/app/hint"
	"errorscape/internal/app/input"
	"errorscape/internal/app/jobs"
	"errorscape/internal/app/keyboard"
	"errorscape/internal/app/lessons"
	"errorscape/internal/app/library"
	"errorscape/internal/app/live"
	"errorscape/internal/app/look"
	"errorscape/internal/app/navigation"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/palette"
	"errorscape/internal/app/panel"
	"errorscape/internal/app/paths"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/plots"
	"errorscape/internal/app/pointer"
	"errorscape/internal/app/projection"
	"errorscape/internal/app/ride"
	"errorscape/internal/app/settings"
	"errorscape/internal/app/snapshot"
	"errorscape/internal/app/surface"
	"errorscape/internal/app/tour"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/app/weights"
	"errorscape/internal/scene"
)

// parts is the application's parts, from those that depend on nothing to those that depend on most. No part knows
// this struct. Where one has to tell a later one something, it has a hook, and hooks.go has what that calls.
type parts struct {
	platform  input.Platform
	scheduler *jobs.Scheduler
	viewport  *viewport.Viewport
	ui        *ui.UI
	commands  *command.Table
	notices   *notice.Board
	palette   *palette.Palette
	hint      *hint.Hint

	figure   *live.Figure
	refiner  *live.Refiner
	basins   *live.BasinMapper
	editor   *editor.Editor
	form     *form.Form
	settings *settings.Settings
	drawer   *drawer.Drawer

	navigator *navigation.Navigator
	player    *playback.Player
	paths     *paths.Paths
	rider     *ride.Rider
	lesson    *lessons.Stepper
	snapshots *snapshot.Snapshots
	tour      *tour.Presenter

	library   *library.Library
	autosaver *library.Autosaver
	reloader  *library.Reloader
	saver     *library.Saver
	exporter  *exports.Exporter

	pathControls *paths.Controls
	formula      *surface.Formula
	plane        *weights.Plane
	weights      *weights.Tables
	points       *builder.Points
	look         *look.Controls
	plots        *plots.Controls
	stops        *tour.Stops

	panel      *panel.Panel
	pointer    *pointer.Pointer
	keyboard   *keyboard.Router
	compositor *compositor.Compositor
}

func newParts(
	platform input.Platform, config Config, scheduler *jobs.Scheduler, view *viewport.Viewport, figure *live.Figure,
) *parts {
	p := &parts{platform: platform, scheduler: scheduler, viewport: view, figure: figure}
	p.ui = ui.New(platform, func() { p.compositor.Redeclare() })
	p.ui.Touch = view.Screen.Touch
	p.commands = &command.Table{Keymap: platform.Keymap}
	p.notices = notice.NewBoard(scheduler, config.Stderr)
	p.palette = &palette.Palette{UI: p.ui, Commands: p.commands, Notices: p.notices}
	p.hint = &hint.Hint{
		Commands: p.commands, Viewport: p.viewport, Notices: p.notices, Keeper: config.Keeper,
		Wanted: !config.Presenting && !config.Keeper.HintDismissed(),
	}
	p.addEditing(config.Graphics)
	p.addView()
	p.addFiles(config)
	p.addPages()
	p.addInput()
	p.addCompositor(config)
	return p
}

func (p *parts) addEditing(graphics live.Graphics) {
	p.figure.Hooks = live.Hooks{Opened: p.opened, Adopted: p.adopted, Rejected: p.rejected, Captions: p.captions}
	p.refiner = &live.Refiner{
		Scheduler: p.scheduler, Progress: p.scheduler.NewProgress(), Figure: p.figure, Notices: p.notices,
		Graphics: graphics, NewContext: p.platform.NewContext,
	}
	p.basins = &live.BasinMapper{Scheduler: p.scheduler, Figure: p.figure, Notices: p.notices}
	p.editor = &editor.Editor{
		Figure: p.figure, Notices: p.notices,
		OnChange:  func() { p.autosaver.Schedule() },
		OnReplace: p.replaced,
	}
	p.form = &form.Form{UI: p.ui, Editor: p.editor, Figure: p.figure, Notices: p.notices}
	p.settings = &settings.Settings{
		UI: p.ui, Editor: p.editor, Figure: p.figure, Notices: p.notices, Rows: scene.Settings(),
	}
	p.drawer = &drawer.Drawer{UI: p.ui, Commands: p.commands, Editor: p.editor, Viewport: p.viewport}
}

func (p *parts) addView() {
	p.navigator = &navigation.Navigator{}
	p.player = &playback.Player{UI: p.ui, Commands: p.commands, Figure: p.figure, Viewport: p.viewport}
	p.paths = &paths.Paths{
		Editor: p.editor, Figure: p.figure, Player: p.player, Viewport: p.viewport, Notices: p.notices,
	}
	p.rider = &ride.Rider{
		FlyingKeys: navigation.FlyingKeys{},
		Figure:     p.figure, Viewport: p.viewport, Navigator: p.navigator, Player: p.player, Paths: p.paths,
		Notices: p.notices,
	}
	p.lesson = &lessons.Stepper{
		Scheduler: p.scheduler, Commands: p.commands, Editor: p.editor, Figure: p.figure, Player: p.player,
		Paths: p.paths, Notices: p.notices,
	}
	p.snapshots = &snapshot.Snapshots{
		Figure: p.figure, Viewport: p.viewport, Navigator: p.navigator, Player: p.player, Paths: p.paths,
		Lesson: p.lesson, Notices: p.notices,
	}
	p.tour = &tour.Presenter{
		Editor: p.editor, Figure: p.figure, Viewport: p.viewport, Navigator: p.navigator, Player: p.player,
		Paths: p.paths, Lesson: p.lesson, Notices: p.notices,
		OnPresent: p.presenting,
	}
}

func (p *parts) addFiles(config Config) {
	reads := p.scheduler.NewQueue()
	p.autosaver = &library.Autosaver{
		Scheduler: p.scheduler, Writes: p.scheduler.NewQueue(), Figure: p.figure, Snapshots: p.snapshots,
		Form: p.form, Notices: p.notices, Keeper: config.Keeper,
	}
	p.reloader = &library.Reloader{
		Scheduler: p.scheduler, Reads: reads, Editor: p.editor, Figure: p.figure, Autosaver: p.autosaver,
		Notices:  p.notices,
		OnReload: p.reloaded,
	}
	p.library = &library.Library{
		UI: p.ui, Editor: p.editor, Figure: p.figure, Viewport: p.viewport, Snapshots: p.snapshots,
		Notices: p.notices, Reloader: p.reloader, Reads: reads, Keeper: config.Keeper,
		OnLeave: p.leaving, OnDrop: p.dropped,
	}
	p.autosaver.Documents = p.library.Documents
	p.saver = &library.Saver{
		Library: p.library, Autosaver: p.autosaver, Reloader: p.reloader, Figure: p.figure, Snapshots: p.snapshots,
		Navigator: p.navigator, Notices: p.notices, Download: config.Download, Link: config.CopyLink,
	}
	p.exporter = &exports.Exporter{
		Scheduler: p.scheduler, Screenshots: p.scheduler.NewQueue(), Figure: p.figure, Viewport: p.viewport,
		Notices: p.notices, Snapshots: p.snapshots, Tour: p.tour,
		NewContext: p.platform.NewContext, OpenDevice: config.OpenExportDevice, Graphics: config.Graphics,
		Fonts: config.Fonts, Folder: config.ExportFolder, KeepEdits: p.autosaver.Flush,
		CopyPicture: p.platform.CopyPicture, Download: config.Download,
	}
}

func (p *parts) addPages() {
	p.pathControls = &paths.Controls{
		Paths: p.paths, UI: p.ui, Commands: p.commands, Editor: p.editor, Form: p.form, Player: p.player,
	}
	p.formula = &surface.Formula{
		UI: p.ui, Commands: p.commands, Editor: p.editor, Drawer: p.drawer, Player: p.player,
	}
	surfaceControls := &surface.Controls{
		UI: p.ui, Commands: p.commands, Editor: p.editor, Form: p.form, Settings: p.settings, Player: p.player,
		Notices: p.notices, Formula: p.formula,
	}
	p.plane = &weights.Plane{UI: p.ui, Commands: p.commands, Editor: p.editor, Notices: p.notices}
	p.weights = &weights.Tables{
		UI: p.ui, Editor: p.editor, Figure: p.figure, Viewport: p.viewport, Form: p.form, Drawer: p.drawer,
		Paths: p.paths, Plane: p.plane,
	}
	modelControls := &projection.Controls{Editor: p.editor, Form: p.form, Notices: p.notices}
	if p.saver.Download == nil { // as it is where there is a disk
		modelControls.Reads = p.library.Reads
	}
	building := &builder.Controls{UI: p.ui, Editor: p.editor, Form: p.form, Notices: p.notices}
	networkPage := building.Page(p.weights.NetworkPart(), modelControls.Part())
	p.points = &builder.Points{UI: p.ui, Editor: p.editor, Viewport: p.viewport, Notices: p.notices}
	p.drawer.ScenePages = []drawer.Page{
		p.pathControls.Page(), surfaceControls.Page(), networkPage, p.weights.LessonPage(),
	}

	exportControls := &exports.Controls{
		Exporter: p.exporter, UI: p.ui, Commands: p.commands, Figure: p.figure, Viewport: p.viewport,
		Settings: p.settings, Notices: p.notices, ClosePanel: func() { p.panel.Toggle() },
	}
	textControls := &captions.Controls{Editor: p.editor, Form: p.form}
	p.look = &look.Controls{Editor: p.editor, Settings: p.settings}
	p.stops = &tour.Stops{
		Presenter: p.tour, UI: p.ui, Commands: p.commands, Editor: p.editor, Figure: p.figure, Form: p.form,
		Drawer: p.drawer, Snapshots: p.snapshots, Notices: p.notices,
	}
	p.plots = &plots.Controls{UI: p.ui, Editor: p.editor, Form: p.form, Library: p.library}
	p.drawer.SlidePages = []drawer.Page{
		exportControls.Page(), textControls.Page(), p.look.Page(), p.plots.Page(), p.stops.Page(),
	}
}

func (p *parts) addInput() {
	p.panel = &panel.Panel{
		Commands: p.commands, Editor: p.editor, Figure: p.figure, Viewport: p.viewport, Notices: p.notices,
		Drawer: p.drawer, Player: p.player, Lesson: p.lesson, PathControls: p.pathControls, Plane: p.plane,
		Weights: p.weights, UI: p.ui,
	}
	p.pointer = &pointer.Pointer{
		Figure: p.figure, Viewport: p.viewport, Navigator: p.navigator, Paths: p.paths, Panel: p.panel,
		Covered: p.covered,
	}
	p.keyboard = &keyboard.Router{
		UI: p.ui, Commands: p.commands, Palette: p.palette, Tour: p.tour, Pointer: p.pointer,
		FlyingKeys: p.rider.FlyingKeys, OnFly: p.hint.Dismiss,
	}
}

func (p *parts) addCompositor(config Config) {
	overlay := &compositor.Overlay{
		UI: p.ui, Commands: p.commands, Viewport: p.viewport, Figure: p.figure, Refiner: p.refiner,
		Pointer: p.pointer, Points: p.points, Panel: p.panel, Player: p.player, Drawer: p.drawer,
		Exporter: p.exporter, Notices: p.notices, Palette: p.palette, Hint: p.hint, Tour: p.tour,
	}
	p.compositor = &compositor.Compositor{
		Scheduler: p.scheduler, Viewport: p.viewport, Notices: p.notices,
		Fonts: config.Fonts, Graphics: config.Graphics,
		Figure: p.figure, Refiner: p.refiner, Basins: p.basins,
		Snapshots: p.snapshots, Player: p.player, Lesson: p.lesson, Navigator: p.navigator, Rider: p.rider,
		FlyingKeys: p.keyboard.FlyingKeys, Pointer: p.pointer, Points: p.points, Form: p.form, Drawer: p.drawer,
		Overlay: overlay,
	}
}

// Package app is the interactive program: its loop, input and controls.
package app

import (
	"cmp"
	"image"
	"io"
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/figure"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/platform/display"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/render"
)

// settleFrames follow any input: ImGui sees it, a control acts on it, and the picture shows that.
const settleFrames = 3

type app struct {
	window  *glfw.Window
	figure  *figure.Figure
	painter *figure.Painter
	// measurer lays out the picture that would be saved, without disturbing the input of the one on screen.
	measurer *figure.Painter
	// document is the one of documents that the controls edit.
	document  *document
	documents []*document
	following following
	refining  refining
	mapping   mapping
	// frame and layout are those last drawn, with any changes since.
	frame  figure.Frame
	layout figure.Layout

	navigator navigator
	playback  playback
	pointer   pointer
	keys      keyboard
	// keySpent says that the last key has had its effect, so that the character that it types is to have none.
	keySpent  bool
	typeahead typeahead
	drawer    drawer
	menu      *menu
	// nextAxis is the one that a click on the diagram chooses.
	nextAxis int
	// places is where the panel's other tabs are.
	places map[string]figure.Place
	// nextLessonStep is when autoplay moves on, or zero if it is off.
	nextLessonStep time.Time
	showHelp       bool
	notice         notice
	fullScreen     display.FullScreen

	// pendingFrames counts the frames to draw even if nothing moves.
	pendingFrames int
	looping       looping

	touring   touring
	exporting exporting
	autosave  autosave
	// news brings what other goroutines have to tell: of changed files, and of signals.
	news     background
	stderr   io.Writer
	timings  timings
	fonts    *canvas.Fonts
	fontPath string
}

// Settings is how a window opens.
type Settings struct {
	Source store.Source
	// Override applies the command's flags again, when the source's file has changed.
	Override func(loaded.Scene) (loaded.Scene, error)
	Backend  heights.Backend
	// Size may be zero, for the shape of the scene's picture.
	Size                image.Point
	Touring, Presenting bool
	// FontPath is the file that Fonts has beside the built-in ones, if any.
	Fonts    *canvas.Fonts
	FontPath string
	// Timings may be nil.
	Stderr, Timings io.Writer
}

// UsualSize is that of a window that is given none.
func UsualSize() image.Point { return image.Pt(1280, 720) }

// Run shows a scene until the user quits. Call it from the main thread.
func Run(s loaded.Scene, settings Settings) (err error) {
	window, err := display.Open("errorscape", cmp.Or(settings.Size, windowSize(s.Picture)))
	if err != nil {
		return err
	}
	defer glfw.Terminate()

	a := &app{window: window, stderr: settings.Stderr, keys: keyboard{}, pendingFrames: settleFrames, fonts: settings.Fonts, fontPath: settings.FontPath, timings: timings{out: settings.Timings}}
	if s, err = forWindow(s); err != nil {
		return err
	}
	for _, jobs := range []*background{&a.following.jobs, &a.refining.jobs, &a.mapping.jobs, &a.news} {
		defer jobs.abandon()
	}
	prepared, err := a.prepareFirst(s)
	if prepared == nil {
		return err
	}
	if a.figure, err = figure.New(prepared, settings.Backend); err != nil {
		return err
	}
	defer a.figure.Release()
	for _, painter := range []**figure.Painter{&a.painter, &a.measurer} {
		if *painter, err = figure.NewPainter(a.figure, a.fonts); err != nil {
			return err
		}
		defer (*painter).Release()
	}

	a.refining.backend = settings.Backend
	defer a.refining.stop()
	a.reportCentre()
	a.document = newDocument(settings.Source, s)
	a.document.override = settings.Override
	if a.documents, err = shelf(a.document); err != nil {
		return err
	}
	a.following.shown, a.following.scene, a.frame = a.document, s, figure.Frame{TextScale: 1, Controls: !settings.Presenting}
	a.begin()
	if settings.Presenting {
		a.toggleFullScreen()
	}
	if settings.Touring {
		a.startTour()
		a.follow()
	}
	a.watch(a.document)
	defer a.closeOnSignals()()
	if err := a.draw(0); err != nil {
		return err
	}
	a.timings.end(true)
	a.listen()
	defer func() { err = cmp.Or(err, a.keepEdits(nil)) }() // even after a panic
	return cmp.Or(a.loop(), a.finish())
}

// windowSize gives a window the shape of a scene's picture, within the usual width and a height that suits a laptop.
func windowSize(p scene.Picture) image.Point {
	const tallest, least = 800, 320
	size := p.SizeOr(UsualSize())
	scale := min(float64(UsualSize().X)/float64(size.X), tallest/float64(size.Y))
	return image.Pt(max(int(math.Round(scale*float64(size.X))), least), max(int(math.Round(scale*float64(size.Y))), least))
}

// begin shows the figure's scene as it opens.
func (a *app) begin() {
	a.nextAxis, a.pointer.held, a.pointer.dragged = 0, false, false
	a.navigator.open(a.figure.Terrain, a.figure.Scene.Camera)
	if left := a.document.left; left != nil {
		a.navigator.goTo(left.Camera, nil)
	}
	a.beginMoment(*cmp.Or(a.document.left, &a.figure.Scene))
	a.document.left = nil
	if d := a.document; !d.builtIn() && len(d.scene.Tour) > 0 && !d.hasStockTour() {
		a.notify("F5 starts this scene's tour")
	}
}

// beginMoment plays the paths, unless the scene says where they are. A lesson that follows the ball waits for its teacher.
func (a *app) beginMoment(s loaded.Scene) {
	opening := a.figure.FrameOf(s, a.frame.Size)
	a.frame.Place, a.frame.Selected, a.places, a.nextLessonStep = opening.Place, opening.Selected, map[string]figure.Place{}, time.Time{}
	if a.frame.FullPanel = opening.FullPanel || a.frame.FullPanel && a.document.builtIn() && a.figure.HasPanel(); s.Picture.TextSize != 0 || !a.document.builtIn() {
		a.frame.TextScale = opening.TextScale
	}
	a.playback = playback{timeline: a.figure.Prepared.Timeline, playing: true, doublings: a.playback.doublings}
	switch {
	case a.figure.FollowsBall() && (s.Picture.Step != nil || s.Lesson.Cycle > 0 || s.Lesson.Step > 0 || !s.Picture.Play):
		if a.playback.seek(opening.Cycle + a.figure.Lead(opening.Place)); a.frame.Controls {
			a.notify("→ goes through the lesson, and Space lets the network learn")
		}
	case s.Picture.Step != nil || s.Lesson.Cycle > 0 && !a.figure.HasGuest():
		a.playback.at, a.playback.playing = min(opening.Step, float64(a.playback.timeline.Steps())), false
	}
}

// busy says that there is a frame to draw. A paused window draws none, and nor does a minimised one.
func (a *app) busy() bool {
	width, height := a.window.GetFramebufferSize()
	return width*height > 0 && a.window.GetAttrib(glfw.Iconified) == glfw.False &&
		(a.pendingFrames > 0 || a.clockRuns() && a.playback.moving() || !a.frame.FullPanel && a.navigator.moving())
}

// clockRuns is false while a lesson that has nothing to do with the paths hides them.
func (a *app) clockRuns() bool {
	return !a.frame.FullPanel || a.figure.Lesson() == nil || a.figure.FollowsBall()
}

func (a *app) wake() {
	a.timings.begin()
	a.pendingFrames = max(a.pendingFrames, settleFrames)
}

// sleep waits for input, or for the next thing that is due.
func (a *app) sleep() {
	wait := time.Hour
	for _, due := range []time.Time{a.nextLessonStep, a.notice.until} {
		if !due.IsZero() {
			wait = min(wait, time.Until(due))
		}
	}
	glfw.WaitEventsTimeout(max(wait, time.Millisecond).Seconds())
}

// tick does what has fallen due.
func (a *app) tick(now time.Time) {
	if !a.nextLessonStep.IsZero() && now.After(a.nextLessonStep) {
		a.autoplayStep()
	}
	if !a.notice.until.IsZero() && now.After(a.notice.until) {
		a.notice = notice{}
		a.wake()
	}
	a.news.deliver()
	a.exporting.screenshots.deliver()
	a.keepTour()
	a.follow()
	a.deliverKeys()
}

func (a *app) draw(seconds float64) error {
	size := image.Pt(a.window.GetFramebufferSize())
	resized := size != a.frame.Size
	a.frame.Size, a.frame.Drawer = size, a.drawerHeight()
	a.pendingFrames, a.typeahead.frames = max(0, a.pendingFrames-1), max(0, a.typeahead.frames-1)
	if a.clockRuns() {
		a.playback.advance(seconds)
	}
	a.frame.Step = a.playback.at
	a.followBall()
	a.frame.Hovered, _, _ = a.pointedAction()
	a.layout = a.painter.Begin(a.frame)
	if wish := a.keys.flight(); !a.frame.FullPanel {
		a.navigator.advance(a.layout, a.aimed, wish, float32(seconds))
		a.frame.Pose = a.navigator.rig.Pose()
	}
	a.dressFigure()
	a.chooseQuality(resized || a.following.retyped)
	a.following.retyped = false

	err := a.painter.Draw(a.frame, render.Screen(size))
	a.drawOverlays()
	a.painter.Canvas.End()
	a.window.SwapBuffers()
	if !a.reshaping() && !a.frame.FullPanel {
		a.refine()
	}
	for _, complaint := range []func() (string, bool){a.figure.Mismatch, a.fonts.Complaint} {
		if note, found := complaint(); found {
			a.report(note)
		}
	}
	return err
}

func (a *app) aimed(c scene.Camera) camera.Pose { return a.figure.Aimed(a.layout, a.frame.Looking(c)) }

// reshaping says that the next frame is likely to have another surface.
func (a *app) reshaping() bool {
	moving := a.drawer.field.dragging || a.pointer.scrubbing || a.pointer.carrying && a.pointer.dragged || a.clockRuns() && a.playback.moving()
	return a.drawer.field.reshapes || a.figure.Landscape.Living && moving
}

// chooseQuality drafts a frame that is in motion, or sudden: the first of another size or formula.
func (a *app) chooseQuality(sudden bool) {
	held := a.pointer.dragged || a.pointer.scrubbing || a.drawer.field.dragging
	a.frame.Hurried = a.reshaping() || a.figure.Costly()
	a.frame.Draft = a.figure.DraftsInMotion() && !a.frame.FullPanel && (sudden || a.navigator.moving() || a.pointer.dragged && !a.pointer.carrying || a.reshaping())
	if (a.frame.Draft || a.reshaping()) && !held {
		a.wake()
	}
	// A map takes a core, and comes in many versions. Its end asks for a frame.
	a.frame.Draft = a.frame.Draft || a.figure.DraftsInMotion() && a.mapping.running > 0
}

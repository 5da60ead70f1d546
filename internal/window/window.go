// Package window is the interactive program: its loop, input and controls.
package window

import (
	"image"
	"io"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"errorscape/internal/display"
	"errorscape/internal/figure"
	"errorscape/internal/heights"
	"errorscape/internal/landscape"
	"errorscape/internal/scene"
	"errorscape/render"
)

const (
	frameTime = time.Second / 60
	// settleFrames follow any input: ImGui sees it, a control acts on it, and the picture shows that.
	settleFrames = 3
)

type app struct {
	window  *glfw.Window
	figure  *figure.Figure
	painter *figure.Painter
	// height is the surface's loss in float64.
	height func(x, y float64) float64
	// frame and layout are those last drawn, with any changes since.
	frame  figure.Frame
	layout figure.Layout

	navigator navigator
	playback  playback
	pointer   pointer
	keys      keyboard
	// nextLessonStep is when autoplay moves on, or zero if it is off.
	nextLessonStep time.Time
	showHelp       bool
	notice         notice
	// windowed is the place to return to from full screen.
	windowed image.Rectangle

	// pendingFrames counts the frames to draw even if nothing moves.
	pendingFrames int

	// screenshots counts those asked for, which wait until no frame is being drawn.
	screenshots  int
	stderr       io.Writer
	photographer *figure.Painter
	background   background
}

// Run shows a scene until the user quits. Call it from the main thread.
func Run(s scene.Scene, backend heights.Backend, size image.Point, stderr io.Writer) error {
	window, err := display.Open("errorscape", size)
	if err != nil {
		return err
	}
	defer glfw.Terminate()

	a := &app{window: window, stderr: stderr, keys: keyboard{}, pendingFrames: settleFrames}
	if a.figure, err = figure.New(s, backend); err != nil {
		return err
	}
	defer a.figure.Release()
	// Screenshots have a painter of their own, so that they disturb neither ImGui's input nor the cached surface.
	for _, painter := range []**figure.Painter{&a.painter, &a.photographer} {
		if *painter, err = figure.NewPainter(a.figure); err != nil {
			return err
		}
		defer (*painter).Release()
	}
	defer a.background.wait()

	a.height = landscape.NewSurface(s).Height()
	a.frame = a.figure.Opening(image.Point{})
	a.frame.Framed, a.frame.Controls = false, true
	a.navigator = navigator{terrain: a.figure.Terrain, opening: a.frame.Pose, framed: true}
	a.playback = playback{timeline: a.figure.Terrain.Timeline(a.figure.Paths), playing: true}
	if err := a.draw(0); err != nil {
		return err
	}
	a.listen()
	return a.loop()
}

func (a *app) loop() error {
	last := time.Now()
	for !a.window.ShouldClose() {
		if a.busy() {
			time.Sleep(frameTime - time.Since(last)) // a software renderer may have no vertical sync
			glfw.PollEvents()
		} else {
			a.sleep()
			last = time.Now().Add(-frameTime)
		}
		now := time.Now()
		seconds := min(now.Sub(last).Seconds(), 0.5)
		last = now
		a.tick(now)
		if a.busy() {
			if err := a.draw(seconds); err != nil {
				return err
			}
		}
		for ; a.screenshots > 0; a.screenshots-- {
			a.screenshot()
		}
	}
	return nil
}

// busy says that there is a frame to draw. A paused window draws none, and nor does a minimised one.
func (a *app) busy() bool {
	width, height := a.window.GetFramebufferSize()
	return width*height > 0 && a.window.GetAttrib(glfw.Iconified) == glfw.False &&
		(a.pendingFrames > 0 || !a.frame.FullPanel && (a.playback.playing || a.navigator.moving()))
}

func (a *app) wake() { a.pendingFrames = max(a.pendingFrames, settleFrames) }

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
	a.background.deliver()
}

func (a *app) draw(seconds float64) error {
	size := image.Pt(a.window.GetFramebufferSize())
	resized := size != a.frame.Size
	a.frame.Size = size
	a.layout = a.painter.Begin(a.frame)
	a.pendingFrames = max(0, a.pendingFrames-1)

	if wish := a.keys.flight(); !a.frame.FullPanel {
		a.playback.advance(seconds)
		a.navigator.advance(a.layout, wish, float32(seconds))
		a.frame.Pose, a.frame.Step = a.navigator.rig.Pose(), a.playback.at
	}
	a.frame.Draft = a.figure.DraftsInMotion() && !a.frame.FullPanel && (resized || a.navigator.moving() || a.pointer.dragged)
	if a.frame.Draft && !a.pointer.dragged {
		a.wake()
	}

	err := a.painter.Draw(a.frame, render.Screen(size))
	a.drawOverlays()
	a.painter.Canvas.End()
	a.window.SwapBuffers()
	return err
}

func (a *app) toggleFullScreen() {
	if a.window.GetMonitor() != nil {
		a.window.SetMonitor(nil, a.windowed.Min.X, a.windowed.Min.Y, a.windowed.Dx(), a.windowed.Dy(), glfw.DontCare)
		return
	}
	a.windowed = image.Rectangle{Max: image.Pt(a.window.GetSize())}.Add(image.Pt(a.window.GetPos()))
	// The monitor that the window is on is the projector, if the presenter dragged it there.
	middle := a.windowed.Min.Add(a.windowed.Max).Div(2)
	chosen := glfw.GetPrimaryMonitor()
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if middle.In(image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos()))) {
			chosen = monitor
		}
	}
	if chosen != nil {
		mode := chosen.GetVideoMode()
		a.window.SetMonitor(chosen, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

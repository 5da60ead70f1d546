// Package compositor makes the window's frames: it moves the view on, has the figure draw it at a quality that suits
// the motion, and lays the controls over that.
package compositor

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/app/builder"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/form"
	"errorscape/internal/app/jobs"
	"errorscape/internal/app/lessons"
	"errorscape/internal/app/live"
	"errorscape/internal/app/navigation"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/pointer"
	"errorscape/internal/app/ride"
	"errorscape/internal/app/snapshot"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/picture"
	"errorscape/internal/scene"
)

// Compositor makes one frame after another.
type Compositor struct {
	Scheduler *jobs.Scheduler
	Viewport  *viewport.Viewport
	Notices   *notice.Board
	Fonts     *draw.Fonts
	Graphics  live.Graphics

	Figure  *live.Figure
	Refiner *live.Refiner
	Basins  *live.BasinMapper

	Snapshots  *snapshot.Snapshots
	Player     *playback.Player
	Lesson     *lessons.Stepper
	Navigator  *navigation.Navigator
	Rider      *ride.Rider
	FlyingKeys navigation.FlyingKeys
	Pointer    *pointer.Pointer
	Points     *builder.Points
	Form       *form.Form
	Drawer     *drawer.Drawer
	Overlay    *Overlay

	// lastSize is that of the last frame.
	lastSize image.Point
}

// Animating reports whether the next frame will differ from the last even if nothing happens.
func (c *Compositor) Animating() bool {
	return c.Player.Animating() || !c.Viewport.FullPanel && (c.Navigator.Moving() || c.Rider.Settling())
}

// Frame returns the present view, with room for the controls.
func (c *Compositor) Frame() figure.Frame {
	frame := c.Snapshots.Frame()
	frame.Screen = c.Viewport.Screen
	frame.TourControls = c.Overlay.Tour.HasControls()
	frame.Controls = c.Viewport.Controls
	frame.Drawer = c.Drawer.Height()
	frame.HeldChart = c.Points.HeldChart()
	frame.Hint = c.Overlay.Hint.Height()
	frame.Pointed = c.Pointer.Pointed()
	return frame
}

// arrange lays the present view out, and returns it.
func (c *Compositor) arrange() figure.Frame {
	c.Lesson.FollowBall()
	c.Figure.SyncView()
	frame := c.Frame()
	c.Viewport.Layout = c.Figure.Arrange(frame)
	return frame
}

// Redeclare brings the controls up to date between two frames, and shows nothing.
func (c *Compositor) Redeclare() {
	c.arrange()
	c.Overlay.declareControls(draw.NewCanvas(c.Fonts))
}

// Compose moves the balls and the camera on by some seconds, and returns the picture.
func (c *Compositor) Compose(seconds float64) (*picture.Picture, error) {
	c.Player.Tick(seconds)
	hovered := c.Pointer.Hotspot().Of
	frame := c.arrange()
	frame.Hovered = hovered
	c.moveCamera(&frame, seconds)
	c.chooseQuality(&frame)

	composition, err := c.Figure.Compose(frame, c.Viewport.Layout)
	if err != nil {
		return nil, err
	}
	c.Viewport.Composition = composition
	c.lastSize = frame.Size
	c.Overlay.draw(composition.Canvas, frame.Hovered)
	if !c.reshaping() && !frame.FullPanel {
		c.Refiner.Update()
	}
	c.reportComplaints()
	return composition.Picture(), nil
}

func (c *Compositor) moveCamera(frame *figure.Frame, seconds float64) {
	thrust := c.FlyingKeys.TakeThrust()
	if frame.FullPanel {
		return
	}
	if why := c.Figure.CameraObstacle(); why != "" && thrust != (mgl32.Vec3{}) {
		c.Notices.Show(why)
		clear(c.FlyingKeys)
		thrust = mgl32.Vec3{}
	}
	if c.Navigator.InFlight() {
		c.Scheduler.Redraw() // if the flight ends now, the next frame brings the labels back
	}
	layout := c.Viewport.Layout
	aim := func(view scene.Camera) camera.Pose { return c.Figure.Aimed(layout, frame.Looking(view)) }
	c.Rider.Update()
	c.Navigator.Advance(layout, aim, thrust, float32(seconds))
	frame.Pose = c.Navigator.Pose()
	frame.Riding = c.Rider.Share(seconds)
	c.Viewport.Pose = frame.Pose
}

// reshaping reports whether the next frame is likely to have another surface.
func (c *Compositor) reshaping() bool {
	ballMoves := c.Form.Dragging() || c.Player.Scrubbing() || c.Pointer.MovingStart() || c.Player.Animating()
	return c.Form.Reshaping() || c.Points.Dragging() || c.Figure.SurfaceMoves() && ballMoves
}

// chooseQuality trades detail for speed in a frame that is one of many, and asks for a better one to follow it.
func (c *Compositor) chooseQuality(frame *figure.Frame) {
	reshaping := c.reshaping()
	sudden := c.Figure.TakeNewFormula() || frame.Size != c.lastSize
	cameraMoves := c.Navigator.Moving() || c.Rider.Settling() || c.Pointer.Dragging() && !c.Pointer.MovingStart()
	frame.InMotion = cameraMoves
	frame.Hurried = reshaping || c.Figure.Costly()
	frame.Draft = c.Graphics.Software && !frame.FullPanel && (sudden || cameraMoves || reshaping)

	// While something is held, letting it go asks for the better frame. So does the end of a map of basins, which
	// takes a core and comes in many versions.
	held := c.Pointer.Dragging() || c.Player.Scrubbing() || c.Form.Dragging() || c.Points.Dragging()
	if (frame.Draft || frame.InMotion || reshaping) && !held {
		c.Scheduler.Redraw()
	}
	frame.Draft = frame.Draft || c.Graphics.Software && c.Basins.Busy()
}

// reportComplaints tells the user, once, of a shader that was wrong and of characters that the fonts lack.
func (c *Compositor) reportComplaints() {
	for _, complaint := range []func() (string, bool){c.Graphics.Sampler.Mismatch, c.Fonts.Complaint} {
		if note, found := complaint(); found {
			c.Notices.Report(note)
		}
	}
}

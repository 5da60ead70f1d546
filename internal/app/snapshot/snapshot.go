// Package snapshot converts between a scene and what the window shows of it: the camera, the moment, the selected
// path and the lesson's place. A picture, a tour's stop and a saved file are each a snapshot.
package snapshot

import (
	"cmp"
	"reflect"

	"errorscape/internal/app/document"
	"errorscape/internal/app/lessons"
	"errorscape/internal/app/live"
	"errorscape/internal/app/navigation"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/paths"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/viewport"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
)

// Snapshots reads and sets the parts that hold the view. To be read, the figure has to be current.
type Snapshots struct {
	Figure    *live.Figure
	Viewport  *viewport.Viewport
	Navigator *navigation.Navigator
	Player    *playback.Player
	Paths     *paths.Paths
	Lesson    *lessons.Stepper
	Notices   *notice.Board
}

// Frame returns the present view as a frame with no controls.
func (v *Snapshots) Frame() figure.Frame {
	path := v.Paths.Selection()
	return figure.Frame{
		Size:      v.Viewport.Size,
		Pose:      v.Viewport.Pose,
		Step:      v.Player.Position(),
		Plot:      path.Plot,
		Selected:  path.Path,
		Place:     v.Lesson.Place(),
		FullPanel: v.Viewport.FullPanel,
		TextScale: v.Viewport.TextScale,
	}
}

// Take returns the scene that opens as the window now looks, with each ball on a whole step. It has the document's
// own caption and labels, and not those of a tour's stop.
func (v *Snapshots) Take() loaded.Scene {
	frame := v.Frame()
	frame.Step = float64(v.Player.Step())
	frame.Place = v.Figure.Panel.PlaceAt(frame, v.Player.Step())
	s := v.Figure.Showing(v.Figure.Document().Scene, frame)

	frame.FullPanel = false
	s.Camera = v.Navigator.Camera(v.Figure.Figure, v.Figure.Arrange(frame))
	if v.Figure.Steady() {
		s = v.Figure.WithRanges(s)
	}
	return s.Words().Truthful()
}

// TakeForSaving is Take, less any moment or direction that the user has not chosen, so that the file opens
// as it did.
func (v *Snapshots) TakeForSaving() loaded.Scene {
	s, clock := v.Take(), &v.Player.Clock
	followsBall := v.Figure.Panel.FollowsBall()
	if clock.Playing() || !followsBall && clock.Step() == clock.LastStep() {
		s.Picture.Step = nil
	}
	// A lesson that is left alone stays at its start, or plays to the end if the scene says so.
	restingStep := 0
	if s.Picture.Play {
		restingStep = clock.LastStep()
	}
	if followsBall && (clock.Playing() || s.Lesson.Step == 0 && clock.Step() == restingStep) {
		s.Lesson.Cycle = 0
		s.Lesson.Step = 0
	}
	own := v.Figure.Document().Scene.Camera
	if own.Auto && !s.ReliesOnAngles() && reflect.DeepEqual(s.Camera, v.Figure.Scene.Camera) {
		s.Camera = own
	}
	panelLeftOpen := v.Figure.Document().Source.Scene.Picture.Panel == ""
	panelUntouched := s.Picture.Panel == document.DefaultPanel(s) && !s.Picture.PanelOnly
	if panelLeftOpen && panelUntouched && s.Lesson.Cycle+s.Lesson.Step == 0 {
		s.Picture.Panel = ""
	}
	return s
}

// Open shows the figure's scene as it opens, or as it was when it last left the window.
func (v *Snapshots) Open() {
	d, f := v.Figure.Document(), v.Figure
	view := *cmp.Or(d.LastView, &f.Scene)
	d.LastView = nil
	v.Navigator.Open(f.Plot.Terrain, f.Scene.Camera)
	v.Navigator.GoTo(view.Camera)
	v.RestoreMoment(view)
}

// RestoreMoment goes to all of a scene's view but its camera. The paths play unless the scene says where they are,
// and a lesson that follows the ball waits for its teacher.
func (v *Snapshots) RestoreMoment(s loaded.Scene) {
	frame, panel := v.Figure.FrameOf(s, v.Viewport.Size), v.Figure.Panel
	v.Lesson.Open(frame.Place)
	v.Paths.Choose(frame.Selection())

	// A built-in takes over the arrangement of the scene before it.
	builtIn := v.Figure.Document().BuiltIn()
	v.Viewport.FullPanel = frame.FullPanel || v.Viewport.FullPanel && builtIn && panel.Shown()
	if s.Picture.TextSize != 0 || !builtIn {
		v.Viewport.TextScale = frame.TextScale
	}

	v.Player.Start(v.Figure.Prepared.Timeline)
	lessonWaits := s.Picture.Step != nil || s.Lesson.Cycle > 0 || s.Lesson.Step > 0 || !s.Picture.Play
	switch {
	case panel.FollowsBall() && lessonWaits:
		v.Player.Seek(frame.Cycle + panel.Lead(frame.Place))
		if v.Viewport.Controls {
			v.Notices.Show("→ goes through the lesson, and Space lets the network learn")
		}
	case s.Picture.Step != nil || s.Lesson.Cycle > 0 && !panel.HasGuest():
		v.Player.PauseAt(frame.Step)
	}
}

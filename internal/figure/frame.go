package figure

import (
	"cmp"
	"image"
	"math"

	"errorscape/camera"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

// Frame is all that may differ between two pictures of one scene.
type Frame struct {
	Size image.Point
	Pose camera.Pose
	// Framed takes only the pose's direction, and fits the plot to the picture, or as much of it as Aim asks for.
	Framed bool
	Aim    scene.Aim
	// Step is how far the paths have come.
	Step float64
	// Selected is the path that a living surface and the lesson follow.
	Selected int
	Place
	// Hovered is the number of the panel whose sources are marked, if any.
	Hovered quantity.Quantity
	// FullPanel lets the panel fill the picture.
	FullPanel   bool
	TextScale   float32
	Transparent bool
	// Controls leaves room for the window's controls, and Drawer so many units more above them.
	Controls bool
	Drawer   float32
	// Draft trades the surface's smooth outline for speed, and Hurried its samples if they are costly.
	Draft, Hurried bool
}

// Place is where a lesson is.
type Place struct {
	// Cycle counts those before the one on show.
	Cycle, LessonStep int
	// Held hides the step's result.
	Held bool
}

// Opening is the scene's own view.
func (f *Figure) Opening(size image.Point) Frame { return f.FrameOf(f.Scene, size) }

// FrameOf is the view of a scene that has the figure's surface, paths and panel.
func (f *Figure) FrameOf(s loaded.Scene, size image.Point) Frame {
	s = s.WithinPaths()
	frame := Frame{
		Size:        size,
		Step:        float64(s.LastStep()),
		Selected:    max(s.Picture.Path-1, 0),
		Place:       Place{Cycle: max(s.Lesson.Cycle-1, 0), LessonStep: s.Lesson.Step, Held: s.Lesson.Held()},
		FullPanel:   s.Picture.PanelOnly && f.HasPanel(),
		TextScale:   float32(cmp.Or(s.Picture.TextSize, 1)),
		Transparent: s.Picture.Transparent,
	}.Looking(s.Camera)
	if l := f.Lesson(); l != nil && frame.LessonStep >= len(l.Plan) { // it was meant for the other tab
		frame.LessonStep = 0
	}
	if f.FollowsBall() {
		frame.Step = float64(frame.Cycle + f.Lead(frame.Place))
	} else if !s.Picture.HasLesson() && s.Lesson.Cycle > 0 {
		frame.Step = float64(frame.Cycle)
	}
	if step := s.Picture.Step; step != nil {
		// A ball that is less than a step from its lesson's place is rolling there.
		rolling := s.Lesson.Cycle > 0 && math.Abs(*step-frame.Step) < 1
		if frame.Step = *step; !rolling {
			frame.Place = f.PlaceAt(frame, int(*step))
		}
	}
	return frame
}

// Showing is the inverse of [Figure.FrameOf], but for the camera and the size: the scene that opens at a frame's moment.
func (f *Figure) Showing(s loaded.Scene, frame Frame) loaded.Scene {
	p, l := &s.Picture, &s.Lesson
	p.Step, p.Path, p.PanelOnly, p.TextSize = &frame.Step, frame.Selected+1, frame.FullPanel, notation.Round(float64(frame.TextScale), 6)
	l.Cycle, l.Step, l.Revealed = 0, 0, false
	if f.Lesson() != nil {
		l.Cycle, l.Step, l.Revealed = frame.Cycle+1, frame.LessonStep, l.HoldBack && !frame.Held
	} else if !f.HasPanel() {
		p.Panel = scene.PanelNone
	}
	if f.FollowsBall() && frame.Step == float64(frame.Cycle+f.Lead(frame.Place)) {
		p.Step = nil
	} else if !f.FollowsBall() && l.Cycle == 1 {
		l.Cycle = 0
	}
	if p.Path == 1 {
		p.Path = 0
	}
	if p.TextSize == 1 {
		p.TextSize = 0
	}
	return s
}

// PlaceAt is where a frame's lesson is when the selected ball is at a step.
func (f *Figure) PlaceAt(frame Frame, step int) Place {
	if !f.FollowsBall() {
		return frame.Place
	}
	if step = min(step, f.History(frame).Steps()); step < f.Lead(frame.Place) {
		frame.LessonStep = 0
	}
	frame.Cycle = step - f.Lead(frame.Place)
	return frame.Place
}

// Looking is the frame as a scene's camera sees it.
func (frame Frame) Looking(c scene.Camera) Frame {
	frame.Pose, frame.Framed, frame.Aim = direction(c), true, c.Aim
	return frame
}

func direction(c scene.Camera) camera.Pose {
	return camera.Pose{Azimuth: float32(c.Azimuth), Elevation: float32(c.Elevation)}
}

// Lead is how many steps the ball is past the start of a place's cycle. It waits while the update is held back.
func (f *Figure) Lead(place Place) int { return lead(f.Lesson(), place) }

func lead(l *lesson.Lesson, place Place) int {
	if place.Held && place.LessonStep > 0 {
		place.LessonStep--
	}
	return l.Lead(place.LessonStep)
}

// pattern is the one whose share of the loss a frame shows, counting from 1, or 0 for the whole.
func (f *Figure) pattern(frame Frame) int {
	if l := f.Lesson(); l != nil {
		if entry := l.Plan[frame.LessonStep]; entry.Alone {
			return entry.Pass.Pattern + 1
		} else if entry.Phase == lesson.Surface {
			return 0
		}
	}
	return f.Scene.Surface.Pattern
}

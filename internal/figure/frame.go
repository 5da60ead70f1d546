package figure

import (
	"image"

	"errorscape/camera"
	"errorscape/internal/lesson"
	"errorscape/internal/quantity"
)

// MaxSide bounds a picture, which is drawn in one piece.
const MaxSide = 8192

// Frame is all that may differ between two pictures of one scene.
type Frame struct {
	Size image.Point
	Pose camera.Pose
	// Framed takes only the pose's direction, and fits the plot to the picture.
	Framed bool
	// Step is how far the paths have come.
	Step float64
	// Selected is the path that a living surface and the lesson follow.
	Selected int
	Place
	// Hovered is the number of the panel whose sources are marked, if any.
	Hovered quantity.Quantity
	// FullPanel lets the panel fill the picture.
	FullPanel bool
	TextScale float32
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

// Opening is the scene's own view. Its paths are complete, unless the lesson says where the ball is.
func (f *Figure) Opening(size image.Point) Frame {
	s := &f.Scene
	frame := Frame{
		Size:      size,
		Pose:      f.openingPose(),
		Framed:    true,
		Step:      float64(s.Training.Steps),
		Place:     Place{Cycle: max(s.Lesson.Cycle-1, 0), LessonStep: s.Lesson.Step, Held: s.Lesson.HoldBack},
		TextScale: 1,
	}
	if l := f.Lesson(); l != nil && frame.LessonStep >= len(l.Plan) { // it was meant for the other tab
		frame.LessonStep = 0
	}
	if f.FollowsBall() {
		frame.Step = float64(frame.Cycle + f.Lead(frame.Place))
	} else if !s.Picture.HasLesson() && s.Lesson.Cycle > 0 {
		frame.Step = float64(frame.Cycle)
	}
	return frame
}

func (f *Figure) openingPose() camera.Pose {
	return camera.Pose{Azimuth: float32(f.Scene.Camera.Azimuth), Elevation: float32(f.Scene.Camera.Elevation)}
}

// Lead is how many steps the ball is past the start of a place's cycle. It waits while the update is held back.
func (f *Figure) Lead(place Place) int {
	if place.Held && place.LessonStep > 0 {
		place.LessonStep--
	}
	return f.Lesson().Lead(place.LessonStep)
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

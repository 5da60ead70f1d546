package scene

import (
	"cmp"
	"fmt"
)

// Stop is one view of a tour. Once it is loaded it has both angles: any that it left out are those of the stop before.
type Stop struct {
	View
	Azimuth   *float64 `toml:"azimuth"`
	Elevation *float64 `toml:"elevation"`
	Aim
	LessonCycle int `toml:"lesson_cycle,omitempty"`
	LessonStep  int `toml:"lesson_step,omitempty"`
	// Seconds is its time in a movie, with the flight to it. 0 leaves that to the caption's length.
	Seconds float64 `toml:"seconds,omitempty"`
}

// At is the scene as a stop shows it. A step or a path that it no longer has becomes its last.
func (s Scene) At(stop Stop) Scene {
	s.Picture.View, s.Camera = stop.View, Camera{*stop.Azimuth, *stop.Elevation, stop.Aim}
	s.Picture.Panel = cmp.Or(stop.Panel, PanelNone)
	s.Lesson.Cycle, s.Lesson.Step, s.Lesson.Revealed = stop.LessonCycle, stop.LessonStep, s.Lesson.HoldBack
	return s.WithinPaths()
}

// WithinPaths brings the picture's step and its selected path back to those that the scene has.
func (s Scene) WithinPaths() Scene {
	if s.Unread() {
		return s
	}
	if s.Picture.Path = min(s.Picture.Path, len(s.Paths)); s.Picture.Step != nil {
		s.Picture.Step = new(min(*s.Picture.Step, float64(s.LastStep())))
	}
	return s
}

// WithoutMoment leaves out the step, the selection and the place in the lesson at which a scene opens.
func (s Scene) WithoutMoment() Scene {
	s.Picture.Step, s.Picture.Path, s.Picture.PanelOnly, s.Lesson.Cycle, s.Lesson.Step = nil, 0, false, 0, 0
	return s
}

// Stop is the scene's own view, as a stop of a tour.
func (s Scene) Stop() Stop {
	stop := Stop{View: s.Picture.View, Azimuth: &s.Camera.Azimuth, Elevation: &s.Camera.Elevation, Aim: s.Camera.Aim, LessonCycle: s.Lesson.Cycle, LessonStep: s.Lesson.Step}
	if stop.Panel == PanelNone {
		stop.Panel = ""
	}
	return stop
}

func (s *Scene) completeTour() {
	before := s.Stop()
	for i := range s.Tour {
		stop := &s.Tour[i]
		stop.Azimuth, stop.Elevation = cmp.Or(stop.Azimuth, before.Azimuth), cmp.Or(stop.Elevation, before.Elevation)
		if stop.Panel == "" && stop.LessonStep > 0 {
			stop.Panel = PanelCycle
		}
		before = *stop
	}
}

// CheckStops accepts the number of a tour's stops.
func CheckStops(count int) error {
	if count > maxStops {
		return fmt.Errorf("a tour may have at most %d stops", maxStops)
	}
	return nil
}

// CheckSeconds accepts the length of a movie, or of a part of one.
func CheckSeconds(seconds float64) error {
	return checkWithin(seconds > 0 && seconds <= MaxSeconds, fmt.Sprintf("a time above 0 and up to %d seconds", MaxSeconds), seconds)
}

func (s Scene) checkTour() error {
	for i, stop := range s.Tour {
		there, step := s.At(stop), *cmp.Or(stop.Step, new(0.0))
		if err := cmp.Or(
			there.Camera.Check(), there.checkStopSettings(), there.checkView(),
			at("step", checkSize(step)),
			at("path", checkWhole(float64(stop.Path))),
			at("lesson_cycle", CheckEffort(1, stop.LessonCycle)),
			at("lesson_step", checkWhole(float64(stop.LessonStep))),
			at("seconds", CheckSeconds(cmp.Or(stop.Seconds, 1))),
		); err != nil {
			return at(item("tour", i), err)
		}
	}
	return at("tour", CheckStops(len(s.Tour)))
}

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

// AtStop returns the scene with a stop's view, camera and place in the lesson.
func AtStop(s Scene, stop Stop) Scene {
	s.Camera = Camera{Azimuth: *stop.Azimuth, Elevation: *stop.Elevation, Aim: stop.Aim}
	s.Picture.View = stop.View
	s.Picture.Panel = cmp.Or(stop.Panel, PanelNone)
	s.Lesson.Cycle = stop.LessonCycle
	s.Lesson.Step = stop.LessonStep
	s.Lesson.Revealed = s.Lesson.HoldBack
	return s
}

// Stop returns the scene's own view, as a stop of a tour.
func (s Scene) Stop() Stop {
	stop := Stop{
		View:        s.Picture.View,
		Azimuth:     new(s.Camera.Azimuth),
		Elevation:   new(s.Camera.Elevation),
		Aim:         s.Camera.Aim,
		LessonCycle: s.Lesson.Cycle,
		LessonStep:  s.Lesson.Step,
	}
	if stop.Panel == PanelNone {
		stop.Panel = ""
	}
	return stop
}

func completeTour(s *Scene) {
	before := s.Stop()
	for i := range s.Tour {
		stop := &s.Tour[i]
		stop.Azimuth = cmp.Or(stop.Azimuth, before.Azimuth)
		stop.Elevation = cmp.Or(stop.Elevation, before.Elevation)
		if stop.Panel == "" && (stop.LessonStep > 0 || stop.AddsToLesson()) {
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
	expected := fmt.Sprintf("a time above 0 and up to %d seconds", MaxSeconds)
	return checkWithin(seconds > 0 && seconds <= MaxSeconds, expected, seconds)
}

func checkTour(s Scene, settings []Setting) error {
	for i, stop := range s.Tour {
		there := AtStop(s, stop)
		if err := cmp.Or(
			there.Camera.Check(),
			there.checkStopSettings(settings),
			stop.check(s.Surface),
			At("along", there.CheckSection()),
			At("step", checkSize(*cmp.Or(stop.Step, new(0.0)))),
			At("path", checkWhole(float64(stop.Path))),
			At("plot", checkWhole(float64(stop.Plot))),
			At("lesson_cycle", CheckEffort(1, stop.LessonCycle)),
			At("lesson_step", checkWhole(float64(stop.LessonStep))),
			At("seconds", CheckSeconds(cmp.Or(stop.Seconds, 1))),
		); err != nil {
			return AtItem("tour", i, err)
		}
	}
	return At("tour", CheckStops(len(s.Tour)))
}

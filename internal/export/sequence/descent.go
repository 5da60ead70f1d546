package movie

import (
	"cmp"
	"math"

	"errorscape/camera"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// Pace is how a movie is sampled. Seconds of 0 leaves its length to what it shows.
type Pace struct {
	Seconds float64
	FPS     int
}

func (p Pace) frames(natural float64) int {
	return max(int(math.Round(cmp.Or(p.Seconds, min(natural, scene.MaxSeconds))*float64(p.FPS))), 1)
}

// atStep is a scene with its balls at a step. A lesson that follows them goes along.
func (s Studio) atStep(shot loaded.Scene, step float64) loaded.Scene {
	if shot.Picture.Step = &step; s.Figure.FollowsBall() {
		shot.Lesson.Cycle = 0
	}
	return shot
}

// Descent plays the paths at the window's pace. It rests on their start, and for longer on their end.
func (s Studio) Descent(pace Pace) Reel {
	const before, after = 0.04, 0.12
	whole, timeline := s.whole, s.Figure.Prepared.Timeline
	count := pace.frames(min(max(timeline.Seconds(), 3), 12))
	return Reel{count, func(index int) loaded.Scene {
		if index == count-1 {
			return s.atStep(whole, float64(timeline.Steps()))
		}
		return s.atStep(whole, timeline.Step((float64(index)/float64(count-1)-before)/(1-before-after)))
	}}
}

// Steps has a slide for each of these steps of the descent.
func (s Studio) Steps(steps []int) Reel {
	whole := s.whole
	return Reel{len(steps), func(index int) loaded.Scene { return s.atStep(whole, float64(steps[index])) }}
}

// Held is the scene's own picture for as long as an orbit takes.
func (s Studio) Held(pace Pace) Reel {
	whole := s.whole
	return Reel{pace.frames(12), func(int) loaded.Scene { return whole }}
}

// Orbit has the camera circle once while a reel runs. It stops a frame short, so that it loops without a stutter.
func (s Studio) Orbit(reel Reel) (Reel, error) {
	frame, err := s.stage(reel.At(0))
	if err != nil {
		return reel, err
	}
	layout := s.Painter.Arrange(frame)
	around := layout.Turntable(frame.Pose.Elevation, frame.Aim)
	if frame.Aim.Closer() {
		aimed := s.Figure.Aimed(layout, frame)
		around = func(azimuth float32) camera.Pose {
			aimed.Azimuth = azimuth
			return aimed
		}
	}
	return Reel{reel.Count, func(index int) loaded.Scene {
		shot := reel.At(index)
		shot.Camera = s.Figure.CameraOf(layout, layout.View(around(frame.Pose.Azimuth+360*float32(index)/float32(reel.Count))), smoothDigits)
		return shot
	}}, nil
}

// smoothDigits is enough for a moving camera not to tremble.
const smoothDigits = 6

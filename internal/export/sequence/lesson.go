package movie

import (
	"fmt"
	"slices"

	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// The seconds for which a movie shows each step of a lesson, and for which its ball rolls.
const (
	stepSeconds = 3
	rollSeconds = 0.7
)

// LessonSlides has a slide for each of some steps of the lesson's cycle, or without any, for all. A result that is held back gets a second one.
func (s Studio) LessonSlides(steps []int) (Reel, error) {
	all, _, err := s.lessonSteps()
	if steps == nil || err != nil {
		return slides(all), err
	}
	if last := len(s.Figure.Lesson().Plan) - 1; slices.Max(steps) > last {
		return Reel{}, scene.Invalid(fmt.Errorf("--each: the lesson has the steps 0 to %d; found %d", last, slices.Max(steps)))
	}
	var chosen []loaded.Scene
	for _, step := range steps {
		chosen = append(chosen, slices.DeleteFunc(slices.Clone(all), func(slide loaded.Scene) bool { return slide.Lesson.Step != step })...)
	}
	return slides(chosen), nil
}

// lessonSteps also says where the ball is at each.
func (s Studio) lessonSteps() (scenes []loaded.Scene, balls []float64, err error) {
	f := s.Figure
	whole := s.whole
	if whole.Lesson.Cycle = f.Opening(s.Size).Cycle + 1; f.FollowsBall() {
		whole.Picture.Step = nil
	}
	// The last step takes the ball on, perhaps past the end of its path.
	whole.Lesson.Step, whole.Lesson.Revealed = len(f.Lesson().Plan)-1, true
	if whole, err = figure.WithOpeningCycle(whole); err != nil {
		return nil, nil, err
	}
	if err := s.stager.Stage(whole); err != nil {
		return nil, nil, err
	}
	for step := range f.Lesson().Plan {
		for _, revealed := range []bool{false, true} {
			whole.Lesson.Step, whole.Lesson.Revealed = step, revealed
			frame := f.FrameOf(whole, s.Size)
			if revealed || frame.Held && f.Lesson().Step(step, f.Sheet(frame)).Result != nil {
				scenes, balls = append(scenes, whole), append(balls, frame.Step)
			}
		}
	}
	return scenes, balls, nil
}

// Lesson goes through the lesson's cycle.
func (s Studio) Lesson(pace Pace) (Reel, error) {
	scenes, balls, err := s.lessonSteps()
	count := pace.frames(stepSeconds * float64(len(scenes)))
	return Reel{count, func(index int) loaded.Scene {
		at := float64(index*len(scenes)) / float64(count)
		slide := int(at)
		shot := scenes[slide]
		if rolled := (at - float64(slide) + float64(len(scenes))/float64(count)) * stepSeconds / rollSeconds; rolled < 1 && slide > 0 && balls[slide] != balls[slide-1] {
			shot.Picture.Step = new(balls[slide-1] + rolled*(balls[slide]-balls[slide-1]))
		}
		return shot
	}}, err
}

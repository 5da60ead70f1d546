package sequence

import (
	"fmt"
	"slices"

	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// A movie shows each step of a lesson for stepSeconds. A ball that moves rolls during the first rollSeconds.
const (
	stepSeconds = 3
	rollSeconds = 0.7
)

// lessonSlide is one step of a lesson, and the step of the descent at which its ball is.
type lessonSlide struct {
	scene    loaded.Scene
	ballStep float64
}

// LessonSlides has a slide for each of some steps of the lesson's cycle, or for all if steps is nil.
// A result that is held back gets a second slide.
func (p *Planner) LessonSlides(steps []int) (Sequence, error) {
	all, err := p.lessonSlides()
	if err != nil {
		return Sequence{}, err
	}
	last := len(p.figure.Panel.Lesson().Plan) - 1
	if steps == nil {
		for step := range last + 1 {
			steps = append(steps, step)
		}
	}
	if highest := slices.Max(steps); highest > last {
		const form = "--each: the lesson has the steps 0 to %d; found %d"
		return Sequence{}, scene.Invalid(fmt.Errorf(form, last, highest))
	}
	var chosen []loaded.Scene
	for _, step := range steps {
		for _, slide := range all {
			if slide.scene.Lesson.Step == step {
				chosen = append(chosen, slide.scene)
			}
		}
	}
	return slides(chosen), nil
}

// Lesson goes through the lesson's cycle.
func (p *Planner) Lesson(pace Pace) (Sequence, error) {
	all, err := p.lessonSlides()
	if err != nil {
		return Sequence{}, err
	}
	count := pace.frames(stepSeconds * float64(len(all)))
	slidesPerFrame := float64(len(all)) / float64(count)
	at := func(index int) loaded.Scene {
		position := float64(index*len(all)) / float64(count)
		current := int(position)
		s := all[current].scene
		from, to := all[max(current-1, 0)].ballStep, all[current].ballStep
		rolled := (position - float64(current) + slidesPerFrame) * stepSeconds / rollSeconds
		if rolled < 1 && from != to {
			s.Picture.Step = new(from + rolled*(to-from))
		}
		return s
	}
	return Sequence{Count: count, At: at}, nil
}

func (p *Planner) lessonSlides() ([]lessonSlide, error) {
	s, err := p.stageLessonEnd()
	if err != nil {
		return nil, err
	}
	f := p.figure
	var all []lessonSlide
	for step := range f.Panel.Lesson().Plan {
		s.Lesson.Step = step
		for _, revealed := range []bool{false, true} {
			s.Lesson.Revealed = revealed
			frame := f.FrameOf(s, p.size)
			if revealed || frame.Held && f.Panel.Lesson().Step(step, f.Panel.Sheet(frame)).Result != nil {
				all = append(all, lessonSlide{scene: s, ballStep: frame.Step})
			}
		}
	}
	return all, nil
}

// stageLessonEnd stages the last step of the cycle on show, which may take the ball past the end of its path.
func (p *Planner) stageLessonEnd() (loaded.Scene, error) {
	f, s := p.figure, p.whole
	if f.Panel.FollowsBall() {
		s.Picture.Step = nil
	}
	s.Lesson.Cycle = f.Opening(p.size).Cycle + 1
	s.Lesson.Step = len(f.Panel.Lesson().Plan) - 1
	s.Lesson.Revealed = true
	s, err := figure.WithOpeningCycle(s)
	if err != nil {
		return s, err
	}
	return s, p.stager.Stage(s)
}

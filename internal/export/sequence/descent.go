package sequence

import "errorscape/internal/loaded"

// Descent plays the paths at the window's pace. It rests on their start, and for longer on their end.
func (p *Planner) Descent(pace Pace) Sequence {
	const (
		restBefore, restAfter  = 0.04, 0.12 // as shares of the movie
		minSeconds, maxSeconds = 3, 12
	)
	timeline := p.figure.Prepared.Timeline
	seconds := min(timeline.Seconds(), maxSeconds)
	if p.whole.Rides() { // whose camera is planned to be calm at the timeline's own pace
		seconds = timeline.Seconds()
	}
	count := pace.frames(max(seconds, minSeconds))
	at := func(index int) loaded.Scene {
		if index == count-1 {
			return p.atStep(float64(timeline.Steps()))
		}
		elapsed := float64(index) / float64(count-1)
		return p.atStep(timeline.Step((elapsed - restBefore) / (1 - restBefore - restAfter)))
	}
	return Sequence{Count: count, At: at}
}

// Steps has a slide for each of these steps of the descent.
func (p *Planner) Steps(steps []int) Sequence {
	return Sequence{Count: len(steps), At: func(index int) loaded.Scene { return p.atStep(float64(steps[index])) }}
}

// atStep is the scene with its balls at a step. A lesson that follows them goes along.
func (p *Planner) atStep(step float64) loaded.Scene {
	s := p.whole
	s.Picture.Step = &step
	if p.figure.Panel.FollowsBall() {
		s.Lesson.Cycle = 0
	}
	return s
}

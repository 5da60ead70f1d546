package export

import "errorscape/internal/export/sequence"

// Subject is what an export shows: one picture, a movie, slides, a handout or a table.
type Subject struct {
	// Name and Tip describe it on the Export page.
	Name, Tip     string
	Content       Content
	Movie, Slides bool

	needsLesson, needsTour, needsPlot bool
	// firstNumber is that of the first numbered file.
	firstNumber int
	// Pictures have a plan, and any other content a document.
	plan     func(*sequence.Planner, sequence.Pace) (sequence.Sequence, error)
	document document
}

// Kind is a group of subjects on the Export page.
type Kind struct{ Name, Tip string }

// Kind returns the subject's group, which may be the subject alone.
func (s Subject) Kind() Kind {
	switch {
	case s.Slides:
		return Kind{"Slides", "A picture for each step of the lesson, or stop of the tour"}
	case s.Movie:
		return Kind{"Movie", "The descent, an orbit, the lesson or the tour"}
	case s.Content == Grids || s.Content == Paths:
		return Kind{"Table", "The numbers of the surface, or of the paths"}
	}
	return Kind{s.Name, s.Tip}
}

// Still is the scene's own picture.
func Still() Subject {
	plan := func(p *sequence.Planner, _ sequence.Pace) (sequence.Sequence, error) { return p.Still(), nil }
	return Subject{Name: "Picture", Tip: "This view", plan: plan}
}

// Descent is a movie of the paths.
func Descent() Subject {
	plan := func(p *sequence.Planner, pace sequence.Pace) (sequence.Sequence, error) { return p.Descent(pace), nil }
	return Subject{Name: "Descent", Tip: "A movie of the paths, from this view", Movie: true, plan: plan}
}

// Orbit is a movie in which only the camera moves.
func Orbit() Subject {
	plan := func(p *sequence.Planner, pace sequence.Pace) (sequence.Sequence, error) { return p.Hold(pace), nil }
	return Subject{Name: "Orbit", Tip: "A movie that circles the surface once", Movie: true, plan: plan}.Orbiting()
}

// Lesson is a movie of the lesson's cycle.
func Lesson() Subject {
	return Subject{
		Name: "Lesson", Tip: "A movie of this cycle", Movie: true, needsLesson: true,
		plan: (*sequence.Planner).Lesson,
	}
}

// Tour is a movie of the scene's tour.
func Tour() Subject {
	return Subject{
		Name: "Tour", Tip: "A movie of the tour", Movie: true, needsTour: true,
		plan: (*sequence.Planner).Tour,
	}
}

// LessonSlides has a picture for each of some steps of the lesson, or for all if steps is nil.
func LessonSlides(steps []int) Subject {
	return Subject{
		Name: "Lesson slides", Tip: "A numbered picture for each step of this cycle", Slides: true, needsLesson: true,
		plan: func(p *sequence.Planner, _ sequence.Pace) (sequence.Sequence, error) { return p.LessonSlides(steps) },
	}
}

// TourSlides has a picture for each stop of the tour, numbered as the stops are.
func TourSlides() Subject {
	plan := func(p *sequence.Planner, _ sequence.Pace) (sequence.Sequence, error) { return p.TourSlides(), nil }
	return Subject{
		Name: "Tour slides", Tip: "A numbered picture for each stop of the tour", Slides: true, needsTour: true,
		firstNumber: 1, plan: plan,
	}
}

// StepSlides has a picture for each of some steps of the descent.
func StepSlides(steps []int) Subject {
	plan := func(p *sequence.Planner, _ sequence.Pace) (sequence.Sequence, error) { return p.Steps(steps), nil }
	return Subject{Name: "Step slides", Slides: true, plan: plan}
}

// Orbiting has the camera circle the surface once while a movie plays.
func (s Subject) Orbiting() Subject {
	inner := s.plan
	s.needsPlot = true
	s.plan = func(p *sequence.Planner, pace sequence.Pace) (sequence.Sequence, error) {
		frames, err := inner(p, pace)
		if err != nil {
			return frames, err
		}
		return p.Orbit(frames)
	}
	return s
}

// Offered reports whether the subject can be made of a picture with these parts.
func (s Subject) Offered(hasLesson, hasTour, hasPlot bool) bool {
	return (hasLesson || !s.needsLesson) && (hasTour || !s.needsTour) && (hasPlot || !s.needsPlot)
}

// Formats lists those that can hold the subject, as the Export page names them.
func (s Subject) Formats() []Format {
	if s.Content != Pictures {
		return Formats(s.Content)
	}
	var movies, stills []Format
	for _, f := range Formats(Pictures) {
		switch {
		case f.Movie && s.Movie:
			movies = append(movies, f)
			continue
		case f.Interactive && (s.Movie || s.Slides):
			continue
		case f.Movie, s.Movie && len(stills) > 0: // frames are offered only in the usual format
			continue
		case s.Slides && f.Deck:
			f.Tip = "One file, with a page for each"
		case s.Movie:
			f.Name += " frames"
			f.Tip = "A folder of numbered frames, for Beamer"
		case s.Slides:
			f.Tip = "A folder of numbered pictures"
		}
		f.Numbered = s.Movie || s.Slides && !f.Deck
		stills = append(stills, f)
	}
	return append(movies, stills...)
}

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/export"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// frameFlags say which pictures render makes.
type frameFlags struct {
	descent, lesson, tour, orbit bool
	// seconds and fps are 0 unless they were given.
	seconds float64
	fps     int
	// each is one of the constants below, or empty. steps has the numbers that it lists, if any.
	each  string
	steps []int
}

// What --each makes a slide of.
const (
	eachLesson = "lesson"
	eachTour   = "tour"
	eachStep   = "step"
)

const (
	maxFPS    = 120
	maxSlides = 10_000
	playsTour = "plays the scene's tour"
)

func (f *frameFlags) flags() []flag {
	const forMovie = "is for a movie"
	movie := []need{needsMovie}
	return []flag{{
		name: "descent", help: "a movie of the paths; this is the default",
		does: forMovie, needs: movie, parse: parseSwitch(&f.descent),
	}, {
		name: "lesson", help: "a movie of the lesson's cycle",
		does: forMovie, needs: movie, parse: parseSwitch(&f.lesson),
	}, {
		name: "tour", help: "a movie of the scene's tour",
		does: playsTour, needs: movie, parse: parseSwitch(&f.tour),
	}, {
		name: "orbit", help: "circle the surface once, alone or with --descent or --lesson",
		does: forMovie, needs: []need{needsMovie, needsPlot, needsSurface}, parse: parseSwitch(&f.orbit),
	}, {
		name: "seconds", form: "S", help: "the movie's length; by default it suits what is shown",
		does: forMovie, needs: movie, parse: f.parseSeconds,
	}, {
		name: "fps", form: "N", help: "frames a second: " + defaultRates(),
		does: forMovie, needs: movie, parse: parseWholeNumber(&f.fps, 1, maxFPS),
	}, {
		name: "each", form: "lesson|tour|STEPS", choices: []string{eachLesson, eachTour},
		help: "a numbered slide, or a PDF's page, for each lesson step, tour stop, or descent step " +
			"such as 0,1,5 or 0:100:20; lesson:0,3,7 takes some",
		does: "makes slides", needs: []need{needsSlides}, parse: f.parseEach,
	}}
}

// defaultRates gives the usual frame rate, and those of the formats that differ from it.
func defaultRates() string {
	formats := export.Formats(export.Pictures)
	usual := formats[0].FPS
	text := fmt.Sprint(usual)
	for _, format := range formats {
		if format.Movie && format.FPS != usual {
			text += fmt.Sprintf(", or %d for %s", format.FPS, format.Noun())
		}
	}
	return text
}

func (f *frameFlags) parseSeconds(text string) (err error) {
	f.seconds, err = scene.ParseNumber(text)
	return cmp.Or(err, scene.CheckSeconds(f.seconds))
}

func (f *frameFlags) parseEach(text string) (err error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == eachLesson || text == eachTour {
		f.each = text
		return nil
	}
	list, ofLesson := strings.CutPrefix(text, eachLesson+":")
	f.each = eachStep
	if ofLesson {
		f.each = eachLesson
	}
	f.steps, err = parseSteps(list)
	return err
}

// parseSteps reads a list such as 0,1,5 or 0:100:20.
func parseSteps(list string) ([]int, error) {
	var steps []int
	for part := range strings.SplitSeq(list, ",") {
		first, last, every, valid := parseStepRange(part)
		if !valid {
			return nil, errors.New("expected lesson, tour, or steps such as 0,1,5 or FIRST:LAST or FIRST:LAST:EVERY")
		}
		for step := first; step <= last; step += every {
			if len(steps) == maxSlides {
				return nil, fmt.Errorf("at most %d slides are allowed", maxSlides)
			}
			steps = append(steps, step)
		}
	}
	return steps, nil
}

// parseStepRange reads STEP, FIRST:LAST or FIRST:LAST:EVERY.
func parseStepRange(text string) (first, last, every int, valid bool) {
	var numbers []int
	for part := range strings.SplitSeq(text, ":") {
		number, err := scene.ParseWholeNumber(part, 0, scene.MaxSteps)
		if err != nil {
			return 0, 0, 0, false
		}
		numbers = append(numbers, number)
	}
	first, last, every = numbers[0], numbers[0], 1
	if len(numbers) > 1 {
		last = numbers[1]
	}
	if len(numbers) > 2 {
		every = numbers[2]
	}
	return first, last, every, len(numbers) <= 3 && first <= last && every > 0
}

func (f *frameFlags) ofLesson() bool { return f.lesson || f.each == eachLesson }
func (f *frameFlags) ofTour() bool   { return f.tour || f.each == eachTour }

func errNoTour() error {
	return scene.Invalid(errors.New(
		"this scene has no tour; mark its views in the window with Y and save it, or add [[tour]] stops to its file"))
}

// check refuses frames that cannot be made of a scene.
func (f *frameFlags) check(s loaded.Scene) error {
	switch {
	case f.descent && f.lesson, f.descent && f.tour, f.lesson && f.tour:
		return errors.New("--descent, --lesson and --tour are different movies; choose one")
	case f.tour && f.orbit:
		return errors.New("a tour has its own camera; leave out --orbit")
	case f.ofTour() && len(s.Tour) == 0:
		return errNoTour()
	case f.ofLesson() && !s.Picture.HasLesson():
		return errors.New("a lesson needs the panel cycle or derivation")
	case f.each == eachStep && slices.Max(f.steps) > s.LastStep():
		return fmt.Errorf("--each: the paths have the steps 0 to %d; found %d", s.LastStep(), slices.Max(f.steps))
	}
	return nil
}

// subject is what the flags ask for, in a format.
func (f *frameFlags) subject(format export.Format) export.Subject {
	movie := export.Descent()
	switch {
	case f.each == eachLesson:
		return export.LessonSlides(f.steps)
	case f.each == eachTour:
		return export.TourSlides()
	case f.each == eachStep:
		return export.StepSlides(f.steps)
	case !format.HasFrames():
		return export.Still()
	case f.tour:
		return export.Tour()
	case f.lesson:
		movie = export.Lesson()
	case f.orbit && !f.descent:
		return export.Orbit()
	}
	if f.orbit {
		return movie.Orbiting()
	}
	return movie
}

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/export/movie"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// reelFlags say which pictures render makes.
type reelFlags struct {
	descent, lesson, tour, orbit bool
	pace                         movie.Pace
	// each is lesson, tour, or else the text of steps. A lesson may have steps of its own.
	each  string
	steps []int
}

const (
	eachLesson = "lesson"
	eachTour   = "tour"
	mostFPS    = 120
	mostSlides = 10_000
)

func (r *reelFlags) add(f flags) {
	f.Flags().BoolVar(&r.descent, "descent", false, "a movie of the paths; this is the default")
	f.Flags().BoolVar(&r.lesson, "lesson", false, "a movie of the lesson's cycle")
	f.Flags().BoolVar(&r.tour, "tour", false, "a movie of the scene's tour")
	f.Flags().BoolVar(&r.orbit, "orbit", false, "circle the surface once, alone or with --descent or --lesson")
	f.add("seconds", "S", "", "the movie's length; by default it suits what is shown", func(text string) (err error) {
		r.pace.Seconds, err = scene.ParseNumber(text)
		return cmp.Or(err, scene.CheckSeconds(r.pace.Seconds))
	})
	f.add("fps", "N", "", "frames a second: 30, or 25 for a GIF", func(text string) (err error) {
		r.pace.FPS, err = wholeNumber(text, 1, mostFPS)
		return err
	})
	f.add("each", "lesson|tour|STEPS", "", "a numbered slide for each lesson step, tour stop, or descent step such as 0,1,5 or 0:100:20; lesson:0,3,7 takes some", r.setEach)
}

func (r *reelFlags) setEach(text string) error {
	if r.each, r.steps = strings.ToLower(strings.TrimSpace(text)), nil; r.each == eachLesson || r.each == eachTour {
		return nil
	}
	if steps, ofLesson := strings.CutPrefix(r.each, eachLesson+":"); ofLesson {
		r.each, text = eachLesson, steps
	}
	for part := range strings.SplitSeq(text, ",") {
		var run []int
		for number := range strings.SplitSeq(part, ":") {
			value, err := wholeNumber(number, 0, scene.MaxSteps)
			if run = append(run, value); err != nil || len(run) > 3 || len(run) == 2 && value < run[0] || len(run) == 3 && value == 0 {
				return errors.New("expected lesson, tour, or steps such as 0,1,5 or FIRST:LAST or FIRST:LAST:EVERY")
			}
		}
		last, every := run[min(1, len(run)-1)], append(run, 1, 1)[2]
		for step := run[0]; step <= last; step += every {
			if r.steps = append(r.steps, step); len(r.steps) > mostSlides {
				return fmt.Errorf("at most %d slides are allowed", mostSlides)
			}
		}
	}
	return nil
}

func (r *reelFlags) ofLesson() bool { return r.lesson || r.each == eachLesson }
func (r *reelFlags) ofTour() bool   { return r.tour || r.each == eachTour }

// givenAmong is those of some flags that were given, as they are typed.
func givenAmong(o *options, names ...string) (given []string) {
	for _, name := range names {
		if o.given(name) {
			given = append(given, "--"+name)
		}
	}
	return given
}

func errNoTour() error {
	return scene.Invalid(errors.New("this scene has no tour; mark its views in the window with Y and save it, or add [[tour]] stops to its file"))
}

// check refuses a reel that cannot be made of a scene.
func (r *reelFlags) check(s loaded.Scene) error {
	switch {
	case r.descent && r.lesson, r.descent && r.tour, r.lesson && r.tour:
		return errors.New("--descent, --lesson and --tour are different movies; choose one")
	case r.tour && r.orbit:
		return errors.New("a tour has its own camera; leave out --orbit")
	case r.ofTour() && len(s.Tour) == 0:
		return errNoTour()
	case r.ofLesson() && !s.Picture.HasLesson():
		return errors.New("a lesson needs the panel cycle or derivation")
	case r.steps != nil && r.each != eachLesson && slices.Max(r.steps) > s.LastStep():
		return fmt.Errorf("--each: the paths have the steps 0 to %d; found %d", s.LastStep(), slices.Max(r.steps))
	}
	return nil
}

// withStops lets the flags for the panel and the overlays hold at every stop of a tour.
func withStops(s loaded.Scene, o *options) loaded.Scene {
	s.Tour = slices.Clone(s.Tour)
	for i := range s.Tour {
		stop, p := &s.Tour[i], s.Picture
		if o.given("panel") && stop.Panel != p.Panel {
			stop.Panel, stop.PanelOnly, stop.LessonStep = p.Panel, false, 0
		}
		for flag, copyIt := range map[string]func(){
			"panel-only": func() { stop.Panel, stop.PanelOnly = cmp.Or(stop.Panel, p.Panel), p.PanelOnly }, "path": func() { stop.Path = p.Path },
			"field": func() { stop.Field = p.Field }, "basins": func() { stop.Basins = p.Basins }, "arrows": func() { stop.Arrows = p.Arrows },
		} {
			if o.given(flag) {
				copyIt()
			}
		}
	}
	return s
}

func (r *reelFlags) plan(studio movie.Studio, moving bool) (reel movie.Reel, err error) {
	switch {
	case r.each == eachLesson:
		return studio.LessonSlides(r.steps)
	case r.each == eachTour:
		return studio.TourSlides(), nil
	case r.steps != nil:
		return studio.Steps(r.steps), nil
	case !moving:
		return studio.Still(), nil
	case r.tour:
		return studio.Tour(r.pace)
	case r.lesson:
		reel, err = studio.Lesson(r.pace)
	case r.orbit && !r.descent:
		reel = studio.Held(r.pace)
	default:
		reel = studio.Descent(r.pace)
	}
	if r.orbit && err == nil {
		return studio.Orbit(reel)
	}
	return reel, err
}

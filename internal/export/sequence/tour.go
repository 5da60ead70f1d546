package movie

import (
	"sort"

	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
)

// TourSlides has a slide for each stop of the tour.
func (s Studio) TourSlides() Reel {
	var scenes []loaded.Scene
	for _, stop := range s.whole.Tour {
		scenes = append(scenes, s.whole.At(stop))
	}
	return slides(scenes)
}

// leg is the part of a tour that ends at one stop.
type leg struct {
	start  float64
	stop   loaded.Scene
	layout figure.Layout
	view   camera.View
	flight figure.Flight
}

// Tour flies from stop to stop, as the window does. A pace's length stretches all of it alike.
func (s Studio) Tour(pace Pace) (Reel, error) {
	f, whole := s.Figure, s.whole
	var legs []leg
	var view camera.View
	var step, seconds float64
	for i, stop := range whole.Tour {
		l := leg{start: seconds, stop: whole.At(stop)}
		frame, err := s.stage(l.stop)
		if err != nil {
			return Reel{}, err
		}
		if i == 0 {
			step = frame.Step
		}
		if !frame.FullPanel {
			l.layout = s.Painter.Arrange(frame)
			l.view = l.layout.View(f.Aimed(l.layout, frame))
		}
		l.flight = f.NewFlight(view, step, stop, frame.Step)
		legs, view, step, seconds = append(legs, l), l.view, frame.Step, seconds+figure.StopSeconds(stop)
	}
	count := pace.frames(seconds)
	return Reel{count, func(index int) loaded.Scene {
		now := seconds * float64(index) / float64(count)
		l := legs[sort.Search(len(legs), func(i int) bool { return legs[i].start > now })-1]
		shot := l.stop
		if pose, arrived := l.flight.Pose(l.view, now-l.start); !arrived && !shot.Picture.PanelOnly {
			shot.Camera = f.CameraOf(l.layout, l.layout.View(pose), smoothDigits)
			shot.Picture.Labels = nil // which would hop from side to side on the way
		}
		if step, arrived := l.flight.Step(now - l.start); !arrived {
			shot.Picture.Step = &step
		}
		return shot
	}}, nil
}

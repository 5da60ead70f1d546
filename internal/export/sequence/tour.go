package sequence

import (
	"sort"

	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
)

// TourSlides has a slide for each stop of the tour.
func (p *Planner) TourSlides() Sequence {
	var scenes []loaded.Scene
	for _, stop := range p.whole.Tour {
		scenes = append(scenes, p.whole.At(stop))
	}
	return slides(scenes)
}

// leg is the flight to one stop of a tour, and the stay there.
type leg struct {
	startSeconds float64
	stop         loaded.Scene
	layout       figure.Layout
	// view is where the flight ends. A ride goes on from there.
	view   camera.View
	flight figure.Flight
}

// Tour flies from stop to stop, as the window does. A pace's length stretches all of it alike.
func (p *Planner) Tour(pace Pace) (Sequence, error) {
	legs, seconds, err := p.legs()
	if err != nil {
		return Sequence{}, err
	}
	count := pace.frames(seconds)
	at := func(index int) loaded.Scene {
		now := seconds * float64(index) / float64(count)
		next := sort.Search(len(legs), func(i int) bool { return legs[i].startSeconds > now })
		current := legs[next-1]
		return p.during(current, now-current.startSeconds)
	}
	return Sequence{Count: count, At: at}, nil
}

// legs also returns the tour's length.
func (p *Planner) legs() (legs []leg, seconds float64, err error) {
	var fromView camera.View
	var fromStep float64
	for i, stop := range p.whole.Tour {
		l := leg{startSeconds: seconds, stop: p.whole.At(stop)}
		frame, err := p.stage(l.stop)
		if err != nil {
			return nil, 0, err
		}
		if i == 0 {
			fromStep = frame.Step
		}
		l.layout = p.figure.Arrange(frame)
		l.flight = p.figure.NewFlight(fromView, fromStep, stop, frame.Step)
		fromStep = frame.Step
		fromView, err = p.viewOf(l.layout, frame)
		l.view = fromView
		if err == nil && stop.Follow {
			frame.Step, _ = l.flight.Step(0)
			l.view, err = p.viewOf(l.layout, frame)
		}
		if err != nil {
			return nil, 0, err
		}
		legs = append(legs, l)
		seconds += figure.StopSeconds(stop)
	}
	return legs, seconds, nil
}

// viewOf returns the camera of a frame of the staged scene, or the zero view if the panel fills the picture.
func (p *Planner) viewOf(layout figure.Layout, frame figure.Frame) (camera.View, error) {
	if frame.FullPanel {
		return camera.View{}, nil
	}
	pose, err := p.figure.AimedAsDrawn(layout, frame)
	return layout.View(pose), err
}

// during is the scene so many seconds into a leg.
func (p *Planner) during(l leg, seconds float64) loaded.Scene {
	s := l.stop
	s.Picture.FixedCorners = true
	if pose, arrived := l.flight.Pose(l.view, seconds); !arrived && !s.Picture.PanelOnly {
		s.Camera = p.figure.CameraOf(l.layout, l.layout.View(pose), cameraDigits)
		s.Picture.Labels = nil // which would hop from side to side on the way
	}
	if step, arrived := l.flight.Step(seconds); !arrived {
		s.Picture.Step = &step
	}
	return s
}

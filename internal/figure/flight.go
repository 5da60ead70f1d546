package figure

import (
	"cmp"
	"math"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// flightSeconds is how long the camera takes from one stop of a tour to the next.
const flightSeconds = 2.2

// Flight is the way to a stop of a tour, in a movie and in the window alike.
type Flight struct {
	from             camera.View
	timeline         plot.Timeline
	fromStep, toStep float64
	// cameraSeconds and ballSeconds are how long each is under way.
	cameraSeconds, ballSeconds float64
}

// StopSeconds returns a stop's time in a movie: its own, or enough half seconds to fly there and to read its caption.
func StopSeconds(stop scene.Stop) float64 {
	const lettersPerSecond = 16
	reading := 1.5 + float64(utf8.RuneCountInString(stop.Caption))/lettersPerSecond
	return cmp.Or(stop.Seconds, math.Round(2*max(flightSeconds+2, reading))/2)
}

// NewFlight leaves a view and a step for a stop and its step.
// Balls that go on keep their pace if the stop's time allows. Others rewind.
func (f *Figure) NewFlight(from camera.View, fromStep float64, stop scene.Stop, toStep float64) Flight {
	timeline, seconds := f.Plot.Prepared.Timeline, StopSeconds(stop)
	flight := Flight{from: from, timeline: timeline, fromStep: fromStep, toStep: toStep}
	flight.cameraSeconds = min(flightSeconds, 0.7*seconds)
	rewinding := flight.cameraSeconds / 2
	switch {
	case toStep > fromStep:
		atOwnPace := (timeline.Fraction(toStep) - timeline.Fraction(fromStep)) * timeline.Seconds()
		flight.ballSeconds = min(max(atOwnPace, rewinding), 0.85*seconds)
	case !f.Panel.FollowsBall(): // since such a lesson would flash through its cycles
		flight.ballSeconds = rewinding
	}
	return flight
}

// Pose returns where the camera is after some seconds on its way to a view, and whether it is there.
func (f Flight) Pose(to camera.View, seconds float64) (pose camera.Pose, arrived bool) {
	if seconds >= f.cameraSeconds || f.from.Size[0] == 0 {
		return to.Pose, true
	}
	from := f.from.Crop(mgl32.Vec2{}, to.Size)
	return camera.Between(from.Pose, to.Pose, camera.Ease(float32(seconds/f.cameraSeconds))), false
}

// Step returns where the balls are after some seconds, and whether they are there.
func (f Flight) Step(seconds float64) (step float64, arrived bool) {
	from, to := f.timeline.Fraction(f.fromStep), f.timeline.Fraction(f.toStep)
	if seconds >= f.ballSeconds || from == to {
		return f.toStep, true
	}
	return f.timeline.Step(from + (to-from)*seconds/f.ballSeconds), false
}

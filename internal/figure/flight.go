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

// StopSeconds is a stop's time in a movie: its own, or enough to fly there and to read its caption.
func StopSeconds(stop scene.Stop) float64 {
	const lettersPerSecond = 16
	return cmp.Or(stop.Seconds, math.Round(2*max(flightSeconds+2, 1.5+float64(utf8.RuneCountInString(stop.Caption))/lettersPerSecond))/2)
}

// NewFlight leaves a view and a step for a stop and its step. Balls that go on keep their pace if the stop's time allows. Others rewind.
func (f *Figure) NewFlight(from camera.View, fromStep float64, stop scene.Stop, toStep float64) Flight {
	t, seconds := f.Prepared.Timeline, StopSeconds(stop)
	flight := Flight{from: from, timeline: t, fromStep: fromStep, toStep: toStep, cameraSeconds: min(flightSeconds, 0.7*seconds)}
	if flight.ballSeconds = flight.cameraSeconds / 2; toStep > fromStep {
		flight.ballSeconds = min(max((t.Fraction(toStep)-t.Fraction(fromStep))*t.Seconds(), flight.ballSeconds), 0.85*seconds)
	} else if f.FollowsBall() { // whose lesson would flash through its cycles
		flight.ballSeconds = 0
	}
	return flight
}

// Pose is where the camera is after some seconds on its way to a view, and whether it is there.
func (f Flight) Pose(to camera.View, seconds float64) (pose camera.Pose, arrived bool) {
	if seconds >= f.cameraSeconds || f.from.Size[0] == 0 {
		return to.Pose, true
	}
	return camera.Between(f.from.Crop(mgl32.Vec2{}, to.Size).Pose, to.Pose, camera.Ease(float32(seconds/f.cameraSeconds))), false
}

// Step is where the balls are after some seconds, and whether they are there.
func (f Flight) Step(seconds float64) (step float64, arrived bool) {
	from, to := f.timeline.Fraction(f.fromStep), f.timeline.Fraction(f.toStep)
	if seconds >= f.ballSeconds || from == to {
		return f.toStep, true
	}
	return f.timeline.Step(from + (to-from)*seconds/f.ballSeconds), false
}

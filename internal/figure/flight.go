package figure

import (
	"cmp"
	"math"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation/mathtext"
)

const (
	// flightSeconds is how long the camera takes from one stop of a tour to the next.
	flightSeconds = 2.2
	// rideStopSeconds is the usual time of a stop that follows a ball.
	rideStopSeconds = 16
)

// Flight is the way to a stop of a tour, in a movie and in the window alike.
type Flight struct {
	from             camera.View
	timeline         plot.Timeline
	fromStep, toStep float64
	// cameraSeconds and ballSeconds are how long each is under way.
	cameraSeconds, ballSeconds float64
	// ride has the balls wait for the camera, and then start and stop gently, since it goes with them.
	ride bool
}

// StopSeconds returns a stop's time in a movie: its own, or enough half seconds to fly there, to read its caption,
// and for any ride.
func StopSeconds(stop scene.Stop) float64 {
	const lettersPerSecond = 16
	reading := 1.5 + float64(utf8.RuneCountInString(mathtext.Plain(stop.Caption)))/lettersPerSecond
	moving := flightSeconds + 2
	if stop.Follow {
		moving = rideStopSeconds
	}
	return cmp.Or(stop.Seconds, math.Round(2*max(moving, reading))/2)
}

// NewFlight leaves a view and a step for a stop and its step.
// Balls that go on keep their pace if the stop's time allows. Others rewind, or for a ride start again.
func (f *Figure) NewFlight(from camera.View, fromStep float64, stop scene.Stop, toStep float64) Flight {
	timeline, seconds := f.Prepared.Timeline, StopSeconds(stop)
	flight := Flight{from: from, timeline: timeline, fromStep: fromStep, toStep: toStep}
	flight.cameraSeconds = min(flightSeconds, 0.7*seconds)
	rewinding := flight.cameraSeconds / 2
	if stop.Follow && toStep <= fromStep && !f.Panel.FollowsBall() {
		flight.fromStep = 0
	}
	atOwnPace := (timeline.Fraction(toStep) - timeline.Fraction(flight.fromStep)) * timeline.Seconds()
	switch {
	case toStep > flight.fromStep && stop.Follow:
		flight.ride = true
		flight.ballSeconds = min(max(atOwnPace, rewinding), 0.95*seconds-flight.cameraSeconds)
	case toStep > flight.fromStep:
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
	return camera.Swoop(from.Pose, to.Pose, camera.Ease(float32(seconds/f.cameraSeconds))), false
}

// Step returns where the balls are after some seconds, and whether they are there.
func (f Flight) Step(seconds float64) (step float64, arrived bool) {
	from, to := f.timeline.Fraction(f.fromStep), f.timeline.Fraction(f.toStep)
	if f.ride {
		seconds = max(seconds-f.cameraSeconds, 0)
	}
	if seconds >= f.ballSeconds || from == to {
		return f.toStep, true
	}
	share := seconds / f.ballSeconds
	if f.ride {
		share = withRamps(share)
	}
	return f.timeline.Step(from + (to-from)*share), false
}

// withRamps turns a share of the time into a share of the way, for a speed that rises evenly, holds, and falls.
func withRamps(share float64) float64 {
	const ramp = 0.1
	rising, falling := min(share, ramp), max(share-(1-ramp), 0)
	return (share - rising + (rising*rising-falling*falling)/(2*ramp)) / (1 - ramp)
}

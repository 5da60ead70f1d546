package app_test

import (
	"testing"
	"time"

	"errorscape/camera"
	"errorscape/internal/app"
	"errorscape/internal/app/input"
	"errorscape/internal/scene"
)

// ridePose is where a saved picture of the window's moment would have its camera.
func ridePose(d window) camera.Pose {
	frame := d.App.View().Looking(scene.Camera{Aim: scene.Aim{Follow: true}})
	return d.App.Figure().Aimed(d.App.Layout(), frame)
}

// passSmoothly lets two seconds go by, and fails if the camera cuts from one frame to the next.
func passSmoothly(t *testing.T, d window, what string) {
	t.Helper()
	for range 60 {
		before := d.App.View().Pose
		d.Turn(time.Second / 30)
		after := d.App.View().Pose
		if move := after.Eye().Sub(before.Eye()).Len(); move > 0.3*before.Distance {
			t.Fatalf("%s: the camera cuts from %+v to %+v", what, before, after)
		}
	}
}

func expectRiding(t *testing.T, d window, what string) {
	t.Helper()
	if got, want := d.App.View().Pose, ridePose(d); got.Eye().Sub(want.Eye()).Len() > 0.1*want.Distance {
		t.Errorf("%s: the camera is at %v, and the ride at %v", what, got.Eye(), want.Eye())
	}
}

func TestARideStartsChangesBallAndEndsWithoutACut(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	opening := d.App.View().Pose
	for _, key := range []string{"shift+f", "down", "home"} {
		d.Press(key)
		passSmoothly(t, d, key)
		expectRiding(t, d, key)
		expect(t, "the balls roll after "+key, d.App.View().Step > 0 && d.App.View().Step != 3, true)
	}
	d.Press("shift+f")
	passSmoothly(t, d, "leaving")
	expect(t, "the pose after the ride", d.App.View().Pose.Eye().ApproxEqualThreshold(opening.Eye(), 1e-3), true)
}

func TestARideThatBeganInLowFlightEndsAboveThePlot(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3), func(c *app.Config) {
		c.Scene.Camera = scene.Camera{Azimuth: 200, Elevation: 5, Aim: scene.Aim{Target: []float64{0, 0}, Zoom: 8}}
	})
	d.Press("shift+f", "escape", "space")
	d.Rest()
	expect(t, "the elevation", d.App.View().Pose.Elevation, 30)
}

func TestARideDoesNotStopTheBallsThatATourSetGoing(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(3))
	d.Press("f5", "right", "right", "right", "right")
	d.Turn(time.Second / 10)
	before := d.App.View().Step
	d.Press("shift+f")
	for range 10 {
		d.Turn(time.Second / 10)
	}
	expect(t, "the balls roll on", d.App.View().Step > before+0.1, true)
}

func TestScrubbingAndScrollingStayInTheRide(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Press("shift+f")
	d.Drag("timeline", 1000)
	d.Rest()
	expectRiding(t, d, "after scrubbing")
	usual := d.App.View().Pose
	d.Send(input.PointerMove{At: d.PixelOf(0, 0)}, input.Wheel{Y: 3})
	d.Rest()
	nearer := d.App.View().Pose
	expect(t, "nearer after scrolling", nearer.Distance < 0.9*usual.Distance, true)
	d.Press("y")
	stop := d.App.Scene().Tour[0]
	expect(t, "a stop that rides, zoomed in", stop.Follow && stop.Zoom > 1, true)
}

func TestRemovingTheLastBallEndsTheRide(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(3))
	d.Press("shift+f", "space")
	d.Rest()
	d.Press("delete", "delete", "delete")
	passSmoothly(t, d, "leaving")
	pose := d.App.View().Pose
	d.ClickAt(d.PixelOf(6, 6))
	d.ClickAt(d.PixelOf(6, 6))
	passSmoothly(t, d, "a new path")
	expect(t, "paths", len(d.App.Scene().Paths), 1)
	expect(t, "the pose with a new path", d.App.View().Pose, pose)
}

func TestThereIsNoRideWithoutABall(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	opening := d.App.View().Pose
	d.Press("i", "shift+f")
	d.Expect("The selected path is hidden")
	d.Press("delete", "delete", "delete", "delete", "delete", "delete", "delete", "shift+f")
	d.Expect("There is no ball to ride with")
	d.Rest()
	expect(t, "the azimuth", d.App.View().Pose.Azimuth, opening.Azimuth)
}

func TestAFlyingKeyEndsARideOnlyIfItIsPressedAfterItsStart(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	forward := input.Keystroke{Position: 'W', Label: 'W', Action: input.Press}
	d.Send(forward)
	d.Press("shift+f")
	held := forward
	held.Action = input.Repeat
	d.Send(held)
	d.Pass(2 * time.Second)
	expectRiding(t, d, "with W still down")

	d.Send(forward)
	d.Pass(2 * time.Second)
	strayed := d.App.View().Pose.Eye().Sub(ridePose(d).Eye()).Len()
	expect(t, "a new press of W leaves the ride", strayed > 0.1, true)
}

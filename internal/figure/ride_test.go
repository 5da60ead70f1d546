package figure_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/assets"
	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// framesPerSecond is no divisor of the rate at which a ride is planned, so that frames fall between its samples.
const framesPerSecond = 23

// ride is one path of a figure whose camera follows it.
type ride struct {
	figuretest.Figure
	content *content.Plot
	path    int
	// midway has a picture of each size from the middle of the first path's ride. Its cards are those of every ride.
	midway map[image.Point]*figure.Composition
}

// eachRide runs a test for each path of a scene.
func eachRide(t *testing.T, s loaded.Scene, test func(t *testing.T, r ride)) {
	s.Camera.Follow = true
	f := figuretest.New(t, s)
	draped := content.New(f.Plot.Landscape, plot.Span{}, f.Plot.Terrain.Box, nil)
	midway := map[image.Point]*figure.Composition{}
	for path := range draped.Paths {
		t.Run(fmt.Sprint("path ", path+1), func(t *testing.T) {
			f.TB = t
			test(t, ride{Figure: f, content: draped, path: path, midway: midway})
		})
	}
}

// frames returns those of the ride's movie.
func (r ride) frames(size image.Point) (frames []figure.Frame) {
	timeline, frame := r.Prepared.Timeline, r.Opening(size)
	frame.Selected = r.path
	count := int(timeline.Seconds() * framesPerSecond)
	for i := range count + 1 {
		frame.Step = timeline.Step(float64(i) / float64(count))
		frames = append(frames, frame)
	}
	return frames
}

// ground returns the true height, in the box, of the surface at a step. It is 0 around the plot.
func (r ride) ground(step float64) func(mgl32.Vec3) float32 {
	box, height := &r.content.Box, r.content.Land.CoarseSurface(r.path, step).Height()
	return func(position mgl32.Vec3) float32 {
		var point plot.Point
		point.X, point.Y = box.Locate(position)
		if !box.Covers(point) {
			return 0
		}
		point.Loss = height(point.X, point.Y)
		return min(box.Place(point)[2], box.Ceiling())
	}
}

// checkSight fails if the eye is near the ground, or if the ground is between it and the ball.
func checkSight(t *testing.T, r ride) {
	frames := r.frames(figuretest.HD())
	layout := r.Arrange(frames[0])
	for _, frame := range frames {
		pose := r.Aimed(layout, frame)
		eye, ground := pose.Eye(), r.ground(frame.Step)
		if clearance := eye[2] - ground(eye); clearance < 0.07*pose.Distance {
			t.Fatalf("at step %v the eye is %v above the ground", frame.Step, clearance)
		}
		ball, shown := r.content.BallPosition(r.path, frame.Step)
		ball[2] += 0.01 // which is within the ball
		const probes = 100
		for i := 1; shown && i < probes; i++ {
			if point := ball.Add(eye.Sub(ball).Mul(float32(i) / probes)); point[2] < ground(point) {
				t.Fatalf("at step %v the ground at %v hides the ball at %v", frame.Step, point, ball)
			}
		}
	}
}

// checkPlace fails if the ball comes near an edge of the plot's viewport, or lies under the legend or the inset.
func checkPlace(t *testing.T, r ride) {
	for _, size := range figuretest.Shapes() {
		frames := r.frames(size)
		layout := r.Arrange(frames[0])
		if r.midway[size] == nil {
			r.midway[size] = r.Composed(frames[len(frames)/2])
		}
		inner := layout.Figure.Inset(32*layout.Unit, 32*layout.Unit)
		for _, frame := range frames {
			ball, shown := r.content.BallPosition(r.path, frame.Step)
			at, inFront := layout.View(r.Aimed(layout, frame)).Project(ball)
			if shown && (!inFront || !inner.Contains(at) || r.midway[size].Covers(at)) {
				t.Fatalf("at %v and step %v the ball is at %v", size, frame.Step, at)
			}
		}
	}
}

// checkCalm holds the camera to limits for each second: degrees for turning, and its own distance for moving.
func checkCalm(t *testing.T, r ride) {
	const mostTurn, mostTurnChange, mostAcceleration = 45, 45, 1.0
	frames := r.frames(figuretest.HD())
	layout := r.Arrange(frames[0])
	var poses []camera.Pose
	for _, frame := range frames {
		poses = append(poses, r.Aimed(layout, frame))
	}
	// Differences over a few frames keep rounding out of the result.
	const gap = 3
	const seconds = float32(gap) / framesPerSecond
	for i := gap; i < len(poses)-gap; i++ {
		before, now, after := poses[i-gap], poses[i], poses[i+gap]
		turnIn, turnOut := turnRate(before, now, seconds), turnRate(now, after, seconds)
		turnChange := turnOut.Sub(turnIn).Len() / seconds
		acceleration := after.Eye().Add(before.Eye()).Sub(now.Eye().Mul(2)).Len() / (seconds * seconds * now.Distance)
		if !(turnOut.Len() <= mostTurn && turnChange <= mostTurnChange && acceleration <= mostAcceleration) {
			const form = "at step %v the camera turns by %v°/s and %v°/s², and accelerates by %v"
			t.Fatalf(form, frames[i].Step, turnOut.Len(), turnChange, acceleration)
		}
	}
}

// turnRate returns the changes of azimuth and elevation for each second.
func turnRate(from, to camera.Pose, seconds float32) mgl32.Vec2 {
	azimuth := float32(math.Remainder(float64(to.Azimuth-from.Azimuth), 360))
	return mgl32.Vec2{azimuth, to.Elevation - from.Elevation}.Mul(1 / seconds)
}

func checkView(t *testing.T, r ride) {
	checkSight(t, r)
	checkPlace(t, r)
}

func checkRide(t *testing.T, r ride) {
	checkView(t, r)
	checkCalm(t, r)
}

func TestTheBallIsInViewForTheWholeOfEveryBuiltInsRide(t *testing.T) {
	t.Parallel()
	for _, name := range assets.SceneNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := fixture.Scene(t, name)
			eachRide(t, s, checkRide)
			s.Picture.Panel = scene.PanelDescent
			eachRide(t, s, checkPlace)
		})
	}
}

// A ride is planned from the trail, and the ball is drawn where the surface itself has it.
func TestATrailHasItsBallsPosition(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"xor", "two-wells"} {
		eachRide(t, fixture.Scene(t, name), func(t *testing.T, r ride) {
			for _, frame := range r.frames(figuretest.HD()) {
				want, inside := r.content.Box.Position(r.content.Paths[r.path], frame.Step)
				got, found := r.content.Trails[r.path].At(frame.Step)
				if inside && (!found || got.Sub(want).Len() > 0.02) {
					t.Fatalf("%s: at step %v the trail is at %v, and the ball at %v", name, frame.Step, got, want)
				}
			}
		})
	}
}

func TestARideIsCalmOnAWildPath(t *testing.T) {
	t.Parallel()
	const bowl = "x^2 + 3y^2"
	for name, c := range map[string]struct{ formula, training string }{
		"bouncing for ever": {bowl, "rate = 0.33333333333\nsteps = 5000"},
		"diverging":         {bowl, "rate = 0.4\nsteps = 3000"},
		"spiralling":        {bowl, "optimizer = 'momentum'\nmomentum = 0.99\nrate = 0.01"},
		"stalled":           {"floor(x) + 0y", "rate = 0.1"},
		"leaving":           {"x + y", "rate = 0.1"},
		"into a hole":       {"sqrt(x) + y^2", "rate = 0.05"},
		"one step":          {bowl, "rate = 0.1\nsteps = 1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ranges := "x.range = [-3, 3]\ny.range = [-3, 3]\ngrid = [65, 65]"
			s := fixture.Formula(t, c.formula, ranges, "[training]", c.training, "[[path]]\nstart = [2.2, 1.5]")
			eachRide(t, s, checkRide)
		})
	}
}

func TestARideKeepsItsBallInViewAtAnyZoom(t *testing.T) {
	t.Parallel()
	for _, zoom := range []float64{scene.LeastRideZoom, scene.MostRideZoom} {
		for _, name := range []string{"1-1-1", "ravine"} {
			s := fixture.Scene(t, name)
			s.Camera.Zoom = zoom
			eachRide(t, s, checkView)
		}
	}
}

func TestARideGoesOverACostlySurfaceThatMoves(t *testing.T) {
	t.Parallel()
	s := fixture.Template(t, "4-32-32-1")
	s.Training.Steps = 8
	s.Surface.Grid = []int{17, 17}
	eachRide(t, s, checkRide)
}

func TestARideDependsOnlyOnItsStep(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "xor")
	s.Camera.Aim = scene.Aim{Follow: true}
	fresh, used := figuretest.New(t, s), figuretest.New(t, s)
	frame := fresh.Opening(figuretest.HD())
	other := frame
	other.Aim.Zoom = 2
	used.Composed(other)
	frame.Step = 77.5
	if a, b := fresh.Aimed(fresh.Arrange(frame), frame), used.Aimed(used.Arrange(frame), frame); a != b {
		t.Errorf("the pose is %+v at first, and %+v after another frame", a, b)
	}
}

func TestARideStopWaitsForTheCameraAndStartsAgainIfTheBallsArePastIt(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "1-1-1"))
	stop := scene.Stop{Aim: scene.Aim{Follow: true}, Seconds: 10}
	for fromStep, first := range map[float64]float64{20: 20, 60: 0, 500: 0} {
		flight := f.NewFlight(camera.View{}, fromStep, stop, 60)
		waiting, _ := flight.Step(2)
		riding, _ := flight.Step(6)
		last, arrived := flight.Step(10)
		if waiting != first || riding <= first || riding >= 60 || last != 60 || !arrived {
			t.Errorf("from step %v the balls go by %v, %v and %v", fromStep, waiting, riding, last)
		}
	}
}

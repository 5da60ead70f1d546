package chase_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/figure/chase"
)

const seconds = 20

// course is a ball's place at a fraction of the time, and land a surface's height.
type (
	course func(fraction float64) (x, y float64)
	land   func(x, y float64) float64
)

func flat(_, _ float64) float64 { return 0.3 }

func eastwards(fraction float64) (x, y float64) { return 1.2*fraction - 0.8, 0 }

func runOf(ball course, height land) chase.Run {
	return chase.Run{
		Seconds: seconds,
		Half:    mgl32.Vec2{1, 1},
		Ball: func(fraction float64) (mgl32.Vec3, bool) {
			x, y := ball(fraction)
			return mgl32.Vec3{float32(x), float32(y), float32(height(x, y))}, max(math.Abs(x), math.Abs(y)) <= 1
		},
		Ground: func(float64) chase.Ground {
			return func(place mgl32.Vec2) float32 { return float32(height(float64(place[0]), float64(place[1]))) }
		},
	}
}

// eachFrame visits the frames of a movie, at times that fall between the plan's own.
func eachFrame(plan *chase.Plan, visit func(fraction float64, pose camera.Pose)) {
	const frames = 997
	for i := range frames + 1 {
		fraction := float64(i) / frames
		visit(fraction, plan.Pose(fraction))
	}
}

// astray is the angle between an azimuth and the eye's direction from the target.
func astray(pose camera.Pose, azimuth float64) float64 {
	return math.Abs(math.Remainder(float64(pose.Azimuth)-azimuth, 360))
}

func TestTheCameraIsBehindABallOnOpenLand(t *testing.T) {
	t.Parallel()
	run := runOf(eastwards, flat)
	near, usual := chase.NewPlan(run, 2).Pose(0.4), chase.NewPlan(run, 1).Pose(0.4)
	ball, _ := run.Ball(0.4)
	if astray(usual, 180) > 10 || usual.Target.Sub(ball).Len() > 1e-4 || usual.Elevation > 35 {
		t.Errorf("the ball goes east through %v, and the camera is %+v", ball, usual)
	}
	if ratio := usual.Distance / near.Distance; mgl32.Abs(ratio-2) > 1e-3 {
		t.Errorf("a zoom of 2 comes %v times closer", ratio)
	}
}

func TestBesideAnEdgeTheCameraLooksFurtherInThanTheBall(t *testing.T) {
	t.Parallel()
	for _, edge := range []float64{-0.95, 0.95} {
		alongEdge := func(fraction float64) (x, y float64) { return 1.2*fraction - 0.8, edge }
		target := chase.NewPlan(runOf(alongEdge, flat), 1).Pose(0.5).Target
		if inwards := (edge - float64(target[1])) / edge; inwards < 0.1 {
			t.Errorf("the ball runs along y = %v, and the camera looks at %v", edge, target)
		}
	}
}

func TestTheCameraTurnsWithTheBall(t *testing.T) {
	t.Parallel()
	eastThenNorth := func(f float64) (x, y float64) { return 2*min(f, 0.5) - 0.9, 2*max(f, 0.5) - 1.7 }
	plan := chase.NewPlan(runOf(eastThenNorth, flat), 1)
	if before, after := plan.Pose(0.1), plan.Pose(0.7); astray(before, 180) > 35 || astray(after, 270) > 20 {
		t.Errorf("the azimuths are %v and %v", before.Azimuth, after.Azimuth)
	}
}

func TestZigzagsAndSpiralsDoNotShakeTheCamera(t *testing.T) {
	t.Parallel()
	zigzag := func(f float64) (x, y float64) {
		x, _ = eastwards(f)
		return x, 0.4*math.Abs(math.Remainder(60*f, 2)) - 0.2
	}
	spiral := func(f float64) (x, y float64) {
		sin, cos := math.Sincos(2 * math.Pi * 15 * f)
		x, _ = eastwards(f)
		return x + 0.15*cos, 0.15 * sin
	}
	for name, ball := range map[string]course{"zigzag": zigzag, "spiral": spiral} {
		eachFrame(chase.NewPlan(runOf(ball, flat), 1), func(fraction float64, pose camera.Pose) {
			if mgl32.Abs(pose.Target[1]) > 0.04 || astray(pose, 180) > 15 {
				t.Fatalf("%s: at %v the camera is %+v", name, fraction, pose)
			}
		})
	}
}

func TestTheBallIsNeverLostBehindAHill(t *testing.T) {
	t.Parallel()
	for name, height := range map[string]land{
		"a ridge":    func(x, _ float64) float64 { return 0.6 * math.Exp(-30*x*x) },
		"a cliff":    func(x, _ float64) float64 { return 0.4 - 0.4*math.Tanh(8*x) },
		"a pit":      func(x, y float64) float64 { return 0.8 - 0.7*math.Exp(-12*((x-0.4)*(x-0.4)+y*y)) },
		"an egg box": func(x, y float64) float64 { return 0.3 - 0.12*(math.Cos(12*x)+math.Cos(12*y)) },
	} {
		run := runOf(eastwards, height)
		eachFrame(chase.NewPlan(run, 1), func(fraction float64, pose camera.Pose) {
			ball, _ := run.Ball(fraction)
			for i := range 200 {
				point := ball.Add(pose.Eye().Sub(ball).Mul(float32(i+1) / 200))
				if float64(point[2]) < height(float64(point[0]), float64(point[1])) {
					t.Fatalf("%s: at %v the ground at %v hides the ball", name, fraction, point)
				}
			}
		})
	}
}

func TestTheCameraBacksAwayFromAPitOnlyWhereThereIsLandAroundIt(t *testing.T) {
	t.Parallel()
	distance := func(pit float64) float32 {
		atRest := func(float64) (x, y float64) { return pit, 0 }
		height := func(x, y float64) float64 { return 0.8 - 0.7*math.Exp(-30*((x-pit)*(x-pit)+y*y)) }
		return chase.NewPlan(runOf(atRest, height), 1).Pose(0.5).Distance
	}
	if inland, byEdge := distance(0), distance(0.7); byEdge > 0.8*inland {
		t.Errorf("the distance is %v in the middle of the plot, and %v by its edge", inland, byEdge)
	}
}

func TestAnyRunHasAFiniteCameraWithItsBallInView(t *testing.T) {
	t.Parallel()
	hole := func(_, _ float64) float64 { return math.NaN() }
	instant, holed := runOf(eastwards, flat), runOf(eastwards, flat)
	instant.Seconds = 0
	holed.Ground = runOf(eastwards, hole).Ground
	for name, run := range map[string]chase.Run{
		"at rest":      runOf(func(float64) (x, y float64) { return 0.9, 0.9 }, flat),
		"a jump":       runOf(func(f float64) (x, y float64) { return 0.9 * math.Tanh(200*(f-0.5)), 0 }, flat),
		"in and out":   runOf(func(f float64) (x, y float64) { return 6*f - 3, 0 }, flat),
		"never inside": runOf(func(float64) (x, y float64) { return 5, 5 }, flat),
		"no time":      instant,
		"over a hole":  holed,
	} {
		eachFrame(chase.NewPlan(run, 1), func(fraction float64, pose camera.Pose) {
			ball, shown := run.Ball(fraction)
			view := camera.View{Pose: pose, Size: mgl32.Vec2{1, 1}}
			at, inFront := view.Project(ball)
			off := at.Sub(view.Centre()).Mul(1 / (1.05 * view.Focal()))
			inView := inFront && mgl32.Abs(off[0]) <= chase.SpreadAcross && mgl32.Abs(off[1]) <= chase.SpreadUp
			if !(pose.Eye().Len() < 10) || shown && !inView {
				t.Fatalf("%s: at %v the ball is at %v, and the camera %+v", name, fraction, ball, pose)
			}
		})
	}
}

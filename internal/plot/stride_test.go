package plot_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/polyline"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
)

// valley has plain descent on x² + y² from (x, y), which multiplies both by 1 − 2·rate at each step.
func valley(t *testing.T, start, rate, steps string) loaded.Scene {
	t.Helper()
	return fixture.Formula(t, "x^2 + y^2", "x.range = [-1, 1]", "y.range = [-1, 1]", "z.range = [0, 1]",
		"z.scale = 'linear'", "[training]", "steps = "+steps, "[[path]]", "start = "+start, "rate = "+rate)
}

// inValley returns the position in the box of the ground of a [valley].
func inValley(x, y float64) mgl32.Vec3 {
	return mgl32.Vec3{float32(x), float32(y), float32(plot.BoxHeight * (x*x + y*y))}
}

// distanceFrom returns how far a position is from the nearest of some segments.
func distanceFrom(segments [][2]mgl32.Vec4, position mgl32.Vec3) float32 {
	nearest := float32(math.Inf(1))
	for _, s := range segments {
		const magnified = 1e3 // past the length that FromChord takes for none
		at := func(end int) mgl32.Vec3 { return s[end].Vec3().Sub(position).Mul(magnified) }
		distance, _ := polyline.FromChord(at(0), mgl32.Vec3{}, at(1))
		nearest = min(nearest, distance/magnified)
	}
	return nearest
}

func TestAStepAcrossAValleyGoesStraightThroughTheAir(t *testing.T) {
	t.Parallel()
	terrain, paths, trails := build(t, valley(t, "[0.8, 0]", "0.9", "3"))
	shadow := terrain.Cast(mgl32.Vec2{0, 0.5}).Segments(trails[0].Airborne)
	for step, x := range []float64{0.8, -0.64, 0.512} {
		from, to := inValley(x, 0), inValley(-0.8*x, 0)
		if distanceFrom(trails[0].Segments, from) > 1e-6 || terrain.Jumps(paths[0], float64(step)) {
			t.Errorf("step %d does not touch the ground at %v", step, from)
		}
		for _, share := range []float32{0.1, 0.5, 0.9} {
			when := float64(step) + float64(share)
			ball, inside := terrain.Position(paths[0], when)
			chord := from.Add(to.Sub(from).Mul(share))
			onChord := ball.Sub(chord).Len() < 1e-6
			if !inside || !terrain.Jumps(paths[0], when) || !onChord {
				t.Errorf("at step %v the ball is at %v, and the chord at %v", when, ball, chord)
			}
			// A ray that goes along y by half of its fall meets the ground where 0.9y² + 2y is the altitude.
			altitude := float64(ball[2] - inValley(float64(ball[0]), 0)[2])
			ground := inValley(float64(ball[0]), (math.Sqrt(1+0.9*altitude)-1)/0.9)
			if distanceFrom(trails[0].Coarse, ball) > 1e-3 || distanceFrom(shadow, ground) > 0.01 {
				t.Errorf("at step %v the trail misses the ball, or its shadow the ground", when)
			}
		}
	}
	if gap := distanceFrom(trails[0].Segments, mgl32.Vec3{}); gap < 0.15 {
		t.Errorf("the trail comes within %v of the minimum, which the path never nears", gap)
	}
}

func TestAStepThatOnlyFallsKeepsToTheGround(t *testing.T) {
	t.Parallel()
	terrain, paths, trails := build(t, valley(t, "[0.9, 0]", "0.4", "3"))
	ball, _ := terrain.Position(paths[0], 0.5)
	if terrain.Jumps(paths[0], 0.5) || trails[0].Airborne != nil || ball.Sub(inValley(0.54, 0)).Len() > 1e-6 {
		t.Errorf("halfway from 0.9 to 0.18 the ball is at %v", ball)
	}
}

func TestAZigzagHopsHoweverShallowItsValley(t *testing.T) {
	t.Parallel()
	terrain, paths, _ := build(t, valley(t, "[1e-4, 0]", "0.9", "3"))
	for _, step := range []float64{0.5, 1.5, 2.5} {
		if ball, _ := terrain.Position(paths[0], step); ball[2] < 1e-5 {
			t.Errorf("at step %v the ball is at %v, over ground that is below 1e-8", step, ball)
		}
	}
}

func TestAStepPastAHillGoesOverIt(t *testing.T) {
	t.Parallel()
	// The slope at the start is 0.1, so the step goes from 6 to −6, past a hill at 0.
	terrain, paths, _ := build(t, fixture.Formula(t, "0.1x + 2exp(-x^2) + 0y", "z.range = [-2, 4]",
		"z.scale = 'linear'", "[training]", "steps = 1", "[[path]]", "start = [6, 0]", "rate = 120"))
	for share := 0.02; share < 1; share += 0.02 {
		x := 6 - 12*share
		ground := plot.BoxHeight * (0.1*x + 2*math.Exp(-x*x) + 2) / 6
		if ball, inside := terrain.Position(paths[0], share); !inside || float64(ball[2]) <= ground {
			t.Fatalf("at x = %v the ball is at %v, and the ground at %v", x, ball[2], ground)
		}
	}
}

// closeView looks at a position from so many times as near as the whole plot is seen from.
func closeView(target mgl32.Vec3, zoom float32) camera.View {
	pose := camera.Pose{Target: target, Azimuth: 200, Elevation: 50, Distance: 6 / zoom}
	return camera.View{Pose: pose, Size: mgl32.Vec2{1280, 720}}
}

func TestACloseTrailIsTrueAndUnbroken(t *testing.T) {
	t.Parallel()
	// Each step multiplies the way to the minimum by 0.99 along x, and by −0.9 along y.
	s := fixture.Formula(t, "(x - 0.5)^2/190 + (y - 0.5)^2", "x.range = [-1, 1]", "y.range = [-1, 1]",
		"z.range = [0, 3]", "z.scale = 'linear'", "[training]", "steps = 2000",
		"[[path]]", "start = [0, 0]", "rate = 0.95")
	at := func(step int) mgl32.Vec3 {
		x, y := -0.5*math.Pow(0.99, float64(step)), -0.5*math.Pow(-0.9, float64(step))
		return mgl32.Vec3{float32(0.5 + x), float32(0.5 + y), float32(plot.BoxHeight * (x*x/190 + y*y) / 3)}
	}
	terrain, paths, trails := build(t, s)
	for _, looked := range []int{3, 60, 700, 2000} {
		for _, zoom := range []float32{10, 1000} {
			view := closeView(at(looked), zoom)
			line, _ := plot.CloseUp{Sight: plot.NewSight(view), Until: 2000, Effort: 12_000}.Trace(&trails[0])
			if len(line) == 0 && looked < 2000 || len(line) > 2000 {
				t.Errorf("step %d at %v× takes %d segments", looked, zoom, len(line))
			}
			check := func(position mgl32.Vec3, allowed float32) {
				pixel, inFront := view.Project(position)
				inView := inFront && min(pixel[0], pixel[1]) > 0 && pixel[0] < 1280 && pixel[1] < 720
				if !inView {
					return
				}
				if off := distanceFrom(line, position) * view.Focal() / view.Depth(position); off > allowed {
					t.Fatalf("step %d at %v×: the trail misses %v by %v pixels", looked, zoom, position, off)
				}
			}
			for step := range 2001 {
				check(at(step), 1)
			}
			for _, offset := range []float64{-0.4, -1e-3, -1e-4, 1e-4, 1e-3, 0.4} {
				ball, _ := terrain.Position(paths[0], float64(looked)+offset)
				check(ball, 1)
			}
		}
	}
}

func TestACloseTrailThatRunsOutOfEffortGoesOnAsFromAfar(t *testing.T) {
	t.Parallel()
	_, _, trails := build(t, valley(t, "[0.8, 0.5]", "0.01", "100"))
	sight := plot.NewSight(closeView(inValley(0.5, 0.3), 2))
	for _, effort := range []float32{0, 20, 1e4} {
		line, _ := plot.CloseUp{Sight: sight, Until: 100, Effort: effort}.Trace(&trails[0])
		inOrder := slices.IsSortedFunc(line, func(a, b [2]mgl32.Vec4) int { return int(1e3 * (a[0][3] - b[0][3])) })
		for step := range 100 {
			shrunk := math.Pow(0.98, float64(step))
			if gap := distanceFrom(line, inValley(0.8*shrunk, 0.5*shrunk)); gap > 1e-3 || !inOrder {
				t.Fatalf("with an effort of %v, step %d is missed by %v; in order: %v", effort, step, gap, inOrder)
			}
		}
	}
}

func TestCloserViewsMarkShorterSteps(t *testing.T) {
	t.Parallel()
	_, _, trails := build(t, valley(t, "[0.8, 0]", "0.25", "40")) // step n is 0.8/2ⁿ long
	for zoom, want := range map[float32]int{1: 3, 32: 8, 1024: 13} {
		view := closeView(mgl32.Vec3{}, zoom)
		view.Elevation = 90
		view.Parallel = 1 // with 240 pixels to a unit at 1×
		landings := trails[0].Landings(plot.NewSight(view), func(float32) float32 { return 20 })
		last := landings[len(landings)-1]
		if last.Step != want || mgl32.Abs(last.Pixels-24) > 0.1 {
			t.Errorf("at %v× the last dot is %+v, want step %d, 24 pixels long", zoom, last, want)
		}
	}
}

package plot_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func build(t *testing.T, s loaded.Scene) (*plot.Terrain, []plot.Path, []plot.Trail) {
	t.Helper()
	land := plot.New(s, nil)
	terrain := fixture.Terrain(t, land, 0)
	return terrain, land.Paths, terrain.Trails(land)
}

// altitude is how far a position is above the 1-1-1 surface, whose box spans ±10 and TSS 0.25 to 1.25.
func altitude(p mgl32.Vec3) float64 {
	return float64(p[2]) - plot.BoxHeight*(reference.TSS(10*float64(p[0]), 10*float64(p[1]))-0.25)
}

func TestDefaultPathsFindBothValleys(t *testing.T) {
	t.Parallel()
	_, paths, _ := build(t, fixture.Scene(t, "1-1-1"))
	var losses []float64
	for _, path := range paths {
		losses = append(losses, path.Points[500].Loss)
	}
	reference.Close(t, "final losses", losses, []float64{0.454147, 0.25, 0.25}, 0.003)
}

func TestTicksAreRound(t *testing.T) {
	t.Parallel()
	reference.Close(t, "±10", plot.NewScale(-10, 10).Ticks(), []float64{-10, -5, 0, 5, 10}, 0)
	reference.Close(t, "−1 to 2.5", plot.NewScale(-1, 2.5).Ticks(), []float64{-1, 0, 1, 2}, 0)
	tenths := []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7}
	reference.Close(t, "0.1 to 0.7", plot.NewScale(0.1, 0.7).Ticks(), tenths, 1e-15)
	random := rand.New(rand.NewPCG(11, 12))
	for range 1000 {
		lo := random.NormFloat64() * math.Pow10(random.IntN(20)-10)
		scale := plot.NewScale(lo, lo+math.Abs(lo)*math.Pow(10, 14*random.Float64()-12))
		if count := len(scale.Ticks()); count < 2 || count > 7 {
			t.Fatalf("%+v has %d ticks", scale, count)
		}
	}
}

func TestPickFindsTheSurface(t *testing.T) {
	t.Parallel()
	terrain, _, _ := build(t, fixture.Scene(t, "1-1-1"))
	random := rand.New(rand.NewPCG(13, 14))
	for range 200 {
		eye := camera.Pose{Azimuth: 360 * random.Float32(), Elevation: 75 + 15*random.Float32(), Distance: 6}.Eye()
		aim := mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, 0}
		ray := camera.Ray{Origin: eye, Direction: aim.Sub(eye).Normalize()}
		if distance, hit := terrain.Pick(ray); !hit || math.Abs(altitude(ray.At(distance))) > 1e-3 {
			t.Fatalf("%+v: hit %v at %v", ray, hit, ray.At(distance))
		}
	}
	if _, hit := terrain.Pick(camera.Ray{Origin: mgl32.Vec3{2, 0, 5}, Direction: mgl32.Vec3{0, 0, -1}}); hit {
		t.Error("a ray beside the box hits")
	}
}

func TestLongStepsAreDrapedAndClipped(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	s.Paths, s.Training.Steps = []scene.Path{{Start: []float64{4, 2}}}, 20_000
	for _, rate := range []float64{30, 300} {
		s.Training.Rate = &rate
		terrain, paths, trails := build(t, s)
		trail := trails[0].Segments
		if len(trail) < 100 {
			t.Fatalf("rate %v: only %d segments", rate, len(trail))
		}
		for _, segment := range trail {
			middle := segment[0].Add(segment[1]).Mul(0.5)
			above := altitude(middle.Vec3())
			inAir := above > 0 && terrain.Jumps(paths[0], float64(middle[3]))
			if math.Abs(above) > 1e-3 && !inAir || max(mgl32.Abs(middle[0]), mgl32.Abs(middle[1])) > 1 {
				t.Fatalf("rate %v: %v is off the surface", rate, segment)
			}
		}
	}
}

func TestAPathThatTrainsOtherParametersKeepsItsTrueLoss(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "4-2-1")
	terrain, paths, _ := build(t, s)
	position, _ := terrain.Position(paths[0], 3)
	shown := terrain.Z.Value(float64(position[2]) / plot.BoxHeight)
	reference.Close(t, "loss after three cycles", []float64{shown}, []float64{0.7995289968429207}, 1e-6)
}

func TestTimelineSlowsTheSteepPart(t *testing.T) {
	t.Parallel()
	_, _, trails := build(t, fixture.Scene(t, "1-1-1"))
	timeline := plot.NewTimeline(trails)
	if seconds := timeline.Seconds() * timeline.Fraction(50); timeline.Seconds() != 20 || seconds < 8 {
		t.Errorf("the first 50 of 500 steps take %v of %v seconds", seconds, timeline.Seconds())
	}
	for _, step := range []float64{0, 0.5, 17, 499.25, 500} {
		reference.Close(t, "round trip", []float64{timeline.Step(timeline.Fraction(step))}, []float64{step}, 1e-9)
	}
}

func TestGroundHasNoCliffAtTheEdgeOfTheBox(t *testing.T) {
	t.Parallel()
	terrain, _, _ := build(t, fixture.Scene(t, "1-1-1"))
	for y := float32(0); y < 3; y += 0.01 {
		ground := terrain.Ground(-0.9, y, 6)
		if mgl32.Abs(terrain.Ground(-0.9, y+0.01, 6)-ground) > 0.03 ||
			y <= 1 && altitude(mgl32.Vec3{-0.9, y, ground}) <= 0 {
			t.Fatalf("at y = %v the ground is %v", y, ground)
		}
	}
}

func TestADivergingPathSpoilsNeitherItsTrailNorThePace(t *testing.T) {
	t.Parallel()
	s := fixture.Line(t)
	s.Training.Steps = 2000
	for _, rate := range []float64{0.7, 0.9, 1.3, 5, 1e9} {
		s.Training.Rate = &rate
		terrain, paths, trails := build(t, s)
		timeline, trail := plot.NewTimeline(trails), trails[0].Segments
		if !paths[0].Diverged() || len(trail) == 0 || !(timeline.Fraction(1) > 0 && timeline.Fraction(1) < 1) {
			t.Fatalf("rate %v: diverged %v, %d segments, step 1 at %v", rate, paths[0].Diverged(), len(trail),
				timeline.Fraction(1))
		}
		for _, segment := range trail { // which jumps the valley at each step
			middle := segment[0].Add(segment[1]).Mul(0.5)
			x, y := terrain.Locate(middle.Vec3())
			ball, _ := terrain.Position(paths[0], float64(middle[3]))
			ground := plot.BoxHeight * terrain.Z.Fraction((x+y)*(x+y))
			if !(float64(middle[2]) > ground-1e-3 && mgl32.Abs(middle[2]-ball[2]) < 1e-3) {
				t.Fatalf("rate %v: the trail is at %v, the ball at %v and the ground at %v", rate, middle, ball, ground)
			}
		}
	}
}

package plot_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
)

func interpolatedTerrain(t *testing.T, s loaded.Scene) *plot.Terrain {
	t.Helper()
	land := plot.New(s, nil)
	terrain := fixture.Terrain(t, land, 0)
	terrain.Interpolate(land.Surface(0, 0))
	return terrain
}

// ripples is so curved that its samples are out by up to 4e-4 of the box, which is a hundred pixels at 1000×.
// Its z is that of a position in the box.
func ripples(t *testing.T) (terrain *plot.Terrain, z func(x, y float32) float32) {
	t.Helper()
	ranges := []string{"x.range = [-10, 10]", "y.range = [-10, 10]", "z.range = [-3, 3]"}
	return interpolatedTerrain(t, fixture.Formula(t, "sin(x)+cos(1.5y)", ranges...)), func(x, y float32) float32 {
		return float32(plot.BoxHeight * (math.Sin(10*float64(x)) + math.Cos(15*float64(y)) + 3) / 6)
	}
}

func TestElevationIsTrueBetweenTheSamples(t *testing.T) {
	t.Parallel()
	terrain, z := ripples(t)
	random := rand.New(rand.NewPCG(3, 18))
	for range 200 {
		x, y := 2*random.Float32()-1, 2*random.Float32()-1
		if got := terrain.Elevation(x, y); mgl32.Abs(got-z(x, y)) > 2e-7 {
			t.Fatalf("at (%g, %g) the elevation is %g, not %g", x, y, got, z(x, y))
		}
	}
}

func TestPickingAndHidingHoldAtAThousandTimes(t *testing.T) {
	t.Parallel()
	terrain, z := ripples(t)
	random := rand.New(rand.NewPCG(4, 18))
	for range 100 {
		x, y := 1.8*random.Float32()-0.9, 1.8*random.Float32()-0.9
		pose := camera.Pose{Target: mgl32.Vec3{x, y, z(x, y)}, Azimuth: 360 * random.Float32(), Elevation: 85}
		pose.Distance = 0.006
		view := camera.View{Pose: pose, Size: mgl32.Vec2{1280, 720}}
		pixel := view.Distance / view.Focal()

		ray := view.Ray(view.Centre())
		distance, hit := terrain.Pick(ray)
		if off := ray.At(distance).Sub(pose.Target).Len() / pixel; !hit || off > 0.5 {
			t.Fatalf("%+v: hit %v, %.1f pixels from the target", pose, hit, off)
		}
		if terrain.Hides(pose.Target, view) {
			t.Fatalf("%+v: the ground hides itself", pose)
		}
		if buried := pose.Target.Sub(mgl32.Vec3{0, 0, 40 * pixel}); !terrain.Hides(buried, view) {
			t.Fatalf("%+v: a point 40 pixels under the ground is in sight", pose)
		}
	}
}

func TestASlowNetworkIsSmoothBetweenItsSamples(t *testing.T) {
	t.Parallel()
	s := fixture.Template(t, "8-16-16-1")
	s.Surface.Grid = []int{33, 33}
	terrain := interpolatedTerrain(t, s)
	height := fixture.Surface(s).Height()
	random := rand.New(rand.NewPCG(5, 18))
	var smooth, faceted float32
	for range 200 {
		place := terrain.AtShares(mgl32.Vec2{random.Float32(), random.Float32()})
		x, y := terrain.Locate(place.Vec3(0))
		want := terrain.Place(plot.Point{X: x, Y: y, Loss: height(x, y)})[2]
		smooth += mgl32.Abs(terrain.Elevation(place.Elem()) - want)
		faceted += mgl32.Abs(terrain.SampledElevation(place.Elem()) - want)
	}
	if !(smooth > 0 && smooth < faceted/2) {
		t.Errorf("the smooth surface is out by %g in all, and the facets by %g", smooth, faceted)
	}
}

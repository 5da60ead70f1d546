package closeup_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"errorscape/camera"
	"errorscape/internal/figure/closeup"
	"errorscape/internal/loaded"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
)

func terrainOf(t testing.TB, s loaded.Scene) *plot.Terrain {
	t.Helper()
	land := plot.New(s, nil)
	terrain := fixture.Terrain(t, land, 0)
	terrain.Interpolate(land.Surface(0, 0))
	return terrain
}

// viewOf looks at a place on the ground, in a picture of 1280×720.
func viewOf(terrain *plot.Terrain, x, y, azimuth, elevation, distance float32) camera.View {
	target := terrain.Foot(mgl32.Vec3{x, y})
	pose := camera.Pose{Target: target, Azimuth: azimuth, Elevation: elevation, Distance: distance}
	return camera.View{Pose: pose, Size: mgl32.Vec2{1280, 720}}
}

// position returns a point of a mesh in the box.
func position(m *picture.CloseMesh, index uint32) (p mgl64.Vec3) {
	for axis, scale := range [3]float64{1, 1, plot.BoxHeight} {
		p[axis] = scale*float64(m.Origin[axis]) + float64(m.Points[index][axis])
	}
	return p
}

// openSides returns the sides that no other triangle has the other way round.
func openSides(m *picture.CloseMesh) (open [][2]uint32) {
	first := map[mgl32.Vec3]uint32{} // since a wall has its own copies of its corners
	for i, point := range slices.Backward(m.Points) {
		first[point] = uint32(i)
	}
	counts := map[[2]uint32]int{}
	for corners := range slices.Chunk(m.Triangles, 3) {
		for i, from := range corners {
			counts[[2]uint32{first[m.Points[from]], first[m.Points[corners[(i+1)%3]]]}]++
		}
	}
	for side, count := range counts {
		if count > counts[[2]uint32{side[1], side[0]}] {
			open = append(open, side)
		}
	}
	return open
}

// area is that of the triangles seen from above. One that is upside down counts against it.
func area(m *picture.CloseMesh) (sum float64) {
	for corners := range slices.Chunk(m.Triangles, 3) {
		a, b, c := position(m, corners[0]), position(m, corners[1]), position(m, corners[2])
		sum += b.Sub(a).Cross(c.Sub(a))[2] / 2
	}
	return sum
}

// heightOf returns the z of the triangle that lies over a place.
func heightOf(m *picture.CloseMesh, place mgl64.Vec2) float64 {
	for corners := range slices.Chunk(m.Triangles, 3) {
		var shares, heights mgl64.Vec3
		for i := range corners {
			from := position(m, corners[(i+1)%3]).Vec2().Sub(place)
			to := position(m, corners[(i+2)%3]).Vec2().Sub(place)
			shares[i] = from[0]*to[1] - from[1]*to[0]
			heights[i] = position(m, corners[i])[2]
		}
		if slices.Min(shares[:]) >= 0 {
			return shares.Dot(heights) / (shares[0] + shares[1] + shares[2])
		}
	}
	return math.NaN()
}

func TestAMeshCoversThePlotOnceWithNoCrack(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 8))
	for _, s := range []loaded.Scene{
		fixture.Scene(t, "1-1-1"), fixture.Scene(t, "4-2-1"), fixture.Scene(t, "rastrigin"),
		fixture.Formula(t, "floor(x/3)+abs(y-x/3)"),
	} {
		terrain := terrainOf(t, s)
		mesher := closeup.NewMesher(terrain)
		for i, distance := range []float32{1, 0.3, 0.05, 0.006} {
			x, y := terrain.AtShares(mgl32.Vec2{random.Float32(), random.Float32()}).Elem()
			m := mesher.Mesh(viewOf(terrain, x, y, 360*random.Float32(), 10+30*random.Float32(), distance), i%2 == 0)
			for _, side := range openSides(m) {
				middle := position(m, side[0]).Add(position(m, side[1])).Mul(0.5)
				insideX := float64(terrain.Half[0]) - math.Abs(middle[0])
				insideY := float64(terrain.Half[1]) - math.Abs(middle[1])
				if min(insideX, insideY) > 3e-7 {
					t.Fatalf("%s from %g: a crack at %v", s.Title, distance, middle)
				}
			}
			if got, want := area(m), float64(4*terrain.Half[0]*terrain.Half[1]); math.Abs(got-want) > 1e-5 {
				t.Errorf("%s from %g: an area of %g, not %g", s.Title, distance, got, want)
			}
		}
	}
}

func TestAMeshDoesNotDependOnEarlierViews(t *testing.T) {
	t.Parallel()
	terrain := terrainOf(t, fixture.Formula(t, "sqrt(sin(x/2)+cos(y/2))"))
	flown := closeup.NewMesher(terrain)
	for step := float32(0); step < 10; step++ {
		flown.Mesh(viewOf(terrain, 0.3, 0.02*step, 20*step, 25, 0.1+0.1*step), step < 5)
	}
	view := viewOf(terrain, 0.3, 0.1, 200, 20, 0.4)
	if !reflect.DeepEqual(flown.Mesh(view, false), closeup.NewMesher(terrain).Mesh(view, false)) {
		t.Error("the mesh after a flight is not that of a first frame")
	}
	if first, again := flown.Mesh(view, false), flown.Mesh(view, false); first != again {
		t.Error("a still camera has a new mesh, which a renderer would draw again")
	}
}

// A draft's vertices would pop by two pixels or more, if they appeared at their heights.
func TestTheGroundDoesNotPopAsTheEyeComesNearer(t *testing.T) {
	t.Parallel()
	terrain := terrainOf(t, fixture.Formula(t, "sin(x)*cos(0.7y)"))
	mesher := closeup.NewMesher(terrain)
	places := []mgl64.Vec2{{0.1013, 0.2071}, {0.0937, 0.1893}, {0.1171, 0.2129}}
	before := make([]float64, len(places))
	var moved, worst float64
	for step := range 150 {
		view := viewOf(terrain, 0.1, 0.2, 30, 70, float32(0.9*math.Pow(0.992, float64(step))))
		m := mesher.Mesh(view, true)
		for i, place := range places {
			height := heightOf(m, place)
			if step > 0 {
				pixels := math.Abs(height-before[i]) * float64(view.Focal()/view.Distance)
				moved += pixels
				worst = max(worst, pixels)
			}
			before[i] = height
		}
	}
	if !(worst < 0.1) || moved < 2 {
		t.Errorf("the ground moved by %.2f pixels in all, and by %.2f in one frame", moved, worst)
	}
}

// Ground behind a hill has few triangles. None of it may be in sight.
func TestAllTheGroundInSightIsWithinAPixelOrTwo(t *testing.T) {
	t.Parallel()
	ranges := []string{"x.range = [-10, 10]", "y.range = [-10, 10]", "z.range = [-3, 3]"}
	terrain := terrainOf(t, fixture.Formula(t, "sin(x)*cos(0.7y)", ranges...))
	view := viewOf(terrain, -0.45, 0, 200, 18, 0.55)
	m := closeup.NewMesher(terrain).Mesh(view, false)
	random := rand.New(rand.NewPCG(5, 18))
	seen := 0
	for range 400 {
		ray := view.Ray(mgl32.Vec2{view.Size[0] * random.Float32(), view.Size[1] * random.Float32() / 2})
		distance, hit := terrain.Pick(ray)
		if !hit {
			continue
		}
		seen++
		place := mgl64.Vec2{float64(ray.At(distance)[0]), float64(ray.At(distance)[1])}
		want := plot.BoxHeight * (math.Sin(10*place[0])*math.Cos(7*place[1]) + 3) / 6
		if pixels := math.Abs(heightOf(m, place)-want) * float64(view.Focal()/distance); !(pixels < 1.5) {
			t.Errorf("at %v the mesh is out by %.1f pixels", place, pixels)
		}
	}
	if seen < 200 {
		t.Errorf("only %d lines of sight meet the ground", seen)
	}
}

func TestTheRimOfAHoleIsTrueAtAnyZoom(t *testing.T) {
	t.Parallel()
	terrain := terrainOf(t, fixture.Formula(t, "sqrt(49-x^2-y^2)", "x.range = [-10, 10]", "y.range = [-10, 10]"))
	const radius = 0.7
	for _, distance := range []float32{1, 0.006} {
		view := viewOf(terrain, 0.6*radius-1e-6, 0.8*radius-1e-6, 0, 90, distance)
		view.Parallel = 1
		m := closeup.NewMesher(terrain).Mesh(view, false)
		seen := 0
		for _, side := range openSides(m) {
			middle := position(m, side[0]).Add(position(m, side[1])).Mul(0.5)
			pixel, _ := view.Project(mgl32.Vec3{float32(middle[0]), float32(middle[1]), view.Target[2]})
			if pixel.Sub(view.Centre()).Len() > 350 {
				continue
			}
			seen++
			if off := (middle.Vec2().Len() - radius) * float64(view.Focal()/distance); math.Abs(off) > 0.1 {
				t.Fatalf("from %g, the rim is %.2f pixels off its circle", distance, off)
			}
		}
		if seen < 50 {
			t.Errorf("from %g, the rim has only %d sides in view", distance, seen)
		}
	}
}

func TestACliffIsAnUprightWallInItsPlace(t *testing.T) {
	t.Parallel()
	terrain := terrainOf(t, fixture.Formula(t, "sign(x^2+y^2-25)", "x.range = [-10, 10]", "y.range = [-10, 10]"))
	const radius = 0.5
	m := closeup.NewMesher(terrain).Mesh(viewOf(terrain, 0.3, 0.3, 225, 30, 0.6), false)
	walls := 0
	for corners := range slices.Chunk(m.Triangles, 3) {
		a, b, c := position(m, corners[0]), position(m, corners[1]), position(m, corners[2])
		tall := max(a[2], b[2], c[2])-min(a[2], b[2], c[2]) > 0.1
		pixelWide := max(b.Sub(a).Vec2().Len(), c.Sub(a).Vec2().Len()) > 4e-4
		if !tall || !pixelWide || a.Vec2().Sub(mgl64.Vec2{0.35, 0.35}).Len() > 0.1 {
			continue
		}
		walls++
		for i, corner := range []mgl64.Vec3{a, b, c} {
			slope := m.Quadratics[corners[i]].Vec2()
			outwards := (float64(slope[0])*corner[0] + float64(slope[1])*corner[1]) / float64(slope.Len()) / radius
			if math.Abs(corner.Vec2().Len()-radius) > 1e-5 || !(outwards > 0.99) {
				t.Fatalf("a wall has a corner at %v, with a slope of %v", corner, slope)
			}
		}
	}
	if walls < 20 {
		t.Errorf("the wall has only %d triangles in view", walls)
	}
}

// A crack would be an open side inside the box, and a false wall a triangle with corners on both sides of the pole.
// This pole also runs through some vertices, which are then holes.
func TestTheWallsOfAPoleAreWholeAndApart(t *testing.T) {
	t.Parallel()
	ranges := []string{"x.range = [-8, 8]", "y.range = [-8, 8]", "z.range = [-5, 5]"}
	terrain := terrainOf(t, fixture.Formula(t, "0.5/(x-0.75y)", ranges...))
	for _, draft := range []bool{false, true} {
		m := closeup.NewMesher(terrain).Mesh(viewOf(terrain, 0.05, 0, 20, 30, 0.8), draft)
		inView := func(index uint32) bool { return position(m, index).Vec2().Len() < 0.1 }
		pastPole := func(index uint32) float64 { return position(m, index).Dot(mgl64.Vec3{1, -0.75, 0}) }
		for corners := range slices.Chunk(m.Triangles, 3) {
			a, b, c := pastPole(corners[0]), pastPole(corners[1]), pastPole(corners[2])
			if inView(corners[0]) && min(a, b, c) < -1e-5 && max(a, b, c) > 1e-5 {
				t.Fatalf("draft %v: a triangle at %v crosses the pole", draft, position(m, corners[0]))
			}
		}
		rims := slices.DeleteFunc(openSides(m), func(side [2]uint32) bool { return !inView(side[0]) })
		for _, side := range rims {
			if p := position(m, side[0]); p[2] > 0 && p[2] < plot.BoxHeight {
				t.Fatalf("draft %v: the mesh is open at %v", draft, p)
			}
		}
		if len(rims) < 20 {
			t.Errorf("draft %v: the rims have only %d sides in view", draft, len(rims))
		}
	}
}

func TestAWildSurfaceHasABoundedMesh(t *testing.T) {
	t.Parallel()
	terrain := terrainOf(t, fixture.Formula(t, "sin(900x*y)"))
	m := closeup.NewMesher(terrain).Mesh(viewOf(terrain, 0.5, 0.5, 45, 50, 0.8), true)
	if triangles := len(m.Triangles) / 3; triangles > 25_000 {
		t.Errorf("a draft has %d triangles", triangles)
	}
}

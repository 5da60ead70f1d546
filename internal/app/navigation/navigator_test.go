package navigation_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/app/navigation"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// user moves a navigator over a figure, as the window does.
type user struct {
	*navigation.Navigator
	t       *testing.T
	figure  figuretest.Figure
	frame   figure.Frame
	layout  figure.Layout
	terrain *plot.Terrain
	// frameSeconds is the time from one frame to the next.
	frameSeconds float32
}

func newUser(t *testing.T, s loaded.Scene) *user {
	t.Helper()
	f := figuretest.New(t, s)
	u := &user{Navigator: &navigation.Navigator{}, t: t, figure: f, terrain: f.Plot.Terrain, frameSeconds: 1.0 / 30}
	u.frame = f.Opening(figuretest.HD())
	u.layout = f.Composed(u.frame).Layout
	u.Open(u.terrain, f.Plot.Scene.Camera)
	u.rest()
	return u
}

func (u *user) view() camera.View { return u.layout.View(u.Pose()) }

// pick returns the point of the surface that a view shows at a pixel.
func (u *user) pick(view camera.View, pixel mgl32.Vec2) (point mgl32.Vec3, hit bool) {
	ray := view.Ray(pixel)
	distance, hit := u.terrain.Pick(ray)
	return ray.At(distance), hit
}

// hold keeps keys down for some seconds, and fails if the eye is ever under the surface.
func (u *user) hold(thrust mgl32.Vec3, seconds float32) {
	u.t.Helper()
	aim := func(c scene.Camera) camera.Pose { return u.figure.Aimed(u.layout, u.frame.Looking(c)) }
	for range max(int(seconds/u.frameSeconds+0.5), 1) {
		u.Advance(u.layout, aim, thrust, u.frameSeconds)
		eye := u.Pose().Eye()
		inPlot := mgl32.Abs(eye[0]) <= u.terrain.Half[0] && mgl32.Abs(eye[1]) <= u.terrain.Half[1]
		if math.IsNaN(float64(eye.Len())) || inPlot && eye[2] <= u.terrain.Foot(eye)[2] {
			u.t.Fatalf("the eye is at %v, and the surface at %v", eye, u.terrain.Foot(eye))
		}
	}
}

func (u *user) rest() {
	u.t.Helper()
	u.hold(mgl32.Vec3{}, 0)
	for frames := 0; u.Moving(); frames++ {
		if frames > 200 {
			u.t.Fatalf("the camera never comes to rest, and is at %+v", u.Pose())
		}
		u.hold(mgl32.Vec3{}, 0)
	}
}

func (u *user) drag(from, by mgl32.Vec2, panning bool) {
	u.t.Helper()
	const moves = 5
	u.BeginDrag(from, panning)
	for range moves {
		u.Drag(by.Mul(1.0/moves), panning)
		u.hold(mgl32.Vec3{}, 0)
	}
}

func (u *user) scroll(pixel mgl32.Vec2, notches int) {
	u.t.Helper()
	for range max(notches, -notches) {
		u.Zoom(pixel, math.Copysign(1, float64(notches)))
		u.hold(mgl32.Vec3{}, 0)
	}
}

// shareShown returns the share of the picture that shows the surface at some depth or beyond.
func (u *user) shareShown(depth float32) float32 {
	const columns, rows = 32, 18
	view, count := u.view(), 0
	for i := range columns * rows {
		pixel := mgl32.Vec2{float32(i%columns) + 0.5, float32(i/columns) + 0.5}.Mul(view.Size[0] / columns)
		if point, hit := u.pick(view, pixel); hit && view.Depth(point) >= depth {
			count++
		}
	}
	return float32(count) / (columns * rows)
}

// randomGesture makes one, and describes it.
func (u *user) randomGesture(random *rand.Rand) string {
	u.t.Helper()
	pixel := mgl32.Vec2{1280 * random.Float32(), 720 * random.Float32()}
	by := mgl32.Vec2{random.Float32() - 0.5, random.Float32() - 0.5}.Mul(3000 * random.Float32())
	switch kind := random.IntN(12); kind {
	case 0, 1, 2, 3:
		thrust := mgl32.Vec3{float32(random.IntN(3) - 1), float32(random.IntN(3) - 1), float32(random.IntN(3) - 1)}
		u.hold(thrust.Mul(float32(1+2*random.IntN(2))), 6*random.Float32())
		return fmt.Sprint("flying ", thrust)
	case 4, 5:
		u.drag(pixel, by, true)
		return fmt.Sprint("a pan by ", by)
	case 6, 7:
		u.ToggleLookAround()
		u.drag(pixel, by, false)
		return fmt.Sprint("a drag by ", by)
	case 8, 9:
		notches := random.IntN(90) - 40
		u.scroll(pixel, notches)
		return fmt.Sprint(notches, " notches at ", pixel)
	case 10:
		place := u.terrain.AtShares(mgl32.Vec2{random.Float32(), random.Float32()})
		u.FlyOver(place)
		return fmt.Sprint("a flight to ", place)
	}
	u.ShowMap()
	return "the map"
}

func TestNoGestureEndsInAnEmptyPicture(t *testing.T) {
	t.Parallel()
	scenes := map[string]loaded.Scene{
		"an island":    fixture.Formula(t, "-sqrt(16 - (x - 4)^2 - (y - 2)^2)"),
		"a large hole": fixture.Formula(t, "sqrt(x^2 + y^2 - 49)"),
		"a pole":       fixture.Formula(t, "1 / (x - y)"),
	}
	for _, name := range []string{"1-1-1", "4-2-1", "rastrigin", "himmelblau"} {
		scenes[name] = fixture.Scene(t, name)
	}
	for name, s := range scenes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, random := newUser(t, s), rand.New(rand.NewPCG(18, uint64(len(name))))
			least := u.shareShown(0) / 8
			for i := range 50 {
				gesture := u.randomGesture(random)
				if random.IntN(3) == 0 { // the next gesture finds the camera in motion
					continue
				}
				u.rest()
				if share := u.shareShown(u.Pose().Distance / 5); share < least {
					t.Fatalf("after gesture %d, %s, the surface covers %v from %+v", i, gesture, share, u.Pose())
				}
			}
		})
	}
}

func TestHoldingForwardGlidesLowOverTheLandForEver(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"1-1-1", "and", "bowl", "rastrigin", "ravine"} {
		u := newUser(t, fixture.Scene(t, name))
		u.hold(mgl32.Vec3{1, 0, 0}, 3)
		for second := 3; second < 30; second++ {
			before := u.Pose().Eye()
			u.hold(mgl32.Vec3{1, 0, 0}, 1)
			way := u.Pose().Eye().Sub(before).Len()
			if share := u.shareShown(0.3); share < 0.25 || u.Pose().Distance > 1.5 || way < 0.1 || way > 1 {
				t.Fatalf("%s at %d s: the land covers %v from %+v, at speed %v", name, second, share, u.Pose(), way)
			}
		}
	}
}

// These plots are narrow, or rise to their edge, where there is only sky ahead.
func TestTurningBackFromTheEdgeKeepsTheLandInThePicture(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"4-2-1", "iris", "or", "xor"} {
		u := newUser(t, fixture.Scene(t, name))
		for second := 1; second <= 12; second++ {
			u.hold(mgl32.Vec3{1, 0, 0}, 1)
			if share := u.shareShown(0); share < 0.3 {
				t.Errorf("%s at %d s: the land covers %v from %+v", name, second, share, u.Pose())
			}
		}
	}
}

func TestAFlightIsTheSameAtAnyFrameRate(t *testing.T) {
	t.Parallel()
	after := func(frameSeconds float32) mgl32.Vec3 {
		u := newUser(t, fixture.Scene(t, "1-1-1"))
		u.frameSeconds = frameSeconds
		u.hold(mgl32.Vec3{1, 0, 0}, 5)
		return u.Pose().Eye()
	}
	if slow, fast := after(1.0/20), after(1.0/144); slow.Sub(fast).Len() > 0.01 {
		t.Errorf("the eye is at %v at 20 frames a second, and at %v at 144", slow, fast)
	}
}

func TestTheWheelReachesAThousandTimesAndKeepsItsAim(t *testing.T) {
	t.Parallel()
	for _, view := range []scene.Camera{{Azimuth: 202, Elevation: 38}, scene.TopView()} {
		u := newUser(t, fixture.Scene(t, "1-1-1"))
		u.GoTo(view)
		u.rest()
		whole := u.view()
		at := figuretest.OnTSS(whole, -4, 3)
		pixel := mgl32.Vec2{float32(at.X), float32(at.Y)}
		u.scroll(pixel, 60)
		u.rest()

		point, _ := u.pick(u.view(), pixel)
		x, y := u.terrain.Locate(point)
		reference.Close(t, "the place under the pointer", []float64{x, y}, []float64{-4, 3}, 0.1)
		zoom := whole.Distance / u.Pose().Distance
		if stated := u.Camera(u.figure.Figure, u.layout).Zoom; mgl32.Abs(zoom-1000) > 1 || math.Abs(stated-1000) > 1 {
			t.Errorf("from %+v the wheel stops at %v times, which a scene states as %v", view, zoom, stated)
		}

		saved := u.frame.Looking(u.Camera(u.figure.Figure, u.layout))
		again, _ := u.figure.Composed(saved).Picture().Surfaces[0].View.Project(point)
		if again.Sub(pixel).Len() > 1 {
			t.Errorf("from %+v a saved picture has at %v what the window has at %v", view, again, pixel)
		}
	}
}

func TestTheKeysAndAPanSuitTheHeight(t *testing.T) {
	t.Parallel()
	for _, notches := range []int{8, 25, 45} {
		u := newUser(t, fixture.Scene(t, "bowl"))
		middle := u.view().Centre()
		u.scroll(middle, notches)
		u.rest()

		held, _ := u.pick(u.view(), middle)
		u.drag(middle, mgl32.Vec2{60, 30}, true)
		u.rest()
		if at, _ := u.view().Project(held); at.Sub(middle.Add(mgl32.Vec2{60, 30})).Len() > 2 {
			t.Errorf("after %d notches a pan by 60, 30 takes %v to %v", notches, middle, at)
		}

		held, _ = u.pick(u.view(), middle)
		u.hold(mgl32.Vec3{0, 1, 0}, 0.5)
		u.rest()
		if at, _ := u.view().Project(held); middle[0]-at[0] < 70 || middle[0]-at[0] > 150 {
			t.Errorf("after %d notches half a second of flying to the right takes %v to %v", notches, middle, at)
		}
	}
}

func TestFlyingOverAPlaceBringsItToTheMiddle(t *testing.T) {
	t.Parallel()
	for _, notches := range []int{0, 40} {
		u := newUser(t, fixture.Scene(t, "1-1-1"))
		u.scroll(u.view().Centre(), notches)
		u.rest()
		u.FlyOver(mgl32.Vec2{0.5, -0.6})
		u.rest()
		point, _ := u.pick(u.view(), u.view().Centre())
		x, y := u.terrain.Locate(point)
		reference.Close(t, "the place in the middle", []float64{x, y}, []float64{5, -6}, 0.01)
	}
}

func TestACloseViewKeepsItsPlaceWhenTheScalesChange(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	u := newUser(t, s)
	u.FlyOver(mgl32.Vec2{0.5, -0.6})
	u.rest()
	u.scroll(u.view().Centre(), 25)
	u.rest()

	s.Surface.X.Range = []float64{0, 8}
	s.Surface.Z.Range = []float64{0, 3}
	u.figure.Show(s)
	u.layout = u.figure.Composed(u.frame).Layout
	u.rest()
	point, _ := u.pick(u.view(), u.view().Centre())
	x, y := u.terrain.Locate(point)
	reference.Close(t, "the range of x", []float64{u.terrain.X.Lo, u.terrain.X.Hi}, []float64{0, 8}, 0)
	reference.Close(t, "the place in the middle", []float64{x, y}, []float64{5, -6}, 0.01)
}

func TestAnEditThatTakesTheSurfaceAwayBringsTheCameraBack(t *testing.T) {
	t.Parallel()
	u := newUser(t, fixture.Formula(t, "x + y"))
	u.scroll(u.view().Centre(), 30)
	u.figure.Show(fixture.Formula(t, "sqrt(x^2 + y^2 - 9)"))
	u.layout = u.figure.Composed(u.frame).Layout
	u.rest()
	if share := u.shareShown(0); share < 0.04 {
		t.Errorf("the surface covers %v from %+v", share, u.Pose())
	}
}

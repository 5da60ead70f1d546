package camera_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

func opening() camera.View {
	return camera.View{Pose: camera.Pose{Azimuth: 195, Elevation: 40, Distance: 6}, Size: mgl32.Vec2{1280, 720}}
}

func hills(x, y float32) float32 {
	return 0.5 + 0.4*float32(math.Sin(3*float64(x))*math.Cos(2*float64(y)))
}

func cube() (corners []mgl32.Vec3) {
	for i := range 8 {
		corners = append(corners, mgl32.Vec3{float32(i&1*2 - 1), float32(i&2 - 1), float32(i >> 2)})
	}
	return corners
}

func TestAParallelViewIsMathGLsOrthographicOne(t *testing.T) {
	view := opening()
	view.Parallel = 1
	lens := mgl32.Ortho(-1.5*1280/720, 1.5*1280/720, -1.5, 1.5, 0.02, 100)
	for _, point := range cube() {
		want := mgl32.Project(point, mgl32.LookAtV(view.Eye(), view.Target, mgl32.Vec3{0, 0, 1}), lens, 0, 0, 1280, 720)
		pixel, _ := view.Project(point)
		ray := view.Ray(pixel)
		byMatrix := mgl32.Project(point, mgl32.Ident4(), view.Matrix(), 0, 0, 1280, 720)
		onRay := ray.At(view.Depth(point)).Sub(point).Len() <= 1e-4
		if pixel.Sub(mgl32.Vec2{want[0], 720 - want[1]}).Len() > 0.01 || byMatrix.Sub(want).Len() > 0.01 || !onRay {
			t.Errorf("%v projects to %v and %v, on the ray %v; mathgl says %v", point, pixel, byMatrix, ray, want)
		}
	}
}

func TestProjectionAgreesWithMathGLAndWithRays(t *testing.T) {
	view := opening()
	lens := mgl32.Perspective(2*float32(math.Atan(0.25)), 1280.0/720, 0.02, 100)
	look := mgl32.LookAtV(view.Eye(), view.Target, mgl32.Vec3{0, 0, 1})
	for _, point := range cube() {
		window := mgl32.Project(point, look, lens, 0, 0, 1280, 720)
		pixel, ok := view.Project(point)
		if !ok || pixel.Sub(mgl32.Vec2{window[0], 720 - window[1]}).Len() > 0.01 {
			t.Errorf("%v projects to %v, mathgl says %v", point, pixel, window)
		}
		byMatrix := mgl32.Project(point, mgl32.Ident4(), view.Matrix(), 0, 0, 1280, 720)
		if byMatrix.Sub(window).Len() > 0.01 {
			t.Errorf("the matrix takes %v to %v, mathgl says %v", point, byMatrix, window)
		}
		if hit := view.Ray(pixel).At(point.Sub(view.Eye()).Len()); hit.Sub(point).Len() > 1e-4 {
			t.Errorf("the ray through %v reaches %v", point, hit)
		}
	}
}

func TestFitFillsTheRectangleFromAnyDirection(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		view := camera.View{
			Pose: camera.Pose{Azimuth: 360 * random.Float32(), Elevation: 90 * random.Float32()},
			Size: mgl32.Vec2{300 + 2000*random.Float32(), 300 + 2000*random.Float32()},
		}
		lo, hi := view.Size.Mul(0.3*random.Float32()), view.Size.Mul(0.9)
		view.Lens = camera.LensFor(view.Size, lo.Add(hi).Mul(0.5), 500+2000*random.Float32())
		view.Pose = view.Fit(cube(), lo, hi, 0)
		slack := float32(math.MaxFloat32)
		for _, corner := range cube() {
			pixel, _ := view.Project(corner)
			slack = min(slack, pixel[0]-lo[0], pixel[1]-lo[1], hi[0]-pixel[0], hi[1]-pixel[1])
		}
		if mgl32.Abs(slack) > 0.05 {
			t.Fatalf("%+v leaves %v pixels to the nearest side, want 0", view, slack)
		}
	}
}

func TestEasingIsIndependentOfFrameRate(t *testing.T) {
	after := func(frames int) mgl32.Vec3 {
		rig := camera.NewRig(opening().Pose, hills)
		rig.Orbit(80, 20)
		rig.Fly(1, 1, 0)
		for range frames {
			rig.Advance(0.1 / float32(frames))
		}
		return rig.Pose().Eye()
	}
	if slow, fast := after(2), after(24); slow.Sub(fast).Len() > 1e-3 {
		t.Errorf("the eye is at %v at 20 frames a second and %v at 240", slow, fast)
	}
}

func TestNoGestureFlipsTheCameraOrTakesItUnderground(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	signed := func(size float32) float32 { return size * (2*random.Float32() - 1) }
	rig := camera.NewRig(opening().Pose, hills)
	gestures := []func(){
		func() { rig.Orbit(signed(200), signed(200)) },
		func() { rig.Look(signed(200), signed(200)) },
		func() { rig.Pan(signed(3), signed(3)) },
		func() { rig.Fly(signed(9), signed(3), signed(9)) },
		func() { rig.Zoom(1+signed(0.9), mgl32.Vec3{signed(1), signed(1), 0}) },
		func() { rig.Pivot(5 + signed(5)) },
	}
	for range 5000 {
		gestures[random.IntN(len(gestures))]()
		rig.Advance(0.05 * random.Float32())
		eye := rig.Pose().Eye()
		if _, up, _ := rig.Pose().Axes(); up[2] < -1e-6 || !(eye[2] >= hills(eye[0], eye[1])-1e-3) || eye.Len() > 41 {
			t.Fatalf("eye %v with up %v over ground at %v", eye, up, hills(eye[0], eye[1]))
		}
	}
	rig.Advance(2)
	if rig.Moving() {
		t.Error("the rig never comes to rest")
	}
}

func TestZoomKeepsItsAnchorAndLookKeepsTheEye(t *testing.T) {
	view, anchor := opening(), mgl32.Vec3{0.7, -0.4, 0.5}
	before, _ := view.Project(anchor)
	rig := camera.NewRig(view.Pose, hills)
	rig.Zoom(0.5, anchor)
	view.Pose = rig.Goal()
	if after, _ := view.Project(anchor); after.Sub(before).Len() > 0.01 || view.Distance != 3 {
		t.Errorf("the anchor moved from %v to %v at distance %v", before, after, view.Distance)
	}
	rig.Look(50, -30)
	if rig.Goal().Eye().Sub(view.Eye()).Len() > 1e-5 {
		t.Errorf("looking around moved the eye from %v to %v", view.Eye(), rig.Goal().Eye())
	}
}

func TestGoToTurnsTheShortWay(t *testing.T) {
	rig := camera.NewRig(opening().Pose, hills)
	rig.Orbit(730, 0)
	rig.Advance(2)
	rig.GoTo(opening().Pose)
	if turn := rig.Pose().Azimuth - rig.Goal().Azimuth; turn != 10 {
		t.Errorf("turns by %v°, want 10°", turn)
	}
}

func TestTheClippingPlanesFollowAZoom(t *testing.T) {
	view := opening()
	view.Target = mgl32.Vec3{0.7, -0.4, 0.5}
	rig := camera.NewRig(view.Pose, nil)
	rig.Zoom(0.001, view.Target)
	for range 1000 {
		rig.Advance(1.0 / 240)
	}
	view.Pose = rig.Pose()
	if rig.Moving() || mgl32.Abs(view.Distance-0.006) > 1e-6 {
		t.Fatalf("the rig is at a distance of %v, and moving: %v", view.Distance, rig.Moving())
	}
	for _, depth := range []float32{0.0003, 0.006, 3} {
		point := view.Ray(view.Centre()).At(depth)
		_, inFront := view.Project(point)
		if clip := view.Matrix().Mul4x1(point.Vec4(1)); !inFront || mgl32.Abs(clip[2]) >= clip[3] {
			t.Errorf("a point at a depth of %v is clipped: %v", depth, clip)
		}
	}
}

func TestAnEyeOnItsTargetStillTellsDepthsApart(t *testing.T) {
	view := camera.View{Size: mgl32.Vec2{800, 600}} // which looks along −x from the origin
	depthAt := func(x float32) float32 { return mgl32.TransformCoordinate(mgl32.Vec3{x, 0, 0}, view.Matrix())[2] }
	if nearer, farther := depthAt(-1), depthAt(-2); !(nearer < farther && farther < 1) {
		t.Errorf("the depths are %v and %v", nearer, farther)
	}
	if pixel, inFront := view.Project(view.Eye()); inFront {
		t.Errorf("the eye sees itself at %v", pixel)
	}
}

func TestAZoomKeepsItsAnchorAllTheWay(t *testing.T) {
	view, anchor := opening(), mgl32.Vec3{0.7, -0.4, 0.5}
	before, _ := view.Project(anchor)
	rig := camera.NewRig(view.Pose, nil)
	rig.Zoom(0.01, anchor)
	for rig.Moving() {
		rig.Advance(1.0 / 60)
		view.Pose = rig.Pose()
		if at, _ := view.Project(anchor); at.Sub(before).Len() > 0.5 {
			t.Fatalf("at a distance of %v the anchor has moved from %v to %v", view.Distance, before, at)
		}
	}
}

func TestPivotingKeepsThePicture(t *testing.T) {
	for _, parallel := range []float32{0, 0.4, 1} {
		view := opening()
		view.Parallel = parallel
		pivoted := view
		pivoted.Pose = view.Pivoted(4.5)
		for _, point := range cube() {
			want, _ := view.Project(point)
			if got, _ := pivoted.Project(point); got.Sub(want).Len() > 0.01 {
				t.Errorf("with Parallel %v, %v moves from %v to %v", parallel, point, want, got)
			}
		}
	}
}

// With equal distances, van Wijk and Nuij's path is an arc of a circle in the plane of Distance and twice the way.
func TestASwoopBacksAwayOnAnArc(t *testing.T) {
	from := camera.Pose{Target: mgl32.Vec3{-0.5, 0, 0}, Distance: 0.01}
	to := camera.Pose{Target: mgl32.Vec3{0.5, 0, 0}, Distance: 0.01}
	for i := range 11 {
		pose := camera.Swoop(from, to, float32(i)/10)
		if radius := (mgl32.Vec2{2 * pose.Target[0], pose.Distance}).Len(); mgl32.Abs(radius-1.00005) > 1e-5 {
			t.Errorf("%d tenths of the way it is at %+v", i, pose)
		}
	}
	if end := camera.Swoop(from, to, 1); end.Eye().Sub(to.Eye()).Len() > 1e-6 {
		t.Errorf("it ends at %+v", end)
	}
}

func ExampleView_Project() {
	view := camera.View{Pose: camera.Pose{Azimuth: 270, Elevation: 90, Distance: 4}, Size: mgl32.Vec2{800, 600}}
	pixel, _ := view.Project(mgl32.Vec3{1, 0.5, 0})
	fmt.Printf("%.0f, %.0f\n", pixel.X(), pixel.Y())
	// Output: 700, 150
}

func ExampleRig() {
	floor := func(_, _ float32) float32 { return 0 }
	rig := camera.NewRig(camera.Pose{Elevation: 40, Distance: 5}, floor)
	rig.Orbit(30, 100) // would go over the top
	for rig.Moving() {
		rig.Advance(1.0 / 60)
	}
	fmt.Println(rig.Pose().Azimuth, rig.Pose().Elevation)
	// Output: 30 90
}

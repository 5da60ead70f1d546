package overlay

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
)

func obliqueView() camera.View {
	view := camera.View{Size: mgl32.Vec2{800, 600}}
	view.Pose = camera.Pose{Distance: 3, Elevation: 30, Lens: camera.LensFor(view.Size, mgl32.Vec2{400, 300}, 700)}
	return view
}

func TestDashesAreEvenOnScreenAlongALineThatRecedes(t *testing.T) {
	t.Parallel()
	view := obliqueView()
	line := &picture.Lines{Segments: [][2]mgl32.Vec4{{{-0.5, -1, 0, 0}, {0.6, 1, 0, 1}}}}
	dashes := dashed(line, view, []float32{12, 5}).Segments
	if len(dashes) < 10 {
		t.Fatalf("there are %d dashes", len(dashes))
	}
	apart := func(a, b mgl32.Vec4) float32 {
		from, _ := view.Project(a.Vec3())
		to, _ := view.Project(b.Vec3())
		return to.Sub(from).Len()
	}
	for i, dash := range dashes[:len(dashes)-1] {
		on, off := apart(dash[0], dash[1]), apart(dash[1], dashes[i+1][0])
		if mgl32.Abs(on-12) > 0.05 || mgl32.Abs(off-5) > 0.05 || dashes[i+1][0][3] <= dash[1][3] {
			t.Fatalf("dash %d has %v pixels and a gap of %v, and runs until %v", i, on, off, dash[1][3])
		}
	}
}

func TestALineThroughTheEyeHasOnlyTheDashesThatFitThePicture(t *testing.T) {
	t.Parallel()
	view := obliqueView()
	behind := view.Eye().Mul(2).Add(mgl32.Vec3{0.3, 0.3, -0.2})
	line := &picture.Lines{Segments: [][2]mgl32.Vec4{{{}, behind.Vec4(1)}}}
	if count := len(dashed(line, view, []float32{5, 5}).Segments); count < 20 || count > 56 {
		t.Errorf("there are %d dashes of 10 pixels from the middle of 800 × 600 outwards", count)
	}
}

func TestAShuffledRingIsChainedAgain(t *testing.T) {
	t.Parallel()
	const corners = 40
	corner := func(i int) mgl32.Vec4 {
		return mgl32.Rotate2D(2*math.Pi*float32(i%corners)/corners).Col(0).Vec4(0, 0)
	}
	ring := &picture.Lines{}
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(corners) {
		ring.Segments = append(ring.Segments, [2]mgl32.Vec4{corner(i + i%2), corner(i + 1 - i%2)})
	}
	segments := chained(ring).Segments
	for i := range corners {
		if segments[i][1] != segments[(i+1)%corners][0] {
			t.Fatalf("segment %d does not join the next", i)
		}
	}
}

package window

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/landscape"
	"errorscape/internal/scene"
)

// navigator turns gestures into camera moves over a terrain.
type navigator struct {
	rig     *camera.Rig
	terrain *landscape.Terrain
	opening camera.Pose
	layout  figure.Layout
	// framed keeps the whole plot in the picture, as it is until the user zooms, pans or flies.
	framed bool
	// steady puts off reframing until the next orbit or resize.
	steady bool
	// telephoto is that of the last framed view.
	telephoto float32
	// looking makes a drag turn the camera where it stands.
	looking bool
	flying  bool
}

// flight is the wished-for motion: forward, to the right and up.
type flight mgl32.Vec3

func (n *navigator) moving() bool { return n.flying || n.rig != nil && n.rig.Moving() }

// open starts afresh, on the opening view of a terrain.
func (n *navigator) open(terrain *landscape.Terrain, opening camera.Pose) {
	*n = navigator{terrain: terrain, opening: opening, framed: true, looking: n.looking}
}

func (n *navigator) advance(layout figure.Layout, wish flight, seconds float32) {
	n.steady = n.steady && layout.Figure == n.layout.Figure && layout.Unit == n.layout.Unit
	n.layout = layout
	if n.rig == nil {
		n.rig = camera.NewRig(layout.Fit(n.opening), n.terrain.Ground)
	}
	n.flying = wish != flight{}
	n.framed = n.framed && !n.flying
	if n.framed && !n.steady {
		n.frame(n.rig.Goal())
	}
	// Short slices keep a flight's course the same at any frame rate.
	for ; seconds > 0; seconds -= 1.0 / 240 {
		slice := min(seconds, 1.0/240)
		if n.flying {
			n.fly(mgl32.Vec3(wish).Mul(slice))
		}
		n.rig.Advance(slice)
	}
}

// fly slows near the surface, and widens the lens there so that the land around stays in view.
func (n *navigator) fly(move mgl32.Vec3) {
	eye := n.rig.Goal().Eye()
	room := mgl32.Vec3{max(mgl32.Abs(eye[0])-1, 0), max(mgl32.Abs(eye[1])-1, 0), eye[2] - n.terrain.Ground(eye[0], eye[1])}.Len()
	sideways := 0.4 + 0.1*room
	n.rig.Fly((0.5+0.45*room)*move[0], sideways*move[1], sideways*move[2])
	n.rig.SetTelephoto(min(n.telephoto, 0.4*room-1.4))
	if room < 0.3 && move[0] > 0 && n.rig.Goal().Elevation > 18 {
		n.rig.Look(0, -40*move[0]) // pull out of the dive
	}
}

// lost says that no part of the surface is in sight.
func (n *navigator) lost() bool {
	view := n.layout.View(n.rig.Pose())
	const side = 12
	for i := range side * side {
		pixel := mgl32.Vec2{view.Size[0] * (float32(i%side) + 0.5) / side, view.Size[1] * (float32(i/side) + 0.5) / side}
		if _, hit := n.terrain.Pick(view.Ray(pixel)); hit {
			return false
		}
	}
	return true
}

// frame heads for the whole plot, seen from a direction.
func (n *navigator) frame(direction camera.Pose) {
	if n.rig == nil { // the plot has not been shown yet
		return
	}
	pose := n.layout.Fit(direction)
	n.framed, n.steady, n.telephoto = true, false, pose.Lens.Telephoto
	n.rig.GoTo(pose)
}

func (n *navigator) reset() { n.frame(n.opening) }

func (n *navigator) top() {
	n.frame(camera.Pose{Azimuth: float32(scene.TopView().Azimuth), Elevation: float32(scene.TopView().Elevation)})
}

// pick is the point of the surface that a view shows at a pixel. If there is
// none, it is the point there that is as far away as the target.
func (n *navigator) pick(view camera.View, pixel mgl32.Vec2) (point mgl32.Vec3, hit bool) {
	ray := view.Ray(pixel)
	distance, hit := n.terrain.Pick(ray)
	if !hit {
		distance = view.Distance / view.Depth(ray.At(1))
	}
	return ray.At(distance), hit
}

// pivotOn makes the target as far away as the surface at a pixel, and returns that point.
func (n *navigator) pivotOn(pixel mgl32.Vec2) mgl32.Vec3 {
	view := n.layout.View(n.rig.Goal())
	point, _ := n.pick(view, pixel)
	n.rig.Pivot(view.Depth(point))
	return point
}

// grab starts a drag: an orbit circles what is in the middle, and a pan holds what is under the pointer.
func (n *navigator) grab(pixel mgl32.Vec2, panning bool) {
	n.steady = false
	if panning {
		n.framed = false
		n.pivotOn(pixel)
	} else if !n.framed {
		n.pivotOn(n.layout.View(n.rig.Goal()).Centre())
	}
}

func (n *navigator) drag(by mgl32.Vec2, panning bool) {
	view := n.layout.View(n.rig.Goal())
	switch {
	case panning:
		by = by.Mul(view.Distance / view.Focal())
		n.rig.Pan(-by[0], by[1])
	case n.looking:
		n.framed = false
		by = by.Mul(mgl32.RadToDeg(2 / view.Focal()))
		n.rig.Look(-by[0], by[1])
	default:
		by = by.Mul(220 / view.Size[1])
		n.rig.Orbit(-by[0], by[1])
	}
}

func (n *navigator) zoom(pixel mgl32.Vec2, notches float64) {
	n.framed = false
	n.rig.Zoom(float32(math.Exp(-0.12*notches)), n.pivotOn(pixel))
}

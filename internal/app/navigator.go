package app

import (
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// navigator turns gestures into camera moves over a terrain.
type navigator struct {
	rig     *camera.Rig
	terrain *plot.Terrain
	opening scene.Camera
	layout  figure.Layout
	// given is a scene's view that the camera is at or heading for, until the user moves it.
	given *scene.Camera
	// journey is the way there, if it is a stop of a tour.
	journey journey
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

func (n *navigator) moving() bool {
	return n.flying || n.journey.flight != nil || n.rig != nil && n.rig.Moving()
}

// open starts afresh, on the opening view of a terrain.
func (n *navigator) open(terrain *plot.Terrain, opening scene.Camera) {
	*n = navigator{terrain: terrain, opening: opening, looking: n.looking}
	n.goTo(opening, nil)
}

// goTo heads for a scene's view, by a tour's flight if there is one.
func (n *navigator) goTo(view scene.Camera, flight *figure.Flight) {
	n.given, n.journey, n.framed, n.steady = &view, journey{flight: flight}, view.Whole(), false
}

// takeOver leaves the camera to the user, wherever it has got to.
func (n *navigator) takeOver(framed bool) {
	n.framed, n.given, n.journey = n.framed && framed, nil, journey{}
}

func (n *navigator) advance(layout figure.Layout, aimed func(scene.Camera) camera.Pose, wish flight, seconds float32) {
	n.steady = n.steady && layout.Figure == n.layout.Figure && layout.Unit == n.layout.Unit
	n.layout = layout
	if n.given != nil && (!n.steady || n.journey.flight != nil) {
		n.follow(aimed(*n.given), seconds)
	} else if n.framed && !n.steady {
		n.frame(n.rig.Goal())
	}
	if n.flying = wish != (flight{}); n.flying {
		n.takeOver(false)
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

func (n *navigator) follow(goal camera.Pose, seconds float32) {
	n.telephoto = max(n.layout.Fit(goal).Lens.Telephoto, goal.Lens.Telephoto) // a flight keeps a long lens
	switch j := &n.journey; {
	case j.flight != nil:
		j.seconds += float64(seconds)
		pose, arrived := j.flight.Pose(n.layout.View(goal), j.seconds)
		if n.rig = camera.NewRig(pose, n.terrain.Ground); arrived {
			*j = journey{}
		}
	case n.rig == nil:
		n.rig = camera.NewRig(goal, n.terrain.Ground)
	default:
		n.rig.GoTo(goal)
	}
}

// view is where the camera is heading, as a scene would say it for a picture with a layout.
func (n *navigator) view(f *figure.Figure, layout figure.Layout) scene.Camera {
	if n.given != nil {
		return *n.given
	}
	view := f.CameraOf(layout, n.layout.View(n.rig.Goal()), 4)
	if n.framed {
		view = view.OfWholePlot()
	}
	return view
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
	pose := n.layout.Fit(direction)
	n.framed, n.steady, n.telephoto = true, false, pose.Lens.Telephoto
	n.rig.GoTo(pose)
}

// reset goes to the opening view, or from there to the whole plot.
func (n *navigator) reset() {
	view := n.opening
	if n.given != nil && reflect.DeepEqual(*n.given, view) {
		view = view.OfWholePlot()
	}
	n.goTo(view, nil)
}

func (n *navigator) top() { n.goTo(scene.TopView(), nil) }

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
	if n.takeOver(!panning); panning {
		n.pivotOn(pixel)
	} else if !n.framed {
		n.pivotOn(n.layout.View(n.rig.Goal()).Centre())
	}
}

func (n *navigator) drag(by mgl32.Vec2, panning bool) {
	view := n.layout.View(n.rig.Goal())
	switch n.takeOver(!panning && !n.looking); {
	case panning:
		by = by.Mul(view.Distance / view.Focal())
		n.rig.Pan(-by[0], by[1])
	case n.looking:
		by = by.Mul(mgl32.RadToDeg(2 / view.Focal()))
		n.rig.Look(-by[0], by[1])
	default:
		by = by.Mul(220 / view.Size[1])
		n.rig.Orbit(-by[0], by[1])
	}
}

func (n *navigator) zoom(pixel mgl32.Vec2, notches float64) {
	n.takeOver(false)
	n.rig.Zoom(float32(math.Exp(-0.12*notches)), n.pivotOn(pixel))
}

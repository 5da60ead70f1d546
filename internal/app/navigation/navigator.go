// Package navigation turns drags, scrolling and the flying keys into camera moves over a terrain.
package navigation

import (
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// timeSlice is the longest step, in seconds, by which the camera moves. Short ones keep the course of a flight the
// same at any frame rate.
const timeSlice = 1.0 / 240

// Navigator owns the camera. It has no pose until its first Advance after Open.
type Navigator struct {
	rig     *camera.Rig
	terrain *plot.Terrain
	layout  figure.Layout
	opening scene.Camera

	// preset is a scene's view that the camera is at or heading for. It is nil once the user has moved the camera.
	preset *scene.Camera
	// flight, if not nil, is the way to the preset. It has been under way for flightSeconds.
	flight        *figure.Flight
	flightSeconds float64
	// framed keeps the whole plot in the picture, until the user zooms, pans or flies.
	framed bool
	// frozen puts off reframing until the next orbit or resize.
	frozen bool
	// telephoto is the lens of the last framed view.
	telephoto float32
	// lookAround makes a drag turn the camera where it stands, and not orbit.
	lookAround bool
	// thrusting is true while a flying key is down.
	thrusting bool
}

// Open starts afresh, on the opening view of a terrain.
func (n *Navigator) Open(terrain *plot.Terrain, opening scene.Camera) {
	*n = Navigator{terrain: terrain, opening: opening, lookAround: n.lookAround}
	n.GoTo(opening)
}

// SetOpening changes the view that Reset goes to.
func (n *Navigator) SetOpening(view scene.Camera) { n.opening = view }

// Ready reports whether the camera has a pose.
func (n *Navigator) Ready() bool { return n.rig != nil }

// Pose returns where the camera is. The navigator must be Ready.
func (n *Navigator) Pose() camera.Pose { return n.rig.Pose() }

// Moving reports whether Advance would move the camera.
func (n *Navigator) Moving() bool { return n.thrusting || n.InFlight() || n.Ready() && n.rig.Moving() }

// InFlight reports whether the camera is on its way to a stop of a tour.
func (n *Navigator) InFlight() bool { return n.flight != nil }

// GoTo eases the camera to a scene's view.
func (n *Navigator) GoTo(view scene.Camera) {
	n.preset = &view
	n.flight = nil
	n.framed = view.Whole()
	n.frozen = false
}

// FlyTo takes the camera to a scene's view by a tour's flight.
func (n *Navigator) FlyTo(view scene.Camera, flight figure.Flight) {
	n.GoTo(view)
	n.flight = &flight
	n.flightSeconds = 0
}

// Reset goes to the opening view, or from there to the whole plot.
func (n *Navigator) Reset() {
	view := n.opening
	if n.preset != nil && reflect.DeepEqual(*n.preset, view) {
		view = view.OfWholePlot()
	}
	n.GoTo(view)
}

// ShowMap goes to the contour map, seen from the top.
func (n *Navigator) ShowMap() { n.GoTo(scene.TopView()) }

// Freeze keeps the surface where it is on the screen, even if the legend changes size, until the next orbit or resize.
func (n *Navigator) Freeze() { n.frozen = true }

// ToggleLookAround switches dragging between orbiting and looking around, and reports whether it now looks around.
func (n *Navigator) ToggleLookAround() bool {
	n.lookAround = !n.lookAround
	return n.lookAround
}

// Advance lets some time pass. Aim gives the pose of a scene's view in the layout. Thrust is the motion that the keys
// ask for: forward, to the right and up.
func (n *Navigator) Advance(
	layout figure.Layout, aim func(scene.Camera) camera.Pose, thrust mgl32.Vec3, seconds float32,
) {
	if layout.Figure != n.layout.Figure || layout.Unit != n.layout.Unit {
		n.frozen = false
	}
	n.layout = layout
	if n.preset != nil && (!n.frozen || n.InFlight()) {
		n.approach(aim(*n.preset), seconds)
	} else if n.framed && !n.frozen {
		n.fitPlot()
	}
	n.thrusting = thrust != mgl32.Vec3{}
	if n.thrusting {
		n.takeOver(false)
	}
	for ; seconds > 0; seconds -= timeSlice {
		slice := min(seconds, timeSlice)
		if n.thrusting {
			n.fly(thrust.Mul(slice))
		}
		n.rig.Advance(slice)
	}
}

// approach heads for the preset's pose.
func (n *Navigator) approach(goal camera.Pose, seconds float32) {
	n.telephoto = max(n.layout.Fit(goal).Lens.Telephoto, goal.Lens.Telephoto) // a flight keeps a long lens
	switch {
	case n.InFlight():
		n.flightSeconds += float64(seconds)
		pose, arrived := n.flight.Pose(n.layout.View(goal), n.flightSeconds)
		n.rig = camera.NewRig(pose, n.terrain.Ground)
		if arrived {
			n.flight = nil
		}
	case n.Ready():
		n.rig.GoTo(goal)
	default:
		n.rig = camera.NewRig(goal, n.terrain.Ground)
	}
}

// fitPlot heads for the whole plot, seen from the present direction.
func (n *Navigator) fitPlot() {
	pose := n.layout.Fit(n.rig.Goal())
	n.telephoto = pose.Lens.Telephoto
	n.rig.GoTo(pose)
}

// takeOver leaves the camera to the user, wherever it has got to.
func (n *Navigator) takeOver(stayFramed bool) {
	n.framed = n.framed && stayFramed
	n.preset = nil
	n.flight = nil
}

// fly slows near the surface, and widens the lens there so that the land around stays in view.
func (n *Navigator) fly(move mgl32.Vec3) {
	eye := n.rig.Goal().Eye()
	clearance := mgl32.Vec3{
		max(mgl32.Abs(eye[0])-1, 0),
		max(mgl32.Abs(eye[1])-1, 0),
		eye[2] - n.terrain.Ground(eye[0], eye[1]),
	}.Len()
	forward, sideways := 0.5+0.45*clearance, 0.4+0.1*clearance
	n.rig.Fly(forward*move[0], sideways*move[1], sideways*move[2])
	n.rig.SetTelephoto(min(n.telephoto, 0.4*clearance-1.4))
	if clearance < 0.3 && move[0] > 0 && n.rig.Goal().Elevation > 18 {
		n.rig.Look(0, -40*move[0]) // pull out of the dive
	}
}

// Camera returns where the camera is heading, as a scene would state it for a picture with another layout.
func (n *Navigator) Camera(f *figure.Figure, layout figure.Layout) scene.Camera {
	if n.preset != nil {
		return *n.preset
	}
	view := f.CameraOf(layout, n.goalView(), 4)
	if n.framed {
		return view.OfWholePlot()
	}
	return view
}

func (n *Navigator) goalView() camera.View { return n.layout.View(n.rig.Goal()) }

// Lost reports whether the user has moved the camera to where no part of the surface is in sight.
func (n *Navigator) Lost() bool {
	if n.framed {
		return false
	}
	const side = 12
	view := n.layout.View(n.rig.Pose())
	for i := range side * side {
		column, row := float32(i%side)+0.5, float32(i/side)+0.5
		pixel := mgl32.Vec2{view.Size[0] * column / side, view.Size[1] * row / side}
		if _, hit := n.terrain.Pick(view.Ray(pixel)); hit {
			return false
		}
	}
	return true
}

// Pick returns the point of the surface that a view shows at a pixel. If there is none, it returns the point there
// that is as far away as the camera's target.
func (n *Navigator) Pick(view camera.View, pixel mgl32.Vec2) (point mgl32.Vec3, hit bool) {
	ray := view.Ray(pixel)
	distance, hit := n.terrain.Pick(ray)
	if !hit {
		distance = view.Distance / view.Depth(ray.At(1))
	}
	return ray.At(distance), hit
}

// pivotOn makes the target as far away as the surface at a pixel, and returns that point.
func (n *Navigator) pivotOn(pixel mgl32.Vec2) mgl32.Vec3 {
	view := n.goalView()
	point, _ := n.Pick(view, pixel)
	n.rig.Pivot(view.Depth(point))
	return point
}

// BeginDrag prepares a drag: an orbit circles what is in the middle, and a pan holds what is under the pointer.
func (n *Navigator) BeginDrag(pixel mgl32.Vec2, panning bool) {
	n.frozen = false
	n.takeOver(!panning)
	if panning {
		n.pivotOn(pixel)
	} else if !n.framed {
		n.pivotOn(n.goalView().Centre())
	}
}

// Drag pans, looks around or orbits by some pixels.
func (n *Navigator) Drag(by mgl32.Vec2, panning bool) {
	view := n.goalView()
	n.takeOver(!panning && !n.lookAround)
	switch {
	case panning:
		by = by.Mul(view.Distance / view.Focal())
		n.rig.Pan(-by[0], by[1])
	case n.lookAround:
		by = by.Mul(mgl32.RadToDeg(2 / view.Focal()))
		n.rig.Look(-by[0], by[1])
	default:
		by = by.Mul(220 / view.Size[1])
		n.rig.Orbit(-by[0], by[1])
	}
}

// Zoom moves towards the surface at a pixel, by some notches of the wheel.
func (n *Navigator) Zoom(pixel mgl32.Vec2, notches float64) {
	n.takeOver(false)
	n.rig.Zoom(float32(math.Exp(-0.12*notches)), n.pivotOn(pixel))
}

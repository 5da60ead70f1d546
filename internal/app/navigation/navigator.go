// Package navigation turns drags, scrolling and the flying keys into camera moves over a terrain. Whatever the user
// does, the eye stays above the ground and the surface stays in the picture.
package navigation

import (
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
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
	land    land
	opening scene.Camera
	// The land is the first plot's terrain, until the user takes the camera over while pointing at another.
	first, pointed *plot.Terrain

	// preset is a scene's view that the camera is at or heading for. It is nil once the user has moved the camera.
	preset *scene.Camera
	// flight, if not nil, is a tour's way to the preset, and hop a short way to it or to a place that the user has
	// chosen. Either has been under way for elapsed seconds.
	flight  *figure.Flight
	hop     *hop
	elapsed float32
	// framed keeps the whole plot in the picture, until the user zooms, pans or flies.
	framed bool
	// frozen puts off reframing until the next orbit or resize.
	frozen bool
	// lookAround makes a drag turn the camera where it stands, and not orbit.
	lookAround bool
	// grip is the point that a pan holds.
	grip grip
	// glider flies the camera while thrusting, which is while a flying key is down.
	glider    glider
	thrusting bool
	// judged is the last goal that keepSurfaceInSight has looked at.
	judged outlook
	// footing is that of the goal in the last frame.
	footing footing
}

// outlook is all that decides how much of the surface is in the picture.
type outlook struct {
	view   camera.View
	room   draw.Rect
	levels *float32
}

// Open starts afresh, on the opening view of a terrain.
func (n *Navigator) Open(terrain *plot.Terrain, opening scene.Camera) {
	*n = Navigator{
		land: land{terrain: terrain}, opening: opening, first: terrain, pointed: terrain, lookAround: n.lookAround,
	}
	n.GoTo(opening)
}

// PointAt says over which of several plots the user's next move is made.
func (n *Navigator) PointAt(terrain *plot.Terrain) { n.pointed = terrain }

func (n *Navigator) moveOver(terrain *plot.Terrain) {
	if terrain != n.land.terrain {
		n.land.terrain = terrain
		n.footing = footing{}
	}
}

// SetOpening changes the view that Reset goes to.
func (n *Navigator) SetOpening(view scene.Camera) { n.opening = view }

// Ready reports whether the camera has a pose.
func (n *Navigator) Ready() bool { return n.rig != nil }

// Pose returns where the camera is. The navigator must be Ready.
func (n *Navigator) Pose() camera.Pose { return n.land.terrain.Lifted(n.rig.Pose()) }

// Moving reports whether Advance would move the camera.
func (n *Navigator) Moving() bool {
	return n.thrusting || n.hop != nil || n.InFlight() || n.Ready() && n.rig.Moving()
}

// InFlight reports whether the camera is on its way to a stop of a tour.
func (n *Navigator) InFlight() bool { return n.flight != nil }

// Preset returns the scene's view that the camera is at or heading for, unless the user has since moved it.
func (n *Navigator) Preset() (view scene.Camera, found bool) {
	if n.preset == nil {
		return scene.Camera{}, false
	}
	return *n.preset, true
}

// GoTo eases the camera to a scene's view.
func (n *Navigator) GoTo(view scene.Camera) {
	n.moveOver(n.first)
	n.preset = &view
	n.flight = nil
	n.hop = nil
	n.framed = view.Whole()
	n.frozen = false
}

// FlyTo takes the camera to a scene's view by a tour's flight.
func (n *Navigator) FlyTo(view scene.Camera, flight figure.Flight) {
	n.GoTo(view)
	n.flight = &flight
	n.elapsed = 0
}

// Reset goes to the opening view, or from there to the whole plot.
func (n *Navigator) Reset() {
	view := n.opening
	if n.preset != nil && reflect.DeepEqual(*n.preset, view) {
		view = Overview(view)
	}
	n.GoTo(view)
}

// Overview returns the view of the whole plot from a view's direction. A close view may be level or look upwards, so
// it also rises far enough to look down on the surface.
func Overview(view scene.Camera) scene.Camera {
	const leastElevation = 30
	whole := view.OfWholePlot()
	if view.Target != nil {
		whole.Elevation = max(whole.Elevation, leastElevation)
	}
	return whole
}

// ShowMap goes to the contour map, seen from the top.
func (n *Navigator) ShowMap() { n.GoTo(scene.TopView()) }

// Freeze keeps the surface where it is on the screen, even if the legend changes size, until the next orbit or resize.
func (n *Navigator) Freeze() { n.frozen = true }

// Advance lets some time pass. Aim gives the pose of a scene's view in the layout. Thrust is the motion that the keys
// ask for: forward, to the right and up.
func (n *Navigator) Advance(
	layout figure.Layout, aim func(scene.Camera) camera.Pose, thrust mgl32.Vec3, seconds float32,
) {
	if layout.Figure != n.land.layout.Figure || layout.Unit != n.land.layout.Unit {
		n.frozen = false
	}
	n.land.layout = layout
	n.elapsed += seconds
	switch {
	case n.preset != nil && (!n.frozen || n.InFlight() || n.preset.Follow):
		n.approach(aim(*n.preset))
	case n.hop != nil:
		n.continueHop()
	case n.framed && !n.frozen:
		n.rig.GoTo(layout.Fit(n.rig.Goal()))
	case n.free():
		n.keepPlace()
	}

	n.takeThrust(thrust)
	for ; seconds > 0; seconds -= timeSlice {
		slice := min(seconds, timeSlice)
		if n.thrusting {
			n.rig.GoTo(n.glider.advance(n.land, n.rig.Goal(), thrust, slice))
		}
		n.rig.Advance(slice)
	}
	if n.free() {
		n.keepSurfaceInSight()
	}
	n.footing = n.land.footing(n.rig.Goal())
}

// keepPlace has a close view stay with its place when an edit changes the ranges or the height's scale. The surface
// moves at once, and so does the camera.
func (n *Navigator) keepPlace() {
	if pose, moved := n.land.relocated(n.rig.Goal(), n.footing); moved {
		n.rig = camera.NewRig(pose, nil)
	}
}

// approach heads for the preset's pose.
func (n *Navigator) approach(goal camera.Pose) {
	switch {
	case n.InFlight():
		pose, arrived := n.flight.Pose(n.land.layout.View(goal), float64(n.elapsed))
		n.rig = camera.NewRig(n.land.terrain.Clearing(pose), nil)
		if arrived {
			n.flight = nil
		}
	case n.hop != nil:
		n.hop.to = goal
		n.continueHop()
	case n.Ready():
		n.rig.GoTo(goal)
	default:
		n.rig = camera.NewRig(goal, nil)
	}
}

// takeThrust hands the camera to the glider when a flying key goes down.
func (n *Navigator) takeThrust(thrust mgl32.Vec3) {
	gliding := n.thrusting && n.free()
	n.thrusting = thrust != mgl32.Vec3{}
	if n.thrusting && !gliding {
		n.takeOver(false)
		n.rig.GoTo(n.land.anchored(n.rig.Goal()))
		n.glider.levelOut()
	}
}

// free reports whether the camera stays where the user puts it.
func (n *Navigator) free() bool { return n.preset == nil && n.hop == nil && !n.framed }

// keepSurfaceInSight backs away from a view that has lost the surface, as it may by a flight over a hole, an edit or
// a resize. The last resort is the whole plot.
func (n *Navigator) keepSurfaceInSight() {
	present := outlook{view: n.goalView(), room: n.land.layout.Room(), levels: &n.land.terrain.Levels[0]}
	if present == n.judged {
		return
	}
	n.judged = present
	pose, found := n.land.backedAway(n.land.terrain.Lifted(n.rig.Goal()))
	if !found {
		pose.Elevation = max(pose.Elevation, glideElevation)
		pose = n.land.layout.Fit(pose)
		n.framed = true
	}
	n.rig.GoTo(pose)
}

// takeOver drops whatever the camera was doing by itself.
func (n *Navigator) takeOver(stayFramed bool) {
	if n.preset != nil && n.Ready() {
		n.glider.chosenSpan = n.land.layout.Span(n.rig.Goal())
	}
	n.moveOver(n.pointed)
	n.framed = n.framed && stayFramed
	n.preset = nil
	n.flight = nil
	n.hop = nil
}

// Camera returns where the camera is heading, as a scene would state it for a picture with another layout.
func (n *Navigator) Camera(f *figure.Figure, layout figure.Layout) scene.Camera {
	if n.preset != nil {
		return *n.preset
	}
	goal := n.goalView()
	if n.hop != nil {
		goal = n.land.layout.View(n.hop.to)
	}
	view := f.CameraOf(layout, goal, 4)
	if n.framed {
		return view.OfWholePlot()
	}
	return view
}

func (n *Navigator) goalView() camera.View { return n.land.layout.View(n.rig.Goal()) }

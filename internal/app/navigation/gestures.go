package navigation

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/app/input"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// grip is a point of the surface that is being dragged: where it is on the screen, and how far away.
type grip struct {
	pixel mgl32.Vec2
	depth float32
}

// ToggleLookAround switches dragging between orbiting and looking around, and reports whether it now looks around.
func (n *Navigator) ToggleLookAround() bool {
	n.lookAround = !n.lookAround
	return n.lookAround
}

// BeginDrag prepares a drag: an orbit circles what is in the middle, and a pan holds what is under the pointer.
func (n *Navigator) BeginDrag(pixel mgl32.Vec2, panning bool) {
	n.frozen = false
	n.takeOver(!panning)
	if n.framed {
		return
	}
	n.rig.GoTo(n.land.anchored(n.rig.Goal()))
	view := n.goalView()
	n.grip = grip{pixel: pixel, depth: view.Depth(n.land.nearest(view, pixel))}
}

// Drag pans, looks around or orbits by some pixels.
func (n *Navigator) Drag(by mgl32.Vec2, panning bool) {
	// A drag goes in short strides, so that one which is too long still gets as far as it may.
	const stride = 1.0 / 40
	n.takeOver(!panning && !n.lookAround)
	strides := 1 + int(min(by.Len()/(stride*n.goalView().Size.Len()), 1/stride))
	by = by.Mul(1 / float32(strides))
	for range strides {
		switch {
		case panning:
			n.pan(by)
		case n.lookAround:
			n.look(by)
		default:
			n.orbit(by)
		}
	}
}

// try heads for a pose unless it shows too little, and reports whether it does so.
func (n *Navigator) try(pose camera.Pose) bool {
	if !n.land.showsEnough(pose) {
		return false
	}
	n.rig.GoTo(pose)
	return true
}

// pan slides the camera level with the floor, so that the grip stays under the pointer. Where the line of sight is
// too nearly level for that, it slides along the screen.
func (n *Navigator) pan(by mgl32.Vec2) {
	const leastDip = 0.2
	view := n.goalView()
	held := pointAt(view, n.grip.pixel, n.grip.depth)
	n.grip.pixel = n.grip.pixel.Add(by)
	under := pointAt(view, n.grip.pixel, n.grip.depth)
	if sight := view.Ray(n.grip.pixel).Direction; sight[2] < -leastDip {
		under = under.Add(sight.Mul((held[2] - under[2]) / sight[2]))
	}
	pose := n.land.terrain.LiftedOver(view.Moved(held.Sub(under)), clearShare)
	if depth := pose.Depth(held); depth > pose.Near() && n.try(pose) {
		n.grip.depth = depth
	}
}

// pointAt returns the point that a view shows at a pixel and a depth.
func pointAt(view camera.View, pixel mgl32.Vec2, depth float32) mgl32.Vec3 {
	ray := view.Ray(pixel)
	_, _, back := view.Axes()
	return ray.At(-depth / ray.Direction.Dot(back))
}

func (n *Navigator) look(by mgl32.Vec2) {
	view := n.goalView()
	by = by.Mul(mgl32.RadToDeg(2 / view.Focal()))
	trial := camera.NewRig(view.Pose, nil)
	trial.Look(-by[0], by[1])
	n.try(trial.Goal())
}

func (n *Navigator) orbit(by mgl32.Vec2) {
	by = by.Mul(220 / n.goalView().Size[1])
	n.rig.Orbit(-by[0], by[1])
	if !n.framed {
		n.rig.GoTo(n.land.overlooking(n.rig.Goal()))
	}
}

// Zoom moves towards the surface at a pixel, by some notches of the wheel. During a ride it moves towards the ball.
func (n *Navigator) Zoom(pixel mgl32.Vec2, notches float64) {
	factor := float32(math.Exp(-input.NotchZoom * min(max(notches, -50), 50)))
	if n.preset != nil && n.preset.Follow {
		zoom := notation.Round(cmp.Or(n.preset.Zoom, 1)/float64(factor), 3)
		n.preset.Zoom = min(max(zoom, scene.LeastRideZoom), scene.MostRideZoom)
		return
	}
	n.takeOver(false)
	view := n.goalView()
	anchor := n.land.nearest(view, pixel)
	pose := view.Pivoted(view.Depth(anchor))
	factor = n.land.zoomWithinLimits(pose, factor)
	if !n.try(n.zoomed(pose, factor, anchor)) && factor > 1 {
		// Backing away from the plot's middle brings more of it into the picture.
		n.try(n.zoomed(pose, factor, pose.Target))
	}
	n.glider.chosenSpan = n.land.layout.Span(n.rig.Goal())
}

// zoomed scales a pose's distance from an anchor, which keeps its place on the screen unless a hill is in the way.
func (n *Navigator) zoomed(pose camera.Pose, factor float32, anchor mgl32.Vec3) camera.Pose {
	trial := camera.NewRig(pose, nil)
	trial.Zoom(factor, anchor)
	if factor > 1 {
		return n.land.overlooking(trial.Goal())
	}
	return n.land.terrain.Lifted(trial.Goal())
}

package navigation

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

const hopSeconds = 1.2

// hop is a short flight, over any hills on the way.
type hop struct{ from, to camera.Pose }

// Glide has the camera take its time over the way to the preset, whose pose may move meanwhile.
func (n *Navigator) Glide() {
	if n.Ready() && n.preset != nil && !n.InFlight() {
		n.frozen = false
		n.beginHop(n.rig.Goal())
	}
}

func (n *Navigator) beginHop(to camera.Pose) {
	n.hop = &hop{from: n.Pose(), to: to}
	n.elapsed = 0
}

// FlyOver flies to a place in the box. It looks at the surface there from the present direction, and from no further
// away than a glide would.
func (n *Navigator) FlyOver(place mgl32.Vec2) {
	n.takeOver(false)
	to := n.land.anchored(n.Pose())
	to.Target = place.Vec3(n.land.height(place, to.Target[2]))
	to.Distance *= min(n.glider.cruise(n.land)/n.land.layout.Span(to), 1)
	to.Elevation = max(to.Elevation, glideElevation)
	to = n.land.overlooking(to)
	if backed, found := n.land.backedAway(to); found {
		to = backed
	}
	n.beginHop(to)
}

func (n *Navigator) continueHop() {
	pose := n.hop.to
	if n.elapsed < hopSeconds {
		pose = n.land.terrain.Clearing(camera.Swoop(n.hop.from, pose, camera.Ease(n.elapsed/hopSeconds)))
	} else {
		n.hop = nil
	}
	n.rig.GoTo(pose)
}

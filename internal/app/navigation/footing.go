package navigation

import (
	"errorscape/camera"
	"errorscape/internal/plot"
)

// closeZoom is the zoom from which a view is of a place on the surface, and not of the plot.
const closeZoom = 2

// footing records where on the surface a pose looks, so that it can be found again after an edit of the scales.
type footing struct {
	box plot.Box
	// ground is the height of the surface under the pose's target.
	ground float32
}

func (l land) footing(pose camera.Pose) footing {
	return footing{box: l.terrain.Box, ground: l.height(pose.Target.Vec2(), pose.Target[2])}
}

// relocated moves a close pose to the same x and y, and the same height over the surface, after the box has changed.
// It reports false if there is no need, or if the plot no longer has that place.
func (l land) relocated(pose camera.Pose, before footing) (moved camera.Pose, found bool) {
	if before == (footing{}) || before.box == l.terrain.Box || l.layout.Zoom(pose) < closeZoom {
		return pose, false
	}
	x, y := before.box.Locate(pose.Target)
	place := l.terrain.Place(plot.Point{X: x, Y: y}).Vec2()
	rise := l.height(place, before.ground) - before.ground
	pose.Target = place.Vec3(pose.Target[2] + rise)
	return pose, inPlot(l.terrain.Shares(place))
}

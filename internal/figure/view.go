package figure

import (
	"errorscape/camera"
)

// view returns the camera for a frame whose surface the plot already has. A free pose is given for the first plot, and
// so is a scene's aim, since several plots have one camera. Only in a ride does each follow its own ball.
func (l *plotLayout) view(frame Frame, first *plotLayout) camera.View {
	pose := frame.Pose
	switch {
	case l.plot.isCurve():
		return camera.View{}
	case !frame.Framed:
	case l.plot.rides(frame):
		return l.framing.View(l.ridePose(frame))
	case frame.Aim.Whole():
		pose = first.framing.Fit(frame.Pose)
	default:
		pose = first.plot.aimed(first.framing, first.pattern, frame)
	}
	if l.cell == nil {
		return l.framing.View(pose)
	}
	pose = l.plot.Terrain.Lifted(l.framing.following(first.framing, pose))
	if l != first && frame.Riding > 0 && len(l.content.Paths) > 0 {
		pose = l.plot.Terrain.Clearing(camera.Swoop(pose, l.ridePose(frame), camera.Ease(frame.Riding)))
	}
	return l.framing.View(pose)
}

package figure

import (
	"errorscape/camera"
)

// view returns the camera for a frame whose surface the plot already has. A free pose is relative to the leader.
func (l *plotLayout) view(frame Frame, leader Framing) camera.View {
	switch {
	case l.plot.isCurve():
		return camera.View{}
	case !frame.Framed:
		return l.framing.View(l.framing.following(leader, frame.Pose))
	case l.plot.rides(frame):
		return l.framing.View(l.ridePose(frame))
	case frame.Aim.Whole():
		return l.framing.View(l.framing.Fit(frame.Pose))
	}
	return l.framing.View(l.plot.aimed(l.framing, l.pattern, frame))
}

package sequence

import (
	"errorscape/camera"
	"errorscape/internal/loaded"
)

const (
	orbitSeconds = 12
	// cameraDigits is enough for a moving camera not to tremble.
	cameraDigits = 6
)

// Hold repeats the scene's own picture for as long as an orbit takes.
func (p *Planner) Hold(pace Pace) Sequence {
	return Sequence{Count: pace.frames(orbitSeconds), At: func(int) loaded.Scene { return p.whole }}
}

// Orbit has the camera circle once while a sequence runs. It stops a frame short, so that it loops smoothly.
// In place of a ride it circles the whole plot.
func (p *Planner) Orbit(inner Sequence) (Sequence, error) {
	first := inner.At(0)
	if first.Camera.Follow {
		first.Camera = first.Camera.OfWholePlot()
	}
	frame, err := p.stage(first)
	if err != nil {
		return Sequence{}, err
	}
	layout := p.figure.Arrange(frame)
	poseAt := layout.Turntable(frame.Pose.Elevation, frame.Aim)
	if frame.Aim.Closer() {
		aimed, err := p.figure.AimedAsDrawn(layout, frame)
		if err != nil {
			return Sequence{}, err
		}
		poseAt = func(azimuth float32) camera.Pose {
			aimed.Azimuth = azimuth
			return aimed
		}
	}
	at := func(index int) loaded.Scene {
		azimuth := frame.Pose.Azimuth + 360*float32(index)/float32(inner.Count)
		s := inner.At(index)
		s.Picture.FixedCorners = true
		s.Camera = p.figure.CameraOf(layout, layout.View(poseAt(azimuth)), cameraDigits)
		return s
	}
	return Sequence{Count: inner.Count, At: at}, nil
}

package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Between returns the pose a share of the way from one to another, the short way round.
func Between(from, to Pose, share float32) Pose {
	to.Azimuth -= 360 * float32(math.Round(float64(to.Azimuth-from.Azimuth)/360))
	return mix(from, to, share)
}

func mix(from, to Pose, share float32) Pose {
	return Pose{
		Target:    from.Target.Add(to.Target.Sub(from.Target).Mul(share)),
		Azimuth:   from.Azimuth + (to.Azimuth-from.Azimuth)*share,
		Elevation: from.Elevation + (to.Elevation-from.Elevation)*share,
		// By ratio, as the focal length goes, so that a change of lens does not make the subject pulse.
		Distance: from.Distance * float32(math.Pow(float64(to.Distance/from.Distance), float64(share))),
		Lens: Lens{
			Shift:     from.Lens.Shift.Add(to.Lens.Shift.Sub(from.Lens.Shift).Mul(share)),
			Telephoto: from.Lens.Telephoto + (to.Lens.Telephoto-from.Lens.Telephoto)*share,
		},
	}
}

// Ease turns a share of a flight's time into a share of its way, so that it starts and ends without a jolt.
func Ease(share float32) float32 {
	t := mgl32.Clamp(share, 0, 1)
	return t * t * t * (10 + t*(6*t-15))
}

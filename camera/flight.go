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

// zoomTowards is mix, but Target moves in step with Distance. The anchor of a zoom then keeps its place on screen.
func zoomTowards(from, to Pose, share float32) Pose {
	pose := mix(from, to, share)
	if growth := math.Log(float64(to.Distance) / float64(from.Distance)); growth != 0 {
		along := math.Expm1(growth*float64(share)) / math.Expm1(growth)
		pose.Target = from.Target.Add(to.Target.Sub(from.Target).Mul(float32(along)))
	}
	return pose
}

// Swoop is [Between] for poses of any magnification. It backs away to cross a gap that is wide for their distances,
// so that the picture flows at one speed all the way. See van Wijk and Nuij, "Smooth and efficient zooming and
// panning", 2003.
func Swoop(from, to Pose, share float32) Pose {
	pose := Between(from, to, share)
	way := to.Target.Sub(from.Target)
	start, end := float64(from.Distance), float64(to.Distance)
	gap := 2 * float64(way.Len()) // times the paper's ρ²
	if gap < 1e-6*min(start, end) {
		return pose
	}
	first := -math.Asinh((end*end - start*start + gap*gap) / (2 * start * gap))
	last := -math.Asinh((end*end - start*start - gap*gap) / (2 * end * gap))
	gone := (last - first) * float64(share)
	pose.Target = from.Target.Add(way.Mul(float32(start / gap * math.Sinh(gone) / math.Cosh(first+gone))))
	pose.Distance = float32(start * math.Cosh(first) / math.Cosh(first+gone))
	return pose
}

// Ease turns a share of a flight's time into a share of its way, so that it starts and ends without a jolt.
func Ease(share float32) float32 {
	t := mgl32.Clamp(share, 0, 1)
	return t * t * t * (10 + t*(6*t-15))
}

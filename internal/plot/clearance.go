package plot

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// clearance is how far the eye of a pose with some distance keeps from the surface. It is at least twice the depth of
// the near clipping plane.
func clearance(distance float32) float32 { return min(0.04, distance/25) }

// solid returns the height of what an eye may not enter. A hole is as low as the floor. Around the box it slopes down
// to the floor, so that a camera flying in is lifted onto the surface, not under it.
func (t *Terrain) solid(x, y float32) float32 {
	outside := max(mgl32.Abs(x)-t.Half[0], mgl32.Abs(y)-t.Half[1], 0)
	if above := min(t.Elevation(x, y), t.Ceiling()) - outside; above > 0 {
		return above
	}
	return 0
}

// Ground returns the lowest that the eye of a pose with some distance may be. It keeps clear of a cliff beside it too.
func (t *Terrain) Ground(x, y, distance float32) float32 {
	gap := clearance(distance)
	aside := 0.75 * gap
	beside := max(t.solid(x-aside, y), t.solid(x+aside, y), t.solid(x, y-aside), t.solid(x, y+aside))
	return max(t.solid(x, y)+gap, beside)
}

// eyeDepth returns how far a pose's eye is under the [Terrain.Ground].
func (t *Terrain) eyeDepth(pose camera.Pose) float32 {
	eye := pose.Eye()
	return t.Ground(eye[0], eye[1], pose.Distance) - eye[2]
}

// sightDepth returns how far under the ground the line of sight goes, on a share of its way from the eye to the target.
func (t *Terrain) sightDepth(share float32) func(camera.Pose) float32 {
	samples := int(12 * share)
	return func(pose camera.Pose) float32 {
		eye, depth := pose.Eye(), t.eyeDepth(pose)
		for i := range samples {
			at := eye.Add(pose.Target.Sub(eye).Mul(share * float32(i+1) / float32(samples)))
			depth = max(depth, t.solid(at[0], at[1])-at[2])
		}
		return depth
	}
}

// Lifted moves a pose straight up until its eye is clear of the ground.
func (t *Terrain) Lifted(pose camera.Pose) camera.Pose { return lifted(pose, t.eyeDepth) }

// LiftedOver moves a pose straight up until its line of sight is clear for a share of the way to its target.
func (t *Terrain) LiftedOver(pose camera.Pose, share float32) camera.Pose {
	return lifted(pose, t.sightDepth(share))
}

// Clearing swings a pose up about its target until its eye is clear of the ground.
func (t *Terrain) Clearing(pose camera.Pose) camera.Pose { return swungUp(pose, t.eyeDepth) }

// Overlooking swings a pose up about its target until its line of sight is clear for a share of the way there.
func (t *Terrain) Overlooking(pose camera.Pose, share float32) camera.Pose {
	return swungUp(pose, t.sightDepth(share))
}

func lifted(pose camera.Pose, depth func(camera.Pose) float32) camera.Pose {
	return pose.Moved(mgl32.Vec3{0, 0, max(depth(pose), 0)})
}

// swungUp raises a pose's elevation until it has no depth. If no elevation will do, it lifts the pose instead.
func swungUp(pose camera.Pose, depth func(camera.Pose) float32) camera.Pose {
	// steepest stops short of the elevations at which a plot turns into a map.
	const steepest = 84
	buried := func(elevation float32) bool {
		swung := pose
		swung.Elevation = elevation
		return depth(swung) > 0
	}
	low, high := pose.Elevation, pose.Elevation
	for step := float32(0.25); buried(high); step = min(2*step, 8) {
		if high >= steepest {
			return lifted(pose, depth)
		}
		low = high
		high = min(high+step, steepest)
	}
	for high-low > 0.002 {
		if middle := (low + high) / 2; buried(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	pose.Elevation = high
	return pose
}

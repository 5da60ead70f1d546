// Package chase plans a camera that rides behind a ball. It sees the whole run beforehand, so the camera can start
// to turn or climb before it has to, and its pose depends on the time alone.
//
// The plan has five curves, each chosen in turn and smoothed over time:
//
//  1. The target is the ball's course, without its zigzags and spirals.
//  2. The azimuth weighs being behind the ball against hills in the way and a view of nothing (heading.go).
//  3. The distance is enough for the ball to stay near the target in the picture, and for a pit to show its rim.
//  4. The pan moves the target sideways, so that by an edge of the plot the picture has more land than sky.
//  5. The elevation is enough to see the ball over the ground, and if possible the land ahead of it (sight.go).
//
// Lengths are in the units of the plot's box, and angles in degrees.
package chase

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// The ball stays within so many focal lengths of the target in the picture: to either side, and above or below.
const (
	SpreadAcross = 0.5
	SpreadUp     = 0.3
)

const (
	samplesPerSecond = 20
	// usualDistance is that from a ball which goes steadily, at a zoom of 1.
	usualDistance = 0.7
	// Each curve is averaged over so many seconds before and after.
	targetSeconds    = 1.8
	distanceSeconds  = 2.2
	azimuthSeconds   = 2.5
	elevationSeconds = 1.8
)

// Ground gives the height of a surface at a place. It is NaN in a hole.
type Ground func(place mgl32.Vec2) float32

// Run is a ball's way over a surface. Its functions take a fraction of its time, and are called in rising order.
type Run struct {
	Seconds float64
	// Half is the surface's reach from the origin, in x and in y.
	Half mgl32.Vec2
	// Ball reports false while the ball is nowhere in the plot.
	Ball   func(fraction float64) (position mgl32.Vec3, shown bool)
	Ground func(fraction float64) Ground
}

// Plan is the camera's way. It is immutable.
type Plan struct {
	// poses are evenly spaced in time. There are at least two.
	poses []camera.Pose
}

// sample is one moment of a run, and as much of the camera as has been planned for it.
type sample struct {
	ball    mgl32.Vec3
	terrain terrain
	// way is where the target is heading; see [wayAhead].
	way mgl32.Vec2
	camera.Pose
}

// NewPlan plans a ride. A zoom above 1 brings the camera closer, as far as the ball's swerves allow.
func NewPlan(run Run, zoom float64) *Plan {
	samples := run.samples()
	planTargets(samples, zoom)
	planAzimuths(samples)
	planDistances(samples, zoom)
	planPans(samples)
	planElevations(samples)

	plan := &Plan{}
	for _, s := range samples {
		plan.poses = append(plan.poses, s.Pose)
	}
	return plan
}

// Pose returns the camera at a fraction of the run's time. Its lens is left to the caller.
func (p *Plan) Pose(fraction float64) camera.Pose {
	position := min(max(fraction, 0), 1) * float64(len(p.poses)-1)
	before := min(int(position), len(p.poses)-2)
	return camera.Between(p.poses[before], p.poses[before+1], float32(position-float64(before)))
}

// samples has a ball that is not shown wait where it was last seen, or else where it will first be, or else in the
// middle of the plot.
func (r Run) samples() []sample {
	samples := make([]sample, max(int(r.Seconds*samplesPerSecond), 1)+1)
	var lastSeen mgl32.Vec3
	seen := false
	for i := range samples {
		fraction := float64(i) / float64(len(samples)-1)
		samples[i].terrain = terrain{ground: r.Ground(fraction), half: r.Half}
		if position, shown := r.Ball(fraction); shown {
			if !seen {
				for earlier := range i {
					samples[earlier].ball = position
				}
			}
			lastSeen, seen = position, true
		}
		samples[i].ball = lastSeen
	}
	for i, s := range samples { // a ball under the surface is watched through the ground above it
		samples[i].ball[2] = max(s.ball[2], s.terrain.height(s.ball.Vec2()))
	}
	return samples
}

func planTargets(samples []sample, zoom float64) {
	seconds := targetSeconds / math.Sqrt(zoom) // a close camera has to keep up more closely
	for axis := range 3 {
		course := curveOf(samples, func(s sample) float32 { return s.ball[axis] })
		for i, value := range course.smoothed(seconds) {
			samples[i].Target[axis] = value
		}
	}
	for i := range samples {
		samples[i].way = wayAhead(samples[i:])
	}
}

func planDistances(samples []sample, zoom float64) {
	// The camera is twice as far from a pit whose walls are so many degrees steeper than the usual elevation.
	// Near the plot's edge it backs away less, since that would mostly show what is beyond the edge.
	const doublingClimb = 40
	least := curveOf(samples, func(s sample) float32 {
		backing := s.leastClimb() / doublingClimb * (1 - s.voidAround())
		forLand := float32(usualDistance/zoom) * (1 + backing)
		return max(forLand, s.distanceForBall())
	})
	for i, distance := range least.envelope(distanceSeconds) {
		samples[i].Distance = distance
	}
}

// ballOffset returns how far the ball is from the target: to the side, and in the other two directions together.
func (s sample) ballOffset() (across, upOrNearer float32) {
	right, _, _ := s.Axes()
	offset := s.ball.Sub(s.Target)
	across = offset.Dot(right)
	return mgl32.Abs(across), offset.Sub(right.Mul(across)).Len()
}

// distanceForBall returns one that keeps the ball within the spreads, whatever the elevation will be.
func (s sample) distanceForBall() float32 {
	across, upOrNearer := s.ballOffset()
	return max(upOrNearer+across/SpreadAcross, upOrNearer/float32(math.Sin(math.Atan(SpreadUp))))
}

// planPans moves each target towards the side that has more land, by a share of what the ball's spread leaves.
func planPans(samples []sample) {
	// The pan fades between two climbs, in degrees, or the camera could not look down into a pit.
	const freeClimb, mostClimb = 28, 48
	shortfall := curveOf(samples, func(s sample) float32 {
		across, upOrNearer := s.ballOffset()
		openness := mgl32.Clamp((mostClimb-s.climb(s.Azimuth))/(mostClimb-freeClimb), 0, 1)
		return openness * (across - SpreadAcross*(s.Distance-upOrNearer))
	}).envelope(distanceSeconds)
	rightwards := curveOf(samples, func(s sample) float32 {
		lean := s.void(s.Target, s.Azimuth-90, s.Distance) - s.void(s.Target, s.Azimuth+90, s.Distance)
		return mgl32.Clamp(1.5*lean, -1, 1)
	}).smoothed(azimuthSeconds)
	for i, s := range samples {
		right, _, _ := s.Axes()
		samples[i].Target = s.Target.Add(right.Mul(-shortfall[i] * rightwards[i]))
	}
}

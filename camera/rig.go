package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// easeSeconds is the time in which the pose covers 63% of the way to its goal.
	easeSeconds = 0.07
	// lowestOrbit keeps an orbit above the horizon.
	lowestOrbit = 2
	minDistance = 1e-4
	// roundingGap is the gap at which float32 may stop a pose from coming nearer to its goal.
	roundingGap = 4e-6
	// reach is how far from the origin the eye may go, unless its lens is long.
	reach = 40
)

func (l Lens) reach() float32 { return reach * float32(math.Exp2(float64(max(l.Telephoto, 0)))) }

// Rig moves a camera. Each gesture changes a goal at once, and [Rig.Advance]
// eases the pose after it, in the same time at any frame rate.
type Rig struct {
	pose, goal Pose
	ground     func(x, y float32) float32
}

// NewRig starts at rest in pose. The eye never goes below ground, which may be nil.
func NewRig(pose Pose, ground func(x, y float32) float32) *Rig {
	r := &Rig{ground: ground}
	r.goal = r.confine(pose)
	r.pose = r.goal
	return r
}

// Pose returns the pose to draw now.
func (r *Rig) Pose() Pose { return r.pose }

// Goal returns the pose that the rig is heading for.
func (r *Rig) Goal() Pose { return r.goal }

// Moving reports whether the pose has yet to reach the goal.
func (r *Rig) Moving() bool { return r.pose != r.goal }

// GoTo heads for pose, the short way round.
func (r *Rig) GoTo(pose Pose) {
	r.pose.Azimuth += 360 * float32(math.Round(float64(pose.Azimuth-r.goal.Azimuth)/360))
	r.goal = r.confine(pose)
}

// Orbit circles the target, stopping at the top and above the horizon.
func (r *Rig) Orbit(azimuth, elevation float32) {
	goal := r.goal
	goal.Azimuth += azimuth
	goal.Elevation = mgl32.Clamp(goal.Elevation+elevation, min(lowestOrbit, goal.Elevation), 90)
	r.goal = r.confine(goal)
}

// Look turns the camera where it stands.
func (r *Rig) Look(azimuth, elevation float32) {
	eye := r.goal.Eye()
	r.goal.Azimuth += azimuth
	r.goal.Elevation = mgl32.Clamp(r.goal.Elevation+elevation, -80, 90)
	r.goal = r.goal.Moved(eye.Sub(r.goal.Eye()))
}

// Pan slides the camera along the screen's axes, in world units.
func (r *Rig) Pan(rightward, upward float32) {
	right, up, _ := r.goal.Axes()
	r.goal = r.confine(r.goal.Moved(right.Mul(rightward).Add(up.Mul(upward))))
}

// Fly moves along the line of sight, to the right, and straight up.
func (r *Rig) Fly(forward, rightward, upward float32) {
	right, _, back := r.goal.Axes()
	r.goal = r.confine(r.goal.Moved(right.Mul(rightward).Sub(back.Mul(forward)).Add(mgl32.Vec3{0, 0, upward})))
}

// Zoom scales the distance to anchor by factor. Anchor keeps its place on screen.
func (r *Rig) Zoom(factor float32, anchor mgl32.Vec3) {
	goal := r.goal
	factor = mgl32.Clamp(goal.Distance*factor, minDistance, 0.9*goal.Lens.reach()) / goal.Distance
	goal.Target = anchor.Add(goal.Target.Sub(anchor).Mul(factor))
	goal.Distance *= factor
	r.goal = r.confine(goal)
}

// SetTelephoto heads for another focal length; see [Lens].
func (r *Rig) SetTelephoto(telephoto float32) { r.goal.Lens.Telephoto = telephoto }

// Pivot slides the target along the line of sight, which changes what an orbit
// circles and leaves the picture as it is.
func (r *Rig) Pivot(distance float32) {
	distance = max(distance, minDistance)
	for _, pose := range []*Pose{&r.pose, &r.goal} {
		_, _, back := pose.Axes()
		pose.Target = pose.Target.Add(back.Mul(pose.Distance - distance))
		pose.Distance = distance
	}
}

// Advance lets seconds pass.
func (r *Rig) Advance(seconds float32) {
	share := 1 - float32(math.Exp(-float64(seconds)/easeSeconds))
	to := r.goal
	r.pose = r.confine(zoomTowards(r.pose, to, share))
	// Within a fraction of a pixel it has arrived, so that drawing can stop.
	apart := r.pose.Eye().Sub(to.Eye()).Len() + r.pose.Target.Sub(to.Target).Len()
	gap := max(apart-roundingGap, 0)/to.Distance +
		r.pose.Lens.Shift.Sub(to.Lens.Shift).Len() + mgl32.Abs(r.pose.Lens.Telephoto-to.Lens.Telephoto)
	if gap < 3e-4 {
		r.pose = to
	}
}

// confine keeps a pose's eye within reach and above the ground.
func (r *Rig) confine(pose Pose) Pose {
	eye := pose.Eye()
	allowed := eye
	if eye.Len() > pose.Lens.reach() {
		allowed = eye.Mul(pose.Lens.reach() / eye.Len())
	}
	if r.ground != nil {
		allowed[2] = max(allowed[2], r.ground(allowed[0], allowed[1]))
	}
	return pose.Moved(allowed.Sub(eye))
}

package plot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// fineStride is about half a cell of the usual grid.
const fineStride = 0.004

// Pick finds how far along a ray the surface is first met.
func (t *Terrain) Pick(ray camera.Ray) (distance float32, hit bool) {
	return t.march(ray, math.Inf(1), fineStride, t.closeClearance)
}

// Glimpse is a quicker [Terrain.Pick], which may pass through a narrow peak.
func (t *Terrain) Glimpse(ray camera.Ray) (distance float32, hit bool) {
	return t.march(ray, math.Inf(1), 10*fineStride, t.closeClearance)
}

// Hides reports whether the surface stands in front of a position on or near it. It allows for a few pixels' worth
// at the position's depth.
func (t *Terrain) Hides(position mgl32.Vec3, view camera.View) bool {
	// A picture that is this high, in the box's units, shows no more than the samples.
	const wholeHeight = 1.5
	divisor := mix(view.Depth(position), view.Distance, view.Parallel)
	scale := min(divisor*min(view.Size[0], view.Size[1])/view.Focal()/wholeHeight, 1)
	position[2] += 0.008 * scale
	pixel, _ := view.Project(position)
	ray := view.Ray(pixel)
	limit := float64(position.Sub(ray.Origin).Len() - 0.03*scale)

	clearance := t.closeClearance
	if scale == 1 {
		drawn := *t
		if t.Rimmed != nil {
			drawn.Levels = t.Rimmed
		}
		clearance = drawn.sampledClearance
	}
	_, hit := t.march(ray, limit, fineStride, clearance)
	return hit
}

// sampledClearance returns how far a position is above the samples.
func (t *Terrain) sampledClearance(p mgl32.Vec3) float32 {
	return p[2] - t.SampledElevation(p[0], p[1])
}

// closeClearance returns how far a position is above [Terrain.Elevation], or only roughly if it is well clear of that.
func (t *Terrain) closeClearance(p mgl32.Vec3) float32 {
	cell := t.cellAt(t.sharesAt(p[0], p[1]))
	h := &cell.corners
	level := p[2] / BoxHeight
	if level > max(h[0], h[1], h[2], h[3])+fineError || level < min(h[0], h[1], h[2], h[3])-fineError {
		return p[2] - BoxHeight*float32(cell.level())
	}
	return p[2] - t.Elevation(p[0], p[1])
}

// march finds where a clearance first changes its sign along a ray, within a limit.
// Its strides are shorter near the ray's origin, where smaller things can be seen.
func (t *Terrain) march(
	ray camera.Ray, limit, longestStride float64, clearance func(mgl32.Vec3) float32,
) (_ float32, hit bool) {
	const shortestStride = 1e-5
	enter, leave := 0.0, limit
	lo, hi := t.Half.Mul(-1).Vec3(-fineStride), t.Half.Vec3(BoxHeight+fineStride)
	for axis, origin := range ray.Origin {
		direction := float64(ray.Direction[axis])
		enter, leave = clip(enter, leave, float64(origin), direction, float64(lo[axis]), float64(hi[axis]))
	}
	if !(enter < leave) {
		return 0, false
	}
	clearanceAt := func(distance float64) float32 { return clearance(ray.At(float32(distance))) }
	before := clearanceAt(enter)
	for from := enter; from < leave; {
		to := min(from+min(max(from/8, shortestStride), longestStride), leave)
		after := clearanceAt(to)
		if before > 0 && after <= 0 || before <= 0 && after > 0 {
			sameSide := func(distance float64) bool { return clearanceAt(distance) > 0 == (before > 0) }
			return float32(bisect(from, to, 18, sameSide)), true
		}
		from, before = to, after
	}
	return 0, false
}

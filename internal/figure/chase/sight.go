package chase

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The elevations, in degrees.
const (
	// usualElevation is for open land. At the edge of the plot the camera looks down by up to edgeElevation more.
	usualElevation = 24
	edgeElevation  = 36
	// steepestForLand is as high as the camera climbs to see the land ahead.
	steepestForLand = 50
	// steepest stops short of the elevation at which a view turns into a map.
	steepest = 84
)

// A line of sight clears the ground by so much for each unit of its length. That to the land ahead needs more, or the
// land would be seen edge on.
const (
	ballHeadroom = 0.14
	landHeadroom = 0.25
)

// terrain is the ground at one moment.
type terrain struct {
	ground Ground
	half   mgl32.Vec2
}

// nearest returns the place in the plot that is nearest to any place.
func (t terrain) nearest(place mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{mgl32.Clamp(place[0], -t.half[0], t.half[0]), mgl32.Clamp(place[1], -t.half[1], t.half[1])}
}

// height is that of the floor in a hole. Around the plot it slopes down from the edge to the floor.
func (t terrain) height(place mgl32.Vec2) float32 {
	inside := t.nearest(place)
	if height := t.ground(inside) - place.Sub(inside).Len(); height > 0 {
		return height
	}
	return 0
}

// probe returns the share of a line's length at which to test it for the ground. The first are the closest together,
// since next to the ball a small bump hides it.
func probe(index, count int) float32 {
	share := float32(index+1) / float32(count)
	return share * share
}

// clears reports whether the line from a point to an eye has some headroom all the way.
func (t terrain) clears(point, eye mgl32.Vec3, headroom float32) bool {
	const probes = 18
	for i := range probes {
		along := eye.Sub(point).Mul(probe(i, probes))
		onLine := point.Add(along)
		if onLine[2] < t.height(onLine.Vec2())+headroom*along.Len() {
			return false
		}
	}
	return true
}

// climb estimates how far above the usual elevation an eye at an azimuth has to be, to see the ball.
func (s sample) climb(azimuth float32) float32 {
	const probes, reach = 10, 0.8 * usualDistance
	direction := towards(azimuth)
	var slope float32
	for i := range probes {
		away := reach * probe(i, probes)
		rise := s.terrain.height(s.ball.Vec2().Add(direction.Mul(away))) - s.ball[2]
		slope = max(slope, rise/away)
	}
	horizon := mgl32.RadToDeg(float32(math.Atan(float64(slope + ballHeadroom))))
	return max(horizon-usualElevation, 0)
}

// leastClimb is that of the most open direction. It is 0 on a slope, however steep, and large only in a pit.
func (s sample) leastClimb() float32 {
	least := s.climb(s.Azimuth)
	for turn := float32(60); turn < 360 && least > 0; turn += 60 {
		least = min(least, s.climb(s.Azimuth+turn))
	}
	return least
}

// voidBeyond returns the share of the view beyond the target that is outside the plot, for an eye at an azimuth.
func (s sample) voidBeyond(azimuth float32) float32 { return s.void(s.Target, azimuth+180, 1) }

// voidBefore is [sample.voidBeyond] for the foreground, where the surface would be seen from under its edge.
// It is taken from the ball, which may set off from high in a corner while the target is well inside.
func (s sample) voidBefore(azimuth float32) float32 { return s.void(s.ball, azimuth, 0.4) }

// voidAround is [sample.voidBeyond] towards the nearest edge of the plot.
func (s sample) voidAround() float32 {
	return max(s.voidBeyond(0), s.voidBeyond(90), s.voidBeyond(180), s.voidBeyond(270))
}

// void returns how much of a sector around a point is outside the plot.
func (s sample) void(from mgl32.Vec3, azimuth, radius float32) (share float32) {
	const rays, rings, raysApart = 3, 3, 35
	for ray := range rays {
		stride := towards(azimuth + raysApart*float32(ray-rays/2)).Mul(radius / rings)
		for ring := range rings {
			place := from.Vec2().Add(stride.Mul(float32(ring + 1)))
			share += min(place.Sub(s.terrain.nearest(place)).Len()/stride.Len(), 1)
		}
	}
	return share / (rays * rings)
}

// seesEnough reports whether the eye sees the ball, and the land ahead unless it has climbed too high for that.
func (s sample) seesEnough() bool {
	eye := s.Eye()
	ahead := s.terrain.nearest(s.Target.Vec2().Add(s.way.Mul(lookAhead / 2)))
	land := ahead.Vec3(s.terrain.height(ahead))
	seesLand := s.Elevation >= steepestForLand || s.terrain.clears(land, eye, landHeadroom)
	return seesLand && s.terrain.clears(s.ball, eye, ballHeadroom)
}

func planElevations(samples []sample) {
	const stride = 2
	// The search starts a little under the last answer, and so mostly takes two tries.
	var last float32
	least := curveOf(samples, func(s sample) float32 {
		void := max(s.voidBefore(s.Azimuth), s.voidBeyond(s.Azimuth)/2)
		s.Elevation = max(usualElevation+edgeElevation*void, last-stride)
		for s.Elevation < steepest && !s.seesEnough() {
			s.Elevation = min(s.Elevation+stride, steepest)
		}
		last = s.Elevation
		return last
	})
	for i, elevation := range least.envelope(elevationSeconds) {
		samples[i].Elevation = min(elevation, steepest)
	}
}

package chase

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// usualElevation is for open land. The camera looks down by voidElevation more if there is none beyond the ball.
	usualElevation = 24
	voidElevation  = 18
	// steepest stops short of the elevation at which a view turns into a map.
	steepest = 84
	// headroom is by how much the line of sight clears the ground, for each unit of its length from the ball.
	headroom = 0.14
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

// horizon returns the elevation at which the ball sees the skyline at an azimuth, with the headroom.
func (s sample) horizon(azimuth float32) float32 {
	const probes = 10
	direction := towards(azimuth)
	var slope float32
	for i := range probes {
		away := 0.8 * s.Distance * probe(i, probes)
		rise := s.terrain.height(s.ball.Vec2().Add(direction.Mul(away))) - s.ball[2]
		slope = max(slope, rise/away)
	}
	return mgl32.RadToDeg(float32(math.Atan(float64(slope + headroom))))
}

// voidAhead returns the share of the view beyond the target that is outside the plot, for an eye at an azimuth.
func (s sample) voidAhead(azimuth float32) (share float32) {
	const softness = 0.2
	asides, aways := [...]float32{-30, 0, 30}, [...]float32{0.3, 0.6, 1}
	for _, aside := range asides {
		direction := towards(azimuth + aside)
		for _, away := range aways {
			place := s.Target.Vec2().Sub(direction.Mul(away))
			share += min(place.Sub(s.terrain.nearest(place)).Len()/softness, 1)
		}
	}
	return share / float32(len(asides)*len(aways))
}

// seesBall reports whether the line from the ball to the eye has its headroom all the way.
func (s sample) seesBall() bool {
	const probes = 20
	line := s.Eye().Sub(s.ball)
	for i := range probes {
		along := line.Mul(probe(i, probes))
		point := s.ball.Add(along)
		if point[2] < s.terrain.height(point.Vec2())+headroom*along.Len() {
			return false
		}
	}
	return true
}

func planElevations(samples []sample) {
	const stride = 2
	// The search starts a little under the last answer, and so mostly takes two tries.
	var last float32
	least := curveOf(samples, func(s sample) float32 {
		s.Elevation = max(usualElevation+voidElevation*s.voidAhead(s.Azimuth), last-stride)
		for s.Elevation < steepest && !s.seesBall() {
			s.Elevation = min(s.Elevation+stride, steepest)
		}
		last = s.Elevation
		return last
	})
	for i, elevation := range least.envelope(elevationSeconds) {
		samples[i].Elevation = min(elevation, steepest)
	}
}

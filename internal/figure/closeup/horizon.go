package closeup

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/plot"
)

// A horizon looks along so many bearings all round, and so many strides along each, which span the box.
const (
	bearings = 256
	strides  = 58
	stride   = 0.05
)

// horizon tells what lies behind the hills around an eye that is over a terrain.
type horizon struct {
	terrain *plot.Terrain
	eye     mgl32.Vec3
	// skylines has, for each bearing that has been needed, the steepest line of sight that the ground blocks within
	// each number of strides.
	skylines [bearings]*[strides]float32
}

// newHorizon returns nil if the eye could see under the terrain or through it.
func newHorizon(terrain *plot.Terrain, eye mgl32.Vec3) *horizon {
	whole := terrain.Rimmed == nil && terrain.Clipped == [2]bool{}
	if !whole || !isOver(terrain, eye.Vec2()) || !(eye[2] > terrain.Elevation(eye[0], eye[1])) {
		return nil
	}
	return &horizon{terrain: terrain, eye: eye}
}

func isOver(terrain *plot.Terrain, place mgl32.Vec2) bool {
	return abs(place[0]) <= terrain.Half[0] && abs(place[1]) <= terrain.Half[1]
}

func (h *horizon) skyline(bearing int) *[strides]float32 {
	bearing &= bearings - 1
	if known := h.skylines[bearing]; known != nil {
		return known
	}
	sin, cos := math.Sincos(2 * math.Pi * float64(bearing) / bearings)
	direction := mgl32.Vec2{float32(cos), float32(sin)}
	skyline := &[strides]float32{-math.MaxFloat32}
	for i := 1; i < strides; i++ {
		skyline[i] = skyline[i-1]
		distance := stride * float32(i)
		if place := h.eye.Vec2().Add(direction.Mul(distance)); isOver(h.terrain, place) {
			skyline[i] = max(skyline[i], (h.terrain.SampledElevation(place.Elem())-h.eye[2])/distance)
		}
	}
	h.skylines[bearing] = skyline
	return skyline
}

// coverOver returns the angle in radians by which nearer ground rises above all of a diamond, or less.
func (h *horizon) coverOver(d *diamond) float32 {
	const widest = 0.15
	away := d.middle.Sub(h.eye)
	distance, radius := length(away[0], away[1]), length(d.reach[0], d.reach[1])
	if radius > widest*distance {
		return 0
	}
	middle := float32(math.Atan2(float64(away[1]), float64(away[0]))) + 2*math.Pi
	first := int((middle - radius/distance) * (bearings / (2 * math.Pi)))
	last := int((middle+radius/distance)*(bearings/(2*math.Pi))) + 1
	before := min(int((distance-radius)/stride), strides-1)

	top := away[2] + d.reach[2]
	sight := max(top/(distance-radius), top/(distance+radius))
	blocked := float32(math.MaxFloat32)
	for bearing := first; bearing <= last && blocked > sight; bearing++ {
		blocked = min(blocked, h.skyline(bearing)[before])
	}
	if blocked <= sight {
		return 0
	}
	return (blocked - sight) / (1 + max(blocked*blocked, sight*sight))
}

func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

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

// horizon tells what an unbroken terrain hides of itself. A line of sight that has been both above the ground and
// below it has met it. Lines of sight are known by their bearing and their slope.
type horizon struct {
	terrain *plot.Terrain
	eye     mgl32.Vec3
	// start is how far the eye is from the plot, seen from above.
	start float32
	// profiles has, for each bearing that has been needed, the slopes at which ground lies within each stride.
	profiles [bearings]*[strides]extent
}

// newHorizon returns nil if the terrain has holes or is cut off.
func newHorizon(terrain *plot.Terrain, eye mgl32.Vec3) *horizon {
	if terrain.Rimmed != nil || terrain.Clipped != [2]bool{} {
		return nil
	}
	start := length(max(mgl32.Abs(eye[0])-terrain.Half[0], 0), max(mgl32.Abs(eye[1])-terrain.Half[1], 0))
	return &horizon{terrain: terrain, eye: eye, start: start}
}

func (h *horizon) profile(bearing int) *[strides]extent {
	bearing &= bearings - 1
	if known := h.profiles[bearing]; known != nil {
		return known
	}
	sin, cos := math.Sincos(2 * math.Pi * float64(bearing) / bearings)
	direction := mgl32.Vec2{float32(cos), float32(sin)}
	profile := &[strides]extent{emptyExtent()}
	for i := 1; i < strides; i++ {
		profile[i] = profile[i-1]
		distance := h.start + stride*float32(i)
		x, y := h.eye.Vec2().Add(direction.Mul(distance)).Elem()
		if mgl32.Abs(x) <= h.terrain.Half[0] && mgl32.Abs(y) <= h.terrain.Half[1] {
			profile[i].add((h.terrain.SampledElevation(x, y) - h.eye[2]) / distance)
		}
	}
	h.profiles[bearing] = profile
	return profile
}

// coverOver returns the angle in radians by which nearer ground reaches past all of a diamond, or less.
func (h *horizon) coverOver(d *diamond) float32 {
	const widest, bearingsPerRadian = 0.15, bearings / (2 * math.Pi)
	away := d.middle.Sub(h.eye)
	distance, radius := length(away[0], away[1]), length(d.reach[0], d.reach[1])
	if radius > widest*distance {
		return 0
	}
	nearest, farthest := distance-radius, distance+radius
	top, bottom := away[2]+d.reach[2], away[2]-d.reach[2]
	highest, lowest := max(top/nearest, top/farthest), min(bottom/nearest, bottom/farthest)

	middle := float32(math.Atan2(float64(away[1]), float64(away[0]))) + 2*math.Pi
	first, last := int((middle-radius/distance)*bearingsPerRadian), int((middle+radius/distance)*bearingsPerRadian)+1
	before := min(max(int((nearest-h.start)/stride), 0), strides-1)
	cover := float32(math.MaxFloat32)
	for bearing := first; bearing <= last && cover > 0; bearing++ {
		ground := h.profile(bearing)[before]
		cover = min(cover, ground.hi-highest, lowest-ground.lo)
	}
	return max(cover, 0) / (1 + highest*highest)
}

func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

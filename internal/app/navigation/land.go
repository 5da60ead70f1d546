package navigation

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

const (
	// The user may zoom from a little beyond the whole plot to as close as a scene can state.
	leastZoom = 0.75
	mostZoom  = scene.MostFactor
	// A probe is a pixel of the plot's room that is tried for surface. It takes many only to judge a sparse view.
	fewProbes  = 36
	manyProbes = 240
	// nearShare is the share of a pose's distance within which the surface only blocks the view.
	nearShare = 0.25
	// clearShare is how much of the way to its target a pose must see. More would forbid a bowl's side view.
	clearShare = 0.5
)

// land judges poses by what they show of a terrain in a layout.
type land struct {
	terrain *plot.Terrain
	layout  figure.Layout
}

// height returns that of the surface at a place, within the box, or else a given one over a hole.
func (l land) height(place mgl32.Vec2, overHole float32) float32 {
	height := l.terrain.Foot(place.Vec3(0))[2]
	if math.IsNaN(float64(height)) {
		return overHole
	}
	return max(height, 0)
}

// overlooking swings a pose up about its target until no hill stands close before its eye.
func (l land) overlooking(pose camera.Pose) camera.Pose {
	return l.terrain.Overlooking(pose, clearShare)
}

// caster finds how far along a ray the surface is.
type caster func(camera.Ray) (distance float32, hit bool)

// pick returns the point of the surface that a view shows at a pixel.
func (cast caster) pick(view camera.View, pixel mgl32.Vec2) (point mgl32.Vec3, hit bool) {
	ray := view.Ray(pixel)
	distance, hit := cast(ray)
	return ray.At(distance), hit
}

// clearPick is pick, but misses what only blocks the view.
func (cast caster) clearPick(view camera.View, pixel mgl32.Vec2) (point mgl32.Vec3, hit bool) {
	point, hit = cast.pick(view, pixel)
	return point, hit && view.Depth(point) >= nearShare*view.Distance
}

// seen yields those of so many probes at which a view shows the surface, with its point there.
func (l land) seen(view camera.View, probes int) iter.Seq2[mgl32.Vec2, mgl32.Vec3] {
	return func(yield func(mgl32.Vec2, mgl32.Vec3) bool) {
		room := l.layout.Room()
		for i := range probes {
			// Roberts's sequence is evenly spread however early it is cut short, and has no rows.
			_, x := math.Modf(0.5 + 0.7548776662*float64(i))
			_, y := math.Modf(0.5 + 0.5698402910*float64(i))
			pixel := room.Min.Add(mgl32.Vec2{float32(x) * room.W(), float32(y) * room.H()})
			if point, hit := caster(l.terrain.Glimpse).clearPick(view, pixel); hit && !yield(pixel, point) {
				return
			}
		}
	}
}

// countSeen counts the probes at which a pose shows the surface, up to a limit.
func (l land) countSeen(pose camera.Pose, probes, limit int) (count int) {
	for range l.seen(l.layout.View(pose), probes) {
		count++
		if count == limit {
			break
		}
	}
	return count
}

// showsEnough reports whether a pose fills a third of the room with the surface, or shows half as much of it as the
// whole plot does.
func (l land) showsEnough(pose camera.Pose) bool {
	if l.countSeen(pose, fewProbes, fewProbes/3) == fewProbes/3 {
		return true
	}
	twice := 2 * l.countSeen(pose, manyProbes, manyProbes)
	pose.Elevation = max(pose.Elevation, 2*glideElevation) // since a level surface is a mere line from the side
	return l.countSeen(l.layout.Fit(pose), manyProbes, twice+1) <= twice
}

// backedAway returns the nearest pose that looks at the same target and shows enough.
func (l land) backedAway(pose camera.Pose) (backed camera.Pose, found bool) {
	for growth := float32(0.02); !l.showsEnough(pose); growth *= 2 {
		if l.layout.Zoom(pose) < 1 {
			return pose, false
		}
		pose.Distance *= 1 + min(growth, 0.5)
		pose.Elevation += min(20*growth, 10, max(2*glideElevation-pose.Elevation, 0))
		pose = l.overlooking(pose)
	}
	return pose, true
}

// nearest returns the point of the surface that a view shows at a pixel, or else near to it. With none in sight it
// returns the target.
func (l land) nearest(view camera.View, pixel mgl32.Vec2) mgl32.Vec3 {
	if point, hit := caster(l.terrain.Pick).clearPick(view, pixel); hit {
		return point
	}
	best, least := view.Target, float32(math.MaxFloat32)
	for probe, point := range l.seen(view, manyProbes) {
		if apart := probe.Sub(pixel).Len(); apart < least {
			best = point
			least = apart
		}
	}
	return best
}

// anchored returns the pose that makes the same picture, and has its target as far away as the surface there.
func (l land) anchored(pose camera.Pose) camera.Pose {
	view := l.layout.View(pose)
	return view.Pivoted(view.Depth(l.nearest(view, view.Centre())))
}

// zoomWithinLimits cuts short a factor on a pose's distance. From beyond a limit, it only lets the pose come back.
func (l land) zoomWithinLimits(pose camera.Pose, factor float32) float32 {
	zoom := l.layout.Zoom(pose)
	return mgl32.Clamp(factor, min(zoom/mostZoom, 1), max(zoom/leastZoom, 1))
}

// isMap reports whether a pose makes a flat map of the plot, or nearly.
func (l land) isMap(pose camera.Pose) bool { return l.layout.View(pose).Parallel > 0 }

// inPlot reports whether shares of the way along x and y lie within the box.
func inPlot(shares mgl32.Vec2) bool {
	return min(shares[0], shares[1]) >= 0 && max(shares[0], shares[1]) <= 1
}

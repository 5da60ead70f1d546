package closeup

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"errorscape/camera"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// tolerance is how far a mesh may be from the surface, and how narrow a diamond may be halved to meet that.
type tolerance struct{ gap, narrowest float32 }

// quality is in pixels of a picture that is at most 720 high. In a larger one, the pixels grow with it.
type quality struct {
	// A gap shows in the outline. Inside that, light and colour are worked out for each pixel and hide it.
	outline, inside tolerance
	// drift is how far a contour may be from its place, and widest bounds every diamond.
	drift, widest float32
	// The terrain's samples give way to the mesh as their cells grow from the first width to the second.
	fade [2]float32
	// mostVertices keeps a wild surface from holding a window up.
	mostVertices int
}

// closeCell is the width in pixels of a cell of the usual grid, from which on a view is close.
const closeCell = 6

func qualityOf(draft bool) quality {
	if draft {
		return quality{
			outline: tolerance{gap: 0.8, narrowest: 15}, inside: tolerance{gap: 4, narrowest: 56},
			drift: 1, widest: 160, fade: [2]float32{16, 28}, mostVertices: 6000,
		}
	}
	return quality{
		outline: tolerance{gap: 0.16, narrowest: 3}, inside: tolerance{gap: 0.75, narrowest: 11},
		drift: 0.1, widest: 48, fade: [2]float32{closeCell, 11}, mostVertices: 26_000,
	}
}

// viewer judges diamonds by how they look in a view.
type viewer struct {
	quality
	view    camera.View
	terrain *plot.Terrain
	eye     mgl32.Vec3
	// projectiveEye is where lines of sight meet, in homogeneous coordinates. On a map that is a direction.
	projectiveEye mgl64.Vec4
	frustum       plot.Frustum
	// horizon is nil unless hills hide what is behind them.
	horizon *horizon
	// focal is the focal length in the quality's pixels.
	focal float32
	// near is the least distance at which anything is drawn, and sampledFrom that beyond which the samples colour it.
	near, sampledFrom float32
}

func newViewer(view camera.View, terrain *plot.Terrain, draft bool) *viewer {
	const usualHeight = 720
	v := &viewer{quality: qualityOf(draft), view: view, terrain: terrain, eye: view.Eye(), near: view.Near()}
	_, _, back := view.Axes()
	perspective := 1 - view.Parallel
	meeting := v.eye.Mul(perspective).Add(back.Mul(view.Parallel * view.Distance))
	v.projectiveEye = toFloat64(meeting).Vec4(float64(perspective))
	v.frustum = plot.NewFrustum(view, 1.05)
	v.focal = view.Focal() / max(min(view.Size[0], view.Size[1])/usualHeight, 1)
	v.sampledFrom = v.fadeDepths()[0]
	return v
}

// usualCell is the width of a cell of the usual grid, in the box's units.
const usualCell = 2.0 / (scene.DefaultGrid - 1)

// isClose reports whether the usual grid's cells could show anywhere in the box.
func (v *viewer) isClose() bool {
	// On a map the samples leave gaps along a pole that has a sign on each side.
	if v.view.Parallel == 1 && v.terrain.Rimmed != nil && v.terrain.Clipped == [2]bool{true, true} {
		return true
	}
	const halfHeight = plot.BoxHeight / 2
	box := diamond{middle: mgl32.Vec3{0, 0, halfHeight}, reach: v.terrain.Half.Vec3(halfHeight)}
	return usualCell*v.focal/v.divisor(&box) > closeCell
}

// fadeDepths returns the depths between which the terrain's samples give way to the mesh, the farther first.
func (v *viewer) fadeDepths() [2]float32 {
	const beyondAll = 1e9
	if v.terrain.Rimmed != nil { // whose samples by a rim have left their places
		return [2]float32{2 * beyondAll, beyondAll}
	}
	size, half := v.terrain.Grid.Size(), v.terrain.Half
	cell := max(2*half[0]/float32(size.X-1), 2*half[1]/float32(size.Y-1))
	widthAtOne := v.focal * min(cell, usualCell)
	return [2]float32{widthAtOne / v.fade[0], widthAtOne / v.fade[1]}
}

// divisor returns the distance by which the nearest part of a diamond shrinks. It is measured from the eye and not
// along the line of sight, so that turning changes no triangle.
func (v *viewer) divisor(d *diamond) float32 {
	distance := plot.DistanceToCuboid(v.eye, d.middle, d.reach)
	return max(mix(distance, v.view.Distance, v.view.Parallel), v.near)
}

// sees reports whether any of a diamond may be in the picture.
func (v *viewer) sees(d *diamond) bool {
	middle, reach := d.middle, d.reach
	floor, ceiling := v.terrain.Floor(), v.terrain.Ceiling()
	if d.blank || middle[2]-reach[2] > ceiling || middle[2]+reach[2] < floor {
		return false
	}
	return v.frustum.Touches(middle, reach)
}

// need is above 1 if the view needs a vertex to halve its diamond. It changes smoothly as the eye moves.
func (v *viewer) need(middle *vertex, d *diamond) float32 {
	if !v.sees(d) {
		return 0
	}
	divisor := v.divisor(d)
	pixels := v.focal / divisor
	width := pixels * d.width
	// Contours come from the mesh only where it has taken over from the samples.
	meshShare := mgl32.Clamp(4*(1.25-divisor/v.sampledFrom), 0, 1)
	inside := min(pixels*max(d.gap/v.inside.gap, meshShare*d.drift/v.drift), width/v.inside.narrowest)
	outline := min(pixels*d.gap/v.outline.gap, width/v.outline.narrowest)
	if outline > max(inside, 1) && !d.bounding {
		outline *= v.edgeOn(middle)
	}
	need := max(inside, outline)
	if need > 1 {
		need *= v.inSight(d)
	}
	return max(need, width/v.widest)
}

// inSight falls from 1 to 0 as a diamond sinks behind nearer ground, so that it is whole before it comes out again.
func (v *viewer) inSight(d *diamond) float32 {
	const margin, fade = 0.005, 0.03 // in radians
	if v.horizon == nil {
		return 1
	}
	return mgl32.Clamp(1-(v.horizon.coverOver(d)-margin)/fade, 0, 1)
}

// edgeOn is 1 if the surface turns away from the eye within a diamond, and falls to 0 a diamond's width from there.
func (v *viewer) edgeOn(middle *vertex) float32 {
	eye, perspective := &v.projectiveEye, v.projectiveEye[3]
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, corner := range middle.ring {
		x, y := eye[0]-perspective*corner.place[0], eye[1]-perspective*corner.place[1]
		overTangent := eye[2] - perspective*corner.height - corner.slope[0]*x - corner.slope[1]*y
		lo = min(lo, overTangent)
		hi = max(hi, overTangent)
	}
	// The surface may also turn between the corners, by about four times its gap for each width.
	d := &middle.diamond
	spread := hi - lo + float64(4*d.hidden/d.width)*eye.Vec2().Sub(middle.place.Mul(perspective)).Len()
	return mgl32.Clamp(float32(1-max(lo, -hi)/max(spread, 1e-12)), 0, 1)
}

func toFloat64(v mgl32.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

func mix(a, b, share float32) float32 { return a + (b-a)*share }

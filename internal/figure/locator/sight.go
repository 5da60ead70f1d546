package locator

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/plot"
)

// These are soft tests of what hides what. Unlike [plot.Terrain.Pick], they do not jump as a ray grazes a ridge.

// altitude is how far a position is over the ground, or over the floor where there is none.
// Beyond the box the ground falls steeply.
func (g ground) altitude(position mgl32.Vec3) float32 {
	var shares [2]float64
	var beyond float32
	for axis, half := range g.Half {
		shares[axis] = min(max(float64(position[axis]/half)+1, 0), 2) / 2
		beyond = max(beyond, mgl32.Abs(position[axis])-half)
	}
	z := min(float32(g.level(shares)*plot.BoxHeight), g.Ceiling()) - 20*beyond
	if !(z > g.Floor()) {
		z = g.Floor()
	}
	return position[2] - z
}

// How many heights the line of sight to a label is held against, and that to its line close by.
const (
	labelProbes = 28
	lineProbes  = 8
)

// clearance returns about how many pixels the line of sight to a position passes over the ground in front of it.
// It falls to 0 as a hill comes between them, or as the ground there turns edge-on, and is at most limit.
func (g ground) clearance(view camera.View, position mgl32.Vec3, limit, probes float32) float32 {
	const (
		// longest is across the whole box.
		longest = 3
		// foreground is how many times the limit the line needs to rise clear of the position's own ground.
		foreground = 10
	)
	pixel, _ := view.Project(position)
	toEye := view.Ray(pixel).Origin.Sub(position)
	depth := view.Depth(position)
	scale, reach := pixelsPerUnit(view, depth), min(1, longest/toEye.Len())
	least := limit
	for probe := float32(1); probe < probes && least > 0; probe++ {
		// The line is nearest to the ground towards its ends, so the probes crowd there.
		share := reach * probe * probe / (probe*probe + (probes-probe)*(probes-probe))
		way := toEye.Mul(share)
		at := position.Add(way)
		if at[2] > g.Ceiling()+limit/scale && toEye[2] > 0 {
			break
		}
		pixels := g.altitude(at) * pixelsPerUnit(view, (1-share)*depth)
		least = min(least, pixels/min(1, way.Len()*scale/(foreground*limit)))
	}
	return least
}

// reach returns about where a ray meets the ground or, if it does not, a point beyond the box.
// Scale is the distance of what the ray is likely to meet.
func (g ground) reach(ray camera.Ray, scale float32) mgl32.Vec3 {
	const boxRadius, longestStep = 1.7, 0.08
	nearest := -ray.Origin.Dot(ray.Direction)
	distance := max(nearest-boxRadius, scale/16)
	seen, open := distance, float32(1)
	for distance < nearest+boxRadius && open > 0 {
		step := min(distance/5, longestStep)
		open = min(open, ramp(g.altitude(ray.At(distance+step/2))/step, -0.25, 0.25))
		seen += open * step
		distance = max(distance+step, math.Nextafter32(distance, math.MaxFloat32))
	}
	return ray.At(seen)
}

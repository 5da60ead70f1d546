package plot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/scene"
)

// viewTargets holds what a view of the whole plot should show, on a coarse terrain.
type viewTargets struct {
	terrain Terrain
	// lowest has the lowest point, ends the place where each trail ends, and waypoints some places along the trails.
	lowest, ends, waypoints []mgl32.Vec3
	// marks has the places that the source names.
	marks []mgl32.Vec3
	// land is spread over all the surface.
	land []mgl32.Vec3
}

// Viewpoint returns a direction from which the surface's lowest point, its marks and some trails are seen. That is
// the preferred one if it will do, and otherwise as near to it and as low as may be.
func (l *Landscape) Viewpoint(box *Box, trails []Trail, preferred scene.Camera) scene.Camera {
	s := l.viewTargets(box, trails)
	best := preferred
	allSeen := s.shareSeen(s.lowest, best) == 1 && s.shareSeen(s.ends, best) == 1 && s.marksHidden(best) == 0
	if allSeen && s.shareSeen(s.waypoints, best) > 0.85 {
		return best
	}
	highest := math.Inf(-1)
	for rise := 0.0; rise <= 30; rise += 10 {
		for turn := -165.0; turn <= 180; turn += 15 {
			view := preferred
			view.Azimuth = math.Mod(preferred.Azimuth+turn+360, 360)
			view.Elevation += rise
			if math.Mod(view.Azimuth, 90) == 0 { // from where a box looks flat
				continue
			}
			score := s.score(view) - 0.006*rise - 0.0004*math.Abs(turn)
			if score > highest {
				best = view
				highest = score
			}
		}
	}
	return best
}

// viewTargets samples the surface as it is at the end of the run.
func (l *Landscape) viewTargets(box *Box, trails []Trail) (s viewTargets) {
	const budget, landSide, mostWaypoints = 2e6, 7, 64
	surface := l.Surface(0, 0)
	if l.Moving {
		surface = l.ShownSurface(0, float64(l.Paths[0].Steps()))
	} else if l.Progressive() {
		surface = l.CoarseSurface(0, 0)
	}
	grid := l.Grid().Within(sideWithin(surface.Affordable(budget), 9, 65))
	grid.Heights = surface.Sample(grid)
	s.terrain = box.Terrain(grid)

	least := math.Inf(1)
	for i, height := range grid.Heights {
		if height < least {
			least = height
			s.lowest = []mgl32.Vec3{box.Place(grid.sample(i))}
		}
	}
	for i := range landSide * landSide {
		shares := mgl32.Vec2{float32(i%landSide) + 0.5, float32(i/landSide) + 0.5}.Mul(1.0 / landSide)
		s.land = append(s.land, box.AtShares(shares).Vec3(0))
	}
	for _, mark := range l.Marks() {
		if box.Covers(mark.Point) {
			s.marks = append(s.marks, box.Place(mark.Point))
		}
	}
	for _, trail := range trails[:min(len(trails), mostWaypoints/4)] {
		segments := trail.Segments
		if len(segments) == 0 {
			continue
		}
		s.ends = append(s.ends, segments[len(segments)-1][1].Vec3())
		count := min(max(mostWaypoints/len(trails), 4), 24)
		for i := range count {
			s.waypoints = append(s.waypoints, segments[i*len(segments)/count][0].Vec3())
		}
	}
	return s
}

func (s *viewTargets) score(view scene.Camera) float64 {
	return 0.35*s.shareSeen(s.lowest, view) + 0.25*s.shareSeen(s.ends, view) +
		0.4*s.shareSeen(s.waypoints, view) + 0.2*s.shareSeen(s.land, view) - 0.9*s.marksHidden(view)
}

// marksHidden returns the share of the marks that may be hidden. They often lie in narrow basins, which are deeper than
// the coarse terrain's, so it looks from a little lower.
func (s *viewTargets) marksHidden(view scene.Camera) float64 {
	const margin = 8 // degrees
	view.Elevation -= margin
	return 1 - s.shareSeen(s.marks, view)
}

// shareSeen returns the share of some positions that no hill hides from a direction. It is 1 if there are none.
func (s *viewTargets) shareSeen(positions []mgl32.Vec3, view scene.Camera) float64 {
	const wholePlot = 5.5
	eye := camera.Pose{
		Target:    mgl32.Vec3{0, 0, BoxHeight / 2},
		Azimuth:   float32(view.Azimuth),
		Elevation: float32(view.Elevation),
		Distance:  wholePlot,
	}.Eye()
	hidden := 0
	for _, position := range positions {
		if s.hides(position, eye) {
			hidden++
		}
	}
	return 1 - float64(hidden)/float64(max(len(positions), 1))
}

// hides reports whether the terrain stands between an eye and a ball at a position.
func (s *viewTargets) hides(position, eye mgl32.Vec3) bool {
	const ball, stride = 0.015, 0.04
	t := &s.terrain
	if ground := t.SampledElevation(position[0], position[1]); ground > position[2] {
		position[2] = ground
	}
	position[2] = max(position[2], 0) + ball
	step := eye.Sub(position).Normalize().Mul(stride)
	for at := position.Add(step); at[2] < BoxHeight; at = at.Add(step) {
		if mgl32.Abs(at[0]) > t.Half[0] || mgl32.Abs(at[1]) > t.Half[1] {
			break
		}
		if t.SampledElevation(at[0], at[1]) > at[2] {
			return true
		}
	}
	return false
}

package flatten

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/polyline"
	"errorscape/internal/picture"
)

// faces paints the walls without their lines.
func faces(s *sight, walls []picture.Wall) (list draw.List) {
	for _, wall := range walls {
		along, across := wall.Corner.Add(wall.Along), wall.Corner.Add(wall.Across)
		corners := []mgl32.Vec3{wall.Corner, along, along.Add(wall.Across), across}
		for _, plane := range s.planes {
			corners = inFront(corners, plane)
		}
		var polygon draw.Polygon
		for _, corner := range corners {
			polygon = append(polygon, s.project(corner).pixel)
		}
		if wall.Colour.A > 0 && len(polygon) > 2 {
			list = append(list, draw.Fill{Shape: polygon, Paint: wall.Colour})
		}
	}
	return list
}

// inFront cuts a convex polygon along a plane.
func inFront(corners []mgl32.Vec3, plane mgl32.Vec4) (kept []mgl32.Vec3) {
	for i, corner := range corners {
		next := corners[(i+1)%len(corners)]
		from, to, left := polyline.Clip(corner, next, plane)
		if left {
			kept = append(kept, from)
		}
		if left && to != next {
			kept = append(kept, to)
		}
	}
	return kept
}

// grids paints the walls' lines: whole, or where a probe is seen if there is one.
func grids(s *sight, walls []picture.Wall, width float32, probeAt func(mgl32.Vec3) probe) (list draw.List) {
	for _, wall := range walls {
		var path draw.Path
		for _, p := range trace(s, wall.Grid, math.MaxFloat32, picture.Growth{}, probeAt) {
			if p.seen {
				path = append(path, draw.Contour{Points: p.points})
			}
		}
		if len(path) > 0 {
			list = append(list, draw.Stroke{Shape: path, Paint: wall.GridColour, Width: width, RoundJoins: true})
		}
	}
	return list
}

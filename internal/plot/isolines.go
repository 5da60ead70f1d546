package plot

import "github.com/go-gl/mathgl/mgl32"

// isoline traces where a grid has a value, by marching squares, and drapes that on the terrain.
func (t *Terrain) isoline(g Grid, value float64) (segments [][2]mgl32.Vec4) {
	columns := len(g.X)
	var crossings []mgl32.Vec2
	for row := range len(g.Y) - 1 {
		for column := range columns - 1 {
			first := row*columns + column
			corners := [5]int{first, first + 1, first + columns + 1, first + columns, first}
			crossings = crossings[:0]
			for side := range 4 {
				from, to := g.Heights[corners[side]]-value, g.Heights[corners[side+1]]-value
				if from <= 0 && to > 0 || to <= 0 && from > 0 {
					at := mixPlaces(g.sample(corners[side]), g.sample(corners[side+1]), from/(from-to))
					crossings = append(crossings, t.Place(at).Vec2())
				}
			}
			for i := 0; i+1 < len(crossings); i += 2 {
				if crossings[i] != crossings[i+1] {
					segments = t.drape(segments, crossings[i], crossings[i+1], 1)
				}
			}
		}
	}
	return segments
}

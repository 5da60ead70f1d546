package plot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Terrain is a sampled surface standing in the box.
type Terrain struct {
	Box
	Grid Grid
	// Levels is the grid's heights, from 0 on the box's floor to 1 at its top. A hole is NaN.
	Levels []float32
	// Rimmed is the levels of its [Patch], if it has one. A wall on the rim of a hole is only in those.
	Rimmed []float32
	// Clipped says that the surface goes under the floor somewhere, and that it goes over the ceiling.
	Clipped [2]bool

	// between is nil if a close view shows only the samples.
	between *closeHeights
}

// Terrain puts a grid in the box.
func (b *Box) Terrain(grid Grid) Terrain {
	t := Terrain{Box: *b, Grid: grid, Levels: make([]float32, len(grid.Heights))}
	for i, height := range grid.Heights {
		t.Levels[i] = b.level(height)
	}
	t.Clipped = b.ClipsLevels(t.Levels)
	return t
}

// SampledElevation interpolates the grid as the shader does. Past the edges it stays level, and by a hole it is NaN.
func (t *Terrain) SampledElevation(x, y float32) float32 {
	return BoxHeight * float32(t.cellAt(t.sharesAt(x, y)).level())
}

// sharesAt returns how far along x and y a place is, or the nearest place in the plot.
func (t *Terrain) sharesAt(x, y float32) (at [2]float64) {
	for axis, position := range [2]float32{x, y} {
		at[axis] = min(max((float64(position)/float64(t.Half[axis])+1)/2, 0), 1)
	}
	return at
}

// gridCell is the levels at the corners of a cell, with x varying fastest, and a place in it.
type gridCell struct {
	corners [4]float32
	u, v    float64
}

func (t *Terrain) cellAt(at [2]float64) gridCell {
	along := func(share float64, samples int) (int, float64) {
		cells := share * float64(samples-1)
		index := max(min(int(cells), samples-2), 0)
		return index, cells - float64(index)
	}
	columns := len(t.Grid.X)
	column, u := along(at[0], columns)
	row, v := along(at[1], len(t.Grid.Y))
	h := t.Levels[row*columns+column:]
	return gridCell{corners: [4]float32{h[0], h[1], h[columns], h[columns+1]}, u: u, v: v}
}

func (c gridCell) level() float64 {
	near := mix(float64(c.corners[0]), float64(c.corners[1]), c.u)
	far := mix(float64(c.corners[2]), float64(c.corners[3]), c.u)
	return mix(near, far, c.v)
}

// Foot returns the point of the surface above or below a position, or of the ceiling if the surface is above that.
func (t *Terrain) Foot(position mgl32.Vec3) mgl32.Vec3 {
	return position.Vec2().Vec3(min(t.Elevation(position[0], position[1]), t.Ceiling()))
}

// OverHole reports whether none of a surface is drawn under a position. A formula may still have a value there, as
// x^y has for a negative x along each line on which y is whole.
func (t *Terrain) OverHole(position mgl32.Vec3, drawn Surface) bool {
	if !math.IsNaN(float64(t.SampledElevation(position[0], position[1]))) {
		return false
	}
	const nudge = 1.37e-4
	height := drawn.Height()
	for _, aside := range []mgl32.Vec3{{nudge, nudge}, {nudge, -nudge}, {-nudge, nudge}, {-nudge, -nudge}} {
		if !math.IsNaN(height(t.Locate(position.Add(aside)))) {
			return false
		}
	}
	return true
}

// clip narrows enter..leave to where origin + t·direction lies between lo and hi.
func clip(enter, leave, origin, direction, lo, hi float64) (from, to float64) {
	if direction == 0 {
		if origin < lo || origin > hi {
			return enter, math.Inf(-1)
		}
		return enter, leave
	}
	a, b := (lo-origin)/direction, (hi-origin)/direction
	return max(enter, min(a, b)), min(leave, max(a, b))
}

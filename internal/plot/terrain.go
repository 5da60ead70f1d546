package plot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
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

// elevation interpolates the grid as the shader does. Past the edges it stays level, and by a hole it is NaN.
func (t *Terrain) elevation(x, y float32) float32 {
	cell := func(position float32, count int) (int, float32) {
		at := mgl32.Clamp((position+1)/2, 0, 1) * float32(count-1)
		index := min(int(at), count-2)
		return index, at - float32(index)
	}
	columns := len(t.Grid.X)
	column, u := cell(x, columns)
	row, v := cell(y, len(t.Grid.Y))
	h := t.Levels[row*columns+column:]
	return BoxHeight * mix(mix(h[0], h[1], u), mix(h[columns], h[columns+1], u), v)
}

// Foot returns the point of the surface above or below a position, or of the ceiling if the surface is above that.
func (t *Terrain) Foot(position mgl32.Vec3) mgl32.Vec3 {
	return position.Vec2().Vec3(min(t.elevation(position[0], position[1]), t.Ceiling()))
}

func mix[Real float32 | float64](a, b, share Real) Real { return a + (b-a)*share }

// Ground returns the lowest that a camera may fly. Around the box it slopes down to
// the floor, so that a camera flying in is lifted onto the surface, not under it.
func (t *Terrain) Ground(x, y float32) float32 {
	const clearance = 0.12
	outside := max(mgl32.Abs(x)-1, mgl32.Abs(y)-1, 0)
	if above := min(t.elevation(x, y), t.Ceiling()) - outside; above > 0 {
		return above + clearance
	}
	return clearance
}

// Pick finds how far along a ray the surface is first met.
func (t *Terrain) Pick(ray camera.Ray) (distance float32, hit bool) {
	const stride = 0.004
	origin, direction := ray.Origin, ray.Direction
	enter, leave := clip(0, math.Inf(1), float64(origin[0]), float64(direction[0]), -1, 1)
	enter, leave = clip(enter, leave, float64(origin[1]), float64(direction[1]), -1, 1)
	enter, leave = clip(enter, leave, float64(origin[2]), float64(direction[2]), -stride, BoxHeight+stride)

	clearance := func(distance float64) float64 {
		p := ray.At(float32(distance))
		return float64(p[2] - t.elevation(p[0], p[1]))
	}
	before := clearance(enter)
	for from := enter; from < leave; from += stride {
		to := min(from+stride, leave)
		after := clearance(to)
		if before > 0 && after <= 0 || before <= 0 && after > 0 {
			return float32(mix(from, to, before/(before-after))), true
		}
		before = after
	}
	return 0, false
}

// Hides reports whether the surface stands in front of a position on or near it.
func (t *Terrain) Hides(position mgl32.Vec3, view camera.View) bool {
	position[2] += 0.008
	pixel, _ := view.Project(position)
	ray := view.Ray(pixel)
	drawn := *t
	if t.Rimmed != nil {
		drawn.Levels = t.Rimmed
	}
	distance, hit := drawn.Pick(ray)
	return hit && distance < position.Sub(ray.Origin).Len()-0.03
}

// OverHole reports whether none of a surface is drawn under a position. A formula may still have a value there, as
// x^y has for a negative x along each line on which y is whole.
func (t *Terrain) OverHole(position mgl32.Vec3, drawn Surface) bool {
	if !math.IsNaN(float64(t.elevation(position[0], position[1]))) {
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

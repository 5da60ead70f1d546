package landscape

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
)

// BoxHeight is the height of the plot's box, which spans −1 to 1 in x and y
// and stands on z = 0. Cameras, meshes and rays all work in these units.
const BoxHeight = 0.9

// Terrain is a sampled surface standing in the box.
type Terrain struct {
	X, Y, Z Scale
	grid    Grid
}

// NewTerrain scales a grid to the box, leaving room for any path that runs below it.
func NewTerrain(grid Grid, paths []Path) (*Terrain, error) {
	if err := grid.Check(); err != nil {
		return nil, err
	}
	t := &Terrain{X: NewScale(grid.X[0], grid.X[len(grid.X)-1]), Y: NewScale(grid.Y[0], grid.Y[len(grid.Y)-1]), grid: grid}
	lo := slices.Min(grid.Heights)
	for _, path := range paths {
		for _, point := range path.Points {
			if t.covers(point) {
				lo = min(lo, point.Loss)
			}
		}
	}
	t.Z = heightScale(lo, slices.Max(grid.Heights))
	return t, nil
}

// Place is a point's position in the box's units.
func (t *Terrain) Place(p Point) mgl32.Vec3 {
	return mgl32.Vec3{float32(2*t.X.Fraction(p.X) - 1), float32(2*t.Y.Fraction(p.Y) - 1), float32(BoxHeight * t.Z.Fraction(p.Loss))}
}

// Locate is the x and y that a position in the box stands for.
func (t *Terrain) Locate(position mgl32.Vec3) (x, y float64) {
	return t.X.Value(float64(position[0]+1) / 2), t.Y.Value(float64(position[1]+1) / 2)
}

func (t *Terrain) covers(p Point) bool {
	return p.X >= t.X.Lo && p.X <= t.X.Hi && p.Y >= t.Y.Lo && p.Y <= t.Y.Hi
}

// elevation interpolates the grid as the shader does. Past the edges it stays level.
func (t *Terrain) elevation(x, y float32) float32 {
	cell := func(position float32, count int) (int, float64) {
		at := float64(mgl32.Clamp((position+1)/2, 0, 1)) * float64(count-1)
		index := min(int(at), count-2)
		return index, at - float64(index)
	}
	columns := len(t.grid.X)
	column, u := cell(x, columns)
	row, v := cell(y, len(t.grid.Y))
	h := t.grid.Heights[row*columns+column:]
	return float32(BoxHeight * t.Z.Fraction(mix(mix(h[0], h[1], u), mix(h[columns], h[columns+1], u), v)))
}

func mix(a, b, share float64) float64 { return a + (b-a)*share }

// Ground is the lowest that a camera may fly. Around the box it slopes down to
// the floor, so that a camera flying in is lifted onto the surface, not under it.
func (t *Terrain) Ground(x, y float32) float32 {
	const clearance = 0.12
	outside := max(mgl32.Abs(x)-1, mgl32.Abs(y)-1, 0)
	return max(t.elevation(x, y)-outside, 0) + clearance
}

// Pick finds how far along a ray the surface is first met.
func (t *Terrain) Pick(ray camera.Ray) (distance float32, hit bool) {
	const stride = 0.004
	origin, direction := ray.Origin, ray.Direction
	enter, leave := clip(0, 100, float64(origin[0]), float64(direction[0]), -1, 1)
	enter, leave = clip(enter, leave, float64(origin[1]), float64(direction[1]), -1, 1)
	enter, leave = clip(enter, leave, float64(origin[2]), float64(direction[2]), -stride, BoxHeight+stride)

	clearance := func(distance float64) float64 {
		p := ray.At(float32(distance))
		return float64(p[2] - t.elevation(p[0], p[1]))
	}
	for from, before := enter, clearance(enter); from < leave; from += stride {
		to := min(from+stride, leave)
		after := clearance(to)
		if (before > 0) != (after > 0) {
			return float32(mix(from, to, before/(before-after))), true
		}
		before = after
	}
	return 0, false
}

// Hides reports whether the surface stands between eye and a position on or near it.
func (t *Terrain) Hides(position, eye mgl32.Vec3) bool {
	sight := position.Add(mgl32.Vec3{0, 0, 0.008}).Sub(eye)
	distance, hit := t.Pick(camera.Ray{Origin: eye, Direction: sight.Normalize()})
	return hit && distance < sight.Len()-0.03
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

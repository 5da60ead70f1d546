package plot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Cast returns where on the ground the shadow of a position falls. Its z is NaN if that is off the surface.
// A nil Cast casts no shadows.
type Cast func(position mgl32.Vec3) mgl32.Vec3

// Cast moves each shadow aside by so much for each unit of altitude, and less where the ground rises that way.
// Unlike the point that a ray of light meets, it never leaps from one hill to another.
func (t *Terrain) Cast(aside mgl32.Vec2) Cast {
	return func(position mgl32.Vec3) mgl32.Vec3 {
		ground := t.Foot(position)[2]
		altitude := max(position[2]-ground, 0)
		move := aside.Mul(altitude)
		if rise := t.Foot(position.Add(move.Vec3(0)))[2] - ground; rise > 0 {
			move = move.Mul(altitude / (altitude + rise))
		}
		at := position.Vec2().Add(move)
		if !(mgl32.Abs(at[0]) <= t.Half[0] && mgl32.Abs(at[1]) <= t.Half[1]) {
			return position.Vec2().Vec3(float32(math.NaN()))
		}
		shadow := t.Foot(at.Vec3(0))
		if shadow[2] == t.Ceiling() || shadow[2] < t.Floor() {
			shadow[2] = float32(math.NaN())
		}
		return shadow
	}
}

// Segments returns the shadows of those segments that fall on the surface.
func (cast Cast) Segments(segments [][2]mgl32.Vec4) (shadows [][2]mgl32.Vec4) {
	if cast == nil {
		return nil
	}
	var shadow [2]mgl32.Vec4
	for i, segment := range segments {
		shadow[0] = shadow[1]
		if i == 0 || segment[0] != segments[i-1][1] {
			shadow[0] = cast(segment[0].Vec3()).Vec4(segment[0][3])
		}
		shadow[1] = cast(segment[1].Vec3()).Vec4(segment[1][3])
		if !isHole(shadow[0][2] + shadow[1][2]) {
			shadows = append(shadows, shadow)
		}
	}
	return shadows
}

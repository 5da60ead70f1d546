package render

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

func premultiplied(c color.NRGBA) mgl32.Vec4 {
	alpha := float32(c.A) / 255
	return mgl32.Vec3{float32(c.R), float32(c.G), float32(c.B)}.Mul(alpha / 255).Vec4(alpha)
}

func vec2(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }

func toFloat32(values []float64) []float32 {
	converted := make([]float32, len(values))
	for i, value := range values {
		converted[i] = float32(value)
	}
	return converted
}

package typeset

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// blank is a line with room over it for a handwritten number of the style's digits.
func (s Setter) blank() Box {
	width := (2.2 + 0.62*float32(max(s.Style.Digits, 4))) * s.Size
	return Box{Width: width, Ascent: 1.25 * s.Size, Descent: 0.55 * s.Size, draw: func(at mgl32.Vec2) {
		s.Canvas.Fill(draw.XYWH(at[0], at[1]+0.2*s.Size, width, s.stroke()).Snapped(), s.Muted, 0)
	}}
}

package flatten

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
)

// light shades solids with circles that draw in towards the lit side, which comes near to solid.glsl.
type light struct {
	// highlight is the brightest point of a sphere, in radii from its centre.
	highlight mgl32.Vec2
}

func newLight(view camera.View) light {
	_, halfway := picture.LightOnScreen(view)
	return light{mgl32.Vec2{halfway[0], -halfway[1]}}
}

// sphere returns the shading from a sphere's rim to the side that faces the light, and the gloss that lies on that.
// Lit runs from 0 for a flat disc to 1.
func (l light) sphere(disc draw.Circle, lit float32) (shading, gloss draw.RadialGradient) {
	bright := scaled(disc.Paint, 1+0.05*lit)
	circle := func(radii float32, paint color.NRGBA) draw.Circle {
		centre := disc.Centre.Add(l.highlight.Mul(disc.Radius))
		return draw.Circle{Centre: centre, Radius: radii * disc.Radius, Paint: paint}
	}
	litRadii := max(0.95-l.highlight.Len(), 0.05)
	disc.Paint = scaled(disc.Paint, 1-0.4*lit)
	return draw.RadialGradient{Outer: disc, Inner: circle(litRadii, bright)},
		draw.RadialGradient{Outer: circle(min(0.3, litRadii), bright), Inner: circle(0.04, paled(bright, 0.6*lit))}
}

// tubeLayers is how many discs are swept along a lit tube.
const tubeLayers = 8

// tube returns one of the discs of a tube, from the widest to the brightest. Its centre is an offset.
func (l light) tube(paint color.NRGBA, radius, body float32, layer int) draw.Circle {
	// A purple tube is paled, as in line.frag.
	paling := body * float32(paint.B) / 255 * max(0.68-float32(paint.G)/255, 0)
	shading, gloss := l.sphere(draw.Circle{Radius: radius, Paint: paint}, body)
	disc := gloss.Outer
	disc.Paint = paled(disc.Paint, 0.08*body) // since few stretches of a tube catch all the gloss
	if layer < tubeLayers-1 {
		disc = band(shading, layer, tubeLayers-1)
	}
	disc.Paint = paled(disc.Paint, paling)
	return disc
}

// band returns one of so many flat discs that stand in for a gradient, when each is painted over the last.
func band(gradient draw.RadialGradient, index, count int) draw.Circle {
	outer, inner := gradient.Outer, gradient.Inner
	share := float32(index) / float32(count)
	return draw.Circle{
		Centre: outer.Centre.Add(inner.Centre.Sub(outer.Centre).Mul(share)),
		Radius: outer.Radius + (inner.Radius-outer.Radius)*share,
		Paint:  theme.Mix(outer.Paint, inner.Paint, share+0.5/float32(count)),
	}
}

func paled(c color.NRGBA, share float32) color.NRGBA {
	return theme.Mix(c, color.NRGBA{R: 255, G: 255, B: 255, A: c.A}, share)
}

func scaled(c color.NRGBA, factor float32) color.NRGBA {
	scale := func(channel uint8) uint8 { return toByte(factor * float32(channel)) }
	return color.NRGBA{R: scale(c.R), G: scale(c.G), B: scale(c.B), A: c.A}
}

//go:build !js

package vector

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"errorscape/internal/draw"
)

// The types of shading, and of function, that PDF defines.
const (
	axialShading, radialShading       = types.Integer(2), types.Integer(3)
	linearFunction, stitchingFunction = types.Integer(2), types.Integer(3)
)

// shading is a gradient of either type, and the rectangle beyond which it is not needed.
type shading struct {
	kind   types.Integer
	coords types.Array
	stops  []stop
	bounds draw.Rect
}

func (c *pdfContent) linear(r ramp) {
	coords := numberArray(r.from[0], r.from[1], r.to[0], r.to[1])
	c.clip(r.rect, func() { c.shade(shading{axialShading, coords, r.stops, r.rect}) })
}

func (c *pdfContent) radial(op draw.RadialGradient) {
	inner, outer := op.Inner, op.Outer
	c.inside(draw.Disc{Centre: outer.Centre, Radius: outer.Radius}, func() {
		c.shade(shading{
			kind: radialShading,
			coords: numberArray(inner.Centre[0], inner.Centre[1], inner.Radius,
				outer.Centre[0], outer.Centre[1], outer.Radius),
			stops:  []stop{{0, inner.Paint}, {1, outer.Paint}},
			bounds: draw.Around(outer.Centre, mgl32.Vec2{2, 2}.Mul(outer.Radius)),
		})
	})
}

// shade paints all that is not clipped. A shading has no alpha, so one that varies is a second shading, in a mask.
func (c *pdfContent) shade(s shading) {
	alpha := s.stops[0].paint.A
	if slices.ContainsFunc(s.stops, func(other stop) bool { return other.paint.A != alpha }) {
		alpha = opaque
		c.do(c.use("ExtGState", c.file.add(types.Dict{"SMask": c.mask(s)}, nil)), "gs")
	}
	c.setAlpha(alpha)
	c.do(c.use("Shading", c.file.add(s.dict("DeviceRGB", rgb), nil)), "sh")
}

func (c *pdfContent) mask(s shading) types.Dict {
	alpha := func(paint color.NRGBA) []float64 { return []float64{share(paint.A)} }
	bounds := s.bounds.Inset(-1, -1)
	form := c.file.add(types.Dict{
		"Subtype":   types.Name("Form"),
		"BBox":      numberArray(bounds.Min[0], bounds.Min[1], bounds.Max[0], bounds.Max[1]),
		"Group":     types.Dict{"S": types.Name("Transparency"), "CS": types.Name("DeviceGray")},
		"Resources": types.Dict{"Shading": types.Dict{"Alpha": s.dict("DeviceGray", alpha)}},
	}, []byte("/Alpha sh"))
	return types.Dict{"S": types.Name("Luminosity"), "G": form}
}

// dict describes the shading in a colour space, whose components are given by a function.
func (s shading) dict(space string, components func(color.NRGBA) []float64) types.Dict {
	var pieces, bounds, encode types.Array
	for i, end := range s.stops[1:] {
		pieces = append(pieces, types.Dict{
			"FunctionType": linearFunction, "Domain": types.NewIntegerArray(0, 1), "N": types.Integer(1),
			"C0": types.NewNumberArray(components(s.stops[i].paint)...),
			"C1": types.NewNumberArray(components(end.paint)...),
		})
		bounds = append(bounds, types.Float(end.share))
		encode = append(encode, types.NewIntegerArray(0, 1)...)
	}
	function := pieces[0]
	if len(pieces) > 1 {
		function = types.Dict{
			"FunctionType": stitchingFunction, "Domain": types.NewIntegerArray(0, 1),
			"Functions": pieces, "Bounds": bounds[:len(bounds)-1], "Encode": encode,
		}
	}
	return types.Dict{
		"ShadingType": s.kind, "ColorSpace": types.Name(space), "Coords": s.coords, "Function": function,
		"Extend": types.Array{types.Boolean(true), types.Boolean(true)},
	}
}

func numberArray(values ...float32) (array types.Array) {
	for _, v := range values {
		array = append(array, types.Float(v))
	}
	return array
}

package vector

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"io"

	"errorscape/internal/draw"
	"errorscape/internal/files/scenexml"
)

// WriteSVG writes a page as an SVG file that needs no other.
func WriteSVG(w io.Writer, page Page, info Info) error {
	body := &svgBody{fonts: svgFonts{prefix: digest(fmt.Sprint(page.List.Texts()))}, defined: map[string]bool{}}
	page.paint(body)
	style, err := body.fonts.style()
	if err = cmp.Or(body.err, err); err != nil {
		return err
	}
	width, height := page.extent(pointsPerInch)
	right, bottom := page.extent(page.DPI)
	var head markup
	head.WriteString(xml.Header)
	head.open("svg", "xmlns", "http://www.w3.org/2000/svg", "xmlns:xlink", "http://www.w3.org/1999/xlink",
		"width", ratios(width)+"pt", "height", ratios(height)+"pt",
		"viewBox", ratios(0, 0, right, bottom),
		"fill-rule", "evenodd", "stroke-miterlimit", "10", "text-rendering", "geometricPrecision")
	if info.Title != "" {
		head.withText("title", info.Title)
	}
	if info.Scene != nil {
		head.WriteString("<metadata>" + scenexml.Element(info.Scene) + "</metadata>\n")
	}
	head.WriteString("<style>\n" + style + "</style>\n")
	body.close("svg")
	_, err = io.Copy(w, io.MultiReader(&head, &body.markup))
	return err
}

// digest names something by its content, so that figures which are pasted into one web page do not clash.
func digest(content string) string {
	hash := sha256.Sum256([]byte(content))
	return fmt.Sprintf("e%x", hash[:5])
}

// svgBody is the [device] of an SVG.
type svgBody struct {
	markup
	fonts   svgFonts
	defined map[string]bool
	err     error
}

func svgPath(shape draw.Shape) string {
	return pathSyntax{move: "M", line: "L", curve: "C", closing: "Z"}.trace(shape)
}

func hex(paint color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", paint.R, paint.G, paint.B) }

// opacity is empty for an opaque colour.
func opacity(paint color.NRGBA) string { return when(paint.A != opaque, ratios(share(paint.A))) }

// when is an attribute's value if it is needed, or else nothing.
func when(needed bool, value string) string {
	if needed {
		return value
	}
	return ""
}

func (b *svgBody) fill(op draw.Fill) {
	// Smoothed edges would leave seams between the cells of a table, and crisp ones could hide a thin rule.
	const thinnestCrisp = 4
	shape, isRect := op.Shape.(draw.RoundedRect)
	crisp := isRect && shape.Radius == 0 && min(shape.Rect.W(), shape.Rect.H()) >= thinnestCrisp
	if path := svgPath(op.Shape); path != "" {
		b.empty("path", "fill", hex(op.Paint), "fill-opacity", opacity(op.Paint),
			"shape-rendering", when(crisp, "crispEdges"), "d", path)
	}
}

func (b *svgBody) stroke(op draw.Stroke) {
	if path := svgPath(op.Shape); path != "" {
		b.empty("path", "fill", "none", "stroke", hex(op.Paint), "stroke-opacity", opacity(op.Paint),
			"stroke-width", lengths(op.Width),
			"stroke-linejoin", when(op.RoundJoins, "round"), "stroke-linecap", when(op.RoundCaps, "round"),
			"stroke-dasharray", when(op.Dashed(), lengths(op.Dashes...)),
			"stroke-dashoffset", when(op.Phase() != 0, lengths(op.Phase())), "d", path)
	}
}

// define writes an element that others refer to, unless it is there already, and returns the reference.
func (b *svgBody) define(name string, children *markup, attributes ...string) string {
	id := digest(fmt.Sprint(name, attributes, children))
	if !b.defined[id] {
		b.defined[id] = true
		b.open("defs")
		b.open(name, append([]string{"id", id}, attributes...)...)
		b.Write(children.Bytes())
		b.close(name)
		b.close("defs")
	}
	return "url(#" + id + ")"
}

func (b *svgBody) gradient(shape draw.Shape, name string, stops []stop, attributes ...string) {
	var children markup
	for _, s := range stops {
		children.empty("stop", "offset", ratios(s.share), "stop-color", hex(s.paint), "stop-opacity", opacity(s.paint))
	}
	paint := b.define(name, &children, append(attributes, "gradientUnits", "userSpaceOnUse")...)
	b.empty("path", "fill", paint, "d", svgPath(shape))
}

func (b *svgBody) linear(r ramp) {
	b.gradient(draw.RoundedRect{Rect: r.rect}, "linearGradient", r.stops,
		"x1", lengths(r.from[0]), "y1", lengths(r.from[1]), "x2", lengths(r.to[0]), "y2", lengths(r.to[1]))
}

func (b *svgBody) radial(op draw.RadialGradient) {
	inner, outer := op.Inner, op.Outer
	b.gradient(draw.Disc{Centre: outer.Centre, Radius: outer.Radius}, "radialGradient",
		[]stop{{0, inner.Paint}, {1, outer.Paint}},
		"cx", lengths(outer.Centre[0]), "cy", lengths(outer.Centre[1]), "r", lengths(outer.Radius),
		"fx", lengths(inner.Centre[0]), "fy", lengths(inner.Centre[1]), "fr", lengths(inner.Radius))
}

func (b *svgBody) image(op draw.Image, opacity float32) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	b.err = cmp.Or(b.err, encoder.Encode(&file, straightened(op.Pixels)))
	b.empty("image", "x", lengths(op.Rect.Min[0]), "y", lengths(op.Rect.Min[1]),
		"width", lengths(op.Rect.W()), "height", lengths(op.Rect.H()), "preserveAspectRatio", "none",
		"opacity", when(opacity < 1, ratios(opacity)), "xlink:href", dataURL("image/png", file.Bytes()))
}

func dataURL(mediaType string, data []byte) string {
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)
}

func (b *svgBody) clip(r draw.Rect, paint func()) {
	var area markup
	area.empty("path", "d", svgPath(draw.RoundedRect{Rect: r}))
	b.open("g", "clip-path", b.define("clipPath", &area))
	paint()
	b.close("g")
}

func (b *svgBody) transform(m draw.Motion, paint func()) {
	b.open("g", "transform", "matrix("+matrix(m)+")")
	paint()
	b.close("g")
}

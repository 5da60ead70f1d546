package subset

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/sfnt"

	"errorscape/internal/draw/typeface"
)

// glyph is a TrueType outline in the font's units, with y running up. Its zero value is blank.
type glyph struct {
	advance int
	points  []point
	// ends has the index of each contour's last point.
	ends []int
}

type point struct {
	image.Point
	onCurve bool
}

func newGlyph(t *typeface.Typeface, id typeface.GlyphID) glyph {
	em := float32(t.UnitsPerEm())
	g := glyph{advance: round(t.Advance(id) * em)}
	var pen mgl32.Vec2
	for _, segment := range t.Outline(id) {
		p := segment.Points
		for i := range p {
			p[i] = mgl32.Vec2{p[i][0] * em, -p[i][1] * em}
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			g.endContour()
			pen = p[0]
		case sfnt.SegmentOpLineTo:
			pen = p[0]
		case sfnt.SegmentOpQuadTo:
			g.add(p[0], false)
			pen = p[1]
		case sfnt.SegmentOpCubeTo:
			g.addCubic([4]mgl32.Vec2{pen, p[0], p[1], p[2]})
			pen = p[2]
		}
		g.add(pen, true)
	}
	g.endContour()
	return g
}

func round(v float32) int { return int(math.Round(float64(v))) }

func (g *glyph) add(at mgl32.Vec2, onCurve bool) {
	g.points = append(g.points, point{image.Pt(round(at[0]), round(at[1])), onCurve})
}

func (g *glyph) endContour() {
	if len(g.points) > 0 {
		g.ends = append(g.ends, len(g.points)-1)
	}
}

// addCubic adds the control points of quadratic pieces that follow a cubic curve. TrueType joins them smoothly,
// half way between each two.
func (g *glyph) addCubic(p [4]mgl32.Vec2) {
	// One quadratic strays by at most √3/36 of the third difference, and n pieces by 1/n³ of that.
	const tolerance, strayPerUnit = 0.25, 0.0481
	third := p[3].Sub(p[0]).Add(p[1].Sub(p[2]).Mul(3))
	pieces := max(int(math.Ceil(math.Cbrt(float64(strayPerUnit*third.Len()/tolerance)))), 1)
	step := 1 / float32(pieces)
	for i := range pieces {
		middle := (float32(i) + 0.5) * step
		ends := cubicAt(p, middle-step/2).Add(cubicAt(p, middle+step/2))
		g.add(cubicAt(p, middle).Mul(2).Sub(ends.Mul(0.5)), false)
	}
}

func cubicAt(p [4]mgl32.Vec2, t float32) mgl32.Vec2 {
	return mgl32.CubicBezierCurve2D(mgl32.Clamp(t, 0, 1), p[0], p[1], p[2], p[3])
}

// bounds reaches to the outermost points, and no further.
func (g glyph) bounds() (r image.Rectangle) {
	for i, p := range g.points {
		if i == 0 {
			r = image.Rectangle{Min: p.Point, Max: p.Point}
		}
		r.Min = image.Pt(min(r.Min.X, p.X), min(r.Min.Y, p.Y))
		r.Max = image.Pt(max(r.Max.X, p.X), max(r.Max.Y, p.Y))
	}
	return r
}

// encode returns the glyph's entry in the glyf table, with no hints.
func (g glyph) encode() []byte {
	if len(g.points) == 0 {
		return nil
	}
	var flags, xs, ys []byte
	var last image.Point
	for _, p := range g.points {
		var flag byte
		if p.onCurve {
			flag = 1
		}
		x, xFlags := encodeStep(p.X - last.X)
		y, yFlags := encodeStep(p.Y - last.Y)
		flags = append(flags, flag|xFlags|yFlags<<1)
		xs = append(xs, x...)
		ys = append(ys, y...)
		last = p.Point
	}
	const hintLength = 0
	header := slices.Concat(words(len(g.ends)), box(g.bounds()), words(g.ends...), words(hintLength))
	return aligned(slices.Concat(header, flags, xs, ys))
}

// encodeStep returns the fewest bytes for a change of x, and the flags that announce them. Those of y are one bit up.
func encodeStep(step int) (data []byte, flags byte) {
	const oneByte, sameOrPositive = 0x02, 0x10
	switch {
	case step == 0:
		return nil, sameOrPositive
	case 0 < step && step <= math.MaxUint8:
		return []byte{byte(step)}, oneByte | sameOrPositive
	case -math.MaxUint8 <= step && step < 0:
		return []byte{byte(-step)}, oneByte
	}
	return words(step), 0
}

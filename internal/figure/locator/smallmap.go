package locator

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/figure/pen"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// The small map's measures, in units.
const (
	widestMap, highestMap = 260, 172
	// leastSide is the room that an axis's labels need, however narrow the map.
	leastSide = 108
	// gutter is beside and under the map, for an axis's name and the ends of its range.
	gutter       = 26
	rangeSize    = 13.5
	axisNameSize = 18
	// crowd is the most paths that are drawn in full.
	crowd = 8
)

// SmallMap is the surface from above, with x to the right and y upwards. The zero value is empty.
type SmallMap struct {
	// Rect holds the map with its axes.
	draw.Rect
	pen   pen.Pen
	box   *plot.Box
	names *axes.Names
	// ground is the part that shows the box.
	ground draw.Rect
}

// NewSmallMap has its bottom right corner at the origin. Without names it has no axes.
func NewSmallMap(p pen.Pen, box *plot.Box, names *axes.Names) SmallMap {
	u := p.Unit
	m := SmallMap{pen: p, box: box, names: names}
	size := box.Half.Mul(u * min(widestMap/box.Half[0], highestMap/box.Half[1]))
	m.Min = mgl32.Vec2{-max(size[0], leastSide*u), -max(size[1], leastSide*u)}
	m.ground = draw.Around(m.Centre(), size)
	if names != nil {
		m.Min = m.Min.Sub(mgl32.Vec2{gutter * u, gutter * u})
		m.ground = m.ground.Moved(mgl32.Vec2{0, -gutter * u})
	}
	return m
}

// Moved shifts the map.
func (m SmallMap) Moved(offset mgl32.Vec2) SmallMap {
	m.Rect = m.Rect.Moved(offset)
	m.ground = m.ground.Moved(offset).Snapped()
	return m
}

// PlaceAt returns the x and y in the box that the map shows at a pixel.
func (m SmallMap) PlaceAt(pixel mgl32.Vec2) (place mgl32.Vec2, found bool) {
	if m.box == nil || !m.ground.Contains(pixel) {
		return place, false
	}
	g := m.ground
	return m.box.AtShares(mgl32.Vec2{(pixel[0] - g.Min[0]) / g.W(), (g.Max[1] - pixel[1]) / g.H()}), true
}

func (m SmallMap) pixelOf(place mgl32.Vec2) mgl32.Vec2 {
	g, shares := m.ground, m.box.Shares(place)
	return mgl32.Vec2{g.Min[0] + shares[0]*g.W(), g.Max[1] - shares[1]*g.H()}
}

// Draw draws the map in a backdrop's colours, with the paths and with what their camera sees.
func (m SmallMap) Draw(paths overlay.Paths, backdrop *picture.Backdrop, cache *Cache) {
	const mostPixels = 768 // along a side
	p, whole := m.pen, paths.Mesh.Picture
	shrink := min(1, mostPixels/max(m.ground.W(), m.ground.H()))
	size := image.Pt(max(int(shrink*m.ground.W()), 1), max(int(shrink*m.ground.H()), 1))
	p.Fill(m.ground, p.Theme.Floor, 0)
	ground := relief{whole, backdrop.ColourMap, backdrop.Tint, size, backdrop.Ink, shrink * p.Unit}
	p.Image(m.ground, cache.pixelsOf(ground))
	if backdrop.IsDrawing() {
		p.Card(m.ground, color.NRGBA{}, backdrop.Ink, 0, p.Unit)
	}
	if m.names != nil {
		m.drawAxes()
	}
	p.Clipped(m.ground, func() {
		m.drawSight(paths.Context, paths.Fading)
	})
	m.drawEye(paths.View)
	p.Clipped(m.ground, func() {
		for _, path := range paths.Order {
			m.drawTrail(paths, path, cache.routesOf(paths.Plot, path))
		}
	})
	for _, path := range paths.Order {
		m.drawBall(paths, path)
	}
}

func (m SmallMap) drawAxes() {
	p, g := m.pen, m.ground
	away := 0.56 * gutter * p.Unit
	under, beside := mgl32.Vec2{g.Centre()[0], g.Max[1] + away}, mgl32.Vec2{g.Min[0] - away, g.Centre()[1]}
	p.Turned(under, mgl32.Vec2{1, 0}, func() { m.drawAxis(m.names[0], m.box.X, g.W(), m.W()-gutter*p.Unit) })
	p.Turned(beside, mgl32.Vec2{0, -1}, func() { m.drawAxis(m.names[1], m.box.Y, g.H(), m.H()-gutter*p.Unit) })
}

// drawAxis centres a name on the origin, between the ends of a range. Those stand at the ends of a side of the map,
// or further out if that is too short, as far as the room allows.
func (m SmallMap) drawAxis(name axes.Name, scale plot.Scale, side, room float32) {
	p, u := m.pen, m.pen.Unit
	font := p.Font(draw.Sans, rangeSize)
	var ends []string
	for _, end := range []float64{scale.Lo, scale.Hi} {
		ends = append(ends, numberText(notation.RoundWithin(end, scale.Hi-scale.Lo, 2)))
	}
	font.Size *= min(1, 0.36*room/p.Widest(font, ends))
	taken := 2 * (p.Widest(font, ends) + 5*u)
	set := name.Fitted(axisNameSize, mgl32.Vec2{room - taken}, draw.Centre)
	set.Draw(mgl32.Vec2{-set.Width / 2, font.CapHeight() / 2})
	reach := max(side, set.Width+taken) / 2
	p.Label(font, mgl32.Vec2{-reach, 0}, draw.Left, p.Theme.Muted, ends[0])
	p.Label(font, mgl32.Vec2{reach, 0}, draw.Right, p.Theme.Muted, ends[1])
}

// numberText writes a round number with all of its digits, and none of the noise of its arithmetic.
func numberText(value float64) string {
	if notation.Round(value, 4) == notation.Round(value, 13) {
		return notation.Rounded(value, 4)
	}
	return notation.Significant(value, 13)
}

// drawTrail ends a trail at its ball, since a simplified line says little about the pace along it.
func (m SmallMap) drawTrail(paths overlay.Paths, path int, routes []route) {
	p, u := m.pen, m.pen.Unit
	style := p.PathStyle(paths.Plot.Number(path))
	style.Casing = theme.Fade(style.Casing, 0.7)
	for _, r := range routes {
		points, unfinished := r.until(float32(paths.Step))
		if ball, shown := paths.Plot.BallPosition(path, paths.Step); shown && unfinished {
			points = append(points, ball.Vec2())
		}
		for i, place := range points {
			points[i] = m.pixelOf(place)
		}
		if len(paths.Order) > crowd {
			p.Jagged(theme.Fade(style.Line, 0.7), 0.8*u, points...)
			continue
		}
		p.Trace(style, 1.6*u, 0.65*u, points...)
	}
}

func (m SmallMap) drawBall(paths overlay.Paths, path int) {
	p, u := m.pen, m.pen.Unit
	position, shown := paths.Plot.BallPosition(path, paths.Step)
	if !shown {
		return
	}
	at, style := m.pixelOf(position.Vec2()), p.PathStyle(paths.Plot.Number(path))
	if len(paths.Order) > crowd && path != paths.Selected {
		p.Disc(at, 1.8*u, style.Line)
		return
	}
	p.Point(style, at, 4.2*u)
}

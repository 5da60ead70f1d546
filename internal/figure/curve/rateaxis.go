package curve

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// hasRates reports whether the chart has a second axis, on its right.
func (c *Chart) hasRates() bool {
	return slices.ContainsFunc(c.Plot.Series, func(series plot.Series) bool { return series.OnRateAxis })
}

// axisInk is the colour of an upright axis's curves if there are two such axes, and otherwise the usual one.
func (c *Chart) axisInk(second bool, usual color.NRGBA) color.NRGBA {
	if !c.hasRates() {
		return usual
	}
	return c.pen.Theme.Series(0, second).Line
}

func percent(share float64, decimals int) string { return notation.Fixed(100*share, decimals) + "%" }

// rateAxisWidth is the room that its ticks need, or 0.
func (c *Chart) rateAxisWidth() float32 {
	if !c.hasRates() {
		return 0
	}
	return c.pen.Width(c.tickFont(), percent(1, 0)) + 12*c.pen.Unit
}

// rateName returns the second axis's name, and its width together with the symbol that may go before it.
func (c *Chart) rateName() (name typeset.Box, width float32) {
	if !c.hasRates() {
		return name, 0
	}
	chart, _ := c.Plot.Land.Chart()
	style, setter := c.pen.Theme.Series(0, true), c.pen.Setter(longNameSize)
	setter.Ink = style.Line
	name = setter.Name(notation.Word(chart.RateName), mgl32.Vec2{0.45 * c.bounds.W(), 22 * c.pen.Unit}, draw.Right)
	if style.Symbol.Shape == theme.NoShape {
		return name, name.Width
	}
	return name, name.Width + 4*symbolRadius*c.pen.Unit
}

// drawRateAxis draws it along the frame's right side, in percent.
func (c *Chart) drawRateAxis(placer *pen.Placer) {
	p, u := c.pen, c.pen.Unit
	style, right := p.Theme.Series(0, true), c.frame.Max[0]
	p.Line(p.Theme.Muted, 1.5*u, c.frame.Max, mgl32.Vec2{right, c.frame.Min[1]})
	for _, tick := range plot.RateScale().Ticks() {
		y := c.atShares(1, tick).pixel()[1]
		p.Line(p.Theme.Muted, 1.2*u, mgl32.Vec2{right, y}, mgl32.Vec2{right + 5*u, y})
		c.drawTickText(placer, percent(tick, 0), mgl32.Vec2{right + 10*u, y}, draw.Left, style.Line)
	}
	name, width := c.rateName()
	name.Draw(mgl32.Vec2{c.bounds.Max[0] - name.Width, c.nameBaseline()})
	if width > name.Width {
		middle := c.nameBaseline() - c.keyFont().CapHeight()/2
		p.Point(style, mgl32.Vec2{c.bounds.Max[0] - width + symbolRadius*u, middle}, symbolRadius*u)
	}
}

// nameBaseline is that of the row above the frame, which has the upright axes' names.
func (c *Chart) nameBaseline() float32 {
	height, _ := c.name(2)
	return c.frame.Min[1] - c.nameGap() - height.Descent
}

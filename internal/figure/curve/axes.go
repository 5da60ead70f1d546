package curve

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/pen"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// The sizes of type, and the height of a section's heading, in units.
const (
	tickSize      = 17
	wordSize      = 16
	symbolSize    = 25
	longNameSize  = 18
	headingHeight = 62
)

func (c *Chart) tickFont() draw.Font {
	return c.pen.Font(draw.Sans, c.pen.Either(tickSize, pen.TickSize))
}

// name sets that of x, y or the height, and reports whether it stands at its axis's tip, as a short one does.
func (c *Chart) name(axis int) (name typeset.Box, atTip bool) {
	u := c.pen.Unit
	if c.hasSeries() {
		return c.nameAmongSeries(axis), false
	}
	if name = c.Names[axis].Whole(symbolSize); name.Width <= 60*u {
		return name, true
	}
	return c.Names[axis].Fitted(longNameSize, mgl32.Vec2{0.9 * c.bounds.W(), 44 * u}, draw.Left), false
}

// cutMargins takes the room of the ticks and the names off the chart's.
func (c *Chart) cutMargins(room *draw.Rect) {
	u := c.pen.Unit
	height, _ := c.name(2)
	room.CutTop(height.Height() + c.nameGap())
	room.CutLeft(max(c.pen.Widest(c.tickFont(), axes.TickTexts(c.up)), 14*u) + 12*u)
	room.CutBottom(28 * u)
	if name, atTip := c.name(c.axis()); atTip {
		room.CutRight(name.Width + 18*u)
	} else {
		room.CutRight(max(16*u, c.rateAxisWidth()))
		room.CutBottom(name.Height() + 6*u)
	}
}

// nameGap is between the height's name and the frame. It has room for the axis's arrowhead, if that has one.
func (c *Chart) nameGap() float32 {
	if c.hasSeries() {
		return 10 * c.pen.Unit
	}
	return 16 * c.pen.Unit
}

// drawGrid draws a line at each tick, and a stronger one through 0.
func (c *Chart) drawGrid() {
	p := c.pen
	line := func(r draw.Rect, value float64) {
		paint := p.Theme.Grid
		if value == 0 && !c.hasSeries() {
			paint = p.Theme.Faint
		}
		p.Fill(r.Snapped(), paint, 0)
	}
	top := c.frame.Min[1]
	if c.hasSeries() { // clear of the marks' names
		top = c.area.Min[1]
	}
	for _, tick := range c.along.Ticks() {
		x := c.at(tick, c.up.Lo).pixel()[0]
		line(draw.XYWH(x-p.Unit/2, top, p.Unit, c.frame.Max[1]-top), tick)
	}
	for _, tick := range c.up.Ticks() {
		y := c.at(c.along.Lo, tick).pixel()[1]
		line(draw.XYWH(c.frame.Min[0], y-p.Unit/2, c.frame.W(), p.Unit), tick)
	}
}

// drawAxes draws them along the frame's foot and its left side, each with its ticks and its name.
func (c *Chart) drawAxes() {
	p, u := c.pen, c.pen.Unit
	ink, right, up := p.Theme.Muted, mgl32.Vec2{1, 0}, mgl32.Vec2{0, -1}
	corner := mgl32.Vec2{c.frame.Min[0], c.frame.Max[1]}
	p.Line(ink, 1.5*u, c.frame.Min, corner, c.frame.Max)
	if !c.hasSeries() {
		p.Arrowhead(c.frame.Max.Add(right.Mul(10*u)), right, 11*u, ink)
		p.Arrowhead(c.frame.Min.Add(up.Mul(10*u)), up, 11*u, ink)
	}

	placer := &pen.Placer{Bounds: c.bounds.Inset(-12*u, -12*u), Gap: 3 * u}
	c.drawNames(placer)
	for _, tick := range c.along.Ticks() {
		foot := mgl32.Vec2{c.at(tick, c.up.Lo).pixel()[0], corner[1]}
		p.Line(ink, 1.2*u, foot, foot.Sub(up.Mul(5*u)))
		c.drawTickText(placer, axes.TickText(c.along, tick), foot.Sub(up.Mul(17*u)), draw.Centre, ink)
	}
	for _, tick := range c.up.Ticks() {
		side := mgl32.Vec2{corner[0], c.at(c.along.Lo, tick).pixel()[1]}
		p.Line(ink, 1.2*u, side, side.Sub(right.Mul(5*u)))
		text := axes.TickText(c.up, tick)
		c.drawTickText(placer, text, side.Sub(right.Mul(10*u)), draw.Right, c.axisInk(false, ink))
	}
	if c.hasRates() {
		c.drawRateAxis(placer)
	}
}

// drawTickText leaves out a text that would touch another.
func (c *Chart) drawTickText(placer *pen.Placer, text string, at mgl32.Vec2, align float32, ink color.NRGBA) {
	font := c.tickFont()
	width := c.pen.Width(font, text)
	if placer.Claim(draw.XYWH(at[0]-align*width, at[1]-font.CapHeight()/2, width, font.CapHeight())) {
		c.pen.Label(font, at, align, ink, text)
	}
}

func (c *Chart) drawNames(placer *pen.Placer) {
	u := c.pen.Unit
	put := func(name typeset.Box, corner mgl32.Vec2) {
		name.DrawFrom(corner)
		placer.Take(draw.Rect{Min: corner, Max: corner.Add(name.Size())})
	}
	height, _ := c.name(2)
	left := max(c.frame.Min[0]-height.Width/2, c.bounds.Min[0])
	if c.hasSeries() { // whose key stands beside it
		left = c.bounds.Min[0]
	}
	put(height, mgl32.Vec2{left, c.frame.Min[1] - c.nameGap() - height.Height()})
	if name, atTip := c.name(c.axis()); atTip {
		put(name, c.frame.Max.Add(mgl32.Vec2{17 * u, -0.62 * name.Height()}))
	} else {
		put(name, mgl32.Vec2{c.frame.Centre()[0] - name.Width/2, c.frame.Max[1] + 32*u})
	}
}

// drawHeading names a section, and says where its other variable is held and what it leaves out.
func (d *Drawing) drawHeading() {
	if !d.isSection() {
		return
	}
	p, u := d.pen, d.pen.Unit
	other := 1 - d.axis()
	held := axes.ValueText(*d.Plot.Box.Scale(other), d.state.Section.Held, 3)
	line := notation.Row{
		notation.Word("Section along "), d.Plot.AxisNames[d.axis()], notation.Word(" at "),
		d.Plot.AxisNames[other], notation.Equals, notation.Word(held),
	}
	setter := p.Setter(24)
	if setter.Set(line).Width > 1.4*d.heading.W() { // the axis has its own name
		line = append(notation.Row{notation.Word("Section at ")}, line[3:]...)
	}
	setter.Size = max(setter.Size*min(d.heading.W()/setter.Set(line).Width, 1), p.Setter(12).Size)
	p.Clipped(d.heading.Inset(-u, -8*u), func() { setter.Set(line).Draw(d.heading.Min.Add(mgl32.Vec2{0, 21 * u})) })
	if d.Picture.Shows(scene.PartNotes) {
		font := p.Font(draw.Sans, 14)
		p.Text(font, d.heading.Min.Add(mgl32.Vec2{0, 46 * u}), p.Theme.Muted, p.Shorten(font, d.note(), d.heading.W()))
	}
}

// note explains a ball that is not on the section. It is empty if all are.
func (d *Drawing) note() string {
	switch {
	case slices.ContainsFunc(d.balls, func(b ball) bool { return b.off }):
		return "The hollow ball is at its own height."
	case slices.ContainsFunc(d.state.Order, d.isOff):
		return "Balls off this section are left out."
	}
	return ""
}

// dashed draws a thin dashed line.
func (c *Chart) dashed(paint color.NRGBA, from, to mgl32.Vec2) {
	u, way := c.pen.Unit, to.Sub(from)
	length := way.Len()
	for start := float32(0); start < length; start += 9 * u {
		end := min(start+5*u, length)
		c.pen.Line(paint, 1.6*u, from.Add(way.Mul(start/length)), from.Add(way.Mul(end/length)))
	}
}

// Package curve draws a plot in one dimension: a function of one variable, or a surface's section through a ball.
// It has the axes, the curve, each path's steps with the hops between them, and the selected ball's tangent.
// A line through several metrics has a curve for each, with a key and perhaps a second axis.
package curve

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// Subject is what a chart is of.
type Subject struct {
	Plot  *content.Plot
	Names axes.Names
	// Picture chooses the parts, the labels and the axis.
	Picture scene.Picture
}

// Chart is a curve's place in a picture. It does not depend on the step.
type Chart struct {
	Subject
	pen pen.Pen
	// along and up are the scales of the level axis and of the height.
	along, up plot.Scale
	// bounds holds all, frame is what the axes enclose, and area is the part of that which the scales span.
	bounds, frame, area draw.Rect
	// heading says where a section lies. It is empty for a function of one variable.
	heading draw.Rect
	// key is empty unless there are several curves.
	key key
}

// New lays a chart out in some room, with its labels.
func New(p pen.Pen, subject Subject, room draw.Rect) *Chart {
	u, box := p.Unit, &subject.Plot.Box
	subject.Names = subject.Names.WithUnit(u)
	c := &Chart{Subject: subject, pen: p, bounds: room, along: *box.Scale(subject.Picture.SectionAxis()), up: box.Z}
	if c.isSection() {
		c.heading = room.CutTop(p.Either(headingHeight, 54) * u)
	}
	c.placeKey(&room)
	if c.Picture.Shows(scene.PartAxes) {
		c.cutMargins(&room)
	}
	c.frame = room
	if c.hasSeries() {
		c.area = c.areaOfSeries()
		return c
	}
	// A ball needs room above the highest point, and its tangent below the lowest.
	room.CutTop(min(30*u, room.H()/8))
	room.CutBottom(min(50*u, room.H()/9))
	c.area = room.Inset(min(14*u, room.W()/8), 0)
	return c
}

func (c *Chart) isSection() bool { return c.Plot.Variables() == 2 }

func (c *Chart) axis() int { return c.Picture.SectionAxis() }

// Frame returns what the axes enclose.
func (c *Chart) Frame() draw.Rect { return c.frame }

// Cramped reports whether the frame is too small to be read, or too narrow for a section's heading.
func (c *Chart) Cramped() bool { return c.bounds.W() < 330*c.pen.Unit || c.frame.H() < 70*c.pen.Unit }

// point is a place in pixels, which may be too far off for float32.
type point [2]float64

func (p point) pixel() mgl32.Vec2 { return mgl32.Vec2{float32(p[0]), float32(p[1])} }

func (c *Chart) atShares(along, up float64) point {
	const farthest = 1e30 // so that the products of two do not overflow
	within := func(share float64) float64 { return min(max(share, -farthest), farthest) }
	return point{
		float64(c.area.Min[0]) + float64(c.area.W())*within(along),
		float64(c.area.Max[1]) - float64(c.area.H())*within(up),
	}
}

func (c *Chart) at(value, height float64) point {
	up := c.up.Fraction(height)
	if math.IsInf(up, -1) { // 0 on a log scale
		up = -1
	}
	return c.atShares(c.along.Fraction(value), up)
}

func (c *Chart) place(p plot.Point) point { return c.at(p.Values()[c.axis()], p.Loss) }

// holds reports whether a point is in the frame, and not beyond an end of the curve.
func (c *Chart) holds(p point) bool {
	at := p.pixel()
	return c.frame.Contains(at) && at[0] > c.area.Min[0]-c.pen.Unit && at[0] < c.area.Max[0]+c.pen.Unit
}

// State is what changes in a chart from frame to frame.
type State struct {
	Section plot.Section
	// Profile is that section in the plot's box.
	Profile plot.Profile
	Step    float64
	// Order lists the paths that are shown, each over those before it.
	Order    []int
	Selected int
	// Conceal leaves out the slope, which a class is to work out.
	Conceal bool
}

// Drawing is a chart as one frame has it.
type Drawing struct {
	*Chart
	// Labels is those of the scene that found a place.
	Labels []scene.Label

	state  State
	height func(value float64) float64
	placer *pen.Placer
	balls  []ball
	starts []mark
}

// Draw draws the chart.
func (c *Chart) Draw(state State) *Drawing {
	d := &Drawing{Chart: c, state: state, height: state.Section.Height()}
	d.placer = &pen.Placer{Bounds: c.frame, Gap: 3 * c.pen.Unit}
	if !(c.area.W() > 0 && c.area.H() > 0) {
		return d
	}
	d.placeBalls()
	d.drawHeading()
	if !c.hasSeries() {
		d.drawHoles()
	}
	if c.Picture.Shows(scene.PartWalls) {
		c.drawGrid()
	}
	if c.Picture.Shows(scene.PartAxes) {
		c.drawAxes()
	}
	c.drawKey()
	d.drawPlaces()
	touch, touches := d.tangent()
	c.pen.Clipped(c.frame, func() {
		d.drawPoles()
		if touches {
			d.drawDrop(touch)
		}
		d.drawCurve()
		if touches {
			d.drawTangent(touch)
		}
		for _, path := range state.Order {
			d.drawPath(path)
		}
	})
	d.drawBalls()
	d.drawFlags()
	d.drawStepNames()
	if touches && !state.Conceal {
		d.drawSlope(touch)
	}
	return d
}

func (d *Drawing) drawCurve() {
	if d.hasSeries() {
		d.drawSeries()
		return
	}
	for _, line := range d.state.Profile.Lines {
		pixels := d.pixelsOf(line)
		d.pen.Jagged(d.pen.Theme.Curve, d.pen.Either(4.4, 3.4)*d.pen.Unit, pixels...)
		d.keepOff(pixels...)
	}
}

// pixelsOf places a line of a [plot.Profile].
func (c *Chart) pixelsOf(line [][2]float64) []mgl32.Vec2 {
	pixels := make([]mgl32.Vec2, len(line))
	for i, shares := range line {
		pixels[i] = c.atShares(shares[0], shares[1]).pixel()
	}
	return pixels
}

// keepOff keeps labels off a line, by a small square every so often.
func (d *Drawing) keepOff(line ...mgl32.Vec2) {
	const mostSquares = 600
	spacing := 7 * d.pen.Unit
	var travelled float32
	for i, taken := 1, 0; i < len(line) && taken < mostSquares; i++ {
		way := line[i].Sub(line[i-1])
		length := min(way.Len(), 4*d.frame.H()+d.frame.W())
		for ; travelled < length; travelled += spacing {
			if at := line[i-1].Add(way.Mul(travelled / length)); d.frame.Contains(at) {
				d.placer.Take(draw.Around(at, mgl32.Vec2{spacing, spacing}.Mul(0.6)))
				taken++
			}
		}
		travelled -= length
	}
}

// drawHoles shades each stretch in which the curve has no height, and names those that are wide enough.
func (d *Drawing) drawHoles() {
	p := d.pen
	for _, hole := range d.state.Profile.Holes {
		const narrowest = 1e-3 // of the axis, below which it is only a point
		if hole[1]-hole[0] < narrowest {
			continue
		}
		band := d.frame
		if hole[0] > 0 {
			band.Min[0] = d.atShares(hole[0], 0).pixel()[0]
		}
		if hole[1] < 1 {
			band.Max[0] = d.atShares(hole[1], 0).pixel()[0]
		}
		p.Fill(band, theme.Fade(p.Theme.Ink, 0.07), 0)
		const word = "undefined"
		font := p.Font(draw.Sans, wordSize)
		room := draw.Around(band.Centre(), mgl32.Vec2{p.Width(font, word) + 8*p.Unit, font.Pitch()})
		if band.Encloses(room) && d.placer.Claim(room) {
			p.Label(font, room.Centre(), draw.Centre, p.Theme.Muted, word)
		}
	}
}

// drawPoles draws their asymptotes.
func (d *Drawing) drawPoles() {
	for _, pole := range d.state.Profile.Poles {
		x := d.atShares(pole, 0).pixel()[0]
		d.dashed(d.pen.Theme.Axis, mgl32.Vec2{x, d.frame.Max[1]}, mgl32.Vec2{x, d.frame.Min[1]})
	}
}

// Package panel draws one step of a lesson: where it is in the run and in the
// cycle, the network with the part at work lit up, and the calculation.
package panel

import (
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// smallestText is the least size of type, in the layout's units.
const smallestText = 11

// View is all that decides what the panel shows.
type View struct {
	Lesson *lesson.Lesson
	Sheet  *quantity.Sheet
	// History is the run that the sheet is a cycle of.
	History *nn.History
	Step    int
	// Asking says that a class is to work results out, and Held hides the results of this step.
	Asking, Held bool
	Title, Note  string
	// Plotted says that the surface shows this network's loss, so that the diagram marks its axes.
	Plotted bool
	// Unit is the bias of the unit whose activation is charted, if the layout has room for that.
	Unit   nn.Parameter
	Layout Layout
	Theme  theme.Theme
}

// Panel draws views, and remembers where the last one's numbers are. The zero value is ready to use.
type Panel struct {
	// page is nil until the first view is drawn.
	page        *page
	calculation calculation
	curve       lossCurve
	// list is the page as it was last drawn.
	list draw.List
}

// Draw draws on ground of the theme's panel colour, and marks the numbers that the hovered quantity, if there is one,
// came from. It costs next to nothing if neither has changed.
func (p *Panel) Draw(c *draw.Canvas, view View, hovered quantity.Quantity) {
	if p.page == nil || p.page.View != view || p.page.canvas.Fonts != c.Fonts {
		p.page = newPage(c.Fonts, view)
		p.calculation = setCalculation(p.page)
		p.list = nil
	}
	if p.curve.history != view.History {
		p.curve = newLossCurve(view.History)
	}
	if p.list == nil || p.page.hover.quantity != hovered {
		p.list = p.record(hovered)
	}
	c.Append(p.list)
}

func (p *Panel) record(hovered quantity.Quantity) draw.List {
	page := p.page
	page.canvas.Reset()
	page.hover = newHover(page.Sheet, hovered)
	page.spots = page.spots[:0]
	page.canvas.Clipped(page.Layout.whole, func() {
		drawBorder(page)
		if page.Layout.heading.H() > 0 {
			drawHeading(page)
			p.curve.draw(page)
		}
		drawPhases(page)
		diagram := &diagram{}
		if page.Layout.Diagram.W() > 0 {
			diagram = newDiagram(page)
			diagram.draw()
		}
		drawCharts(page, diagram)
		p.calculation.draw(page)
	})
	return page.canvas.List()
}

// drawCharts draws those under the diagram.
func drawCharts(p *page, d *diagram) {
	if bars := p.Layout.bars; d.outputX > 0 && bars.Max[0] > d.outputX {
		drawBars(p, bars, d.inputX, d.outputX)
	} else if bars.W() > 0 {
		drawBars(p, bars, bars.Min[0], bars.Max[0])
	}
	if p.Layout.ShowsUnit() {
		drawActivation(p, p.canvas, p.Layout.activation, p.step.Pass, p.Unit)
	}
}

// Shows reports whether the panel last drew a step of this lesson.
func (p *Panel) Shows(l *lesson.Lesson) bool { return p.page != nil && p.page.Lesson == l }

// page is what the parts of the panel share while they draw one view.
type page struct {
	View
	// canvas is the page's own, since typeset boxes outlive a frame and keep the canvas that they were set for.
	canvas *draw.Canvas
	// u is the layout's unit of length, in pixels.
	u     float32
	step  lesson.Step
	names *lesson.Names
	// results is the quantities that the step works out.
	results map[quantity.Quantity]bool
	hover   hover
	// onPaper is for a handout's diagram, whose nodes hold their symbols and no values.
	onPaper bool
	// spots is in the order of drawing.
	spots []Spot
}

func newPage(fonts *draw.Fonts, view View) *page {
	p := &page{
		View:    view,
		canvas:  draw.NewCanvas(fonts),
		u:       view.Layout.unit,
		step:    view.Lesson.Step(view.Step, view.Sheet),
		names:   view.Lesson.Names.In(view.Sheet),
		results: map[quantity.Quantity]bool{},
	}
	for _, row := range p.step.Result {
		for _, number := range notation.Numbers(row) {
			p.results[number.Of] = true
		}
	}
	return p
}

// isHidden reports whether a quantity is being held back from the class.
func (p *page) isHidden(q quantity.Quantity) bool {
	return p.Held && p.results[q] || q.Kind == quantity.GradientNorm && p.withholdsGradients()
}

// font takes a size in the layout's units.
func (p *page) font(face draw.Face, size float32) draw.Font {
	return draw.Font{Face: face, Size: size * p.u}
}

// setter takes a size in the layout's units.
func (p *page) setter(size float32) typeset.Setter {
	return typeset.Setter{
		Canvas: p.canvas,
		Size:   size * p.u,
		Style:  notation.Style{Digits: 6},
		Ink:    p.Theme.Ink,
		Muted:  p.Theme.Muted,
	}
}

// pointableSetter is a setter whose numbers can be pointed at, and are highlighted.
func (p *page) pointableSetter(size float32) typeset.Setter {
	setter := p.setter(size)
	setter.Behind = func(number notation.Number, area draw.Rect) {
		p.spots = append(p.spots, Spot{Of: number.Of, area: area})
		p.highlight(number.Of, area, 3*p.u)
	}
	return setter
}

// highlight marks a source of the hovered number, and outlines that number itself.
func (p *page) highlight(q quantity.Quantity, area draw.Rect, radius float32) {
	switch {
	case p.hover.sources[q]:
		p.canvas.Fill(area, p.Theme.Mark, radius)
	case p.hover.is(q):
		p.canvas.Card(area, p.Theme.Raised, p.Theme.MarkEdge, radius, 1.5*p.u)
	}
}

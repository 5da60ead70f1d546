package figure

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/heading"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/notes"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// multiples is where all goes that several plots have in common. Each of those has a cell; see cell.go.
type multiples struct {
	pen   pen.Pen
	plots []*plotLayout

	title   heading.Title
	notes   []string
	caption heading.Caption
	// step is the room of the words that say at which step the legends' numbers are. It is empty without legends.
	step draw.Rect
	// colourBar is empty unless one serves all the plots.
	colourBar   axes.ColourBar
	proportions proportions

	// The rest is for a page, where even one plot is laid out as one of several.
	footnotes                       heading.Title
	key                             legend.Key
	keyBeside, besidePanel, cramped bool
}

// clearlyLarger is by how much a page's boxes must gain for a key to leave its usual place.
const clearlyLarger = 1.08

// arrangeMultiples shares some room among plots that have been described.
func arrangeMultiples(with pen.Pen, plots []*plotLayout, room draw.Rect, frame Frame) *multiples {
	m := &multiples{pen: with, plots: plots}
	u := with.Unit
	margin := with.Either(plotMargin, pageMargin) * u
	area := room.Inset(margin, with.Either(0.8, 1)*margin)
	m.caption = heading.CaptionBelow(with, m.scene().Picture.Caption, &area)
	m.arrangeWords(&area)
	m.proportions = m.mostProportions()
	if with.OnPage() {
		m.placeKey(&area, frame)
	} else {
		area = area.Inset(-margin/2, 0)
		area.Max[1] += margin / 2
	}

	g, area, _ := m.chooseGrid(area)
	shape := m.cellShape(g.cellSize(area))
	if with.OnPage() {
		m.closeUp(&area, g, shape)
		shape.mostHeight = g.cellSize(area)[1]
	} else if spare := area.H() - float32(g.rows())*shape.mostHeight; spare > 0 && m.colourBar.W() > m.colourBar.H() {
		const lift = 0.3 // so that a bar under the plots stays near them
		m.colourBar.Rect = m.colourBar.Moved(mgl32.Vec2{0, -lift * spare / float32(g.rows())})
		area.CutBottom(lift * spare / float32(g.rows()))
	}
	for i, l := range plots {
		l.arrangeInCell(g.cell(area, i), shape)
		m.cramped = m.cramped || l.cell.cramped
	}
	if with.OnPage() {
		m.alignKeys()
	}
	m.cramped = m.cramped || m.sharesColourBar() && !m.colourBar.Legible()
	return m
}

func (m *multiples) scene() *scene.Scene { return &m.plots[0].plot.figure.Scene.Scene }

// arrangeWords takes the title's room off the top of an area. It has all that is true of every plot, and each plot's
// heading has the rest.
func (m *multiples) arrangeWords(area *draw.Rect) {
	u, f := m.pen.Unit, m.plots[0].plot.figure
	var subjects []notes.Subject
	for _, l := range m.plots {
		subjects = append(subjects, notes.Subject{
			Plot: l.content, Heading: l.plot.Prepared.asked.Heading, Lines: l.notes,
		})
	}
	common, own := notes.Divide(subjects)
	m.notes = common
	words := heading.Words{Notes: notes.RunOn(common, 1)}
	titled := f.Scene.Picture.Shows(scene.PartTitle)
	oneEquation := m.all(func(l *plotLayout) string { return content.Plain(l.content.Equation) })
	if titled {
		words.Title = f.Scene.FigureTitle()
	}
	if titled && oneEquation {
		words.Equation = m.plots[0].content.Equation
	}
	for i, l := range m.plots {
		l.cell.words = heading.Words{Title: subjects[i].Heading, Notes: notes.RunOn(own[i], 0)}
		if !oneEquation && (titled || subjects[i].Heading == "") {
			l.cell.words.Equation = l.content.Equation
		}
	}

	degree := m.plots[0].brevity
	words = degree.abridge(words, m.plots[0])
	for _, l := range m.plots {
		l.cell.words = min(degree, oneHeading).abridge(l.cell.words, l) // which tells the plots apart
	}

	if m.pen.OnPage() {
		m.besidePanel = f.Panel.Shown() && f.Panel.Lesson() == nil
		m.arrangePageWords(area, words, common)
		return
	}

	row := *area
	if slices.ContainsFunc(m.plots, func(l *plotLayout) bool { return l.hasLegend() && len(l.content.Paths) > 0 }) {
		size := legend.StepSize(m.pen, f.Prepared.Timeline.Steps())
		m.step = draw.XYWH(area.Max[0]-size[0], area.Min[1]+4*u, size[0], size[1])
		row.CutRight(size[0] + 16*u)
	}
	m.title = heading.NewTitle(m.pen, words, row.Min, row.W())
	if height := max(m.title.H(), m.step.H()); height > 0 {
		area.CutTop(height + 8*u)
	}
}

// all reports whether every plot has the same of something.
func (m *multiples) all(of func(*plotLayout) string) bool {
	first := of(m.plots[0])
	return !slices.ContainsFunc(m.plots[1:], func(l *plotLayout) bool { return of(l) != first })
}

// sharesColourBar reports whether one serves all the plots. Each map of basins has a key of its own.
func (m *multiples) sharesColourBar() bool {
	differs := func(l *plotLayout) bool { return !l.hasColourBar() || l.plot.Prepared.measure != 0 }
	return (!m.scene().Picture.Basins || len(m.plots) == 1) && !slices.ContainsFunc(m.plots, differs)
}

// chooseGrid places any colour bar that the plots share, and returns the room that it leaves to them, with
// about the size of their boxes.
func (m *multiples) chooseGrid(area draw.Rect) (_ grid, room draw.Rect, size float32) {
	if !m.sharesColourBar() {
		g, size := bestGrid(area, len(m.plots), m.proportions)
		return g, area, size
	}
	bar := m.plots[0].newColourBar()
	bar.Name = m.heightName()
	beside, above := area, area
	beside.CutRight(m.pen.Either(plotMargin/2, pageMargin) * m.pen.Unit)
	upright, level := bar.Placed(&beside, true), bar.Placed(&above, false)
	beside.CutRight(plotMargin / 2 * m.pen.Unit)
	besideGrid, besideSize := bestGrid(beside, len(m.plots), m.proportions)
	aboveGrid, aboveSize := bestGrid(above, len(m.plots), m.proportions)
	if aboveSize > m.pen.Either(1, clearlyLarger)*besideSize && level.Legible() || !upright.Legible() {
		m.colourBar = level
		return aboveGrid, above, aboveSize
	}
	m.colourBar = upright
	return besideGrid, beside, besideSize
}

// heightName is that of every plot's height, or else the kind of thing that they all are.
func (m *multiples) heightName() axes.Name {
	first := m.plots[0]
	named := *first.content
	if !m.all(func(l *plotLayout) string { return content.Plain(l.content.AxisNames[2]) }) {
		noun := first.content.Land.HeightNoun()
		named.AxisNames[2] = notation.Word(strings.ToUpper(noun[:1]) + noun[1:])
	}
	return axes.NewNames(m.pen, &named)[2]
}

// mostProportions has the widest box, and the most that words and labels take, whatever a cell's size.
func (m *multiples) mostProportions() (most proportions) {
	for _, l := range m.plots {
		own := l.proportions()
		most.aspect = max(most.aspect, own.aspect)
		most.overhead = mgl32.Vec2{max(most.overhead[0], own.overhead[0]), max(most.overhead[1], own.overhead[1])}
	}
	return most
}

// cellShape sets each plot's heading and legend for cells of a size, and makes room for the largest of each.
func (m *multiples) cellShape(size mgl32.Vec2) cellShape {
	shape := cellShape{hull: &plot.Box{}, ownBars: !m.sharesColourBar()}
	subjects := make([]legend.Subject, len(m.plots))
	words := make([]heading.Words, len(m.plots))
	for i, l := range m.plots {
		words[i] = l.cell.words
		if l.hasLegend() {
			subjects[i] = l.legendSubject()
		}
	}
	room := wordsRoom(size, m.pen.Unit)
	if m.pen.OnPage() { // whose words are never cut short
		room[1] = 2 * size[1]
	}
	headings := heading.NewHeadings(m.pen, words, room)
	legends := legend.NewCompacts(m.pen, subjects, room)
	for i, l := range m.plots {
		l.legend = legends[i]
		l.title = headings[i]
		l.scaleAxes(size)
		shape.heading = max(shape.heading, l.title.H())
		shape.legend = max(shape.legend, l.legend.H())
		half := l.content.Box.Half
		shape.hull.Half = mgl32.Vec2{max(shape.hull.Half[0], half[0]), max(shape.hull.Half[1], half[1])}
	}
	shape.fit(m.plots, size)
	return shape
}

// draw draws all but the plots.
func (m *multiples) draw(frame Frame) {
	m.title.Draw()
	m.caption.Draw()
	m.footnotes.Draw()
	m.key.Draw()
	if m.step.W() > 0 {
		legend.DrawStep(m.pen, m.step, min(frame.Step, float64(m.plots[0].plot.figure.Scene.LastStep())))
	}
	if !m.colourBar.Legible() {
		return
	}
	var clipped [2]bool
	for _, l := range m.plots {
		own := l.plot.clipped()
		clipped = [2]bool{clipped[0] || own[0], clipped[1] || own[1]}
	}
	m.colourBar.Draw(draw.XYWH(0, 0, float32(frame.Size.X), float32(frame.Size.Y)), clipped)
}

package figure

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/heading"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/notes"
	"errorscape/internal/figure/pen"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// arrangePageWords is [multiples.arrangeWords] on a page. The notes stand at its foot, each of several parts has
// a letter, and a formula gives way to a title unless there is room for both.
func (m *multiples) arrangePageWords(area *draw.Rect, words heading.Words, common []string, besidePanel bool) {
	const roomyHeight = 620 // in units
	u := m.pen.Unit
	tight := area.H() < roomyHeight*u
	if tight && words.Title != "" {
		words.Equation = nil
	}
	words.Notes = nil
	if besidePanel && len(m.plots) == 1 {
		m.plots[0].cell.words, words = words, heading.Words{}
	}
	for i, l := range m.plots {
		own := &l.cell.words
		if tight && own.Title != "" {
			own.Equation = nil
		}
		for _, note := range own.Notes {
			common = append(common, lettered(i, note))
		}
		own.Notes = nil
		switch {
		case !besidePanel && len(m.plots) == 1:
		case own.Title == "" && own.Equation != nil:
			own.Equation = slices.Insert(slices.Clone(own.Equation), 0, notation.Node(notation.Word(letter(i)+"\u00a0")))
		default:
			own.Title = lettered(i, own.Title)
		}
	}
	m.title = centredWords(m.pen, words, area.W())
	m.title.Rect = centredIn(area.CutTop(m.title.H()), m.title.Rect)
	m.footnotes = heading.NewFootnotes(m.pen, notes.RunOn(common, 0), area.W())
	m.footnotes.Rect = centredIn(area.CutBottom(m.footnotes.H()), m.footnotes.Rect)
}

// newKey names the paths of some plots, within a width if it can.
func newKey(p pen.Pen, plots []*Plot, frame Frame, width float32) legend.Key {
	var entries [][]legend.Entry
	for _, plot := range plots {
		var own []legend.Entry
		if plot.shows(scene.PartLegend) && plot.shows(scene.PartPaths) {
			shown := plot.Prepared.heights[plot.pattern(frame)].content
			own = legend.Entries(shown, plot.Scene.Picture.Step == nil)
		}
		entries = append(entries, own)
	}
	return legend.NewKey(p, legend.Joined(entries, letter), width)
}

// placeKey takes the key's room off an area: rows at its foot, or a column on its right if the boxes are then larger.
func (m *multiples) placeKey(area *draw.Rect, frame Frame) {
	const gap = 8
	u, plots := m.pen.Unit, m.plots[0].plot.figure.Plots
	rows, column := newKey(m.pen, plots, frame, area.W()), newKey(m.pen, plots, frame, 0)
	if rows.H() == 0 {
		return
	}
	above, beside := *area, *area
	rows.Rect = centredIn(above.CutBottom(rows.H()+gap*u), rows.Rect)
	column.Rect = centredIn(beside.CutRight(column.W()+2*gap*u), column.Rect).Moved(mgl32.Vec2{gap * u, 0})
	_, _, sizeAbove := m.chooseGrid(above)
	_, _, sizeBeside := m.chooseGrid(beside)
	m.key, m.keyBeside = rows, sizeBeside > sizeAbove && area.H() >= column.H()
	m.cramped = m.cramped || rows.W() > area.W()
	*area = above
	if m.keyBeside {
		m.key, *area = column, beside
	}
}

// closeUp narrows the cells' area by most of the width that their boxes cannot use, and brings the keys along.
func (m *multiples) closeUp(area *draw.Rect, g grid, shape cellShape) {
	spare := (g.cellSize(*area)[0] - shape.mostWidth) * float32(g.columns)
	if g.columns > 1 {
		spare -= 40 * m.pen.Unit * float32(g.columns)
	}
	if spare <= 0 {
		return
	}
	*area = area.Inset(spare/2, 0)
	if m.colourBar.H() > m.colourBar.W() {
		m.colourBar.Rect = m.colourBar.Moved(mgl32.Vec2{-spare / 2, 0})
	}
	if m.keyBeside {
		m.key.Rect = m.key.Moved(mgl32.Vec2{-spare / 2, 0})
	}
}

// alignKeys centres what stands beside the boxes on them, and makes each upright bar no longer than they are high.
func (m *multiples) alignKeys() {
	var all draw.Rect
	for i, l := range m.plots {
		drawn := l.box
		if l.showsWholeBox() {
			_, drawn = l.wholeView(l.box)
		}
		l.colourBar = l.colourBar.Beside(drawn)
		if i == 0 {
			all = drawn
		}
		all = all.Union(drawn)
	}
	m.colourBar = m.colourBar.Beside(all)
	if m.keyBeside && m.key.H() <= all.H() {
		m.key.Rect = m.key.Moved(mgl32.Vec2{0, all.Centre()[1] - m.key.Centre()[1]})
	}
}

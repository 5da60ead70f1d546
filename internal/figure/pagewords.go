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
func (m *multiples) arrangePageWords(area *draw.Rect, words heading.Words, common []string) {
	const roomyHeight = 620 // in units
	u := m.pen.Unit
	tight := area.H() < roomyHeight*u
	if tight && words.Title != "" {
		words.Equation = nil
	}
	words.Notes = nil
	if m.besidePanel && len(m.plots) == 1 {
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
		case !m.besidePanel && len(m.plots) == 1:
		case own.Title == "" && own.Equation != nil:
			prefix := notation.Node(notation.Word(letter(i) + "\u00a0"))
			own.Equation = slices.Insert(slices.Clone(own.Equation), 0, prefix)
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
	m.key, m.keyBeside = rows, sizeBeside > clearlyLarger*sizeAbove && area.H() >= column.H()
	m.cramped = m.cramped || rows.W() > area.W()
	*area = above
	if m.keyBeside {
		m.key, *area = column, beside
	}
}

// closeUp takes off the cells' area most of what their plots cannot use, and brings the keys and the words along.
// Beside a panel, the headings stay level with that one's.
func (m *multiples) closeUp(area *draw.Rect, g grid, shape cellShape) {
	const between = 40 // units
	spareOf := func(cell, used float32, count int) float32 {
		return max(float32(count)*(cell-used)-float32(count-1)*2*between*m.pen.Unit, 0) / 2
	}
	size := g.cellSize(*area)
	across, down := spareOf(size[0], shape.mostWidth, g.columns), spareOf(size[1], shape.mostHeight, g.rows())
	if m.besidePanel {
		down = 0
	}
	*area = area.Inset(across, down)
	inwards := func(r *draw.Rect, beside bool) {
		if beside {
			*r = r.Moved(mgl32.Vec2{-across, 0})
		} else {
			*r = r.Moved(mgl32.Vec2{0, -down})
		}
	}
	inwards(&m.colourBar.Rect, m.colourBar.Min[0] >= area.Max[0])
	inwards(&m.key.Rect, m.keyBeside)
	inwards(&m.footnotes.Rect, false)
	inwards(&m.caption.Rect, false)
	m.title.Rect = m.title.Moved(mgl32.Vec2{0, down})
}

// alignKeys centres what stands beside the boxes on them, and fits each colour bar to them.
func (m *multiples) alignKeys() {
	var all draw.Rect
	for i, l := range m.plots {
		drawn := l.box
		if l.showsWholeBox() {
			_, drawn = l.wholeView(l.box)
		}
		l.colourBar = l.colourBar.Along(drawn)
		if i == 0 {
			all = drawn
		}
		all = all.Union(drawn)
	}
	m.colourBar = m.colourBar.Along(all)
	if m.keyBeside && m.key.H() <= all.H() {
		m.key.Rect = m.key.Moved(mgl32.Vec2{0, all.Centre()[1] - m.key.Centre()[1]})
	}
}

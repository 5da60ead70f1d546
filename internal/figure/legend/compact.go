package legend

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
)

const (
	// inlineNameSize is that of a column's name where each row has it.
	inlineNameSize = 16.5
	stepSize       = 17
)

// compactForm is one way to set a compact legend.
type compactForm struct {
	// scale is its size as a share of the usual one, and share how much of its room's height it may take.
	scale, share float32
	// brevity is 0 with x and y, 1 without them, and 2 without the height's name too.
	brevity int
}

// compactForms gives up the columns that say least before it gives up much size. The last has words 11 units high.
func compactForms() []compactForm {
	return []compactForm{
		{1.15, 0.35, 0}, {1, 0.5, 0}, {1.15, 0.35, 1}, {1, 0.5, 1}, {0.92, 1, 0}, {0.92, 1, 1}, {0.82, 1, 1},
		{0.92, 1, 2}, {0.82, 1, 2},
	}
}

// CompactHeight is about that of a compact legend with so many rows, in units.
func CompactHeight(rows int) float32 { return rowHeight * float32(rows) }

// NewCompacts sizes the legends of plots that stand side by side, all in the first form that fits each into some room.
// They have no heading and no border: each number follows its name, and [DrawStep] gives the step for all.
// A subject with no plot gets an empty legend.
func NewCompacts(p pen.Pen, subjects []Subject, room mgl32.Vec2) []Legend {
	legends, forms := make([]Legend, len(subjects)), compactForms()
	least := forms[len(forms)-1].scale
	for _, form := range forms {
		fits := true
		for i, subject := range subjects {
			if subject.Plot == nil || len(subject.Plot.Paths) == 0 {
				continue
			}
			l := compact(p.WithUnit(form.scale*p.Unit), subject, room, form.brevity)
			listsAll := l.rows == rowCount(l.plot) && l.H() <= form.share*room[1]
			fits = fits && l.W() <= room[0] && (listsAll || form.scale == least)
			legends[i] = l
		}
		if fits {
			return legends
		}
	}
	for i := range legends {
		legends[i].cutWords(room[0])
	}
	return legends
}

// cutWords narrows the columns of words to what the numbers leave of a width.
func (l *Legend) cutWords(width float32) {
	for i := len(l.columns) - 1; i >= 0 && l.W() > width; i-- {
		if c := &l.columns[i]; c.words {
			c.width = max(c.width-(l.W()-width), 0)
			l.Max[0] = leastWidth(l.columns, l.pen)
		}
	}
}

func compact(p pen.Pen, subject Subject, room mgl32.Vec2, brevity int) Legend {
	subject.Names = subject.Names.WithUnit(p.Unit)
	l := Legend{pen: p, plot: subject.Plot, subject: subject, room: room[0], compact: true}
	m := columnMaker{Subject: subject, pen: p, room: room[0]}
	named := func(axis int) column {
		return m.inline(m.values(axis), !subject.Names[axis].IsLong() && (axis < 2 || brevity < 2), axis)
	}
	variables := subject.Names[:l.plot.Variables()]
	if !l.plot.IsRace() && brevity == 0 && !slices.ContainsFunc(variables, axes.Name.IsLong) {
		for axis := range variables {
			l.columns = append(l.columns, named(axis))
		}
	}
	otherRate := func(path plot.Path) bool { return path.Descent.Rate != l.plot.Paths[0].Descent.Rate }
	if l.plot.IsRace() && slices.ContainsFunc(l.plot.Paths, otherRate) && (brevity < 2 || !m.namesDiffer()) {
		l.columns = append(l.columns, m.inline(m.rates(), true, -1))
	}
	l.columns = append(l.columns, named(2), m.outcomes())
	if m.namesDiffer() {
		l.columns = slices.Insert(l.columns, 0, m.racers(0))
	}
	l.rows = min(rowCount(l.plot), max(int(room[1]/(rowHeight*p.Unit)), 2))
	l.Max = mgl32.Vec2{leastWidth(l.columns, p), float32(l.rows) * rowHeight * p.Unit}
	return l
}

func (m columnMaker) namesDiffer() bool {
	return len(slices.Compact(slices.Clone(m.Plot.RacerNames))) > 1
}

// inline makes a column of an axis's numbers, or for −1 of the rates, fit to have its name in each row, or none.
func (m columnMaker) inline(c column, named bool, axis int) column {
	setter := m.pen.Setter(inlineNameSize)
	c.heading = setter.Note("")
	switch {
	case !named:
	case axis < 0:
		c.heading = setter.Set(m.Plot.RateSymbol())
	default:
		c.heading = m.Names[axis].Whole(inlineNameSize)
	}
	if named {
		c.indent = c.heading.Width + m.pen.Width(c.font(m.pen), inlineEquals)
	}
	c.width += c.indent
	return c
}

const inlineEquals = "\u00a0=\u00a0"

func (l *Legend) drawInlineColumn(c column, left float32, readings []reading) {
	p := l.pen
	font := c.font(p)
	room := mgl32.Vec2{l.W(), rowHeight * p.Unit} // numbers have been fitted already
	if c.words {
		room[0] = c.width + 1
	}
	for row, r := range readings {
		baseline := l.row(1 + row).Centre()[1] + p.Font(draw.Sans, numberSize).CapHeight()/2
		text := c.cell(r)
		if c.indent > 0 {
			c.heading.Draw(mgl32.Vec2{left, baseline})
			p.Text(font, mgl32.Vec2{left + c.heading.Width, baseline}, p.Theme.Muted, inlineEquals)
		}
		p.Text(font, mgl32.Vec2{left + c.indent, baseline}, l.ink(c, r, text), p.Shorten(font, text, room[0]))
	}
}

// StepSize returns the room that [DrawStep] needs for any step up to the last.
func StepSize(p pen.Pen, last int) mgl32.Vec2 {
	font := p.Font(draw.Sans, stepSize)
	return mgl32.Vec2{p.Width(font, stepHeading(float64(last)+0.88)), font.Leading()}
}

// DrawStep says at which step the numbers of compact legends are.
func DrawStep(p pen.Pen, room draw.Rect, step float64) {
	at := mgl32.Vec2{room.Max[0], room.Centre()[1]}
	p.Label(p.Font(draw.Sans, stepSize), at, draw.Right, p.Theme.Muted, stepHeading(step))
}

package figure

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/landscape"
	"errorscape/internal/notation"
	"errorscape/internal/theme"
	"errorscape/internal/typeset"
)

const (
	legendText      = 15
	legendWords     = 13.5
	legendNames     = 18
	legendRowHeight = 23
	legendPadding   = 10
	legendBall      = 22
	legendGap       = 13
	legendMostRows  = 8
	// legendMostRacers is more, since only its row says how a racer descends.
	legendMostRacers = 12
	// legendDigits is how many more digits a value has than the ticks of its axis.
	legendDigits = 3
)

// legend is the table of the paths, with a row for each.
type legend struct {
	canvas.Rect
	unit    float32
	columns []column
}

// column keeps its width as the numbers change.
type column struct {
	heading typeset.Box
	width   float32
	// words are aligned on the left, and numbers on the right.
	words bool
	cell  func(path, step int) string
}

func (l *legend) font(c column) canvas.Font {
	if c.words {
		return canvas.Font{Face: canvas.Sans, Size: legendWords * l.unit}
	}
	return canvas.Font{Face: canvas.Sans, Size: legendText * l.unit}
}

// row counts the heading as row 0.
func (l *legend) row(row int) canvas.Rect {
	top := l.Min[1] + (float32(row)*legendRowHeight+4+float32(min(row, 1))*5)*l.unit
	return canvas.XYWH(l.Min[0], top, l.W(), legendRowHeight*l.unit)
}

// newLegend has its size, but not yet its place. A race names each optimizer where others have x and y.
func (p *Painter) newLegend(unit float32) legend {
	l, v := legend{unit: unit}, p.view
	if len(v.Paths) == 0 {
		return l
	}
	setter := typeset.Setter{Canvas: p.Canvas, Size: legendNames * unit, Ink: p.theme.Ink, Muted: p.theme.Muted}
	add := func(c column, widest ...string) {
		for _, text := range widest {
			c.width = max(c.width, c.heading.Width, min(p.Canvas.Width(l.font(c), text), 190*unit))
		}
		l.columns = append(l.columns, c)
	}
	axes := []int{0, 1, 2}
	if v.racers != nil {
		axes = axes[2:]
		add(column{words: true, cell: func(path, _ int) string { return v.racers[path] }}, v.racers...)
	}
	if v.racers != nil && len(v.Scene.Trained()) > 0 {
		rates := rateTexts(v.Paths)
		add(column{heading: setter.Set(p.figure.rateSymbol()), cell: func(path, _ int) string { return rates[path] }}, rates...)
	}
	for _, axis := range axes {
		scale, c := scales(p.figure.Terrain)[axis], column{heading: p.axisName(axis, legendNames*unit/p.layout.Unit)}
		text := func(value float64) string { return valueText(scale, value, legendDigits) }
		widest := []string{text(scale.Lo), text(scale.Hi)}
		if axis == 2 && (v.racers != nil || !scale.InSteps()) { // racers that end close together differ only in small losses
			text, widest = func(value float64) string { return notation.Significant(value, 4) }, []string{"−0.008888"}
		}
		for _, path := range v.Paths[:v.legendLength()] {
			for _, point := range []landscape.Point{path.Points[0], path.Points[path.Steps()]} {
				if value := point.Values()[axis]; math.Abs(scale.Fraction(value)) < 100 && (axis < 2 || v.racers == nil && scale.InSteps()) {
					widest = append(widest, text(value))
				}
			}
		}
		index := len(l.columns)
		c.cell = func(path, step int) string {
			point, _ := v.Paths[path].At(step)
			if v.Paths[path].Failed(step) {
				return "–"
			}
			if axis == 2 && p.figure.Scene.Lesson.HoldBack && p.figure.FollowsBall() { // which a class is to work out
				return "?"
			}
			// A value far outside the plot gives up digits to keep to its column.
			return p.Canvas.Fitting(l.font(c), text(point.Values()[axis]), point.Values()[axis], l.columns[index].width+7*unit)
		}
		add(c, widest...)
	}
	add(column{words: true, cell: p.fate}, append([]string{string(landscape.Descending), stepHeading(v.Scene.LastStep())}, v.endings...)...)

	width := (2*legendPadding + legendBall - 6) * unit
	for _, c := range l.columns {
		width += legendGap*unit + c.width
	}
	l.Max = mgl32.Vec2{width, (float32(1+v.legendLength())*legendRowHeight + 14) * unit}
	return l
}

func stepHeading(step int) string { return fmt.Sprintf("at step %d", step) }

func (p *Painter) fate(path, step int) string {
	if p.view.Scene.Paths[path].Hidden {
		return "hidden"
	}
	return string(p.figure.Terrain.Fate(p.view.Paths[path], float64(step)))
}

// legendLength is the rows under the heading.
func (v *view) legendLength() int {
	if v.racers != nil && len(v.Paths) <= legendMostRacers {
		return len(v.Paths)
	}
	return min(len(v.Paths), legendMostRows)
}

// legendRows is the paths that the legend lists: if not all, then some that include the selected one.
func (p *Painter) legendRows(frame Frame) (first, count int) {
	if p.view.legendLength() == len(p.view.Paths) {
		return 0, len(p.view.Paths)
	}
	count = legendMostRows - 1
	return max(0, frame.Selected+1-count), count
}

func (p *Painter) drawLegend(frame Frame) {
	if len(p.view.Paths) == 0 {
		return
	}
	c, l, u := p.Canvas, &p.layout.legend, p.layout.legend.unit
	veil := theme.Fade(p.theme.Background, 0.94)
	if p.layout.descent.shown || !p.veiled { // where no surface can get behind it
		veil.A = 0
	}
	c.Card(l.Snapped(), veil, p.theme.Rule, 8*u, u)
	heading := l.row(0)
	c.Fill(canvas.XYWH(heading.Min[0]+legendPadding*u, heading.Max[1]+2*u, heading.W()-2*legendPadding*u, u).Snapped(), p.theme.Rule, 0)

	first, count := p.legendRows(frame)
	for i := first; i < first+count; i++ {
		row, opacity := l.row(1+i-first), float32(1)
		if i == frame.Selected && (frame.Controls || p.layout.descent.shown && count > 1) {
			c.Fill(row.Inset(4*u, 0), p.theme.Tint, 5*u)
		}
		if p.view.Scene.Paths[i].Hidden {
			opacity = 0.3
		}
		p.drawBall(i, mgl32.Vec2{row.Min[0] + (legendPadding+9)*u, row.Centre()[1]}, 9.5*u, opacity)
	}
	// Any width to spare is shared among the columns.
	gap, left := l.W()-(2*legendPadding+legendBall-6)*u, l.Min[0]+(legendPadding+legendBall-6)*u
	for _, column := range l.columns {
		gap -= column.width
	}
	for index, column := range l.columns {
		left += gap / float32(len(l.columns))
		p.drawColumn(frame, column, left, index == len(l.columns)-1)
		left += column.width
	}
	if more := len(p.view.Paths) - count; more > 0 {
		c.Label(l.font(column{}), l.row(count+1).Centre(), canvas.Centre, p.theme.Muted, fmt.Sprintf("and %d more paths", more))
	}
}

func (p *Painter) drawColumn(frame Frame, c column, left float32, isFate bool) {
	l, step := &p.layout.legend, min(int(frame.Step), p.view.Scene.LastStep())
	font, x, align := l.font(c), left+c.width, float32(canvas.Right)
	if c.words {
		x, align = left, canvas.Left
	}
	baseline := l.row(0).Centre()[1] + l.font(column{}).CapHeight()/2
	if c.heading.Draw(mgl32.Vec2{x - align*c.heading.Width, baseline}); isFate {
		p.Canvas.Text(font, mgl32.Vec2{x, baseline}, p.theme.Muted, stepHeading(step))
	}
	first, count := p.legendRows(frame)
	for i := first; i < first+count; i++ {
		text, ink := c.cell(i, step), p.theme.Ink
		switch path := p.view.Paths[i]; {
		case p.view.Scene.Paths[i].Hidden:
			ink = theme.Mix(p.theme.Faint, p.theme.Muted, 0.35)
		case isFate && (path.Failed(step) || slices.Contains([]landscape.Fate{landscape.Left, landscape.Diverging}, landscape.Fate(text))):
			ink = p.theme.Negative
		case isFate:
			ink = p.theme.Muted
		}
		if c.words {
			text = p.Canvas.Shorten(font, text, c.width+1)
		}
		p.Canvas.Text(font, mgl32.Vec2{x - align*p.Canvas.Width(font, text), l.row(1 + i - first).Centre()[1] + l.font(column{}).CapHeight()/2}, ink, text)
	}
}

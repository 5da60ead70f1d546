package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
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
	// legendHeading is the width at which an axis's name wraps, and legendRacer that at which a racer's shrinks.
	legendHeading = 140
	legendRacer   = 420
)

// legend is the table of the paths, with a row for each.
type legend struct {
	canvas.Rect
	unit    float32
	columns []column
	// taller is what names on several lines add to the heading.
	taller float32
}

// column keeps its width as the numbers change.
type column struct {
	heading typeset.Box
	width   float32
	// words are aligned on the left, and numbers on the right.
	words bool
	cell  func(ball reading) string
}

// reading is where a path's ball is at a step, which need not be whole.
type reading struct {
	plot.Point
	path int
	step float64
}

func (l *legend) font(c column) canvas.Font {
	if c.words {
		return canvas.Font{Face: canvas.Sans, Size: legendWords * l.unit}
	}
	return canvas.Font{Face: canvas.Sans, Size: legendText * l.unit}
}

// row counts the heading as row 0.
func (l *legend) row(row int) canvas.Rect {
	top := l.Min[1] + l.taller + (float32(row)*legendRowHeight+4+float32(min(row, 1))*5)*l.unit
	return canvas.XYWH(l.Min[0], top, l.W(), legendRowHeight*l.unit)
}

// newLegend has its size, but not yet its place. A race names each optimizer where others have x and y.
func (p *Painter) newLegend(unit, room float32) legend {
	l, v := legend{unit: unit}, p.view
	if len(v.Paths) == 0 {
		return l
	}
	if v.racers == nil {
		l.columns = append(l.columns, p.valueColumn(&l, 0, room), p.valueColumn(&l, 1, room))
	} else if len(v.Scene.Trained()) > 0 {
		l.columns = append(l.columns, p.rateColumn(&l))
	}
	l.columns = append(l.columns, p.valueColumn(&l, 2, room), p.fateColumn(&l))
	if v.racers != nil {
		names := column{words: true, cell: func(ball reading) string { return v.racers[ball.path] }}
		left := max(room-l.width()-legendGap*unit, legendHeading*unit)
		names.width = min(p.widest(l.font(names), v.racers), legendRacer*unit, left)
		l.columns = slices.Insert(l.columns, 0, names)
	}
	for _, c := range l.columns {
		l.taller = max(l.taller, c.heading.Ascent-legendNames*unit)
	}
	if l.taller > 0 {
		l.taller += 5 * unit
	}
	l.Max = mgl32.Vec2{l.width(), (float32(1+v.legendLength())*legendRowHeight+14)*unit + l.taller}
	return l
}

// width is the least that the columns need.
func (l *legend) width() float32 {
	width := (2*legendPadding + legendBall - 6) * l.unit
	for _, c := range l.columns {
		width += legendGap*l.unit + c.width
	}
	return width
}

func (p *Painter) widest(font canvas.Font, texts []string) (width float32) {
	for _, text := range texts {
		width = max(width, p.Canvas.Width(font, text))
	}
	return width
}

func (p *Painter) rateColumn(l *legend) column {
	rates := rateTexts(p.view.Paths)
	c := column{cell: func(ball reading) string { return rates[ball.path] }}
	c.heading = p.setter(legendNames * l.unit / p.layout.Unit).Set(p.figure.rateSymbol())
	c.width = max(c.heading.Width, p.widest(l.font(c), rates))
	return c
}

// legendHeading sets all long names smaller, and alike, if any would not go on one line.
func (p *Painter) legendHeading(axis int, unit, room float32) typeset.Box {
	size, width := legendNames*unit, min(legendHeading*unit, (room-220*unit)/3)
	tooWide := func(axis int) bool { return p.axisName(axis, size/p.layout.Unit).Width > width }
	if p.isLong(axis) && slices.ContainsFunc([]int{0, 1, 2}, tooWide) {
		size *= 0.8
	}
	return p.fittedName(axis, size, mgl32.Vec2{width, 4.5 * size}, canvas.Right)
}

// valueColumn has x, y or the height, in a legend that may be so wide.
func (p *Painter) valueColumn(l *legend, axis int, room float32) (c column) {
	v, scale, font := p.view, scales(p.figure.Terrain)[axis], l.font(c)
	text := func(value float64) string { return valueText(scale, value, legendDigits) }
	texts := []string{text(scale.Lo), text(scale.Hi)}
	if axis == 2 && (v.racers != nil || !scale.InSteps()) { // racers may differ only in small losses
		text = func(value float64) string { return notation.Significant(value, 4) }
		texts = []string{"−0.008888"}
	} else {
		for _, path := range v.Paths[:v.legendLength()] {
			for _, point := range []plot.Point{path.Points[0], path.Points[path.Steps()]} {
				value := point.Values()[axis]
				if math.Abs(scale.Fraction(value)) < 100 {
					texts = append(texts, text(value))
				}
			}
		}
	}
	c.heading = p.legendHeading(axis, l.unit, room)
	c.width = max(c.heading.Width, min(p.widest(font, texts), 190*l.unit))
	width := c.width + 7*l.unit
	c.cell = func(ball reading) string {
		value := ball.Values()[axis]
		switch {
		case v.Paths[ball.path].Failed(int(ball.step)) || math.IsNaN(value):
			return "–"
		case axis == 2 && p.figure.Scene.Lesson.HoldBack && p.figure.FollowsBall(): // which a class is to work out
			return "?"
		}
		// A value far outside the plot gives up digits to keep to its column.
		return p.Canvas.Fitting(font, text(value), value, width)
	}
	return c
}

func (p *Painter) fateColumn(l *legend) column {
	c := column{words: true, cell: p.fate}
	texts := []string{string(plot.Descending), stepHeading(float64(p.view.Scene.LastStep()) + 0.88)}
	c.width = p.widest(l.font(c), append(texts, p.view.endings...))
	return c
}

// stepHeading has up to two decimals, and is whole only if the step is.
func stepHeading(step float64) string {
	whole, share := math.Modf(step)
	if share > 0 {
		share = min(max(math.Round(100*share), 1), 99) / 100
	}
	return "at step " + strings.TrimSuffix(strconv.FormatFloat(whole+share, 'f', 2, 64), ".00")
}

func (p *Painter) fate(ball reading) string {
	if p.view.Scene.Paths[ball.path].Hidden {
		return "hidden"
	}
	return string(p.figure.Terrain.Fate(p.view.Paths[ball.path], ball.step))
}

// endings is the last fates for which the legend keeps room: those of its first rows, and any failure.
func endings(land *plot.Landscape, box *plot.Box) (fates []string) {
	for i, path := range land.Paths {
		if i < legendMostRacers || path.Diverged() {
			fates = append(fates, string(box.Fate(path, float64(land.Scene.LastStep()))))
		}
	}
	return fates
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
	var balls []reading
	step := min(frame.Step, float64(p.view.Scene.LastStep()))
	for i := first; i < first+count; i++ {
		balls = append(balls, reading{p.view.Paths[i].Ball(step), i, step})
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
	gap := (l.W()-l.width())/float32(len(l.columns)) + legendGap*u
	left := l.Min[0] + (legendPadding+legendBall-6)*u
	for index, column := range l.columns {
		left += gap
		p.drawColumn(balls, column, left, index == len(l.columns)-1)
		left += column.width
	}
	if more := len(p.view.Paths) - count; more > 0 {
		c.Label(l.font(column{}), l.row(count+1).Centre(), canvas.Centre, p.theme.Muted, fmt.Sprintf("and %d more paths", more))
	}
}

func (p *Painter) drawColumn(balls []reading, c column, left float32, isFate bool) {
	l := &p.layout.legend
	font, x, align := l.font(c), left+c.width, float32(canvas.Right)
	if c.words {
		x, align = left, canvas.Left
	}
	drop := l.font(column{}).CapHeight() / 2 // from the middle of a row to its baseline
	baseline := l.row(0).Centre()[1] + drop
	c.heading.Draw(mgl32.Vec2{x - align*c.heading.Width, baseline})
	if isFate {
		p.Canvas.Text(font, mgl32.Vec2{x, baseline}, p.theme.Muted, stepHeading(balls[0].step))
	}
	for i, ball := range balls {
		text, ink := c.cell(ball), p.theme.Ink
		lost := slices.Contains([]plot.Fate{plot.Left, plot.Diverging}, plot.Fate(text))
		switch {
		case p.view.Scene.Paths[ball.path].Hidden:
			ink = theme.Mix(p.theme.Faint, p.theme.Muted, 0.35)
		case isFate && (lost || p.view.Paths[ball.path].Failed(int(ball.step))):
			ink = p.theme.Negative
		case isFate:
			ink = p.theme.Muted
		}
		room := mgl32.Vec2{c.width + 1, legendRowHeight * l.unit}
		if !c.words { // which have been fitted
			room[0] = l.W()
		}
		middle := l.row(1 + i).Centre()[1] + drop - font.CapHeight()/2
		p.Canvas.DrawBlock(p.Canvas.Fit(font, text, room), mgl32.Vec2{x, middle}, align, ink)
	}
}

// Package legend draws the tables of a plot: that of its paths, and the readout of the point under the pointer.
package legend

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/pen"
)

// The measures, in units, that other tables share with the legend.
const (
	// WordSize and NameSize are the sizes of type for words, and for the names of axes.
	WordSize = 13.5
	NameSize = 18
	Padding  = 10
)

const (
	numberSize = 15
	rowHeight  = 23
	ballColumn = 16
	columnGap  = 13
	// mostRows is fewer than for a race, in which only its row says how a path descends.
	mostRows = 8
	// extraDigits is how many more digits a value has than the ticks of its axis.
	extraDigits = 3
)

// Subject is what a legend lists.
type Subject struct {
	Plot  *content.Plot
	Names axes.Names
	// ConcealLoss puts a question mark for each loss, which a class is to work out.
	ConcealLoss bool
}

// Legend is a table with a row for each path. The zero value is empty, and draws nothing.
type Legend struct {
	// Rect begins at the origin until the caller moves it. It may be widened, too.
	draw.Rect
	pen     pen.Pen
	plot    *content.Plot
	columns []column
	// rows counts those under the heading, which a compact legend lacks.
	rows    int
	compact bool
	// taller is what names on several lines add to the heading.
	taller float32
	// subject and room are what it was made for.
	subject Subject
	room    float32
}

// New sizes a legend, which keeps within a width if its names allow.
func New(p pen.Pen, subject Subject, room float32) Legend {
	l := Legend{pen: p, plot: subject.Plot, subject: subject, room: room}
	if len(l.plot.Paths) == 0 {
		return Legend{}
	}
	subject.Names = subject.Names.WithUnit(p.Unit)
	l.columns = columnMaker{Subject: subject, pen: p, room: room}.columns()
	for _, c := range l.columns {
		l.taller = max(l.taller, c.heading.Ascent-NameSize*p.Unit)
	}
	if l.taller > 0 {
		l.taller += 5 * p.Unit
	}
	l.rows = rowCount(l.plot)
	height := (float32(1+l.rows)*rowHeight+14)*p.Unit + l.taller
	l.Max = mgl32.Vec2{leastWidth(l.columns, p), height}
	return l
}

// Scaled returns the same legend at another size, from the same corner. A compact one is small enough already.
func (l *Legend) Scaled(scale float32) Legend {
	if l.compact {
		return *l
	}
	if len(l.columns) == 0 {
		return Legend{}
	}
	scaled := New(l.pen.WithUnit(scale*l.pen.Unit), l.subject, scale*l.room)
	scaled.Rect = draw.XYWH(l.Min[0], l.Min[1], scale*l.W(), scale*l.H())
	return scaled
}

// rowCount is the number of rows under the heading.
func rowCount(p *content.Plot) int {
	if p.IsRace() && len(p.Paths) <= content.MostRacers {
		return len(p.Paths)
	}
	return min(len(p.Paths), mostRows)
}

// listed returns the paths that have a row: if not all, then some that include the selected one.
func (l *Legend) listed(selected int) (first, count int) {
	if len(l.columns) == 0 {
		return 0, 0
	}
	if l.rows == len(l.plot.Paths) {
		return 0, len(l.plot.Paths)
	}
	count = l.rows - 1
	return max(0, selected+1-count), count
}

// row counts the heading as row 0.
func (l *Legend) row(row int) draw.Rect {
	if l.compact {
		return draw.XYWH(l.Min[0], l.Min[1]+float32(row-1)*rowHeight*l.pen.Unit, l.W(), rowHeight*l.pen.Unit)
	}
	top := l.Min[1] + l.taller + (float32(row)*rowHeight+4+float32(min(row, 1))*5)*l.pen.Unit
	return draw.XYWH(l.Min[0], top, l.W(), rowHeight*l.pen.Unit)
}

// PathAt returns the path whose row is at a pixel, while a path is selected.
func (l *Legend) PathAt(pixel mgl32.Vec2, selected int) (path int, found bool) {
	first, count := l.listed(selected)
	for row := range count {
		if l.row(row + 1).Contains(pixel) {
			return first + row, true
		}
	}
	return 0, false
}

// State is what changes in a legend from frame to frame.
type State struct {
	Step     float64
	Selected int
	// MarkSelected tints the selected path's row.
	MarkSelected bool
	// Borderless runs from 0 to 1 as the legend's border gives way to a card that it stands on.
	Borderless float32
}

// Draw draws the legend.
func (l *Legend) Draw(state State) {
	if len(l.columns) == 0 {
		return
	}
	p, u := l.pen, l.pen.Unit
	drawColumn := l.drawInlineColumn
	if !l.compact {
		drawColumn = l.drawColumn
		p.Card(l.Snapped(), color.NRGBA{}, theme.Fade(p.Theme.Rule, 1-state.Borderless), 8*u, u)
		p.Rule(l.Min[0]+Padding*u, l.row(0).Max[1]+2*u, l.W()-2*Padding*u)
	}

	first, count := l.listed(state.Selected)
	step := min(state.Step, float64(l.plot.Land.Scene.LastStep()))
	var readings []reading
	for row := range count {
		path := first + row
		point, outcome := l.plot.Reading(path, step)
		readings = append(readings, reading{Point: point, outcome: outcome, path: path, step: step})
		l.drawBall(path, l.row(1+row), state.MarkSelected && path == state.Selected)
	}

	// Any width to spare is shared among the columns.
	gap := (l.W()-leastWidth(l.columns, p))/float32(len(l.columns)) + columnGap*u
	left := l.Min[0] + (Padding+ballColumn+swatchWidth(p))*u
	for _, c := range l.columns {
		left += gap
		drawColumn(c, left, readings)
		left += c.width
	}
	if count < len(l.plot.Paths) {
		more := fmt.Sprintf("and %d more paths", len(l.plot.Paths)-count)
		p.Label(p.Font(draw.Sans, numberSize), l.row(count+1).Centre(), draw.Centre, p.Theme.Muted, more)
	}
}

func (l *Legend) drawBall(path int, row draw.Rect, marked bool) {
	p, u := l.pen, l.pen.Unit
	if marked {
		p.Fill(row.Inset(4*u, 0), p.Theme.Tint, 5*u)
	}
	ball := l.plot.Ball(path, mgl32.Vec2{row.Min[0] + (Padding+9)*u, row.Centre()[1]}, 9.5*u)
	if l.plot.Hidden(path) {
		p.FadedBall(ball)
	} else {
		drawSigns(p, ball)
	}
}

// swatchGap is that between a ball and its swatch, in units.
const swatchGap = 5

// swatchWidth is the room after a ball for a sample of its line, in units. A coloured ball needs none.
func swatchWidth(p pen.Pen) float32 {
	if p.Theme.Patterned {
		return swatchGap + pen.SwatchLength
	}
	return 0
}

// drawSigns draws what stands for a path: its ball, and any swatch.
func drawSigns(p pen.Pen, ball pen.Ball) {
	p.Ball(ball)
	if width := swatchWidth(p); width > 0 {
		along := func(units float32) mgl32.Vec2 { return ball.At.Add(mgl32.Vec2{ball.Radius + units*p.Unit, 0}) }
		p.Swatch(ball.Number, along(swatchGap), along(width))
	}
}

func (l *Legend) drawColumn(c column, left float32, readings []reading) {
	p := l.pen
	font := c.font(p)
	x := left + c.width
	align := float32(draw.Right)
	room := mgl32.Vec2{l.W(), rowHeight * p.Unit} // numbers have been fitted already
	if c.words {
		x = left
		align = draw.Left
		room[0] = c.width + 1
	}

	drop := p.Font(draw.Sans, numberSize).CapHeight() / 2 // from the middle of a row to its baseline
	baseline := l.row(0).Centre()[1] + drop
	c.heading.Draw(mgl32.Vec2{x - align*c.heading.Width, baseline})
	if c.outcomes {
		p.Text(font, mgl32.Vec2{x, baseline}, p.Theme.Muted, stepHeading(readings[0].step))
	}
	for row, r := range readings {
		text := c.cell(r)
		middle := l.row(1 + row).Centre()[1] + drop - font.CapHeight()/2
		p.DrawBlock(p.Fit(font, text, room), mgl32.Vec2{x, middle}, align, l.ink(c, r, text))
	}
}

func (l *Legend) ink(c column, r reading, text string) color.NRGBA {
	colours := l.pen.Theme
	switch {
	case l.plot.Hidden(r.path):
		return theme.Mix(colours.Faint, colours.Muted, 0.35)
	case !c.outcomes:
		return colours.Ink
	case slices.Contains(lostOutcomes(), text), l.plot.Paths[r.path].Failed(int(r.step)):
		return colours.Negative
	}
	return colours.Muted
}

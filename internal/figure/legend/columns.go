package legend

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// The widths, in units, at which an axis's name wraps, a racer's name shrinks, and a value gives up digits.
const (
	widestHeading = 140
	widestRacer   = 420
	widestValue   = 190
)

// column keeps its width as the numbers change.
type column struct {
	heading typeset.Box
	width   float32
	// indent is the part of the width that the name takes, where each row has that.
	indent float32
	// words are aligned on the left, and numbers on the right.
	words bool
	// outcomes marks the column that says how each path is doing. The step is its heading.
	outcomes bool
	cell     func(reading) string
}

// reading is where a path's ball is at a step, which need not be whole.
type reading struct {
	plot.Point
	outcome plot.Outcome
	path    int
	step    float64
}

func (c column) font(p pen.Pen) draw.Font {
	if c.words {
		return p.Font(draw.Sans, WordSize)
	}
	return p.Font(draw.Sans, numberSize)
}

// leastWidth is that of a legend with some columns.
func leastWidth(columns []column, p pen.Pen) float32 {
	width := (2*Padding + ballColumn + swatchWidth(p)) * p.Unit
	for _, c := range columns {
		width += columnGap*p.Unit + c.width
	}
	return width
}

// columnMaker makes the columns of a legend that may be as wide as room.
type columnMaker struct {
	Subject
	pen  pen.Pen
	room float32
}

// columns gives a race each optimizer's name and rate, where other paths have x and y.
func (m columnMaker) columns() []column {
	switch {
	case m.Plot.IsRace():
	case m.Plot.Variables() == 1:
		return []column{m.values(0), m.values(2), m.outcomes()}
	default:
		return []column{m.values(0), m.values(1), m.values(2), m.outcomes()}
	}
	var others []column
	if len(m.Plot.Land.Scene.Paths.Trained()) > 0 {
		others = append(others, m.rates())
	}
	others = append(others, m.values(2), m.outcomes())
	return slices.Insert(others, 0, m.racers(leastWidth(others, m.pen)))
}

// racers makes do with what the other columns leave.
func (m columnMaker) racers(taken float32) column {
	u, names := m.pen.Unit, m.Plot.RacerNames
	c := column{words: true, cell: func(r reading) string { return names[r.path] }}
	left := max(m.room-taken-columnGap*u, widestHeading*u)
	c.width = min(m.pen.Widest(c.font(m.pen), names), widestRacer*u, left)
	return c
}

func (m columnMaker) rates() column {
	texts := rateTexts(m.Plot.Paths)
	c := column{cell: func(r reading) string { return texts[r.path] }}
	symbol := m.Plot.RateSymbol()
	if m.Plot.HasSchedule() { // since the column has the rate before any schedule
		symbol = notation.Script{Base: symbol, Sub: notation.Word("0")}
	}
	c.heading = m.pen.Setter(NameSize).Set(symbol)
	c.width = max(c.heading.Width, m.pen.Widest(c.font(m.pen), texts))
	return c
}

// rateTexts writes each path's rate, with as many digits as it takes to tell different ones apart.
func rateTexts(paths []plot.Path) []string {
	const usualDigits, mostDigits = 4, 17
	texts := make([]string, len(paths))
	for digits := usualDigits; ; digits++ {
		rates := map[string]float64{}
		apart := true
		for i, path := range paths {
			texts[i] = notation.Significant(path.Descent.Rate, digits)
			if path.Recorded {
				texts[i] = "–"
			}
			if other, taken := rates[texts[i]]; taken && other != path.Descent.Rate {
				apart = false
			}
			rates[texts[i]] = path.Descent.Rate
		}
		if apart || digits == mostDigits {
			return texts
		}
	}
}

// values has x, y or the height.
func (m columnMaker) values(axis int) column {
	format, samples := m.valueFormat(axis)
	c := column{heading: m.heading(axis)}
	font := c.font(m.pen)
	c.width = max(c.heading.Width, min(m.pen.Widest(font, samples), widestValue*m.pen.Unit))
	room := c.width + 7*m.pen.Unit
	c.cell = func(r reading) string {
		value := r.Values()[axis]
		switch path := m.Plot.Paths[r.path]; {
		case path.Failed(int(r.step)) && !path.Singular() || math.IsNaN(value):
			return "–"
		case axis == 2 && m.ConcealLoss:
			return "?"
		}
		// A value far outside the plot gives up digits to keep to its column.
		return typeset.Fitting(m.pen.Fonts, font, format(value), value, room)
	}
	return c
}

// valueFormat returns the way to write an axis's values, and the texts for which its column keeps room.
func (m columnMaker) valueFormat(axis int) (format func(float64) string, samples []string) {
	scale := m.Plot.Scales()[axis]
	if axis == 2 && (m.Plot.IsRace() || !scale.InSteps()) { // racers may differ only in small losses
		return func(value float64) string { return notation.Significant(value, 4) }, []string{"−0.008888"}
	}
	format = func(value float64) string { return axes.ValueText(scale, value, extraDigits) }
	samples = []string{format(scale.Lo), format(scale.Hi)}
	for _, path := range m.Plot.Paths[:rowCount(m.Plot)] {
		for _, point := range []plot.Point{path.Points[0], path.Points[path.Steps()]} {
			value := point.Values()[axis]
			if math.Abs(scale.Fraction(value)) < 100 {
				samples = append(samples, format(value))
			}
		}
	}
	return format, samples
}

// heading sets all long names smaller, and alike, if any name would not go on one line.
func (m columnMaker) heading(axis int) typeset.Box {
	u := m.pen.Unit
	width := min(widestHeading*u, (m.room-220*u)/3)
	tooWide := func(name axes.Name) bool { return name.Whole(NameSize).Width > width }
	size := float32(NameSize)
	if m.Names[axis].IsLong() && slices.ContainsFunc(m.Names[:], tooWide) {
		size *= 0.8
	}
	return m.Names[axis].Fitted(size, mgl32.Vec2{width, 4.5 * size * u}, draw.Right)
}

func (m columnMaker) outcomes() column {
	c := column{words: true, outcomes: true}
	c.cell = func(r reading) string {
		if m.Plot.Hidden(r.path) {
			return "hidden"
		}
		return string(r.outcome)
	}
	longestStep := stepHeading(float64(m.Plot.Land.Scene.LastStep()) + 0.88)
	texts := append([]string{string(plot.Descending), longestStep}, m.Plot.LastOutcomes...)
	c.width = m.pen.Widest(c.font(m.pen), texts)
	return c
}

// lostOutcomes are written as warnings, though their paths go on.
func lostOutcomes() []string { return []string{string(plot.Left), string(plot.Diverging)} }

func stepHeading(step float64) string { return "at step " + StepText(step) }

// StepText has two decimals, and is whole only if the step is.
func StepText(step float64) string {
	whole, share := math.Modf(step)
	if share > 0 {
		share = min(max(math.Round(100*share), 1), 99) / 100
	}
	return strings.TrimSuffix(strconv.FormatFloat(whole+share, 'f', 2, 64), ".00")
}

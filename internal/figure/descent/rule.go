package descent

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/internal/teach/rule"
	"errorscape/nn"
)

// The height of a line of the rule, and the width of a column of its numbers, in units.
const (
	ruleLine   = 20
	ruleColumn = 98
)

// ruleTable is the selected path's update rule, with a column of numbers for x and one for y.
type ruleTable struct {
	pen     pen.Pen
	subject Subject
	area    draw.Rect
	// heading is the height of its first row.
	heading float32
}

func columnHeading(name axes.Name, unit float32) typeset.Box {
	return name.Fitted(legend.NameSize, mgl32.Vec2{ruleColumn - 8, 56}.Mul(unit), draw.Right)
}

// ruleHeadingHeight is in units. The names are set in that unit.
func ruleHeadingHeight(names axes.Names, unit float32) float32 {
	tallest := max(columnHeading(names[0], unit).Height(), columnHeading(names[1], unit).Height())
	return max(30, tallest/unit+12)
}

// ruleHeight is in units, and 0 for a path that was not trained here.
func ruleHeight(path plot.Path, heading float32) float32 {
	if !path.HasHistory() {
		return 0
	}
	return heading + float32(len(ruleLines(path, 0, [2]nn.Update{}, nil))*ruleLine+8)
}

func ruleLines(path plot.Path, taken int, updates [2]nn.Update, loss notation.Node) []rule.Line {
	lines := rule.Lines(path.Descent, taken, updates, loss)
	if !path.Descent.Optimizer.Info().SecondOrder {
		return lines
	}
	rows, part := path.Hessian(taken)
	return rule.WithHessian(lines, rows, part, loss)
}

func (t ruleTable) path() plot.Path { return t.subject.Plot.Paths[t.subject.Selected] }

func (t ruleTable) font() draw.Font { return t.pen.Font(draw.Sans, legend.WordSize) }

// columnEnd returns the right side of an axis's column in a row.
func (t ruleTable) columnEnd(row draw.Rect, axis int) float32 {
	return row.Max[0] - float32(t.subject.Plot.Variables()-1-axis)*ruleColumn*t.pen.Unit
}

func (t ruleTable) draw(state State) {
	p, u := t.pen, t.pen.Unit
	path := t.path()
	taken := min(int(state.Step), path.Steps())
	updates, batch := path.Update(taken)

	p.Card(t.area.Snapped(), color.NRGBA{}, p.Theme.Rule, 8*u, u)
	area := t.area.Inset(legend.Padding*u, 2*u)
	t.drawHeading(area.CutTop(t.heading), taken)
	for _, line := range ruleLines(path, taken, updates, t.lossSymbol()) {
		row := area.CutTop(ruleLine * u)
		if style, found := arrowStyle(p.Theme, line.Role); found && state.Arrows {
			p.Point(style, mgl32.Vec2{row.Min[0] + 9*u, row.Centre()[1]}, 5*u)
		}
		if line.Role == rule.Gradient && batch != nil {
			line.Formula = append(line.Formula, notation.Remark(batchWords(batch)))
		}
		t.drawLine(line, row)
	}
}

// lossSymbol names what is descended. A formula's name stands for its penalty too, and a network's loss does not.
func (t ruleTable) lossSymbol() notation.Node {
	if p := t.subject.Plot; p.Equation == nil && !p.Land.Scene.Penalty.IsZero() {
		return notation.Group{t.bareLossSymbol(), notation.Plus, notation.Word("penalty")}
	}
	return t.bareLossSymbol()
}

func (t ruleTable) bareLossSymbol() notation.Node {
	p := t.subject.Plot
	switch {
	case p.Names != nil:
		return p.Names.Loss(quantity.Total)
	case t.subject.Names[2].IsLong(), p.Equation == nil && p.Land.Scene.HeightIsPenalised():
		// which would not read as mathematics
		return notation.Letter("L")
	}
	return p.AxisNames[2]
}

func (t ruleTable) drawHeading(row draw.Rect, taken int) {
	p, u := t.pen, t.pen.Unit
	middle := row.Max[1] - 16*u
	p.Rule(row.Min[0], row.Max[1]-3*u, row.W())
	p.Ball(t.subject.Plot.Ball(t.subject.Selected, mgl32.Vec2{row.Min[0] + 9*u, middle}, 9.5*u))

	bold := p.Font(draw.Bold, legend.WordSize)
	name := t.path().Descent.Optimizer.String()
	p.Label(bold, mgl32.Vec2{row.Min[0] + 26*u, middle}, draw.Left, p.Theme.Ink, name)

	left := row.Min[0] + 34*u + p.Width(bold, name)
	steps := p.Shorten(t.font(), fmt.Sprintf("step %d → %d", taken, taken+1), row.Max[0]-(ruleColumn+30)*u-left)
	p.Label(t.font(), mgl32.Vec2{left, middle}, draw.Left, p.Theme.Muted, steps)

	for axis := range t.subject.Plot.Variables() {
		symbol := columnHeading(t.subject.Names[axis], u)
		symbol.Draw(mgl32.Vec2{t.columnEnd(row, axis) - symbol.Width, middle + t.font().CapHeight()/2})
	}
}

func (t ruleTable) drawLine(line rule.Line, row draw.Rect) {
	p, u := t.pen, t.pen.Unit
	baseline := row.Centre()[1] + t.font().CapHeight()/2
	setter := p.Setter(16.5)
	if line.Role == rule.Earlier {
		setter.Ink = p.Theme.Muted
	}
	formula := setter.Set(line.Formula)
	room := row.W() - float32(t.subject.Plot.Variables()*ruleColumn+24)*u
	if formula.Width > room {
		setter.Size *= room / formula.Width
		formula = setter.Set(line.Formula)
	}
	formula.Draw(mgl32.Vec2{row.Min[0] + 26*u, baseline})
	for axis := range t.subject.Plot.Variables() {
		text := t.valueText(line, axis)
		p.Text(t.font(), mgl32.Vec2{t.columnEnd(row, axis) - p.Width(t.font(), text), baseline}, setter.Ink, text)
	}
}

func (t ruleTable) valueText(line rule.Line, axis int) string {
	frozen := !t.path().Descent.Trains(t.subject.Plot.ParameterIndex(axis))
	value := line.Values[axis]
	switch {
	case frozen && line.Role != rule.Place && line.Role != rule.Gradient:
		return "frozen"
	case math.IsNaN(value):
		return "–"
	}
	return typeset.Fitting(t.pen.Fonts, t.font(), notation.Significant(value, 5), value, (ruleColumn-12)*t.pen.Unit)
}

// arrowStyle returns that of the arrow in the plot which a line of the rule stands for.
func arrowStyle(t theme.Theme, role rule.Role) (style theme.Style, found bool) {
	switch role {
	case rule.Gradient:
		return t.Gradient(), true
	case rule.Momentum:
		return t.Momentum(), true
	case rule.Scale:
		return t.Adaptive(), true
	case rule.Step:
		return t.Step(), true
	}
	return theme.Style{}, false
}

// batchWords names the patterns of a small batch, and counts those of a large one.
func batchWords(batch []int) string {
	if len(batch) > 4 {
		return fmt.Sprintf("%d patterns", len(batch))
	}
	var numbers []string
	for _, pattern := range batch {
		numbers = append(numbers, strconv.Itoa(pattern+1))
	}
	if len(batch) == 1 {
		return "pattern " + numbers[0]
	}
	return "patterns " + strings.Join(numbers, ", ")
}

package figure

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/internal/teach/rule"
	"errorscape/nn"
)

// descentLayout is the descent panel, which has the legend, the loss chart and the selected ball's update rule.
type descentLayout struct {
	shown       bool
	unit        float32
	chart, rule canvas.Rect
	chartLabels float32
	// chartName is the height of a row above the chart for a name too long to share one.
	chartName float32
}

// The descent panel's measures, in its units.
const (
	descentWidth   = 470
	descentMargin  = 16
	descentGap     = 10
	leastChart     = 140
	ruleLineHeight = 20
	ruleColumn     = 98
	// mostLegendWidth is how wide long names may make the legend, at the cost of smaller type in all the panel.
	mostLegendWidth = 600
)

// ruleName heads a column of the rule.
func (p *Painter) ruleName(axis int, unit float32) typeset.Box {
	return p.fittedName(axis, legendNames*unit, mgl32.Vec2{ruleColumn - 8, 56}.Mul(unit), canvas.Right)
}

// ruleHeading is the height of the rule's first row, in the panel's units.
func (p *Painter) ruleHeading() float32 {
	u := p.layout.Unit
	return max(30, p.ruleName(0, u).Height()/u+12, p.ruleName(1, u).Height()/u+12)
}

// arrangeDescent puts the chart between the legend and the rule, or beside them if that makes all larger.
func (p *Painter) arrangeDescent(area canvas.Rect, selected int) {
	// The size of type suits the longest rule, and the chart takes what a shorter one leaves.
	var ruleHeight, own float32
	for i, path := range p.view.Paths {
		if !path.Steered() {
			continue
		}
		height := p.ruleHeading() + float32(len(rule.Lines(path.Descent, 0, [2]nn.Update{}, nil))*ruleLineHeight+8)
		if ruleHeight = max(ruleHeight, height); i == selected {
			own = height
		}
	}
	l, legend := &p.layout, p.newLegend(p.layout.Unit, mostLegendWidth*p.layout.Unit)
	width := max(descentWidth, legend.W()/l.Unit+2*descentMargin)
	height := legend.H()/l.Unit + ruleHeight + descentGap + 2*descentMargin
	stacked, beside := min(area.W()/width, area.H()/(height+leastChart+descentGap)), min(area.W()/(2*width), area.H()/height)
	u := max(stacked, beside, 0.01)
	l.descent.shown = true

	area, l.legend = area.Inset(descentMargin*u, descentMargin*u), p.newLegend(u, mostLegendWidth*u)
	if l.descent.unit, l.descent.chartLabels = u, p.chartLabels(u); beside > stacked {
		l.descent.chart = area.CutRight(area.W() - (width-descentMargin)*u)
		area.CutRight(descentMargin * u)
		area = canvas.Around(area.Centre(), mgl32.Vec2{area.W(), (height - 2*descentMargin) * u})
	}
	if p.axisName(2, 17).Width > 170*l.Unit {
		l.descent.chartName = 18 * u
	}
	l.legend.Rect = area.CutTop(l.legend.H())
	if ruleHeight = own; beside > stacked {
		area.CutTop(descentGap * u)
		l.descent.rule = area.CutTop(ruleHeight * u)
	} else {
		l.descent.rule = area.CutBottom(ruleHeight * u)
		l.descent.chart = area.Inset(0, descentGap*u)
	}
}

func (p *Painter) drawDescent(frame Frame) {
	d := p.layout.descent
	if !frame.FullPanel {
		p.Canvas.Fill(canvas.Rect{Min: p.layout.Panel.Min, Max: p.layout.Figure.Max.Add(mgl32.Vec2{d.unit, d.unit})}.Snapped(), p.theme.Rule, 0)
	}
	if len(p.view.Paths) == 0 {
		p.Canvas.Label(canvas.Font{Face: canvas.Sans, Size: 15 * d.unit}, p.layout.Panel.Centre(), canvas.Centre, p.theme.Muted, "There are no paths")
		return
	}
	p.drawLegend(frame)
	p.drawChart(frame)
	if p.view.Paths[frame.Selected].Steered() {
		p.drawRule(frame)
	}
}

func roleColour(role rule.Role) color.NRGBA {
	return map[rule.Role]color.NRGBA{rule.Gradient: theme.Gradient(), rule.Momentum: theme.Momentum(), rule.Scale: theme.Adaptive(), rule.Step: theme.Highlight()}[role]
}

func (p *Painter) drawRule(frame Frame) {
	c, u, area, path := p.Canvas, p.layout.descent.unit, p.layout.descent.rule, p.view.Paths[frame.Selected]
	taken, d := min(int(frame.Step), path.Steps()), path.Descent
	axes, batch := path.Update(taken)
	loss := p.names[2]
	if p.figure.Names != nil {
		loss = p.figure.Names.Loss(quantity.Total)
	} else if p.isLong(2) { // which would not read as mathematics
		loss = notation.Letter("L")
	}
	lines := rule.Lines(d, taken, axes, loss)
	c.Card(area.Snapped(), color.NRGBA{}, p.theme.Rule, 8*u, u)
	area = area.Inset(legendPadding*u, 2*u)

	heading := area.CutTop(p.ruleHeading() * u)
	bold := canvas.Font{Face: canvas.Bold, Size: legendWords * u}
	font := canvas.Font{Face: canvas.Sans, Size: legendWords * u}
	c.Fill(canvas.XYWH(heading.Min[0], heading.Max[1]-3*u, heading.W(), u).Snapped(), p.theme.Rule, 0)
	middle, name := heading.Max[1]-16*u, d.Optimizer.String()
	p.drawBall(frame.Selected, mgl32.Vec2{heading.Min[0] + 9*u, middle}, 9.5*u, 1)
	c.Label(bold, mgl32.Vec2{heading.Min[0] + 26*u, middle}, canvas.Left, p.theme.Ink, name)
	left := heading.Min[0] + 34*u + c.Width(bold, name)
	c.Label(font, mgl32.Vec2{left, middle}, canvas.Left, p.theme.Muted, c.Shorten(font, fmt.Sprintf("step %d → %d", taken, taken+1), heading.Max[0]-(ruleColumn+30)*u-left))
	right := func(axis int) float32 { return area.Max[0] - float32(1-axis)*ruleColumn*u }
	for axis := range 2 {
		symbol := p.ruleName(axis, u)
		symbol.Draw(mgl32.Vec2{right(axis) - symbol.Width, middle + font.CapHeight()/2})
	}

	x, y := p.view.Scene.Axes()
	for _, line := range lines {
		row, ink := area.CutTop(ruleLineHeight*u), p.theme.Ink
		if line.Role == rule.Earlier {
			ink = p.theme.Muted
		}
		if line.Role >= rule.Gradient && p.figure.Scene.Picture.HasArrows() {
			c.Disc(mgl32.Vec2{row.Min[0] + 9*u, row.Centre()[1]}, 5*u, theme.PathOutline())
			c.Disc(mgl32.Vec2{row.Min[0] + 9*u, row.Centre()[1]}, 3.9*u, roleColour(line.Role))
		}
		if line.Role == rule.Gradient && batch != nil {
			line.Formula = append(line.Formula, notation.Remark(batchWords(batch)))
		}
		setter, baseline := typeset.Setter{Canvas: c.Canvas, Size: 16.5 * u, Ink: ink, Muted: p.theme.Muted}, row.Centre()[1]+font.CapHeight()/2
		setter.Size *= min(1, (row.W()-(2*ruleColumn+24)*u)/setter.Set(line.Formula).Width)
		setter.Set(line.Formula).Draw(mgl32.Vec2{row.Min[0] + 26*u, baseline})
		for axis, value := range line.Values {
			text := c.Fitting(font, notation.Significant(value, 5), value, (ruleColumn-12)*u)
			if !d.Trains([]int{x, y}[axis]) && line.Role != rule.Place && line.Role != rule.Gradient {
				text = "frozen"
			} else if math.IsNaN(value) {
				text = "–"
			}
			c.Text(font, mgl32.Vec2{right(axis) - c.Width(font, text), baseline}, ink, text)
		}
	}
}

func batchWords(batch []int) string {
	if len(batch) > 4 {
		return fmt.Sprintf("%d patterns", len(batch))
	}
	var numbers []string
	for _, pattern := range batch {
		numbers = append(numbers, strconv.Itoa(pattern+1))
	}
	return []string{"pattern ", "patterns "}[min(len(batch)-1, 1)] + strings.Join(numbers, ", ")
}

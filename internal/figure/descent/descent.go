// Package descent lays out and draws the descent panel: the legend, a chart of each path's loss against the step,
// another of any schedules, and the selected path's update rule with its numbers.
package descent

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/pen"
)

// The panel's measures, in its own units.
const (
	leastWidth = 470
	margin     = 16
	gap        = 10
	leastChart = 140
	// A chart of the rates takes ratesShare of the charts' room, which grows by leastRates.
	ratesShare = 0.34
	leastRates = 70
	// widestLegend is how wide long names may make the legend, at the cost of smaller type in all the panel.
	widestLegend = 600
	// ruleShare is how far below a screen's least unit the type may go for the rule's sake.
	ruleShare = 0.9
)

// Subject is what a panel shows.
type Subject struct {
	legend.Subject
	Losses *Losses
	// Steps is the length of the chart's axis.
	Steps int
	// Selected is the path whose rule is shown.
	Selected int
}

// Panel is laid out for one size and one selected path.
type Panel struct {
	Legend legend.Legend

	// pen has the largest unit in which all fits.
	pen     pen.Pen
	subject Subject
	chart   chart
	// rates is nil unless a path has a schedule.
	rates *rateChart
	rule  ruleTable
	// stepName is the room of the charts' level axis's name, which only a page has.
	stepName draw.Rect
}

// Arrange puts the chart between the legend and the rule, or beside them if that makes all larger.
func Arrange(p pen.Pen, subject Subject, area draw.Rect) *Panel {
	if p.OnPage() {
		return arrangeOnPage(p, subject, area)
	}
	// The size of type suits the longest rule, and the chart takes what a shorter one leaves.
	ruleHeading := ruleHeadingHeight(subject.Names, p.Unit)
	var longestRule, ownRule float32
	for i, path := range subject.Plot.Paths {
		height := ruleHeight(path, ruleHeading)
		longestRule = max(longestRule, height)
		if i == subject.Selected {
			ownRule = height
		}
	}
	measured := legend.New(p, subject.Subject, widestLegend*p.Unit)
	width := max(leastWidth, measured.W()/p.Unit+2*margin)
	height := measured.H()/p.Unit + longestRule + gap + 2*margin
	charts := float32(leastChart)
	if subject.Plot.HasSchedule() {
		charts += leastRates
	}
	stacked := min(area.W()/width, area.H()/(height+charts+gap))
	beside := min(area.W()/(2*width), area.H()/height)
	u := max(stacked, beside, 0.01)
	if u < ruleShare*p.LeastUnit {
		return arrangeCompact(p, subject, area)
	}

	subject.Names = subject.Names.WithUnit(u)
	panel := &Panel{pen: p.WithUnit(u), subject: subject}
	panel.Legend = legend.New(panel.pen, subject.Subject, widestLegend*u)
	panel.rule = ruleTable{pen: panel.pen, subject: subject, heading: ruleHeading * u}
	area = area.Inset(margin*u, margin*u)
	var chartArea draw.Rect
	if beside > stacked {
		chartArea = area.CutRight(area.W() - (width-margin)*u)
		area.CutRight(margin * u)
		area = draw.Around(area.Centre(), mgl32.Vec2{area.W(), (height - 2*margin) * u})
		panel.Legend.Rect = area.CutTop(panel.Legend.H())
		area.CutTop(gap * u)
		panel.rule.area = area.CutTop(ownRule * u)
	} else {
		panel.Legend.Rect = area.CutTop(panel.Legend.H())
		panel.rule.area = area.CutBottom(ownRule * u)
		chartArea = area.Inset(0, gap*u)
	}
	panel.arrangeCharts(chartArea, p)
	return panel
}

// arrangeCharts puts any chart of the rates under that of the losses, with the same steps.
func (p *Panel) arrangeCharts(area draw.Rect, dotPen pen.Pen) {
	if p.subject.Plot.HasSchedule() {
		p.rates = newRateChart(p.pen, p.subject, area.CutBottom(ratesShare*area.H()))
		area.CutBottom(gap * p.pen.Unit)
	}
	p.chart = newChart(p.pen, p.subject, area)
	p.chart.dotPen = dotPen
	if p.rates != nil {
		left := max(p.chart.area.Min[0], p.rates.area.Min[0])
		p.chart.area.Min[0], p.rates.area.Min[0] = left, left
		p.rates.dotPen = dotPen
	}
}

// Chart returns the room of the chart's lines.
func (p *Panel) Chart() draw.Rect { return p.chart.area }

// State is what changes in a panel from frame to frame.
type State struct {
	Step float64
	// Order lists the paths that the chart shows, each over those before it.
	Order []int
	// Interactive marks the selected path even if it is the only one.
	Interactive bool
	// Arrows gives each line of the rule that has an arrow in the plot a dot of its colour.
	Arrows bool
}

// Draw keeps the chart's labels within bounds.
func (p *Panel) Draw(bounds draw.Rect, state State) {
	paths := p.subject.Plot.Paths
	if len(paths) == 0 {
		p.pen.Label(p.pen.Font(draw.Sans, 15), bounds.Centre(), draw.Centre, p.pen.Theme.Muted, "There are no paths")
		return
	}
	p.Legend.Draw(legend.State{
		Step:         state.Step,
		Selected:     p.subject.Selected,
		MarkSelected: state.Interactive || len(paths) > 1,
	})
	p.chart.draw(bounds, state)
	if p.rates != nil {
		p.rates.draw(bounds, state)
	}
	if p.pen.OnPage() {
		p.drawStepName()
	} else if paths[p.subject.Selected].HasHistory() && p.rule.area.W() > 0 {
		p.rule.draw(state)
	}
}

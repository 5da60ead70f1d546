package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/descent"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/pen"
)

// descentPanel is the [chartPanel] with each path's loss and the selected one's update rule.
type descentPanel struct{ panel *descent.Panel }

func arrangeDescentPanel(p *Panel, with pen.Pen, frame Frame, room draw.Rect) chartPanel {
	prepared := p.plot.Prepared
	shown := prepared.heights[p.pattern(frame)]
	return descentPanel{descent.Arrange(with, descent.Subject{
		Subject:  legend.Subject{Plot: shown.content, Names: axes.NewNames(with, shown.content)},
		Losses:   shown.losses,
		Steps:    prepared.Timeline.Steps(),
		Selected: p.plot.selected(frame),
	}, room)}
}

func (d descentPanel) draw(c *Composition) {
	p := c.figure.Panel.plot
	d.panel.Draw(c.Layout.Panel, descent.State{
		Step:        c.frame.Step,
		Order:       c.content().DrawingOrder(p.Scene.Picture, p.selected(c.frame)),
		Interactive: c.frame.Controls,
		Arrows:      p.showsArrows(c.frame) && !p.isCurve(),
	})
}

func (d descentPanel) legend() *legend.Legend { return &d.panel.Legend }

func (d descentPanel) timeAxis() draw.Rect { return d.panel.Chart() }

func (d descentPanel) cramped() bool { return d.panel.Cramped() }

// pathAt returns the path whose row of the panel's legend is at a pixel.
func (p *Panel) pathAt(rows *legend.Legend, pixel mgl32.Vec2, frame Frame) (Selection, bool) {
	row, found := rows.PathAt(pixel, p.plot.selected(frame))
	return Selection{Plot: p.plot.index, Path: row}, found
}

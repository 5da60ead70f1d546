package figure

import (
	"errorscape/internal/draw"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/curve"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/pen"
	"errorscape/internal/scene"
)

// sectionPanel is the [chartPanel] with the first plot's section through its selected ball.
type sectionPanel struct{ chart *curve.Chart }

func arrangeSectionPanel(p *Panel, with pen.Pen, frame Frame, room draw.Rect) chartPanel {
	const tallest = 1.8 // times its width
	shown := p.plot.Prepared.heights[p.pattern(frame)].content
	// The labels and the hidden parts are the plot's.
	picture := scene.Picture{Transparent: frame.Transparent, View: scene.View{Along: p.plot.Scene.Picture.Along}}
	room = room.Inset(with.Either(20, 6)*with.Unit, with.Either(20, 2)*with.Unit)
	room = room.CutTop(min(room.H(), tallest*room.W()))
	subject := curve.Subject{Plot: shown, Names: axes.NewNames(with, shown), Picture: picture}
	return sectionPanel{curve.New(with, subject, room)}
}

func (s sectionPanel) draw(c *Composition) {
	s.chart.Draw(c.figure.Panel.plot.curveState(c.content(), c.figure.Panel.pattern(c.frame), c.frame))
}

func (s sectionPanel) legend() *legend.Legend { return nil }

func (s sectionPanel) timeAxis() draw.Rect { return draw.Rect{} }

func (s sectionPanel) cramped() bool { return s.chart.Cramped() }

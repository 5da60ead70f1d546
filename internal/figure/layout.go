package figure

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/scene"
	"errorscape/internal/teach/panel"
)

// Layout is where everything goes. Sizes in this package are in units: pixels
// of a 1280×720 picture, so that the composition is the same at every size.
type Layout struct {
	// Unit follows the text scale, and ControlUnit does not.
	Unit, ControlUnit float32
	// Figure is the part of the picture that is not Panel. Either may be empty.
	Figure, Panel canvas.Rect
	// FigureControls and PanelControls are the strips kept free along their feet.
	FigureControls, PanelControls canvas.Rect
	// Tabs is that along the panel's top, if it has a choice of lessons, and Drawer the room asked for.
	Tabs, Drawer canvas.Rect
	Lesson       panel.Layout

	title, colourBar canvas.Rect
	caption          caption
	// column is the title, the legend and the caption together, if they stand beside the plot.
	column canvas.Rect
	// titleWidth is the width to which the title was wrapped.
	titleWidth float32
	legend     legend
	descent    descentLayout
	// plot is the room for the box, without its labels.
	plot    canvas.Rect
	opening camera.Pose
}

const (
	margin        = 24
	controlHeight = 48
	tabHeight     = 32
)

func (p *Painter) arrange(frame Frame) Layout {
	width, height := float32(frame.Size.X), float32(frame.Size.Y)
	unit := min(float32(math.Sqrt(float64(width*height/(1280*720)))), height/720, width/760)
	// Text is measured in the new unit from here on. The figure takes half of the text
	// scale, because it gives up room to the panel as well.
	p.layout = Layout{Unit: unit * (1 + frame.TextScale) / 2, ControlUnit: unit, Figure: canvas.XYWH(0, 0, width, height), opening: direction(p.figure.Scene.Camera)}
	l := &p.layout

	switch {
	case !p.figure.HasPanel():
	case frame.FullPanel:
		l.Figure, l.Panel = canvas.Rect{}, l.Figure
	case width >= 1.2*height:
		l.Panel = l.Figure.CutRight(float32(int(min(min(470*unit, 0.42*width)*frame.TextScale, 0.52*width))))
	case p.figure.Lesson() == nil:
		l.Panel = l.Figure.CutBottom(float32(int(0.52 * height)))
	default:
		l.Panel = l.Figure.CutBottom(float32(int(mgl32.Clamp(0.56*width, 0.42*height, 0.5*height))))
	}
	figure, lesson := l.Figure, l.Panel
	if frame.Controls {
		l.FigureControls = figure.CutBottom(float32(int(controlHeight * unit)))
		l.PanelControls = lesson.CutBottom(float32(int(controlHeight * unit)))
		if l.Panel.W() > 0 && len(p.figure.Panels()) > 1 {
			l.Tabs = lesson.CutTop(float32(int(tabHeight * unit)))
		}
		if drawer := float32(int(frame.Drawer * unit)); frame.FullPanel {
			l.Drawer = lesson.CutBottom(drawer)
		} else {
			l.Drawer = figure.CutBottom(drawer)
		}
	}
	whole := l.Panel
	if frame.FullPanel {
		l.caption = p.cutCaption(&lesson)
		whole.CutBottom(l.caption.room)
	}
	if l.Panel.W() > 0 && p.figure.Lesson() == nil {
		p.arrangeDescent(lesson, frame.Selected)
	} else if l.Panel.W() > 0 {
		l.Lesson = panel.Arrange(whole, lesson, frame.TextScale, p.figure.Lesson().Task.Network)
	}
	if !frame.FullPanel {
		p.arrangeFigure(figure.Inset(margin*l.Unit, 0.8*margin*l.Unit))
	}
	return *l
}

// arrangeFigure puts title, legend and caption in a column beside the plot, or side by
// side above it, or one over the other above it, and the colour bar to its
// right or below it: whichever leaves it largest.
func (p *Painter) arrangeFigure(area canvas.Rect) {
	l, u := &p.layout, p.layout.Unit
	var legend mgl32.Vec2
	var gap, width float32
	whole := area
	caption := p.cutCaption(&area)
	if p.ownLegend() {
		l.legend = p.newLegend(u, area.W())
		legend, gap = l.legend.Max, 16*u
	}
	titled := func(room float32) canvas.Rect {
		width = room
		return canvas.Rect{Min: area.Min, Max: area.Min.Add(p.titleSize(width))}
	}
	under := func(title canvas.Rect) canvas.Rect {
		return canvas.XYWH(area.Min[0], title.Max[1]+gap, legend[0], legend[1])
	}

	best := float32(-math.MaxFloat32)
	try := func(title, table canvas.Rect, left, top float32) {
		for _, upright := range []bool{true, false} {
			plot := canvas.Rect{Min: mgl32.Vec2{left, top}, Max: area.Max}
			bar := p.cutColourBar(&plot, upright)
			plot.CutTop(8 * u)
			if p.shows(scene.PartAxes) { // room for their labels
				size := plotSize(plot)
				floor := max(p.nameMargin(0, size), p.nameMargin(1, size))
				plot.CutLeft(66*u + max(p.nameMargin(2, size), floor/2))
				plot.CutRight(58*u + floor/2)
				plot.CutBottom(44*u + floor/2)
			} else {
				plot = plot.Inset(8*u, 8*u)
			}
			// A later candidate has to be clearly better.
			if size := plotSize(plot); size > best+8*u {
				if best, l.title, l.titleWidth, l.plot, l.colourBar, l.caption = size, title, width, plot, bar, caption; p.ownLegend() {
					l.legend.Rect = table
				}
			}
		}
	}
	title := titled(area.W())
	try(title, under(title), area.Min[0], under(title).Max[1])
	if room := area.W() - legend[0] - gap; room >= 300*u {
		title, corner := titled(room), canvas.XYWH(area.Max[0]-legend[0], area.Min[1], legend[0], legend[1])
		try(title, corner, area.Min[0], max(title.Max[1], corner.Max[1]))
	}
	column := max(legend[0], 290*u)
	if title := titled(column); under(title).Max[1] <= area.Max[1] {
		if beside := p.captionBeside(mgl32.Vec2{area.Min[0], under(title).Max[1] + 30*u}, column); beside.Max[1] <= whole.Max[1] {
			area, caption = whole, beside
		}
		try(title, under(title), area.Min[0]+column, area.Min[1])
		if l.plot.Min[0] > area.Min[0]+column && l.caption.lines != nil && l.caption.room == 0 {
			l.column = canvas.Rect{Min: area.Min, Max: mgl32.Vec2{area.Min[0] + column, l.caption.Max[1]}}
		}
	}
	// In a tall picture the colour bar stays near the plot.
	if spare := l.plot.H() - l.plot.W(); spare > 0 && l.colourBar.Min[1] > l.plot.Max[1] {
		l.colourBar = canvas.Around(l.colourBar.Centre().Sub(mgl32.Vec2{0, spare / 2}), l.colourBar.Max.Sub(l.colourBar.Min))
		l.plot = l.plot.Inset(0, spare/2)
	}
	if best < 0.25*min(area.W(), area.H()) { // the text leaves no room, so the plot goes behind it
		l.plot = l.Figure
	}
}

// plotSize is about how high the box can be drawn in a rectangle.
func plotSize(r canvas.Rect) float32 { return min(r.W()/1.2, r.H()) }

// words is the room that the title and the caption take: one piece, with the legend, if they share a column.
func (l Layout) words() []canvas.Rect {
	if l.column.H() > 0 {
		return []canvas.Rect{l.column}
	}
	return slices.DeleteFunc([]canvas.Rect{l.title, l.caption.Rect}, func(r canvas.Rect) bool { return r.H() == 0 })
}

// OnLegend reports whether the legend covers a pixel.
func (l Layout) OnLegend(pixel mgl32.Vec2) bool { return l.legend.Contains(pixel) }

package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/heading"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/pen"
	"errorscape/internal/teach/panel"
)

// Layout is where everything goes in a frame. It does not depend on the frame's pose or its step.
type Layout struct {
	// Unit is the size in pixels of one pixel of a 1280×720 picture. It follows the text scale,
	// and ControlUnit does not.
	Unit, ControlUnit float32
	// Compact reports that the screen is too small for the units to follow its size. They keep a least size instead,
	// and each part leaves out what has no room.
	Compact bool
	// Figure is the part of the picture that the plots share, and Panel the rest. Either may be empty.
	Figure, Panel draw.Rect
	// FigureControls and PanelControls are the strips kept free along their feet.
	FigureControls, PanelControls draw.Rect
	// TourControls is the strip along the foot of the whole picture, if the frame asks for it.
	TourControls draw.Rect
	// Tabs is the strip along the panel's top, if there is a choice of panels, and Drawer the room asked for.
	Tabs, Drawer draw.Rect
	Lesson       panel.Layout
	// Framing places the first plot.
	Framing

	pen pen.Pen
	// plots is empty if the panel fills the picture.
	plots []*plotLayout
	// plotRoom is the part of Figure that the controls leave. multiples is nil unless several plots share it,
	// or it is on a page.
	plotRoom  draw.Rect
	multiples *multiples
	// chart is nil if the panel is a lesson, or if there is none.
	chart chartPanel
	// panelCaption stands under a panel that fills the picture.
	panelCaption heading.Caption

	// The rest is empty unless the figure has a physical size. cramped reports that its page is too small.
	page         draw.Rect
	cramped      bool
	panelHeading heading.Title
	panelKey     legend.Key
}

// The heights of the window's strips, in control units.
const (
	controlHeight = 48
	tabHeight     = 32
)

// unitFor returns the unit that suits a rectangle.
func unitFor(r draw.Rect) float32 {
	return min(float32(math.Sqrt(float64(r.W()*r.H()/(1280*720)))), r.H()/720, r.W()/760)
}

// Arrange lays a frame out. It draws nothing, and leaves the last composition as it is.
func (f *Figure) Arrange(frame Frame) Layout {
	whole := draw.XYWH(0, 0, float32(frame.Size.X), float32(frame.Size.Y))
	unit, least := unitFor(whole), float32(0)
	l := Layout{ControlUnit: unit, Compact: frame.Screen.needsCompact(unit), Figure: whole}
	if l.Compact {
		l.ControlUnit = frame.Screen.controlUnit()
		least = leastUnit * frame.Screen.Density
	}
	// The plots take half of the text scale, because they give up room to the panel as well.
	l.Unit = max(unit, least) * (1 + frame.TextScale) / 2
	l.pen = pen.Pen{Canvas: f.canvas, Theme: f.Theme(), Unit: l.Unit, LeastUnit: least}
	if frame.Transparent {
		l.pen.Theme = l.pen.Theme.Translucent()
	}

	if frame.TourControls {
		l.TourControls = l.Figure.CutBottom(l.stripHeight())
	}
	f.Panel.follow(frame.Plot)
	var plotRoom, panelRoom draw.Rect
	if size, physical := f.Scene.Picture.PhysicalSize(); physical {
		plotRoom, panelRoom = l.placePage(frame, f, size)
	} else {
		plotRoom, panelRoom = l.fillSlide(frame, f.Panel)
	}
	f.arrangePanel(&l, frame, panelRoom)
	switch {
	case frame.FullPanel:
	case l.Compact && !l.pen.OnPage():
		f.arrangeBriefly(&l, frame, plotRoom)
	default:
		f.arrangePlots(&l, frame, plotRoom, unabridged)
	}
	return l
}

// fillSlide shares the whole picture out, and returns the rooms of the plots and of the panel.
func (l *Layout) fillSlide(frame Frame, p *Panel) (plotRoom, panelRoom draw.Rect) {
	if l.Compact {
		return l.fillCompactly(frame, p)
	}
	l.cutPanel(frame, p)
	plotRoom, panelRoom = l.Figure, l.Panel
	if frame.Controls {
		l.cutControls(frame, p, &plotRoom, &panelRoom)
	}
	return plotRoom, panelRoom
}

// cutPanel takes the panel's room off the right of a wide picture, and off the foot of any other.
func (l *Layout) cutPanel(frame Frame, p *Panel) {
	width, height := l.Figure.W(), l.Figure.H()
	switch {
	case !p.Shown():
	case frame.FullPanel:
		l.Panel = l.Figure
		l.Figure = draw.Rect{}
	case width >= 1.2*height:
		usual := min(470*l.ControlUnit, 0.42*width)
		l.Panel = l.Figure.CutRight(wholePixels(min(usual*frame.TextScale, 0.52*width)))
	case p.Lesson() == nil:
		l.Panel = l.Figure.CutBottom(wholePixels(0.52 * height))
	default:
		l.Panel = l.Figure.CutBottom(wholePixels(mgl32.Clamp(0.56*width, 0.42*height, 0.5*height)))
	}
}

// cutControls takes the window's strips off the room of the plots and of the panel.
func (l *Layout) cutControls(frame Frame, p *Panel, plotRoom, panelRoom *draw.Rect) {
	u := l.ControlUnit
	l.FigureControls = plotRoom.CutBottom(l.stripHeight())
	l.PanelControls = panelRoom.CutBottom(l.stripHeight())
	if l.Panel.W() > 0 && len(p.Kinds()) > 1 {
		l.Tabs = panelRoom.CutTop(wholePixels(tabHeight * u))
	}
	overDrawer := plotRoom
	if frame.FullPanel {
		overDrawer = panelRoom
	}
	l.Drawer = overDrawer.CutBottom(wholePixels(frame.Drawer * u))
	if frame.Drawer == 0 {
		plotRoom.CutBottom(wholePixels(frame.Hint * u))
	}
}

func (f *Figure) arrangePanel(l *Layout, frame Frame, room draw.Rect) {
	ground := l.Panel
	if frame.FullPanel {
		l.panelCaption = heading.CaptionBelow(l.pen, f.Scene.Picture.Caption, &room)
		ground.CutBottom(l.panelCaption.Strip)
	}
	if !(l.Panel.W() > 0) {
		return
	}
	if f.Panel.Lesson() != nil {
		if l.pen.OnPage() {
			room = l.lessonRoom(room)
			ground = room
		}
		contents := f.Panel.lessonContents()
		contents.LeastUnit = l.pen.Either(l.pen.LeastUnit, 0)
		l.Lesson = panel.Arrange(ground, room, l.pen.Either(frame.TextScale, 1), contents)
		return
	}
	if l.pen.OnPage() {
		f.headChartPanel(l, frame, &room)
	}
	l.chart = f.Panel.arrangeChart(l.pen, frame, room)
	l.cramped = l.pen.OnPage() && l.chart.cramped()
}

// arrangePlots gives some room to one plot, or shares it among several.
func (f *Figure) arrangePlots(l *Layout, frame Frame, room draw.Rect, degree brevity) {
	l.plotRoom = room
	for _, p := range f.Plots {
		one := &plotLayout{plot: p, pen: l.pen, pattern: p.pattern(frame), brevity: degree}
		one.legendInPanel = l.panelLegend() != nil && len(f.Plots) == 1
		one.concealLoss = p.Scene.Lesson.HoldBack && f.Panel.FollowsBall() && p == f.Panel.plot
		one.describe(frame)
		l.plots = append(l.plots, one)
	}
	if first := l.plots[0]; len(l.plots) == 1 && !l.pen.OnPage() {
		first.room = room
		first.viewport = room
		first.viewport.Max[1] = l.Figure.Max[1] // the surface may reach under the controls
		first.arrange()
	} else {
		for _, one := range l.plots {
			one.cell = &cell{lead: one.plot == f.PlotAt(frame.Plot)}
		}
		l.multiples = arrangeMultiples(l.pen, l.plots, room, frame)
		l.cramped = l.cramped || l.pen.OnPage() && l.multiples.cramped
	}
	l.Framing = l.plots[0].framing
}

// Chart returns the room of the loss chart's lines, which is empty if there is none.
func (l Layout) Chart() draw.Rect {
	if l.chart == nil {
		return draw.Rect{}
	}
	return l.chart.timeAxis()
}

// panelLegend returns the paths' legend if the panel holds it, and otherwise nil.
func (l Layout) panelLegend() *legend.Legend {
	if l.chart == nil {
		return nil
	}
	return l.chart.legend()
}

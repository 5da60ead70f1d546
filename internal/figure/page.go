package figure

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/heading"
	"errorscape/internal/figure/pen"
	"errorscape/internal/scene"
	"errorscape/internal/teach/panel"
)

// pageMargin is in units. A figure is set among text, which gives it the rest of its margin.
const pageMargin = 3

// leastLessonScale is the smallest unit of a lesson, as a share of that of the page's type.
const leastLessonScale = 0.9

// placePage gives a figure with a physical size its page: the whole picture, or in the window the most that the
// controls leave. It returns the rooms of the plots and of the panel.
func (l *Layout) placePage(frame Frame, f *Figure, size scene.PageSize) (plotRoom, panelRoom draw.Rect) {
	desk := l.Figure
	if frame.Controls && l.Compact {
		l.cutCompactControlsOffDesk(frame, f.Panel, &desk)
	} else if frame.Controls {
		l.cutControlsOffDesk(frame, f.Panel, &desk)
	}
	inches := mgl32.Vec2{float32(size.Width), float32(size.Height)}
	dpi := max(min(desk.W()/inches[0], desk.H()/inches[1]), 1)
	l.page = draw.Around(desk.Centre(), inches.Mul(dpi)).Snapped()
	if desk.Margin(l.page) > -2 && l.page.Margin(desk) > -2 { // which differ only by rounding
		l.page = desk
	}
	if _, own := f.Scene.Picture.PageOf(frame.Size); l.page == l.Figure {
		dpi = float32(own)
	}
	l.pen = l.pen.ForPage(dpi * float32(f.Scene.Picture.TickSize()) / scene.PointsPerInch)
	l.Unit = l.pen.Unit
	l.Figure = l.page
	l.cutPanelOffPage(frame, f)
	return l.Figure, l.Panel
}

// cutControlsOffDesk keeps the window's strips along its edges, wherever on the page the panel is.
func (l *Layout) cutControlsOffDesk(frame Frame, p *Panel, desk *draw.Rect) {
	u := l.ControlUnit
	l.FigureControls = desk.CutBottom(l.stripHeight())
	var width float32
	switch {
	case frame.FullPanel:
		width = desk.W()
	case p.Shown():
		width = wholePixels(min(470*u, 0.42*desk.W()))
	}
	l.PanelControls = l.FigureControls.CutRight(width)
	if p.Shown() && len(p.Kinds()) > 1 {
		top := desk.CutTop(wholePixels(tabHeight * u))
		l.Tabs = top.CutRight(width)
	}
	l.Drawer = desk.CutBottom(wholePixels(frame.Drawer * u))
	if frame.Drawer == 0 {
		desk.CutBottom(wholePixels(frame.Hint * u))
	}
	*desk = desk.Inset(wholePixels(10*u), wholePixels(10*u))
}

// cutPanelOffPage gives a chart half of the page, and a lesson as much as it needs if that is more.
func (l *Layout) cutPanelOffPage(frame Frame, f *Figure) {
	share := 1 / float32(min(len(f.Plots), 2)+1)
	least := mgl32.Vec2{}
	wide := l.page.W() >= 1.2*l.page.H()
	if f.Panel.Lesson() != nil {
		least = panel.LeastSize(!wide).Mul(l.leastLessonUnit())
	}
	switch {
	case !f.Panel.Shown():
	case frame.FullPanel:
		l.Panel, l.Figure = l.page, draw.Rect{}
	case wide:
		l.Panel = l.Figure.CutRight(wholePixels(min(max(share*l.page.W(), least[0]+1), 0.7*l.page.W())))
	default:
		l.Panel = l.Figure.CutBottom(wholePixels(min(max(0.9*share*l.page.H(), least[1]+1), 0.7*l.page.H())))
	}
}

// leastLessonUnit keeps a lesson's type, which all follows its panel's size, legible on a page.
func (l *Layout) leastLessonUnit() float32 { return leastLessonScale * l.pen.TypeUnit }

// lessonRoom is the middle of some room on a page, where all of that would make a lesson's type too large.
func (l *Layout) lessonRoom(room draw.Rect) draw.Rect {
	unit, largest := panel.UnitFor(room), 1.15*l.leastLessonUnit()
	l.cramped = unit < l.leastLessonUnit()
	if unit <= largest {
		return room
	}
	return draw.Around(room.Centre(), room.Max.Sub(room.Min).Mul(largest/unit)).Snapped()
}

// headChartPanel takes the room of a chart's heading off that of its panel, and that of the key if it stands alone.
func (f *Figure) headChartPanel(l *Layout, frame Frame, room *draw.Rect) {
	u := l.pen.Unit
	*room = room.Inset(pageMargin*u, pageMargin*u)
	words := heading.Words{Title: f.Scene.FigureTitle()}
	switch {
	case !frame.FullPanel:
		words.Title = lettered(len(f.Plots), panelHeading(f.Panel.kind()))
	case !f.Scene.Picture.Shows(scene.PartTitle):
		words.Title = ""
	}
	l.panelHeading = centredWords(l.pen, words, room.W())
	l.panelHeading.Rect = centredIn(room.CutTop(l.panelHeading.H()), l.panelHeading.Rect)
	if frame.FullPanel && f.Panel.kind() != scene.PanelFunction {
		l.panelKey = newKey(l.pen, []*Plot{f.Panel.plot}, frame, room.W())
		l.panelKey.Rect = centredIn(room.CutBottom(l.panelKey.H()), l.panelKey.Rect)
	}
}

func panelHeading(kind string) string {
	return map[string]string{
		scene.PanelDescent: "Descent", scene.PanelFunction: "What the network computes", scene.PanelSection: "Profile",
	}[kind]
}

// letter is that of one part of a figure, such as (a).
func letter(index int) string { return fmt.Sprintf("(%c)", 'a'+index) }

func lettered(index int, heading string) string {
	if heading == "" {
		return letter(index)
	}
	return letter(index) + "\u00a0" + heading
}

// centredWords sets all of some words within a width, from the origin.
func centredWords(p pen.Pen, words heading.Words, width float32) heading.Title {
	return heading.NewHeadings(p, []heading.Words{words}, mgl32.Vec2{width, 1000 * p.Unit})[0]
}

func centredIn(room, r draw.Rect) draw.Rect { return draw.Around(room.Centre(), r.Max.Sub(r.Min)) }

// Cramped reports whether the page is too small for its contents at their size of type.
func (l Layout) Cramped() bool { return l.cramped }

// checkFit refuses a frame whose page is too small for its contents at their size of type.
func (f *Figure) checkFit(l Layout) error {
	if !l.cramped {
		return nil
	}
	p := f.Scene.Picture
	advice := "or --hide title,notes,legend,colourbar"
	if f.Panel.Shown() {
		advice = "or leave the panel out"
	}
	if l.Panel.W() > 0 && f.Panel.Lesson() != nil {
		inchesPerUnit := leastLessonScale * float32(p.TickSize()) / pen.TickSize / scene.PointsPerInch
		least := panel.LeastSize(true).Mul(inchesPerUnit)
		advice = fmt.Sprintf("since a lesson alone needs %.1fx%.1fin", least[0]+0.05, least[1]+0.05)
	}
	const form = "the figure does not fit %s with type of %v pt; choose a larger --size or a smaller --font-size, %s"
	return fmt.Errorf(form, p.Page, p.TickSize(), advice)
}

// drawDesk shades what the window has around the page, and covers a page that is too small with a message.
func (c *Composition) drawDesk() {
	l := &c.Layout
	p := pen.Pen{Canvas: c.Canvas, Theme: c.figure.Theme(), Unit: l.ControlUnit}
	whole := draw.XYWH(0, 0, float32(c.frame.Size.X), float32(c.frame.Size.Y))
	for _, margin := range []draw.Rect{
		whole.CutTop(l.page.Min[1]), whole.CutBottom(whole.Max[1] - l.page.Max[1]),
		whole.CutLeft(l.page.Min[0]), whole.CutRight(whole.Max[0] - l.page.Max[0]),
	} {
		if margin.W() > 0 && margin.H() > 0 {
			p.Fill(margin, theme.Mix(p.Theme.Background, p.Theme.Ink, 0.07), 0)
		}
	}
	if l.cramped {
		look := c.figure.Scene.Picture
		p.Fill(l.page, p.Theme.Background, 0)
		const form = "This does not fit %s with type of %v pt. Change either on the Export page."
		text := fmt.Sprintf(form, look.Page, look.TickSize())
		message := centredWords(p, heading.Words{Title: text}, 0.9*l.page.W())
		message.Rect = centredIn(l.page, message.Rect)
		message.Draw()
	}
}

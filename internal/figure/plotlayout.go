package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/axes"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/heading"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/pen"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// A plot's measures, in units.
const (
	plotMargin = 24
	// narrowestColumn is that of the title when it stands beside the box, and narrowestTitle when beside the legend.
	narrowestColumn = 290
	narrowestTitle  = 300
)

// plotLayout is where the parts of one plot go.
type plotLayout struct {
	plot *Plot
	pen  pen.Pen
	// viewport is what the surface may cover, and room the part of that which the controls leave.
	viewport, room draw.Rect
	// pattern chooses the height: 0 for the whole loss, and from 1 a pattern's share.
	pattern int
	// legendInPanel reports that the descent panel has this plot's legend.
	legendInPanel bool
	concealLoss   bool
	// cell is nil unless the plot is one of several.
	cell *cell
	// brevity is how much it leaves out for want of room.
	brevity brevity

	// The rest is what arrange works out.
	content *content.Plot
	axes    axes.Axes
	notes   []string
	legend  legend.Legend
	arrangement
	framing Framing
}

// arrangement is one way to share a plot's room.
type arrangement struct {
	title      heading.Title
	caption    heading.Caption
	legendRect draw.Rect
	colourBar  axes.ColourBar
	box        draw.Rect
	// columnFoot is the room under the words, if they stand beside the box.
	columnFoot draw.Rect
}

// barPlace is where an arrangement has the colour bar.
type barPlace int

const (
	rightOfBox barPlace = iota
	underBox
	underWords
)

func (l *plotLayout) hasLegend() bool {
	wanted := l.plot.shows(scene.PartLegend) && l.plot.shows(scene.PartPaths)
	return wanted && !l.pen.OnPage() && !l.legendInPanel && l.brevity < withoutLegend
}

func (l *plotLayout) legendSubject() legend.Subject {
	return legend.Subject{Plot: l.content, Names: l.axes.Names, ConcealLoss: l.concealLoss}
}

// describe finds what the plot shows in a frame, and what is said of it.
func (l *plotLayout) describe(frame Frame) {
	l.content = l.plot.Prepared.heights[l.pattern].content
	l.axes = axes.Axes{Pen: l.pen, Scales: l.content.Scales(), Names: axes.NewNames(l.pen, l.content)}
	l.axes.Half = l.content.Box.Half
	l.notes = l.plot.notes(l.content, l.plot.selected(frame), l.pen.OnPage() || l.brevity >= briefNotes)
}

// arrange chooses the arrangement that leaves the box of a figure's only plot largest.
func (l *plotLayout) arrange() {
	u := l.pen.Unit
	area := l.room.Inset(l.margin(), 0.8*l.margin())
	if l.hasLegend() {
		l.legend = l.newLegend(area)
	}

	if l.plot.isCurve() {
		l.arrangeCurve(area)
		return
	}
	candidates, free := l.wordArrangements(area)
	largest := float32(-math.MaxFloat32)
	for _, words := range candidates {
		for _, place := range []barPlace{rightOfBox, underWords, underBox} {
			candidate, fits := l.withScales(words, place)
			if fits && boxSize(candidate.box) > largest+8*u { // a later one has to be clearly better
				l.arrangement = candidate
				largest = boxSize(candidate.box)
			}
		}
	}

	if l.hasLegend() {
		l.legend.Rect = l.legendRect
	}
	l.closeUpColourBar()
	reach := l.overhang()
	if largest < 0.25*min(free.W(), free.H()) { // the text leaves no room, so the box goes behind it
		l.box = l.viewport
		reach = overhang{}
	}
	l.frameBox(&l.content.Box, reach)
}

func (l *plotLayout) frameBox(box *plot.Box, reach overhang) {
	l.framing = Framing{
		size:     l.viewport.Max,
		room:     l.box,
		overhang: reach,
		opening:  direction(l.plot.Scene.Camera),
		box:      box,
	}
}

// overhang lets the box reach into the margin under it, and into the column of words beside it if there is one.
func (l *plotLayout) overhang() (o overhang) {
	if l.pen.OnPage() { // where the margins have been measured
		return o
	}
	if l.plot.shows(scene.PartAxes) && !l.axes.Names[0].IsLong() && !l.axes.Names[1].IsLong() {
		o.down = 26 * l.axes.Pen.Unit
	}
	if l.pen.LeastUnit > 0 { // whose margin is narrow, and whose box is small beside its names
		o.down = 0
	}
	if l.columnFoot.W() == 0 {
		return o
	}
	labels := l.box.Min[0] - l.columnFoot.Max[0]
	o.left = l.columnFoot.W()
	o.words = [4]draw.Rect{l.title.Rect, l.legendRect, l.caption.Rect}
	if l.colourBar.Max[0] <= l.box.Min[0] {
		o.words[3] = l.colourBar.Rect
	}
	if !l.caption.InColumn() {
		o.words[2] = draw.Rect{}
	}
	for i, words := range o.words {
		if words.W() > 0 {
			o.words[i] = words.Inset(-labels, -0.55*labels)
		}
	}
	return o
}

func (l *plotLayout) columnWidth() float32 { return max(l.legend.W(), narrowestColumn*l.pen.Unit) }

// wordArrangements returns the ways to place the title and the legend: one over the other above the box, side by side
// above it, or in a column beside it. Each box has all the room that they leave. Free is the most that a caption does.
func (l *plotLayout) wordArrangements(whole draw.Rect) (candidates []arrangement, free draw.Rect) {
	u, captionText := l.pen.Unit, l.plot.Scene.Picture.Caption
	free = whole
	caption := heading.CaptionBelow(l.pen, captionText, &free)
	var gap float32
	if l.hasLegend() {
		gap = 16 * u
	}
	stacked := func(titleWidth float32) arrangement {
		title := heading.NewTitle(l.pen, l.titleWords(), free.Min, titleWidth)
		under := draw.XYWH(free.Min[0], title.Max[1]+gap, l.legend.W(), l.legend.H())
		return arrangement{title: title, caption: caption, legendRect: under, box: free}
	}

	above := stacked(free.W())
	above.box.Min[1] = above.legendRect.Max[1]
	candidates = append(candidates, above)

	titleWidth := free.W() - l.legend.W() - gap
	if titleWidth >= narrowestTitle*u {
		sideBySide := stacked(titleWidth)
		sideBySide.legendRect = draw.XYWH(free.Max[0]-l.legend.W(), free.Min[1], l.legend.W(), l.legend.H())
		sideBySide.box.Min[1] = max(sideBySide.title.Max[1], sideBySide.legendRect.Max[1])
		candidates = append(candidates, sideBySide)
	}

	beside := stacked(l.columnWidth())
	if beside.legendRect.Max[1] > free.Max[1] {
		return candidates, free
	}
	corner := mgl32.Vec2{free.Min[0], beside.legendRect.Max[1] + 30*u}
	inColumn := heading.CaptionBeside(l.pen, captionText, corner, l.columnWidth())
	if inColumn.Max[1] <= whole.Max[1] {
		beside.caption = inColumn
		beside.box = whole
		free = whole
	}
	beside.columnFoot = beside.box.CutLeft(l.columnWidth())
	beside.columnFoot.Min[1] = beside.legendRect.Max[1]
	if beside.caption.InColumn() {
		beside.columnFoot.Min[1] = beside.caption.Max[1]
	}
	return append(candidates, beside), free
}

func (l *plotLayout) titleWords() heading.Words {
	words := heading.Words{Notes: l.notes}
	if l.plot.shows(scene.PartTitle) {
		words.Title = l.plot.Scene.Title
		words.Equation = l.content.Equation
	}
	return l.brevity.abridge(words, l)
}

// withScales takes the room of the colour bar and of the axes' labels off an arrangement's box.
func (l *plotLayout) withScales(a arrangement, place barPlace) (_ arrangement, fits bool) {
	u := l.pen.Unit
	switch {
	case !l.hasColourBar():
	case place == underWords:
		// A bar takes 85% of its room. This one starts at the margin, as the words do.
		foot := a.columnFoot.Inset(-0.085*a.columnFoot.W(), 0)
		a.colourBar = l.newColourBar().Placed(&foot, false)
		if !(foot.W() > 0 && foot.H() > 0) {
			return a, false
		}
	default:
		a.colourBar = l.newColourBar().Placed(&a.box, place == rightOfBox)
	}
	if a.box.Min[1] > l.room.Min[1]+l.margin() { // so words stand above it
		a.box.CutTop(8 * u)
	} else {
		a.box.Min[1] = l.room.Min[1] + 16*u
	}
	if l.plot.shows(scene.PartAxes) {
		l.axes.CutMargins(&a.box, boxSize(a.box))
	} else {
		a.box = a.box.Inset(8*u, 8*u)
	}
	return a, true
}

// newColourBar has the scale of the height, or the key to the basins if a map of those is shown.
func (l *plotLayout) newColourBar() axes.ColourBar {
	bar := axes.ColourBar{
		Pen:     l.pen,
		Name:    l.axes.Names[2],
		Scale:   l.content.Box.Z,
		Colours: l.heightColours(),
	}
	if basins := l.plot.basins.in(l.pen); basins != nil {
		bar.Swatches = basins.Key
	}
	return bar
}

// closeUpColourBar keeps a colour bar under the box near it, in a tall picture.
func (l *plotLayout) closeUpColourBar() {
	bar := &l.colourBar.Rect
	spare := l.box.H() - l.box.W()
	if spare > 0 && bar.Min[1] > l.box.Max[1] && bar.Max[0] > l.box.Min[0] {
		*bar = draw.Around(bar.Centre().Sub(mgl32.Vec2{0, spare / 2}), bar.Max.Sub(bar.Min))
		l.box = l.box.Inset(0, spare/2)
	}
}

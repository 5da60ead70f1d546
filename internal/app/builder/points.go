package builder

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/editor"
	"errorscape/internal/app/input"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/figure/function"
	"errorscape/internal/loaded/edit"
)

// reach is how near the pointer must be to a point to pick it up, in units.
const reach = 9

// Points places, drags, relabels and removes the data's points in the function panel.
type Points struct {
	UI       *ui.UI
	Editor   *editor.Editor
	Viewport *viewport.Viewport
	Notices  *notice.Board

	// grip is nil unless a point is being held.
	grip *grip
	// label is the index of the label that a new point gets: that of the point that was last touched.
	label int
}

// grip is a point in the pointer's hold.
type grip struct {
	index int
	// chart is as it was at the press, and offset leads from the pointer to the point.
	chart  function.Chart
	offset mgl32.Vec2
	// edited says that the point is new, or has moved.
	edited bool
}

// Dragging reports whether a point is being moved.
func (p *Points) Dragging() bool { return p.grip != nil && p.grip.edited }

// HeldChart returns the axes that the panel is to keep while a point is held, or nil.
func (p *Points) HeldChart() *function.Chart {
	if p.grip == nil {
		return nil
	}
	return &p.grip.chart
}

// Cancel lets go of any point, as the scene has been replaced.
func (p *Points) Cancel() { p.grip = nil }

// Draw declares the function panel's chart, if there is one, and rings the point that the pointer is on.
func (p *Points) Draw(w *ui.Widgets) {
	chart, shown := p.Viewport.Layout.DataChart()
	if !shown || p.Editor.Scene().Points() == nil {
		p.Cancel()
		return
	}
	pad := ui.Pad{Name: "data points", Press: p.press, Drag: p.drag, Release: p.release, Secondary: p.removeAt}
	data, err := newScatter(p.Editor.Scene(), chart)
	if err != nil {
		pad.Tip = "These points cannot be moved"
		w.Pad(chart.Area, pad)
		return
	}
	index, onPoint := data.nearest(p.UI.Pointer(), reach*w.Unit)
	pad.Tip = data.tip(onPoint, p.label)
	if p.grip != nil {
		index, onPoint, pad.Tip = p.grip.index, p.grip.index < len(data.points), ""
	}
	if w.Pad(chart.Area, pad) && onPoint {
		w.Canvas.Ring(data.pixel(index), reach*w.Unit, 2*w.Unit, w.Theme.Ink)
	}
}

// scatter returns the points as they lie in the panel now. If they cannot be changed, it says why.
func (p *Points) scatter() (_ scatter, editable bool) {
	chart, _ := p.Viewport.Layout.DataChart()
	if p.grip != nil {
		chart = p.grip.chart
	}
	data, err := newScatter(p.Editor.Scene(), chart)
	if err != nil {
		p.Notices.Show(sentence(err))
	}
	return data, err == nil
}

// press takes hold of the point under the pointer, or of a new one.
func (p *Points) press(at mgl32.Vec2, mods input.Modifiers) {
	if mods.Has(input.Shift) {
		p.removeAt(at)
		return
	}
	data, editable := p.scatter()
	if !editable {
		return
	}
	p.Editor.Document().BeginGesture()
	if index, found := data.nearest(at, reach*p.Viewport.Layout.ControlUnit); found {
		p.grip = &grip{index: index, chart: data.chart, offset: data.pixel(index).Sub(at)}
		p.label = max(data.labelOf(index), 0)
		return
	}
	s, err := edit.AddPoint(p.Editor.Scene(), data.placed(data.blank(p.label), at))
	if err != nil {
		p.Notices.Show(sentence(err))
		return
	}
	p.grip = &grip{index: len(data.points), chart: data.chart, edited: true}
	p.Editor.Continue(s, true)
}

// drag stops at a place that the scene cannot take.
func (p *Points) drag(at mgl32.Vec2) {
	if p.grip == nil {
		return
	}
	data, editable := p.scatter()
	if !editable || p.grip.index >= len(data.points) {
		return
	}
	p.grip.edited = true
	old := data.points[p.grip.index]
	moved := data.placed(old, at.Add(p.grip.offset))
	if slices.Equal(moved.Input, old.Input) && slices.Equal(moved.Target, old.Target) {
		return
	}
	if s, err := edit.SetPoint(p.Editor.Scene(), p.grip.index, moved); err == nil {
		p.Editor.Continue(s, true)
	}
}

// release lets the ranges suit the new data. A point that was only clicked gets the next label.
func (p *Points) release() {
	held := p.grip
	p.grip = nil
	switch {
	case held == nil:
	case held.edited:
		p.Editor.Changed(false)
	default:
		p.relabel(held.index)
	}
}

func (p *Points) relabel(index int) {
	data, editable := p.scatter()
	if !editable || len(data.labels) < 2 || index >= len(data.points) {
		return
	}
	p.label = (data.labelOf(index) + 1) % len(data.labels)
	point := data.points[index]
	point.Target = data.labels[p.label]
	p.Editor.Apply(edit.SetPoint(p.Editor.Scene(), index, point))
}

func (p *Points) removeAt(at mgl32.Vec2) {
	data, editable := p.scatter()
	if !editable || p.grip != nil {
		return
	}
	if index, found := data.nearest(at, reach*p.Viewport.Layout.ControlUnit); found {
		p.Editor.Apply(edit.RemovePoint(p.Editor.Scene(), index))
	}
}

// sentence starts an error with a capital.
func sentence(err error) string {
	first, size := utf8.DecodeRuneInString(err.Error())
	return string(unicode.ToUpper(first)) + err.Error()[size:]
}

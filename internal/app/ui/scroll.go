package ui

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/input"
	"errorscape/internal/draw"
)

// scroll is the state of an area that shows part of its content.
type scroll struct {
	// offset is how far the content has moved left and up, and content is its size.
	offset, content mgl32.Vec2
	// view is the area less its scroll bars.
	area, view draw.Rect
	// outer is the area that this one scrolls with, or nil.
	outer *scroll
	// grabbedAt is the offset at which a scroll bar's thumb was taken hold of, if grabbed.
	grabbedAt float32
	grabbed   bool
}

func size(r draw.Rect) mgl32.Vec2 { return r.Max.Sub(r.Min) }

// overflow is how far the content can scroll along an axis.
func (s *scroll) overflow(axis int) float32 { return max(s.content[axis]-size(s.view)[axis], 0) }

// scrollTo keeps to whole pixels, where text is sharp.
func (s *scroll) scrollTo(axis int, offset float32) {
	s.offset[axis] = float32(math.Round(float64(mgl32.Clamp(offset, 0, s.overflow(axis)))))
}

// layOut takes the room for the bars that are needed. One bar may make the other needed.
func (s *scroll) layOut(area draw.Rect, content mgl32.Vec2, bar float32) {
	s.area = area
	s.view = area
	s.content = content
	for _, axis := range []int{1, 0, 1} {
		if s.overflow(axis) >= 1 {
			s.view.Max[1-axis] = area.Max[1-axis] - bar
		}
	}
	for axis, offset := range s.offset {
		s.scrollTo(axis, offset)
	}
}

// origin is where the content's top left corner is.
func (s *scroll) origin() mgl32.Vec2 { return s.view.Min.Sub(s.offset) }

// reveal brings a rectangle to the middle of the view, unless it is in sight.
func (s *scroll) reveal(r draw.Rect) {
	before := s.offset
	if !s.area.Encloses(r) {
		for axis, offset := range s.offset.Add(r.Centre().Sub(s.area.Centre())) {
			s.scrollTo(axis, offset)
		}
	}
	if s.outer != nil {
		s.outer.reveal(r.Moved(before.Sub(s.offset)))
	}
}

func (u *UI) handleWheel(wheel input.Wheel) (taken bool) {
	u.refresh()
	notches := mgl32.Vec2{float32(wheel.X), float32(wheel.Y)}
	steps := mgl32.Vec2{36, 92}.Mul(u.controls.unit)
	for _, s := range u.controls.scrollable {
		if !s.area.Contains(u.pointer.at) {
			continue
		}
		for axis, step := range steps {
			s.scrollTo(axis, s.offset[axis]-notches[axis]*min(step, size(s.view)[axis]*2/3))
		}
		return true
	}
	return false
}

// Scrolled shows content of a size through an area, with scroll bars if it needs them. The content is declared by a
// function that is given its top left corner. The bars are named name/x and name/y.
func (w *Widgets) Scrolled(name string, area draw.Rect, content mgl32.Vec2, declare func(origin mgl32.Vec2)) {
	s := w.ui.scrolls[name]
	if s == nil {
		s = &scroll{}
		w.ui.scrolls[name] = s
	}
	s.layOut(area, content, w.scrollBarWidth())
	w.scrolled(name, s, declare)
}

func (w *Widgets) scrollBarWidth() float32 { return 10 * w.Unit }

func (w *Widgets) scrolled(name string, s *scroll, declare func(origin mgl32.Vec2)) {
	if !w.disabled() {
		w.ui.controls.scrollable = append(w.ui.controls.scrollable, s)
	}
	for axis, suffix := range []string{"/x", "/y"} {
		if s.overflow(axis) >= 1 {
			w.scrollBar(name+suffix, s, axis)
		}
	}
	s.outer = w.scrolling
	outerView, outerScroll := w.visible, w.scrolling
	w.visible, w.scrolling = s.view.Intersect(outerView), s
	w.Canvas.Clipped(s.view, func() { declare(s.origin()) })
	w.visible, w.scrolling = outerView, outerScroll
}

// scrollBar has a thumb to drag. A press beside that turns a page.
func (w *Widgets) scrollBar(name string, s *scroll, axis int) {
	bar := s.view
	bar.Min[1-axis] = s.view.Max[1-axis]
	bar.Max[1-axis] = s.area.Max[1-axis]

	track := bar.Inset(2*w.Unit, 2*w.Unit)
	page := size(s.view)[axis]
	length := min(max(size(track)[axis]*page/s.content[axis], 12*w.Unit), size(track)[axis])
	travel := max(size(track)[axis]-length, 1)
	thumb := track
	thumb.Min[axis] += travel * s.offset[axis] / s.overflow(axis)
	thumb.Max[axis] = thumb.Min[axis] + length
	w.Canvas.Fill(thumb.Snapped(), w.Theme.Faint, 3*w.Unit)

	p := &w.ui.pointer
	press := func() {
		s.grabbed = false
		switch {
		case p.at[axis] < thumb.Min[axis]:
			s.scrollTo(axis, s.offset[axis]-page)
		case p.at[axis] > thumb.Max[axis]:
			s.scrollTo(axis, s.offset[axis]+page)
		default:
			s.grabbed = true
			s.grabbedAt = s.offset[axis]
		}
	}
	move := func() {
		if s.grabbed {
			s.scrollTo(axis, s.grabbedAt+(p.at[axis]-p.pressedAt[axis])*s.overflow(axis)/travel)
		}
	}
	w.declare(bar, &control{Control: Control{Name: name, Tip: "Drag to scroll"}, press: press, move: move})
}

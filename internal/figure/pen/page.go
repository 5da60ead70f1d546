package pen

import "errorscape/internal/draw/theme"

// The sizes of type, in units, that a page's are measured against.
const (
	// TickSize is that of a tick's label, and so the font size that a page is asked for.
	TickSize = 15
	// LeastType is the smallest on a page, which is 6 points beside ticks of 8.
	LeastType = 0.75 * TickSize
)

// ForPage returns the pen for a figure on paper, whose ticks are so many pixels high. Its lines, marks and gaps are
// finer beside the type than a slide's, and its sizes of type closer together.
func (p Pen) ForPage(tickSize float32) Pen {
	const fineness = 0.7
	p.TypeUnit = tickSize / TickSize
	p.Unit = fineness * p.TypeUnit
	p.Theme.Muted = theme.Mix(p.Theme.Muted, p.Theme.Ink, 0.65)
	return p
}

// OnPage reports whether the figure has a physical size.
func (p Pen) OnPage() bool { return p.TypeUnit > 0 }

// Either returns the first measure on a slide, and the second on a page.
func (p Pen) Either(onSlide, onPage float32) float32 {
	if p.OnPage() {
		return onPage
	}
	return onSlide
}

// typeSize turns a size in units into pixels. On a page, a title of 22 is a point larger than ticks of 8 points.
func (p Pen) typeSize(size float32) float32 {
	const contrast = 0.28
	if !p.OnPage() {
		return size * p.Unit
	}
	return p.TypeUnit * max(min(size, TickSize+contrast*(size-TickSize)), LeastType)
}

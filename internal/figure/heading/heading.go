package heading

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/pen"
	"errorscape/internal/teach/notation"
)

// The sizes of a heading's type, in units.
const (
	headingSize, leastHeadingSize = 21, 14
	wrappedHeadingSize            = 16
	largestEquation               = 18
	noteSize, leastNoteSize       = 14, 11
)

// NewHeadings centres the words of each of several plots, from the origin. The titles have the largest size at which
// each is one line.
func NewHeadings(p pen.Pen, all []Words, room mgl32.Vec2) (headings []Title) {
	size := float32(headingSize)
	for _, words := range all {
		for size > wrappedHeadingSize && p.Width(p.FontFor(words.Title, draw.Bold, size), words.Title) > room[0] {
			size--
		}
	}
	for _, words := range all {
		headings = append(headings, fittedHeading(p, words, room, size))
	}
	return headings
}

// fittedHeading keeps to some room: the type gets smaller, a formula gives way to a title, and at last the notes are
// cut short.
func fittedHeading(p pen.Pen, words Words, room mgl32.Vec2, titleSize float32) Title {
	t := heading(p, words, room[0], titleSize, noteSize)
	if t.H() > room[1] {
		t = heading(p, words, room[0], leastHeadingSize, leastNoteSize)
	}
	if t.H() > room[1] && words.Title != "" {
		words.Equation = nil
		t = heading(p, words, room[0], leastHeadingSize, leastNoteSize)
	}
	if t.H() > room[1] && len(words.Notes) > 0 {
		font := p.Font(draw.Sans, leastNoteSize)
		words.Notes = []string{p.Shorten(font, words.Notes[0], 1.8*room[0])}
		t = heading(p, words, room[0], leastHeadingSize, leastNoteSize)
	}
	return t
}

func heading(p pen.Pen, words Words, width, titleSize, noteSize float32) Title {
	t := Title{pen: p, words: words, width: width, centred: true}
	font := p.FontFor(words.Title, draw.Bold, titleSize)
	for _, line := range p.Balance(font, words.Title, width) {
		t.paragraphs = append(t.paragraphs, wrapped(p, font, p.Theme.Ink, line, width))
	}
	if words.Equation != nil {
		t.paragraphs = append(t.paragraphs, smallEquation(p, words.Equation, width))
	}
	font = p.Font(draw.Sans, noteSize)
	for _, note := range words.Notes {
		for _, line := range p.Balance(font, note, width) {
			t.paragraphs = append(t.paragraphs, wrapped(p, font, p.Theme.Muted, line, width))
		}
	}
	t.Rect = draw.Rect{Max: t.size()}
	return t
}

// smallEquation sets a formula on at most about two lines, or else its beginning as plain text.
func smallEquation(p pen.Pen, equation notation.Row, width float32) paragraph {
	const smallest, highest = 13, 48
	for size := float32(largestEquation); size >= smallest; size-- {
		box := p.Setter(size).Flow([]notation.Row{equation}, width)
		if box.Width <= width && box.Height() <= highest*p.Unit {
			return paragraph{size: box.Size().Add(mgl32.Vec2{0, 2 * p.Unit}), gap: 2 * p.Unit, draw: box.DrawFrom}
		}
	}
	font := p.Font(draw.Sans, smallest)
	return wrapped(p, font, p.Theme.Ink, p.Shorten(font, content.Plain(equation), width), width)
}

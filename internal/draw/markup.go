package draw

import (
	"image/color"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Markup gives a meaning to the text of a [Font]. It must be comparable.
type Markup interface {
	// Spans divides a text. Any run of their pieces and characters, joined, keeps its meaning.
	Spans(text string) []Span
	// Width measures one line, and Draw draws it from the left end of its baseline.
	Width(f *Fonts, font Font, text string) float32
	Draw(c *Canvas, font Font, at mgl32.Vec2, paint color.NRGBA, text string)
	// Pitch is the least distance in ems between baselines at which lines do not touch.
	Pitch() float32
}

// Span is a stretch of text with markup.
type Span struct {
	// Words is its text, if it has no pieces. Otherwise it stands in for them where one is wider than a line.
	Words string
	// Pieces are never broken or cut.
	Pieces []string
}

func (f Font) spans(text string) []Span {
	if f.Markup == nil {
		return []Span{{Words: text}}
	}
	return f.Markup.Spans(text)
}

// divided splits the words of a text in some way, and leaves the pieces of its markup whole.
func (f Font) divided(text string, split func(string) []string) (parts []string) {
	for _, span := range f.spans(text) {
		if span.Pieces == nil {
			span.Pieces = split(span.Words)
		}
		parts = append(parts, span.Pieces...)
	}
	return parts
}

// words splits a text at each space that is not within markup.
func (f Font) words(text string) []string {
	words := []string{""}
	for _, span := range f.spans(text) {
		parts := []string{strings.Join(span.Pieces, "")}
		if span.Pieces == nil {
			parts = strings.Split(span.Words, " ")
		}
		words[len(words)-1] += parts[0]
		words = append(words, parts[1:]...)
	}
	return words
}

// breakable returns a text with words for any markup that cannot be broken to a width.
func (f *Fonts) breakable(font Font, text string, width float32) string {
	if font.Markup == nil {
		return text
	}
	tooWide := func(piece string) bool { return f.Width(font, piece) > width }
	var parts []string
	for _, span := range font.spans(text) {
		if span.Pieces == nil || slices.ContainsFunc(span.Pieces, tooWide) {
			span.Pieces = []string{span.Words}
		}
		parts = append(parts, span.Pieces...)
	}
	return strings.Join(parts, "")
}

package draw

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Block is a name set on as many close lines as it needs.
type Block struct {
	Font  Font
	Lines []string
	Width float32
	// Cut says that the end of the name is missing.
	Cut bool
}

// Size is the room that the block takes.
func (b Block) Size() mgl32.Vec2 { return mgl32.Vec2{b.Width, float32(len(b.Lines)) * b.Font.Pitch()} }

// Fit sets a name in some room, which always holds one line. It wraps the name, then shrinks
// it to two thirds of its size, then breaks its words, and only then cuts it short.
func (f *Fonts) Fit(font Font, name string, room mgl32.Vec2) Block {
	if width := f.Width(font, name); width <= room[0] {
		return Block{Font: font, Lines: []string{name}, Width: width}
	}
	fullSize := font.Size
	var lines []string
	var maxLines int
	for _, share := range []float32{1, 0.92, 0.85, 0.78, 0.72, 0.66} {
		font.Size = share * fullSize
		lines = f.Wrap(font, name, room[0])
		maxLines = max(int(room[1]/font.Pitch()+0.01), 1)
		tooWide := func(piece string) bool { return f.Width(font, piece) > room[0] }
		if len(lines) <= maxLines && !slices.ContainsFunc(font.divided(name, pieces), tooWide) {
			return f.block(font, f.evened(font, name, lines))
		}
	}
	cut := len(lines) > maxLines
	if cut {
		lines = lines[:maxLines]
		lines[maxLines-1] = f.Shorten(font, lines[maxLines-1]+"…", room[0])
	}
	block := f.block(font, lines)
	block.Cut = cut
	return block
}

func (f *Fonts) block(font Font, lines []string) Block {
	return Block{Font: font, Lines: lines, Width: f.widest(font, lines)}
}

func (f *Fonts) widest(font Font, lines []string) (width float32) {
	for _, line := range lines {
		width = max(width, f.Width(font, line))
	}
	return width
}

// evened wraps a name again onto as many lines, of more nearly the same length, if it can.
func (f *Fonts) evened(font Font, name string, lines []string) []string {
	if len(lines) < 2 {
		return lines
	}
	width := max(1.15*f.Width(font, name)/float32(len(lines)), f.widest(font, font.words(name)))
	even := f.Wrap(font, name, width)
	if len(even) == len(lines) && width < f.widest(font, lines) {
		return even
	}
	return lines
}

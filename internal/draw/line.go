package draw

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/typeface"
)

// Line is text that has been shaped. Offsets count bytes of Text, and places are pixels from the line's left end.
type Line struct {
	Text  string
	Font  Font
	Width float32
	// Runs go from left to right. Lines share them, so they must not be changed.
	Runs []Run

	missing []rune
}

// Run is neighbouring glyphs of one typeface and one direction, shaped alike.
type Run struct {
	Typeface *typeface.Typeface
	// Scale times the font's size is the size at which the typeface is drawn.
	Scale       float32
	RightToLeft bool
	// KeepAdvances says that the glyphs were set with no kerning and no optional ligatures.
	KeepAdvances bool
	// Glyphs go from left to right in either direction.
	Glyphs []Glyph
}

// Glyph is a glyph in a line. Its lengths are multiples of the font's size.
type Glyph struct {
	ID typeface.GlyphID
	// Cluster is the offset of the text that the glyph stands for, which reaches to the next larger Cluster.
	Cluster int
	// At is the glyph's origin, from the left end of the baseline, with y running down.
	At      mgl32.Vec2
	Advance float32
}

// Caret returns the place of a caret that is before the character at an offset, or after the last.
func (l Line) Caret(offset int) float32 {
	var end float32
	for _, cell := range l.cells() {
		if offset < cell.end {
			return cell.leading
		}
		end = cell.trailing
	}
	return end
}

// OffsetAt returns the boundary between grapheme clusters whose caret is nearest to a place.
func (l Line) OffsetAt(x float32) int {
	offset, nearest := len(l.Text), mgl32.Abs(l.Caret(len(l.Text))-x)
	for _, cell := range l.cells() {
		if distance := mgl32.Abs(cell.leading - x); distance < nearest {
			offset, nearest = cell.start, distance
		}
	}
	return offset
}

// Spans returns the left and right ends of the stretches that the text between two offsets covers, from left to right.
// There may be several where the direction changes.
func (l Line) Spans(from, to int) (spans [][2]float32) {
	cells := slices.DeleteFunc(l.cells(), func(c cell) bool { return c.start < from || c.start >= to })
	slices.SortFunc(cells, func(a, b cell) int { return cmp.Compare(a.left(), b.left()) })
	const touching = 0.01 // pixels
	for _, cell := range cells {
		if last := len(spans) - 1; last >= 0 && cell.left()-spans[last][1] < touching {
			spans[last][1] = max(spans[last][1], cell.right())
		} else {
			spans = append(spans, [2]float32{cell.left(), cell.right()})
		}
	}
	return spans
}

// cell is the room that the text from start up to end takes. It is read from the leading edge to the trailing one.
type cell struct {
	start, end        int
	leading, trailing float32
}

func (c cell) left() float32  { return min(c.leading, c.trailing) }
func (c cell) right() float32 { return max(c.leading, c.trailing) }

// cells returns a cell for each grapheme cluster, in the text's order. Those in a ligature share it equally.
func (l Line) cells() (cells []cell) {
	boundaries := graphemeBoundaries(l.Text)
	for _, whole := range l.glyphCells() {
		first, _ := slices.BinarySearch(boundaries, whole.start)
		last, _ := slices.BinarySearch(boundaries, whole.end)
		step := (whole.trailing - whole.leading) / float32(last-first)
		for i := first; i < last; i++ {
			leading := whole.leading + float32(i-first)*step
			cells = append(cells, cell{boundaries[i], boundaries[i+1], leading, leading + step})
		}
	}
	return cells
}

// glyphCells returns a cell for each group of glyphs with one Cluster, in the text's order.
func (l Line) glyphCells() (cells []cell) {
	var pen float32
	for _, run := range l.Runs {
		for i, glyph := range run.Glyphs {
			if i == 0 || glyph.Cluster != run.Glyphs[i-1].Cluster {
				cells = append(cells, cell{start: glyph.Cluster, leading: pen, trailing: pen})
			}
			pen += glyph.Advance * l.Font.Size
			if last := &cells[len(cells)-1]; run.RightToLeft {
				last.leading = pen
			} else {
				last.trailing = pen
			}
		}
	}
	slices.SortFunc(cells, func(a, b cell) int { return cmp.Compare(a.start, b.start) })
	end := len(l.Text)
	for i := range slices.Backward(cells) {
		cells[i].end = end
		end = cells[i].start
	}
	return cells
}

package draw

import (
	"slices"
	"unicode"

	"errorscape/internal/draw/typeface"
)

// shapedLine is a line at no particular size. Its lengths are in the face's ems.
type shapedLine struct {
	runs    []Run
	width   float32
	missing []rune
	// ink is nil until it is asked for.
	ink *Rect
}

func (f family) shape(text string) shapedLine {
	if line, ok := f.shapeSimple(text); ok {
		return line
	}
	return f.shapeComplex(text)
}

// shapeSimple sets text in which each character is one glyph of a built-in typeface, and reports whether it is such.
// Nearly all text is, so most pictures never read the fonts' shaping tables.
func (f family) shapeSimple(text string) (line shapedLine, ok bool) {
	for offset, char := range text {
		t, glyph := f.lookup(char)
		if t == nil || needsShaping(char) {
			return shapedLine{}, false
		}
		glyph.Cluster = offset
		line.add(Run{Typeface: t, Scale: f.scale(t), KeepAdvances: true}, glyph)
	}
	return line, true
}

// needsShaping is false of the characters that run from left to right, and look the same whatever is next to them.
func needsShaping(char rune) bool {
	const firstHebrew, firstPhonetic, lastSymbol = 0x0590, 0x1d00, 0x2bff
	if char >= ' ' && char <= '~' {
		return false
	}
	if char >= firstHebrew && char < firstPhonetic || char > lastSymbol {
		return true
	}
	return !unicode.IsGraphic(char) || unicode.IsMark(char)
}

func (f family) shapeComplex(text string) (line shapedLine) {
	p := newParagraph(text)
	for _, item := range visualOrder(f.itemise(p)) {
		t, glyphs := f.shapeItem(p, item)
		style := Run{Typeface: t, Scale: f.scale(t), RightToLeft: item.rightToLeft()}
		style.KeepAdvances = f.keepsAdvances(item)
		for _, glyph := range glyphs {
			line.add(style, glyph)
		}
	}
	line.missing = f.lacking(p.chars)
	return line
}

// keepsAdvances is true of the text that must have the same width whether or not it is shaped simply.
func (f family) keepsAdvances(item item) bool {
	return item.typeface == nil || item.typeface != f.extra && isBuiltinScript(item.script)
}

// shapeItem gives each cluster a replacement glyph if the item has no typeface, or a damaged one.
func (f family) shapeItem(p paragraph, item item) (*typeface.Typeface, []typeface.Glyph) {
	if item.typeface != nil {
		glyphs, err := item.typeface.Shape(typeface.Run{
			Line: p.chars, Clusters: p.clusters, Start: item.start, End: item.end,
			Script: item.script, RightToLeft: item.rightToLeft(),
			KeepAdvances: f.keepsAdvances(item),
		})
		if err == nil {
			return item.typeface, glyphs
		}
	}
	t, glyph := f.replacement()
	var glyphs []typeface.Glyph
	for _, cluster := range slices.Compact(slices.Clone(p.clusters[item.start:item.end])) {
		glyph.Cluster = cluster
		glyphs = append(glyphs, glyph)
	}
	if item.rightToLeft() {
		slices.Reverse(glyphs)
	}
	return t, glyphs
}

// lacking returns the characters that another font would help with.
func (f family) lacking(chars []rune) (lacking []rune) {
	for _, char := range chars {
		if char > unicode.MaxASCII && f.forCluster([]rune{char}) == nil {
			lacking = append(lacking, char)
		}
	}
	return lacking
}

// add puts a glyph at the right end of the line. It starts a new run, unless the last is like style.
func (l *shapedLine) add(style Run, glyph typeface.Glyph) {
	last := len(l.runs) - 1
	if last < 0 || !l.runs[last].isLike(style) {
		l.runs = append(l.runs, style)
		last++
	}
	placed := Glyph{ID: glyph.ID, Cluster: glyph.Cluster, At: glyph.Offset.Mul(style.Scale)}
	placed.At[0] += l.width
	placed.Advance = glyph.Advance * style.Scale
	l.runs[last].Glyphs = append(l.runs[last].Glyphs, placed)
	l.width += placed.Advance
}

func (r Run) isLike(other Run) bool {
	return r.Typeface == other.Typeface && r.RightToLeft == other.RightToLeft && r.KeepAdvances == other.KeepAdvances
}

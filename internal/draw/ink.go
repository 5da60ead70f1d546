package draw

import (
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/sfnt"
)

// Ink returns the bounds of a line's outlines, from the left end of its baseline. A blank line's are empty.
func (f *Fonts) Ink(font Font, text string) Rect {
	key := lineKey{font.Face, text}
	line := f.shaped(key)
	if line.ink == nil {
		line.ink = new(inkOf(line.runs))
		f.mutex.Lock()
		if _, isKept := f.cache[key]; isKept {
			f.cache[key] = line
		}
		f.mutex.Unlock()
	}
	return Rect{line.ink.Min.Mul(font.Size), line.ink.Max.Mul(font.Size)}
}

// inkOf goes by the ends of the segments, since a font has one at each extreme of a curve.
func inkOf(runs []Run) (ink Rect) {
	first := true
	for _, run := range runs {
		for _, glyph := range run.Glyphs {
			for _, segment := range run.Typeface.Outline(glyph.ID) {
				end := segment.Points[max(int(segment.Op)-int(sfnt.SegmentOpLineTo), 0)]
				at := glyph.At.Add(end.Mul(run.Scale))
				if first {
					ink, first = Rect{at, at}, false
				}
				ink.Min = mgl32.Vec2{min(ink.Min[0], at[0]), min(ink.Min[1], at[1])}
				ink.Max = mgl32.Vec2{max(ink.Max[0], at[0]), max(ink.Max[1], at[1])}
			}
		}
	}
	return ink
}

// Package typeface reads one TrueType or OpenType font: which characters it has, how it shapes a run of them,
// and the outlines of its glyphs. Lengths are in ems, with y running down from the baseline.
//
// Two libraries read the file. x/image's sfnt opens it in microseconds and bounds the work that a glyph can ask for, so
// it supplies the character map and the outlines. go-text takes milliseconds, and is only opened to shape text.
package typeface

import (
	"errors"
	"fmt"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// GlyphID is a glyph's index in its font file.
type GlyphID uint16

// Glyph is a glyph and its place in a run of text.
type Glyph struct {
	ID GlyphID
	// Cluster is the byte offset of the first character that the glyph stands for.
	Cluster int
	// Offset moves the glyph from the pen's position, and Advance then moves the pen to the right.
	Offset  mgl32.Vec2
	Advance float32
}

// Typeface is a font file, or the first font of a collection. It is safe for concurrent use.
type Typeface struct {
	file       []byte
	font       *sfnt.Font
	lineHeight float32

	mutex  sync.Mutex
	buffer sfnt.Buffer
	// shaper is nil until it is first needed.
	shaper *shaper
}

// MustParse opens a font that is known to be sound, and reads no more of it than it has to.
func MustParse(file []byte) *Typeface {
	t, err := open(file)
	if err != nil {
		panic(err)
	}
	return t
}

// Parse opens a font from anywhere, and checks that it can be used. It keeps the file.
func Parse(file []byte) (t *Typeface, err error) {
	defer recoverAs(&err)
	t, err = open(file)
	if err != nil {
		return nil, err
	}
	last := sfnt.GlyphIndex(t.font.NumGlyphs() - 1)
	if _, err := t.font.LoadGlyph(&t.buffer, last, t.unscaled(), nil); err != nil {
		return nil, err
	}
	t.shaper, err = newShaper(file)
	if err != nil {
		return nil, err
	}
	return t, nil
}

func open(file []byte) (*Typeface, error) {
	collection, err := sfnt.ParseCollection(file)
	if err != nil {
		return nil, err
	}
	first, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	t := &Typeface{file: file, font: first}
	metrics, err := first.Metrics(&t.buffer, t.unscaled(), font.HintingNone)
	if err != nil {
		return nil, err
	}
	t.lineHeight = t.ems(metrics.Ascent + metrics.Descent)
	if t.lineHeight <= 0 {
		return nil, errors.New("its lines have no height")
	}
	return t, nil
}

// recoverAs turns a panic into an error. Neither library promises to survive every damaged font.
func recoverAs(err *error) {
	if problem := recover(); problem != nil {
		*err = fmt.Errorf("it is damaged: %v", problem)
	}
}

// unscaled is the size at which sfnt's fixed-point lengths are the font's own units.
func (t *Typeface) unscaled() fixed.Int26_6 { return fixed.Int26_6(t.font.UnitsPerEm()) }

func (t *Typeface) ems(length fixed.Int26_6) float32 { return float32(length) / float32(t.unscaled()) }

// File is the font file, for a document to embed. It must not be changed.
func (t *Typeface) File() []byte { return t.file }

// UnitsPerEm is the fineness of the grid on which the font is drawn.
func (t *Typeface) UnitsPerEm() int { return int(t.font.UnitsPerEm()) }

// GlyphCount is one more than the last [GlyphID].
func (t *Typeface) GlyphCount() int { return t.font.NumGlyphs() }

// Name returns one of the font's names, which is empty if it lacks that one.
func (t *Typeface) Name(id sfnt.NameID) string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	defer recoverAs(new(error))
	name, _ := t.font.Name(&t.buffer, id)
	return name
}

// Advance is how far a glyph moves the pen before any kerning. A damaged glyph has none.
func (t *Typeface) Advance(id GlyphID) float32 {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	defer recoverAs(new(error))
	advance, _ := t.font.GlyphAdvance(&t.buffer, sfnt.GlyphIndex(id), t.unscaled(), font.HintingNone)
	return t.ems(advance)
}

// LineHeight is the font's ascent plus its descent.
func (t *Typeface) LineHeight() float32 { return t.lineHeight }

// Lookup returns the glyph that the font has for a character on its own, if it has one.
func (t *Typeface) Lookup(char rune) (glyph Glyph, ok bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	defer recoverAs(new(error))
	index, err := t.font.GlyphIndex(&t.buffer, char)
	if err != nil || index == 0 {
		return Glyph{}, false
	}
	advance, err := t.font.GlyphAdvance(&t.buffer, index, t.unscaled(), font.HintingNone)
	return Glyph{ID: GlyphID(index), Advance: t.ems(advance)}, err == nil
}

// Segment is one step along a glyph's outline.
type Segment struct {
	Op sfnt.SegmentOp
	// Points has any control points and then the end point. The rest is zero.
	Points [3]mgl32.Vec2
}

// Outline returns a glyph's contours, to be filled by the non-zero rule. A blank or damaged glyph has none.
func (t *Typeface) Outline(id GlyphID) []Segment {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	defer recoverAs(new(error))
	segments, err := t.font.LoadGlyph(&t.buffer, sfnt.GlyphIndex(id), t.unscaled(), nil)
	if err != nil {
		return nil
	}
	outline := make([]Segment, len(segments))
	for i, segment := range segments {
		outline[i].Op = segment.Op
		for j, point := range segment.Args {
			outline[i].Points[j] = mgl32.Vec2{t.ems(point.X), t.ems(point.Y)}
		}
	}
	return outline
}

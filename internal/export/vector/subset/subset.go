// Package subset makes a small TrueType font of some glyphs of a typeface, for a document to carry.
//
// It starts from the outlines that pictures are drawn with, so that every font that can be shown can be embedded,
// whether it is TrueType, CFF or CID-keyed CFF, as Noto's fonts for Chinese are.
package subset

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/text/unicode/norm"

	"errorscape/internal/draw/typeface"
)

// Renumbered returns a font whose glyphs 1, 2, … are those given. Characters maps any of the text to those numbers.
func Renumbered(t *typeface.Typeface, glyphs []typeface.GlyphID, characters map[rune]int) []byte {
	kept := make([]glyph, 1+len(glyphs))
	for i, id := range glyphs {
		kept[1+i] = newGlyph(t, id)
	}
	return assemble(tables(t, kept, characters))
}

// Shapeable returns a font with which a browser can shape some text into the given glyphs. It has the typeface's
// layout tables, and so its numbering too.
func Shapeable(t *typeface.Typeface, glyphs []typeface.GlyphID, text string) ([]byte, error) {
	all, _, err := shapeableTables(t, glyphs, text)
	return assemble(all), err
}

// Substitute is [Shapeable] with the typeface's own ascent and descent, so that lines are set as they are with that.
func Substitute(t *typeface.Typeface, glyphs []typeface.GlyphID, text string) ([]byte, error) {
	const ascent, afterLineGap = 4, 10 // offsets in hhea
	all, original, err := shapeableTables(t, glyphs, text)
	if err != nil {
		return nil, err
	}
	header, err := original.RawTable(opentype.MustNewTag("hhea"))
	if err != nil {
		return nil, err
	}
	copy(all["hhea"][ascent:afterLineGap], header[ascent:])
	return assemble(all), nil
}

func shapeableTables(
	t *typeface.Typeface, glyphs []typeface.GlyphID, text string,
) (map[string][]byte, *opentype.Loader, error) {
	loaders, err := opentype.NewLoaders(bytes.NewReader(t.File()))
	if err != nil {
		return nil, nil, err
	}
	parsed, err := font.NewFont(loaders[0])
	if err != nil {
		return nil, nil, err
	}
	characters := reachable(parsed.Cmap, glyphs, text)
	kept := make([]glyph, t.GlyphCount())
	ids := slices.Clone(glyphs)
	for _, id := range characters {
		ids = append(ids, typeface.GlyphID(id))
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		if int(id) < len(kept) {
			kept[id] = newGlyph(t, id)
		}
	}
	all := tables(t, kept, characters)
	for _, tag := range []string{"GDEF", "GPOS", "GSUB", "kern"} {
		if table, err := loaders[0].RawTable(opentype.MustNewTag(tag)); err == nil {
			all[tag] = table
		}
	}
	return all, loaders[0], nil
}

// reachable is the part of a character map that a shaper may consult: it composes, decomposes and mirrors characters.
func reachable(cmap font.Cmap, glyphs []typeface.GlyphID, text string) map[rune]int {
	wanted := map[rune]bool{}
	for _, char := range text + norm.NFC.String(text) + norm.NFD.String(text) + " " {
		wanted[char] = true
	}
	characters := map[rune]int{}
	for entries := cmap.Iter(); entries.Next(); {
		char, id := entries.Char()
		if id != 0 && (wanted[char] || slices.Contains(glyphs, typeface.GlyphID(id))) {
			characters[char] = int(id)
		}
	}
	return characters
}

func assemble(tables map[string][]byte) []byte {
	var sorted []opentype.Table
	for _, tag := range slices.SortedFunc(maps.Keys(tables), cmp.Compare) {
		sorted = append(sorted, opentype.Table{Tag: opentype.MustNewTag(tag), Content: aligned(tables[tag])})
	}
	// The writer does not pad, so it takes the padding for a part of each table. Strict readers want the true lengths.
	const directory, entrySize, lengthField = 12, 16, 12
	file := opentype.WriteTTF(sorted)
	for i, table := range sorted {
		copy(file[directory+i*entrySize+lengthField:], longs(len(tables[table.Tag.String()])))
	}
	return file
}

// aligned pads data to a multiple of four bytes.
func aligned(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

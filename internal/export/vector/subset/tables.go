package subset

import (
	"encoding/binary"
	"image"
	"maps"
	"slices"
	"unicode/utf16"

	"golang.org/x/image/font/sfnt"

	"errorscape/internal/draw/typeface"
)

// Ascent and Descent are those of every subset, in ems. Viewers use them only to mark selected text.
const (
	Ascent  = 0.9
	Descent = 0.25
)

const (
	versionOne = 0x10000
	windows    = 3 // the platform of the names and the character map
)

// tables returns those that OpenType requires, by tag. Fields that no viewer reads are zero.
func tables(t *typeface.Typeface, glyphs []glyph, characters map[rune]int) map[string][]byte {
	var outlines, offsets, metrics []byte
	var bounds image.Rectangle
	var widest, mostPoints, mostContours int
	for _, g := range glyphs {
		offsets = append(offsets, longs(len(outlines))...)
		outlines = append(outlines, g.encode()...)
		metrics = append(metrics, words(g.advance, g.bounds().Min.X)...)
		bounds = bounds.Union(g.bounds())
		widest = max(widest, g.advance)
		mostPoints = max(mostPoints, len(g.points))
		mostContours = max(mostContours, len(g.ends))
	}
	const (
		magic, longOffsets, zones   = 0x5f0f3cf5, 1, 2
		regularWeight, regularWidth = 400, 5
		noGlyphNames                = 0x30000
	)
	em := t.UnitsPerEm()
	ascent, descent := round(Ascent*float32(em)), round(Descent*float32(em))
	return map[string][]byte{
		"glyf": append(outlines, zeros(4)...), // which may not be empty
		"loca": append(offsets, longs(len(outlines))...),
		"hmtx": metrics,
		"cmap": characterMap(characters),
		"name": names(t),
		"head": slices.Concat(longs(versionOne, 0, 0, magic), words(0, em), zeros(16), box(bounds), zeros(6),
			words(longOffsets, 0)),
		"hhea": slices.Concat(longs(versionOne), words(ascent, -descent, 0, widest, 0, 0, bounds.Max.X, 1), zeros(14),
			words(len(glyphs))),
		"maxp": slices.Concat(longs(versionOne), words(len(glyphs), mostPoints, mostContours, 0, 0, zones), zeros(16)),
		"OS/2": slices.Concat(words(0, em/2, regularWeight, regularWidth), zeros(60),
			words(ascent, -descent, 0, ascent, descent)),
		"post": slices.Concat(longs(noGlyphNames), zeros(28)),
	}
}

// characterMap is in format 12, which reaches the mathematical alphabets.
func characterMap(characters map[rune]int) []byte {
	const fullUnicode, offset, format, headerLength, groupLength = 10, 12, 12, 16, 12
	table := slices.Concat(words(0, 1, windows, fullUnicode), longs(offset), words(format, 0),
		longs(headerLength+groupLength*len(characters), 0, len(characters)))
	for _, char := range slices.Sorted(maps.Keys(characters)) {
		table = append(table, longs(int(char), int(char), characters[char])...)
	}
	return table
}

// names keeps the font's copyright notice, and what it is called.
func names(t *typeface.Typeface) []byte {
	const unicode, english, longest = 1, 0x409, 1000
	ids := []sfnt.NameID{
		sfnt.NameIDCopyright, sfnt.NameIDFamily, sfnt.NameIDSubfamily, sfnt.NameIDFull, sfnt.NameIDPostScript,
	}
	var records, texts []byte
	for _, id := range ids {
		name := utf16.Encode([]rune(t.Name(id)))
		name = name[:min(len(name), longest)]
		records = append(records, words(windows, unicode, english, int(id), 2*len(name), len(texts))...)
		texts, _ = binary.Append(texts, binary.BigEndian, name) // whose size is fixed
	}
	return slices.Concat(words(0, len(ids), 6+len(records)), records, texts)
}

func box(r image.Rectangle) []byte { return words(r.Min.X, r.Min.Y, r.Max.X, r.Max.Y) }

func zeros(count int) []byte { return make([]byte, count) }

// words encodes 16-bit numbers, with or without a sign.
func words(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(v))
	}
	return data
}

// longs encodes 32-bit numbers.
func longs(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(v))
	}
	return data
}

package webpage

import (
	"cmp"
	"slices"
	"strings"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeface"
	"errorscape/internal/export/vector/subset"
)

// The first and last characters of the ranges that the program writes, and that a student is likely to type.
const (
	wordRanges  = " ~\u00a0\u017f\u02b0\u0308ΑωϑϵЁё\u1d2c\u1d6a\u2000\u209c←↷∂∞≈≥"
	mathsRanges = "ℂℸ←⇔∀⋱⌈⌋⎡⎦■◯⟂⟂⟦⟺⪯⪰ȷȷ𝐀𝐳𝑨𝓏𝔄𝕫𝖠𝗓𝙰𝚣𝚨𝝕𝟎𝟿\u20d7\u20d7"
)

func charactersIn(ranges string) string {
	var all []rune
	for ends := []rune(ranges); len(ends) > 0; ends = ends[2:] {
		for char := ends[0]; char <= ends[1]; char++ {
			all = append(all, char)
		}
	}
	return string(all)
}

// accented has the letters under the accents of mathematics, for which a font may have other glyphs.
func accented() string {
	var text strings.Builder
	for _, letter := range charactersIn("AZazαω") {
		text.WriteString(string(letter) + "\u0302 " + string(letter) + "\u0304 ")
	}
	return text.String()
}

// SubsetFonts keeps what a page needs of the fonts: the usual characters, and those of its scene's text.
// Of a user's font it keeps only the latter.
func SubsetFonts(fonts *draw.Fonts, text string) (files draw.FontFiles, err error) {
	words := charactersIn(wordRanges)
	keep := func(t *typeface.Typeface, face draw.Face, shaped, others string) []byte {
		file, subsetErr := subset.Substitute(t, glyphsOf(fonts, t, face, shaped), shaped+others)
		err = cmp.Or(err, subsetErr)
		return file
	}
	bold, extra := fonts.Typefaces(draw.Bold)
	roman, _ := fonts.Typefaces(draw.Roman)
	italic, _ := fonts.Typefaces(draw.Italic)
	files.Bold = keep(bold, draw.Bold, text, words)
	files.Roman = keep(roman, draw.Roman, text+accented(), words+charactersIn(mathsRanges))
	files.Italic = keep(italic, draw.Italic, text+accented(), words)
	if extra != nil {
		files.Extra = keep(extra, draw.Sans, text, "")
	}
	return files, err
}

// glyphsOf lists those of a typeface that some lines of text are shaped into.
func glyphsOf(fonts *draw.Fonts, t *typeface.Typeface, face draw.Face, text string) (glyphs []typeface.GlyphID) {
	for line := range strings.Lines(text) {
		for _, run := range fonts.Shape(draw.Font{Face: face, Size: 1}, line).Runs {
			if run.Typeface != t {
				continue
			}
			for _, glyph := range run.Glyphs {
				glyphs = append(glyphs, glyph.ID)
			}
		}
	}
	slices.Sort(glyphs)
	return slices.Compact(glyphs)
}

package draw

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"errorscape/internal/draw/typeface"
)

// family is the typefaces that may draw a face's text, and the rules for choosing among them.
type family struct {
	face Face
	// builtin is in order of preference.
	builtin []*typeface.Typeface
	// extra is a typeface that the user has supplied, or nil.
	extra *typeface.Typeface
}

// scale returns the factor on a typeface's size that makes its lines as high as those of the built-in face.
func (f family) scale(t *typeface.Typeface) float32 {
	// Fonts for Arabic leave so much room for marks that matching all of it would halve their letters.
	const shortest, tallest = 0.5, 1.45
	metrics := f.face.metrics()
	return (metrics.ascent + metrics.descent) / min(max(t.LineHeight(), shortest), tallest)
}

// forCluster returns the first typeface that has all of a grapheme cluster, or else its base character, or else nil.
func (f family) forCluster(cluster []rune) *typeface.Typeface {
	all := append(slices.Clip(f.builtin), f.extra)
	if t := firstCovering(cluster, all...); t != nil {
		return t
	}
	return firstCovering(cluster[:1], all...)
}

// forWord returns one typeface for a whole word, or nil to leave the choice to each cluster. The user's typeface
// comes first in the scripts that the built-in ones cover only in part, since letters from two fonts do not join.
func (f family) forWord(word []rune, script language.Script) *typeface.Typeface {
	lacking := func(char rune) bool { return firstCovering([]rune{char}, f.builtin...) == nil }
	if isBuiltinScript(script) && !slices.ContainsFunc(word, lacking) {
		return nil
	}
	if t := firstCovering(word, f.extra); t != nil {
		return t
	}
	return firstCovering(word, f.builtin...)
}

// isBuiltinScript reports whether the built-in typefaces were chosen for a script.
func isBuiltinScript(script language.Script) bool {
	return script == language.Latin || script == language.Greek || script == language.Cyrillic || !script.Strong()
}

func firstCovering(chars []rune, typefaces ...*typeface.Typeface) *typeface.Typeface {
	for _, t := range typefaces {
		if t != nil && !slices.ContainsFunc(chars, func(char rune) bool { return !covers(t, char) }) {
			return t
		}
	}
	return nil
}

// covers reports whether a typeface can draw a character. Any can draw those that are invisible.
func covers(t *typeface.Typeface, char rune) bool {
	_, ok := t.Lookup(char)
	return ok || harfbuzz.IsDefaultIgnorable(char)
}

// lookup finds the first built-in typeface that has a character.
func (f family) lookup(char rune) (*typeface.Typeface, typeface.Glyph) {
	for _, t := range f.builtin {
		if glyph, ok := t.Lookup(char); ok {
			return t, glyph
		}
	}
	return nil, typeface.Glyph{}
}

// replacement is what stands for a character that cannot be drawn.
func (f family) replacement() (*typeface.Typeface, typeface.Glyph) {
	return f.lookup(unicode.ReplacementChar)
}

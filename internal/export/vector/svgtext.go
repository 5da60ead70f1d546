package vector

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/sfnt"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeface"
	"errorscape/internal/export/vector/subset"
)

// text writes each run as its characters, which the viewer sets in a font that leads it to the same glyphs.
func (b *svgBody) text(op draw.Text) {
	size := op.Line.Font.Size
	left := op.At[0]
	for i, clusters := range clusters(op.Line) {
		run := op.Line.Runs[i]
		right := left
		for _, glyph := range run.Glyphs {
			right += glyph.Advance * size
		}
		start := left
		if run.RightToLeft {
			start = right
			slices.Reverse(clusters)
		}
		font := b.fonts.of(run.Typeface, !isPlain(run, clusters))
		const noFeatures = "font-kerning:none;font-variant-ligatures:none"
		text := font.add(clusters)
		b.withText("text", text, "x", lengths(start), "y", lengths(op.At[1]),
			"xml:space", when(strings.Contains(text, " "), "preserve"), // which Chromium does not inherit
			"font-family", font.families(), "font-size", lengths(size*run.Scale),
			"font-weight", font.weight(), "font-style", font.slant(), "style", when(run.KeepAdvances, noFeatures),
			"direction", when(run.RightToLeft, "rtl"), "unicode-bidi", when(run.RightToLeft, "bidi-override"),
			"fill", hex(op.Paint), "fill-opacity", opacity(op.Paint))
		left = right
	}
}

// isPlain reports whether a run needs no shaping: each character is its usual glyph, and follows the last.
func isPlain(run draw.Run, clusters []cluster) bool {
	return !run.RightToLeft && !slices.ContainsFunc(clusters, func(c cluster) bool {
		chars, glyph := []rune(c.text), c.glyphs[0]
		usual, found := run.Typeface.Lookup(chars[0])
		kerning := glyph.Advance - run.Scale*run.Typeface.Advance(glyph.ID)
		return len(chars) > 1 || len(c.glyphs) > 1 || found && usual.ID != glyph.ID || mgl32.Abs(kerning) > 1e-4
	})
}

// svgFonts is those that a page has used so far, in order. Their names start with prefix.
type svgFonts struct {
	prefix string
	used   []*svgFont
}

// svgFont is the part of a typeface that some runs use.
type svgFont struct {
	name     string
	typeface *typeface.Typeface
	// shaped says that the runs are not plain, and so need the typeface's layout tables.
	shaped   bool
	clusters []cluster
}

func (f *svgFonts) of(t *typeface.Typeface, shaped bool) *svgFont {
	for _, font := range f.used {
		if font.typeface == t && font.shaped == shaped {
			return font
		}
	}
	font := &svgFont{name: f.prefix + "-" + strconv.Itoa(len(f.used)), typeface: t, shaped: shaped}
	f.used = append(f.used, font)
	return font
}

// style is the CSS that embeds them all.
func (f *svgFonts) style() (string, error) {
	var css strings.Builder
	for _, font := range f.used {
		file, err := font.file()
		if err != nil {
			return "", fmt.Errorf("the font cannot be embedded: %w", err)
		}
		fmt.Fprintf(&css, "@font-face{font-family:%s;%s%ssrc:url(%s)}\n", font.name,
			when(font.weight() != "", "font-weight:bold;"), when(font.slant() != "", "font-style:italic;"),
			dataURL("font/ttf", file))
	}
	return css.String(), nil
}

// add notes that the font is to draw some clusters, and returns their text.
func (f *svgFont) add(clusters []cluster) string {
	f.clusters = append(f.clusters, clusters...)
	return textOf(clusters)
}

func textOf(clusters []cluster) string {
	var text strings.Builder
	for _, c := range clusters {
		text.WriteString(c.text)
	}
	return text.String()
}

// families goes on to installed fonts, for editors that ignore embedded ones, and for text that is typed in later.
func (f *svgFont) families() string {
	family := plainName(f.typeface, sfnt.NameIDFamily)
	generic := "sans-serif"
	if strings.HasPrefix(family, "STIX") {
		generic = "serif"
	}
	return fmt.Sprintf("%s, '%s', %s", f.name, family, generic)
}

func (f *svgFont) weight() string { return f.inStyle("bold") }
func (f *svgFont) slant() string  { return f.inStyle("italic") }

// inStyle returns a word if the name of the font's style has it.
func (f *svgFont) inStyle(word string) string {
	return when(strings.Contains(strings.ToLower(f.typeface.Name(sfnt.NameIDSubfamily)), word), word)
}

func (f *svgFont) file() ([]byte, error) {
	var glyphs []typeface.GlyphID
	if f.shaped {
		for _, c := range f.clusters {
			for _, glyph := range c.glyphs {
				glyphs = append(glyphs, glyph.ID)
			}
		}
		slices.Sort(glyphs)
		return subset.Shapeable(f.typeface, slices.Compact(glyphs), textOf(f.clusters))
	}
	usual := map[rune]typeface.GlyphID{}
	for _, c := range f.clusters {
		usual[[]rune(c.text)[0]] = c.glyphs[0].ID
	}
	numbers := map[rune]int{}
	for _, char := range slices.Sorted(maps.Keys(usual)) {
		glyphs = append(glyphs, usual[char])
		numbers[char] = len(glyphs)
	}
	return subset.Renumbered(f.typeface, glyphs, numbers), nil
}

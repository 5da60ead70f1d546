package draw_test

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font/sfnt"

	"errorscape/internal/draw"
)

func sans(size float32) draw.Font { return draw.Font{Face: draw.Sans, Size: size} }

func near(a, b float32) bool { return math.Abs(float64(a-b)) <= 1e-3*max(1, math.Abs(float64(b))) }

// noto reads a font of Debian's fonts-noto-core, which make test-setup installs.
func noto(tb testing.TB, name string) []byte {
	tb.Helper()
	file, err := os.ReadFile("/usr/share/fonts/truetype/noto/Noto" + name + "-Regular.ttf")
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func fontsWith(tb testing.TB, extra []byte) *draw.Fonts {
	tb.Helper()
	fonts, err := draw.NewFonts(extra)
	if err != nil {
		tb.Fatal(err)
	}
	return fonts
}

func glyphsOf(line draw.Line) (glyphs []draw.Glyph) {
	for _, run := range line.Runs {
		glyphs = append(glyphs, run.Glyphs...)
	}
	return glyphs
}

// glyphNames returns what the fonts' makers call a line's glyphs, from left to right.
func glyphNames(t *testing.T, line draw.Line) (names []string) {
	t.Helper()
	for _, run := range line.Runs {
		font, err := sfnt.Parse(run.Typeface.File())
		if err != nil {
			t.Fatal(err)
		}
		for _, glyph := range run.Glyphs {
			name, _ := font.GlyphName(nil, sfnt.GlyphIndex(glyph.ID))
			names = append(names, name)
		}
	}
	return names
}

// fromLeftToRight spells the first character of each glyph's cluster.
func fromLeftToRight(line draw.Line) string {
	var chars []rune
	for _, glyph := range glyphsOf(line) {
		chars = append(chars, []rune(line.Text[glyph.Cluster:])[0])
	}
	return string(chars)
}

func TestLatinKeepsItsAdvancesWithNoKerningOrLigatures(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	// DejaVu Sans has 2048 units to the em, of which A and V take 1401, f 721 and i 569.
	if got := fonts.Width(sans(2048), "AVfi"); !near(got, 2*1401+721+569) {
		t.Errorf("the width is %v", got)
	}
	for face := range draw.Italic + 1 {
		font := draw.Font{Face: face, Size: 100}
		const text = "AVATAR To office, Τύπος"
		var sum float32
		for _, char := range text {
			sum += fonts.Width(font, string(char))
		}
		const invisible = "\u200b" // which sends the line through the shaper
		for _, variant := range []string{text, text + invisible} {
			if got := fonts.Width(font, variant); !near(got, sum) {
				t.Errorf("in face %d %q is %v wide, and its letters %v", face, variant, got, sum)
			}
		}
	}
}

func TestWidthsAreInExactProportionToTheSize(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	const text = "Loss η = 0.5, שגיאה"
	unit := fonts.Width(sans(1), text)
	for _, size := range []float32{0.3, 7.7, 13, 900} {
		if got := fonts.Width(sans(size), text); got != unit*size {
			t.Errorf("at %v the width is %v, want %v", size, got, unit*size)
		}
	}
	for _, size := range []float32{0, -3, float32(math.NaN())} {
		if got := fonts.Width(sans(size), text); got != 0 {
			t.Errorf("at %v the width is %v", size, got)
		}
	}
}

func TestAFallbackIsScaledToTheFacesLine(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	// STIX has no Georgian. Its line is one em high, and DejaVu's 2384 units of 2048.
	got := fonts.Width(draw.Font{Face: draw.Roman, Size: 100}, "ა")
	if want := fonts.Width(sans(100), "ა") * 2048 / 2384; !near(got, want) {
		t.Errorf("the width is %v, want %v", got, want)
	}
}

func TestMixedDirectionsComeInUnicodesOrder(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	reversed := func(text string) string {
		chars := []rune(text)
		slices.Reverse(chars)
		return string(chars)
	}
	const one, two = "אבג", "דהו"
	for _, c := range []struct{ logical, visual string }{
		{one, reversed(one)},
		{one + " " + two, reversed(two) + " " + reversed(one)},
		{"abc " + one + " def", "abc " + reversed(one) + " def"},
		{one + " abc def!", "!abc def " + reversed(one)},
		{one + " 12.5 " + two, reversed(two) + " 12.5 " + reversed(one)},
		{"abc " + one + " 123 def", "abc 123 " + reversed(one) + " def"},
		{one + " is not off.", reversed(one) + " is not off."},
		{"GD " + one + two + ".", "." + reversed(one+two) + " GD"},
		{"abc\n" + one, "abc\n" + reversed(one)},
	} {
		if got := fromLeftToRight(fonts.Shape(sans(10), c.logical)); got != c.visual {
			t.Errorf("%+q is laid out as %+q, want %+q", c.logical, got, c.visual)
		}
	}
	got := glyphNames(t, fonts.Shape(sans(10), "א(ב)"))
	if want := []string{"parenleft", "uni05D1", "parenright", "uni05D0"}; !slices.Equal(got, want) {
		t.Errorf("parentheses are not mirrored: %v", got)
	}
}

func TestArabicLettersJoin(t *testing.T) {
	t.Parallel()
	// Unicode's presentation forms name each shape. From the left, "salaam" is an isolated meem,
	// the final ligature of lam and alef, and an initial seen; and "bayt" a final taa, a medial yeh and an initial beh.
	for word, forms := range map[string]string{"سلام": "\ufee1\ufefc\ufeb3", "بيت": "\ufe96\ufef4\ufe91"} {
		for _, extra := range [][]byte{nil, noto(t, "NaskhArabic")} {
			fonts := fontsWith(t, extra)
			line := fonts.Shape(sans(10), word)
			var sum float32
			for _, form := range forms {
				sum += fonts.Width(sans(10), string(form))
			}
			if len(line.Runs) != 1 || !near(line.Width, sum) {
				t.Errorf("%s is %v, %v wide; want %+q, %v wide", word, glyphNames(t, line), line.Width, forms, sum)
			}
		}
	}
	got := glyphNames(t, draw.BuiltinFonts().Shape(sans(10), "بيت"))
	if want := []string{"uniFE96", "uniFEF4", "uniFE91"}; !slices.Equal(got, want) {
		t.Errorf("the glyphs are %v, want %v", got, want)
	}
}

func TestHebrewPointsLieUnderTheirLetters(t *testing.T) {
	t.Parallel()
	fonts := fontsWith(t, noto(t, "SansHebrew"))
	const bet, qamats = "ב", "\u05b8"
	line := fonts.Shape(sans(1), bet+qamats)
	if !near(line.Width, fonts.Width(sans(1), bet)) || len(glyphsOf(line)) != 2 {
		t.Fatalf("the glyphs are %v, %v wide", glyphNames(t, line), line.Width)
	}
	run := line.Runs[0]
	point := run.Glyphs[0]
	for _, segment := range run.Typeface.Outline(point.ID) {
		if at := point.At.Add(segment.Points[0].Mul(run.Scale)); at[0] < 0 || at[0] > line.Width || at[1] <= 0 {
			t.Fatalf("the point reaches %v, and the letter is %v wide", at, line.Width)
		}
	}
}

func TestDevanagariIsReorderedAndJoined(t *testing.T) {
	t.Parallel()
	fonts := fontsWith(t, noto(t, "SansDevanagari"))
	shape := func(text string) []draw.Glyph { return glyphsOf(fonts.Shape(sans(10), text)) }
	ka, ma := shape("क")[0].ID, shape("म")[0].ID
	if ki := shape("कि"); len(ki) != 2 || ki[1].ID != ka {
		t.Errorf("the vowel sign i must come before its consonant: %v", ki)
	}
	if ksha := shape("क्ष"); len(ksha) != 1 {
		t.Errorf("ka, virama and ssa must be one conjunct: %v", ksha)
	}
	if rma := shape("र्म"); len(rma) != 2 || rma[0].ID != ma || rma[1].Advance != 0 {
		t.Errorf("ra before a consonant must be a mark above it: %v", rma)
	}
}

func TestTheUsersFontTakesWholeWords(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		font, text string
		// want has U for each run in the user's font, and B for each in a built-in one, from left to right.
		want string
	}{
		{"SansArabic", "خطأ", "U"},       // though DejaVu has it all
		{"SansArabic", "سݨا", "U"},       // DejaVu lacks the middle letter
		{"SansArabic", "loss خطأ", "BU"}, // the built-in fonts keep Latin
		{"SansDevanagari", "خطأ", "B"},
		{"Sans", "plain", "B"},
		{"Sans", "ab\ua7b5cd ef", "UB"}, // DejaVu lacks the Latin beta
	} {
		extra := noto(t, c.font)
		got := ""
		for _, run := range fontsWith(t, extra).Shape(sans(10), c.text).Runs {
			got += map[bool]string{true: "U", false: "B"}[bytes.Equal(run.Typeface.File(), extra)]
		}
		if got != c.want {
			t.Errorf("with %s the runs of %q are %s, want %s", c.font, c.text, got, c.want)
		}
	}
}

func TestNoCharacterIsSpecial(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	for _, text := range []string{"%s%n", "a##b", "<b>&amp;", `\n$x$`, "a\x00b", "a\xffb", "a\tb"} {
		if got := len(glyphsOf(fonts.Shape(sans(10), text))); got != len(text) {
			t.Errorf("%q has %d glyphs", text, got)
		}
	}
	if !bytes.Equal(fonts.Shape(sans(10), "a").Runs[0].Typeface.File(), dejavusans.TTF) {
		t.Error("a run does not keep its font file")
	}
}

// FuzzText holds any text to what the text box relies on.
func FuzzText(f *testing.F) {
	for _, seed := range []string{
		"", "abc", "e\u0301", "a אבג 12 b", "لا إله", "क्षत्रिय", "\u202eabc\u2069\r\n", "学\u0301",
	} {
		f.Add(seed)
	}
	fonts := fontsWith(f, noto(f, "SansDevanagari"))
	f.Fuzz(func(t *testing.T, text string) {
		line := fonts.Shape(sans(10), text)
		for offset := 0; offset < len(text); offset = draw.NextGrapheme(text, offset) {
			x := line.Caret(offset)
			if found := line.OffsetAt(x); !near(line.Caret(found), x) {
				t.Fatalf("the caret before %d is at %v, where a click finds %d", offset, x, found)
			}
		}
		visible := strings.NewReplacer(" ", "", "\u200e", "", "\u200f", "").Replace
		if lines := fonts.Wrap(sans(10), text, 30); visible(strings.Join(lines, "")) != visible(text) {
			t.Fatalf("wrapping gives %q", lines)
		}
	})
}

func BenchmarkShape(b *testing.B) {
	for name, text := range map[string]string{"simple": "Gradient descent at rate η = ", "complex": "سطح الخطأ "} {
		b.Run(name, func(b *testing.B) {
			fonts := draw.BuiltinFonts()
			for i := 0; b.Loop(); i++ {
				fonts.Shape(sans(14), text+strconv.Itoa(i)) // never in the cache
			}
		})
	}
}

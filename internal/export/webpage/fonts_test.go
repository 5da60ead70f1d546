package webpage

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"errorscape/internal/draw"
)

// programsCharacters lists all beyond ASCII that the built-in scenes and the code that makes pictures have.
func programsCharacters(t *testing.T) map[rune]bool {
	t.Helper()
	chars := map[rune]bool{}
	for folder := range strings.FieldsSeq("assets nn internal/app internal/draw internal/figure internal/teach") {
		err := filepath.WalkDir("../../../"+folder, func(path string, entry fs.DirEntry, err error) error {
			isReader := strings.Contains(path, "mathtext") || strings.Contains(path, "handout") // of an author's text
			if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") || isReader {
				return err
			}
			text, err := os.ReadFile(path)
			for _, char := range string(text) {
				chars[char] = char > unicode.MaxASCII && !isEastAsian(char)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return chars
}

// isEastAsian tells the punctuation that the program knows in order to read it, and never writes.
func isEastAsian(char rune) bool { return char >= 0x3000 && char <= 0xffff }

func subsetFor(t *testing.T, whole *draw.Fonts, text string) *draw.Fonts {
	t.Helper()
	files, err := SubsetFonts(whole, text)
	if err != nil {
		t.Fatal(err)
	}
	subset, err := files.Open()
	if err != nil {
		t.Fatal(err)
	}
	return subset
}

// setAlike reports whether two sets of fonts give a text the same glyphs, places and sizes, with outlines.
func setAlike(whole, subset *draw.Fonts, face draw.Face, text string) bool {
	font := draw.Font{Face: face, Size: 100}
	want, got := whole.Shape(font, text), subset.Shape(font, text)
	alike := len(got.Runs) == len(want.Runs) && math.Abs(float64(got.Width-want.Width)) < 1e-3
	for i := 0; alike && i < len(want.Runs); i++ {
		a, b := got.Runs[i], want.Runs[i]
		alike = a.Scale == b.Scale && len(a.Glyphs) == len(b.Glyphs)
		for j := 0; alike && j < len(b.Glyphs); j++ {
			id := b.Glyphs[j].ID
			alike = a.Glyphs[j].ID == id && (len(a.Typeface.Outline(id)) > 0) == (len(b.Typeface.Outline(id)) > 0)
		}
	}
	return alike
}

func TestAPagesFontsSetAllThatTheProgramWrites(t *testing.T) {
	whole := draw.BuiltinFonts()
	subset := subsetFor(t, whole, "")
	for char, beyondASCII := range programsCharacters(t) {
		if beyondASCII && !setAlike(whole, subset, draw.Roman, string(char)) {
			t.Errorf("%c, %U, is set in another way", char, char)
		}
	}
	for _, face := range []draw.Face{draw.Bold, draw.Roman, draw.Italic} {
		if !setAlike(whole, subset, face, "Größe ŷ y\u0302 θη → −½²₁") {
			t.Errorf("face %d sets the usual characters in another way", face)
		}
	}
}

func TestAPagesFontsSetItsScenesText(t *testing.T) {
	const title = "سطح الخطأ שלום 损失 Ошибка"
	chinese, err := os.ReadFile("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf")
	if err != nil {
		t.Fatalf("make test-setup installs this font: %v", err)
	}
	whole, err := draw.NewFonts(chinese)
	if err != nil {
		t.Fatal(err)
	}
	subset := subsetFor(t, whole, "title = '"+title+"'\n")
	for _, face := range []draw.Face{draw.Sans, draw.Bold} {
		if !setAlike(whole, subset, face, title) {
			t.Errorf("face %d sets the title in another way", face)
		}
	}
	_, extra := subset.Typefaces(draw.Sans)
	if _, has := extra.Lookup('龍'); has {
		t.Error("the page has more of the user's font than its text needs")
	}
}

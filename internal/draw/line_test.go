package draw_test

import (
	"slices"
	"testing"

	"errorscape/internal/draw"
)

func TestGraphemesAreSteppedOverWhole(t *testing.T) {
	t.Parallel()
	const family = "👨\u200d👩\u200d👧"
	clusters := []string{"a", "e\u0301", family, family, "🇳🇴", "ש\u05b8", "कि"}
	var text string
	for _, cluster := range clusters {
		text += cluster
	}
	start := 0
	for _, cluster := range clusters {
		end := start + len(cluster)
		if draw.NextGrapheme(text, start) != end || draw.PreviousGrapheme(text, end) != start {
			t.Errorf("%+q is not one step", cluster)
		}
		start = end
	}
	if draw.NextGrapheme(text, len(text)) != len(text) || draw.PreviousGrapheme(text, 0) != 0 {
		t.Error("a step leaves the text")
	}
}

func TestCaretsFollowTheDirectionOfTheText(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	width := func(text string) float32 { return fonts.Width(sans(20), text) }
	for _, c := range []struct {
		text   string
		offset int
		want   float32
	}{
		{"", 0, 0},
		{"Wig", 0, 0},
		{"Wig", 2, width("Wi")},
		{"Wig", 3, width("Wig")},
		{"אבג", 0, width("אבג")},
		{"אבג", len("א"), width("בג")},
		{"אבג", len("אבג"), 0},
		{"aאבz", len("aא"), width("a") + width("ב")},
		{"لا", len("ل"), width("لا") / 2}, // inside a ligature
	} {
		line := fonts.Shape(sans(20), c.text)
		if got := line.Caret(c.offset); !near(got, c.want) {
			t.Errorf("the caret at %d of %q is at %v, want %v", c.offset, c.text, got, c.want)
		}
		for _, miss := range []float32{-1, 1} {
			if got := line.OffsetAt(c.want + miss); got != c.offset {
				t.Errorf("a click by the caret at %d of %q finds %d", c.offset, c.text, got)
			}
		}
	}
}

func TestASelectionAcrossDirectionsHasSeveralSpans(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	width := func(text string) float32 { return fonts.Width(sans(20), text) }
	line := fonts.Shape(sans(20), "abאבג")
	same := func(a, b [2]float32) bool { return near(a[0], b[0]) && near(a[1], b[1]) }
	for _, c := range []struct {
		from, to int
		want     [][2]float32
	}{
		{1, 1, nil},
		{0, len(line.Text), [][2]float32{{0, line.Width}}},
		{1, len("abא"), [][2]float32{{width("a"), width("ab")}, {line.Width - width("א"), line.Width}}},
	} {
		if got := line.Spans(c.from, c.to); !slices.EqualFunc(got, c.want, same) {
			t.Errorf("from %d to %d the spans are %v, want %v", c.from, c.to, got, c.want)
		}
	}
}

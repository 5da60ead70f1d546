package draw_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

func TestLinesBreakAtSpacesThenInNamesThenAnywhere(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	for _, c := range []struct {
		text, room string
		want       []string
	}{
		{"", "0", nil},
		{"00 00 00", "00 00", []string{"00 00", "00"}},
		{"000_000", "00000", []string{"000_", "000"}},
		{"00000", "00", []string{"00", "00", "0"}},
		{"e\u0301e\u0301", "", []string{"e\u0301", "e\u0301"}},
		{"学习。学习", "学习", []string{"学习。", "学习"}},
	} {
		if got := fonts.Wrap(sans(10), c.text, fonts.Width(sans(10), c.room)); !slices.Equal(got, c.want) {
			t.Errorf("%q wraps as %q, want %q", c.text, got, c.want)
		}
	}
}

func TestALaterLineRunsInTheDirectionOfTheWholeText(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	// What is wanted is spelt from left to right, by hand from Unicode's rules.
	for _, c := range []struct{ first, second, want string }{
		{"אבגדהוזחטיכלמנס", "Adam אב.", ".בא Adam"},
		{"אבגדהוזחטיכלמנס", "Adam.", ".Adam"},
		{"backpropagation", "אבג is.", "גבא is."},
	} {
		for face := range draw.Italic + 1 {
			font := draw.Font{Face: face, Size: 10}
			text := c.first + " " + c.second
			width := fonts.Width(font, c.first)
			for _, lines := range [][]string{fonts.Wrap(font, text, width), fonts.Balance(font, text, width)} {
				line := fonts.Shape(font, lines[1])
				got := strings.Trim(fromLeftToRight(line), "\u200e\u200f")
				if got != c.want || !near(line.Width, fonts.Width(font, c.second)) {
					t.Errorf("in face %d the second line of %q is %q, and %v wide", face, text, got, line.Width)
				}
			}
		}
	}
}

func TestBalanceLeavesNoWordAlone(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	got := fonts.Balance(sans(10), "11 22 33 44", fonts.Width(sans(10), "11 22 33"))
	if want := []string{"11 22", "33 44"}; !slices.Equal(got, want) {
		t.Errorf("the lines are %q, want %q", got, want)
	}
}

func TestShortenKeepsAsMuchAsFits(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	for _, c := range []struct{ text, room, want string }{
		{"012345", "012345", "012345"},
		{"012345", "012…", "012…"},
		{"012345", "", "0…"},
		{"0", "", "0"},
		{"e\u0301e\u0301e\u0301", "", "e\u0301…"},
	} {
		if got := fonts.Shorten(sans(10), c.text, fonts.Width(sans(10), c.room)); got != c.want {
			t.Errorf("%q is shortened to %q, want %q", c.text, got, c.want)
		}
	}
}

func TestFitWrapsThenShrinksThenCuts(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	const name = "1111 2222"
	width := fonts.Width(sans(10), name)
	for _, c := range []struct {
		room        mgl32.Vec2
		lines       int
		shrunk, cut bool
	}{
		{room: mgl32.Vec2{width, 0}, lines: 1},
		{room: mgl32.Vec2{0.6 * width, 30}, lines: 2},
		{room: mgl32.Vec2{0.8 * width, 10}, lines: 1, shrunk: true},
		{room: mgl32.Vec2{0.4 * width, 10}, lines: 1, shrunk: true, cut: true},
	} {
		b := fonts.Fit(sans(10), name, c.room)
		whole := strings.Join(b.Lines, " ") == name
		if len(b.Lines) != c.lines || (b.Font.Size < 10) != c.shrunk || b.Cut != c.cut || whole == c.cut {
			t.Errorf("in %v the block is %+v", c.room, b)
		}
		if b.Width > c.room[0] {
			t.Errorf("in %v the block is %v wide", c.room, b.Width)
		}
	}
}

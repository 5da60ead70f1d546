package typeset_test

import (
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/notation/mathtext"
)

// drawnWithMaths returns the runs of a line in a sans face of 20 pixels.
func drawnWithMaths(fonts *draw.Fonts, text string) (runs []draw.PlacedText) {
	c := draw.NewCanvas(fonts)
	c.Text(typeset.WithMaths(fonts, draw.Font{Size: 20}, text), mgl32.Vec2{}, color.NRGBA{A: 255}, text)
	return c.List().Texts()
}

func TestAFormulaMatchesTheWordsBesideIt(t *testing.T) {
	runs := drawnWithMaths(draw.BuiltinFonts(), `At $L_1^{-2}$`)
	if len(runs) != 4 {
		t.Fatalf("the runs are %v", runs)
	}
	words, letter, sub, sup := runs[0], runs[1], runs[2], runs[3]
	if words.Font.Face != draw.Sans || letter.Font.Face != draw.Italic || sub.Text != "1" || sup.Text != "−2" {
		t.Errorf("the runs are %v", runs)
	}
	if !mgl32.FloatEqualThreshold(letter.Bounds.H(), words.Bounds.H(), 1e-4) || letter.Bounds.Max[1] != 0 {
		t.Errorf("the letter takes %v beside %v", letter.Bounds, words.Bounds)
	}
	if sub.Bounds.Max[1] <= 0 || sup.Bounds.Max[1] >= sub.Bounds.Min[1] || sup.Bounds.Min[0] < letter.Bounds.Max[0] {
		t.Errorf("the scripts take %v and %v", sub.Bounds, sup.Bounds)
	}
}

func TestAFormulasMissingGlyphsAreReported(t *testing.T) {
	fonts := draw.BuiltinFonts()
	drawnWithMaths(fonts, `$\mathcal{L} \vec{v} \ddot{x} \bm{\theta} \epsilon \left\langle \sum \right\rangle \iff$`)
	if note, found := fonts.Complaint(); found {
		t.Error(note)
	}
	drawnWithMaths(fonts, `$x_損$`)
	if note, _ := fonts.Complaint(); !strings.Contains(note, "損") {
		t.Errorf("the complaint is %q", note)
	}
}

func TestLinesOfFractionsAreFurtherApart(t *testing.T) {
	fonts, font := draw.BuiltinFonts(), draw.Font{Size: 20}
	if got := typeset.WithMaths(fonts, font, `$x$`).Leading(); got != font.Leading() {
		t.Errorf("a letter makes the leading %v", got)
	}
	if got := typeset.WithMaths(fonts, font, `$\frac{x^2}{\frac{1}{y}}$`).Leading(); got <= font.Leading() {
		t.Errorf("a tall fraction leaves the leading at %v", got)
	}
}

func randomMixedText(random *rand.Rand) string {
	parts := []string{
		"loss", " ", " ", " over ", "$5", `\$`, "US$ ", "7", "val_loss", "損失", `$\theta_1$`, `$a = b + c - 12$`,
		`$\frac{\partial L}{\partial w} \to -1$`, `$\text{a long run of words}$`, `$\left(x + y\right)^2$`, `$\oops$`,
	}
	var text strings.Builder
	for range 1 + random.IntN(9) {
		text.WriteString(parts[random.IntN(len(parts))])
	}
	return text.String()
}

func TestWrappingAndCuttingKeepWhatATextSays(t *testing.T) {
	fonts, random := draw.BuiltinFonts(), rand.New(rand.NewPCG(20, 1))
	said := func(lines ...string) (all string) {
		for _, line := range lines {
			all += strings.ReplaceAll(mathtext.Plain(line), " ", "")
		}
		return all
	}
	for range 400 {
		text, width := randomMixedText(random), 50+300*random.Float32()
		font := typeset.WithMaths(fonts, draw.Font{Size: 20}, text)
		lines, short := fonts.Wrap(font, text, width), fonts.Shorten(font, text, width)
		if said(lines...) != said(text) {
			t.Errorf("%q is wrapped as %q", text, lines)
		}
		if !strings.HasPrefix(said(text), strings.TrimSuffix(said(short), "…")) {
			t.Errorf("%q is cut to %q", text, short)
		}
		if strings.Contains(text, "損") { // after which punctuation may hang past the line's end
			continue
		}
		for _, line := range append(lines, short) {
			if fonts.Width(font, line) > width {
				t.Errorf("%q of %q is wider than %v", line, text, width)
			}
		}
		if block := fonts.Fit(font, text, mgl32.Vec2{width, 60}); block.Width > width {
			t.Errorf("%q is fitted to %v as %q", text, width, block.Lines)
		}
	}
}

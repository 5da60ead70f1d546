package typeset_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	n "errorscape/internal/teach/notation"
)

func newSetter() typeset.Setter {
	return typeset.Setter{Canvas: draw.NewCanvas(draw.BuiltinFonts()), Size: 20, Style: n.Style{Digits: 6}}
}

// places draws a box, checks that it holds its text, and returns where each piece of that is.
func places(t *testing.T, s typeset.Setter, box typeset.Box) map[string][]draw.Rect {
	t.Helper()
	box.DrawFrom(mgl32.Vec2{})
	found := map[string][]draw.Rect{}
	for _, text := range s.Canvas.List().Texts() {
		if !(draw.Rect{Max: box.Size()}).Inset(-0.01, -0.01).Encloses(text.Bounds) {
			t.Errorf("%q at %v is outside its box of %v", text.Text, text.Bounds, box.Size())
		}
		found[text.Text] = append(found[text.Text], text.Bounds)
	}
	return found
}

func TestScriptsAndFractionsStack(t *testing.T) {
	t.Parallel()
	s := newSetter()
	script := n.Script{Base: n.Letter("w"), Sup: n.Word("2"), Sub: n.Word("1")}
	at := places(t, s, s.Set(n.Group{n.Fraction{Over: script, Under: n.Root{Of: n.Letter("v")}}}))
	w, sup, sub, v := at["w"][0], at["2"][0], at["1"][0], at["v"][0]
	if sup.Max[1] >= w.Max[1] || sub.Max[1] <= w.Max[1] || sup.Min[0] < w.Max[0] || sub.H() >= w.H() {
		t.Errorf("w is at %v, its superscript at %v and its subscript at %v", w, sup, sub)
	}
	if v.Min[1] <= sub.Max[1] {
		t.Errorf("the denominator at %v is not under the numerator", v)
	}
}

func TestALongEquationBreaksWithItsEqualsSignsAligned(t *testing.T) {
	t.Parallel()
	s := newSetter()
	equation := []n.Row{{n.Letter("z"), n.Equals, n.Word("11111111"), n.Equals, n.Word("22222222")}}
	width := 0.8 * s.Set(equation[0]).Width
	box := s.Flow(equation, width)
	signs := places(t, s, box)["="]
	if box.Width > width || signs[0].Min[0] != signs[1].Min[0] || signs[1].Min[1] <= signs[0].Max[1] {
		t.Errorf("the box is %v wide, with its signs at %v", box.Width, signs)
	}
	if !s.BreaksOnlyAtEquals(equation, width) || s.BreaksOnlyAtEquals(equation, width/2) {
		t.Error("a side fits in the whole width, and not in half")
	}
}

func TestBehindIsToldOfEachNumberBeforeItIsDrawn(t *testing.T) {
	t.Parallel()
	s := newSetter()
	var areas []draw.Rect
	s.Behind = func(_ n.Number, area draw.Rect) {
		if drawn := len(s.Canvas.List().Texts()); drawn != len(areas) {
			t.Errorf("%d numbers were drawn before number %d", drawn, len(areas))
		}
		areas = append(areas, area)
	}
	column := n.Matrix{Cells: [][]n.Node{{n.Number{Value: 1.5}}, {n.Number{Value: 22.5}}}}
	at := places(t, s, s.Set(column))
	short, long := at["1.5"][0], at["22.5"][0]
	if !slices.EqualFunc(areas, []draw.Rect{short, long}, draw.Rect.Encloses) {
		t.Errorf("the areas are %v, for numbers at %v and %v", areas, short, long)
	}
	if mgl32.Abs(short.Max[0]-long.Max[0]) > 0.01 {
		t.Errorf("the numbers end at %v and %v", short.Max[0], long.Max[0])
	}
}

func TestFittingDropsDigits(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	font := draw.Font{Size: 10}
	for _, want := range []string{"3.14159", "3.142", "3"} {
		if got := typeset.Fitting(fonts, font, "3.14159", 3.14159, fonts.Width(font, want)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

package notation_test

import (
	"math"
	"strings"
	"testing"

	n "errorscape/internal/teach/notation"
)

func TestText(t *testing.T) {
	style := n.Style{Digits: 3}
	for want, node := range map[string]n.Node{
		"−2.0":        n.Number{Value: -2},
		"0.333":       n.Number{Value: 1.0 / 3},
		"0.000":       n.Number{Value: -1e-9},
		"0.0":         n.Number{Value: math.Copysign(0, -1)},
		"1.235e12":    n.Number{Value: 1.2346e12},
		"98.20%":      n.Percent(0.982014),
		"w₁₂":         n.Label("w12"),
		"50% of w1":   n.Label("50% of w1"),
		"W_new⁽²⁾":    n.Script{Base: n.Letter("W"), Sub: n.Word("new"), Sup: n.Word("(2)")},
		"1/(1 + e^z)": n.Fraction{Over: n.Word("1"), Under: n.Row{n.Word("1"), n.Plus, n.Script{Base: n.Letter("e"), Sup: n.Word("z")}}},
		"x = ⎡  1.00 ⎤  one\n    ⎣ −0.25 ⎦  two": n.Row{
			n.Letter("x"), n.Equals, n.Matrix{Cells: [][]n.Node{{n.Number{Value: 1}}, {n.Number{Value: -0.25}}}, Labels: []string{"one", "two"}},
		},
	} {
		if got := strings.Join(style.Lines(node), "\n"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestSignificantHasNoNegativeZero(t *testing.T) {
	if got := n.Significant(math.Copysign(0, -1), 3) + " " + n.Significant(-2.5e-7, 3); got != "0 −2.5e−7" {
		t.Errorf("got %q", got)
	}
}

func TestElisionKeepsTheEnds(t *testing.T) {
	var matrix n.Matrix
	sum := n.Row{n.Letter("s"), n.Equals, n.Word("1")}
	for r := range 5 {
		matrix.Cells, matrix.Labels = append(matrix.Cells, nil), append(matrix.Labels, "abcde"[r:][:1])
		for c := range 5 {
			matrix.Cells[r] = append(matrix.Cells[r], n.Index(10*r+c+10))
		}
		sum = append(sum, n.Minus, n.Index(r+1), n.Times, n.Letter("x"))
	}
	for want, row := range map[string]n.Row{
		"⎡ 11  ⋯  15 ⎤  a\n⎢ 21  ⋯  25 ⎥  b\n⎢  ⋮  ⋱   ⋮ ⎥\n⎣ 51  ⋯  55 ⎦  e": {matrix},
		"s = 1 − 2 × x + ⋯ − 6 × x = 0":                                       append(sum, n.Equals, n.Word("0")),
	} {
		if got := strings.Join(n.Style{}.Lines(n.Limits{Rows: 4, Columns: 3, Terms: 4}.Elide([]n.Row{row})[0]), "\n"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

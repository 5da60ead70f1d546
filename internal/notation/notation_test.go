package notation_test

import (
	"math"
	"strings"
	"testing"

	n "errorscape/internal/notation"
)

func TestText(t *testing.T) {
	style := n.Style{Digits: 3}
	for want, node := range map[string]n.Node{
		"−2.0":        n.Number(-2),
		"0.333":       n.Number(1.0 / 3),
		"0.000":       n.Number(-1e-9),
		"0.0":         n.Number(math.Copysign(0, -1)),
		"1.235e12":    n.Number(1.2346e12),
		"98.20%":      n.Percent(0.982014),
		"w₁₂":         n.Label("w12"),
		"50% of w1":   n.Label("50% of w1"),
		"W_new⁽²⁾":    n.OfLayer("W", 1, n.Word("new")),
		"1/(1 + e^z)": n.Fraction{Over: n.Word("1"), Under: n.Row{n.Word("1"), n.Plus, n.Script{Base: n.Letter("e"), Sup: n.Word("z")}}},
		"x = ⎡  1.00 ⎤  one\n    ⎣ −0.25 ⎦  two": n.Row{
			n.Letter("x"), n.Equals, n.Matrix{Cells: [][]n.Node{{n.Number(1)}, {n.Number(-0.25)}}, Labels: []string{"one", "two"}},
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

package notation_test

import (
	"math"
	"strings"
	"testing"

	n "errorscape/internal/teach/notation"
	"errorscape/nn"
)

func TestText(t *testing.T) {
	style := n.Style{Digits: 3}
	power := n.Script{Base: n.Letter("e"), Sup: n.Word("z")}
	column := n.Matrix{
		Cells:  [][]n.Node{{n.Number{Value: 1}}, {n.Number{Value: -0.25}}},
		Labels: []string{"one", "two"},
	}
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
		"1/(1 + e^z)": n.Fraction{Over: n.Word("1"), Under: n.Row{n.Word("1"), n.Plus, power}},
		"x = ⎡  1.00 ⎤  one\n    ⎣ −0.25 ⎦  two": n.Row{
			n.Letter("x"), n.Equals, column,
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
		matrix.Cells = append(matrix.Cells, nil)
		matrix.Labels = append(matrix.Labels, "abcde"[r:][:1])
		for c := range 5 {
			matrix.Cells[r] = append(matrix.Cells[r], n.Index(10*r+c+10))
		}
		sum = append(sum, n.Minus, n.Index(r+1), n.Times, n.Letter("x"))
	}
	for want, row := range map[string]n.Row{
		"⎡ 11  ⋯  15 ⎤  a\n⎢ 21  ⋯  25 ⎥  b\n⎢  ⋮  ⋱   ⋮ ⎥\n⎣ 51  ⋯  55 ⎦  e": {matrix},
		"s = 1 − 2 × x + ⋯ − 6 × x = 0":                                       append(sum, n.Equals, n.Word("0")),
	} {
		elided := n.Limits{Rows: 4, Columns: 3, Terms: 4}.Elide([]n.Row{row})[0]
		if got := strings.Join(n.Style{}.Lines(elided), "\n"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestFormulasAreExpandedAsAWriterWould(t *testing.T) {
	arguments := n.Arguments{
		'z': n.Number{Value: -2},
		'g': n.Group{n.Letter("x"), n.Plus, n.Letter("y")},
		'1': n.Word("1"),
		'2': n.Word("0.9"),
	}
	for formula, want := range map[nn.Formula]string{
		`\frac{$z}{1 + e^{−$z}}`: "−2.0/(1 + e^(−(−2.0)))",
		"max(0, $z) − $z":        "max(0, −2.0) − (−2.0)",
		"$z^2 + $g^2 + $2^2":     "(−2.0)² + (x + y)² + 0.9²",
		"m ← $1 m + $2 g":        "m ← m + 0.9 g",
		"−$2×$1 𝜃":               "−0.9×1 𝜃",
		"m̂ / (√v̂ + |g|)":       "m̂ / (√(v̂) + |g|)",
		`m\text{ before}`:        "m before",
		"f($q":                   "f($q)",
	} {
		text := n.Style{Digits: 3}.Inline(n.Expand(formula, arguments))
		if got := strings.ReplaceAll(text, "\u2009", " "); got != want {
			t.Errorf("%s is expanded as %s, want %s", formula, got, want)
		}
	}
}

func TestASumNeedsBracketsOnlyBesideAnOperator(t *testing.T) {
	for formula, want := range map[nn.Formula]bool{
		"": false, "$z": false, "max(0, $z)": false, "ln(1 + e^{$z})": false,
		"e^{−$z}": true, "$z × Φ($z)": true, "max($z, 2 $z)": true,
	} {
		if got := n.IsOperand(formula, 'z'); got != want {
			t.Errorf("%q: got %v", formula, got)
		}
	}
}

func TestALongProductKeepsItsEnds(t *testing.T) {
	t.Parallel()
	product := func(letters string) (row n.Row) {
		for _, letter := range letters {
			row = append(row, n.Dot, n.Letter(letter))
		}
		return append(n.Row{n.Equals}, row[1:]...)
	}
	equation := append(append(n.Row{n.Letter("p")}, product("abcdefg")...), product("vwxyz")...)
	const want = "p = a · b · ⋯ · f · g = v · w · x · y · z"
	if got := (n.Style{}).Inline(n.ElideProducts([]n.Row{equation}, 5)[0]); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

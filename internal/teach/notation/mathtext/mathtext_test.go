package mathtext

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	n "errorscape/internal/teach/notation"
)

func TestPricesAreWords(t *testing.T) {
	for _, text := range []string{
		"costs $5 and $10", "US$", "US$ and CA$", "$5-$10", "price_$", "cost ($) and gain ($)", "$/kg or $/lb", "$",
		"$$", "$$ to $$$", "$ x $", `a\b`,
	} {
		if parts, err := Read(text); err != nil || !reflect.DeepEqual(parts, []Part{{Words: text}}) {
			t.Errorf("%s is read as %v, %v", text, parts, err)
		}
	}
}

func TestAFormulaIsReadAsTeXReadsIt(t *testing.T) {
	x, w := n.Letter("x"), n.Letter("w")
	for text, want := range map[string]n.Row{
		`$\theta_12$`:        {n.Script{Base: n.Letter("θ"), Sub: n.Word("1")}, n.Word("2")},
		`$x^{-3}_w$`:         {n.Script{Base: x, Sub: w, Sup: n.Word("−3")}},
		`$-x-w=-1$`:          {n.Word("−"), x, n.Minus, w, n.Equals, n.Word("−"), n.Word("1")},
		`$\frac12$`:          {n.Fraction{Over: n.Word("1"), Under: n.Word("2")}},
		`$x_\mathrm{fit} w$`: {n.Script{Base: x, Sub: n.Word("fit")}, w},
		`${\rm d}x$`:         {n.Word("d"), x},
		`$2\log x$`:          {n.Word("2"), thin, n.Word("log"), thin, x},
		`$\log(x)$`:          {n.Word("log"), n.Word("("), x, n.Word(")")},
		`$\hat w$`:           {n.Accent{Mark: n.Hat, Base: w}},
		`$\text{a \$ b}$`:    {n.Prose("a $ b")},
		`$\left.x\right\|$`:  {n.Fenced{Inner: x, Close: "‖"}},
		`$\mathbf{w}\Gamma$`: {n.Word("\U0001d430"), n.Word("Γ")},
		`$\mathcal L\bm\mu$`: {n.Word("\u2112"), n.Word("\U0001d741")},
	} {
		parts, err := Read(text)
		if err != nil || len(parts) != 1 || !reflect.DeepEqual(parts[0].Formula, want) {
			t.Errorf("%s is read as %#v, %v", text, parts, err)
		}
	}
}

func TestPlainTextHasNoMarkup(t *testing.T) {
	for text, want := range map[string]string{
		`Loss $\mathcal{L}(w)$`:           "Loss L(w)",
		`$\|w\|_2^2$ or $\ell_1$`:         "‖w‖₂² or ℓ₁",
		`$\frac{\partial L}{\partial w}$`: "∂L/∂w",
		`$\frac{a+b}{2} \leq \hat{y}$`:    "(a + b)/2 ≤ ŷ",
		`$\log_{10} L_\text{train}$`:      "log₁₀ L_train",
		`\$x\$ for $5 at $90^\circ$`:      "$x$ for $5 at 90°",
	} {
		if got := Plain(text); got != want {
			t.Errorf("%s is %q, want %q", text, got, want)
		}
	}
}

func TestAMistakeIsNamedAndStaysAsTyped(t *testing.T) {
	for formula, want := range map[string]string{
		`\thetta_1`:                     `\thetta is unknown`,
		`\input{x}`:                     `\input is unknown`,
		`\text{\input}`:                 `\input is unknown`,
		`x_{1`:                          "{ is not closed",
		`\text{a`:                       "{ is not closed",
		`x}`:                            "} closes nothing",
		`\frac{1}`:                      `\frac lacks its argument`,
		`x^`:                            "^ lacks its argument",
		`x_1_2`:                         "second _",
		`\left( x`:                      `no \right`,
		`\left x \right)`:               `\left lacks its bracket`,
		strings.Repeat("{", 99):         "12 levels",
		strings.Repeat(`\sqrt`, 99):     "12 levels",
		strings.Repeat("x", maxBytes+1): "1000 bytes",
	} {
		text := "a $" + formula + "$ b"
		if err := Check(text); err == nil || !strings.Contains(err.Error(), want) || Plain(text) != text {
			t.Errorf("%.40s gives %v and %.40s, want %q", text, err, Plain(text), want)
		}
	}
}

// Unicode's own tables say which letter each styled character is.
func TestEachAlphabetKeepsItsLetters(t *testing.T) {
	for _, command := range alphabetCommands() {
		a, _, _ := alphabetOf(command)
		for _, char := range "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0189ΓΣΩαθςωϵϑϕϱϖ∂" {
			styled := a.styled(char)
			if norm.NFKC.String(string(styled)) != norm.NFKC.String(string(char)) || char == 'Q' && styled == char {
				t.Errorf("%s{%c} is %c", command, char, styled)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		`a $\frac{x_1^2}{\sqrt[3]{y}} = -\left(\hat b\right) + 1$ \$ $5`, `\\$a$$b$`, `$a=\ b$`, `$\text{{a}\}}$`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := Plain(Escape(text)); got != text {
			t.Errorf("escaped, %q is read as %q", text, got)
		}
		parts, _ := Read(text)
		for _, part := range parts {
			for _, piece := range part.Pieces {
				if again, err := Read(piece); err != nil || len(again) != 1 || again[0].Formula == nil {
					t.Errorf("%q has the piece %q, which is no formula: %v", text, piece, err)
				}
			}
		}
	})
}

package expr

import (
	"slices"
	"strings"
	"unicode/utf8"

	"errorscape/internal/lazyregexp"
)

// The symbols that only TeX has.
const (
	fraction = `\frac`
	over     = `\over`
	leftBar  = `\left|`
	rightBar = `\right|`
)

//nolint:gochecknoglobals // constant, and compiled on first use
var (
	signOfTeX = lazyregexp.New(`\\[A-Za-z,;!([]|\$`)
	// layoutPattern has a doubled backslash before a command in its group, which is no line break.
	layoutPattern = lazyregexp.New(`(\\\\[A-Za-z])|\\\\|\\[,;:! ]|[~&]|\{\}` +
		`|\\(?:begin|end) *\{(?:aligned|align|equation|split|multline|gather|gathered)\*?\}` +
		`|\\(?:tag|label)\{[^{}]*\}|\\(?:q?quad|displaystyle|textstyle|nonumber|rm|bf|it)\b`)
	sizePattern = lazyregexp.New(`^(?:left|right|[bB]igg?[lr]?)$`)
	fontPattern = lazyregexp.New(
		`^(?:math(?:rm|bf|it|sf|cal|scr)|text(?:rm|it|bf)?|operatorname|boldsymbol|bm|vec)$`)
)

// withoutLayout blanks TeX's spacing and alignment. In any other text those characters may be operators, and stay.
func withoutLayout(text string) string {
	if !signOfTeX().MatchString(text) {
		return text
	}
	return layoutPattern().ReplaceAllStringFunc(text, func(layout string) string {
		if layoutPattern().FindStringSubmatch(layout)[1] != "" {
			return layout
		}
		return strings.Repeat(" ", utf8.RuneCountInString(layout))
	})
}

// fromTeX turns commands into the symbols and letters that they print. Functions and unknown commands stay commands.
func fromTeX(ts tokens) (plain tokens) {
	for i := 0; i < len(ts); i++ {
		t := printed(ts[i])
		switch {
		case t.kind != command || i == len(ts)-1:
		case sizePattern().MatchString(t.text):
			i++
			t = sized(t, printed(ts[i]))
			// Wikipedia writes {\bigl (}, whose braces group nothing.
			if plain.at(len(plain)-1).is("{") && ts.at(i+1).is("}") {
				plain = plain[:len(plain)-1]
				i++
			}
		case fontPattern().MatchString(t.text):
			font := t
			switch {
			case !ts[i+1].is("{"):
				t = printed(ts[i+1])
				i++
			case ts.at(i + 3).is("}"):
				t = printed(ts[i+2])
				i += 3
			default:
				continue
			}
			t.from, t.to = font.from, ts[i].to
			t.tex = true
			t.bold = slices.Contains([]string{"mathbf", "boldsymbol", "bm", "vec"}, font.text)
		}
		plain = append(plain, t)
	}
	return plain
}

// printed is the symbol or the letter of a command that has one, and any other token as it is.
func printed(t token) token {
	if t.kind != command {
		return t
	}
	t.tex = true
	if text := symbolOf(t.text); text != "" {
		t.kind, t.text = symbol, text
	} else if letter := greek(strings.TrimPrefix(t.text, "var")); letter != "" {
		t.kind, t.text = word, letter
	} else if t.text == "ell" {
		t.kind, t.text = word, "l"
	}
	return t
}

func symbolOf(command string) string {
	return map[string]string{
		"cdot": multiply, "times": multiply, "ast": multiply, "div": divide,
		"frac": fraction, "dfrac": fraction, "tfrac": fraction, "cfrac": fraction, "over": over, "sqrt": "√",
		"vert": "|", "mid": "|", "lvert": leftBar, "rvert": rightBar,
		"lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉",
		"lbrace": "(", "rbrace": ")", "lbrack": "[", "rbrack": "]",
		"mapsto": "->", "coloneqq": "=", "equiv": "=", "triangleq": "=",
	}[command]
}

// sized is a bracket after \left, \right or the like, which tell a bar that opens from one that closes.
func sized(size, bracket token) token {
	bracket.from = size.from
	switch {
	case !bracket.is("|"):
	case size.text == "left" || strings.HasSuffix(size.text, "l"):
		bracket.text = leftBar
	case size.text == "right" || strings.HasSuffix(size.text, "r"):
		bracket.text = rightBar
	}
	return bracket
}

package expr

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errorscape/internal/lazyregexp"

	"golang.org/x/text/unicode/norm"
)

type kind int

const (
	end kind = iota
	// The kinds from here to raised are in the order of tokenPattern's groups.
	command // of TeX, without its backslash
	number
	lowered // a subscript, until it is joined to its word
	word
	symbol
	raised // an exponent in superscript digits

	// A word or a command becomes one of these once its meaning is known.
	variable // an axis or a parameter
	constant
	function
)

type token struct {
	kind kind
	// text is in plain characters.
	text string
	// from and to are its place among the characters that were typed.
	from, to int
	// name is that of a word or a variable.
	name name
	// tex says that it was a command, qualified that it had a module as np.pi has, and piece that it is part of a word.
	tex, qualified, piece bool
	// bold says that TeX sets it as a vector.
	bold bool
}

func (t token) is(symbols ...string) bool {
	return t.kind == symbol && slices.Contains(symbols, t.text)
}

func (t token) isWord(text string) bool { return t.kind == word && t.text == text }

func (t token) isWhole() bool { return t.kind == number && isDigits(t.text) }

func (t token) opens() bool { return t.is("(", "[", "{") }

func (t token) closes() bool { return t.is(")", "]", "}") }

func (t token) startsPower() bool { return t.kind == raised || t.is("^", "**") }

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// tokens is a formula, or a stretch of one.
type tokens []token

// at is an end token outside the stretch, so that looking around needs no bounds.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// partner finds the bracket that closes the one at i, or else is −1.
func (ts tokens) partner(i int) int {
	if !ts.at(i).opens() {
		return -1
	}
	for depth := 0; i < len(ts); i++ {
		switch {
		case ts[i].opens():
			depth++
		case ts[i].closes():
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}

// split cuts a stretch at each separator that is outside all brackets.
func (ts tokens) split(separator string) (parts []tokens) {
	start := 0
	for i := 0; i < len(ts); i = max(i, ts.partner(i)) + 1 {
		if ts[i].is(separator) {
			parts = append(parts, ts[start:i])
			start = i + 1
		}
	}
	return append(parts, ts[start:])
}

// unwrapped drops what surrounds a formula in a text: TeX's dollars and outer braces, and closing punctuation.
func (ts tokens) unwrapped() tokens {
	for {
		last := len(ts) - 1
		switch {
		case ts.at(0).is("$"):
			ts = ts[1:]
		case ts.at(last).is("$", ".", ",", ";"):
			ts = ts[:last]
		case ts.at(0).is("{") && ts[last].is("}") && ts.partner(0) == last:
			ts = ts[1:last]
		default:
			return ts
		}
	}
}

const (
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉"
	modules      = `(?:(?i:np|numpy|jnp|jax|math|torch|tf|nn|functional|scipy|special|linalg|sympy|sp)\.|F\.|std::)*`
)

//nolint:gochecknoglobals // constant, and compiled on first use
var tokenPattern = lazyregexp.New(`^(?:` +
	`\\{1,2}([A-Za-z]+)` +
	`|((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[½¼¾])` +
	`|(_ *(?:\{ *[\pL\d]+ *\}|\d+|\pL)|[` + subscripts + `]+)` +
	`|` + modules + `([A-Za-z](?:_?[A-Za-z0-9])*|[\p{Ll}\p{Lu}]\d*)` +
	`|(\.\.\.|->|=>|<-|:=|\\[][(){}]|\.?(?:\*\*|[-+*/^()[\]{}|,=√])|[.:;@$_↦∛⌊⌋⌈⌉])` +
	`|([⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))`)

// plain is the keyboard's character for one from a book or a word processor, such as 𝑥 or −.
func plain(r rune) rune {
	for _, set := range []string{"-−–‐‑", "*·⋅×∗∙•", "/÷⁄∕", "^ˆ", "|∣", " \u200b\u2061\u2062\ufeff"} {
		if strings.ContainsRune(set, r) {
			return rune(set[0])
		}
	}
	if unicode.IsSpace(r) {
		return ' '
	}
	same := []rune(norm.NFKC.String(string(r)))
	if len(same) != 1 || strings.ContainsRune(superscripts+subscripts, r) || unicode.Is(unicode.Lm, r) {
		return r
	}
	return same[0]
}

// tokenise cuts a text into tokens. Every change to it keeps the number of characters, and so the columns.
func tokenise(typed string) (ts tokens, err error) {
	continued := strings.ReplaceAll(typed, "\\\n", "  ") // Python's way to go on to the next line
	rest := withoutLayout(strings.Map(plain, continued))
	for at := 0; rest != ""; {
		if rest[0] == ' ' {
			rest = rest[1:]
			at++
			continue
		}
		match := tokenPattern().FindStringSubmatch(rest)
		if strings.HasPrefix(rest, `\|`) {
			return nil, unexpected('‖', at)
		}
		if match == nil {
			return nil, unexpected([]rune(typed)[at], at)
		}
		t := matched(match, at)
		ts = append(ts, t)
		rest = rest[len(match[0]):]
		at = t.to
	}
	return ts, nil
}

// matched is the token for a match of tokenPattern, in the one spelling that the parser knows.
func matched(match []string, at int) token {
	group := 1 + slices.IndexFunc(match[1:], func(text string) bool { return text != "" })
	t := token{kind: kind(group), text: match[group], from: at, to: at + utf8.RuneCountInString(match[0])}
	switch t.kind {
	case number:
		t.text = strings.NewReplacer("½", "0.5", "¼", "0.25", "¾", "0.75").Replace(t.text)
	case lowered:
		t.text = norm.NFKC.String(strings.Trim(t.text, "_{} "))
	case raised:
		t.text = norm.NFKC.String(strings.Replace(t.text, "⁻", "-", 1))
	case word:
		t.qualified = match[0] != t.text
	case symbol:
		t.text = usualSymbol(t.text)
	}
	return t
}

func usualSymbol(text string) string {
	switch text {
	case ".", "...":
		return text
	case "=>", "↦":
		return "->"
	case ":=", "<-":
		return "="
	case `\(`, `\)`, `\[`, `\]`:
		return "$"
	case `\{`:
		return "("
	case `\}`:
		return ")"
	}
	return strings.TrimPrefix(text, ".") // as in MATLAB's .^
}

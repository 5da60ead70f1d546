package formula

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type kind int

const (
	end kind = iota
	number
	name
	symbol
	// raised is an exponent in superscript digits.
	raised
)

type token struct {
	kind kind
	// text is in plain characters.
	text string
	// from and to are its place among the characters that were typed.
	from, to int
}

func (t token) is(symbols ...string) bool {
	return t.kind == symbol && slices.Contains(symbols, t.text)
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"

// plain is the keyboard's character for one from a book or a word processor, such as 𝑥, ₁ or −.
func plain(r rune) rune {
	for _, set := range []string{"-−–‐‑", "*·⋅×∗∙•", "/÷⁄∕", "^ˆ", " \u200b\u2061\u2062\ufeff"} {
		if strings.ContainsRune(set, r) {
			return rune(set[0])
		}
	}
	if unicode.IsSpace(r) {
		return ' '
	}
	if same := []rune(norm.NFKC.String(string(r))); len(same) == 1 && !strings.ContainsRune(superscripts, r) && !unicode.Is(unicode.Lm, r) {
		return same[0]
	}
	return r
}

func tokenise(typed string) (tokens []token, err error) {
	pattern := regexp.MustCompile(`^ *(?:` +
		`((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|½)` +
		`|(?i:(?:np|numpy|jnp|math|torch)\.)?([A-Za-z][A-Za-z0-9_]*|[\p{Ll}\p{Lu}])` +
		`|\.?(\*\*|[-+*/^()\[\]{}|,=√])` +
		`|([⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))`)
	rest, at := strings.TrimRight(strings.Map(plain, typed), " ;"), 0
	for rest != "" {
		match := pattern.FindStringSubmatch(rest)
		from := at + len(rest) - len(strings.TrimLeft(rest, " "))
		if match == nil {
			return nil, unexpected([]rune(typed)[from], from)
		}
		rest, at = rest[len(match[0]):], at+utf8.RuneCountInString(match[0])
		group := 1 + slices.IndexFunc(match[1:], func(text string) bool { return text != "" })
		text := strings.NewReplacer("½", "0.5", "⁻", "-").Replace(match[group])
		tokens = append(tokens, token{kind(group), norm.NFKC.String(text), from, at})
	}
	return append(tokens, token{end, "", at, at}), nil
}

func unexpected(r rune, at int) error {
	if r == '\\' {
		return mistake(at, `"\" belongs to TeX; write (a)/(b) for a fraction, and names without it`)
	}
	return mistake(at, "%q has no meaning in a formula", string(r))
}

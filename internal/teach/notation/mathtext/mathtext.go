// Package mathtext reads an author's text, in which TeX mathematics may stand between dollars.
//
// As in Pandoc, a formula has no space just inside its dollars and no digit just after them, so that prices are words.
// Nor does it begin with a closing bracket or the like, as in "cost ($) and gain ($)". `\$` is a dollar.
package mathtext

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"errorscape/internal/teach/notation"
)

// Part is some words, or a formula.
type Part struct {
	// Words is what is shown, if the part is no formula.
	Words   string
	Formula notation.Row
	// Pieces is a formula's source, cut where a line may break. Each is between its own dollars.
	Pieces []string
}

// Read divides a text into its parts. A formula that cannot be read stays as it was typed, and the error is about the
// first such.
func Read(text string) (parts []Part, err error) {
	var words strings.Builder
	endWords := func() {
		if words.Len() > 0 {
			parts = append(parts, Part{Words: words.String()})
			words.Reset()
		}
	}
	for text != "" {
		source, rest := cutFormulas(text)
		if source == "" {
			var shown string
			shown, text = cutLiteral(text)
			words.WriteString(shown)
			continue
		}
		typed := text[:len(text)-len(rest)]
		text = rest
		part, problem := readFormula(source)
		if problem == nil {
			endWords()
			parts = append(parts, part)
			continue
		}
		words.WriteString(typed)
		if err == nil {
			err = fmt.Errorf(`%w in %s; for a plain dollar, write \$`, problem, shortened(typed))
		}
	}
	endWords()
	return parts, err
}

func shortened(text string) string {
	const longest = 60
	if chars := []rune(text); len(chars) > longest {
		return string(chars[:longest]) + "…"
	}
	return text
}

// cutLiteral takes the least that is no formula off the start of a text.
func cutLiteral(text string) (shown, rest string) {
	if rest, isDollar := strings.CutPrefix(text, `\$`); isDollar {
		return "$", rest
	}
	size := max(len(text)-len(strings.TrimLeft(text, "$")), 1)
	return text[:size], text[size:]
}

// cutFormulas takes any formulas off the start of a text, and joins them as one.
func cutFormulas(text string) (source, rest string) {
	var sources []string
	for strings.HasPrefix(text, "$") && canBegin(text[1:]) {
		end := closingDollar(text)
		if end < 0 {
			break
		}
		sources = append(sources, text[1:end])
		text = text[end+1:]
	}
	return strings.Join(sources, " "), text
}

// canBegin reports whether a text may follow the dollar that opens a formula.
func canBegin(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	return size > 0 && !unicode.IsSpace(first) && !strings.ContainsRune("$)],;/", first)
}

// closingDollar returns the offset of a text's second dollar if that can end a formula, or else −1.
func closingDollar(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '$':
			before, _ := utf8.DecodeLastRuneInString(text[:i])
			after, _ := utf8.DecodeRuneInString(text[i+1:])
			if unicode.IsSpace(before) || unicode.IsDigit(after) {
				return -1
			}
			return i
		}
	}
	return -1
}

// Check accepts a text whose formulas can all be read.
func Check(text string) error {
	_, err := Read(text)
	return err
}

// Escape returns the text that reads as some words, such as a name from a file.
func Escape(words string) string { return strings.ReplaceAll(words, "$", `\$`) }

// IsLiteral reports whether a text is sure to be shown just as it is typed.
func IsLiteral(text string) bool { return !strings.Contains(text, "$") }

// Plain writes a text with no markup, as "θ₁" for `$\theta_1$`.
func Plain(text string) string {
	parts, _ := Read(text)
	var plain strings.Builder
	for _, part := range parts {
		plain.WriteString(part.Plain())
	}
	return plain.String()
}

// Plain writes the part with no markup, and with its letters in no special alphabet.
func (p Part) Plain() string {
	usual := notation.Rewrite(p.Formula, func(node notation.Node) notation.Node {
		switch node := node.(type) {
		case notation.Letter:
			return notation.Word(node)
		case notation.Word:
			return notation.Word(strings.Map(unstyled, string(node)))
		case notation.Prose:
			return notation.Word(node)
		}
		return node
	})
	return p.Words + strings.TrimSpace(norm.NFC.String(notation.Style{}.Inline(usual)))
}

// Label is [notation.Label] for an author's text.
func Label(text string) notation.Node {
	if IsLiteral(text) {
		return notation.Label(text)
	}
	return notation.Mixed{Source: text, Plain: Plain(text)}
}

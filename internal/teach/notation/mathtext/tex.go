package mathtext

import (
	"fmt"
	"strings"
	"unicode"

	"errorscape/internal/teach/notation"
)

// LaTeX writes a text for a document with amsmath and amssymb, given a function that escapes words. Each formula is
// written afresh from what was read, so none of the author's own source reaches LaTeX.
func LaTeX(text string, escape func(words string) string) string {
	parts, _ := Read(text)
	var latex strings.Builder
	for _, part := range parts {
		latex.WriteString(escape(part.Words))
		if part.Formula != nil {
			spelt := notation.Rewrite(part.Formula, speller{escape}.node)
			latex.WriteString(`\(` + notation.TeX{}.Math(spelt) + `\)`)
		}
	}
	return latex.String()
}

// speller turns the leaves of an author's formula into TeX.
type speller struct{ escape func(words string) string }

func (s speller) node(node notation.Node) notation.Node {
	switch node := node.(type) {
	case notation.Word:
		return s.enclosed(`\mathrm`, string(node))
	case notation.Letter:
		return s.enclosed("", string(node))
	case notation.Operator:
		return notation.Verbatim(s.chars(string(node)))
	case notation.Prose:
		return notation.Verbatim(s.words(string(node)))
	case notation.Space:
		const muPerEm = 18
		return notation.Verbatim(fmt.Sprintf(`\mkern%.0fmu `, muPerEm*node))
	case notation.Accent:
		command := notation.Verbatim(accents()[node.Mark][0])
		return notation.Row{command + "{", node.Base, notation.Verbatim("}")}
	case notation.Fenced:
		return notation.Row{node.Open, node.Inner, node.Close}
	}
	return node
}

// enclosed uses braces even with no command, so that LaTeX adds no spaces to those that the formula has.
func (s speller) enclosed(command, text string) notation.Verbatim {
	return notation.Verbatim(command + "{" + s.chars(text) + "}")
}

func (s speller) words(text string) string { return `\textnormal{` + s.escape(text) + "}" }

func (s speller) chars(text string) string {
	var tex strings.Builder
	for _, char := range text {
		tex.WriteString(s.char(char))
	}
	return tex.String()
}

func (s speller) char(char rune) string {
	if command, isSymbol := notation.TeXSymbol(char); isSymbol {
		return command
	}
	for _, command := range alphabetCommands() {
		a, _, _ := alphabetOf(command)
		if usual := unstyled(char); usual != char && a.styled(usual) == char {
			return command + "{" + s.char(usual) + "}"
		}
	}
	switch {
	case char == '°':
		return `{}^\circ `
	case strings.ContainsRune("+=<>()[]|/,.;:!", char),
		char <= unicode.MaxASCII && unicode.In(char, unicode.Letter, unicode.Digit):
		return string(char)
	}
	return s.words(string(char))
}

package mathtext

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"errorscape/internal/teach/notation"
)

// The limits of one formula.
const (
	maxBytes = 1000
	maxDepth = 12
)

// reader is a recursive descent through TeX. After an error it has nothing left to read.
type reader struct {
	source, rest string
	alphabet     alphabet
	depth        int
	err          error
}

func readFormula(source string) (Part, error) {
	if len(source) > maxBytes {
		return Part{}, fmt.Errorf("there are more than %d bytes", maxBytes)
	}
	r := reader{source: source, rest: source}
	row, breaks := spaced(r.atoms())
	if stray := r.next(); stray != "" {
		r.fail(fmt.Errorf("a %s closes nothing", stray))
	}
	part := Part{Formula: row}
	start := 0
	for _, end := range breaks {
		if next := strings.TrimLeftFunc(source[end:], unicode.IsSpace); canBegin(next) {
			part.Pieces = append(part.Pieces, "$"+source[start:end]+"$")
			start = len(source) - len(next)
		}
	}
	part.Pieces = append(part.Pieces, "$"+source[start:]+"$")
	return part, r.err
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.rest = ""
}

// peek returns the next command or character that is no space, or "" at the end.
func (r *reader) peek() string { return firstToken(strings.TrimLeftFunc(r.rest, unicode.IsSpace)) }

func (r *reader) next() string {
	token := r.peek()
	r.rest = strings.TrimLeftFunc(r.rest, unicode.IsSpace)[len(token):]
	return token
}

func (r *reader) accept(token string) bool { return r.peek() == token && r.next() == token }

func firstToken(text string) string {
	name, isCommand := strings.CutPrefix(text, `\`)
	_, size := utf8.DecodeRuneInString(name)
	if !isCommand {
		return text[:size]
	}
	isLatin := func(char rune) bool { return char <= unicode.MaxASCII && unicode.IsLetter(char) }
	letters := len(name) - len(strings.TrimLeftFunc(name, isLatin))
	return text[:1+max(letters, size)]
}

func endsGroup(token string) bool { return token == "" || token == "}" || token == `\right` }

// atoms reads up to the end of the group.
func (r *reader) atoms() (atoms []atom) {
	for !endsGroup(r.peek()) {
		atoms = append(atoms, r.scripted())
	}
	return atoms
}

// row reads the rest of a group, beyond which its alphabet does not reach.
func (r *reader) row() notation.Node {
	outer := r.alphabet
	row, _ := spaced(r.atoms())
	r.alphabet = outer
	return simplified(row)
}

// scripted reads an atom with any primes, subscript and superscript.
func (r *reader) scripted() atom {
	a := atom{node: notation.Word("")}
	if token := r.peek(); token != "^" && token != "_" {
		a = r.nucleus()
	}
	var script notation.Script
	var primes notation.Word
	for token := r.peek(); ; token = r.peek() {
		switch {
		case token == "^" && script.Sup != nil, token == "_" && script.Sub != nil:
			r.fail(fmt.Errorf("a second %s needs braces", token))
		case token == "^":
			script.Sup = r.argument(r.next())
		case token == "_":
			script.Sub = r.argument(r.next())
		case r.accept("'"):
			primes += "′"
		case r.accept(`\limits`), r.accept(`\nolimits`):
		default:
			a.node = withScripts(a.node, script, primes)
			a.end = len(r.source) - len(r.rest)
			return a
		}
	}
}

// withScripts sets primes and degrees on the line, since their characters are raised already.
func withScripts(base notation.Node, script notation.Script, raised notation.Word) notation.Node {
	switch script.Sup {
	case notation.Word("′"), notation.Word("′′"):
		raised += script.Sup.(notation.Word)
		script.Sup = nil
	case notation.Word("∘"):
		raised += "°"
		script.Sup = nil
	}
	if raised != "" {
		base = notation.Row{base, raised}
	}
	if script.Sub == nil && script.Sup == nil {
		return base
	}
	script.Base = base
	return script
}

// argument reads what a command or a script applies to.
func (r *reader) argument(of string) notation.Node {
	if token := r.peek(); endsGroup(token) || token == "^" || token == "_" {
		r.fail(fmt.Errorf("%s lacks its argument", of))
		return notation.Word("")
	}
	return r.nucleus().node
}

// nucleus reads a character, a group, or a command with its arguments.
func (r *reader) nucleus() atom {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > maxDepth {
		r.fail(fmt.Errorf("there are more than %d levels of nesting", maxDepth))
		return atom{node: notation.Word("")}
	}
	token := r.next()
	if token == "{" {
		group := r.row()
		r.closeBrace()
		return atom{node: group}
	}
	return r.meaning(token)
}

func (r *reader) closeBrace() {
	if !r.accept("}") {
		r.fail(errors.New("a { is not closed"))
	}
}

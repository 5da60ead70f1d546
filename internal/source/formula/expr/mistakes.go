package expr

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Error is a mistake in a formula.
type Error struct {
	// Column counts characters from 1.
	Column int
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("column %d: %s", e.Column, e.Reason) }

var verbPattern = regexp.MustCompile(`%[sq]`)

// mistake puts words in the place of each %s, and of each %q in quotes.
func mistake(at int, format string, words ...string) error {
	return &Error{at + 1, verbPattern.ReplaceAllStringFunc(format, func(verb string) string {
		text := words[0]
		words = words[1:]
		if verb == "%q" {
			return strings.ReplaceAll(strconv.Quote(text), `\\`, `\`) // TeX is quoted as it was typed
		}
		return text
	})}
}

const termByTerm = "write out the terms in two variables, as in x[0]^2 + x[1]^2"

// unexpected explains a character that starts no token.
func unexpected(r rune, at int) error {
	switch {
	case strings.ContainsRune("∑∏‖'ᵀ", r):
		return mistake(at, "%q is for vectors; "+termByTerm, string(r))
	case strings.ContainsRune("<>≤≥∈", r):
		return mistake(at, "%q has no meaning in a formula; leave out any conditions and ranges", string(r))
	}
	return mistake(at, "%q has no meaning in a formula", string(r))
}

func misplacedEquals(t token) error {
	return mistake(t.from, `"=" may only follow a name for the height, as in z = x^2 + y^2 or L(w, b) = w^2 + b^2`)
}

// stray explains a token that follows a whole expression.
func (p *parser) stray(t token) {
	switch {
	case t.closes() || t.is(rightBar, "⌋", "⌉"):
		p.fail(t, "this %q closes nothing", t.text)
	case t.is(","):
		p.fail(t, "a comma only separates a function's arguments; write decimals with a point, as in 0.5")
	case t.is("="):
		p.stop(misplacedEquals(t))
	case t.is("@"):
		p.fail(t, `"@" is for vectors; `+termByTerm)
	case t.is("_") || t.kind == lowered:
		p.fail(t, "a subscript is a whole number after a name, as in x_1")
	case t.kind == symbol:
		p.fail(t, "%q has no meaning here", p.between(t, t))
	default:
		p.fail(t, "expected an operator such as * or ^ before %q", p.between(t, t))
	}
}

// after is what was typed after one token, up to the last one taken.
func (p *parser) after(t token) string { return string(p.typed[t.to:max(t.to, p.last().to)]) }

func (p *parser) refuseReadings(at token, typed, one, other string) {
	p.fail(at, "%s can be read in two ways; write %s or %s", typed, one, other)
}

// refuseExponent shows both readings of e^-y/2. The exponent, which begins at start, has just been read.
func (p *parser) refuseExponent(base string, start token) {
	exponent, last, resume := p.since(start), p.last(), p.at
	for p.accept(multiply, divide) || p.juxtaposed() {
		p.signed()
	}
	if p.err != nil { // a later power is as unclear, but this one comes first
		p.err, p.at = nil, resume
		p.accept(multiply, divide)
		p.atom()
	}
	rest := p.after(last)
	p.refuseReadings(start, base+exponent+rest, base+"("+exponent+rest+")", "("+base+"("+exponent+"))"+rest)
}

// refuseDivision shows both readings of 1/2x. The divisor, which begins at under, has just been read.
func (p *parser) refuseDivision(dividend string, under token) {
	divisor, last := p.since(under), p.last()
	for p.juxtaposed() {
		p.power()
	}
	rest := p.after(last)
	quotient := dividend + "/" + divisor
	p.refuseReadings(under, quotient+rest, "("+quotient+")"+rest, dividend+"/("+divisor+rest+")")
}

// refuseArgument shows both readings of sin x/2. The argument, which begins at start, has been read as far as is sure.
func (p *parser) refuseArgument(t token, called string, start token) {
	argument, last := p.since(start), p.last()
	if p.next().kind == raised {
		p.take()
	} else {
		p.accept(multiply, divide, "^", "**")
		p.signed()
	}
	rest := p.after(last)
	p.refuseReadings(t, p.since(t), called+"("+argument+rest+")", called+"("+argument+")"+rest)
}

// refuseIndex explains the bracket that comes next, which holds an index that cannot be drawn.
func (p *parser) refuseIndex() int {
	index := p.between(p.next(), p.tokens[p.tokens.partner(p.at)])
	return p.fail(p.next(), "%s looks like an index, which is one whole number after a name, as in x[0]; "+
		"for a product put * before it", index)
}

func (p *parser) refuseName(t token) int {
	if t.kind == command {
		return p.fail(t, "unknown TeX command %q; %s", `\`+nameOf(t.text).base, p.adviceOnTeX(t.text))
	}
	return p.fail(t, "unknown name %q; %s", t.text, p.advice(t))
}

func isReduction(text string) bool {
	return slices.Contains(strings.Fields("sum prod mean norm dot matmul len array total dots cdots ldots lvert"), text)
}

func (p *parser) adviceOnTeX(text string) string {
	stem, _, _ := strings.Cut(strings.ToLower(text), "_")
	nearest := nearestFunction(p.operations, stem)
	switch {
	case isReduction(stem):
		return termByTerm
	case slices.Contains(strings.Fields("le leq ge geq in begin"), stem):
		return "leave out any conditions and ranges"
	case nearest != "":
		return `did you mean \` + nearest + "?"
	}
	return `the known ones are \frac, \sqrt, \left, \right, \cdot, the functions and the Greek letters`
}

// advice guesses what an unknown word was meant to be.
func (p *parser) advice(t token) string {
	text := strings.ToLower(t.text)
	if isReduction(text) || isCounter(t.name.index) {
		return termByTerm
	}
	if letter := greek(t.text); letter != "" {
		return "write " + letter + " for a parameter, or name it in a head such as f(" + t.text + ", y) ="
	}
	for cut := len(text) - 1; cut > 0; cut-- {
		argument := text[cut:]
		if operationNamed(p.operations, text[:cut]) != nil && strings.Trim(argument, "0123456789xy") == "" {
			return "a function needs brackets, as in " + text[:cut] + "(" + argument + ")"
		}
	}
	nearest := nearestFunction(p.operations, text)
	switch {
	case text[0] == 'e' && strings.Trim(text[1:], "xy") == "" && !p.next().opens():
		return "write e*" + text[1:] + " for a product, or e^(" + text[1:] + ") for a power"
	case t.name.bracketed() && strings.Trim(text, "xy") == "":
		return "for a product put * before the bracket"
	case nearest != "" && nearest == text[1:] && text[0] != text[1]:
		return "did you mean " + nearest + ", or " + t.text[:1] + "*" + nearest + "?"
	case nearest != "":
		return "did you mean " + nearest + "?"
	case p.next().opens():
		return "there is no such function"
	}
	return "a parameter is a single letter, and a product of them is written a*b"
}

// nearestFunction is the shortest name of a function that is a slip of the fingers from a word, or "".
func nearestFunction(ops []*operation, text string) (nearest string) {
	text = strings.ToLower(text)
	letters := func(of string) []rune { return slices.Sorted(slices.Values([]rune(of))) }
	for _, op := range ops {
		for _, known := range op.names {
			if len(known) < 3 || known[0] == '(' || nearest != "" && len(known) >= len(nearest) {
				continue
			}
			shuffled := slices.Equal(letters(text), letters(known))
			if shuffled || levenshtein.ComputeDistance(text, known) <= 1+len(text)/6 {
				nearest = known
			}
		}
	}
	return nearest
}

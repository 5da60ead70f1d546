package formula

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

// mistake puts words in the place of each %s, and of each %q in quotes.
func mistake(at int, format string, words ...string) error {
	return &Error{at + 1, regexp.MustCompile(`%[sq]`).ReplaceAllStringFunc(format, func(verb string) string {
		word := words[0]
		if words = words[1:]; verb == "%q" {
			return strconv.Quote(word)
		}
		return word
	})}
}

// stray explains a token that follows a whole expression.
func (p *parser) stray(t token) {
	switch {
	case t.is(")", "]", "}"):
		p.fail(t, "this %q closes nothing", t.text)
	case t.is(","):
		p.fail(t, "a comma only separates a function's arguments; write decimals with a point, as in 0.5")
	case t.is("="):
		p.fail(t, `"=" may only follow a name for the height, as in z = x^2 + y^2`)
	default:
		p.fail(t, "expected an operator such as * or ^ before %q", p.between(t, t))
	}
}

// refuseExponent shows both readings of e^-y/2. The exponent, which begins at start, has just been read.
func (p *parser) refuseExponent(base string, start token) {
	exponent, last := p.since(start), p.last()
	for p.accept(multiply, divide) || p.juxtaposed() {
		p.signed()
	}
	if p.err != nil { // a later power is as unclear, but this one comes first
		p.err, p.at = nil, slices.Index(p.tokens, last)+1
		p.accept(multiply, divide)
		p.atom()
	}
	rest := string(p.typed[last.to:max(last.to, p.last().to)])
	p.fail(start, "%s can be read in two ways; write %s or %s", base+exponent+rest, base+"("+exponent+rest+")", "("+base+"("+exponent+"))"+rest)
}

// refuseDivision shows both readings of 1/2x. The divisor, which begins at under, has just been read.
func (p *parser) refuseDivision(over string, under token) {
	divisor, last := p.since(under), p.last()
	for p.juxtaposed() {
		p.power()
	}
	rest := string(p.typed[last.to:max(last.to, p.last().to)])
	p.fail(under, "%s can be read in two ways; write %s or %s", over+"/"+divisor+rest, "("+over+"/"+divisor+")"+rest, over+"/("+divisor+rest+")")
}

func (p *parser) refuseName(t token) int {
	return p.fail(t, "unknown name %q; %s", t.text, p.advice(strings.ToLower(t.text)))
}

// advice guesses what an unknown name was meant to be.
func (p *parser) advice(name string) string {
	switch {
	case regexp.MustCompile(`^[a-z]?[xy]{1,2}$|^[xy][a-z]$`).MatchString(name):
		return "for a product write " + strings.Join(strings.Split(name, ""), "*")
	case regexp.MustCompile(`^[xy]_?\d$`).MatchString(name):
		return "the axes are x and y, or w1 and w2, and a power is written " + name[:1] + "^2"
	case axisOf(name[:1]) >= 0 && (p.operation(name[1:]) != nil || name[1:] == "pi"):
		return "for a product write " + name[:1] + "*" + name[1:]
	case axisOf(name[len(name)-1:]) >= 0 && p.operation(name[:len(name)-1]) != nil:
		return "a function needs brackets, as in " + name[:len(name)-1] + "(" + name[len(name)-1:] + ")"
	}
	nearest := ""
	for _, op := range p.operations {
		for _, known := range op.names {
			if len(known) > 2 && len(name) > 2 && levenshtein.ComputeDistance(name, known) <= 1+len(name)/6 && (nearest == "" || len(known) < len(nearest)) {
				nearest = known
			}
		}
	}
	if nearest == "" {
		return "a parameter is a single letter"
	}
	return "did you mean " + nearest + "?"
}

package expr

import (
	"fmt"
	"strconv"
	"strings"

	"errorscape/internal/lazyregexp"
)

// Error is a mistake in a formula.
type Error struct {
	// Column counts characters from 1.
	Column int
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("column %d: %s", e.Column, e.Reason) }

//nolint:gochecknoglobals // constant, and compiled on first use
var verbPattern = lazyregexp.New(`%[sq]`)

// mistake puts words in the place of each %s, and of each %q in quotes.
func mistake(at int, format string, words ...string) error {
	return &Error{at + 1, verbPattern().ReplaceAllStringFunc(format, func(verb string) string {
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
func (c *cursor) stray(t token) {
	switch {
	case t.closes() || t.is(rightBar, "⌋", "⌉"):
		c.fail(t, "this %q closes nothing", t.text)
	case t.is(","):
		c.fail(t, "a comma only separates a function's arguments; write decimals with a point, as in 0.5")
	case t.is("="):
		c.stop(misplacedEquals(t))
	case t.is("@"):
		c.fail(t, `"@" is for vectors; `+termByTerm)
	case t.is("_") || t.kind == lowered:
		c.fail(t, "a subscript is a whole number after a name, as in x_1")
	case t.kind == symbol:
		c.fail(t, "%q has no meaning here", c.between(t, t))
	default:
		c.fail(t, "expected an operator such as * or ^ before %q", c.between(t, t))
	}
}

// refuseIndex explains the bracket that comes next, which holds an index that cannot be drawn.
func (c *cursor) refuseIndex() int {
	index := c.between(c.next(), c.tokens[c.tokens.partner(c.at)])
	return c.fail(c.next(), "%s looks like an index, which is one whole number after a name, as in x[0]; "+
		"for a product put * before it", index)
}

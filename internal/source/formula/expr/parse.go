package expr

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"
)

// maxLength bounds a formula's characters, and with them the time that its shader takes to compile.
const maxLength = 1000

// Parse reads a formula. Its error is an [*Error].
func Parse(text string) (*Formula, error) {
	ts, err := read(text)
	if err != nil {
		return nil, err
	}
	h, err := readHead(ts)
	if err != nil {
		return nil, err
	}
	p := &parser{typed: []rune(text), operations: operations(), at: h.length, language: h.language}
	body := glossary{ts[h.length:], h.declared(), p.operations}.meanings()
	last := ts.at(len(ts) - 1).to
	p.tokens = slices.Concat(ts[:h.length], body, tokens{{kind: end, from: last, to: last}})

	uses := slices.DeleteFunc(body, func(t token) bool { return t.kind != variable })
	axes, axesErr := variables{h, uses, p.typed}.axes()
	p.axes = axes
	p.expression()
	// A misspelling or a stray bracket may be why the axes are unclear, so it is reported first.
	if err := cmp.Or(p.err, axesErr); err != nil {
		return nil, err
	}
	return &p.Formula, nil
}

// read makes a text into tokens that no longer depend on the language that it was written in.
func read(text string) (tokens, error) {
	if utf8.RuneCountInString(text) > maxLength {
		return nil, mistake(maxLength, "a formula may have at most %s characters", strconv.Itoa(maxLength))
	}
	ts, err := tokenise(text)
	if err != nil {
		return nil, err
	}
	ts = withSubscripts(fromTeX(ts))
	return withIndices(ts.unwrapped(), operations()), nil
}

// parser descends by precedence. Each rule returns the index of its node.
type parser struct {
	Formula
	typed      []rune
	tokens     tokens
	at         int
	operations []*operation
	language   language
	// inBars says that the innermost bracket is a |, so that the next one closes it.
	inBars bool
	// After the first error there are no more tokens, so every rule soon returns.
	err error
}

func (p *parser) next() token { return p.tokens[p.at] }

func (p *parser) last() token { return p.tokens[max(p.at-1, 0)] }

func (p *parser) take() token {
	t := p.next()
	p.at = min(p.at+1, len(p.tokens)-1)
	return t
}

func (p *parser) accept(symbols ...string) bool {
	found := p.next().is(symbols...)
	if found {
		p.take()
	}
	return found
}

func (p *parser) fail(at token, format string, words ...string) int {
	return p.stop(mistake(at.from, format, words...))
}

func (p *parser) stop(err error) int {
	p.err = cmp.Or(p.err, err)
	p.at = len(p.tokens) - 1
	return 0
}

// since is what was typed from one token up to the last one taken.
func (p *parser) since(first token) string { return p.between(first, p.last()) }

func (p *parser) between(first, last token) string {
	return string(p.typed[first.from:max(first.from, last.to)])
}

func (p *parser) add(n node) int {
	p.nodes = append(p.nodes, n)
	return len(p.nodes) - 1
}

// apply makes an operation's node. One of a single argument is given it twice.
func (p *parser) apply(name string, a, b int) int {
	varies := p.nodes[a].varies || p.nodes[b].varies
	return p.add(node{op: operationNamed(p.operations, name), a: a, b: b, varies: varies})
}

func (p *parser) applyTo(name string, a int) int { return p.apply(name, a, a) }

// expression reads all that follows the head.
func (p *parser) expression() {
	p.nodes = []node{{varies: true}, {varies: true}}
	top := p.sum()
	if top < 2 { // the root has to come last
		p.applyTo(same, top)
	}
	if p.next().kind != end {
		p.stray(p.next())
	}
}

func (p *parser) sum() int {
	left := p.term()
	for p.accept(add, subtract) {
		operator := p.last().text
		left = p.apply(operator, left, p.term())
	}
	return left
}

func (p *parser) term() int {
	first := p.next()
	left := p.signed()
	for {
		switch {
		case p.accept(multiply):
			left = p.apply(multiply, left, p.signed())
		case p.accept(divide):
			under := p.next()
			dividend := p.between(first, p.tokens[p.at-2])
			left = p.apply(divide, left, p.signed())
			if p.juxtaposed() {
				p.refuseDivision(dividend, under)
			}
		case p.juxtaposed():
			left = p.apply(multiply, left, p.power())
		default:
			return left
		}
	}
}

// juxtaposed says that a factor follows with no sign, as in 2x.
func (p *parser) juxtaposed() bool {
	next := p.next()
	switch next.kind {
	case variable, constant, function, word, command:
		return true
	}
	return next.opens() || next.is("√", "∛", "⌊", "⌈", fraction, leftBar) || next.is("|") && !p.inBars
}

func (p *parser) signed() int {
	switch {
	case p.accept(add):
		return p.signed()
	case p.accept(subtract):
		return p.applyTo(negate, p.signed())
	}
	return p.power()
}

func (p *parser) atom() int {
	t := p.next()
	switch {
	case t.kind == end && p.at == 0:
		return p.fail(t, "the formula is empty; try x^2 + y^2")
	case t.kind == end:
		return p.fail(t, "expected a number, a name or a bracket after %q", p.since(p.last()))
	case looksIndexed(p.tokens, p.at):
		return p.refuseIndex()
	}
	p.take()
	switch {
	case t.kind == number:
		return p.number(t)
	case t.kind == variable:
		return p.variable(t)
	case t.kind == constant && isPi(t):
		return p.add(node{value: math.Pi, name: "π"})
	case t.kind == constant:
		return p.add(node{value: math.E, name: "e"})
	case t.kind == function:
		return p.call(t)
	case t.kind == word || t.kind == command:
		return p.refuseName(t)
	case t.opens():
		return p.enclosed(t, 1)[0]
	case t.is("|", leftBar):
		return p.applyTo(absolute, p.enclosed(t, 1)[0])
	case t.is("⌊"):
		return p.applyTo("floor", p.enclosed(t, 1)[0])
	case t.is("⌈"):
		return p.applyTo("ceil", p.enclosed(t, 1)[0])
	case t.is("√", "∛"):
		return p.radical(t)
	case t.is(fraction):
		return p.fraction(t)
	}
	return p.fail(t, "expected a number, a name or a bracket, found %q", p.between(t, t))
}

func (p *parser) number(t token) int {
	value, err := strconv.ParseFloat(t.text, 64)
	if err != nil {
		return p.fail(t, "%s is too large", t.text)
	}
	return p.add(node{value: value})
}

func (p *parser) variable(t token) int {
	next := p.next()
	if next.opens() && !t.name.bracketed() && functionOf(t, next, p.operations) != nil {
		return p.fail(t, "%s is both a variable and a function here; rename the variable, or write %s*(…)",
			t.text, t.text)
	}
	if t.bold && t.name.index == "" {
		return p.fail(t, "%s is a vector; "+termByTerm, t.text)
	}
	if axis := slices.IndexFunc(p.axes[:], t.name.same); axis >= 0 {
		return axis
	}
	return p.add(node{name: t.name.String(), parameter: true})
}

func closerOf(opening token) string {
	closers := map[string]string{"(": ")", "[": "]", "{": "}", "|": "|", leftBar: rightBar, "⌊": "⌋", "⌈": "⌉"}
	return closers[opening.text]
}

// enclosed reads up to so many arguments after an opening bracket, and the bracket that closes it.
func (p *parser) enclosed(opening token, most int) []int {
	before := p.tokens.at(p.at - 2)
	outer := p.inBars
	p.inBars = opening.is("|")
	arguments := []int{p.sum()}
	if p.accept(over) {
		arguments[0] = p.apply(divide, arguments[0], p.sum())
	}
	for len(arguments) < most && p.accept(",") {
		arguments = append(arguments, p.sum())
	}
	p.inBars = outer
	switch next := p.next(); {
	case next.is(closerOf(opening)):
		p.take()
	case next.kind == end:
		p.fail(opening, "this %q is never closed", opening.text)
	case next.closes():
		p.fail(next, "expected %q, found %q", closerOf(opening), next.text)
	case next.is(",") && before.kind == variable && (!p.last().isWhole() || !p.tokens[p.at+1].isWhole()):
		p.fail(before, "%s is no function that is known here; write out its formula", before.text)
	default:
		p.stray(next)
	}
	return arguments
}

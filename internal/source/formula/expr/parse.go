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

// Parse reads a formula as a surface. Its error is an [*Error].
func Parse(text string) (*Formula, error) { return parse(text, variables.axes) }

func parse(text string, chooseAxes func(variables) ([2]name, error)) (*Formula, error) {
	ts, err := read(text)
	if err != nil {
		return nil, err
	}
	h, err := readHead(ts)
	if err != nil {
		return nil, err
	}
	ops, typed := operations(), []rune(text)
	body := glossary{ts[h.length:], h.declared(), ops}.meanings()
	uses := slices.DeleteFunc(slices.Clone(body), func(t token) bool { return t.kind != variable })
	axes, axesErr := chooseAxes(variables{h, uses, typed})

	last := ts.at(len(ts) - 1).to
	all := slices.Concat(ts[:h.length], body, tokens{{kind: end, from: last, to: last}})
	p := &parser{
		in:         cursor{typed: typed, tokens: all, at: h.length},
		tree:       newTree(ops),
		axes:       axes,
		operations: ops,
		language:   h.language,
	}
	p.expression()
	// A misspelling or a stray bracket may be why the axes are unclear, so it is reported first.
	if err := cmp.Or(p.in.err, axesErr); err != nil {
		return nil, err
	}
	return &Formula{nodes: p.tree.nodes, axes: axes, head: h}, nil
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

// parser is the grammar, which descends by precedence. Each rule returns the index of its node.
type parser struct {
	in         cursor
	tree       tree
	axes       [2]name
	operations []*operation
	language   language
	// inBars says that the innermost bracket is a |, so that the next one closes it.
	inBars bool
}

// expression reads all that follows the head.
func (p *parser) expression() {
	top := p.sum()
	if top < 2 { // the root has to come last
		p.tree.applyTo(same, top)
	}
	if p.in.next().kind != end {
		p.in.stray(p.in.next())
	}
}

func (p *parser) sum() int {
	left := p.term()
	for p.in.accept(add, subtract) {
		operator := p.in.last().text
		left = p.tree.apply(operator, left, p.term())
	}
	return left
}

func (p *parser) term() int {
	first := p.in.next()
	left := p.signed()
	for {
		switch {
		case p.in.accept(multiply):
			left = p.tree.apply(multiply, left, p.signed())
		case p.in.accept(divide):
			under := p.in.next()
			dividend := p.in.between(first, p.in.tokens[p.in.at-2])
			left = p.tree.apply(divide, left, p.signed())
			if p.juxtaposed() {
				p.refuseDivision(dividend, under)
			}
		case p.juxtaposed():
			left = p.tree.apply(multiply, left, p.power())
		default:
			return left
		}
	}
}

// juxtaposed says that a factor follows with no sign, as in 2x.
func (p *parser) juxtaposed() bool {
	next := p.in.next()
	switch next.kind {
	case variable, constant, function, word, command:
		return true
	}
	return next.opens() || next.is("√", "∛", "⌊", "⌈", fraction, leftBar) || next.is("|") && !p.inBars
}

func (p *parser) signed() int {
	switch {
	case p.in.accept(add):
		return p.signed()
	case p.in.accept(subtract):
		return p.tree.applyTo(negate, p.signed())
	}
	return p.power()
}

func (p *parser) atom() int {
	t := p.in.next()
	switch {
	case t.kind == end && p.in.at == 0:
		return p.in.fail(t, "the formula is empty; try x^2 + y^2")
	case t.kind == end:
		return p.in.fail(t, "expected a number, a name or a bracket after %q", p.in.since(p.in.last()))
	case looksIndexed(p.in.tokens, p.in.at):
		return p.in.refuseIndex()
	}
	p.in.take()
	switch {
	case t.kind == number:
		return p.number(t)
	case t.kind == variable:
		return p.variable(t)
	case t.kind == constant && isPi(t):
		return p.tree.add(node{value: math.Pi, name: "π"})
	case t.kind == constant:
		return p.tree.add(node{value: math.E, name: "e"})
	case t.kind == function:
		return p.call(t)
	case t.kind == word || t.kind == command:
		return p.in.stop(unknownName(t, p.in.next(), p.operations))
	case t.opens():
		return p.enclosed(t, 1)[0]
	case t.is("|", leftBar):
		return p.tree.applyTo(absolute, p.enclosed(t, 1)[0])
	case t.is("⌊"):
		return p.tree.applyTo("floor", p.enclosed(t, 1)[0])
	case t.is("⌈"):
		return p.tree.applyTo("ceil", p.enclosed(t, 1)[0])
	case t.is("√", "∛"):
		return p.radical(t)
	case t.is(fraction):
		return p.fraction(t)
	}
	return p.in.fail(t, "expected a number, a name or a bracket, found %q", p.in.between(t, t))
}

func (p *parser) number(t token) int {
	value, err := strconv.ParseFloat(t.text, 64)
	if err != nil {
		return p.in.fail(t, "%s is too large", t.text)
	}
	return p.tree.add(node{value: value})
}

func (p *parser) variable(t token) int {
	next := p.in.next()
	if next.opens() && !t.name.bracketed() && functionOf(t, next, p.operations) != nil {
		return p.in.fail(t, "%s is both a variable and a function here; rename the variable, or write %s*(…)",
			t.text, t.text)
	}
	if t.bold && t.name.index == "" {
		return p.in.fail(t, "%s is a vector; "+termByTerm, t.text)
	}
	if axis := slices.IndexFunc(p.axes[:], t.name.same); axis >= 0 {
		return axis
	}
	return p.tree.add(node{name: t.name.String(), parameter: true})
}

func closerOf(opening token) string {
	closers := map[string]string{"(": ")", "[": "]", "{": "}", "|": "|", leftBar: rightBar, "⌊": "⌋", "⌈": "⌉"}
	return closers[opening.text]
}

// enclosed reads up to so many arguments after an opening bracket, and the bracket that closes it.
func (p *parser) enclosed(opening token, most int) []int {
	before := p.in.tokens.at(p.in.at - 2)
	outer := p.inBars
	p.inBars = opening.is("|")
	arguments := []int{p.sum()}
	if p.in.accept(over) {
		arguments[0] = p.tree.apply(divide, arguments[0], p.sum())
	}
	for len(arguments) < most && p.in.accept(",") {
		arguments = append(arguments, p.sum())
	}
	p.inBars = outer
	switch next := p.in.next(); {
	case next.is(closerOf(opening)):
		p.in.take()
	case next.kind == end:
		p.in.fail(opening, "this %q is never closed", opening.text)
	case next.closes():
		p.in.fail(next, "expected %q, found %q", closerOf(opening), next.text)
	case next.is(",") && before.kind == variable && (!p.in.last().isWhole() || !p.in.tokens[p.in.at+1].isWhole()):
		p.in.fail(before, "%s is no function that is known here; write out its formula", before.text)
	default:
		p.in.stray(next)
	}
	return arguments
}

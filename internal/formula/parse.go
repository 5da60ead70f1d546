package formula

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"errorscape/nn"
)

// maxLength bounds a formula's characters, and with them the time that its shader takes to compile.
const maxLength = 1000

// Parse reads a formula. Its error is an [*Error].
func Parse(text string) (*Formula, error) {
	if utf8.RuneCountInString(text) > maxLength {
		return nil, mistake(maxLength, "a formula may have at most %s characters", strconv.Itoa(maxLength))
	}
	tokens, err := tokenise(text)
	if err != nil {
		return nil, err
	}
	p := &parser{typed: []rune(text), tokens: tokens, operations: operations()}
	p.nodes, p.axes = []node{{varies: true}, {varies: true}}, [2]string{"x", "y"}
	p.skipHead()
	if top := p.sum(); top < 2 { // the root has to come last
		p.apply(same, top, top)
	}
	if next := p.next(); next.kind != end {
		p.stray(next)
	}
	if p.err != nil {
		return nil, p.err
	}
	return &p.Formula, nil
}

// parser descends by precedence. Each rule returns the index of its node.
type parser struct {
	Formula
	typed      []rune
	tokens     []token
	at         int
	operations []*operation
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
	p.err, p.at = cmp.Or(p.err, mistake(at.from, format, words...)), len(p.tokens)-1
	return 0
}

// since is what was typed from one token up to the last one taken.
func (p *parser) since(first token) string { return p.between(first, p.last()) }

func (p *parser) between(first, last token) string {
	return string(p.typed[first.from:max(first.from, last.to)])
}

func (p *parser) operation(name string) *operation {
	if i := slices.IndexFunc(p.operations, func(op *operation) bool { return slices.Contains(op.names, name) }); i >= 0 {
		return p.operations[i]
	}
	return nil
}

func (p *parser) add(n node) int {
	p.nodes = append(p.nodes, n)
	return len(p.nodes) - 1
}

// apply makes an operation's node. One of a single argument is given it twice.
func (p *parser) apply(name string, a, b int) int {
	return p.add(node{op: p.operation(name), a: a, b: b, varies: p.nodes[a].varies || p.nodes[b].varies})
}

// skipHead passes over "z =" or "f(x, y) =".
func (p *parser) skipHead() {
	equals := slices.IndexFunc(p.tokens, func(t token) bool { return t.is("=") })
	if equals < 1 || p.tokens[0].kind != name || axisOf(p.tokens[0].text) >= 0 {
		return
	}
	t := p.tokens
	if equals == 1 || equals == 6 && t[1].is("(") && axisOf(t[2].text) == 0 && t[3].is(",") && axisOf(t[4].text) == 1 && t[5].is(")") {
		p.at = equals + 1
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
			over := p.between(first, p.tokens[p.at-2])
			if left = p.apply(divide, left, p.signed()); p.juxtaposed() {
				p.refuseDivision(over, under)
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
	return next.kind == name || next.is("(", "[", "{", "√") || next.is("|") && !p.inBars
}

func (p *parser) signed() int {
	switch {
	case p.accept(add):
		return p.signed()
	case p.accept(subtract):
		operand := p.signed()
		return p.apply(negate, operand, operand)
	}
	return p.power()
}

func (p *parser) power() int {
	first := p.next()
	base := p.atom()
	if p.next().kind == raised {
		base = p.raise(base, p.number(p.take()))
	}
	if !p.accept("^", "**") {
		return base
	}
	caret, start := p.last(), p.next()
	exponent := p.signed()
	// NumPy and gnuplot leave no doubt about **, but ^ is often typed for a raised line of any length.
	signed, bracketed := start.is(add, subtract), start.is("(", "[", "{")
	if caret.is("^") && (signed && (p.juxtaposed() || p.next().is(multiply, divide)) || !bracketed && p.juxtaposed() && start.kind == number && p.nodes[base].name == "e") {
		p.refuseExponent(p.between(first, caret), start)
	}
	return p.raise(base, exponent)
}

func (p *parser) raise(base, exponent int) int {
	switch leaf := p.nodes[exponent]; {
	case p.nodes[base].name == "e":
		return p.apply(exponential, exponent, exponent)
	case leaf.op == nil && leaf.name == "" && leaf.value == 2:
		return p.apply(square, base, base)
	}
	return p.apply(power, base, exponent)
}

func (p *parser) atom() int {
	switch t := p.next(); {
	case t.kind == number:
		return p.number(p.take())
	case t.kind == name:
		return p.named(p.take())
	case p.accept("(", "[", "{"):
		return p.enclosed(t, 1)[0]
	case p.accept("|"):
		inner := p.enclosed(t, 1)[0]
		return p.apply(absolute, inner, inner)
	case p.accept("√"):
		inner := p.atom()
		if runsOn := p.juxtaposed() || p.next().kind == raised || p.next().is("^", "**"); runsOn && !p.last().is(")", "]", "}", "|") {
			p.fail(t, "it is not clear where the root ends; put its argument in brackets")
		}
		return p.apply(root, inner, inner)
	case t.kind == end && p.at == 0:
		return p.fail(t, "the formula is empty; try x^2 + y^2")
	case t.kind == end:
		return p.fail(t, "expected a number, a name or a bracket after %q", p.since(p.last()))
	default:
		return p.fail(t, "expected a number, a name or a bracket, found %q", p.between(t, t))
	}
}

func (p *parser) number(t token) int {
	value, err := strconv.ParseFloat(t.text, 64)
	if err != nil {
		return p.fail(t, "%s is too large", t.text)
	}
	return p.add(node{value: value})
}

// enclosed reads up to so many arguments after an opening bracket, and the bracket that closes it.
func (p *parser) enclosed(opening token, most int) []int {
	outer := p.inBars
	p.inBars = opening.is("|")
	arguments := []int{p.sum()}
	for len(arguments) < most && p.accept(",") {
		arguments = append(arguments, p.sum())
	}
	p.inBars = outer
	closing := string(")]}|"[strings.Index("([{|", opening.text)])
	switch next := p.next(); {
	case p.accept(closing):
	case next.kind == end:
		p.fail(opening, "this %q is never closed", opening.text)
	case next.is(")", "]", "}"):
		p.fail(next, "expected %q, found %q", closing, next.text)
	default:
		p.stray(next)
	}
	return arguments
}

// axisOf is 0 for a name of x, 1 for one of y, and else −1.
func axisOf(name string) int {
	return slices.IndexFunc([][]string{{"x", "w1", "w_1"}, {"y", "w2", "w_2"}}, func(names []string) bool {
		return slices.Contains(names, strings.ToLower(name))
	})
}

func (p *parser) named(t token) int {
	lower := strings.ToLower(t.text)
	switch axis, op := axisOf(lower), p.operation(lower); {
	case axis >= 0:
		if lower[0] == 'w' {
			p.axes = [2]string{"w1", "w2"}
		}
		return axis
	case lower == "e":
		return p.add(node{value: math.E, name: "e"})
	case lower == "pi" || lower == "π":
		return p.add(node{value: math.Pi, name: "π"})
	case lower == "σ" && p.next().is("("):
		return p.call(t, p.operation(nn.Sigmoid().Name))
	case op != nil:
		return p.call(t, op)
	case utf8.RuneCountInString(lower) == 1:
		return p.add(node{name: t.text, parameter: true})
	}
	return p.refuseName(t)
}

func (p *parser) call(t token, op *operation) int {
	exponent := -1 // as in sin²(x)
	if p.next().kind == raised || p.next().is("^", "**") && p.tokens[p.at+1].kind == number {
		p.accept("^", "**")
		if exponent = p.number(p.take()); p.nodes[exponent].value < 0 {
			return p.fail(t, "this may mean an inverse or a reciprocal; write the inverse's name, or 1/%s(…)", t.text)
		}
	}
	if !p.accept("(", "[", "{") {
		return p.fail(t, "%s needs brackets, as in %s(%s)", t.text, t.text, "x, y"[:3*op.arity-2])
	}
	arguments := p.enclosed(p.last(), maxLength)
	many := op.names[0] == "min" || op.names[0] == "max"
	if len(arguments) < op.arity || len(arguments) > op.arity && !many {
		return p.fail(t, "%s takes %s, and is given %s", t.text, []string{"one argument", "two arguments"}[op.arity-1], strconv.Itoa(len(arguments)))
	}
	result := p.apply(op.names[0], arguments[0], arguments[op.arity-1])
	for _, more := range arguments[op.arity:] {
		result = p.apply(op.names[0], result, more)
	}
	if exponent >= 0 {
		return p.raise(result, exponent)
	}
	return result
}

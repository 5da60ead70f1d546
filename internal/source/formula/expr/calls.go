package expr

import (
	"strconv"
	"strings"
)

// call reads what follows a function's name: any exponent, as in sin²(x), and its arguments.
func (p *parser) call(t token) int {
	op := functionOf(t, p.in.next(), p.operations)
	exponent := p.functionExponent(t)
	called := p.in.since(t)
	var arguments []int
	switch {
	case p.in.next().opens():
		arguments = p.arguments(t, called)
	case op.arity == 1 && (p.juxtaposed() || p.in.next().kind == number):
		arguments = []int{p.bareArgument(t, called)}
	default:
		example := []string{"x", "x, y"}[op.arity-1]
		return p.in.fail(t, "%s needs brackets, as in %s(%s)", t.text, t.text, example)
	}
	result := p.applyAll(t, op, arguments)
	if exponent >= 0 {
		return p.tree.raise(result, exponent)
	}
	return result
}

// functionExponent reads the power in sin²x, sin^2(x) or \sin^{2m}(x), or else is −1.
func (p *parser) functionExponent(t token) int {
	if !p.in.next().startsPower() {
		return -1
	}
	p.in.accept("^", "**")
	start := p.in.next()
	negative := start.is(subtract) || start.opens() && p.in.tokens[p.in.at+1].is(subtract)
	switch {
	case negative || start.kind == raised && start.text[0] == '-':
		return p.in.fail(t, "this may mean an inverse or a reciprocal; write the inverse's name, or 1/%s(…)", t.text)
	case start.kind == raised:
		return p.number(p.in.take())
	case start.kind == number && len(start.text) > 1 && !p.in.tokens[p.in.at+1].opens():
		return p.in.fail(start, "it is not clear where the exponent ends; put the argument of %s in brackets", t.text)
	case start.kind == number || start.is("{") || t.tex:
		return p.atom()
	}
	return p.in.fail(t, "%s needs brackets, as in %s(x)", t.text, t.text)
}

// arguments reads those in brackets. TeX's braces do not show, so \sin{x}^2 is as unclear as it looks.
func (p *parser) arguments(t token, called string) []int {
	opening := p.in.at
	arguments := p.enclosed(p.in.take(), maxLength)
	shown := p.in.tokens.partner(opening+1) == p.in.at-2 && !p.in.tokens[opening+1].is("{")
	if !t.tex || !p.in.tokens[opening].is("{") || shown {
		return arguments
	}
	if p.in.next().startsPower() || p.juxtaposed() && p.in.next().kind != function {
		p.refuseArgument(t, called, p.in.tokens[opening])
	}
	return arguments
}

// bareArgument reads one without brackets, as in sin x or \cos 2\pi x. It ends at a sign, a closing bracket or the
// next function. Whatever else follows may or may not belong to it, and is refused.
func (p *parser) bareArgument(t token, called string) int {
	start := p.in.next()
	argument := p.bareFactor(t, called, start)
	monomial := start.kind == number || start.kind == variable || start.kind == constant
	for monomial && !strings.EqualFold(t.text, root) && p.continuesArgument(argument) {
		argument = p.tree.apply(multiply, argument, p.bareFactor(t, called, start))
	}
	following := p.in.next()
	if following.is(multiply, divide) {
		following = p.in.tokens[p.in.at+1]
	} else if !p.juxtaposed() {
		return argument
	}
	if following.kind != function || start.kind == function {
		p.refuseArgument(t, called, start)
	}
	return argument
}

// bareFactor takes a power only where it is typeset, as sin x^2 is also typed for the square of the sine.
func (p *parser) bareFactor(t token, called string, start token) int {
	if t.tex || p.in.next().kind == constant {
		return p.power()
	}
	factor := p.atom()
	if p.in.next().kind == raised {
		return p.tree.raise(factor, p.number(p.in.take()))
	}
	if p.in.next().startsPower() {
		p.refuseArgument(t, called, start)
	}
	return factor
}

// continuesArgument says that the next letter is joined to the argument so far, as in 2x, xy or 3\pi x.
func (p *parser) continuesArgument(argument int) bool {
	last, next := p.in.last(), p.in.next()
	gap := string(p.in.typed[min(last.to, next.from):next.from])
	switch {
	case next.kind != variable && !isPi(next):
		return false
	case gap == "":
		return true
	case p.tree.nodes[argument].varies:
		return false
	}
	// Spaces beside pi or a command only part the names, while TeX's \, is there to part the factors.
	return isPi(last) || isPi(next) || (last.tex || next.tex) && strings.TrimSpace(gap) == ""
}

// methods reads PyTorch's calls on a value, as in x.pow(2).sin().
func (p *parser) methods(receiver int) int {
	for p.in.next().is(".") && p.in.tokens.at(p.in.at+2).is("(") {
		p.in.take()
		t := p.in.take()
		if t.kind != function {
			return p.in.stop(unknownName(t, p.in.next(), p.operations))
		}
		opening := p.in.take()
		arguments := []int{receiver}
		if !p.in.accept(")") {
			arguments = append(arguments, p.enclosed(opening, maxLength)...)
		}
		op := functionOf(t, opening, p.operations)
		if op.takesMany() && len(t.text) == len("max") { // x.max(0) is along a dimension
			return p.in.fail(t, "write %s(a, b) for the %simum of two numbers", t.text, t.text)
		}
		receiver = p.applyAll(t, op, arguments)
	}
	return receiver
}

func (p *parser) applyAll(t token, op *operation, arguments []int) int {
	if len(arguments) < op.arity || len(arguments) > op.arity && !op.takesMany() {
		takes := []string{"one argument", "two arguments"}[op.arity-1]
		return p.in.fail(t, "%s takes %s, and is given %s", t.text, takes, strconv.Itoa(len(arguments)))
	}
	result := p.tree.apply(op.names[0], arguments[0], arguments[op.arity-1])
	for _, more := range arguments[op.arity:] {
		result = p.tree.apply(op.names[0], result, more)
	}
	if base := baseOf(t); isDigits(base) && op.names[0] == naturalLog {
		t.text = base
		return p.tree.apply(divide, result, p.tree.applyTo(naturalLog, p.number(t)))
	}
	return result
}

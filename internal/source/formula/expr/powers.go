package expr

func (p *parser) power() int {
	first := p.next()
	base := p.methods(p.atom())
	if p.next().kind == raised {
		base = p.raise(base, p.number(p.take()))
	}
	if !p.accept("^", "**") {
		return base
	}
	caret, start := p.last(), p.next()
	exponent := p.exponent(first)
	if p.runsOn(base, caret, start) {
		p.refuseExponent(p.between(first, caret), start)
	}
	return p.raise(base, exponent)
}

// exponent reads what follows the caret of a power that begins at first.
func (p *parser) exponent(first token) int {
	ahead := p.tokens[p.at:]
	index := ahead.at(2) // of x^{(1)}
	if first.kind == variable && ahead[0].is("{") && ahead.at(1).is("(") && index.isWhole() && ahead.partner(0) == 4 {
		p.refuseReadings(first, p.between(first, ahead[4]), first.text+"_"+index.text, first.text+"^"+index.text)
	}
	dotted := p.typed[p.last().from] == '.'
	if (p.language == matlab || dotted) && p.powerFollowsOperand() {
		p.fail(first, "a^b^c is (a^b)^c in MATLAB, and a^(b^c) elsewhere; add the brackets")
	}
	return p.signed()
}

func (p *parser) powerFollowsOperand() bool {
	operand := p.at
	for p.tokens[operand].is(add, subtract) {
		operand++
	}
	if p.tokens[operand].kind == function {
		operand++
	}
	after := max(operand, p.tokens.partner(operand)) + 1
	return p.tokens.at(after).is("^")
}

// runsOn says that what follows an exponent may have been meant as part of it, as in e^-y/2, e^2x or e^xy.
func (p *parser) runsOn(base int, caret, start token) bool {
	last, next := p.last(), p.next()
	oneWord := last.piece && next.piece || last.kind == variable && last.name.numbered() && next.kind == variable
	switch {
	case oneWord && last.to == next.from:
		return true
	case !caret.is("^"): // NumPy and gnuplot leave no doubt about **, but ^ is typed for a raised line of any length
		return false
	case start.is(add, subtract):
		return p.juxtaposed() || next.is(multiply, divide)
	}
	return start.kind == number && p.nodes[base].isE() && p.juxtaposed()
}

func (p *parser) raise(base, exponent int) int {
	switch leaf := p.nodes[exponent]; {
	case p.nodes[base].isE():
		return p.applyTo(exponential, exponent)
	case leaf.op == nil && leaf.name == "" && leaf.value == 2:
		return p.applyTo(square, base)
	}
	return p.apply(power, base, exponent)
}

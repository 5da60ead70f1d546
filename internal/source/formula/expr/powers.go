package expr

func (p *parser) power() int {
	first := p.in.next()
	base := p.methods(p.atom())
	if p.in.next().kind == raised {
		base = p.tree.raise(base, p.number(p.in.take()))
	}
	if !p.in.accept("^", "**") {
		return base
	}
	caret, start := p.in.last(), p.in.next()
	exponent := p.exponent(first)
	if p.runsOn(base, caret, start) {
		p.refuseExponent(p.in.between(first, caret), start)
	}
	return p.tree.raise(base, exponent)
}

// exponent reads what follows the caret of a power that begins at first.
func (p *parser) exponent(first token) int {
	ahead := p.in.tokens[p.in.at:]
	index := ahead.at(2) // of x^{(1)}
	if first.kind == variable && ahead[0].is("{") && ahead.at(1).is("(") && index.isWhole() && ahead.partner(0) == 4 {
		p.in.refuseReadings(first, p.in.between(first, ahead[4]), first.text+"_"+index.text, first.text+"^"+index.text)
	}
	dotted := p.in.typed[p.in.last().from] == '.'
	if (p.language == matlab || dotted) && p.in.powerFollowsOperand() {
		p.in.fail(first, "a^b^c is (a^b)^c in MATLAB, and a^(b^c) elsewhere; add the brackets")
	}
	return p.signed()
}

// runsOn says that what follows an exponent may have been meant as part of it, as in e^-y/2, e^2x or e^xy.
func (p *parser) runsOn(base int, caret, start token) bool {
	last, next := p.in.last(), p.in.next()
	oneWord := last.piece && next.piece || last.kind == variable && last.name.numbered() && next.kind == variable
	switch {
	case oneWord && last.to == next.from:
		return true
	case !caret.is("^"): // NumPy and gnuplot leave no doubt about **, but ^ is typed for a raised line of any length
		return false
	case start.is(add, subtract):
		return p.juxtaposed() || next.is(multiply, divide)
	}
	return start.kind == number && p.tree.nodes[base].isE() && p.juxtaposed()
}

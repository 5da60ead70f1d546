package expr

// fraction reads the two arguments of \frac.
func (p *parser) fraction(t token) int {
	i := p.in.at - 2
	if p.in.tokens.at(i).is("{") { // Wikipedia puts each fraction in braces
		i--
	}
	before := p.in.tokens.at(i)
	mixed := before.isWhole() && !p.in.tokens.at(i-1).is("^")
	a := p.texArgument()
	b := p.texArgument()
	if mixed && p.tree.nodes[a].isWhole() && p.tree.nodes[b].isWhole() {
		return p.in.fail(t, `a fraction after %s may be added or multiplied; put + or \cdot before it`, before.text)
	}
	return p.tree.apply(divide, a, b)
}

// texArgument is a group in braces, or else one character, so that \frac12 is a half.
func (p *parser) texArgument() int {
	t := p.in.next()
	switch {
	case t.kind == number && len(t.text) > 1 && isDigits(t.text[:2]):
		return p.number(p.in.takeDigit())
	case t.kind == number && (len(t.text) == 1 || t.text[1:] == "."): // which is the sentence's full stop
		return p.atom()
	case t.is("{") || t.kind == variable || t.kind == constant || t.kind == word:
		return p.atom()
	}
	return p.in.fail(t, `\frac takes two groups in braces, as in \frac{x}{2}`)
}

// radical reads what follows √, ∛ or \sqrt, whose degree may come first, as in \sqrt[3]{x}.
func (p *parser) radical(sign token) int {
	degree := -1
	if sign.tex && p.in.accept("[") {
		degree = p.enclosed(p.in.last(), 1)[0]
	}
	inner := p.atom()
	bracketed := p.in.last().closes() || p.in.last().is("|", rightBar)
	if !bracketed && (p.juxtaposed() || p.in.next().startsPower()) {
		return p.in.fail(sign, "it is not clear where the root ends; put its argument in brackets")
	}
	switch {
	case degree >= 0:
		return p.tree.nthRoot(inner, degree)
	case sign.is("∛"):
		return p.tree.applyTo(cubeRoot, inner)
	}
	return p.tree.applyTo(root, inner)
}

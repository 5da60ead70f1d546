package expr

import "math"

// fraction reads the two arguments of \frac.
func (p *parser) fraction(t token) int {
	i := p.at - 2
	if p.tokens.at(i).is("{") { // Wikipedia puts each fraction in braces
		i--
	}
	before := p.tokens.at(i)
	mixed := before.isWhole() && !p.tokens.at(i-1).is("^")
	a := p.texArgument()
	b := p.texArgument()
	if mixed && p.nodes[a].isWhole() && p.nodes[b].isWhole() {
		return p.fail(t, `a fraction after %s may be added or multiplied; put + or \cdot before it`, before.text)
	}
	return p.apply(divide, a, b)
}

// texArgument is a group in braces, or else one character, so that \frac12 is a half.
func (p *parser) texArgument() int {
	t := p.next()
	switch {
	case t.kind == number && len(t.text) > 1 && isDigits(t.text[:2]):
		p.tokens[p.at].text = t.text[1:]
		p.tokens[p.at].from++
		t.text = t.text[:1]
		return p.number(t)
	case t.kind == number && (len(t.text) == 1 || t.text[1:] == "."): // which is the sentence's full stop
		return p.atom()
	case t.is("{") || t.kind == variable || t.kind == constant || t.kind == word:
		return p.atom()
	}
	return p.fail(t, `\frac takes two groups in braces, as in \frac{x}{2}`)
}

// radical reads what follows √, ∛ or \sqrt, whose degree may come first, as in \sqrt[3]{x}.
func (p *parser) radical(sign token) int {
	degree := -1
	if sign.tex && p.accept("[") {
		degree = p.enclosed(p.last(), 1)[0]
	}
	inner := p.atom()
	bracketed := p.last().closes() || p.last().is("|", rightBar)
	if !bracketed && (p.juxtaposed() || p.next().startsPower()) {
		return p.fail(sign, "it is not clear where the root ends; put its argument in brackets")
	}
	switch {
	case degree >= 0:
		return p.nthRoot(inner, degree)
	case sign.is("∛"):
		return p.applyTo(cubeRoot, inner)
	}
	return p.applyTo(root, inner)
}

// nthRoot is real for a negative number if the degree is odd, which a power of 1/n is not.
func (p *parser) nthRoot(of, degree int) int {
	n := p.nodes[degree]
	if n.isWhole() && n.value == 3 {
		return p.applyTo(cubeRoot, of)
	}
	if n.isWhole() && math.Mod(n.value, 2) == 1 {
		return p.apply(oddRoot, of, degree)
	}
	return p.apply(power, of, p.apply(divide, p.add(node{value: 1}), degree))
}

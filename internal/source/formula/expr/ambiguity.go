package expr

func (c *cursor) refuseReadings(at token, typed, one, other string) {
	c.fail(at, "%s can be read in two ways; write %s or %s", typed, one, other)
}

// refuseExponent shows both readings of e^-y/2. The exponent, which begins at start, has just been read.
func (p *parser) refuseExponent(base string, start token) {
	exponent, last, resume := p.in.since(start), p.in.last(), p.in.at
	for p.in.accept(multiply, divide) || p.juxtaposed() {
		p.signed()
	}
	if p.in.err != nil { // a later power is as unclear, but this one comes first
		p.in.backtrack(resume)
		p.in.accept(multiply, divide)
		p.atom()
	}
	rest := p.in.after(last)
	p.in.refuseReadings(start, base+exponent+rest, base+"("+exponent+rest+")", "("+base+"("+exponent+"))"+rest)
}

// refuseDivision shows both readings of 1/2x. The divisor, which begins at under, has just been read.
func (p *parser) refuseDivision(dividend string, under token) {
	divisor, last := p.in.since(under), p.in.last()
	for p.juxtaposed() {
		p.power()
	}
	rest := p.in.after(last)
	quotient := dividend + "/" + divisor
	p.in.refuseReadings(under, quotient+rest, "("+quotient+")"+rest, dividend+"/("+divisor+rest+")")
}

// refuseArgument shows both readings of sin x/2. The argument, which begins at start, has been read as far as is sure.
func (p *parser) refuseArgument(t token, called string, start token) {
	argument, last := p.in.since(start), p.in.last()
	if p.in.next().kind == raised {
		p.in.take()
	} else {
		p.in.accept(multiply, divide, "^", "**")
		p.signed()
	}
	rest := p.in.after(last)
	p.in.refuseReadings(t, p.in.since(t), called+"("+argument+rest+")", called+"("+argument+")"+rest)
}

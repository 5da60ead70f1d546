package nn

import "strings"

// Formula is mathematics for a reader. It is typed much as it is printed, with a little TeX:
//
//	a + b, a − b, a × b, a = b, a ← b   operators, which have a space on each side
//	−a, a b, a / b, f(a, b), |a|, √a    signs, products and the rest, as they look
//	a^2, e^{−z}, \frac{a}{b}            powers and fractions; braces group and do not show
//	\text{ before}                      words
//	√{a + b}                            a root of more than one symbol
//	$z, $1                              a place for a symbol or a number
//
// A single Latin letter is a variable, and several together are a function's name.
type Formula string

// Takes reports whether the formula has a place, such as 'z' for $z.
func (f Formula) Takes(place rune) bool { return strings.Contains(string(f), "$"+string(place)) }

// Equation is one line of an update rule.
type Equation struct {
	// Formula has $1, $2 and so on for the Numbers, and $L for whatever is descended.
	Formula Formula
	Numbers []float64
	// Gives is the number that the line works out.
	Gives Term
}

// Term names one of the numbers of an [Update].
type Term int

// The terms. Each is called after its field.
const (
	TermBefore Term = iota
	TermGradient
	TermDecayed
	TermOldVelocity
	TermNewVelocity
	TermUnbiasedVelocity
	TermOldSquare
	TermNewSquare
	TermUnbiasedSquare
	TermScale
	TermStep
	TermAfter
	TermNoise
	TermNoisy // the gradient with its noise
	TermSolved
)

// Value reads one term.
func (u Update) Value(term Term) float64 {
	return [...]float64{
		TermBefore:           u.Before,
		TermGradient:         u.Gradient,
		TermDecayed:          u.Decayed,
		TermOldVelocity:      u.Old.Velocity,
		TermNewVelocity:      u.New.Velocity,
		TermUnbiasedVelocity: u.Unbiased.Velocity,
		TermOldSquare:        u.Old.Square,
		TermNewSquare:        u.New.Square,
		TermUnbiasedSquare:   u.Unbiased.Square,
		TermScale:            u.Scale,
		TermStep:             u.Step,
		TermAfter:            u.After,
		TermNoise:            u.Noise,
		TermNoisy:            u.Gradient + u.Noise,
		TermSolved:           u.Solved,
	}[term]
}

// Rule writes out the step that follows so many, from the parameter before it to the parameter after it.
func (d Descent) Rule(taken int) []Equation {
	s := d.newStep()
	s.begin(taken)

	var r rule
	r.add(TermBefore, "𝜃")
	r.add(TermGradient, "g = ∇$L")
	if d.Noise != 0 {
		r.add(TermNoise, `n\text{, the noise}`)
		r.add(TermNoisy, "g ← g + n")
	}
	if s.coupledDecay != 0 {
		r.add(TermDecayed, "g ← g + $1 𝜃", s.coupledDecay)
	}
	s.method.explain(&s, &r)
	r.add(TermAfter, "𝜃 ← 𝜃 + Δ𝜃")
	return r
}

// rule collects equations.
type rule []Equation

func (r *rule) add(gives Term, formula Formula, numbers ...float64) {
	*r = append(*r, Equation{Formula: formula, Numbers: numbers, Gives: gives})
}

// velocity adds the old value of m, and then the formula for its new one.
func (r *rule) velocity(formula Formula, numbers ...float64) {
	r.add(TermOldVelocity, `m\text{ before}`)
	r.add(TermNewVelocity, formula, numbers...)
}

// square adds the old value of v, and then the formula for its new one.
func (r *rule) square(formula Formula, numbers ...float64) {
	r.add(TermOldSquare, `v\text{ before}`)
	r.add(TermNewSquare, formula, numbers...)
}

package vectorstep

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
)

// The first registers are views of the [nn.Vectors].
const (
	params = iota
	gradient
	noise
	velocities
	squares
	inputs // their number
)

// program is a rule as operations on registers, each of which has a value for every parameter.
type program struct {
	instructions []instruction
	// initial has the value with which each register is filled.
	initial []float64
}

type instruction struct {
	apply               func(result, left, right []float64)
	result, left, right int
}

// operand is a register, or else a number that all parameters share.
type operand struct {
	isRegister bool
	register   int
	number     float64
}

func inRegister(r int) operand { return operand{isRegister: true, register: r} }

func number(value float64) operand { return operand{number: value} }

func (p *program) registerOf(o operand) int {
	if o.isRegister {
		return o.register
	}
	p.initial = append(p.initial, o.number)
	return len(p.initial) - 1
}

// emit returns the folded number if both operands are numbers.
func (p *program) emit(apply func(result, left, right []float64), left, right operand, folded float64) operand {
	if !left.isRegister && !right.isRegister {
		return number(folded)
	}
	in := instruction{apply: apply, left: p.registerOf(left), right: p.registerOf(right)}
	in.result = p.registerOf(number(0))
	p.instructions = append(p.instructions, in)
	return inRegister(in.result)
}

func (p *program) add(a, b operand) operand { return p.emit(f64.Add, a, b, a.number+b.number) }

func (p *program) subtract(a, b operand) operand { return p.emit(f64.Sub, a, b, a.number-b.number) }

func (p *program) multiply(a, b operand) operand { return p.emit(f64.Mul, a, b, a.number*b.number) }

func (p *program) divide(a, b operand) operand {
	if a.isRegister && !b.isRegister {
		return p.multiply(a, number(1/b.number))
	}
	return p.emit(f64.Div, a, b, a.number/b.number)
}

func (p *program) root(a operand) operand {
	return p.emit(func(result, values, _ []float64) { f64.Sqrt(result, values) }, a, a, math.Sqrt(a.number))
}

// store has the last instruction write a value to one of the inputs, and reports false if it is not that one's result.
func (p *program) store(value operand, input int) bool {
	last := slices.IndexFunc(p.instructions, func(in instruction) bool { return inRegister(in.result) == value })
	if last < 0 || last != len(p.instructions)-1 || value.register < inputs {
		return false
	}
	p.instructions[last].result = input
	return true
}

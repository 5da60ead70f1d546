package vectorstep

import (
	"math"
	"strconv"
	"strings"

	"errorscape/nn"
)

// compiler reads the part of [nn.Formula] that the rules of first order use.
type compiler struct {
	program
	// names has what each symbol stands for at this point in the rule.
	names map[string]operand
	// tokens is what is left of the equation, and numbers has its $1, $2 and so on.
	tokens  []string
	numbers []float64
	failed  bool
}

// compile reports false of a rule that it cannot read.
func compile(rule []nn.Equation) (_ *program, ok bool) {
	c := &compiler{program: program{initial: make([]float64, inputs)}}
	c.names = map[string]operand{
		"𝜃": inRegister(params), "g": inRegister(gradient), "n": inRegister(noise),
		"m": inRegister(velocities), "v": inRegister(squares),
	}
	for _, equation := range rule {
		switch equation.Gives {
		case nn.TermBefore, nn.TermGradient, nn.TermNoise, nn.TermOldVelocity, nn.TermOldSquare: // which are given
		case nn.TermNewVelocity:
			c.assignInput(equation, velocities)
		case nn.TermNewSquare:
			c.assignInput(equation, squares)
		case nn.TermAfter:
			c.assignInput(equation, params)
		default:
			name, value := c.equation(equation)
			c.names[name] = value
		}
	}
	return &c.program, !c.failed
}

func (c *compiler) assignInput(e nn.Equation, input int) {
	name, value := c.equation(e)
	c.require(c.names[name] == inRegister(input) && c.store(value, input))
}

func (c *compiler) equation(e nn.Equation) (name string, value operand) {
	spaced := string(e.Formula)
	for _, sign := range []string{"−", "×", "^", "√", "(", ")"} {
		spaced = strings.ReplaceAll(spaced, sign, " "+sign+" ")
	}
	c.tokens, c.numbers = strings.Fields(spaced), e.Numbers
	name = c.next()
	c.require(c.accept("=") || c.accept("←"))
	value = c.sum()
	c.require(len(c.tokens) == 0)
	return name, value
}

func (c *compiler) sum() operand {
	value := c.product()
	for {
		switch {
		case c.accept("+"):
			value = c.add(value, c.product())
		case c.accept("−"):
			value = c.subtract(value, c.product())
		default:
			return value
		}
	}
}

func (c *compiler) product() operand {
	value := c.factor()
	for {
		switch next := c.peek(); {
		case next == "", next == "+", next == "−", next == ")":
			return value
		case c.accept("/"):
			value = c.divide(value, c.factor())
		default:
			c.accept("×")
			value = c.multiply(value, c.factor())
		}
	}
}

func (c *compiler) factor() operand {
	switch {
	case c.accept("−"):
		return c.multiply(number(-1), c.factor())
	case c.accept("√"):
		return c.root(c.atom())
	}
	base := c.atom()
	if !c.accept("^") {
		return base
	}
	exponent := c.atom()
	if exponent == number(2) {
		return c.multiply(base, base)
	}
	c.require(!base.isRegister && !exponent.isRegister)
	return number(math.Pow(base.number, exponent.number))
}

func (c *compiler) atom() operand {
	if c.accept("(") {
		value := c.sum()
		c.require(c.accept(")"))
		return value
	}
	token := c.next()
	if value, found := c.names[token]; found {
		return value
	}
	digits, isPlace := strings.CutPrefix(token, "$")
	whole, err := strconv.Atoi(digits)
	c.require(err == nil)
	if isPlace && err == nil {
		return number(c.numbers[whole-1])
	}
	return number(float64(whole))
}

// peek is empty at the end.
func (c *compiler) peek() string {
	if len(c.tokens) == 0 {
		return ""
	}
	return c.tokens[0]
}

func (c *compiler) next() string {
	token := c.peek()
	c.tokens = c.tokens[min(len(c.tokens), 1):]
	return token
}

// accept takes the next token if it is this one.
func (c *compiler) accept(token string) bool {
	if c.peek() != token {
		return false
	}
	c.next()
	return true
}

func (c *compiler) require(holds bool) { c.failed = c.failed || !holds }

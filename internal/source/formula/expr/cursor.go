package expr

import "cmp"

// cursor is a place among a formula's tokens, the last of which is an end token.
type cursor struct {
	typed  []rune
	tokens tokens
	at     int
	// After the first error there are no more tokens, so every rule of the grammar soon returns.
	err error
}

func (c *cursor) next() token { return c.tokens[c.at] }

func (c *cursor) last() token { return c.tokens[max(c.at-1, 0)] }

func (c *cursor) take() token {
	t := c.next()
	c.at = min(c.at+1, len(c.tokens)-1)
	return t
}

// takeDigit splits the first digit off the number that comes next.
func (c *cursor) takeDigit() token {
	digit, rest := c.next(), &c.tokens[c.at]
	digit.text = digit.text[:1]
	rest.text = rest.text[1:]
	rest.from++
	return digit
}

// accept takes the next token if it is one of the symbols.
func (c *cursor) accept(symbols ...string) bool {
	found := c.next().is(symbols...)
	if found {
		c.take()
	}
	return found
}

// fail records a mistake, unless there is one already. It returns a node's index for a rule to return.
func (c *cursor) fail(at token, format string, words ...string) int {
	return c.stop(mistake(at.from, format, words...))
}

func (c *cursor) stop(err error) int {
	c.err = cmp.Or(c.err, err)
	c.at = len(c.tokens) - 1
	return 0
}

// backtrack forgets any mistake, and returns to an earlier place.
func (c *cursor) backtrack(to int) {
	c.err = nil
	c.at = to
}

// since is what was typed from one token up to the last one taken.
func (c *cursor) since(first token) string { return c.between(first, c.last()) }

func (c *cursor) between(first, last token) string {
	return string(c.typed[first.from:max(first.from, last.to)])
}

// powerFollowsOperand says that a second caret comes after the next operand, as in the b^c of a^b^c.
func (c *cursor) powerFollowsOperand() bool {
	operand := c.at
	for c.tokens[operand].is(add, subtract) {
		operand++
	}
	if c.tokens[operand].kind == function {
		operand++
	}
	after := max(operand, c.tokens.partner(operand)) + 1
	return c.tokens.at(after).is("^")
}

// after is what was typed after one token, up to the last one taken.
func (c *cursor) after(t token) string { return string(c.typed[t.to:max(t.to, c.last().to)]) }

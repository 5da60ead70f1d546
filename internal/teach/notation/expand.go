package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"errorscape/nn"
)

// Arguments has what goes into each place of a formula: 'z' for $z, '1' for $1.
type Arguments map[rune]Node

// Expand reads one of nn's formulas and fills in its places. As a writer would, it brackets a negative number
// that follows a sign and an argument that is raised to a power, and it leaves out a factor of 1.
func Expand(formula nn.Formula, arguments Arguments) Node {
	e := expander{rest: string(formula), arguments: arguments}
	return simplified(e.row(""))
}

// IsOperand reports whether a formula has a place beside an operator, where a sum would need brackets.
func IsOperand(formula nn.Formula, place rune) bool {
	name := "$" + string(place)
	parts := strings.Split("("+string(formula)+")", name)
	for i, after := range parts[1:] {
		before := parts[i]
		opens := strings.HasSuffix(before, "(") || strings.HasSuffix(before, "{") || strings.HasSuffix(before, ", ")
		closes := strings.IndexAny(after, ")},") == 0
		if !opens || !closes {
			return true
		}
	}
	return false
}

// Operand is a node that can follow an operator: a negative number is put in parentheses.
func Operand(node Node) Node {
	if number, ok := node.(Number); ok && number.Value < 0 {
		return Group{node}
	}
	return node
}

const (
	thinSpace = Word("\u2009")
	comma     = Word(", ")
)

// expander is a recursive descent through a formula.
type expander struct {
	rest      string
	arguments Arguments
}

func (e *expander) accept(prefix string) (found bool) {
	e.rest, found = strings.CutPrefix(e.rest, prefix)
	return found
}

// row reads up to and past a closing bracket, or to the end.
func (e *expander) row(closing string) (row Row) {
	for e.rest != "" && (closing == "" || !e.accept(closing)) {
		separator := e.separator()
		switch {
		case separator == thinSpace && endsWithFactorOfOne(row):
			row = row[:len(row)-1]
		case separator != nil:
			row = append(row, separator)
		case len(row) == 0 || row[len(row)-1] == comma:
			row = append(row, e.power())
		default:
			row = append(row, Operand(e.power()))
		}
	}
	return row
}

// endsWithFactorOfOne is false for the 1 of 2×1, whose sign would be left hanging.
func endsWithFactorOfOne(row Row) bool {
	last := len(row) - 1
	return last >= 0 && row[last] == Word("1") && (last == 0 || row[last-1] != Word("×"))
}

// separator reads an operator or a space, and is nil if neither comes next.
func (e *expander) separator() Node {
	for _, operator := range []Operator{Equals, Becomes, Plus, Minus, Times} {
		if e.accept(" " + string(operator) + " ") {
			return operator
		}
	}
	switch {
	case e.accept(" / "):
		return thinSpace + "/" + thinSpace
	case e.accept(string(comma)):
		return comma
	case e.accept(" "):
		return thinSpace
	}
	return nil
}

func (e *expander) power() Node {
	isPlace := strings.HasPrefix(e.rest, "$")
	base := e.atom()
	if !e.accept("^") {
		return base
	}
	switch base.(type) {
	case Word, Group:
	default:
		if isPlace {
			base = Group{base}
		}
	}
	return Script{Base: base, Sup: e.atom()}
}

func (e *expander) atom() Node {
	switch {
	case e.accept("("):
		return Group(e.row(")"))
	case e.accept("{"):
		return simplified(e.row("}"))
	case e.accept("√"):
		return Root{Of: e.atom()}
	case e.accept(`\frac`):
		over := e.atom()
		return Fraction{Over: over, Under: e.atom()}
	case e.accept(`\text{`):
		var words string
		words, e.rest, _ = strings.Cut(e.rest, "}")
		return Word(words)
	case e.accept("$"):
		place, size := utf8.DecodeRuneInString(e.rest)
		e.rest = e.rest[size:]
		if argument, given := e.arguments[place]; given {
			return argument
		}
		return Word("$" + string(place))
	}
	return e.symbol()
}

// symbol reads a number, a name, a variable with any accent, or else one character.
func (e *expander) symbol() Node {
	first, size := utf8.DecodeRuneInString(e.rest)
	run := func(belongs func(rune) bool) string {
		rest := strings.TrimLeftFunc(e.rest[size:], belongs)
		text := e.rest[:len(e.rest)-len(rest)]
		e.rest = rest
		return text
	}
	switch {
	case isDigit(first):
		return Word(run(isDigit))
	case !isLatin(first):
		return Word(run(isAccent))
	case strings.IndexFunc(e.rest[size:], isLatin) == 0:
		return Word(run(isLatin))
	}
	return Letter(run(isAccent))
}

func isDigit(r rune) bool  { return r == '.' || unicode.IsDigit(r) }
func isLatin(r rune) bool  { return r < unicode.MaxASCII && unicode.IsLetter(r) }
func isAccent(r rune) bool { return unicode.Is(unicode.Mn, r) }

// simplified unwraps a row of one node.
func simplified(row Row) Node {
	if len(row) == 1 {
		return row[0]
	}
	return row
}

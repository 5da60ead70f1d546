// Package notation is mathematics as a small tree, which is typeset on screen
// and printed as text or as TeX.
package notation

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"errorscape/internal/teach/quantity"
)

// Node is one of the types below, or of those in authored.go.
type Node interface{ node() }

type (
	// Word is upright text: a function's name or punctuation.
	Word string
	// Remark is a user's words, in parentheses after a value.
	Remark string
	// Letter is a variable, set in italics.
	Letter string
	// Operator has space around it, and a long line may break before it.
	Operator string
	// Number is an exact value, rounded only when it is written. It may know which quantity it is.
	Number struct {
		Value float64
		Of    quantity.Quantity
		// Decimals, if it is more than the style gives, is how many the number needs to make its point.
		Decimals int
		// OwnDecimals keeps the style from giving it more.
		OwnDecimals bool
	}
	// Percent is a fraction that is written as a percentage.
	Percent float64
	// Row is nodes side by side.
	Row []Node
	// Group is nodes in parentheses.
	Group []Node
	// Script is a base with a subscript, a superscript or both.
	Script struct{ Base, Sub, Sup Node }
	// Fraction is one node over another.
	Fraction struct{ Over, Under Node }
	// Root is a square root.
	Root struct{ Of Node }
	// Matrix is cells in brackets, with an optional label beside each row.
	Matrix struct {
		Cells  [][]Node
		Labels []string
	}
)

func (Word) node()     {}
func (Remark) node()   {}
func (Letter) node()   {}
func (Operator) node() {}
func (Number) node()   {}
func (Percent) node()  {}
func (Row) node()      {}
func (Group) node()    {}
func (Script) node()   {}
func (Fraction) node() {}
func (Root) node()     {}
func (Matrix) node()   {}

// The usual operators.
const (
	Equals   = Operator("=")
	Becomes  = Operator("←")
	Plus     = Operator("+")
	Minus    = Operator("−")
	Times    = Operator("×")
	Dot      = Operator("·")
	Hadamard = Operator("⊙")
)

// Blank is room for a number that the reader is to work out.
const Blank = Word("______")

// Index is a count from 1 for a script, given a count from 0.
func Index(i int) Word { return Word(strconv.Itoa(i + 1)) }

// Numbers lists the numbers in a node, in reading order.
func Numbers(node Node) (numbers []Number) {
	Rewrite(node, func(part Node) Node {
		if number, ok := part.(Number); ok {
			numbers = append(numbers, number)
		}
		return part
	})
	return numbers
}

// Rewrite copies a tree, and passes each node through change before it goes on to that node's parts.
func Rewrite(node Node, change func(Node) Node) Node {
	each := func(parts []Node) []Node {
		changed := make([]Node, len(parts))
		for i, part := range parts {
			changed[i] = Rewrite(part, change)
		}
		return changed
	}
	switch node := change(node).(type) {
	case Row:
		return Row(each(node))
	case Group:
		return Group(each(node))
	case Script:
		return Script{Rewrite(node.Base, change), Rewrite(node.Sub, change), Rewrite(node.Sup, change)}
	case Fraction:
		return Fraction{Rewrite(node.Over, change), Rewrite(node.Under, change)}
	case Root:
		return Root{Rewrite(node.Of, change)}
	case Accent:
		return Accent{node.Mark, Rewrite(node.Base, change)}
	case Fenced:
		return Fenced{node.Open, node.Close, Rewrite(node.Inner, change)}
	case Matrix:
		cells := make([][]Node, len(node.Cells))
		for r, row := range node.Cells {
			cells[r] = each(row)
		}
		return Matrix{cells, node.Labels}
	default:
		return node
	}
}

// AsRow is a row as it is, and any other node in a row of its own.
func AsRow(node Node) Row {
	if row, ok := node.(Row); ok {
		return row
	}
	return Row{node}
}

// Pieces cuts a row before each operator, which is where a long line may break.
func (r Row) Pieces() (pieces []Row) {
	for i, node := range r {
		if isOperator(node) || i == 0 {
			pieces = append(pieces, nil)
		}
		pieces[len(pieces)-1] = append(pieces[len(pieces)-1], node)
	}
	return pieces
}

func isOperator(node Node) bool {
	_, is := node.(Operator)
	return is
}

// Starts reports whether a row begins with an operator.
func (r Row) Starts(operator Operator) bool {
	first, _ := r[0].(Operator)
	return first == operator
}

// Label sets a user's text: one letter with optional digits, such as w1, as a
// variable with a subscript, and anything else as it is.
func Label(text string) Node {
	first, size := utf8.DecodeRuneInString(text)
	digits := text[size:]
	switch {
	case !unicode.IsLetter(first) || strings.Trim(digits, "0123456789") != "":
		return Word(text)
	case digits == "":
		return Letter(text)
	}
	return Script{Base: Letter(first), Sub: Word(digits)}
}

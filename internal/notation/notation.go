// Package notation is mathematics as a small tree, which one writer typesets
// on screen and another prints as text.
package notation

import (
	"regexp"
	"strconv"
)

// Node is one of the types below.
type Node interface{ node() }

type (
	// Word is upright text: a function's name, punctuation, or a user's label.
	Word string
	// Letter is a variable, set in italics.
	Letter string
	// Operator has space around it, and a long line may break before it.
	Operator string
	// Number is an exact value, rounded only when it is written.
	Number float64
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
	// Matrix is cells in brackets, with an optional label beside each row.
	Matrix struct {
		Cells  [][]Node
		Labels []string
	}
)

func (Word) node()     {}
func (Letter) node()   {}
func (Operator) node() {}
func (Number) node()   {}
func (Percent) node()  {}
func (Row) node()      {}
func (Group) node()    {}
func (Script) node()   {}
func (Fraction) node() {}
func (Matrix) node()   {}

// The usual operators.
const (
	Equals   = Operator("=")
	Plus     = Operator("+")
	Minus    = Operator("−")
	Times    = Operator("×")
	Dot      = Operator("·")
	Hadamard = Operator("⊙")
)

// Index is a count from 1 for a script, given a count from 0.
func Index(i int) Word { return Word(strconv.Itoa(i + 1)) }

// OfLayer marks a symbol as belonging to a layer, as in W⁽¹⁾. Sub may be nil.
func OfLayer(symbol Letter, layer int, sub Node) Script {
	return Script{Base: symbol, Sub: sub, Sup: "(" + Index(layer) + ")"}
}

// Label sets a user's text: one letter with optional digits, such as w1, as a
// variable with a subscript, and anything else as it is.
func Label(text string) Node {
	match := regexp.MustCompile(`^(\pL)(\d*)$`).FindStringSubmatch(text)
	switch {
	case match == nil:
		return Word(text)
	case match[2] == "":
		return Letter(text)
	}
	return Script{Base: Letter(match[1]), Sub: Word(match[2])}
}

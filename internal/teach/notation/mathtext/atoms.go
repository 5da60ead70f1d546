package mathtext

import "errorscape/internal/teach/notation"

// thin is TeX's \, in ems.
const thin = notation.Space(1.0 / 6)

// atom is a symbol or a group, with its scripts.
type atom struct {
	node  notation.Node
	class notation.Class
	// end is the offset in the source at which it ends.
	end int
}

func (a atom) isSpace() bool {
	_, is := a.node.(notation.Space)
	return is
}

// spaced joins atoms with the spaces that TeX gives their classes. It also returns the offsets in the source at which
// a line may break, which are after the operators.
func spaced(atoms []atom) (row notation.Row, breaks []int) {
	row = notation.Row{}
	before := notation.Opening
	for i, a := range atoms {
		if a.isSpace() {
			row = append(row, a.node)
			continue
		}
		afterOperand := before == notation.Ordinary || before == notation.Variable || before == notation.Closing
		if a.class == notation.Binary && !afterOperand { // a sign
			a.class = notation.Ordinary
		}
		isOperator := a.class == notation.Binary || a.class == notation.Relation
		isOperand := a.class == notation.Ordinary || a.class == notation.Variable || a.class == notation.Large
		if before == notation.Punctuation || before == notation.Large && isOperand ||
			afterOperand && a.class == notation.Large {
			row = append(row, thin)
		}
		before = a.class
		sign, isBare := a.node.(notation.Word)
		switch {
		case isOperator && isBare:
			row = withOperator(row, notation.Operator(sign))
			if i+1 < len(atoms) && atoms[i+1].class != notation.Relation {
				breaks = append(breaks, a.end)
			}
		case isOperator:
			row = append(row, thin, a.node, thin)
		default:
			row = append(row, a.node)
		}
	}
	return row, breaks
}

// withOperator adds an operator, which joins any just before it, as in ":=".
func withOperator(row notation.Row, operator notation.Operator) notation.Row {
	if len(row) > 0 {
		if last, follows := row[len(row)-1].(notation.Operator); follows {
			return append(row[:len(row)-1], last+operator)
		}
	}
	return append(row, operator)
}

// simplified unwraps a row of one node, and makes one word of a row of words.
func simplified(row notation.Row) notation.Node {
	if len(row) == 1 {
		return row[0]
	}
	var whole notation.Word
	for _, node := range row {
		word, isWord := node.(notation.Word)
		if !isWord {
			return row
		}
		whole += word
	}
	return whole
}

package lesson

import (
	"slices"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

// Question is a step for the reader to work out: its formula, and a blank for each result. Its only numbers are
// the inputs, the targets, the rate, the momentum and, in the opening cycle, the parameters and steps that it
// starts from.
func (l *Lesson) Question(index int, sheet *quantity.Sheet, opening bool) Step {
	step := l.write(index, sheet, medium{asking: true})
	step.Remark = ""
	if step.Result != nil { // any other step states the givens
		step.Numbers = nil
	}
	isGiven := func(q quantity.Quantity) bool {
		if q.Kind == quantity.Parameter || q.Kind == quantity.Step {
			return opening && !q.After
		}
		return q.Given() || q.Kind == quantity.Momentum
	}
	step.Numbers = blanked(step.Numbers, isGiven)
	step.Result = blanked(step.Result, func(quantity.Quantity) bool { return false })
	for i, row := range step.Result {
		step.Result[i] = slices.DeleteFunc(row, isRemark) // which may put the result in words
	}
	return step
}

func isRemark(node n.Node) bool {
	_, is := node.(n.Remark)
	return is
}

// blanked has a blank for each number that is not to be kept.
func blanked(rows []n.Row, keep func(quantity.Quantity) bool) (blanks []n.Row) {
	blank := func(node n.Node) n.Node {
		switch node := node.(type) {
		case n.Percent:
			return n.Blank
		case n.Number:
			if !keep(node.Of) {
				return n.Blank
			}
		}
		return node
	}
	for _, row := range rows {
		blanks = append(blanks, n.Rewrite(row, blank).(n.Row))
	}
	return blanks
}

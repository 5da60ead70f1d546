package notation

import "slices"

// Limits is the most that is written of a matrix or a sum. Each is at least 3.
type Limits struct {
	Rows, Columns, Terms int
}

// The dots that stand for what is left out.
const (
	DotsAcross   = Word("⋯")
	DotsDown     = Word("⋮")
	DotsDiagonal = Word("⋱")
)

// Gap stands, among the indices of [Shown], for all that are left out.
const Gap = -1

// Shown picks at most so many of count items: the first few, a [Gap], and the last.
func Shown(count, most int) (indices []int) {
	for i := range min(count, most) {
		indices = append(indices, i)
	}
	if count > most {
		indices[most-2] = Gap
		indices[most-1] = count - 1
	}
	return indices
}

// Elide puts dots for the middle of each matrix and sum that is past the limits.
func (l Limits) Elide(equations []Row) (elided []Row) {
	for _, equation := range equations {
		elided = append(elided, Rewrite(equation, func(node Node) Node {
			switch node := node.(type) {
			case Matrix:
				return l.matrix(node)
			case Row:
				return l.sums(node)
			case Group:
				return Group(l.sums(Row(node)))
			}
			return node
		}).(Row))
	}
	return elided
}

func (l Limits) matrix(m Matrix) (elided Matrix) {
	for _, r := range Shown(len(m.Cells), l.Rows) {
		var row []Node
		for _, c := range Shown(len(m.Cells[0]), l.Columns) {
			switch {
			case r == Gap && c == Gap:
				row = append(row, DotsDiagonal)
			case r == Gap:
				row = append(row, DotsDown)
			case c == Gap:
				row = append(row, DotsAcross)
			default:
				row = append(row, m.Cells[r][c])
			}
		}
		elided.Cells = append(elided.Cells, row)
		if m.Labels != nil {
			elided.Labels = append(elided.Labels, "")
			if r != Gap {
				elided.Labels[len(elided.Labels)-1] = m.Labels[r]
			}
		}
	}
	return elided
}

// ElideProducts puts dots for the middle of each side of an equation that has more than so many factors with a [Dot]
// between them. The last two stay, and at most the first three.
func ElideProducts(equations []Row, most int) (elided []Row) {
	for _, equation := range equations {
		var row Row
		var factors []Row
		endSide := func() {
			if len(factors) > most {
				factors = slices.Concat(factors[:min(most-3, 3)], []Row{{Dot, DotsAcross}}, factors[len(factors)-2:])
			}
			row = append(row, slices.Concat(factors...)...)
			factors = nil
		}
		for _, piece := range equation.Pieces() {
			if !piece.Starts(Dot) {
				endSide()
			}
			factors = append(factors, piece)
		}
		endSide()
		elided = append(elided, row)
	}
	return elided
}

// sums shortens each side of an equation.
func (l Limits) sums(row Row) (elided Row) {
	if len(row) < 2*l.Terms {
		return row
	}
	var terms []Row
	endSide := func() {
		for _, i := range Shown(len(terms), l.Terms) {
			if i == Gap {
				elided = append(elided, Plus, DotsAcross)
			} else {
				elided = append(elided, terms[i]...)
			}
		}
		terms = nil
	}
	for _, piece := range row.Pieces() {
		if piece.Starts(Equals) {
			endSide()
		}
		if len(terms) == 0 || piece.Starts(Plus) || piece.Starts(Minus) {
			terms = append(terms, nil)
		}
		terms[len(terms)-1] = slices.Concat(terms[len(terms)-1], piece)
	}
	endSide()
	return elided
}

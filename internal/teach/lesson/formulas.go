package lesson

import (
	"math"
	"slices"

	n "errorscape/internal/teach/notation"
)

const (
	one      = n.Word("1")
	two      = n.Word("2")
	negative = n.Word("−")
	prime    = n.Word("′")
	space    = n.Word(" ")
	sigma    = n.Word("Σ ")
)

func lines(rows ...n.Row) []n.Row { return rows }

// equation joins its sides with equals signs, and opens up those that are rows
// so that a long line can break inside them.
func equation(sides ...n.Node) n.Row { return join(n.Equals, sides...) }

func join(operator n.Operator, parts ...n.Node) (row n.Row) {
	for i, part := range parts {
		if i > 0 {
			row = append(row, operator)
		}
		row = append(row, n.AsRow(part)...)
	}
	return row
}

// signedSum writes 3 − 2 where a plain sum would have 3 + −2.
func signedSum(first n.Node, rest ...n.Number) n.Row {
	row := join(n.Plus, first)
	for _, term := range rest {
		operator := n.Plus
		if term.Value < 0 {
			operator = n.Minus
		}
		term.Value = math.Abs(term.Value)
		row = append(row, operator, term)
	}
	return row
}

// asFactor brackets a sum.
func asFactor(node n.Node) n.Node {
	isSign := func(part n.Node) bool { return part == n.Plus || part == n.Minus }
	if row, ok := node.(n.Row); ok && slices.ContainsFunc(row, isSign) {
		return n.Group{node}
	}
	return node
}

func squared(parts ...n.Node) n.Script {
	if group, isGroup := parts[0].(n.Group); isGroup && len(parts) == 1 {
		parts = group
	}
	return n.Script{Base: n.Group(parts), Sup: two}
}

func exponential(power n.Node) n.Script { return n.Script{Base: n.Letter("e"), Sup: power} }

func factors(a, b n.Node) n.Row { return n.Row{n.Group{a}, n.Group{b}} }

func call(name, argument n.Node) n.Row { return n.Row{name, n.Group{argument}} }

func transposed(node n.Node) n.Script {
	if _, scripted := node.(n.Script); scripted {
		node = n.Group{node}
	}
	return n.Script{Base: node, Sup: n.Word("T")}
}

func derivative(of, by n.Node) n.Fraction {
	return n.Fraction{Over: n.Row{n.Word("∂"), of}, Under: n.Row{n.Word("∂"), by}}
}

// matrix is just the entry if there is only one.
func matrix(rows, columns int, entry func(row, column int) n.Node, labels ...string) n.Node {
	if rows*columns == 1 {
		if len(labels) == 1 {
			return n.Row{entry(0, 0), n.Remark(labels[0])}
		}
		return entry(0, 0)
	}
	m := n.Matrix{Cells: make([][]n.Node, rows)}
	for r := range rows {
		for c := range columns {
			m.Cells[r] = append(m.Cells[r], entry(r, c))
		}
	}
	if len(labels) == rows {
		m.Labels = labels
	}
	return m
}

func column(count int, entry func(i int) n.Node, labels ...string) n.Node {
	return matrix(count, 1, func(i, _ int) n.Node { return entry(i) }, labels...)
}

func each(count int, entry func(i int) n.Node) []n.Node {
	entries := make([]n.Node, count)
	for i := range entries {
		entries[i] = entry(i)
	}
	return entries
}

package expr

import (
	"slices"
	"strconv"
	"strings"

	n "errorscape/internal/teach/notation"
)

// binding is how tightly a typeset part holds together.
type binding int

const (
	summed binding = iota
	negated
	stacked // a fraction
	multiplied
	powered
	whole
)

// Notation is the formula as it was understood, with only the brackets that it needs.
func (f *Formula) Notation() n.Row {
	row, _ := f.set(len(f.nodes)-1, false)
	return row
}

// Symbols is the names of x, y and the height, which is z unless a variable is.
func (f *Formula) Symbols() [3]n.Node {
	if f.curve {
		return [3]n.Node{f.axes[0].symbol(), f.axes[1].symbol(), f.curveSymbol()}
	}
	return [3]n.Node{f.axes[0].symbol(), f.axes[1].symbol(), n.Letter(f.HeightName())}
}

// HeightName is z, or f if an axis has that letter. A curve's is named by its head.
func (f *Formula) HeightName() string {
	if f.curve {
		height, _ := f.head.curveHeight(f.axes[0])
		return height.String()
	}
	if f.axes[0].base == "z" || f.axes[1].base == "z" {
		return "f"
	}
	return "z"
}

func (f *Formula) hasVariable(text string) bool {
	return nameOf(text).among(f.axes[:]) || slices.Contains(f.Parameters(), text)
}

// symbol sets a letter in italics, a longer name upright, and an index below.
func (v name) symbol() n.Node {
	set := func(text string) n.Node {
		if isLetter(text) {
			return n.Letter(text)
		}
		return n.Word(text)
	}
	if v.index == "" {
		return set(v.base)
	}
	return n.Script{Base: set(v.base), Sub: set(v.index)}
}

// raisedTo puts an exponent on a base, above its index if it has one.
func raisedTo(base n.Row, exponent n.Node) n.Row {
	indexed, ok := base[0].(n.Script)
	if !ok || len(base) > 1 || indexed.Sup != nil {
		return n.Row{n.Script{Base: base, Sup: exponent}}
	}
	indexed.Sup = exponent
	return n.Row{indexed}
}

// operand is a node in brackets, unless it binds at least so tightly.
func (f *Formula) operand(index int, least binding, small bool) n.Row {
	row, binds := f.set(index, small)
	if binds < least {
		return n.Row{n.Group(row)}
	}
	return row
}

// set writes a node. In small type, as in an exponent, a quotient stays on one line.
func (f *Formula) set(index int, small bool) (n.Row, binding) {
	node := f.nodes[index]
	switch {
	case index < 2:
		return n.Row{f.axes[index].symbol()}, whole
	case node.name != "":
		return n.Row{nameOf(node.name).symbol()}, whole
	case node.op == nil:
		return numeral(node.value)
	}
	a := func(least binding) n.Row { return f.operand(node.a, least, small) }
	b := func(least binding) n.Row { return f.operand(node.b, least, small) }
	switch name := node.op.names[0]; name {
	case same:
		return f.set(node.a, small)
	case add:
		return slices.Concat(a(summed), n.Row{n.Plus}, f.following(node.b, stacked, small)), summed
	case subtract:
		return slices.Concat(a(summed), n.Row{n.Minus}, f.following(node.b, stacked, small)), summed
	case negate:
		return append(n.Row{n.Word("−")}, f.following(node.a, stacked, small)...), negated
	case multiply:
		return f.product(node, small)
	case divide:
		if small {
			return append(append(a(negated), n.Word("/")), b(powered)...), stacked
		}
		return n.Row{n.Fraction{Over: a(summed), Under: b(summed)}}, stacked
	case power:
		return raisedTo(a(whole), f.operand(node.b, summed, true)), powered
	case square:
		return raisedTo(a(whole), n.Word("2")), powered
	case exponential:
		if !small && !f.hasVariable("e") {
			return n.Row{n.Script{Base: n.Letter("e"), Sup: f.operand(node.a, summed, true)}}, powered
		}
	case root:
		return n.Row{n.Root{Of: a(summed)}}, powered
	case oddRoot:
		return n.Row{n.Script{Base: n.Word("\u2009"), Sup: b(summed)}, n.Root{Of: a(summed)}}, multiplied
	case absolute:
		return n.Row{n.Word("|"), a(summed), n.Word("|")}, whole
	}
	arguments := a(summed)
	if node.op.arity == 2 {
		arguments = append(append(arguments, n.Word(", ")), b(summed)...)
	}
	return n.Row{n.Word(node.op.names[0]), n.Group(arguments)}, whole
}

// following is a node that comes after a sign, and so may not start with one.
func (f *Formula) following(index int, least binding, small bool) n.Row {
	row, binds := f.set(index, small)
	if word, _ := row[0].(n.Word); binds < least || word == "−" {
		return n.Row{n.Group(row)}
	}
	return row
}

func (f *Formula) product(node node, small bool) (n.Row, binding) {
	least := stacked
	if small {
		least = multiplied
	}
	left, binds := f.set(node.a, small)
	if binds == negated { // which needs brackets only where the quotient that it negates would
		if inner := f.nodes[f.nodes[node.a].a].op; inner != nil && inner.names[0] == divide {
			binds = stacked
		} else {
			binds = multiplied
		}
	}
	if binds < least {
		left = n.Row{n.Group(left)}
	}
	right := f.following(node.b, least, small)
	between := joint(right[0])
	if f.hasLongName() {
		between = n.Dot
	}
	return append(append(left, between), right...), multiplied
}

// hasLongName says that a variable is a word, so that factors side by side would run together.
func (f *Formula) hasLongName() bool {
	long := func(leaf node) bool {
		return leaf.parameter && !isLetter(leaf.name) && !isLetter(nameOf(leaf.name).base)
	}
	return !isLetter(f.axes[0].base) || !isLetter(f.axes[1].base) || slices.ContainsFunc(f.nodes, long)
}

// joint is what stands before a factor: a dot if it starts with a digit or is a fraction, and else a thin space.
func joint(factor n.Node) n.Node {
	switch factor := factor.(type) {
	case n.Script:
		return joint(factor.Base)
	case n.Row:
		return joint(factor[0])
	case n.Fraction:
		return n.Dot
	case n.Word:
		if factor[0] >= '0' && factor[0] <= '9' || factor == "\u2009" { // the space carries a root's degree
			return n.Dot
		}
	}
	return n.Word("\u2009")
}

func numeral(value float64) (n.Row, binding) {
	digits, exponent, scientific := strings.Cut(strconv.FormatFloat(value, 'g', -1, 64), "e")
	if !scientific {
		if value < 0 {
			return n.Row{n.Word("−"), n.Word(digits[1:])}, summed
		}
		return n.Row{n.Word(digits)}, whole
	}
	tens, _ := strconv.Atoi(exponent)
	scale := n.Script{Base: n.Word("10"), Sup: n.Word(n.Fixed(float64(tens), 0))}
	if digits == "1" {
		return n.Row{scale}, multiplied
	}
	return n.Row{n.Word(strings.Replace(digits, "-", "−", 1) + "×"), scale}, multiplied
}

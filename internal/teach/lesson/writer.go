package lesson

import (
	"fmt"
	"slices"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// writer writes one step. Every number that it puts down is a quantity of the sheet.
type writer struct {
	*Lesson
	sheet   *quantity.Sheet
	pass    quantity.Pass
	network nn.Network
	last    int // the output layer
	// asking is for a [Lesson.Question], whose caption and formula must give nothing away, and must be enough to go on.
	asking bool
}

// block is one layer's weights, or its biases.
type block struct {
	layer  int
	biases bool
}

func (w *writer) number(q quantity.Quantity) n.Number {
	return n.Number{Value: w.sheet.Value(q), Of: q}
}

func (w *writer) value(kind quantity.Kind, l, unit int) n.Number {
	return w.number(w.pass.Unit(kind, l, unit))
}

func (w *writer) parameter(l, unit, input int) n.Number {
	return w.number(w.pass.Parameter(nn.Parameter{Layer: l, Unit: unit, Input: input}))
}

func (w *writer) rate() n.Number { return w.number(quantity.Quantity{Kind: quantity.Rate}) }

func (w *writer) target(unit int) n.Number { return w.number(w.pass.End(quantity.Target, unit)) }

func (w *writer) units(l int) int { return w.network.Layers[l].Units }

// vector is a value of each unit of a layer.
func (w *writer) vector(kind quantity.Kind, l int, labels ...string) n.Node {
	return column(w.units(l), func(unit int) n.Node { return w.value(kind, l, unit) }, labels...)
}

// ends is the targets or the errors.
func (w *writer) ends(kind quantity.Kind, labels ...string) n.Node {
	return column(w.units(w.last), func(unit int) n.Node { return w.number(w.pass.End(kind, unit)) }, labels...)
}

func (w *writer) feeds(l int, labels ...string) n.Node {
	return column(w.network.FanIn(l), func(i int) n.Node { return w.number(w.pass.Feed(l, i)) }, labels...)
}

// shaped lays something out for each parameter of a block.
func (w *writer) shaped(b block, entry func(nn.Parameter) n.Node) n.Node {
	if b.biases {
		return column(w.units(b.layer), func(unit int) n.Node { return entry(nn.Parameter{Layer: b.layer, Unit: unit, Input: nn.Bias}) })
	}
	return matrix(w.units(b.layer), w.network.FanIn(b.layer), func(unit, input int) n.Node {
		return entry(nn.Parameter{Layer: b.layer, Unit: unit, Input: input})
	})
}

func (w *writer) grid(b block, of func(nn.Parameter) quantity.Quantity) n.Node {
	return w.shaped(b, func(p nn.Parameter) n.Node { return w.number(of(p)) })
}

// parametersOf is a layer's weights, row by row, and then its biases.
func (l *Lesson) parametersOf(layer int) []nn.Parameter {
	return slices.DeleteFunc(l.Task.Network.Parameters(), func(p nn.Parameter) bool { return p.Layer != layer })
}

// symbol names a layer's values. In the second forward pass they are marked as new.
func (w *writer) symbol(kind quantity.Kind, l int) n.Node {
	return w.Names.unit(kind, l, All, newness(w.pass.After))
}

func (w *writer) blockSymbol(b block) n.Node { return w.Names.block(b, newness(w.pass.After)) }

func (w *writer) feedSymbol(l int) n.Node {
	if l == 0 {
		return w.Names.Input(All)
	}
	return w.symbol(quantity.Activation, l-1)
}

// lossSymbol numbers the losses as they come: L₁ before the first update, L₂ after it.
func (w *writer) lossSymbol(after bool) n.Node {
	index := w.sheet.Index
	if after {
		index++
	}
	return scripted(w.Names.Loss(quantity.Total), nil, n.Index(index))
}

// byPattern is the derivative of what the current pattern adds to the loss.
func (w *writer) byPattern(by n.Node) n.Fraction {
	return derivative(w.Names.Loss(w.pass.Loss().Pattern), by)
}

// forPatterns gives each pattern a writer, and lists what they write.
func (w *writer) forPatterns(entry func(*writer) n.Node) []n.Node {
	return each(len(w.Task.Patterns), func(p int) n.Node {
		other := *w
		other.pass.Pattern = p
		return entry(&other)
	})
}

func (w *writer) patternLabels() (labels []string) {
	for p := range w.Task.Patterns {
		labels = append(labels, fmt.Sprintf("pattern %d", p+1))
	}
	return labels
}

func (w *writer) blockName(b block) string {
	if b.biases {
		return "biases: " + w.Names.layer(b.layer)
	}
	return "weights: " + w.Names.layer(b.layer)
}

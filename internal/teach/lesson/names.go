package lesson

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// Names spells a scene's numbers in its own notation, and its units in words.
type Names struct {
	scene   loaded.Scene
	network nn.Network
	// running says that numbers run on through the network, in place of a superscript for the layer.
	running bool
}

// NewNames is the names of a valid scene.
func NewNames(s loaded.Scene) *Names {
	return &Names{s, s.Task().Network, s.Notation.Numbering == scene.NumberingRunning}
}

func (names *Names) lastLayer() int { return len(names.network.Layers) - 1 }

// letter is the scene's choice of symbol, or the usual one. A longer symbol stands upright.
func letter(chosen, usual string) n.Node {
	symbol := cmp.Or(chosen, usual)
	if utf8.RuneCountInString(symbol) > 1 {
		return n.Word(symbol)
	}
	return n.Letter(symbol)
}

// scripted leaves out the subscripts that are empty.
func scripted(base, sup n.Node, subs ...n.Word) n.Node {
	var parts []string
	for _, sub := range subs {
		if sub != "" {
			parts = append(parts, string(sub))
		}
	}
	switch {
	case parts != nil:
		return n.Script{Base: base, Sub: n.Word(strings.Join(parts, ",")), Sup: sup}
	case sup != nil:
		return n.Script{Base: base, Sup: sup}
	}
	return base
}

// indexing places a run of count numbers of one layer, or one of them, for either kind of numbering.
type indexing struct {
	base n.Node
	// before counts the numbers of this kind in earlier layers.
	layer, before, count int
	// index is All, or the one number's place in the run, for which local is the subscript within the layer.
	index int
	local n.Word
}

func (names *Names) spell(e indexing, mark n.Word) n.Node {
	switch {
	case !names.running:
		if e.index == All || e.count == 1 {
			e.local = ""
		}
		return scripted(e.base, "("+n.Index(e.layer)+")", e.local, mark)
	case e.index != All || e.count == 1:
		return scripted(e.base, nil, n.Index(e.before+max(e.index, 0)), mark)
	}
	return scripted(e.base, nil, n.Index(e.before)+"…"+n.Index(e.before+e.count-1), mark)
}

func (names *Names) unitsBefore(layer int) (count int) {
	for _, earlier := range names.network.Layers[:layer] {
		count += earlier.Units
	}
	return count
}

// unit returns the symbol for a unit's Sum, Activation or Delta, or for the layer's vector if the unit is All.
func (names *Names) unit(kind quantity.Kind, layer, unit int, mark n.Word) n.Node {
	base := letter("", "δ")
	switch kind {
	case quantity.Sum:
		base = names.sumLetter()
	case quantity.Activation:
		base = letter(names.scene.Notation.Activation, "a")
	}
	return names.spell(indexing{
		base:   base,
		layer:  layer,
		before: names.network.Inputs + names.unitsBefore(layer),
		count:  names.network.Layers[layer].Units,
		index:  unit,
		local:  n.Index(unit),
	}, mark)
}

func (names *Names) sumLetter() n.Node {
	return letter(names.scene.Notation.Sum, "z")
}

// parameter returns the symbol for a weight or a bias, or for all of them in a layer if the unit is All.
func (names *Names) parameter(p nn.Parameter, mark n.Word) n.Node {
	units, biases := names.network.Layers[p.Layer].Units, names.unitsBefore(p.Layer)
	if p.Input == nn.Bias {
		return names.spell(indexing{
			base:   letter(names.scene.Notation.Bias, "b"),
			layer:  p.Layer,
			before: biases,
			count:  units,
			index:  p.Unit,
			local:  n.Index(p.Unit),
		}, mark)
	}
	fanIn := names.network.FanIn(p.Layer)
	e := indexing{
		base:   letter(names.scene.Notation.Weight, "W"),
		layer:  p.Layer,
		before: names.network.Index(nn.Parameter{Layer: p.Layer}) - biases,
		count:  units * fanIn,
		index:  All,
		local:  n.Index(p.Input),
	}
	if names.running {
		e.base = letter(names.scene.Notation.Weight, "w")
	}
	if units > 1 {
		e.local = n.Index(p.Unit) + "," + e.local
	}
	if p.Unit != All {
		e.index = p.Unit*fanIn + p.Input
	}
	return names.spell(e, mark)
}

// Weights is the symbol for all of a layer's weights.
func (names *Names) Weights(layer int) n.Node { return names.block(weightsOf(layer), "") }

// Biases is the symbol for all of a layer's biases.
func (names *Names) Biases(layer int) n.Node { return names.block(biasesOf(layer), "") }

func (names *Names) block(b block, mark n.Word) n.Node {
	if b.biases {
		return names.parameter(nn.Parameter{Layer: b.layer, Unit: All, Input: nn.Bias}, mark)
	}
	return names.parameter(nn.Parameter{Layer: b.layer, Unit: All}, mark)
}

// Input is the symbol for one input, or for All.
func (names *Names) Input(index int) n.Node {
	if names.running {
		base := letter(cmp.Or(names.scene.Notation.Input, names.scene.Notation.Activation), "a")
		return names.spell(indexing{base: base, count: names.network.Inputs, index: index}, "")
	}
	return indexed(letter(names.scene.Notation.Input, "x"), index, names.network.Inputs)
}

// Target is the symbol for one target, or for All.
func (names *Names) Target(index int) n.Node {
	return indexed(letter(names.scene.Notation.Target, "y"), index, names.network.Outputs())
}

func indexed(base n.Node, index, count int) n.Node {
	if index == All || count == 1 {
		return base
	}
	return scripted(base, nil, n.Index(index))
}

// Prediction is the symbol for the network's output: ŷ beside a target y, and else the last layer's activation.
func (names *Names) Prediction() n.Node {
	if names.hasHat() {
		return n.Letter("ŷ")
	}
	return names.unit(quantity.Activation, names.lastLayer(), All, "")
}

func (names *Names) hasHat() bool {
	return !names.running && cmp.Or(names.scene.Notation.Target, "y") == "y"
}

// Rate is the symbol for the learning rate.
func (names *Names) Rate() n.Node { return letter(names.scene.Notation.Rate, "η") }

// Loss is the symbol for one pattern's share of the loss, or for the [quantity.Total].
func (names *Names) Loss(pattern int) n.Node {
	switch {
	case pattern == quantity.Total:
		return letter(names.scene.Notation.Loss, "L")
	case names.scene.Notation.Loss == "E":
		return scripted(n.Letter("ℓ"), nil, n.Index(pattern))
	}
	return scripted(n.Letter("E"), nil, n.Index(pattern))
}

func (names *Names) function(layer int) function {
	activation := names.network.Layers[layer].Activation
	chosen := ""
	if activation.IsSigmoid() {
		chosen = names.scene.Notation.Sigmoid
	}
	return function{Activation: activation, symbol: letter(chosen, activation.Symbol)}
}

func newness(after bool) n.Word {
	if after {
		return "new"
	}
	return ""
}

// Of is the symbol for a quantity, which leaves out its pattern. A halfway value is spelt as its calculation.
func (names *Names) Of(q quantity.Quantity) n.Node {
	mark, pass := newness(q.After), quantity.Pass{Pattern: q.Pattern, After: q.After}
	own := func(kind quantity.Kind) n.Node { return names.unit(kind, q.Layer, q.Unit, mark) }
	loss := names.Loss(q.Pattern)
	if len(names.scene.Network.Patterns) == 1 {
		loss = names.Loss(quantity.Total)
	}
	switch q.Kind {
	case quantity.Input:
		return names.Input(q.Unit)
	case quantity.Target:
		return names.Target(q.Unit)
	case quantity.Rate:
		return names.Rate()
	case quantity.Parameter:
		return names.parameter(q.Parameter, mark)
	case quantity.Product:
		return n.Row{names.parameter(q.Parameter, mark), space, names.Of(pass.Feed(q.Layer, q.Input))}
	case quantity.Exponential:
		return exponential(n.Row{negative, own(quantity.Sum)})
	case quantity.Error:
		return indexed(n.Letter("e"), q.Unit, names.network.Outputs())
	case quantity.Probability:
		return indexed(n.Letter("p"), q.Unit, names.network.Outputs())
	case quantity.Loss:
		if q.Pattern == quantity.Total {
			return scripted(loss, nil, mark)
		}
		return loss
	case quantity.Change:
		return n.Row{n.Word("Δ"), names.Loss(quantity.Total)}
	case quantity.Sensitivity:
		return derivative(loss, own(quantity.Activation))
	case quantity.Complement:
		return n.Row{one, n.Minus, own(quantity.Activation)}
	case quantity.Slope:
		return names.function(q.Layer).primed(own(quantity.Sum))
	case quantity.Gradient:
		return derivative(loss, names.parameter(q.Parameter, ""))
	}
	return own(q.Kind)
}

// Parameter is the symbol for a weight or a bias.
func (names *Names) Parameter(p nn.Parameter) n.Node { return names.parameter(p, "") }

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
	// batch is as in [quantity.Sheet].
	batch []int
}

// NewNames is the names of a valid scene.
func NewNames(s loaded.Scene) *Names {
	return &Names{scene: s, network: s.Task().Network, running: s.Notation.Numbering == scene.NumberingRunning}
}

// In returns the names of one cycle's numbers. If that learns from a batch, its loss is named after those patterns.
func (names *Names) In(sheet *quantity.Sheet) *Names {
	inCycle := *names
	inCycle.batch = sheet.Batch
	return &inCycle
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
func (names *Names) Loss(pattern int) n.Node { return names.markedLoss(pattern, "") }

// lossOf is [Names.Loss], except that the share of a lone pattern is the whole loss.
func (names *Names) lossOf(pattern int) n.Node {
	if len(names.scene.Network.Patterns) == 1 {
		return names.Loss(quantity.Total)
	}
	return names.Loss(pattern)
}

func (names *Names) markedLoss(pattern int, mark n.Word) n.Node {
	share := n.Letter("E")
	if names.scene.Notation.Loss == "E" {
		share = "ℓ"
	}
	batch := names.batch
	switch {
	case batch == nil && pattern == quantity.Total:
		return scripted(letter(names.scene.Notation.Loss, "L"), nil, mark)
	case batch == nil:
		return scripted(share, nil, n.Index(pattern), mark)
	case pattern == quantity.Total && len(batch) > 1:
		return scripted(share, nil, n.Index(batch[0])+"…"+n.Index(batch[len(batch)-1]), mark)
	}
	return scripted(share, nil, n.Index(batch[max(pattern, 0)]), mark)
}

// momentum is Mitchell's α, unless the rate has that letter.
func (names *Names) momentum() n.Node {
	if names.scene.Notation.Rate == "α" {
		return n.Letter("μ")
	}
	return n.Letter("α")
}

// change is the symbol for the step of some parameters in this cycle, or in the last.
func change(of n.Node, thisCycle bool) n.Node {
	cycle := n.Group{n.Letter("n")}
	if !thisCycle {
		cycle = append(cycle, n.Minus, one)
	}
	return n.Row{n.Word("Δ"), of, cycle}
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
	loss := names.lossOf(q.Pattern)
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
			return names.markedLoss(quantity.Total, mark)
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
	case quantity.Momentum:
		return names.momentum()
	case quantity.Step:
		return change(names.Parameter(q.Parameter), q.After)
	case quantity.GradientNorm:
		return n.Row{n.Word("|"), derivative(names.Loss(quantity.Total), names.Weights(q.Layer)), n.Word("|")}
	case quantity.RouteProduct:
		return scripted(n.Letter("r"), nil, n.Index(q.Term))
	case quantity.OtherRoutes:
		return scripted(n.Letter("r"), nil, "others")
	case quantity.NudgedLoss:
		sign := n.Plus
		if q.Term < 0 {
			sign = n.Minus
		}
		return call(names.Loss(quantity.Total), n.Row{names.Parameter(q.Parameter), sign, n.Letter("h")})
	case quantity.Difference:
		return n.Word("estimate")
	}
	return own(q.Kind)
}

// Parameter is the symbol for a weight or a bias.
func (names *Names) Parameter(p nn.Parameter) n.Node { return names.parameter(p, "") }

// Letter is the bare symbol of a unit's Sum, Slope or Delta, which is short enough to stand in a node.
// It is empty for any other quantity.
func (names *Names) Letter(q quantity.Quantity) string {
	switch q.Kind {
	case quantity.Sum:
		return inline(names.sumLetter())
	case quantity.Delta:
		return "δ"
	case quantity.Slope:
		if symbol := inline(names.function(q.Layer).symbol); utf8.RuneCountInString(symbol) == 1 {
			return symbol + "′"
		}
		return "f′"
	case quantity.Sensitivity:
		return string([]rune(inline(names.lossOf(q.Pattern)))[0]) + "′"
	}
	return ""
}

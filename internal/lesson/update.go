package lesson

import (
	"slices"

	n "errorscape/internal/notation"
)

// block is one layer's weights, or its biases.
type block struct {
	name   string
	letter n.Letter
	focus  Focus
	// rows picks the block out of anything laid out like the parameters.
	rows func(params []float64) [][]float64
}

func (k block) symbol(sub n.Node) n.Script { return n.OfLayer(k.letter, k.focus.Layer, sub) }

func (k block) of(params []float64) n.Node { return matrix(k.rows(params)...) }

// blocks goes from the output back, as the gradients did.
func (b *builder) blocks() (blocks []block) {
	for l := b.last; l >= 0; l-- {
		blocks = append(blocks,
			block{"weights: " + b.layerName(l), "W", Focus{Weights, l, AllUnits}, func(params []float64) [][]float64 {
				return b.network.Weights(params, l)
			}},
			block{"biases: " + b.layerName(l), "b", Focus{Units, l, AllUnits}, func(params []float64) [][]float64 {
				return slices.Collect(slices.Chunk(b.network.Biases(params, l), 1))
			}})
	}
	return blocks
}

func (b *builder) update() {
	descent, trains := b.scene.Descent(), make([]float64, b.network.Size())
	for i := range trains {
		if descent.Trains(i) {
			trains[i] = 1
		}
	}
	for _, block := range b.blocks() {
		before, after := block.symbol(n.Word("old")), block.symbol(n.Word("new"))
		formula, numbers := equation(after, before), equation(after, block.of(b.record.Params))
		caption := "These parameters are frozen, and stay as they are."

		if mask := slices.Concat(block.rows(trains)...); slices.Contains(mask, 1) {
			caption = "Move against the gradient, scaled by the learning rate η."
			formula = append(formula, n.Minus, rate, n.Word(" "), derivative(n.Letter("L"), block.symbol(nil)))
			numbers = append(numbers, n.Minus, n.Row{n.Number(b.scene.Training.Rate), n.Times, operand(block.of(b.record.Gradient))})
			if slices.Contains(mask, 0) {
				caption += " M is 0 where a parameter is frozen."
				formula = append(formula, n.Hadamard, n.Letter("M"))
				numbers = append(numbers, n.Hadamard, block.of(trains))
			}
		}
		b.add(Step{
			Title: "New " + block.name, Caption: caption,
			Formula: lines(formula), Numbers: lines(numbers),
			Result: lines(equation(after, block.of(b.cycle.After.Params))),
			Focus:  block.focus, Idle: same(b.record.Params, b.cycle.After.Params),
		})
	}
}

func same(a, b []float64) []bool {
	equal := make([]bool, len(a))
	for i := range a {
		equal[i] = a[i] == b[i]
	}
	return equal
}

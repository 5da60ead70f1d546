package exercise

import (
	"math/rand/v2"

	"errorscape/internal/scene"
	"errorscape/nn"
)

// draft is an example whose numbers can be drawn again, one at a time.
type draft struct {
	scene.Example
	random *rand.Rand
	slots  []slot
}

// slot is one number of a draft, and the values that it may take.
type slot struct {
	number  *float64
	choices []float64
}

func newDraft(network nn.Network, loss nn.Loss, random *rand.Rand) *draft {
	pattern := nn.Pattern{Input: make([]float64, network.Inputs), Target: make([]float64, network.Outputs())}
	d := &draft{random: random}
	d.Task = nn.Task{Network: network, Loss: loss, Patterns: []nn.Pattern{pattern}}
	d.Params = make([]float64, network.Size())

	tenths := []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9}
	larger := append([]float64{1, 1.5, 2}, tenths...)
	d.addAll(pattern.Input, eitherSign(larger))
	if len(network.Layers) > 2 && network.Layers[0].Activation.IsSigmoid() { // whose slopes would leave no gradient
		d.addAll(d.Params, eitherSign(larger))
	} else {
		d.addAll(d.Params, eitherSign(tenths))
	}
	switch {
	case loss.Softmax:
		pattern.Target[random.IntN(len(pattern.Target))] = 1
	case loss.SkipsSigmoid:
		d.addAll(pattern.Target, []float64{0, 1})
	default:
		d.addAll(pattern.Target, append([]float64{0, 1}, tenths...))
	}
	d.add(&d.Rate, []float64{0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.01, 0.001})
	return d
}

func eitherSign(sizes []float64) (values []float64) {
	for _, size := range sizes {
		values = append(values, size, -size)
	}
	return values
}

func (d *draft) add(number *float64, choices []float64) {
	d.slots = append(d.slots, slot{number, choices})
	*number = choices[d.random.IntN(len(choices))]
}

func (d *draft) addAll(numbers, choices []float64) {
	for i := range numbers {
		d.add(&numbers[i], choices)
	}
}

// change draws one number again.
func (d *draft) change() (undo func()) {
	s := d.slots[d.random.IntN(len(d.slots))]
	old := *s.number
	*s.number = s.choices[d.random.IntN(len(s.choices))]
	return func() { *s.number = old }
}

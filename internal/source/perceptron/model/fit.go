package model

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/files/table"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// checkFit refuses trained weights that do not fit the data, since their surface would be a convincing bowl all the
// same. A loss that the user expects takes the place of that test.
func (m *Model) checkFit(expected scene.ExpectedLoss) error {
	params := m.Centre()
	loss, constant := m.CentreLoss, constantLoss(m.Task)
	switch {
	case expected.Text != "" && !expected.Matches(loss):
		return fmt.Errorf("the loss at the centre is %.6g, and --expect-loss is %s. %s",
			loss, expected.Text, m.causes(params, expected.Matches))
	case expected.Text == "" && loss > 2*constant && constant > 1e-12:
		fits := func(other float64) bool { return other < constant }
		return fmt.Errorf("the model does not fit this data: its loss is %.6g, and a constant guess has %.6g. %s "+
			"If that loss is right, confirm it with --expect-loss %.3g", loss, constant, m.causes(params, fits), loss)
	}
	return nil
}

// ConstantLoss is the loss of a network that has learnt nothing from its inputs.
func (m *Model) ConstantLoss() float64 { return constantLoss(m.Task) }

// constantLoss is that of the best guess that ignores the inputs, which is the mean target under every loss.
func constantLoss(task nn.Task) (loss float64) {
	guess := make([]float64, task.Network.Outputs())
	for _, pattern := range task.Patterns {
		floats.AddScaled(guess, 1/float64(len(task.Patterns)), pattern.Target)
	}
	logarithm := func(p float64) float64 { return math.Log(max(p, 1e-300)) }
	for i, mean := range guess {
		if task.Loss.Softmax {
			guess[i] = logarithm(mean)
		} else if task.Loss.SkipsSigmoid {
			guess[i] = logarithm(mean) - logarithm(1-mean)
		}
	}
	for _, pattern := range task.Patterns {
		loss += task.Loss.Term(guess, pattern.Target)
	}
	return task.Scale() * loss
}

// causes tries the usual mistakes one at a time, and names the one whose correction gives the best wanted loss.
func (m *Model) causes(params []float64, wanted func(loss float64) bool) string {
	task, about := m.Task, ""
	task.Patterns = sampleOf(task)
	if len(task.Patterns) < len(m.Patterns) {
		scale := m.Scale() * float64(len(m.Patterns)) / float64(len(task.Patterns))
		task.Loss.Scale = func(_, _ int) float64 { return scale }
		about = "about "
	}
	best, lowest := "", math.Inf(1)
	for _, c := range m.corrections(task, params) {
		loss := nn.NewEvaluator(c.task).Loss(c.params)
		if wanted(loss) && loss < lowest {
			best = fmt.Sprintf("%s, the loss is %s%.6g. ", c.words, about, loss)
			lowest = loss
		}
	}
	text := "The network was taken to be " + m.Architecture() + ". " + best
	return text + "Likely causes are the scaling of the data (--standardise), the class order, " +
		"transposed weights, the activation, and a residual connection, which no file records."
}

// sampleOf is evenly spaced patterns, as many as take a moment.
func sampleOf(task nn.Task) (sample []nn.Pattern) {
	const multiplications = 3e7
	count := min(max(multiplications/task.Network.Size(), 16), len(task.Patterns))
	for i := range count {
		sample = append(sample, task.Patterns[i*len(task.Patterns)/count])
	}
	return sample
}

// correction is a task and its parameters, as they would be without one mistake.
type correction struct {
	words  string
	task   nn.Task
	params []float64
}

func (m *Model) corrections(task nn.Task, params []float64) (all []correction) {
	if !m.Standardised {
		scaled, pixels := task, task
		scaled.Patterns, pixels.Patterns = cloned(task.Patterns), cloned(task.Patterns)
		standardise(scaled.Patterns, inputOf, nil)
		all = append(all, correction{"With --standardise", scaled, params})
		if brightest := asPixels(pixels.Patterns); brightest > 1 {
			all = append(all, correction{fmt.Sprintf("With the inputs divided by %v", brightest), pixels, params})
		}
	}
	last := len(m.Layers) - 1
	for _, activation := range nn.Activations() {
		other := task
		other.Network = Network(m.Layers, activation, task.Network.Layers[last].Activation)
		if last > 0 && activation.Name != task.Network.Layers[0].Activation.Name {
			all = append(all, correction{"With --activation " + activation.Name, other, params})
		}
	}
	if turned := withSquaresTransposed(m.Layers, params); !slices.Equal(turned, params) {
		all = append(all, correction{"With its square weight matrices transposed", task, turned})
	}
	if m.Classes > 0 {
		const words = "With each class written as the number of its output, and not in sorted order"
		all = append(all, correction{words, reordered(task, params), params})
	}
	return all
}

// asPixels scales the inputs to at most 1 if they are those of an image, and returns the divisor or 0.
func asPixels(patterns []nn.Pattern) (brightest float64) {
	for _, pattern := range patterns {
		if floats.Min(pattern.Input) < 0 {
			return 0
		}
		brightest = max(brightest, floats.Max(pattern.Input))
	}
	if brightest != 255 && brightest != 16 {
		return 0
	}
	for _, pattern := range patterns {
		floats.Scale(1/brightest, pattern.Input)
	}
	return brightest
}

// withSquaresTransposed turns the layers whose shape could not show that they were stored the other way round.
func withSquaresTransposed(layers []Layer, params []float64) []float64 {
	turned, start := slices.Clone(params), 0
	for _, layer := range layers {
		if layer.Units == layer.Inputs {
			copy(turned[start:], transpose(params[start:][:layer.Units*layer.Units], layer.Units, layer.Units))
		}
		start += layer.Units * (layer.Inputs + 1)
	}
	return turned
}

// reordered gives each class the output that its rows most often win, unless two classes would share one.
func reordered(task nn.Task, params []float64) nn.Task {
	outputs, half := task.Network.Outputs(), 0.5
	if task.Loss.SkipsSigmoid {
		half = 0
	}
	classOf := func(values []float64, half float64) int {
		if outputs == 1 && values[0] > half {
			return 1
		}
		return floats.MaxIdx(values)
	}
	// A loss sees each pattern's outputs in turn, so one that only counts them finds the winners.
	wins := map[int][]float64{}
	var ofRow []int
	counting := task
	counting.Loss.Term = func(output, target []float64) float64 {
		class := classOf(target, 0.5)
		if wins[class] == nil {
			wins[class] = make([]float64, max(outputs, 2))
		}
		wins[class][classOf(output, half)]++
		ofRow = append(ofRow, class)
		return 0
	}
	nn.NewEvaluator(counting).Loss(params)
	taken := map[int]bool{}
	for _, counts := range wins {
		taken[floats.MaxIdx(counts)] = true
	}
	if len(taken) < len(wins) {
		return task
	}
	for row, class := range ofRow {
		ofRow[row] = floats.MaxIdx(wins[class])
	}
	task.Patterns = slices.Clone(task.Patterns)
	for row, target := range indicators(ofRow, outputs) {
		task.Patterns[row].Target = target
	}
	return task
}

// Architecture is what was assumed of the network, as in "a plain 4-8-3 perceptron with tanh".
func (m *Model) Architecture() string {
	sizes := []string{fmt.Sprint(m.Network.Inputs)}
	for _, layer := range m.Layers {
		sizes = append(sizes, fmt.Sprint(layer.Units))
	}
	var functions []string
	if len(m.Layers) > 1 {
		functions = append(functions, m.Network.Layers[0].Activation.Title)
	}
	if last := m.Network.Layers[len(m.Layers)-1].Activation; !last.IsLinear() {
		functions = append(functions, last.Title+" at the output")
	}
	text := "a plain " + strings.Join(table.Abridged(sizes), "-") + " perceptron"
	if functions == nil {
		return text
	}
	return text + " with " + strings.Join(functions, ", and ")
}

package scene

import (
	_ "embed"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"text/template"

	"errorscape/nn"
)

//go:embed template.toml.txt
var templateText string

// Example is a network with one pattern, and the numbers that a new scene starts with.
type Example struct {
	Task   nn.Task
	Params []float64
	Rate   float64
	// Variant is the number of an exercise's variant, or empty.
	Variant string
}

// NewExample has sigmoid layers of sizes such as 2-2-1, with numbers to type over.
func NewExample(sizes string) (Example, error) {
	network, err := parseSizes(sizes)
	if err != nil {
		return Example{}, err
	}
	// Seeded, so that a class gets one example. Unequal, since units that start alike stay alike.
	random := rand.New(rand.NewPCG(2, 1))
	params := make([]float64, network.Size())
	for i := range params {
		size := math.Ceil(9*random.Float64()) / 10
		params[i] = []float64{size, -size}[random.IntN(2)]
	}
	pattern := nn.Pattern{Input: make([]float64, network.Inputs), Target: make([]float64, network.Outputs())}
	for i := range pattern.Input {
		pattern.Input[i] = []float64{1, 0.5, -0.5}[i%3]
	}
	pattern.Target[0] = 1
	task := nn.Task{Network: network, Loss: nn.HalfSSE(), Patterns: []nn.Pattern{pattern}}
	return Example{Task: task, Params: params, Rate: 0.5}, nil
}

// Template writes the commented scene of [NewExample].
func Template(sizes string) (string, error) {
	example, err := NewExample(sizes)
	if err != nil {
		return "", err
	}
	return example.Template()
}

// templateData is what the template fills in, already spelt as TOML.
type templateData struct {
	Shape, Inputs, Outcomes, Input, Target string
	Loss, Rate, Variant, OtherActivations  string
	Layers                                 []templateLayer
}

type templateLayer struct{ Weights, Biases, Activation, Names string }

// Template writes the example as a commented scene.
func (e Example) Template() (string, error) {
	network, pattern := e.Task.Network, e.Task.Patterns[0]
	data := templateData{
		Shape:            Shape(network),
		Inputs:           names(network.Inputs, "Input"),
		Outcomes:         `["No", "Yes"]`,
		Input:            numberList(pattern.Input),
		Target:           numberList(pattern.Target),
		Loss:             e.Task.Loss.Name,
		Rate:             fmt.Sprint(e.Rate),
		Variant:          e.Variant,
		OtherActivations: otherActivations(network.Layers[0].Activation),
	}
	if network.Outputs() > 1 {
		data.Outcomes = names(network.Outputs(), "Class")
	}
	for l, layer := range network.Layers {
		var rows strings.Builder
		for _, row := range network.Weights(e.Params, l) {
			rows.WriteString("  " + numberList(row) + ",\n")
		}
		data.Layers = append(data.Layers, templateLayer{
			Weights:    rows.String(),
			Biases:     numberList(network.Biases(e.Params, l)),
			Activation: layer.Activation.Name,
			Names:      names(layer.Units, "Unit"),
		})
	}
	var text strings.Builder
	err := template.Must(template.New("scene").Parse(templateText)).Execute(&text, data)
	return text.String(), err
}

// otherActivations lists all but one.
func otherActivations(used nn.Activation) string {
	var others []string
	for _, activation := range nn.Activations() {
		if activation.Name != used.Name {
			others = append(others, activation.Name)
		}
	}
	return strings.Join(others, ", ")
}

func numberList(values []float64) string {
	return list(len(values), func(i int) string { return fmt.Sprint(values[i]) })
}

func list(count int, entry func(i int) string) string {
	entries := make([]string, count)
	for i := range entries {
		entries[i] = entry(i)
	}
	return "[" + strings.Join(entries, ", ") + "]"
}

func names(count int, noun string) string {
	return list(count, func(i int) string { return fmt.Sprintf(`"%s %d"`, noun, i+1) })
}

func parseSizes(text string) (network nn.Network, err error) {
	parts := strings.Split(strings.NewReplacer("–", "-", "−", "-", ",", "-", "x", "-", "→", "-").Replace(text), "-")
	for i, part := range parts {
		size, err := strconv.Atoi(strings.TrimSpace(part))
		if err != nil || size < 1 || len(parts) < 2 {
			return network, fmt.Errorf(
				"expected the number of inputs and of each layer's units, such as 2-2-1; found %q", text)
		}
		size = min(size, MaxParameters)
		if i == 0 {
			network.Inputs = size
		} else {
			network.Layers = append(network.Layers, nn.Layer{Units: size, Activation: nn.Sigmoid()})
		}
	}
	if network.Size() > MaxParameters {
		return network, fmt.Errorf("%s is past the limit of %d parameters", text, MaxParameters)
	}
	return network, nil
}

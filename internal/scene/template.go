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

// templateData is what the template fills in, already spelt as TOML.
type templateData struct {
	Shape, Inputs, Outcomes, Input, Target string
	OtherActivations                       string
	Layers                                 []templateLayer
}

type templateLayer struct{ Weights, Biases, Names string }

// Template writes a commented scene for a network of sizes such as 2-2-1, with numbers to type over.
func Template(sizes string) (string, error) {
	network, err := parseSizes(sizes)
	if err != nil {
		return "", err
	}
	// Seeded, so that a class gets one example. Unequal, since units that start alike stay alike.
	random := rand.New(rand.NewPCG(2, 1))
	weight := func(int) string {
		size := math.Ceil(9*random.Float64()) / 10
		return fmt.Sprint([]float64{size, -size}[random.IntN(2)])
	}
	var layers []templateLayer
	for l, shape := range network.Layers {
		rows := make([]string, shape.Units)
		for unit := range rows {
			rows[unit] = "  " + list(network.FanIn(l), weight) + ",\n"
		}
		layers = append(layers, templateLayer{
			Weights: strings.Join(rows, ""),
			Biases:  list(shape.Units, weight),
			Names:   names(shape.Units, "Unit"),
		})
	}
	outcomes := `["No", "Yes"]`
	if network.Outputs() > 1 {
		outcomes = names(network.Outputs(), "Class")
	}
	data := templateData{
		Shape:            Shape(network),
		Inputs:           names(network.Inputs, "Input"),
		Outcomes:         outcomes,
		Layers:           layers,
		OtherActivations: otherActivations(),
		Input:            list(network.Inputs, func(i int) string { return []string{"1", "0.5", "-0.5"}[i%3] }),
		Target:           list(network.Outputs(), func(i int) string { return strconv.Itoa(max(1-i, 0)) }),
	}
	var text strings.Builder
	err = template.Must(template.New("scene").Parse(templateText)).Execute(&text, data)
	return text.String(), err
}

// otherActivations lists all but the sigmoid, which the template uses.
func otherActivations() string {
	var others []string
	for _, activation := range nn.Activations() {
		if !activation.IsSigmoid() {
			others = append(others, activation.Name)
		}
	}
	return strings.Join(others, ", ")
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
			network.Layers = append(network.Layers, nn.Layer{Units: size})
		}
	}
	if network.Size() > MaxParameters {
		return network, fmt.Errorf("%s is past the limit of %d parameters", text, MaxParameters)
	}
	return network, nil
}

package kind

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errorscape/internal/scene"
	"errorscape/nn"
)

// Supervised is the ability to say what a network's inputs and outputs stand for. It comes with [Weights].
type Supervised interface {
	Data() Data
}

// Data describes the patterns of a [Weights.Task].
type Data struct {
	// Inputs has a column for each of the network's inputs, and Targets one for each of its outputs.
	Inputs, Targets []Column
	// Classes has a name for each output, or two for a single output's 0 and 1. It is nil for a regression.
	Classes []string
	// Test has patterns that are never learnt from, on the same scales as the task's.
	Test []nn.Pattern
}

// Column is one input or target. The zero value has no name, and is seen by the network as it is.
type Column struct {
	Name string
	// Mean and Deviation were taken out of a column that is standardised, and are otherwise 0.
	Mean, Deviation float64
	// OneHot says that it stands for one value of a category.
	OneHot bool
}

// Own turns a value that the network sees into the data's own units.
func (c Column) Own(seen float64) float64 { return c.Mean + seen*cmp.Or(c.Deviation, 1) }

// Seen is the inverse of [Column.Own].
func (c Column) Seen(own float64) float64 { return (own - c.Mean) / cmp.Or(c.Deviation, 1) }

// Input finds an input by its name, or by its number from 1.
func (d Data) Input(name string) (int, error) {
	exact := func(c Column) bool { return c.Name == name }
	inAnyCase := func(c Column) bool { return strings.EqualFold(c.Name, name) }
	for _, matches := range []func(Column) bool{exact, inAnyCase} {
		if index := slices.IndexFunc(d.Inputs, matches); index >= 0 && name != "" {
			return index, nil
		}
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(d.Inputs) {
		return number - 1, nil
	}
	const mostListed = 8
	var choices []string
	for _, c := range d.Inputs[:min(len(d.Inputs), mostListed)] {
		if c.Name != "" {
			choices = append(choices, fmt.Sprintf("%.40q", c.Name))
		}
	}
	choices = append(choices, fmt.Sprintf("a number from 1 to %d", len(d.Inputs)))
	return 0, fmt.Errorf("the network has no input %.40q; give %s", name, scene.Listed(choices, "or"))
}

// Key returns what a scene calls an input: its name if that finds it, and otherwise its number.
func (d Data) Key(index int) string {
	if found, err := d.Input(d.Inputs[index].Name); err == nil && found == index {
		return d.Inputs[index].Name
	}
	return strconv.Itoa(index + 1)
}

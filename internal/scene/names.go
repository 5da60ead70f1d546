package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errorscape/internal/source/formula/expr"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// spelling is a name such as W1[2,3] taken apart. Its numbers count from 0.
type spelling struct {
	letter string
	// number is the one after the letter, if there is one.
	number, indices []int
}

func spell(name string) (s spelling, ok bool) {
	head, tail, bracketed := strings.Cut(strings.ToLower(strings.ReplaceAll(name, " ", "")), "[")
	tail, closed := strings.CutSuffix(tail, "]")
	if head == "" || bracketed != closed {
		return s, false
	}
	ok = true
	counts := func(list string) (values []int) {
		for digits := range strings.SplitSeq(list, ",") {
			value, err := strconv.ParseUint(digits, 10, 31)
			values, ok = append(values, int(value)-1), ok && err == nil
		}
		return values
	}
	if s.letter = head[:1]; len(head) > 1 {
		s.number = counts(head[1:])
	}
	if bracketed {
		s.indices = counts(tail)
	}
	return s, ok && len(s.number) <= 1
}

func within(index, count int) bool { return index >= 0 && index < count }

// Parameter finds W<layer>[<unit>,<input>] or b<layer>[<unit>], counting from 1.
// With running numbers, w<n> and b<n> serve too. Else a layer of one unit needs no number for it.
func (s Scene) Parameter(name string) (nn.Parameter, error) {
	if s.HasFunction() {
		return nn.Parameter{}, fmt.Errorf("%q names a network's parameter, and the surface is %s", name, s.Kind())
	}
	network, running := s.shape(), s.Notation.Numbering == NumberingRunning
	parts, ok := spell(name)
	indices, known := map[string]int{"w": 2, "b": 1}[parts.letter]
	if ok && len(parts.number) == 1 && within(parts.number[0], len(network.Layers)) && (!running || parts.indices != nil) {
		for _, choices := range []int{network.Layers[parts.number[0]].Units, network.FanIn(parts.number[0])} {
			if choices > 1 || len(parts.indices) >= indices {
				break
			}
			parts.indices = append([]int{0}, parts.indices...)
		}
	}
	if !ok || !known || parts.number == nil || len(parts.indices) != indices && (!running || parts.indices != nil) {
		return nn.Parameter{}, fmt.Errorf("%q is no parameter's name: write W1[2,3] for layer 1's weight into unit 2 from input 3, or b1[2] for that unit's bias", name)
	}
	if parts.indices == nil {
		kind := slices.DeleteFunc(network.Parameters(), func(p nn.Parameter) bool { return (p.Input == nn.Bias) != (parts.letter == "b") })
		if within(parts.number[0], len(kind)) {
			return kind[parts.number[0]], nil
		}
	} else {
		p := nn.Parameter{Layer: parts.number[0], Unit: parts.indices[0], Input: append(parts.indices, nn.Bias)[1]}
		if within(p.Layer, len(network.Layers)) && within(p.Unit, network.Layers[p.Layer].Units) && (parts.letter == "b" || within(p.Input, network.FanIn(p.Layer))) {
			return p, nil
		}
	}
	return nn.Parameter{}, fmt.Errorf("the %s network has no parameter %s", s.Shape(), name)
}

// Quantity finds a number that the scene gives: the rate, a parameter, or an input
// x<pattern>[<n>] or a target y<pattern>[<n>]. A number that can only be 1 may be
// left out, and with one pattern an input's own name serves.
func (s Scene) Quantity(name string) (quantity.Quantity, error) {
	name = strings.TrimSpace(name)
	parts, ok := spell(name)
	switch {
	case strings.EqualFold(name, "rate"):
		return quantity.Quantity{Kind: quantity.Rate}, nil
	case ok && (parts.letter == "w" || parts.letter == "b"):
		p, err := s.Parameter(name)
		return quantity.Pass{}.Parameter(p), err
	case ok && parts.letter == "x":
		return s.end(name, parts, quantity.Input, "input", s.Network.shape().Inputs)
	case ok && parts.letter == "y":
		return s.end(name, parts, quantity.Target, "target", s.Network.shape().Outputs())
	}
	if input := slices.IndexFunc(s.Network.Inputs, func(n string) bool { return strings.EqualFold(n, name) }); input >= 0 && len(s.Network.Patterns) == 1 {
		return quantity.Pass{}.End(quantity.Input, input), nil
	}
	return quantity.Quantity{}, fmt.Errorf("%q names no number: write rate, a weight W1[2,3], a bias b1[2], or pattern 1's input x1[2] or target y1[1]", name)
}

func (s Scene) end(name string, parts spelling, kind quantity.Kind, noun string, units int) (quantity.Quantity, error) {
	patterns := len(s.Network.Patterns)
	if parts.number == nil && patterns == 1 {
		parts.number = []int{0}
	}
	if parts.indices == nil && units == 1 {
		parts.indices = []int{0}
	}
	if len(parts.number) != 1 || len(parts.indices) != 1 || !within(parts.number[0], patterns) || !within(parts.indices[0], units) {
		return quantity.Quantity{}, fmt.Errorf("there is no %s %s: with %s of %s, they run from %s1[1] to %[5]s%d[%d]",
			noun, name, model.Count(patterns, "pattern"), model.Count(units, noun), parts.letter, patterns, units)
	}
	return quantity.Pass{Pattern: parts.number[0]}.End(kind, parts.indices[0]), nil
}

func parameterName(p nn.Parameter) string {
	if p.Input == nn.Bias {
		return fmt.Sprintf("b%d[%d]", p.Layer+1, p.Unit+1)
	}
	return fmt.Sprintf("W%d[%d,%d]", p.Layer+1, p.Unit+1, p.Input+1)
}

// Name is a given quantity as files and flags spell it.
func Name(q quantity.Quantity) string {
	switch q.Kind {
	case quantity.Input:
		return fmt.Sprintf("x%d[%d]", q.Pattern+1, q.Unit+1)
	case quantity.Target:
		return fmt.Sprintf("y%d[%d]", q.Pattern+1, q.Unit+1)
	case quantity.Parameter:
		return parameterName(q.Parameter)
	}
	return "rate"
}

// ParseNumber reads a number as people type or paste it, or a sum such as -pi/2.
func ParseNumber(text string) (float64, error) {
	value, err := strconv.ParseFloat(strings.TrimSpace(strings.ReplaceAll(text, "−", "-")), 64)
	if err == nil {
		return value, nil
	}
	if f, err := expr.Parse(text); err == nil {
		if value, constant := f.Constant(); constant {
			return value, nil
		}
	}
	return 0, fmt.Errorf("expected a number such as -0.5, found %q", text)
}

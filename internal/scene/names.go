package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errorscape/internal/plural"
	"errorscape/internal/source/formula/expr"
	"errorscape/internal/teach/quantity"
)

// Change gives one of a written network's numbers a new value.
type Change struct {
	Of    quantity.Quantity
	Value float64
}

// nameParts is a name such as W1[2,3] taken apart. Its numbers count from 0.
type nameParts struct {
	letter string
	// number holds the one after the letter, if there is one.
	number, indices []int
}

func splitName(name string) (parts nameParts, ok bool) {
	head, tail, bracketed := strings.Cut(strings.ToLower(strings.ReplaceAll(name, " ", "")), "[")
	tail, closed := strings.CutSuffix(tail, "]")
	if head == "" || bracketed != closed {
		return parts, false
	}
	parts.letter = head[:1]
	if len(head) > 1 {
		parts.number = parseIndices(head[1:])
	}
	if bracketed {
		parts.indices = parseIndices(tail)
	}
	return parts, (len(head) == 1 || len(parts.number) == 1) && (!bracketed || parts.indices != nil)
}

// parseIndices reads a list such as "2,3", and subtracts 1 from each number. It returns nil for anything else.
func parseIndices(list string) (indices []int) {
	for digits := range strings.SplitSeq(list, ",") {
		value, err := strconv.ParseUint(digits, 10, 31)
		if err != nil {
			return nil
		}
		indices = append(indices, int(value)-1)
	}
	return indices
}

func within(index, count int) bool { return index >= 0 && index < count }

// FindQuantity finds a number of a scene's written network: the rate, a parameter, an input x<pattern>[<n>] or a
// target y<pattern>[<n>]. A number that can only be 1 may be left out, and with one pattern an input's own name serves.
func FindQuantity(s *Scene, name string) (quantity.Quantity, error) {
	name = strings.TrimSpace(name)
	network := s.Network.Architecture()
	patterns := len(s.Network.Patterns)
	parts, ok := splitName(name)
	switch {
	case strings.EqualFold(name, "rate"):
		return quantity.Quantity{Kind: quantity.Rate}, nil
	case ok && (parts.letter == "w" || parts.letter == "b"):
		p, err := ParametersOf(s, network).Find(name)
		return quantity.Pass{}.Parameter(p), err
	case ok && parts.letter == "x":
		return patternValues{quantity.Input, "input", patterns, network.Inputs}.find(name, parts)
	case ok && parts.letter == "y":
		return patternValues{quantity.Target, "target", patterns, network.Outputs()}.find(name, parts)
	}
	input := slices.IndexFunc(s.Network.Inputs, func(own string) bool { return strings.EqualFold(own, name) })
	if input >= 0 && patterns == 1 {
		return quantity.Pass{}.End(quantity.Input, input), nil
	}
	return quantity.Quantity{}, fmt.Errorf("%q names no number: write rate, a weight W1[2,3], a bias b1[2], "+
		"or pattern 1's input x1[2] or target y1[1]", name)
}

// patternValues describes the inputs, or the targets, of a network's patterns.
type patternValues struct {
	kind            quantity.Kind
	noun            string
	patterns, units int
}

func (v patternValues) find(name string, parts nameParts) (quantity.Quantity, error) {
	pattern, unit := parts.number, parts.indices
	if pattern == nil && v.patterns == 1 {
		pattern = []int{0}
	}
	if unit == nil && v.units == 1 {
		unit = []int{0}
	}
	if len(pattern) != 1 || len(unit) != 1 || !within(pattern[0], v.patterns) || !within(unit[0], v.units) {
		return quantity.Quantity{}, fmt.Errorf("there is no %s %s: with %s of %s, they run from %s1[1] to %[5]s%d[%d]",
			v.noun, name, plural.Count(v.patterns, "pattern"), plural.Count(v.units, v.noun),
			parts.letter, v.patterns, v.units)
	}
	return quantity.Pass{Pattern: pattern[0]}.End(v.kind, unit[0]), nil
}

// Name spells a quantity that [FindQuantity] can find, as files and flags do.
func Name(q quantity.Quantity) string {
	switch q.Kind {
	case quantity.Input:
		return fmt.Sprintf("x%d[%d]", q.Pattern+1, q.Unit+1)
	case quantity.Target:
		return fmt.Sprintf("y%d[%d]", q.Pattern+1, q.Unit+1)
	case quantity.Parameter:
		return ParameterName(q.Parameter)
	}
	return "rate"
}

// ParseNumber reads a number as people type or paste it, or an expression such as -pi/2.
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

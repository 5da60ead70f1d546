package model

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// A name of these alone says that a column is the target.
	targetWords = "target targets label labels y"
	// Any one of these says that it may be.
	targetHints = "target targets label labels class classes outcome response output species diagnosis survived"
)

func (c *columns) isNamedLikeTarget(column int) bool {
	// y1 and y_true are, but for the y1 of a point that starts with x1.
	name := strings.ToLower(c.Header(column))
	numberedY := name != "y" && c.hasOnlyWords(column, "y true") &&
		(column == 0 || !strings.EqualFold(c.Header(column-1), strings.Replace(name, "y", "x", 1)))
	return c.isNamedTarget(column) || c.hasWord(column, targetHints) || numberedY && c.hasWord(column, "y")
}

func (c *columns) isNamedTarget(column int) bool {
	if !c.hasOnlyWords(column, targetWords) {
		return false
	}
	if !c.hasWord(column, "y") {
		return true
	}
	// Beside its x, a y is a coordinate, and so is one of y1, y2 and so on.
	isX := func(name string) bool { return strings.EqualFold(name, "x") }
	return len(c.Header(column)) == 1 && !slices.ContainsFunc(c.Names[:column], isX)
}

// chooseTarget takes the last column if the user has named none, unless the header says otherwise.
func (c *columns) chooseTarget(kept []int) error {
	isEmpty := func(column int) bool { return len(c.Gaps(column)) == c.Rows() }
	candidates := slices.DeleteFunc(without(c.features, kept), isEmpty)
	likely := slices.DeleteFunc(slices.Clone(candidates), func(column int) bool { return !c.isNamedLikeTarget(column) })
	if c.targets == nil && len(candidates) > 0 {
		last := candidates[len(candidates)-1]
		rivals := without(likely, []int{last})
		switch {
		case len(rivals) == 0:
			c.targets = []int{last}
		case c.isOneHot(likely):
			c.targets = likely
		case len(likely) == 1 && c.isNamedTarget(likely[0]):
			c.targets = likely
		case len(rivals) < len(likely) && !slices.ContainsFunc(rivals, c.rivalOf(last)):
			c.targets = []int{last}
		default:
			return fmt.Errorf("the target is ambiguous: %s is named like one, and %s is last; "+
				"say --target %s or --target %s",
				c.List(rivals), c.Name(last), c.Argument(rivals...), c.Argument(last))
		}
		c.features = without(c.features, c.targets)
	}
	if inputs := without(likely, c.targets); len(inputs) > 0 {
		c.note(fmt.Sprintf("%s is named like a target, but is a feature (--ignore %s leaves it out)",
			c.List(inputs), c.Argument(inputs...)))
	}
	return nil
}

// rivalOf reports whether a column's name has as good a claim to be the target as that of the last.
func (c *columns) rivalOf(last int) func(column int) bool {
	return func(column int) bool {
		return c.isNamedTarget(column) || c.hasWord(column, strings.Join(splitName(c.Header(last)), " "))
	}
}

// isOneHot is true of two or more columns that have a single 1 among zeros in every complete row.
func (c *columns) isOneHot(columns []int) bool {
	for row := range c.Rows() {
		ones, zeros := 0, 0
		for _, column := range columns {
			switch c.Row(row)[column] {
			case 0:
				zeros++
			case 1:
				ones++
			}
		}
		missing := func(column int) bool { return c.Missing(row, column) }
		if (ones != 1 || zeros != len(columns)-1) && !slices.ContainsFunc(columns, missing) {
			return false
		}
	}
	return len(columns) > 1
}

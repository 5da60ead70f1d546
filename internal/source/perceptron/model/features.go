package model

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/files/table"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// mostCategories is how many different words a feature may have.
const mostCategories = 64

// areFew is true of so many different values that repeat as categories do.
func (c *columns) areFew(values int) bool {
	return values <= min(c.Rows()/2, mostCategories) || values <= 5 && values < c.Rows()
}

// inputsIfComplete is how many inputs the features make, before any row is left out.
func (c *columns) inputsIfComplete() (inputs int) {
	for _, column := range c.features {
		if c.Words(column) > 0 {
			inputs += len(c.Counts(column))
		} else {
			inputs++
		}
	}
	return inputs
}

// findCategories marks the features that are one-hot, and refuses free text and words among numbers.
func (c *columns) findCategories() error {
	c.categories = map[int][]string{}
	var free []int
	for _, column := range c.features {
		if c.Words(column) == 0 {
			continue
		}
		counts := c.Counts(column)
		switch row, odd := c.oddWord(column, counts); {
		case odd:
			return c.Unexpected(row, column, "a number")
		case c.areFew(len(counts)):
			c.categories[column] = nil
		default:
			free = append(free, column)
		}
	}
	if free != nil {
		return fmt.Errorf("%s is free text, with too many different values to be one-hot; "+
			"leave it out with --ignore %s",
			c.List(free), c.Argument(free...))
	}
	return nil
}

// oddWord finds a word in a column that is meant to be numbers. Categories such as 2, 4 and "more" are no such column.
func (c *columns) oddWord(column int, counts map[string]int) (row int, found bool) {
	const mostMixed = 10
	words, cells := c.Words(column), 0
	for _, times := range counts {
		cells += times
	}
	isWord := func(row int) bool { return math.IsNaN(c.Row(row)[column]) && !c.Missing(row, column) }
	for !isWord(row) {
		row++
	}
	// Numbers that were not read, such as "12 kg", would be one-hot in silence.
	if len(counts) > 2 && shareUnit(slices.Collect(maps.Keys(counts))) {
		return row, true
	}
	mostlyWords := words > cells/2 && (words == cells || !c.HasFractions(column))
	differentWords := len(slices.DeleteFunc(slices.Collect(maps.Keys(counts)), table.IsNumber))
	if mostlyWords || differentWords > max(cells/10, 5) {
		return row, false
	}
	common := words >= max(cells/50, 3) && len(counts) <= mostMixed
	return row, !common || c.HasFractions(column)
}

// shareUnit is true of values that are each a number and then the same unit.
func shareUnit(values []string) bool {
	pattern := regexp.MustCompile(`^[-+−]?[\d.,]+\s*([^\d\s.,]\D*)$`)
	units := map[string]bool{}
	for _, value := range values {
		match := pattern.FindStringSubmatch(value)
		if match == nil {
			return false
		}
		units[match[1]] = true
	}
	return len(units) == 1
}

// listCategories sorts the values that are left in each one-hot feature.
func (c *columns) listCategories() error {
	for _, column := range c.features {
		if _, oneHot := c.categories[column]; !oneHot {
			continue
		}
		values := slices.Sorted(maps.Keys(c.Counts(column)))
		if err := c.checkSpellings(column, "category", values); err != nil {
			return err
		}
		c.categories[column] = values
		c.note(fmt.Sprintf("%s is one-hot (%.80s)", c.Name(column),
			strings.Join(table.Abridged(quotedAll(values)), ", ")))
	}
	return table.CheckSize(c.Rows(), c.inputs(), MostRows)
}

func quotedAll(values []string) (quoted []string) {
	for _, value := range values {
		quoted = append(quoted, class{name: value}.String())
	}
	return quoted
}

// inputs is how many the features make.
func (c *columns) inputs() (count int) {
	for _, column := range c.features {
		count += max(len(c.categories[column]), 1)
	}
	return count
}

// patterns uses the table up: unless some are one-hot or out of order, the features take the place of its rows.
func (c *columns) patterns(targets [][]float64) ([]nn.Pattern, error) {
	categories := make([][]string, len(c.features))
	for i, column := range c.features {
		categories[i] = c.categories[column]
	}
	patterns, inputs := make([]nn.Pattern, c.Rows()), c.inputs()
	inPlace := len(c.categories) == 0 && slices.IsSorted(c.features)
	for row := range patterns {
		cells := c.Row(row)
		input := cells[:0]
		if !inPlace {
			input = make([]float64, 0, inputs)
		}
		for i, column := range c.features {
			switch {
			case categories[i] != nil:
				index, _ := slices.BinarySearch(categories[i], c.Text(row, column))
				hot := len(input) + index
				input = input[:len(input)+len(categories[i])]
				input[hot] = 1
			case table.Unfit(cells[column]):
				return nil, c.tooLarge(row, column)
			default:
				input = append(input, cells[column])
			}
		}
		patterns[row] = nn.Pattern{Input: input, Target: targets[row]}
	}
	return patterns, nil
}

func (c *columns) tooLarge(row, column int) error {
	return c.Unexpected(row, column, fmt.Sprintf("a finite number no larger than %g", table.Largest))
}

func inputOf(p nn.Pattern) []float64  { return p.Input }
func targetOf(p nn.Pattern) []float64 { return p.Target }

// cloned is patterns that can be changed without changing these.
func cloned(patterns []nn.Pattern) []nn.Pattern {
	copies := make([]nn.Pattern, len(patterns))
	for i, p := range patterns {
		copies[i] = nn.Pattern{Input: slices.Clone(p.Input), Target: slices.Clone(p.Target)}
	}
	return copies
}

// standardise gives each column of one part of the patterns a mean of 0 and a deviation of 1.
// A constant one becomes 0. It notes what it took out of each in described, which may be nil.
func standardise(patterns []nn.Pattern, part func(nn.Pattern) []float64, described []kind.Column) {
	first, count := slices.Clone(part(patterns[0])), float64(len(patterns))
	means, variances := make([]float64, len(first)), make([]float64, len(first))
	for _, pattern := range patterns {
		floats.Sub(part(pattern), first) // so that a constant is exactly 0
		floats.AddScaled(means, 1/count, part(pattern))
	}
	for _, pattern := range patterns {
		floats.Sub(part(pattern), means)
		for i, value := range part(pattern) {
			variances[i] += value * value / count
		}
	}
	for i, variance := range variances {
		variances[i] = math.Sqrt(cmp.Or(variance, 1))
	}
	for _, pattern := range patterns {
		floats.Div(part(pattern), variances)
	}
	for i := range described {
		described[i].Mean, described[i].Deviation = first[i]+means[i], variances[i]
	}
}

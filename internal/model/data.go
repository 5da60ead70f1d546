package model

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/table"
	"errorscape/nn"
)

// columns is a table, with the parts that its columns play.
type columns struct {
	*table.Table
	features, targets []int
}

func chooseColumns(t *table.Table, targets, ignored []string) (c columns, err error) {
	c = columns{Table: t, features: t.Columns()}
	for i, name := range slices.Concat(targets, ignored) {
		column, err := t.Find(name)
		if err != nil {
			return c, err
		}
		if i < len(targets) {
			c.targets = append(c.targets, column)
		}
		c.features = slices.DeleteFunc(c.features, func(other int) bool { return other == column })
	}
	if last := len(c.features) - 1; c.targets == nil && last >= 0 {
		c.features, c.targets = c.features[:last], c.features[last:]
	}
	if len(c.features) == 0 {
		return c, errors.New("no column is left to be a feature")
	}
	for row := range t.Rows() {
		values := t.Row(row)
		for _, column := range c.features {
			if table.Unfit(values[column]) {
				return c, c.notANumber(row, column, "; name it with --target if it is the class, or leave it out with --ignore")
			}
		}
		for _, column := range c.targets {
			if t.Missing(row, column) {
				return c, t.Unexpected(row, column, "a target")
			}
		}
	}
	return c, nil
}

// notANumber gives the advice only if the whole column is words.
func (c columns) notANumber(row, column int, advice string) error {
	if !math.IsNaN(c.Row(row)[column]) {
		return c.Unexpected(row, column, fmt.Sprintf("a finite number no larger than %g", table.Largest))
	}
	if c.words(column) < c.Rows() {
		advice = ""
	}
	return fmt.Errorf("%w%s", c.Unexpected(row, column, "a number"), advice)
}

func (c columns) words(column int) (count int) {
	for row := range c.Rows() {
		if math.IsNaN(c.Row(row)[column]) {
			count++
		}
	}
	return count
}

// class is a value of the target. In a column that has any words, all are taken as words.
type class struct {
	number float64
	name   string
}

// classes is the target's values in sorted order, and the index among them of each row's.
func (c columns) classes() (sorted []class, ofRow []int) {
	column := c.targets[0]
	named, indices := c.words(column) > 0, map[class]int{}
	at := func(row int) class {
		if named {
			return class{name: c.Text(row, column)}
		}
		return class{number: c.Row(row)[column]}
	}
	for row := range c.Rows() {
		indices[at(row)] = 0
	}
	sorted = slices.SortedFunc(maps.Keys(indices), func(a, b class) int { return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.name, b.name)) })
	for i, own := range sorted {
		indices[own] = i
	}
	for row := range c.Rows() {
		ofRow = append(ofRow, indices[at(row)])
	}
	return sorted, ofRow
}

func (c class) String() string {
	if c.name != "" {
		return fmt.Sprintf("%.30q", c.name)
	}
	return fmt.Sprint(c.number)
}

func (c class) fractional() bool { return c.number != math.Trunc(c.number) }

// numbers is the targets of a regression.
func (c columns) numbers() ([][]float64, error) {
	all, targets := make([]float64, 0, c.Rows()*len(c.targets)), make([][]float64, c.Rows())
	for row := range targets {
		for _, column := range c.targets {
			if all = append(all, c.Row(row)[column]); table.Unfit(all[len(all)-1]) {
				return nil, c.notANumber(row, column, "; classes need one target column, and cross-entropy as the loss")
			}
		}
		targets[row] = slices.Clip(all[row*len(c.targets):])
	}
	return targets, nil
}

// indicators is the targets of classes: for a single output 0 or 1, and otherwise a 1 among zeros.
func indicators(ofRow []int, outputs int) [][]float64 {
	shared, targets := make([]float64, 2*outputs), make([][]float64, len(ofRow))
	shared[outputs] = 1
	for row, index := range ofRow {
		if targets[row] = shared[outputs-index:][:outputs]; outputs == 1 {
			targets[row] = shared[index:][:1]
		}
	}
	return targets
}

// patterns uses the table up, since the features take the place of its rows.
func (c columns) patterns(targets [][]float64) []nn.Pattern {
	patterns := make([]nn.Pattern, c.Rows())
	for row := range patterns {
		values := c.Row(row)
		for i, column := range c.features {
			values[i] = values[column]
		}
		patterns[row] = nn.Pattern{Input: values[:len(c.features)], Target: targets[row]}
	}
	return patterns
}

// standardise gives each column of one part of the patterns a mean of 0 and a deviation of 1. A constant one becomes 0.
func standardise(patterns []nn.Pattern, part func(nn.Pattern) []float64) {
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
}

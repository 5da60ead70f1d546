package model

import (
	"maps"
	"math"
	"slices"
	"strings"

	"errorscape/internal/files/table"
	"errorscape/internal/plural"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/slice"
	"errorscape/nn"
)

// TestSet is rows that a model is measured on, and never learns from.
type TestSet struct {
	*slice.Rows
	// Incomplete counts the rows that were left out for a missing value.
	Incomplete int
	// Assumed says, in a line, how its table was read.
	Assumed string
}

// SetTest gives a model that has just been made a test set, and uses its table up. The table is read with the columns,
// categories, classes and scales of the model's own data. Nothing is chosen from its own values.
func (m *Model) SetTest(t *table.Table) error {
	c, err := m.schema.columnsOf(t)
	if err != nil {
		return err
	}
	if err := c.dropIncomplete(); err != nil {
		return err
	}
	if err := c.checkFeatures(); err != nil {
		return err
	}
	targets, err := m.testTargets(c)
	if err != nil {
		return err
	}
	task := m.Task
	task.Patterns, err = c.patterns(targets)
	if err != nil {
		return err
	}
	treated := "used as given"
	if m.Standardised {
		treated = "standardised by the training data's means and deviations"
		rescale(task.Patterns, inputOf, m.Data.Inputs)
	}
	if m.Data.Targets[0].Deviation != 0 {
		rescale(task.Patterns, targetOf, m.Data.Targets)
	}
	rows := plural.Count(c.Rows(), "row") + " to test on, " + treated
	m.Data.Test = task.Patterns
	m.Test = &TestSet{Rows: slice.Pack(task), Incomplete: c.incomplete}
	m.Test.Assumed = strings.Join(append([]string{rows}, c.Notes...), "; ")
	return nil
}

// checkFeatures refuses a word among numbers, and a category that the model has no input for.
func (c *columns) checkFeatures() error {
	for _, column := range c.features {
		known := c.categories[column]
		for row := range c.Rows() {
			switch {
			case known == nil && math.IsNaN(c.Row(row)[column]):
				return c.Unexpected(row, column, "a number")
			case known != nil && !slices.Contains(known, c.Text(row, column)):
				return c.Unexpected(row, column, "a category of the training data ("+listedNames(known)+")")
			}
		}
	}
	return table.CheckSize(c.Rows(), c.inputs(), MostRows)
}

func (m *Model) testTargets(c *columns) ([][]float64, error) {
	outputs, known := m.Network.Outputs(), m.schema.classIndices
	if err := checkOutputs(c.Rows(), outputs); err != nil {
		return nil, err
	}
	if known == nil {
		g, err := c.regression(m.Loss, outputs)
		return g.targets, err
	}
	ofRow := make([]int, c.Rows())
	for row := range ofRow {
		index, found := known[c.Text(row, c.targets[0])]
		if !found {
			names := listedNames(slices.Sorted(maps.Keys(known)))
			return nil, c.Unexpected(row, c.targets[0], "a class of the training data ("+names+")")
		}
		ofRow[row] = index
	}
	return indicators(ofRow, outputs), nil
}

// rescale puts one part of the patterns on the scales of some columns.
func rescale(patterns []nn.Pattern, part func(nn.Pattern) []float64, columns []kind.Column) {
	for _, pattern := range patterns {
		values := part(pattern)
		for i, column := range columns {
			values[i] = column.Seen(values[i])
		}
	}
}

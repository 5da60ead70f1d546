package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"errorscape/internal/files/table"
)

// class is a value of the target. In a column that has any words, all are taken as words.
type class struct {
	number float64
	name   string
}

func (c class) String() string {
	if c.name != "" {
		return fmt.Sprintf("%.30q", c.name)
	}
	return fmt.Sprint(c.number)
}

func (c class) fractional() bool { return !table.IsWhole(c.number) }

func classNames(classes []class) (names []string) {
	for _, own := range classes {
		names = append(names, own.name)
	}
	return names
}

// numberedClasses is those of a model whose outputs are numbered from 0.
func numberedClasses(count int) (classes []class) {
	for number := range count {
		classes = append(classes, class{number: float64(number)})
	}
	return classes
}

// indicesOf finds each class by the [table.Table.Text] of its cells.
func indicesOf(classes []class) map[string]int {
	indices := map[string]int{}
	for index, own := range classes {
		indices[cmp.Or(own.name, own.String())] = index
	}
	return indices
}

func listed(classes []class) string {
	var names []string
	for _, own := range classes {
		names = append(names, own.String())
	}
	return strings.Join(table.Abridged(names), ", ")
}

// classes returns the target's distinct values in sorted order, and each row's index among them.
func (c *columns) classes() (sorted []class, ofRow []int) {
	column := c.targets[0]
	named, indices := c.Words(column) > 0, map[class]int{}
	at := func(row int) class {
		if named {
			return class{name: c.Text(row, column)}
		}
		return class{number: c.Row(row)[column]}
	}
	for row := range c.Rows() {
		indices[at(row)] = 0
	}
	sorted = slices.SortedFunc(maps.Keys(indices), func(a, b class) int {
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.name, b.name))
	})
	for i, own := range sorted {
		indices[own] = i
	}
	for row := range c.Rows() {
		ofRow = append(ofRow, indices[at(row)])
	}
	return sorted, ofRow
}

// checkSpellings refuses two values of a column that may be one, typed in two ways. Single letters are what they are.
func (c *columns) checkSpellings(column int, noun string, values []string) error {
	seen := map[string]string{}
	for _, value := range values {
		plain := strings.ToLower(strings.TrimRight(norm.NFKC.String(value), "."))
		plain = strings.Join(strings.Fields(plain), " ")
		if twin, found := seen[plain]; found && utf8.RuneCountInString(plain) > 1 {
			return fmt.Errorf("%s has the %s %.30q and %s has %.30q; "+
				"spell them alike if they are one, or more differently if they are two",
				c.firstWith(column, twin), noun, twin, c.firstWith(column, value), value)
		}
		seen[plain] = value
	}
	return nil
}

func (c *columns) firstWith(column int, value string) string {
	row := 0
	for c.Text(row, column) != value {
		row++
	}
	return c.Place(row)
}

// indicators is the targets of classes: for a single output 0 or 1, and otherwise a 1 among zeros.
// They are all windows on one slice, so they must not be changed.
func indicators(ofRow []int, outputs int) [][]float64 {
	shared := make([]float64, 2*outputs)
	shared[outputs] = 1
	targets := make([][]float64, len(ofRow))
	for row, index := range ofRow {
		if outputs == 1 {
			targets[row] = shared[index:][:1]
		} else {
			targets[row] = shared[outputs-index:][:outputs]
		}
	}
	return targets
}

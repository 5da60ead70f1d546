package table

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Width is the number of columns, blank ones included.
func (t *Table) Width() int { return t.width }

// Columns lists the columns, but for any that is empty and has no name.
func (t *Table) Columns() (columns []int) {
	for column := range t.width {
		if !t.isBlank(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

func (t *Table) isBlank(column int) bool {
	if t.Header(column) != "" {
		return false
	}
	for row := range t.rows {
		if t.Text(row, column) != "" {
			return false
		}
	}
	return true
}

// IsIndex is true of the unnamed first column that pandas and R write, and of an id there that counts the rows.
func (t *Table) IsIndex(column int) bool {
	if t.Names == nil || column != 0 {
		return false
	}
	switch strings.ToLower(t.Names[0]) {
	case "", "unnamed: 0":
		return !t.HasFractions(0)
	case "id", "index", "#":
		return t.CountsRows(0)
	}
	return false
}

// HasFractions reports whether any number of a column is not whole.
func (t *Table) HasFractions(column int) bool {
	for row := range t.rows {
		if value := t.Row(row)[column]; !IsWhole(value) && !math.IsNaN(value) {
			return true
		}
	}
	return false
}

// CountsRows reports whether a column rises by 1 from each row to the next.
func (t *Table) CountsRows(column int) bool {
	for row := range t.rows {
		if t.Row(row)[column] != t.Row(0)[column]+float64(row) {
			return false
		}
	}
	return true
}

// Header is a column's name, or empty if it has none.
func (t *Table) Header(column int) string {
	if t.Names == nil {
		return ""
	}
	return t.Names[column]
}

// HeaderNumber is a column's name as a number, or NaN.
func (t *Table) HeaderNumber(column int) float64 {
	return parseNumber(t.Header(column), t.decimal).value
}

// Name is how a message calls a column: its header in quotes, or else its number.
func (t *Table) Name(column int) string {
	if t.Header(column) == "" {
		return "column " + strconv.Itoa(column+1)
	}
	return quoted(t.Names[column])
}

// Argument is what to type for some columns after a flag: their names if a shell leaves those alone, or their numbers.
func (t *Table) Argument(columns ...int) string {
	plain := regexp.MustCompile(`^\pL[\pL\d_.-]{0,39}$`)
	var words []string
	for _, column := range columns {
		word := t.Header(column)
		if found, err := t.Find(word); err != nil || found != column || !plain.MatchString(word) {
			word = strconv.Itoa(column + 1)
		}
		words = append(words, word)
	}
	return strings.Join(words, ",")
}

func quoted(text string) string {
	const most = 40
	if letters := []rune(text); len(letters) > most {
		text = string(letters[:most]) + "…"
	}
	return strconv.Quote(text)
}

// List names some columns.
func (t *Table) List(columns []int) string {
	var names []string
	for _, column := range columns {
		names = append(names, t.Name(column))
	}
	return strings.Join(Abridged(names), ", ")
}

// Abridged is the first few of a long list, and the last.
func Abridged(names []string) []string {
	if len(names) <= 6 {
		return names
	}
	return append(slices.Clone(names[:4]), "…", names[len(names)-1])
}

// Find is the column of a name, in any letter case, or of a number counting from 1.
func (t *Table) Find(name string) (int, error) {
	name = norm.NFC.String(strings.TrimSpace(name))
	exact := func(own string) bool { return own == name }
	folded := func(own string) bool { return strings.EqualFold(norm.NFC.String(own), name) }
	for _, same := range []func(string) bool{exact, folded} {
		column := slices.IndexFunc(t.Names, same)
		if column >= 0 && slices.ContainsFunc(t.Names[column+1:], same) {
			return 0, fmt.Errorf("two columns are called %s; give its number, counting from 1", quoted(name))
		}
		if column >= 0 {
			return column, nil
		}
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= t.width {
		return number - 1, nil
	}
	return 0, fmt.Errorf("there is no column %s; there are %s", quoted(name), t.List(t.Columns()))
}

// FindAll is [Table.Find] for several. Each may be a list with commas, unless a column has that very name.
func (t *Table) FindAll(names []string) (columns []int, err error) {
	for _, list := range names {
		parts := strings.Split(list, ",")
		if _, err := t.Find(list); err == nil {
			parts = []string{list}
		}
		for _, name := range parts {
			column, err := t.Find(name)
			if err != nil {
				return nil, err
			}
			columns = append(columns, column)
		}
	}
	return columns, nil
}

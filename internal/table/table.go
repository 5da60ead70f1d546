// Package table reads CSV files of numbers and names as people save them, and never drops or misreads a row silently.
package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// MostCells is the limit on a table.
const MostCells = 100_000_000

// Table is a file's rows, under its header if it has one.
type Table struct {
	// Names is nil if there is no header.
	Names []string
	// Notes says what was not taken as a row or a column.
	Notes []string

	width int
	// numbers has NaN for a cell that is not one. Its text is then in texts, which has a nil column where all are numbers.
	numbers [][]float64
	texts   [][]string
	lines   []int32
}

// Rows is how many there are.
func (t *Table) Rows() int { return len(t.lines) }

// rowsPerPart keeps a growing table from being copied.
const rowsPerPart = 1 << 10

// Row is the numbers of a row, with NaN for any other cell. The caller may reuse it once it has read them.
func (t *Table) Row(row int) []float64 {
	return t.numbers[row/rowsPerPart][row%rowsPerPart*t.width:][:t.width:t.width]
}

// Text is a cell as a name.
func (t *Table) Text(row, column int) string {
	if value := t.Row(row)[column]; !math.IsNaN(value) {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return t.texts[column][row]
}

// Missing reports whether a cell is empty, or says that it has no value.
func (t *Table) Missing(row, column int) bool {
	return math.IsNaN(t.Row(row)[column]) && missing(t.texts[column][row])
}

func missing(cell string) bool {
	return slices.Contains([]string{"", "nan", "-nan", "na", "n/a", "#n/a", "null", "?"}, strings.ToLower(cell))
}

// Columns lists them, but for any that is empty and has no name, or that only numbers the rows.
func (t *Table) Columns() (columns []int) {
	for column := range t.width {
		if !t.isBlank(column) && !t.isIndex(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

func (t *Table) isBlank(column int) bool {
	if t.texts[column] == nil || t.Names != nil && t.Names[column] != "" {
		return false
	}
	for row := range t.Rows() {
		if t.Text(row, column) != "" {
			return false
		}
	}
	return true
}

// isIndex is true of the unnamed first column that pandas and R write, and of an id that counts the rows.
func (t *Table) isIndex(column int) bool {
	if t.Names == nil || column != 0 {
		return false
	}
	name := strings.ToLower(t.Names[0])
	for row := range t.Rows() {
		value := t.Row(row)[0]
		if name == "" || name == "unnamed: 0" {
			if value != math.Trunc(value) && !math.IsNaN(value) {
				return false
			}
		} else if name != "id" && name != "index" || value != t.Row(0)[0]+float64(row) {
			return false
		}
	}
	return true
}

// Name is a column's, in quotes, or else its number.
func (t *Table) Name(column int) string {
	if t.Names == nil || t.Names[column] == "" {
		return "column " + strconv.Itoa(column+1)
	}
	return quoted(t.Names[column])
}

func quoted(text string) string {
	const most = 40
	if letters := []rune(text); len(letters) > most {
		text = string(letters[:most]) + "…"
	}
	return strconv.Quote(text)
}

// List names the first few of some columns, and the last.
func (t *Table) List(columns []int) string {
	var names []string
	for i, column := range columns {
		if i < 4 || i == len(columns)-1 || len(columns) <= 6 {
			names = append(names, t.Name(column))
		} else if i == 4 {
			names = append(names, "…")
		}
	}
	return strings.Join(names, ", ")
}

// Find is the column of a name, in any letter case, or of a number counting from 1.
func (t *Table) Find(name string) (int, error) {
	name = strings.TrimSpace(name)
	for _, same := range []func(string) bool{func(own string) bool { return own == name }, func(own string) bool { return strings.EqualFold(own, name) }} {
		if column := slices.IndexFunc(t.Names, same); column >= 0 && slices.ContainsFunc(t.Names[column+1:], same) {
			return 0, fmt.Errorf("two columns are called %s; give its number, counting from 1", quoted(name))
		} else if column >= 0 {
			return column, nil
		}
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= t.width {
		return number - 1, nil
	}
	return 0, fmt.Errorf("there is no column %s; there are %s", quoted(name), t.List(t.Columns()))
}

// Line is the one on which a row starts, counting from 1.
func (t *Table) Line(row int) int { return int(t.lines[row]) }

// Unexpected is the error for a cell that should be something else.
func (t *Table) Unexpected(row, column int, expected string) error {
	found, name := quoted(t.Text(row, column)), t.Name(column)
	if found == `""` {
		found = "an empty cell"
	}
	return fmt.Errorf("line %d, column %s: expected %s, found %s", t.Line(row), strings.TrimPrefix(name, "column "), expected, found)
}

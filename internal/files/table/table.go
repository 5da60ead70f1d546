// Package table reads text files of numbers and names as people save them. It refuses what can be read in two ways,
// and notes whatever it leaves out.
package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unique"

	"golang.org/x/text/unicode/norm"
)

// MostCells is the limit on the rows × columns of a table.
const MostCells = 100_000_000

// Table is a file's rows, under its header if it has one.
type Table struct {
	// Names is nil if there is no header.
	Names []string
	// Attributes is the cells such as metric=error that follow the header's names.
	Attributes map[string]string
	// Notes says what was not taken as a row, and what was read in one of two ways.
	Notes []string

	width, rows int
	// numbers has NaN for a cell that is not one. Its text is then in texts, whose columns end at their last word.
	numbers   [][]float64
	texts     [][]string
	spellings []spelling
	decimal   mark
	// lines has each row's line in the file, or for a table that is from none, its number.
	lines  []int32
	inText bool
}

// New is a table with no rows yet, for numbers that come from no text.
func New(names []string) *Table {
	t := newTable(len(names))
	t.Names = names
	t.inText = false
	return t
}

func newTable(width int) *Table {
	return &Table{
		Attributes: map[string]string{},
		width:      width,
		texts:      make([][]string, width),
		spellings:  make([]spelling, width),
		inText:     true,
	}
}

// Clone returns a table that can be changed without changing this one.
func (t *Table) Clone() *Table {
	c := *t
	c.Notes, c.lines = slices.Clone(t.Notes), slices.Clone(t.lines)
	c.numbers, c.texts = cloneEach(t.numbers), cloneEach(t.texts)
	return &c
}

func cloneEach[T float64 | string](lists [][]T) [][]T {
	copies := make([][]T, len(lists))
	for i, list := range lists {
		copies[i] = slices.Clone(list)
	}
	return copies
}

// Rows counts the rows, without the header.
func (t *Table) Rows() int { return t.rows }

// rowsPerPart keeps a growing table from being copied.
const rowsPerPart = 1 << 10

// AddRow adds a row of zeros.
func (t *Table) AddRow() {
	if t.rows%rowsPerPart == 0 {
		// Only the first part grows by itself, since a wide table may have few rows.
		t.numbers = append(t.numbers, make([]float64, 0, min(t.rows, rowsPerPart)*t.width))
	}
	part := &t.numbers[len(t.numbers)-1]
	*part = append(*part, make([]float64, t.width)...)
	t.rows++
	if !t.inText {
		t.lines = append(t.lines, int32(t.rows))
	}
}

// SetCell puts a word, or the number that it spells, in the last row.
func (t *Table) SetCell(column int, text string) {
	t.set(column, parseNumber(text, point).value, text)
}

// SetNumber puts a number in the last row. NaN is a missing value.
func (t *Table) SetNumber(column int, value float64) { t.set(column, value, "") }

// set keeps the text only of what is no number.
func (t *Table) set(column int, value float64, text string) {
	row := t.rows - 1
	t.Row(row)[column] = value
	if !math.IsNaN(value) {
		return
	}
	t.texts[column] = append(t.texts[column], make([]string, row+1-len(t.texts[column]))...)
	t.texts[column][row] = unique.Make(norm.NFC.String(text)).Value()
}

// Keep removes all other rows. It asks about each in turn, by the number that it had, before that row is moved.
func (t *Table) Keep(keep func(row int) bool) {
	kept := 0
	for row := range t.rows {
		if !keep(row) {
			continue
		}
		if kept < row {
			t.move(row, kept)
		}
		kept++
	}
	t.rows = kept
	for column, texts := range t.texts {
		t.texts[column] = texts[:min(len(texts), kept)]
	}
}

func (t *Table) move(from, to int) {
	for column, texts := range t.texts {
		if to < len(texts) {
			texts[to] = t.word(from, column)
		}
	}
	copy(t.Row(to), t.Row(from))
	t.lines[to] = t.lines[from]
}

// Row is the numbers of a row, with NaN for any other cell. The caller may reuse it once it has read them.
func (t *Table) Row(row int) []float64 {
	return t.numbers[row/rowsPerPart][row%rowsPerPart*t.width:][:t.width:t.width]
}

// Column is a copy of a column's numbers, with NaN for any other cell.
func (t *Table) Column(column int) []float64 {
	values := make([]float64, t.rows)
	for row := range values {
		values[row] = t.Row(row)[column]
	}
	return values
}

// word is a cell's text, or empty for a number.
func (t *Table) word(row, column int) string {
	if row >= len(t.texts[column]) {
		return ""
	}
	return t.texts[column][row]
}

// Text is a cell's word, or its number in the shortest form.
func (t *Table) Text(row, column int) string {
	if value := t.Row(row)[column]; !math.IsNaN(value) {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return t.word(row, column)
}

// Missing reports whether a cell is empty, or says that it has no value.
func (t *Table) Missing(row, column int) bool {
	return math.IsNaN(t.Row(row)[column]) && isMissing(t.word(row, column))
}

func isMissing(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "?", ".", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "-nan", "null", `\n`:
		return true
	}
	return false
}

// isPlaceholder is true of what stands for a missing number, but may be a category too.
func isPlaceholder(cell string) bool {
	return slices.Contains([]string{"-", "--", "–", "—", "none", "missing"}, strings.ToLower(cell))
}

func isWord(cell string) bool { return !isMissing(cell) && !IsNumber(cell) }

// Words counts the cells of a column that are neither numbers nor missing.
func (t *Table) Words(column int) (count int) {
	for _, text := range t.texts[column] {
		if !isMissing(text) {
			count++
		}
	}
	return count
}

// Gaps lists the rows in which a column's value is missing.
func (t *Table) Gaps(column int) (rows []int) {
	for row := range t.texts[column] {
		if t.Missing(row, column) {
			rows = append(rows, row)
		}
	}
	return rows
}

// Counts is how often each value of a column comes, by its [Table.Text]. Missing ones are left out.
func (t *Table) Counts(column int) map[string]int {
	counts := map[string]int{}
	for row := range t.rows {
		if !t.Missing(row, column) {
			counts[t.Text(row, column)]++
		}
	}
	return counts
}

// Place says where a row is, as in "line 3".
func (t *Table) Place(row int) string {
	if t.inText {
		return fmt.Sprintf("line %d", t.Line(row))
	}
	return fmt.Sprintf("row %d", t.Line(row))
}

// Line is the line of the file on which a row starts, counting from 1.
func (t *Table) Line(row int) int { return int(t.lines[row]) }

// Unexpected is the error for a cell that should be something else.
func (t *Table) Unexpected(row, column int, expected string) error {
	found, name := quoted(t.Text(row, column)), strings.TrimPrefix(t.Name(column), "column ")
	if found == `""` {
		found = "an empty cell"
	}
	return fmt.Errorf("%s, column %s: expected %s, found %s", t.Place(row), name, expected, found)
}

// Explain adds to an error about the table's contents that they are not UTF-8, if that is so.
func (t *Table) Explain(err error) error {
	invalid := func(text string) bool { return !utf8.ValidString(text) }
	inColumn := func(texts []string) bool { return slices.ContainsFunc(texts, invalid) }
	if err != nil && (inColumn(t.Names) || slices.ContainsFunc(t.texts, inColumn)) {
		return fmt.Errorf("%w; the file is not UTF-8, so save it as CSV UTF-8", err)
	}
	return err
}

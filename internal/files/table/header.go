package table

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// namesColumns is true of a row that has words over most of the numbers below it, or that counts the columns from 0,
// as pandas does.
func namesColumns(first record, below []record) bool {
	var words int
	var numbers []string
	for column, cell := range first.cells {
		switch {
		case IsNumber(cell):
			numbers = append(numbers, cell)
		case isWord(cell) && (len(below) == 0 || standsOverNumbers(cell, column, below)):
			words++
		}
	}
	counts := len(numbers) >= 4 || len(numbers) >= 2 && (words > 0 || first.cells[0] == "")
	for i, cell := range numbers {
		counts = counts && cell == strconv.Itoa(i)
	}
	evenRows := slices.ContainsFunc(below, func(r record) bool { return IsEven(numbersIn(r.cells)) })
	return words > 0 && words >= len(numbers) || counts && (words > 0 || first.cells[0] == "" || !evenRows)
}

func standsOverNumbers(word string, column int, below []record) (over bool) {
	for _, row := range below {
		if column >= len(row.cells) {
			continue
		}
		// Files that were joined repeat their whole header.
		if row.cells[column] == word && slices.ContainsFunc(row.cells, IsNumber) {
			return false
		}
		over = over || IsNumber(row.cells[column])
	}
	return over
}

func numbersIn(cells []string) (numbers []float64) {
	for _, cell := range cells {
		numbers = append(numbers, parseNumber(cell, noMark).value)
	}
	return withoutNaN(numbers)
}

func withoutNaN(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), math.IsNaN)
}

// IsMonotonic reports whether two or more values all rise, or all fall.
func IsMonotonic(values []float64) bool {
	for i := 1; i < len(values); i++ {
		if !((values[i]-values[i-1])*(values[1]-values[0]) > 0) {
			return false
		}
	}
	return len(values) >= 2
}

// IsEven reports whether three or more values rise or fall in equal steps, but for rounding.
func IsEven(values []float64) bool {
	if len(values) < 3 || !IsMonotonic(values) {
		return false
	}
	step, tolerance := values[1]-values[0], 1e-9
	if len(values) > 5 { // which are not nearly even by chance
		tolerance = 0.02
	}
	for i := 2; i < len(values); i++ {
		if math.Abs(values[i]-values[i-1]-step) > tolerance*math.Abs(step) {
			return false
		}
	}
	return true
}

// headerSigns counts the ways in which the first row of a table is unlike the rest, and like a header of years,
// wavelengths or categories' names. One sign may be chance. Two are not.
func (t *Table) headerSigns() (signs int) {
	numbers := withoutNaN(t.Row(0))
	ordered, unique := IsMonotonic(numbers), t.uniqueWords()
	// It takes this many rows to know what is usual in a column.
	enough := t.Rows() > 8
	if t.hasCorner() || enough && countsFromZero(numbers) && t.inMostColumns(isOnlyWhole) {
		return 2
	}
	for _, sign := range []bool{
		unique > 0 && (enough || len(numbers) == 0),
		unique > t.width/2 && len(numbers) == 0,
		IsEven(numbers) && (enough || len(numbers) > 3) && !t.anyLater(IsEven),
		ordered && len(numbers) >= 10 && !t.anyLater(IsMonotonic),
		(enough || ordered) && t.inMostColumns(isOutlier),
		enough && ordered && t.inMostColumns(isOnlyWhole),
	} {
		if sign {
			signs++
		}
	}
	return signs
}

// countsFromZero is true of the header 0, 1, 2, 0 that pandas gives to frames that were joined.
func countsFromZero(numbers []float64) bool {
	for i := 1; i < len(numbers); i++ {
		if numbers[i] != 0 && numbers[i] != numbers[i-1]+1 {
			return false
		}
	}
	return len(numbers) >= 3 && numbers[0] == 0 && numbers[1] == 1
}

// hasCorner is true of nothing over an index, and of a pivot table: a word or nothing over a column of numbers,
// beside numbers that are in order.
func (t *Table) hasCorner() bool {
	if t.Rows() < 3 || !math.IsNaN(t.Row(0)[0]) {
		return false
	}
	corner, below := t.Text(0, 0), t.Column(0)[1:]
	if corner == "" && below[0] <= 1 && IsEven(below) && below[1] == below[0]+1 {
		return true
	}
	columns := t.Columns()
	if len(columns) < 2 || !IsMonotonic(t.Row(0)[1:columns[len(columns)-1]+1]) {
		return false
	}
	return corner == "" && IsMonotonic(below) || isWord(corner) && !slices.ContainsFunc(below, math.IsNaN)
}

// uniqueWords counts the words of the first row that never come again, in columns whose other cells do.
func (t *Table) uniqueWords() (count int) {
	for column := range t.width {
		if !isWord(t.Text(0, column)) {
			continue
		}
		values := t.Counts(column)
		singles := 0
		for _, times := range values {
			if times == 1 {
				singles++
			}
		}
		if values[t.Text(0, column)] == 1 && singles <= 1+len(values)/4 && len(values) < t.Rows() {
			count++
		}
	}
	return count
}

// typicalRows is how many rows show what a table's numbers are like.
const typicalRows = 2000

// anyLater looks at the numbers of the rows after the first.
func (t *Table) anyLater(is func(numbers []float64) bool) bool {
	for row := 1; row < min(t.Rows(), typicalRows); row++ {
		if is(withoutNaN(t.Row(row))) {
			return true
		}
	}
	return false
}

// inMostColumns compares each number of the first row with those under it.
func (t *Table) inMostColumns(is func(first float64, below []float64) bool) bool {
	balance := 0
	for column, first := range t.Row(0) {
		var below []float64
		for row := 1; row < min(t.Rows(), typicalRows); row++ {
			if value := t.Row(row)[column]; !math.IsNaN(value) {
				below = append(below, value)
			}
		}
		switch {
		case math.IsNaN(first) || len(below) < 2:
		case is(first, below):
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

func isOutlier(first float64, below []float64) bool {
	lo, hi := slices.Min(below), slices.Max(below)
	reach := (hi - lo) * (1 + 20/float64(len(below)))
	return hi > lo && (first < lo-reach || first > hi+reach)
}

func isOnlyWhole(first float64, below []float64) bool {
	return IsWhole(first) && len(slices.DeleteFunc(below, IsWhole)) > len(below)*9/10
}

// IsWhole reports whether a number has no fraction.
func IsWhole(value float64) bool { return value == math.Trunc(value) }

// ErrAmbiguousHeader is in every [AmbiguousHeader].
var ErrAmbiguousHeader = errors.New("it names the columns with --header yes, and is a row with --header no")

// AmbiguousHeader is the error for a first row that may be either.
func AmbiguousHeader(line int, cells []string) error {
	return fmt.Errorf("line %d (%s) is ambiguous: %w", line, strings.Join(Abridged(cells), ", "), ErrAmbiguousHeader)
}

// setHeader names the columns. Further cells such as metric=error are attributes of the whole table.
func (t *Table) setHeader(d dialect) error {
	names := slices.Clone(d.first.cells)
	for len(names) > d.width {
		key, value, found := strings.Cut(names[len(names)-1], "=")
		if !found {
			break
		}
		t.Attributes[key] = value
		names = names[:len(names)-1]
	}
	longer := slices.ContainsFunc(d.below, func(row record) bool { return len(trimmed(row.cells)) > len(names) })
	switch {
	case len(names) == d.width-1 && longer && numbersRows(d.below): // as R's write.table has it
		names = append([]string{""}, names...)
	case len(trimmed(names)) > d.width || len(names) < d.width && longer:
		return fmt.Errorf("the header on line %d has %d cells, and the rows have %d", d.first.line, len(names), d.width)
	}
	t.Names = append(names, make([]string, d.width)...)[:d.width]
	if t.Names[0] != "#" {
		t.Names[0] = strings.TrimSpace(strings.TrimPrefix(t.Names[0], "#"))
	}
	for column, name := range t.Names {
		// A pivot table's coordinates are spelt as its other numbers are.
		if n := parseNumber(name, t.decimal); n.ambiguous {
			t.spellings[column].ambiguous[n.decimal].keep(example{name, d.first.line, column})
		}
	}
	if len(numbersIn(t.Names)) > 1 {
		t.Notes = append(t.Notes, fmt.Sprintf("line %d is taken as the header", d.first.line))
	}
	return nil
}

func numbersRows(rows []record) bool {
	for i, row := range rows {
		if row.cells[0] != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

package table

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// dialect is how a file is laid out.
type dialect struct {
	separator rune
	width     int
	// before is the rows that come before the first of the table: a title, and the header.
	before       int
	names, notes []string
}

// dialectOf takes the first separator that gives nearly all rows one width. Commas come late, since they may be decimal ones.
func dialectOf(sample []byte) (d dialect, err error) {
	var rows [][]string
	var lines []int
	best := 0
	for _, separator := range "\t;|, " {
		own, ownLines := head(sample, separator)
		if width, count := usualWidth(own); width > 1 && count > best+best/4 {
			d, best, rows, lines = dialect{separator: separator, width: width}, count, own, ownLines
		}
	}
	if best == 0 {
		return d, errors.New("expected rows of two or more cells, parted by commas, semicolons or tabs")
	}
	for d.before < len(rows)-1 && d.isTitle(rows[d.before]) {
		d.notes = []string{fmt.Sprintf("the table starts on line %d", lines[d.before+1])}
		d.before++
	}
	first := rows[d.before]
	if header, numbered := isHeader(first, rows[d.before+1:]); header {
		if len(trimmed(first)) > d.width || len(first) < d.width && slices.ContainsFunc(rows[d.before+1:], func(row []string) bool { return len(trimmed(row)) > len(first) }) {
			return d, fmt.Errorf("the header on line %d has %d cells, and the rows have %d", lines[d.before], len(first), d.width)
		}
		if numbered {
			d.notes = append(d.notes, fmt.Sprintf("line %d numbers the columns, and is taken as the header", lines[d.before]))
		}
		d.names, d.before = append(first, make([]string, d.width)...)[:d.width], d.before+1
		d.names[0] = strings.TrimSpace(strings.TrimPrefix(d.names[0], "#"))
	}
	return d, nil
}

func usualWidth(rows [][]string) (width, count int) {
	counts := map[int]int{}
	for _, row := range rows {
		if counts[len(row)]++; counts[len(row)] >= count && (len(row) > 1 || counts[1] > count) {
			width, count = len(row), counts[len(row)]
		}
	}
	return width, count
}

func isNumber(cell string) bool { return !math.IsNaN((&numberSpelling{}).read(cell, 0, 0)) }

// isTitle is true of a row that starts with words, and has far too few cells.
func (d dialect) isTitle(row []string) bool {
	filled := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" })
	return !isNumber(filled[0]) && (len(filled) == 1 || len(filled) < d.width-1 && len(filled) <= 3 || strings.HasPrefix(row[0], "#") && len(row) != d.width)
}

// isHeader is true of a row that has words over most of the numbers below it, or that counts the columns, as pandas does.
func isHeader(first []string, below [][]string) (header, numbered bool) {
	var words, others int
	var counted []string
	for column, cell := range first {
		switch numeric := len(below) == 0 || slices.ContainsFunc(below, func(row []string) bool { return column < len(row) && isNumber(row[column]) }); {
		case isNumber(cell):
			others, counted = others+1, append(counted, cell)
		case numeric && !missing(cell):
			words++
		}
	}
	numbered = len(counted) >= 4 || len(counted) >= 2 && (words > 0 || first[0] == "")
	for i, cell := range counted {
		numbered = numbered && cell == strconv.Itoa(i)
	}
	return numbered || words > 0 && words >= others, numbered
}

package table

import (
	"errors"
	"slices"
	"strings"
)

// dialect is how a file is laid out.
type dialect struct {
	separator rune
	width     int
	// first is the row that is either the header or the first of the data, and below is some that follow it.
	first record
	below []record
	// titled says that lines come before it.
	titled bool
}

// dialectOf takes the first separator that gives nearly all rows one width.
// Commas come late, since they may be decimal ones.
func dialectOf(sample []byte) (d dialect, err error) {
	var rows []record
	best := 0
	for _, separator := range "\t;|, " {
		own := head(sample, separator)
		width, count := usualWidth(own)
		if width > 1 && count > best+best/4 {
			d, best, rows = dialect{separator: separator, width: width}, count, own
		}
	}
	if best == 0 {
		return d, errors.New("expected rows of two or more cells, parted by commas, semicolons or tabs")
	}
	start := 0
	for start < len(rows)-1 && (rows[start].isComment() || d.isTitle(rows[start].cells)) {
		start++
	}
	d.first = rows[start]
	d.below = slices.DeleteFunc(slices.Clone(rows[start+1:]), record.isComment)
	if start > 0 && rows[start-1].isComment() && !namesColumns(d.first, d.below) {
		// NumPy and gnuplot write the header as the last comment.
		header, below := d.uncommented(rows[start-1]), append([]record{d.first}, d.below...)
		if len(header.cells) == d.width && namesColumns(header, below) {
			d.first, d.below, start = header, below, start-1
		}
	}
	d.titled = start > 0
	return d, nil
}

func (d dialect) uncommented(r record) record {
	cells := slices.Clone(r.cells)
	cells[0] = strings.TrimSpace(strings.TrimPrefix(cells[0], "#"))
	switch {
	case cells[0] != "":
	case len(cells) == d.width && d.separator != ' ': // the name of a column that numbers the rows
		cells[0] = "#"
	default:
		cells = cells[1:]
	}
	return record{cells, r.line}
}

// usualWidth leaves out comments, and rows that have been cut in the wrong places.
func usualWidth(rows []record) (width, count int) {
	counts := map[int]int{}
	for _, row := range rows {
		own := len(row.cells)
		if row.isComment() || slices.ContainsFunc(row.cells, isSeveralNumbers) && len(row.cells) <= 3 {
			continue
		}
		counts[own]++
		if counts[own] >= count && (own > 1 || counts[1] > count) {
			width, count = own, counts[own]
		}
	}
	return width, count
}

func isSeveralNumbers(cell string) bool {
	fields := strings.Fields(cell)
	return len(fields) > 1 && !isNumber(cell) && !slices.ContainsFunc(fields, isWord)
}

// isTitle is true of a row that starts with words, and has far too few cells.
func (d dialect) isTitle(row []string) bool {
	filled := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" })
	short := len(filled) == 1 || len(filled) < d.width-1 && len(filled) <= 3
	return !isNumber(filled[0]) && (short || strings.HasPrefix(row[0], "#") && len(row) != d.width)
}

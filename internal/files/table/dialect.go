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
	// rowsNameLine is that of the row in which pandas names a pivot table's rows, or 0.
	rowsNameLine int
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
		width, count := usualWidth(own, separator)
		// Columns that are lined up with tabs have two of them now and then.
		doubledTabs := d.separator == '\t' && separator == ' ' && width == d.width && count > best
		if width > 1 && count > best+best/4 || doubledTabs {
			d = dialect{separator: separator, width: width}
			best = count
			rows = own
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
			d.first, d.below = header, below
			start--
		}
	}
	d.titled = start > 0
	d.takeRowsName()
	return d, nil
}

// takeRowsName moves a word that stands alone under a header of numbers into the corner, as in y\x.
func (d *dialect) takeRowsName() {
	corner, across := d.first.cells[0], d.first.cells[1:]
	if len(d.below) < 2 || !isWord(corner) || len(across) < 2 || len(numbersIn(across)) < len(across) {
		return
	}
	if next := d.below[0]; len(trimmed(next.cells)) == 1 && isWord(next.cells[0]) {
		d.first.cells[0] = next.cells[0] + `\` + corner
		d.rowsNameLine = next.line
		d.below = d.below[1:]
	}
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
func usualWidth(rows []record, separator rune) (width, count int) {
	counts := map[int]int{}
	for _, row := range rows {
		own := len(row.cells)
		if row.isComment() || isMiscut(row.cells, separator) {
			continue
		}
		counts[own]++
		if counts[own] >= count && (own > 1 || counts[1] > count) {
			width, count = own, counts[own]
		}
	}
	return width, count
}

// isMiscut is true of numbers that spaces part, if they have been cut at a rare tab or at their decimal commas.
func isMiscut(cells []string, separator rune) bool {
	if separator != ',' {
		return len(cells) <= 3 && slices.ContainsFunc(cells, isSeveralNumbers)
	}
	fields := strings.Fields(strings.Join(cells, ","))
	hasPartingComma := func(field string) bool { return strings.Contains(field, ",") && !IsNumber(field) }
	return len(cells) > 1 && len(fields) > 1 && !slices.ContainsFunc(fields, hasPartingComma)
}

func isSeveralNumbers(cell string) bool {
	fields := strings.Fields(cell)
	return len(fields) > 1 && !IsNumber(cell) && !slices.ContainsFunc(fields, isWord)
}

// isTitle is true of a row that starts with words and has far too few cells, or has one word over all but an index.
func (d dialect) isTitle(row []string) bool {
	filled := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" })
	short := len(filled) == 1 || len(filled) < d.width-1 && len(filled) <= 3
	spanning := row[0] == "" && len(filled) > 1 && len(slices.Compact(slices.Clone(filled))) == 1
	return !IsNumber(filled[0]) && (short || spanning || strings.HasPrefix(row[0], "#") && len(row) != d.width)
}

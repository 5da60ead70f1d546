package table

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// spelling is how the numbers of a column are written, as the first cell of each kind.
type spelling struct {
	count int
	// certain shows that a mark is the decimal one, and ambiguous has a mark that may part thousands.
	certain, ambiguous [3]example
	// unit is that of the first number that is not 0, and otherUnit the first number with another.
	unit             rune
	first, otherUnit example
}

// example is a cell and its place. The zero value stands for none.
type example struct {
	cell         string
	line, column int
}

func (e example) found() bool { return e.cell != "" }

func (e example) String() string {
	return fmt.Sprintf("line %d, column %d has %.40s", e.line, e.column+1, e.cell)
}

// keep makes a cell the example, unless there is one.
func (e *example) keep(cell example) {
	if !e.found() {
		*e = example{strings.Clone(cell.cell), cell.line, cell.column}
	}
}

func (s *spelling) add(n number, cell example) {
	s.count++
	if n.ambiguous {
		s.ambiguous[n.decimal].keep(cell)
	} else {
		s.certain[n.decimal].keep(cell)
	}
	switch {
	case n.value == 0:
	case !s.first.found():
		s.unit = n.unit
		s.first.keep(cell)
	case n.unit != s.unit:
		s.otherUnit.keep(cell)
	}
}

// merged is what several columns say together, since a file has one decimal mark.
func merged(columns []spelling) (all spelling, err error) {
	for _, column := range columns {
		if column.otherUnit.found() {
			return all, fmt.Errorf("%v and %v; write a column's numbers in one unit", column.first, column.otherUnit)
		}
		for _, m := range []mark{point, comma} {
			all.certain[m] = cmp.Or(all.certain[m], column.certain[m])
			all.ambiguous[m] = cmp.Or(all.ambiguous[m], column.ambiguous[m])
		}
	}
	return all, nil
}

// decimalMark is the one that the user has named, or else the one that the cells show.
func (s spelling) decimalMark(named mark, separator rune) (mark, error) {
	withPoint, withComma := s.certain[point], s.certain[comma]
	switch {
	case named != noMark && s.certain[named.other()].found():
		return named, fmt.Errorf("%v, which is no number with a decimal %s", s.certain[named.other()], named.name())
	case named != noMark:
		return named, nil
	case withPoint.found() && withComma.found():
		return noMark, fmt.Errorf("%v and %v; write all numbers with one kind of decimal mark", withComma, withPoint)
	case withPoint.found():
		return point, nil
	case withComma.found():
		return comma, nil
	case s.ambiguous[comma].found():
		return noMark, bothReadings(s.ambiguous[comma])
	case s.ambiguous[point].found() && separator != ',':
		return noMark, bothReadings(s.ambiguous[point])
	}
	return point, nil
}

func bothReadings(e example) error {
	return fmt.Errorf("%v, which is ambiguous: it is %s with --decimal point, and %s with --decimal comma",
		e, e.reading(point), e.reading(comma))
}

func (e example) reading(decimal mark) string {
	return strconv.FormatFloat(parseNumber(e.cell, decimal).value, 'g', -1, 64)
}

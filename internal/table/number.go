package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// numberSpelling reads numbers, and keeps track of whether their commas can only be decimal ones.
type numberSpelling struct {
	separator rune
	// point and comma are the first numbers that have one. Certain says that some comma parts no thousands.
	point, comma example
	certain      bool
}

type example struct {
	cell         string
	line, column int
}

func (e example) String() string {
	return fmt.Sprintf("line %d, column %d has %s", e.line, e.column+1, e.cell)
}

// read is NaN for a cell that is not a number.
func (s *numberSpelling) read(cell string, line, column int) float64 {
	if cell == "" {
		return math.NaN()
	}
	if first := cell[0] | ' '; first >= 'a' && first <= 'z' && first != 'i' {
		switch {
		case strings.EqualFold(cell, "true"):
			return 1
		case strings.EqualFold(cell, "false"):
			return 0
		}
		return math.NaN()
	}
	plain := cell
	if cell[0] > '9' {
		plain = strings.Replace(cell, "−", "-", 1)
	}
	whole, fraction, hasComma := strings.Cut(plain, ",")
	if hasComma {
		plain = whole + "." + fraction
	}
	value, err := strconv.ParseFloat(plain, 64)
	switch {
	case err != nil:
		return math.NaN()
	case hasComma:
		if whole = strings.TrimLeft(whole, "+-"); s.comma.cell == "" {
			s.comma = example{strings.Clone(cell), line, column}
		}
		s.certain = s.certain || s.separator == ';' || len(fraction) != 3 || len(whole) > 3 || strings.Trim(whole, "0") == ""
	case s.point.cell == "" && strings.Contains(cell, "."):
		s.point = example{strings.Clone(cell), line, column}
	}
	return value
}

func (s *numberSpelling) check() error {
	switch {
	case s.comma.cell == "":
	case s.point.cell != "":
		return fmt.Errorf("%v and %v, so one of them may part thousands; write numbers with one kind of decimal mark, and nothing else", s.comma, s.point)
	case !s.certain:
		return fmt.Errorf("%v, whose comma may be a decimal one or part thousands; write numbers with a decimal point, and nothing else", s.comma)
	}
	return nil
}

// Largest bounds the numbers of users' files. It keeps the product of two well inside float32.
const Largest = 1e15

// Unfit is true of NaN, and of a number that is too large.
func Unfit(value float64) bool { return !(math.Abs(value) <= Largest) }

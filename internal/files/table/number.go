package table

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"errorscape/internal/scene"
)

// Largest bounds the numbers of users' files. It keeps the product of two well inside float32.
const Largest = 1e15

// Unfit is true of NaN, and of a number that is too large.
func Unfit(value float64) bool { return !(math.Abs(value) <= Largest) }

// mark is a character that may be the decimal one or part thousands.
type mark int8

const (
	noMark mark = iota
	point
	comma
)

func (m mark) String() string { return [...]string{"", ".", ","}[m] }

func (m mark) name() string { return [...]string{"", scene.DecimalPoint, scene.DecimalComma}[m] }

func (m mark) other() mark { return [...]mark{noMark, comma, point}[m] }

// number is a cell's value, and what its spelling shows of the file's decimal mark.
type number struct {
	// value is NaN for a cell that is no number.
	value float64
	// decimal is the file's decimal mark, if the cell shows it. If the cell is ambiguous, it is the mark in doubt.
	decimal   mark
	ambiguous bool
	// unit is a currency's sign or a per cent sign.
	unit rune
}

func noNumber() number { return number{value: math.NaN()} }

// IsNumber reports whether a cell is a number, in any spelling.
func IsNumber(cell string) bool { return !math.IsNaN(parseNumber(cell, noMark).value) }

// parseNumber reads an ambiguous cell such as 1.446 as a decimal, unless the file's decimal mark is the other one.
func parseNumber(cell string, decimal mark) number {
	if cell == "" {
		return noNumber()
	}
	if first := cell[0] | ' '; first >= 'a' && first <= 'z' && first != 'i' {
		return parseBoolean(cell)
	}
	if n := parseUngrouped(cell, decimal); !math.IsNaN(n.value) {
		return n
	}
	digits, unit := withoutUnit(cell)
	n := parseUngrouped(digits, decimal)
	if math.IsNaN(n.value) {
		n = parseGrouped(digits)
	}
	n.unit = unit
	if unit == '%' {
		n.value /= 100
	}
	return n
}

func parseBoolean(cell string) number {
	switch {
	case strings.EqualFold(cell, "true"):
		return number{value: 1}
	case strings.EqualFold(cell, "false"):
		return number{value: 0}
	}
	return noNumber()
}

// withoutUnit takes one currency or per cent sign off either end, and makes the minus sign a plain one.
func withoutUnit(cell string) (digits string, unit rune) {
	digits, negative := strings.CutPrefix(strings.Replace(cell, "−", "-", 1), "-")
	digits = strings.TrimFunc(digits, func(r rune) bool {
		if unit == 0 && (r == '%' || unicode.Is(unicode.Sc, r)) {
			unit = r
			return true
		}
		return unicode.IsSpace(r)
	})
	if negative {
		digits = "-" + digits
	}
	return digits, unit
}

// parseUngrouped reads a number that has at most one mark.
func parseUngrouped(cell string, decimal mark) number {
	own, at := comma, strings.IndexByte(cell, ',')
	if at < 0 {
		own, at = point, strings.IndexByte(cell, '.')
	}
	if at < 0 {
		return number{value: parseFloat(cell)}
	}
	whole, fraction := cell[:at], cell[at+1:]
	n := number{decimal: own, ambiguous: isGroup(fraction) && isLeadingGroup(whole)}
	switch {
	case n.ambiguous && decimal == own.other():
		n.value = parseFloat(whole + fraction)
	case own == comma:
		n.value = parseFloat(whole + "." + fraction)
	default:
		n.value = parseFloat(cell)
	}
	return n
}

// parseGrouped reads a number whose thousands are parted beyond doubt: 1,446.5, 1.446.000, 1 446,5 or 1'446.
func parseGrouped(cell string) number {
	const separators = ".,'’ \u00a0\u202f\u2009"
	at := strings.IndexAny(cell, separators)
	if at < 0 || !isLeadingGroup(cell[:at]) {
		return noNumber()
	}
	separator, n := string([]rune(cell[at:])[0]), number{}
	switch {
	case separator == point.String(), separator != comma.String() && strings.Contains(cell, ","):
		n.decimal = comma
	case separator == comma.String(), strings.Contains(cell, "."):
		n.decimal = point
	}
	whole, fraction := cell, ""
	if n.decimal != noMark {
		whole, fraction, _ = strings.Cut(cell, n.decimal.String())
	}
	groups := strings.Split(whole, separator)
	for i, group := range groups[1:] {
		indian := separator == "," && i < len(groups)-2 && isGroup("0"+group) // as in 12,34,567
		if !isGroup(group) && !indian {
			return noNumber()
		}
	}
	n.value = parseFloat(strings.Join(groups, "") + "." + fraction)
	return n
}

func parseFloat(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

func isGroup(text string) bool { return len(text) == 3 && isDigits(text) }

// isLeadingGroup is true of a whole number from 1 to 999, with any sign.
func isLeadingGroup(text string) bool {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		text = text[1:]
	}
	return len(text) >= 1 && len(text) <= 3 && text[0] != '0' && isDigits(text)
}

func isDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

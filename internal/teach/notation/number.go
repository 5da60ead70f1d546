package notation

import (
	"math"
	"strconv"
	"strings"
)

// longest is the size from which a number takes an exponent.
const longest = 1e7

// Fixed writes a value with so many decimals and a true minus sign. One too
// large for that is written with an exponent.
func Fixed(value float64, decimals int) string {
	if !(math.Abs(value) < longest) {
		return Significant(value, min(decimals, 6)+1)
	}
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	return strings.Replace(text, "-", "−", 1)
}

// Significant writes at most so many significant digits, with a true minus sign.
func Significant(value float64, digits int) string {
	text := strconv.FormatFloat(value+0, 'g', digits, 64)
	text = strings.Replace(strings.TrimPrefix(text, "+"), "Inf", "∞", 1)
	if mantissa, exponent, found := strings.Cut(text, "e"); found {
		power, _ := strconv.Atoi(exponent) // which drops its plus sign and leading zero
		text = mantissa + "e" + strconv.Itoa(power)
	}
	return strings.ReplaceAll(text, "-", "−")
}

// Rounded is [Significant], but takes an exponent only from a million on.
func Rounded(value float64, digits int) string {
	return Significant(Round(value, digits), max(digits, 6))
}

// Round keeps so many significant digits.
func Round(value float64, digits int) float64 {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return value
}

// RoundWithin keeps a value's digits down to so many places below the first of a width.
func RoundWithin(value, width float64, places int) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(width))) - places)
	return Round(math.Round(value/unit)*unit, 15) + 0 // adding 0 clears the sign of −0
}

// Style says how the numbers of a formula are rounded.
type Style struct {
	Digits int
	// Padded keeps the trailing zeros of a value that is exact in fewer digits.
	Padded bool
}

// Number writes n.
func (s Style) Number(n Number) string {
	if !n.OwnDecimals {
		return Fixed(n.Value, max(s.decimals(n), n.Decimals))
	}
	s.Digits = n.Decimals
	whole, short := Fixed(n.Value, n.Decimals), Fixed(n.Value, s.decimals(n))
	if strings.TrimRight(whole, "0") != strings.TrimRight(short, "0") { // which only seemed exact, at a float's limit
		return whole
	}
	return short
}

// Percent writes p.
func (Style) Percent(p Percent) string { return Fixed(100*float64(p), 2) + "%" }

// Within is the style for the cells of m, which gives all its numbers the same
// decimals so that they line up.
func (s Style) Within(m Matrix) Style {
	most := -1
	for _, row := range m.Cells {
		for _, cell := range row {
			if n, ok := cell.(Number); ok {
				most = max(most, s.decimals(n))
			}
		}
	}
	if most < 0 {
		return s
	}
	return Style{Digits: most, Padded: true}
}

func (s Style) decimals(n Number) int {
	for decimals := 1; decimals < s.Digits && !s.Padded && math.Abs(n.Value) < longest; decimals++ {
		scaled := n.Value * math.Pow10(decimals)
		if math.Abs(scaled-math.Round(scaled)) <= 1e-15*math.Abs(scaled) {
			return decimals
		}
	}
	return s.Digits
}

// Percentage spells a share, as 0% or 100% only if it is exactly that.
func Percentage(share float64) string {
	switch {
	case share > 1e-9 && share < 0.0005:
		return "<0.1%"
	case share < 1-1e-9 && share >= 0.9995:
		return ">99.9%"
	}
	return strings.TrimSuffix(Fixed(100*share, 1), ".0") + "%"
}

package lesson

import (
	"math"
	"strconv"

	n "errorscape/internal/teach/notation"
)

// A chain's gradient may be tiny, so its numbers keep significant digits and not a count of decimals. Those in a
// working keep as many more as it takes for a calculator to get the printed result from them.

const (
	// chainDigits is the least significant digits of a chain's numbers, and checkDigits of the two that are compared.
	chainDigits = 3
	checkDigits = 6
	// mostDecimals is about all that a float64 has.
	mostDecimals = 16
)

// decimalsFor is how many it takes to show so many significant digits of a value. It is 0 if a float has too few.
func decimalsFor(value float64, digits int) int {
	const smallest = 1e-15
	if size := math.Abs(value); size >= smallest && !math.IsInf(size, 0) {
		return min(max(digits-1-int(math.Floor(math.Log10(size))), 0), mostDecimals)
	}
	return 0
}

// rounded gives a number so many decimals, or the page's if those are more. One that would then lie near a half, where
// a reader might round the other way, gets another.
func (p *page) rounded(number n.Number, decimals int) n.Number {
	decimals = max(decimals, p.decimals, 1)
	if _, rest := math.Modf(math.Abs(number.Value) * math.Pow10(decimals)); math.Abs(rest-0.5) < 0.01 {
		decimals++
	}
	number.Decimals = min(decimals, mostDecimals)
	number.OwnDecimals = true
	return number
}

// significant gives a number at least so many significant digits.
func (p *page) significant(number n.Number, digits int) n.Number {
	return p.rounded(number, decimalsFor(number.Value, digits))
}

// asPrinted is the value that a reader takes from a rounded number.
func asPrinted(number n.Number) float64 {
	value, _ := strconv.ParseFloat(strconv.FormatFloat(number.Value, 'f', number.Decimals, 64), 64)
	return value
}

// printsAs reports whether a reader's own value rounds to a result, whichever way they round a half.
func printsAs(value float64, result n.Number) bool {
	return math.Abs(value-asPrinted(result)) < 0.499*math.Pow10(-result.Decimals)
}

// agreeing rounds a working's operands with ever more extra digits, until they come to the result as it is printed.
// If they never do, as after an overflow, they have no extra digits.
func agreeing(
	operands []n.Number, result n.Number, round func(operand n.Number, extra int) n.Number,
	work func([]float64) float64,
) []n.Number {
	with := func(extra int) (shown []n.Number, values []float64) {
		for _, operand := range operands {
			operand = round(operand, extra)
			shown = append(shown, operand)
			values = append(values, asPrinted(operand))
		}
		return shown, values
	}
	for extra := range mostDecimals {
		if shown, values := with(extra); printsAs(work(values), result) {
			return shown
		}
	}
	shown, _ := with(0)
	return shown
}

// roundedFactors multiply out to a rounded result.
func (p *page) roundedFactors(factors []n.Number, result n.Number) []n.Number {
	round := func(factor n.Number, extra int) n.Number { return p.significant(factor, chainDigits+extra) }
	return agreeing(factors, result, round, func(values []float64) float64 {
		product := 1.0
		for _, value := range values {
			product *= value
		}
		return product
	})
}

// roundedSum gives the terms and the total the decimals that the total needs, or the largest term if they cancel.
func (p *page) roundedSum(terms []n.Number, total n.Number) ([]n.Number, n.Number) {
	var largest float64
	for _, term := range terms {
		largest = max(largest, math.Abs(term.Value))
	}
	total = p.rounded(total, max(decimalsFor(total.Value, chainDigits), decimalsFor(largest, chainDigits)))
	round := func(term n.Number, extra int) n.Number { return p.rounded(term, total.Decimals+extra) }
	return agreeing(terms, total, round, func(values []float64) (sum float64) {
		for _, value := range values {
			sum += value
		}
		return sum
	}), total
}

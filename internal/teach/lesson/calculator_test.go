package lesson_test

import (
	"math"
	"slices"
	"strconv"
	"strings"

	n "errorscape/internal/teach/notation"
)

// value is a matrix; a number is one of 1×1. This file reads notation as a person would, without nn.
type value [][]float64

func (v value) near(other value) bool {
	return slices.EqualFunc(v, other, func(a, b []float64) bool {
		return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) <= 1e-9*(1+math.Abs(y)) })
	})
}

// each combines two matrices cell by cell, repeating a single row or column to fit.
func each(a, b value, combine func(x, y float64) float64) (result value) {
	for r := range max(len(a), len(b)) {
		var row []float64
		for c := range max(len(a[0]), len(b[0])) {
			row = append(row, combine(a[r%len(a)][c%len(a[0])], b[r%len(b)][c%len(b[0])]))
		}
		result = append(result, row)
	}
	return result
}

func matrixProduct(a, b value) value {
	result := make(value, len(a))
	for r := range a {
		result[r] = make([]float64, len(b[0]))
		for c := range b[0] {
			for k := range b {
				result[r][c] += a[r][k] * b[k][c]
			}
		}
	}
	return result
}

func is(node n.Node, operator n.Operator) bool { return n.Row{node}.Starts(operator) }

func isSign(node n.Node) bool { return node == n.Plus || node == n.Minus }

func split(row n.Row, at func(n.Node) bool) (parts []n.Row, separators []n.Node) {
	parts = []n.Row{nil}
	for _, node := range row {
		if at(node) {
			parts = append(parts, nil)
			separators = append(separators, node)
		} else {
			parts[len(parts)-1] = append(parts[len(parts)-1], node)
		}
	}
	return parts, separators
}

func sides(equation n.Row) []n.Row {
	parts, _ := split(equation, func(node n.Node) bool { return node == n.Equals })
	return parts
}

func evaluate(node n.Node) value {
	switch node := node.(type) {
	case n.Number:
		return value{{node.Value}}
	case n.Word:
		number, _ := strconv.ParseFloat(strings.Replace(string(node), "−", "-1", 1), 64)
		return value{{number}}
	case n.Letter: // only e appears among the numbers
		return value{{math.E}}
	case n.Group:
		return evaluate(n.Row(node))
	case n.Script:
		return each(evaluate(node.Base), evaluate(node.Sup), math.Pow)
	case n.Fraction:
		return each(evaluate(node.Over), evaluate(node.Under), func(x, y float64) float64 { return x / y })
	case n.Matrix:
		result := make(value, len(node.Cells))
		for r, row := range node.Cells {
			for _, cell := range row {
				result[r] = append(result[r], evaluate(cell)[0][0])
			}
		}
		return result
	case n.Row:
		terms, signs := split(node, isSign)
		sum := product(terms[0])
		for i, sign := range signs {
			sum = each(sum, product(terms[i+1]), func(x, y float64) float64 {
				if sign == n.Minus {
					return x - y
				}
				return x + y
			})
		}
		return sum
	}
	return value{{math.NaN()}}
}

// product multiplies what stands side by side. A row within it is read as it is printed, with no brackets of its own.
func product(factors n.Row) value {
	result := value{{1}}
	for i := 0; i < len(factors); i++ {
		if _, isOperator := factors[i].(n.Operator); isOperator {
			continue
		}
		name := strings.TrimSpace(n.Style{}.Inline(factors[i]))
		if _, isRemark := factors[i].(n.Remark); isRemark || name == "" {
			continue
		}
		if name == "/" {
			i++
			result = each(result, evaluate(factors[i]), func(x, y float64) float64 { return x / y })
			continue
		}
		var factor value
		if function, isCall := functions()[name]; isCall {
			i++
			factor = value{{function(arguments(factors[i].(n.Group)))}}
		} else if row, isRow := factors[i].(n.Row); isRow && slices.ContainsFunc(row, isSign) && len(factors) > 1 {
			return evaluate(slices.Concat(factors[:i], row, factors[i+1:]))
		} else {
			factor = evaluate(factors[i])
		}
		if i > 0 && is(factors[i-1], n.Times) && len(result[0]) == len(factor) {
			result = matrixProduct(result, factor)
		} else {
			result = each(result, factor, func(x, y float64) float64 { return x * y })
		}
	}
	return result
}

func arguments(group n.Group) (values []float64) {
	row, isRow := group[0].(n.Row)
	if !isRow {
		row = n.Row(group)
	}
	parts, _ := split(row, func(node n.Node) bool { return node == n.Word(", ") })
	for _, part := range parts {
		values = append(values, evaluate(part)[0][0])
	}
	return values
}

func functions() map[string]func([]float64) float64 {
	normal := func(z float64) float64 { return (1 + math.Erf(z/math.Sqrt2)) / 2 }
	step := func(z, below float64) float64 { return below + (1-below)*max(0, math.Copysign(1, z)) }
	return map[string]func([]float64) float64{
		"max":      slices.Max[[]float64],
		"ln":       func(x []float64) float64 { return math.Log(x[0]) },
		"tanh":     func(x []float64) float64 { return math.Tanh(x[0]) },
		"f":        func(x []float64) float64 { return 1 / (1 + math.Exp(-x[0])) },
		"σ":        func(x []float64) float64 { return 1 / (1 + math.Exp(-x[0])) },
		"ReLU":     func(x []float64) float64 { return max(0, x[0]) },
		"LReLU":    func(x []float64) float64 { return max(0.01*x[0], x[0]) },
		"GELU":     func(x []float64) float64 { return x[0] * normal(x[0]) },
		"softplus": func(x []float64) float64 { return math.Log(1 + math.Exp(x[0])) },
		"SiLU":     func(x []float64) float64 { return x[0] / (1 + math.Exp(-x[0])) },
		"id":       func(x []float64) float64 { return x[0] },
		"Φ":        func(x []float64) float64 { return normal(x[0]) },
		"id′":      func([]float64) float64 { return 1 },
		"ReLU′":    func(x []float64) float64 { return step(x[0], 0) },
		"LReLU′":   func(x []float64) float64 { return step(x[0], 0.01) },
		"GELU′": func(x []float64) float64 {
			return normal(x[0]) + x[0]*math.Exp(-x[0]*x[0]/2)/math.Sqrt(2*math.Pi)
		},
	}
}

package expr

import "slices"

// withSubscripts joins each subscript to its word: x_{1}, {x}_1 and x^{2}_{1} all hold the word x_1.
func withSubscripts(ts tokens) (joined tokens) {
	for _, t := range ts {
		last := len(joined) - 1
		if t.kind == lowered && joined.at(last).is("}") && joined.at(last-2).is("{") && !joined.at(last-3).is("^") {
			inner := joined[last-1]
			inner.from = joined[last-2].from
			joined = append(joined[:last-2], inner)
			last -= 2
		}
		owner := last - exponentLength(joined)
		if t.kind != lowered || joined.at(owner).kind != word && joined.at(owner).kind != command {
			joined = append(joined, t)
			continue
		}
		joined[owner].text += "_" + t.text
		joined[last].to = t.to
	}
	return joined
}

// exponentLength counts the tokens of a plain exponent at the end, which TeX lets stand before a subscript.
func exponentLength(ts tokens) int {
	last := len(ts) - 1
	switch {
	case ts.at(last).kind == raised:
		return 1
	case ts.at(last).kind == number && ts.at(last-1).is("^"):
		return 2
	case ts.at(last).is("}") && ts.at(last-2).is("{") && ts.at(last-3).is("^"):
		return 4
	}
	return 0
}

// withIndices gives each word its name. A whole number alone in brackets after it is its index. The exception is a
// letter with one such number in a formula that has the usual axes, as in a(2)x + y, which is a product.
func withIndices(ts tokens, ops []*operation) tokens {
	joined := joinIndices(ts, ops, nil)
	if !slices.ContainsFunc(joined.names(), name.isUsualAxis) {
		return joined
	}
	var factors []name
	for _, t := range joined.where(func(n name) bool { return n.style == rounded }) {
		letter := name{base: t.name.base}
		elements := joined.where(func(n name) bool { return n.elementOf(letter) })
		if isLetter(letter.base) && !letter.isXOrY() && len(elements.distinct()) == 1 {
			factors = append(factors, letter)
		}
	}
	return joinIndices(ts, ops, factors)
}

// joinIndices takes the index after each word that is neither a function, π nor one of the factors.
func joinIndices(ts tokens, ops []*operation, factors []name) (joined tokens) {
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if t.kind == word {
			t.name = nameOf(t.text)
			index, style := indexAt(ts, i+1)
			numerator := ts.at(i - 1).is(fraction) // as in \frac x{2}
			factor := numerator || isPi(t) || style == rounded && t.name.among(factors)
			if index != "" && t.name.index == "" && !factor && functionOf(t, ts[i+1], ops) == nil {
				i = ts.partner(i + 1)
				t.name = name{t.name.base, index, style}.usual()
				t.to = ts[i].to
			}
		}
		joined = append(joined, t)
	}
	return joined
}

// indexAt reads [0], (1) or [[1]], or a column of points such as [:, 0], [..., 0] or (1, :). Else the index is "".
func indexAt(ts tokens, opening int) (index string, style indexStyle) {
	closing := ts.partner(opening)
	if closing < 0 || !ts[closing].is(closerOf(ts[opening])) {
		return "", subscript
	}
	inner := ts[opening+1 : closing]
	switch {
	case !ts[opening].is("["):
		style = rounded
	case len(inner) == 3 && inner[0].is("[") && inner[2].is("]"):
		inner = inner[1:2]
		style = doubled
	default:
		style = squared
	}
	parts := slices.DeleteFunc(inner.split(","), func(part tokens) bool {
		return len(part) == 1 && part[0].is(":", "...")
	})
	if len(parts) != 1 || len(parts[0]) != 1 || !parts[0][0].isWhole() {
		return "", subscript
	}
	return parts[0][0].text, style
}

// looksIndexed says that the bracket at opening holds an index that cannot be drawn, and would pass for a factor:
// x[i], x[-1], x[1:], W[0, 1], or the [0] of x[0][0] or (x - 1)[0].
func looksIndexed(ts tokens, opening int) bool {
	closing, before := ts.partner(opening), ts.at(opening-1)
	if closing < 0 || before.kind != variable && !before.closes() {
		return false
	}
	inner, square := ts[opening+1:closing], ts[opening].is("[")
	first := inner.at(0).text
	switch {
	case len(inner.split(":")) > 1:
		return true
	case !square:
		return before.kind == variable && len(inner) == 1 && (first == "i" || first == "j") // x(k) is a likely product
	case len(inner) == 1 && inner[0].isWhole():
		return true
	case before.kind != variable:
		return false
	}
	fromEnd := len(inner) == 2 && inner[0].is(subtract) && inner[1].isWhole()
	counted := isCounter(first) && (len(inner) == 1 || len(inner) == 3 && inner[2].isWhole())
	return fromEnd || counted || len(inner.split(",")) > 1
}

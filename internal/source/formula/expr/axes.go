package expr

import "slices"

// variables is every use of a variable in one formula, from which its axes are chosen.
type variables struct {
	head  head
	uses  tokens
	typed []rune
}

func (v variables) spelling(t token) string {
	if t.name.bracketed() {
		return string(v.typed[t.from:t.to])
	}
	return t.text
}

func (ts tokens) where(keep func(name) bool) tokens {
	return slices.DeleteFunc(slices.Clone(ts), func(t token) bool { return !keep(t.name) })
}

// distinct keeps the first use of each name.
func (ts tokens) distinct() (first tokens) {
	for _, t := range ts {
		if !t.name.among(first.names()) {
			first = append(first, t)
		}
	}
	return first
}

func (v variables) elements(vector name) tokens {
	return v.uses.where(func(n name) bool { return n.elementOf(vector) })
}

func (v variables) has(n name) bool { return n.among(v.uses.names()) }

func xAndY() [2]name { return [2]name{{base: "x"}, {base: "y"}} }

func numbered(base, first, second string) [2]name {
	return [2]name{{base: base, index: first}, {base: base, index: second}}
}

// axes chooses the two variables of the surface. All others are parameters.
func (v variables) axes() (axes [2]name, err error) {
	axes, err = v.chooseAxes()
	if err != nil {
		return axes, err
	}
	if v.head.height.name.among(axes[:]) {
		return axes, misplacedEquals(v.head.equals)
	}
	return axes, v.checkParameters(axes)
}

func (v variables) chooseAxes() ([2]name, error) {
	if v.headCounts() {
		return v.declaredAxes()
	}
	return v.impliedAxes()
}

// headCounts is false without a list of arguments, and for a customary f(x, y) = before a formula in other names.
func (v variables) headCounts() bool {
	names := v.head.arguments.names()
	if len(names) != 2 {
		return len(names) > 0
	}
	list := names[0].String() + "," + names[1].String()
	return list != "x,y" && list != "w1,w2" || slices.ContainsFunc(names, v.has)
}

func (v variables) declaredAxes() ([2]name, error) {
	arguments := v.head.arguments
	// A vector may stand beside other arguments, as in SciPy's f(x, a, b), if it has both axes.
	vectors := arguments.where(func(n name) bool {
		return !v.has(n) && len(v.elements(n).distinct()) >= min(len(arguments), 2)
	})
	strangers := v.uses.where(func(n name) bool { return !v.head.declares(n) && (n.isXOrY() || n.numbered()) })
	switch {
	case len(vectors) == 1:
		return v.vectorAxes(v.elements(vectors[0].name))
	case len(vectors) > 1:
		return xAndY(), mistake(vectors[1].from, "%s and %s are both vectors, and a surface has two variables",
			vectors[0].text, vectors[1].text)
	case len(arguments) > 2:
		return xAndY(), mistake(arguments[2].from,
			"a surface has two variables; name only those, as in f(%s, %s) =, and the others are parameters",
			arguments[0].text, arguments[1].text)
	case len(strangers) > 0 && !slices.ContainsFunc(arguments.names(), v.has):
		return xAndY(), mistake(strangers[0].from, "the formula has %s, and none of the variables that its head names",
			v.spelling(strangers[0]))
	case len(arguments) == 2:
		return [2]name{arguments[0].name, arguments[1].name}, nil
	}
	return v.oneAxis(arguments[0], strangers.where(name.isXOrY))
}

// oneAxis finds a second axis for a function of one variable, along which it is flat.
func (v variables) oneAxis(only token, undeclared tokens) ([2]name, error) {
	if len(undeclared) > 0 {
		return xAndY(), mistake(undeclared[0].from,
			"%s is not in the head; write f(%s, %s) = if it is an axis, or f(%s; %s) = if it is a parameter",
			undeclared[0].text, only.text, undeclared[0].text, only.text, undeclared[0].text)
	}
	spare := slices.DeleteFunc([]name{{base: "y"}, {base: "x"}, {base: "y′"}}, v.head.declares)
	return [2]name{only.name, spare[0]}, nil
}

// impliedAxes is x and y, or else the elements of the formula's one vector.
func (v variables) impliedAxes() ([2]name, error) {
	plain := v.uses.where(name.isXOrY).distinct()
	indexed := v.uses.where(name.numbered)
	if len(indexed) == 0 {
		return xAndY(), nil
	}
	first := v.elements(name{base: indexed[0].name.base})
	others := indexed.where(func(n name) bool { return !n.among(first.names()) })
	if len(plain) == 0 && len(others) == 0 {
		return v.vectorAxes(first)
	}
	// w1 and w2 may each stand in for x or y.
	if len(plain) == 1 && len(indexed.distinct()) == 1 && !indexed[0].name.bracketed() {
		switch plain[0].name.String() + indexed[0].name.String() {
		case "xw2":
			return [2]name{plain[0].name, indexed[0].name}, nil
		case "yw1":
			return [2]name{indexed[0].name, plain[0].name}, nil
		}
	}
	for _, t := range indexed {
		alone := len(v.elements(name{base: t.name.base}).distinct()) == 1
		if err := v.checkLookalike(t); err != nil && alone {
			return xAndY(), err
		}
	}
	own := v.firstTwo(first[0].name.base)
	switch {
	case len(plain) > 0:
		return xAndY(), unclearAxes(first[0], xAndY(), own)
	case len(indexed.distinct()) == 2:
		return xAndY(), unclearAxes(first[0], [2]name{first[0].name, others[0].name}, own)
	}
	return xAndY(), unclearAxes(first[0], own, v.firstTwo(others[0].name.base))
}

func unclearAxes(at token, one, other [2]name) error {
	a, b, c, d := one[0].String(), one[1].String(), other[0].String(), other[1].String()
	return mistake(at.from, "the axes may be %s and %s, or %s and %s; begin with f(%s, %s) = or f(%s, %s) =",
		a, b, c, d, a, b, c, d)
}

// firstTwo counts a vector's elements from 0 if the formula has that one, and else from 1.
func (v variables) firstTwo(base string) [2]name {
	if v.has(name{base: base, index: "0"}) {
		return numbered(base, "0", "1")
	}
	return numbered(base, "1", "2")
}

// vectorAxes is elements 0 and 1, or 1 and 2, as the indices that are there show.
func (v variables) vectorAxes(elements tokens) ([2]name, error) {
	first := elements[0]
	base := first.name.base
	axes := v.firstTwo(base)
	if len(elements.distinct()) == 1 && first.name.index == "1" && first.name.style == squared {
		if v.head.language != python {
			return xAndY(), mistake(first.from, "%s is the second axis in Python, and the first in R or Julia; "+
				"begin with f(%s[0], %s[1]) = or f(%s[1], %s[2]) =", v.spelling(first), base, base, base, base)
		}
		axes = numbered(base, "0", "1")
	}
	for _, t := range elements {
		switch {
		case t.name.base != base || max(t.name.style, appended) != max(first.name.style, appended):
			return axes, mistake(t.from, "%s and %s may not count alike; write both in one way",
				v.spelling(first), v.spelling(t))
		case v.mayBePower(t):
			return axes, v.checkLookalike(t)
		case !t.name.among(axes[:]):
			return axes, mistake(t.from, "a surface has two variables, with the indices 0 and 1 or else 1 and 2; "+
				"put a number in place of %s", v.spelling(t))
		}
	}
	return axes, nil
}

// checkParameters refuses what would be a parameter, and was most likely meant as something else.
func (v variables) checkParameters(axes [2]name) error {
	for _, t := range v.uses.where(func(n name) bool { return !n.among(axes[:]) && !v.head.declares(n) }) {
		if err := v.checkLookalike(t); err != nil {
			return err
		}
	}
	for _, t := range v.uses.where(name.bracketed) {
		vector := name{base: t.name.base}
		switch {
		case v.has(vector) || vector.among(axes[:]):
			return mistake(t.from, "%s is a number elsewhere, and a vector in %s; index it everywhere, or write %s*%s",
				vector.base, v.spelling(t), vector.base, t.name.index)
		case !t.name.among(axes[:]) && (vector.base == axes[0].base || vector.base == axes[1].base):
			return mistake(t.from, "%s is neither of the axes %s and %s",
				v.spelling(t), axes[0].String(), axes[1].String())
		}
	}
	return nil
}

// mayBePower says that a name such as x2 has no x1 beside it, and so may be x² that was pasted as plain text.
func (v variables) mayBePower(t token) bool {
	letter := name{base: t.name.base}
	return t.name.style == appended && t.name.index != "0" && t.name.index != "1" &&
		(letter.isXOrY() || v.head.declares(letter)) && !v.has(name{base: letter.base, index: "1"})
}

// checkLookalike refuses an indexed name that may as well be a power, x2, or a product, a(2).
func (v variables) checkLookalike(t token) error {
	base, index := t.name.base, t.name.index
	switch {
	case v.mayBePower(t):
		return mistake(t.from, "%s may be a power or an index; write %s or %s", t.text, base+"^"+index, base+"_"+index)
	case t.name.style == rounded:
		return mistake(t.from, "%s may be a product or an index; write %s or %s",
			v.spelling(t), base+"*"+index, base+"_"+index)
	}
	return nil
}

package expr

import (
	"slices"

	n "errorscape/internal/teach/notation"
)

// ParseCurve reads a formula in one variable, which becomes its first axis. It reports false for any other text.
func ParseCurve(text string) (f *Formula, isCurve bool) {
	f, err := parse(text, variables.curveAxes)
	if err != nil {
		return nil, false
	}
	f.curve = true
	return f, true
}

// curveAxes is the formula's one variable, and a name that no formula can have.
func (v variables) curveAxes() ([2]name, error) {
	arguments := v.head.arguments
	axes, err := v.chooseAxes()
	used := slices.DeleteFunc(slices.Clone(axes[:]), func(axis name) bool { return !v.has(axis) })
	switch {
	case err != nil:
		return axes, err
	case len(used) > 0:
	case len(arguments) == 1:
		used = axes[:1]
	default: // a lone letter is the variable, whatever its name
		used = v.uses.distinct().names()
	}
	if len(used) != 1 || len(arguments) > 1 || v.head.height.name.among(used) {
		return axes, mistake(0, "the formula is not in one variable")
	}
	return [2]name{used[0], {base: "y′"}}, v.checkParameters(axes)
}

// curveHeight names the height of a curve as its head does, or else f.
func (h *head) curveHeight(variable name) (height name, isFunction bool) {
	switch {
	case h.function.kind == word && isLetter(h.function.name.base):
		return h.function.name, true
	case h.height.kind == word && isLetter(h.height.name.base):
		return h.height.name, len(h.arguments) > 0
	case variable.base == "f":
		return name{base: "g"}, true
	}
	return name{base: "f"}, true
}

// curveSymbol is the height of a curve, as in f(x) or y.
func (f *Formula) curveSymbol() n.Node {
	height, isFunction := f.head.curveHeight(f.axes[0])
	if !isFunction {
		return height.symbol()
	}
	return n.Row{height.symbol(), n.Group{f.axes[0].symbol()}}
}

package content

import (
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/notation/mathtext"
)

// axisNames sets a parameter or a variable that has no label as its symbol, and all else as words.
func axisNames(land *plot.Landscape, names *lesson.Names) (set [3]notation.Node) {
	surface := land.Scene.Surface
	labels := [3]string{surface.X.Label, surface.Y.Label, surface.Z.Label}
	set = axisSymbols(land, names)
	for axis, words := range land.AxisNames() {
		if labels[axis] != "" {
			set[axis] = mathtext.Label(labels[axis])
		} else if set[axis] == nil {
			set[axis] = notation.Label(words)
		}
	}
	if s := land.Scene; s.HeightIsPenalised() && s.Equation() == nil && !hasOwnHeightLabel(s) {
		set[2] = notation.Word(Plain(set[2]) + " +\u00a0" + WeightPenalty(s.Scene))
	}
	if surface.Pattern != 0 {
		set[2] = names.Loss(surface.Pattern - 1)
	}
	return set
}

func hasOwnHeightLabel(s loaded.Scene) bool {
	return s.Surface.Z.Label != "" && s.Surface.Z.Label != s.Definition().Defaults().HeightLabel
}

// axisSymbols has nil for an axis with no symbol.
func axisSymbols(land *plot.Landscape, names *lesson.Names) [3]notation.Node {
	s := land.Scene
	if equation := s.Equation(); equation != nil {
		return equation.Formula().Symbols()
	}
	if s.Surface.X.Parameter == "" {
		return [3]notation.Node{}
	}
	if names == nil { // parameters have symbols even where there is no lesson
		names = lesson.NewNames(s)
	}
	x, y := s.Plane()
	return [3]notation.Node{names.Parameter(x), names.Parameter(y)}
}

func equationOf(land *plot.Landscape, height notation.Node) notation.Row {
	equation := land.Scene.Equation()
	if equation == nil {
		return nil
	}
	formula := equation.Formula()
	symbols := formula.Symbols()
	variables := symbols[:2]
	added := penaltyTerms(land.Scene.Penalty, variables)
	return slices.Concat(notation.Row{height, notation.Equals}, formula.Notation(), added)
}

// ParameterIndex returns where the parameter on the x or the y axis is among those that a path trains.
func (p *Plot) ParameterIndex(axis int) int {
	s := p.Land.Scene
	if s.Surface.X.Parameter == "" {
		return axis
	}
	x, y := s.Weights().Parameters().Axes()
	return [2]int{x, y}[axis]
}

// RateSymbol returns the symbol of the learning rate.
func (p *Plot) RateSymbol() notation.Node {
	if p.Names == nil {
		return notation.Letter("η")
	}
	return p.Names.Rate()
}

// Plain writes a symbol as text.
func Plain(symbol notation.Node) string { return notation.Style{}.Inline(symbol) }

package content

import (
	"cmp"
	"strings"

	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// penaltyTerms returns what a penalty adds to a formula in some variables, as in + 0.5(|x| + |y|).
func penaltyTerms(penalty scene.Penalty, variables []notation.Node) (terms notation.Row) {
	add := func(factor float64, of func(variable notation.Node) notation.Node) {
		if factor == 0 {
			return
		}
		var sum notation.Row
		for _, variable := range variables {
			sum = append(sum, notation.Plus, of(variable))
		}
		switch {
		case factor == 1:
			terms = append(terms, sum...)
		case len(variables) == 1:
			terms = append(terms, notation.Plus, notation.Word(factorText(factor)), sum[1])
		default:
			terms = append(terms, notation.Plus, notation.Word(factorText(factor)), notation.Group(sum[1:]))
		}
	}
	add(penalty.L1, func(v notation.Node) notation.Node {
		return notation.Row{notation.Word("|"), v, notation.Word("|")}
	})
	add(penalty.L2, squared)
	return terms
}

func squared(variable notation.Node) notation.Node {
	script, indexed := variable.(notation.Script)
	if !indexed {
		script.Base = variable
	}
	script.Sup = notation.Word("2")
	return script
}

func factorText(factor float64) string { return notation.Significant(factor, 6) }

// WeightPenalty spells the penalty on a network's weights, as in 0.1 Σ|w| + 0.01 Σw². A line breaks only before a plus.
func WeightPenalty(s scene.Scene) string {
	weight := cmp.Or(s.Notation.Weight, "w")
	var terms []string
	add := func(factor float64, sum string) {
		if factor == 1 {
			terms = append(terms, sum)
		} else if factor != 0 {
			terms = append(terms, factorText(factor)+"\u00a0"+sum)
		}
	}
	add(s.Penalty.L1, "Σ|"+weight+"|")
	add(s.Penalty.L2, "Σ"+weight+"²")
	return strings.Join(terms, " +\u00a0")
}

package expr

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// unknownName explains a word or a TeX command that has no meaning.
func unknownName(t, next token, ops []*operation) error {
	if t.kind == command {
		return mistake(t.from, "unknown TeX command %q; %s", `\`+nameOf(t.text).base, adviceOnTeX(t.text, ops))
	}
	return mistake(t.from, "unknown name %q; %s", t.text, advice(t, next, ops))
}

func isReduction(text string) bool {
	return slices.Contains(strings.Fields("sum prod mean norm dot matmul len array total dots cdots ldots lvert"), text)
}

func adviceOnTeX(text string, ops []*operation) string {
	stem, _, _ := strings.Cut(strings.ToLower(text), "_")
	nearest := nearestFunction(ops, stem)
	switch {
	case isReduction(stem):
		return termByTerm
	case slices.Contains(strings.Fields("le leq ge geq in begin"), stem):
		return "leave out any conditions and ranges"
	case nearest != "":
		return `did you mean \` + nearest + "?"
	}
	return `the known ones are \frac, \sqrt, \left, \right, \cdot, the functions and the Greek letters`
}

// advice guesses what an unknown word was meant to be.
func advice(t, next token, ops []*operation) string {
	text := strings.ToLower(t.text)
	if isReduction(text) || isCounter(t.name.index) {
		return termByTerm
	}
	if letter := greek(t.text); letter != "" {
		return "write " + letter + " for a parameter, or name it in a head such as f(" + t.text + ", y) ="
	}
	for cut := len(text) - 1; cut > 0; cut-- {
		argument := text[cut:]
		if operationNamed(ops, text[:cut]) != nil && strings.Trim(argument, "0123456789xy") == "" {
			return "a function needs brackets, as in " + text[:cut] + "(" + argument + ")"
		}
	}
	nearest := nearestFunction(ops, text)
	switch {
	case text[0] == 'e' && strings.Trim(text[1:], "xy") == "" && !next.opens():
		return "write e*" + text[1:] + " for a product, or e^(" + text[1:] + ") for a power"
	case t.name.bracketed() && strings.Trim(text, "xy") == "":
		return "for a product put * before the bracket"
	case nearest != "" && nearest == text[1:] && text[0] != text[1]:
		return "did you mean " + nearest + ", or " + t.text[:1] + "*" + nearest + "?"
	case nearest != "":
		return "did you mean " + nearest + "?"
	case next.opens():
		return "there is no such function"
	}
	return "a parameter is a single letter, and a product of them is written a*b"
}

// nearestFunction is the shortest name of a function that is a slip of the fingers from a word, or "".
func nearestFunction(ops []*operation, text string) (nearest string) {
	text = strings.ToLower(text)
	letters := func(of string) []rune { return slices.Sorted(slices.Values([]rune(of))) }
	for _, op := range ops {
		for _, known := range op.names {
			if len(known) < 3 || known[0] == '(' || nearest != "" && len(known) >= len(nearest) {
				continue
			}
			shuffled := slices.Equal(letters(text), letters(known))
			if shuffled || levenshtein.ComputeDistance(text, known) <= 1+len(text)/6 {
				nearest = known
			}
		}
	}
	return nearest
}

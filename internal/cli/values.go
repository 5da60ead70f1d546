package cli

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/source/formula/expr"
)

// parseAssignments reads the arguments of --set.
func parseAssignments(texts []string) ([]edit.Assignment, error) {
	var assignments []edit.Assignment
	for _, text := range texts {
		split := strings.LastIndex(text, "=")
		if split < 0 {
			return nil, fmt.Errorf("expected NAME=VALUE, such as W1[1,2]=0.5; found %q", text)
		}
		value, err := scene.ParseNumber(text[split+1:])
		if err != nil {
			return nil, err
		}
		assignments = append(assignments, edit.Assignment{Name: text[:split], Value: value})
	}
	return assignments, nil
}

// pointAtMistake returns two more lines for a formula's error: the text around the mistake, and a caret under it.
func pointAtMistake(formula string, err error) string {
	const reach = 60 // in characters, to each side
	mistake, found := errors.AsType[*expr.Error](err)
	if !found || strings.TrimSpace(formula) == "" {
		return ""
	}
	characters := []rune(formula)
	for i, character := range characters {
		if !unicode.IsPrint(character) {
			characters[i] = ' '
		}
	}
	first := max(mistake.Column-1-reach, 0)
	excerpt := characters[first:min(first+2*reach, len(characters))]
	return "\n  " + string(excerpt) + "\n  " + strings.Repeat(" ", mistake.Column-1-first) + "^"
}

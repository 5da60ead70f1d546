package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/formula/expr"
)

// withNumbers changes a formula's parameters, or the network and the start of its first path with it.
func withNumbers(s loaded.Scene, sets []string) (loaded.Scene, error) {
	if s.HasFiles() && sets != nil {
		return s, fmt.Errorf("the numbers of %s are in its files, and cannot be set", s.Kind())
	}
	if !s.HasNetwork() {
		return withParameters(s, sets)
	}
	changes, err := changesOf(s, sets)
	if changes == nil || err != nil {
		return s, err
	}
	s, err = s.With(changes...)
	if err != nil {
		return s, err
	}
	return s.WithFor(0, changes...)
}

// changesOf reads the arguments of --set for a network.
func changesOf(s loaded.Scene, sets []string) (changes []scene.Change, err error) {
	for _, text := range sets {
		name, value, err := assignment(text)
		if err != nil {
			return nil, err
		}
		number, err := s.Quantity(name)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(changes, func(c scene.Change) bool { return c.Of == number }) {
			return nil, errGivenTwice(scene.Name(number))
		}
		changes = append(changes, scene.Change{Of: number, Value: value})
	}
	return changes, nil
}

func withParameters(s loaded.Scene, sets []string) (loaded.Scene, error) {
	// A scene that starts with no values gains one for each parameter that is set, however that is spelt.
	given := s
	given.Surface.Parameters = nil
	for count, text := range sets {
		name, value, err := assignment(text)
		if err != nil {
			return s, err
		}
		given, err = given.WithParameter(name, value)
		if err != nil {
			return s, err
		}
		if len(given.Surface.Parameters) == count {
			return s, errGivenTwice(strings.TrimSpace(name))
		}
		s, _ = s.WithParameter(name, value) // which has just worked
	}
	return s, nil
}

func assignment(text string) (name string, value float64, err error) {
	split := strings.LastIndex(text, "=")
	if split < 0 {
		return "", 0, fmt.Errorf("expected NAME=VALUE, such as W1[1,2]=0.5; found %q", text)
	}
	value, err = scene.ParseNumber(text[split+1:])
	return text[:split], value, err
}

func errGivenTwice(name string) error { return fmt.Errorf("%s is given twice; keep one", name) }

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

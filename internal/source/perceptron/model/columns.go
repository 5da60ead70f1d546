package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"errorscape/internal/files/table"
)

// columns is a table, with the parts that its columns play.
type columns struct {
	*table.Table
	features, targets []int
	// categories has the sorted values of each feature that is one-hot.
	categories map[int][]string
	// incomplete counts the rows that were left out for a missing value.
	incomplete int
}

// chooseColumns removes the table's incomplete rows, and adds each choice that it makes to the table's notes.
func chooseColumns(r Recipe) (c *columns, err error) {
	t := r.Data
	targets, targetErr := t.FindAll(r.Targets)
	ignored, ignoreErr := t.FindAll(r.Ignored)
	kept, keepErr := t.FindAll(r.Kept)
	if err := cmp.Or(targetErr, ignoreErr, keepErr); err != nil {
		return nil, err
	}
	for _, column := range kept {
		if slices.Contains(targets, column) || slices.Contains(ignored, column) {
			return nil, fmt.Errorf("--keep makes %s a feature, and it is named for another part too", t.Name(column))
		}
	}
	c = &columns{Table: t, targets: targets, features: without(t.Columns(), slices.Concat(targets, ignored))}
	if r.arrayColumns != nil {
		kept = c.features
	}

	identifiers := slices.DeleteFunc(without(c.features, kept), func(column int) bool {
		return !c.isIdentifier(column)
	})
	c.features = without(c.features, identifiers)
	if err := c.chooseTarget(kept); err != nil {
		return nil, err
	}
	if err := c.settleIdentifiers(r, identifiers, kept); err != nil {
		return nil, err
	}
	if len(c.targets) == 0 {
		return nil, errors.New("no column is left to be the target")
	}
	if len(c.features) == 0 {
		return nil, errors.New("no column is left to be a feature")
	}
	if err := c.findCategories(); err != nil {
		return nil, err
	}
	if err := c.dropIncomplete(); err != nil {
		return nil, err
	}
	return c, c.listCategories()
}

func without[T comparable](all, others []T) []T {
	unwanted := map[T]bool{}
	for _, other := range others {
		unwanted[other] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(own T) bool { return unwanted[own] })
}

func (c *columns) note(text string) { c.Notes = append(c.Notes, text) }

// splitName is a name's words in lower case: passenger and id for PassengerId.
func splitName(name string) (words []string) {
	var word []rune
	last := ' '
	for _, r := range name + " " {
		inWord := unicode.IsLetter(r) || r == '#'
		if len(word) > 0 && (!inWord || unicode.IsUpper(r) && unicode.IsLower(last)) {
			words = append(words, string(word))
			word = nil
		}
		if inWord {
			word = append(word, unicode.ToLower(r))
		}
		last = r
	}
	return words
}

// hasWord reports whether a column's name has any of some words, which are parted by spaces.
func (c *columns) hasWord(column int, words string) bool {
	return slices.ContainsFunc(splitName(c.Header(column)), among(words))
}

// hasOnlyWords reports whether a column has a name, all of whose words are among some.
func (c *columns) hasOnlyWords(column int, words string) bool {
	own := splitName(c.Header(column))
	return len(own) > 0 && len(slices.DeleteFunc(own, among(words))) == 0
}

func among(words string) func(string) bool {
	return func(word string) bool { return strings.Contains(" "+words+" ", " "+word+" ") }
}

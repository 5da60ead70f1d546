package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/files/table"
	"errorscape/internal/plural"
)

// schema is how a model's data was read, apart from its rows, so that another table can be read in the same way.
type schema struct {
	// header is a table with the data's names, or none, and no rows.
	header *table.Table
	// filled lists the columns that are not blank.
	filled            []int
	features, targets []int
	categories        map[int][]string
	// classIndices has the output for each text in a column of classes. It is nil for any other targets.
	classIndices map[string]int
}

// schema must be called before the table is used up.
func (c *columns) schema(g goal) schema {
	return schema{
		header:       table.New(c.Names),
		filled:       c.Columns(),
		features:     c.features,
		targets:      c.targets,
		categories:   c.categories,
		classIndices: g.classIndices,
	}
}

// columnsOf gives the columns of another table their parts. They go by name, and so may be in any order and among
// others, unless a table has no header.
func (s schema) columnsOf(t *table.Table) (*columns, error) {
	if t.Rows() == 0 {
		return nil, errors.New("there are no rows")
	}
	c := &columns{Table: t, categories: map[int][]string{}}
	filled := t.Columns()
	byName := t.Names != nil && s.header.Names != nil && !slices.Equal(t.Names, s.header.Names)
	if !byName && len(filled) != len(s.filled) {
		return nil, fmt.Errorf("this has %s, and the training data has %d; they need the same ones",
			plural.Count(len(filled), "column"), len(s.filled))
	}
	if (t.Names == nil) != (s.header.Names == nil) {
		c.note("only one of the two tables has a header, so their columns are taken to be in the same order")
	}
	var found []int
	for _, column := range slices.Concat(s.features, s.targets) {
		var own int
		var err error
		if byName {
			own, err = s.namesake(t, column)
		} else {
			own = filled[slices.Index(s.filled, column)]
		}
		if err != nil {
			return nil, err
		}
		if values := s.categories[column]; values != nil {
			c.categories[own] = values
		}
		found = append(found, own)
	}
	c.features, c.targets = found[:len(s.features)], found[len(s.features):]
	if len(slices.Compact(slices.Sorted(slices.Values(found)))) < len(found) {
		return nil, errors.New("the training data has two columns of one name, so this needs the very same header")
	}
	return c, nil
}

// namesake finds the column of another table that is called as one of the data's is.
func (s schema) namesake(t *table.Table, column int) (int, error) {
	name := s.header.Header(column)
	if name == "" {
		return 0, fmt.Errorf("column %d of the training data has no name, so this needs the very same header", column+1)
	}
	own, err := t.Find(name)
	switch {
	case err == nil && (!table.IsNumber(name) || t.Header(own) == name): // and was not found by its place
		return own, nil
	case slices.ContainsFunc(t.Names, func(other string) bool { return strings.EqualFold(other, name) }):
		return 0, fmt.Errorf("two columns are called %s; rename one", s.header.Name(column))
	}
	return 0, fmt.Errorf("the training data's column %s is missing; there are %s",
		s.header.Name(column), t.List(t.Columns()))
}

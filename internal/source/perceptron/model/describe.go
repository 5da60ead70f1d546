package model

import (
	"cmp"

	"errorscape/internal/source/kind"
)

// describe names the inputs, the outputs and the classes. No column is standardised yet.
func (c *columns) describe(g goal) (data kind.Data) {
	for _, column := range c.features {
		if c.categories[column] == nil {
			data.Inputs = append(data.Inputs, kind.Column{Name: c.Header(column)})
		}
		for _, value := range c.categories[column] {
			name := cmp.Or(c.Header(column), c.Name(column)) + " is " + value
			data.Inputs = append(data.Inputs, kind.Column{Name: name, OneHot: true})
		}
	}
	data.Classes = g.classNames
	data.Targets = make([]kind.Column, len(g.targets[0]))
	if len(c.targets) == len(data.Targets) {
		for i, column := range c.targets {
			data.Targets[i].Name = c.Header(column)
		}
	}
	return data
}

// labels calls classes by their words, or else by their numbers.
func labels(classes []class) (names []string) {
	for _, own := range classes {
		names = append(names, cmp.Or(own.name, "Class "+own.String()))
	}
	return names
}

package gridfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/files/table"
)

// Metrics is a grid for each thing that a file measures, all over the same points. The first is shown by default.
type Metrics []*Grid

// Metric names what a grid's heights are.
func (g *Grid) Metric() string { return cmp.Or(g.Names[2], "Loss") }

// Names lists the metrics.
func (m Metrics) Names() (names []string) {
	for _, g := range m {
		names = append(names, g.Metric())
	}
	return names
}

// Find is the metric of a name, or of a name's first word, in any letter case, and with _ or - for a space.
// With no name it is the first.
func (m Metrics) Find(name string) (*Grid, error) {
	for _, is := range []func(own string) bool{
		func(own string) bool { return name == "" || own == name },
		func(own string) bool { return strings.EqualFold(own, name) },
		func(own string) bool { return spaced(own) == spaced(name) },
	} {
		if i := slices.IndexFunc(m.Names(), is); i >= 0 {
			return m[i], nil
		}
	}
	if first, _, _ := strings.Cut(m[0].Metric(), " "); len(m) == 1 && strings.EqualFold(first, name) {
		return m[0], nil
	}
	return nil, fmt.Errorf("the grid has no metric %.40q; it has %s", name, listed(m.Names()))
}

// words splits a metric's name at spaces, underscores and hyphens.
func words(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || r == '_' || r == '-' })
}

// spaced spells a name in lower case, with spaces between its words.
func spaced(name string) string { return strings.ToLower(strings.Join(words(name), " ")) }

func listed(names []string) string {
	var quoted []string
	for _, name := range names {
		quoted = append(quoted, fmt.Sprintf("%.40q", name))
	}
	return strings.Join(table.Abridged(quoted), ", ")
}

// Quantity is the last word of the metric's name, in lower case: "loss" for both "train loss" and "Test_Loss".
func (g *Grid) Quantity() string {
	name := spaced(g.Metric())
	return name[strings.LastIndex(name, " ")+1:]
}

// SplitNames returns the words with which the names of all the metrics end, and the rest of each: "loss", and "train"
// and "test".
func (m Metrics) SplitNames() (common string, rests []string) {
	ending := words(m[0].Metric())
	for _, name := range m.Names() {
		for len(ending) > 0 && !strings.HasSuffix(" "+spaced(name), " "+spaced(strings.Join(ending, " "))) {
			ending = ending[1:]
		}
	}
	for _, name := range m.Names() {
		own := words(name)
		rests = append(rests, strings.Join(own[:len(own)-len(ending)], " "))
	}
	return strings.Join(ending, " "), rests
}

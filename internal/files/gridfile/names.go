package gridfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"errorscape/internal/lazyregexp"
)

//nolint:gochecknoglobals // constant, and compiled on first use
var (
	lossPattern      = lazyregexp.New(`(^|[^a-z])(r?mse|mae|nll)$`)
	scorePattern     = lazyregexp.New(`acc|score|err`)
	statisticPattern = lazyregexp.New(`rank|std|split`)
	fillerPattern    = lazyregexp.New(
		`^(grid|mesh)|[-_ ]|(coordinates|coords?|grid|mesh|values|vals|axis|range|list|s)$`)
)

// IsLoss is false of a metric whose name says that it is something else, such as an accuracy.
func IsLoss(metric string) bool { return rank(metric) < scoreRank }

// The ranks past those of losses.
const (
	scoreRank = 4
	unranked  = 5
)

// rank is lower for a name that is likelier to be that of the height.
func rank(name string) int {
	name = strings.ToLower(name)
	switch {
	case name == "loss":
		return 0
	case slices.Contains([]string{"z", "zz", "zs", "height", "heights", "losses", "cost", "arr_2", "tss", "f"}, name):
		return 1
	case strings.Contains(name, "loss") && strings.Contains(name, "train"):
		return 2
	case strings.Contains(name, "loss"), lossPattern().MatchString(name):
		return 3
	case scorePattern().MatchString(name) && !statisticPattern().MatchString(name):
		return scoreRank
	}
	return unranked
}

// axisLabel is empty for a name that says no more than the usual one.
func axisLabel(name, usual string) string {
	if strings.EqualFold(name, usual) || strings.HasPrefix(name, "arr_") {
		return ""
	}
	printable := strings.FieldsFunc(strings.ToValidUTF8(name, "\ufffd"), unicode.IsControl)
	return fmt.Sprintf("%.200s", strings.Join(printable, " "))
}

// usualAxes finds the first of some names that are usual for x and for y.
func usualAxes(names []string) (x, y int, found bool) {
	var stems []string
	for _, name := range names {
		stems = append(stems, stem(name))
	}
	for _, pair := range [][2]string{
		{"x", "y"}, {"alpha", "beta"}, {"w1", "w2"}, {"w0", "w1"}, {"x1", "x2"}, {"x0", "x1"}, {"pc1", "pc2"},
		{"theta0", "theta1"}, {"theta1", "theta2"}, {"w", "b"}, {"a", "b"}, {"u", "v"}, {"arr0", "arr1"},
	} {
		x, y = slices.Index(stems, pair[0]), slices.Index(stems, pair[1])
		if x >= 0 && y >= 0 {
			return x, y, true
		}
	}
	return 0, 0, false
}

// AxesAlike reports whether the names of x and y suggest one kind of quantity: they are a usual pair, such as alpha
// and beta, or differ only in their numbers, or the file has none.
func (g *Grid) AxesAlike() bool {
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	letters := func(name string) string { return stem(strings.Join(strings.FieldsFunc(name, notLetter), "")) }
	x, y := letters(cmp.Or(g.Names[0], "x")), letters(cmp.Or(g.Names[1], "y"))
	_, _, usual := usualAxes([]string{x, y})
	isPair := func(pair [2]string) bool { return x == stem(pair[0]) && y == stem(pair[1]) }
	otherPairs := [][2]string{{"column", "row"}, {"α", "β"}, {"weight", "bias"}}
	return x == y || usual || slices.ContainsFunc(otherPairs, isPair)
}

// stem is the name of an axis without what only says that it is an array: x for X, xs, xx, x_grid and xcoordinates.
func stem(name string) string {
	name = fillerPattern().ReplaceAllString(strings.ToLower(name), "")
	if len(name) == 2 && name[0] == name[1] {
		return name[:1]
	}
	return name
}

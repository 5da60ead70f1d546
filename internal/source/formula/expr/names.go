package expr

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errorscape/internal/lazyregexp"
)

// name is a variable's name taken apart, so that theta_0, θ₀ and theta[0] are one.
type name struct {
	base, index string
	style       indexStyle
}

// indexStyle is how an index was written.
type indexStyle int

const (
	subscript indexStyle = iota // x_1, x₁ or no index
	appended                    // x1
	squared                     // x[1], which counts from 0 in Python and from 1 in R and Julia
	doubled                     // x[[1]], which counts from 1
	rounded                     // x(1), which counts from 1 and looks like a product
)

//nolint:gochecknoglobals // constant, and compiled on first use
var indexedPattern = lazyregexp.New(`^(?:(\pL+)(_?)(\d+)|(\pL+)_(\w+|\pL))$`)

// nameOf takes a word apart.
func nameOf(text string) name {
	n := name{base: text}
	switch parts := indexedPattern().FindStringSubmatch(text); {
	case parts == nil:
	case parts[4] == "" && parts[2] == "":
		n = name{base: parts[1], index: parts[3], style: appended}
	case parts[4] == "":
		n = name{base: parts[1], index: parts[3]}
	case isLetter(parts[4]) || greek(parts[4]) != "":
		n = name{base: parts[4], index: parts[5]}
	}
	return n.usual()
}

// usual has a Greek letter for its spelling, and the usual axes in lower case.
func (n name) usual() name {
	if letter := greek(n.base); letter != "" {
		n.base = letter
	}
	if n.base == "X" || n.base == "Y" || n.base == "W" && n.numbered() {
		n.base = strings.ToLower(n.base)
	}
	return n
}

// String is the same for every spelling: x, θ0 or σ_x.
func (n name) String() string {
	if n.index == "" || n.numbered() {
		return n.base + n.index
	}
	return n.base + "_" + n.index
}

func (n name) same(other name) bool { return n.base == other.base && n.index == other.index }

func (n name) among(names []name) bool { return slices.ContainsFunc(names, n.same) }

func (n name) numbered() bool { return isDigits(n.index) }

func (n name) bracketed() bool { return n.style >= squared }

func (n name) isXOrY() bool { return n.index == "" && (n.base == "x" || n.base == "y") }

func (n name) isUsualAxis() bool {
	return n.isXOrY() || !n.bracketed() && (n.String() == "w1" || n.String() == "w2")
}

// elementOf says that the name is a numbered element of a vector.
func (n name) elementOf(vector name) bool {
	return n.numbered() && vector.index == "" && strings.EqualFold(n.base, vector.base)
}

// ParameterName is the name that [Formula.Parameters] has for any spelling of one, such as α for alpha and a1 for a_1.
func ParameterName(spelling string) string {
	ts, err := read(spelling)
	if err != nil || len(ts) != 1 || ts[0].kind != word {
		return spelling
	}
	return ts[0].name.String()
}

func isLetter(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size == len(text) && unicode.IsLetter(r)
}

// isCounter says that a letter usually stands for any index.
func isCounter(text string) bool { return slices.Contains([]string{"i", "j", "k", "n"}, text) }

const greekNames = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma " +
	"tau upsilon phi chi psi omega"

// greek is the letter that is spelt so, or "". A capital spelling gives a capital.
func greek(spelling string) string {
	i := slices.Index(strings.Fields(greekNames), strings.ToLower(spelling))
	if i < 0 {
		return ""
	}
	letter := string([]rune("αβγδεζηθικλμνξοπρστυφχψω")[i])
	if unicode.IsUpper(rune(spelling[0])) {
		return strings.ToUpper(letter)
	}
	return letter
}

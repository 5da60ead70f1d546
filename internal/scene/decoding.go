package scene

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"errorscape/internal/scene/tomltext"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
)

// describeTOMLError puts a decoder's error in the terms of the file's author.
func describeTOMLError(err error, text []byte) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, column := first.Position()
		return fmt.Errorf("line %d: %s", line, describeUnknownPart(first.Key(), keyAt(text, line, column)))
	}
	malformed, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, column := malformed.Position()
	reason := strings.TrimPrefix(err.Error(), "toml: ")
	if !strings.HasPrefix(reason, "cannot decode") && !strings.HasPrefix(reason, "cannot store") {
		reason = cmp.Or(describeTyping(text[tomltext.OffsetOf(text, line, column):]), reason)
		return fmt.Errorf("line %d, column %d: %s", line, column, reason)
	}

	// The decoder would go on to name Go types, which mean nothing to the author.
	if line == 1 && column == 1 { // which is all that it says of a list in a list
		if nested := checkNesting(text); nested != nil {
			return WithLine(nested, text)
		}
	}
	key := keyAt(text, line, column)
	if len(key) < len(malformed.Key()) {
		key = malformed.Key()
	}
	key, kind := knownPart(key)
	expected := describeType(kind, key)
	return fmt.Errorf("line %d, column %d: %s: expected %s", line, column, strings.Join(key, "."), expected)
}

// keyAt returns the key that last began at or before a line and a column.
func keyAt(text []byte, line, column int) []string {
	return tomltext.KeyOf(tomltext.PlacesIn(text).At(tomltext.OffsetOf(text, line, column)))
}

// checkNesting finds the first list that has lists in it where it should have values, as a column vector has.
func checkNesting(text []byte) error {
	trailingItems := regexp.MustCompile(`(#\d+)*$`)
	for _, place := range tomltext.PlacesIn(text).InOrder() {
		items := trailingItems.FindString(place)
		depth := strings.Count(items, "#")
		key, kind := knownPart(tomltext.KeyOf(place))
		if keysOf(kind) == nil && depth > 0 && depth >= strings.Count(kind.String(), "[]") {
			return At(strings.TrimSuffix(place, items), errors.New("expected "+describeType(kind, key)))
		}
	}
	return nil
}

// describeTyping recognises the slips that come of copying numbers and names out of a book.
func describeTyping(rest []byte) string {
	for _, slip := range [][2]string{
		{`^[−–]`, "expected a plain - as the minus sign"},
		{`^[“”‘’]`, `expected straight quotes, as in "sigmoid"`},
		{`^\x{a0}`, "expected a plain space, found a no-break one"},
		{`^-?\.\d`, "expected a digit before the point, as in 0.5"},
		{`^/\d`, "expected a decimal such as 0.5, found a fraction"},
		{`^;`, "expected a row of numbers for each unit, such as [[1, 2], [3, 4]]"},
	} {
		if regexp.MustCompile(slip[0]).Match(rest) {
			return slip[1]
		}
	}
	return ""
}

// describeUnknown takes the key as the decoder reports it, which leaves out inline tables, and as the text has it.
func describeUnknownPart(reported, written []string) string {
	if table, _ := knownPart(written); len(table) == len(written) {
		written = reported
	}
	table, kind := knownPart(written)
	name := written[min(len(table), len(written)-1)]
	if name == BesideKey && slices.Equal(table, []string{BesideKey}) {
		return "a scene under [[beside]] holds no others; give each its own [[beside]]"
	}
	choices := keysOf(kind)
	distance := func(choice string) int { return levenshtein.ComputeDistance(strings.ToLower(name), choice) }
	nearest := slices.MinFunc(append(choices, ""), func(a, b string) int { return distance(a) - distance(b) })
	advice := ""
	if nearest != "" && distance(nearest) <= min(1+len(name)/4, len(name)-1) {
		advice = fmt.Sprintf(" (did you mean %q?)", nearest)
	}
	key := strings.Join(append(table, name), ".")
	return fmt.Sprintf("unknown key %q%s; expected one of %s", key, advice, strings.Join(choices, ", "))
}

// knownPart returns as much of a key as a scene has, and the type there.
func knownPart(key []string) ([]string, reflect.Type) {
	kind := reflect.TypeFor[File]()
	for i, part := range key {
		field := slices.Index(keysOf(kind), strings.ToLower(part))
		if field < 0 {
			return key[:i:i], kind
		}
		kind = fieldsOf(kind)[field].Type
	}
	return slices.Clip(key), kind
}

// fieldsOf returns the fields of a table or of a list of tables, with any embedded ones in their place.
func fieldsOf(kind reflect.Type) []reflect.StructField {
	if kind.Kind() == reflect.Slice {
		kind = kind.Elem()
	}
	if kind.Kind() != reflect.Struct {
		return nil
	}
	return slices.DeleteFunc(reflect.VisibleFields(kind), func(field reflect.StructField) bool {
		return field.Anonymous || field.Tag.Get("toml") == "-"
	})
}

func keysOf(kind reflect.Type) (keys []string) {
	for _, field := range fieldsOf(kind) {
		key, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		keys = append(keys, key)
	}
	return keys
}

func describeType(kind reflect.Type, key []string) string {
	if kind.Kind() == reflect.Struct {
		return "a table with the keys " + strings.Join(keysOf(kind), ", ")
	}
	if keysOf(kind) != nil {
		return "a list of tables, each under the heading [[" + strings.Join(key, ".") + "]]"
	}
	if slices.Equal(key, []string{"picture", "size"}) {
		return `pixels, such as [1920, 1080]; a size on paper is written as page = "8cmx6cm"`
	}
	return map[string]string{
		"bool": "true or false", "int": "a whole number", "float64": "a number", "string": "text in quotes",
		"[]int": "a list of whole numbers, such as [65, 65]", "[]float64": "a list of numbers, such as [1, 0.5]",
		"[]string":           `a list of names in quotes, such as ["one", "two"]`,
		"[][]float64":        "a row of numbers for each unit, such as [[1, 2], [3, 4]], or [[1, 2]] for one unit",
		"map[string]float64": `names and numbers, such as { "name" = 2 }`,
	}[strings.TrimPrefix(kind.String(), "*")]
}

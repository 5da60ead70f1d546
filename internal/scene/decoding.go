package scene

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
)

func describeTOMLError(err error, text []byte) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, column := unknown.Errors[0].Position()
		return fmt.Errorf("line %d: %s", line, describeUnknown(unknown.Errors[0].Key(), keyAt(text, line, column)))
	}
	malformed, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, column := malformed.Position()
	reason := strings.TrimPrefix(err.Error(), "toml: ")
	// The decoder would go on to name Go types, which mean nothing to the file's author.
	if strings.HasPrefix(reason, "cannot decode") || strings.HasPrefix(reason, "cannot store") {
		if nested := overNested(text); nested != nil && line+column == 2 { // the decoder has no position for a list in a list
			return WithLine(nested, text)
		}
		key := keyAt(text, line, column)
		if len(key) < len(malformed.Key()) {
			key = malformed.Key()
		}
		key, kind := known(key)
		reason = fmt.Sprintf("%s: expected %s", strings.Join(key, "."), describeType(kind, strings.Join(key, ".")))
	} else if advice := describeTyping(text[offsetOf(text, line, column):]); advice != "" {
		reason = advice
	}
	return fmt.Errorf("line %d, column %d: %s", line, column, reason)
}

// overNested finds the first list that has lists in it where it should have values, as a column vector has.
func overNested(text []byte) error {
	offsets, trailing := keyOffsets(text), regexp.MustCompile(`(#\d+)*$`)
	for _, place := range slices.SortedFunc(maps.Keys(offsets), func(a, b string) int { return offsets[a] - offsets[b] }) {
		items := trailing.FindString(place)
		key, kind := known(dotted(place))
		if depth := strings.Count(items, "#"); keysOf(kind) == nil && depth > 0 && depth >= strings.Count(kind.String(), "[]") {
			return At(strings.TrimSuffix(place, items), errors.New("expected "+describeType(kind, strings.Join(key, "."))))
		}
	}
	return nil
}

// describeTyping knows what comes of copying numbers and names out of a book.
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
func describeUnknown(reported, written []string) string {
	if table, _ := known(written); len(table) == len(written) {
		written = reported
	}
	table, kind := known(written)
	name, choices := written[min(len(table), len(written)-1)], keysOf(kind)
	distance := func(choice string) int { return levenshtein.ComputeDistance(strings.ToLower(name), choice) }
	nearest := slices.MinFunc(append(choices, ""), func(a, b string) int { return distance(a) - distance(b) })
	advice := ""
	if nearest != "" && distance(nearest) <= min(1+len(name)/4, len(name)-1) {
		advice = fmt.Sprintf(" (did you mean %q?)", nearest)
	}
	return fmt.Sprintf("unknown key %q%s; expected one of %s", strings.Join(append(table, name), "."), advice, strings.Join(choices, ", "))
}

// known is as much of a key as a scene has, and the type there.
func known(key []string) ([]string, reflect.Type) {
	kind := reflect.TypeFor[Scene]()
	for i, part := range key {
		field := slices.Index(keysOf(kind), strings.ToLower(part))
		if field < 0 {
			return key[:i:i], kind
		}
		kind = fieldsOf(kind)[field].Type
	}
	return slices.Clip(key), kind
}

// fieldsOf is those of a table or of a list of tables, with any embedded ones in their place.
func fieldsOf(kind reflect.Type) []reflect.StructField {
	if kind.Kind() == reflect.Slice {
		kind = kind.Elem()
	}
	if kind.Kind() != reflect.Struct {
		return nil
	}
	return slices.DeleteFunc(reflect.VisibleFields(kind), func(field reflect.StructField) bool { return field.Anonymous || field.Tag.Get("toml") == "-" })
}

func keysOf(kind reflect.Type) (keys []string) {
	for _, field := range fieldsOf(kind) {
		key, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		keys = append(keys, key)
	}
	return keys
}

func describeType(kind reflect.Type, key string) string {
	if kind.Kind() == reflect.Struct {
		return "a table with the keys " + strings.Join(keysOf(kind), ", ")
	}
	if keysOf(kind) != nil {
		return "a list of tables, each under the heading [[" + key + "]]"
	}
	return map[string]string{
		"bool": "true or false", "int": "a whole number", "float64": "a number", "string": "text in quotes",
		"[]int": "a list of whole numbers, such as [65, 65]", "[]float64": "a list of numbers, such as [1, 0.5]",
		"[]string":           `a list of names in quotes, such as ["one", "two"]`,
		"[][]float64":        "a row of numbers for each unit, such as [[1, 2], [3, 4]], or [[1, 2]] for one unit",
		"map[string]float64": `names and numbers, such as { "name" = 2 }`,
	}[strings.TrimPrefix(kind.String(), "*")]
}

package scene

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// mistake is an error in one place of a scene, such as network.layer#1.weights#2.
type mistake struct {
	place string
	error
}

// At says which key an error is about, and passes nil on.
// Any place that the error already has lies within that key.
func At(key string, err error) error {
	if err == nil {
		return nil
	}
	if inner, placed := errors.AsType[mistake](err); placed {
		return mistake{key + "." + inner.place, inner.error}
	}
	return mistake{key, err}
}

// Item returns the key of one entry of a list.
func Item(key string, index int) string { return key + "#" + strconv.Itoa(index+1) }

func (m mistake) Error() string {
	place := regexp.MustCompile(`#(\d+)\.`).ReplaceAllString(m.place, " $1: ")
	return strings.Replace(place, "#", ", row ", 1) + ": " + m.error.Error()
}

// WithLine adds the line of a mistake's key, or of the nearest table around it that the text has.
func WithLine(err error, text []byte) error {
	m, placed := errors.AsType[mistake](err)
	if !placed {
		return err
	}
	offsets := keyOffsets(text)
	for place := m.place; place != ""; place = place[:max(strings.LastIndexAny(place, ".#"), 0)] {
		if offset, found := offsets[place]; found {
			return fmt.Errorf("line %d: %w", lineAt(text, offset), err)
		}
	}
	return err
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// keyOffsets finds where each place of a TOML text starts.
func keyOffsets(text []byte) map[string]int {
	offsets, entries := map[string]int{}, map[string]int{}
	// enter follows a dotted key. A list of tables on the way stands for its latest entry.
	enter := func(place string, node *unstable.Node) string {
		for parts := node.Key(); parts.Next(); {
			place = strings.TrimPrefix(place+"."+strings.ToLower(string(parts.Node().Data)), ".")
			if node.Kind == unstable.ArrayTable && parts.IsLast() {
				entries[place]++
			}
			if count := entries[place]; count > 0 {
				place = Item(place, count-1)
			}
			if _, seen := offsets[place]; !seen {
				offsets[place] = int(parts.Node().Raw.Offset)
			}
		}
		return place
	}
	var walk func(place string, value *unstable.Node)
	walk = func(place string, value *unstable.Node) {
		for index, children := 0, value.Children(); children.Next(); index++ {
			if child := children.Node(); child.Kind == unstable.KeyValue {
				walk(enter(place, child), child.Value())
			} else if first := child.Child(); first.Valid() {
				if first.Raw.Length > 0 {
					offsets[Item(place, index)] = int(first.Raw.Offset)
				}
				walk(Item(place, index), child)
			}
		}
	}
	var parser unstable.Parser
	parser.Reset(text)
	for table := ""; parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			walk(enter(table, node), node.Value())
		} else {
			table = enter("", node)
		}
	}
	return offsets
}

func offsetOf(text []byte, line, column int) int {
	offset := column - 1
	for _, before := range bytes.SplitAfterN(text, []byte("\n"), line)[:line-1] {
		offset += len(before)
	}
	return min(offset, len(text))
}

// keyAt is the dotted key that last began at or before a line and a column.
func keyAt(text []byte, line, column int) (key []string) {
	best, latest, end := "", -1, offsetOf(text, line, column)
	for place, offset := range keyOffsets(text) {
		if offset <= end && (offset > latest || offset == latest && len(place) > len(best)) {
			best, latest = place, offset
		}
	}
	return dotted(best)
}

// dotted is a place's key, without the numbers of its items.
func dotted(place string) []string {
	key := strings.Split(place, ".")
	for i := range key {
		key[i], _, _ = strings.Cut(key[i], "#")
	}
	return key
}

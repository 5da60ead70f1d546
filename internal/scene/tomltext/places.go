// Package tomltext finds where things are in a TOML text, and revises such a text without losing its comments.
// It knows nothing of scenes.
//
// A place is a dotted key in lower case, in which each entry of a list has its number, counting from 1:
// network.layer#2.weights#1 is the first row of the second layer's weights.
package tomltext

import (
	"bytes"
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Item returns the place of one entry of a list. The index counts from 0.
func Item(list string, index int) string { return list + "#" + strconv.Itoa(index+1) }

// KeyOf returns the parts of a place's key, without the numbers of its entries.
func KeyOf(place string) []string {
	key := strings.Split(place, ".")
	for i := range key {
		key[i], _, _ = strings.Cut(key[i], "#")
	}
	return key
}

// Places maps each place of a text to the offset at which it starts.
type Places map[string]int

// PlacesIn finds the places of a text, as far as it is valid.
func PlacesIn(text []byte) Places {
	f := placeFinder{places: Places{}, entries: map[string]int{}}
	table := ""
	for node := range expressions(text) {
		if node.Kind == unstable.KeyValue {
			f.walk(f.enter(table, node), node.Value())
		} else {
			table = f.enter("", node)
		}
	}
	return f.places
}

// Has reports whether the text has a place.
func (p Places) Has(place string) bool {
	_, found := p[place]
	return found
}

// Within returns the places inside a table, as if that were the whole text.
func (p Places) Within(table string) Places {
	inner := Places{}
	for place, offset := range p {
		if rest, inside := strings.CutPrefix(place, table+"."); inside {
			inner[rest] = offset
		}
	}
	return inner
}

// InOrder lists the places as the text has them, and a table before its first key.
func (p Places) InOrder() []string {
	return slices.SortedFunc(maps.Keys(p), func(a, b string) int { return cmp.Or(p[a]-p[b], len(a)-len(b)) })
}

// Nearest returns the offset of a place, or of the nearest table around it that the text has.
func (p Places) Nearest(place string) (offset int, found bool) {
	for place != "" && !p.Has(place) {
		place = place[:max(strings.LastIndexAny(place, ".#"), 0)]
	}
	offset, found = p[place]
	return offset, found && place != ""
}

// At returns the innermost place that last began at or before an offset.
func (p Places) At(offset int) (place string) {
	for _, next := range p.InOrder() {
		if p[next] > offset {
			break
		}
		place = next
	}
	return place
}

// LineAt returns the number of the line that has an offset, counting from 1.
func LineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// OffsetOf returns the offset of a line and a column, which count from 1.
func OffsetOf(text []byte, line, column int) int {
	offset := column - 1
	for _, before := range bytes.SplitAfterN(text, []byte("\n"), line)[:line-1] {
		offset += len(before)
	}
	return min(offset, len(text))
}

// expressions yields each heading and each key with its value. A node is valid only until the next is yielded.
func expressions(text []byte) iter.Seq[*unstable.Node] {
	return func(yield func(*unstable.Node) bool) {
		var parser unstable.Parser
		parser.Reset(text)
		for parser.NextExpression() {
			if !yield(parser.Expression()) {
				return
			}
		}
	}
}

type placeFinder struct {
	places Places
	// entries counts those of each list of tables so far.
	entries map[string]int
}

// enter follows a node's dotted key from a place. A list of tables on the way stands for its latest entry.
func (f placeFinder) enter(place string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		place = strings.TrimPrefix(place+"."+strings.ToLower(string(part.Data)), ".")
		if node.Kind == unstable.ArrayTable && parts.IsLast() {
			f.entries[place]++
		}
		if count := f.entries[place]; count > 0 {
			place = Item(place, count-1)
		}
		if !f.places.Has(place) {
			f.places[place] = int(part.Raw.Offset)
		}
	}
	return place
}

// walk finds the places within a value: the keys of an inline table, and the entries that are lists or tables.
func (f placeFinder) walk(place string, value *unstable.Node) {
	children := value.Children()
	for index := 0; children.Next(); index++ {
		child := children.Node()
		if child.Kind == unstable.KeyValue {
			f.walk(f.enter(place, child), child.Value())
			continue
		}
		first := child.Child()
		if !first.Valid() {
			continue
		}
		if first.Raw.Length > 0 {
			f.places[Item(place, index)] = int(first.Raw.Offset)
		}
		f.walk(Item(place, index), child)
	}
}

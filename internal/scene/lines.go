package scene

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// sourceLine is a line of TOML, and the place in a scene that starts on it, if one does.
type sourceLine struct {
	whole, code, comment, place string
	// start is its offset in the text.
	start int
	// value is set on the first line of a plain key's value, which takes so many lines. It is the same however that is spelt.
	value string
	lines int
}

func (l sourceLine) blank() bool { return l.code == "" && l.comment == "" }

func linesOf(text []byte) (lines []sourceLine) {
	offsets, bare := keyOffsets(text), withoutStrings(text)
	places := slices.SortedFunc(maps.Keys(offsets), func(a, b string) int { return cmp.Or(offsets[a]-offsets[b], len(a)-len(b)) })
	start := 0
	for whole := range bytes.Lines(text) {
		code, _, _ := bytes.Cut(bare[start:start+len(whole)], []byte("#"))
		key, _, _ := bytes.Cut(code, []byte("="))
		line := sourceLine{start: start, whole: string(bytes.TrimRight(whole, " \t\r\n")), code: string(bytes.TrimSpace(whole[:len(code)])), comment: string(bytes.TrimSpace(whole[len(code):]))}
		// The line is about its first key, to the last part of that.
		for ; len(places) > 0 && offsets[places[0]] < start+len(whole); places = places[1:] {
			if offsets[places[0]] < start+len(key) && !strings.HasPrefix(line.code, "{") || line.place == "" {
				line.place = places[0]
			}
		}
		lines, start = append(lines, line), start+len(whole)
	}
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			if key := node.Key(); key.Next() && key.IsLast() {
				first := indexAt(lines, int(node.Raw.Offset))
				lines[first].value, lines[first].lines = meaning(node.Value()), indexAt(lines, int(node.Raw.Offset+node.Raw.Length)-1)-first+1
			}
		}
	}
	return lines
}

// indexAt finds the line that has an offset.
func indexAt(lines []sourceLine, offset int) int {
	return sort.Search(len(lines), func(i int) bool { return lines[i].start > offset }) - 1
}

// withoutStrings blanks a text's strings and keys, where a # starts no comment.
func withoutStrings(text []byte) []byte {
	bare := bytes.Clone(text)
	var blank func(node *unstable.Node)
	blank = func(node *unstable.Node) {
		if node.Kind == unstable.String || node.Kind == unstable.Key {
			copy(bare[node.Raw.Offset:], bytes.Repeat([]byte("_"), int(node.Raw.Length)))
		}
		for children := node.Children(); children.Next(); {
			blank(children.Node())
		}
	}
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		blank(parser.Expression())
	}
	return bare
}

// meaning spells a value in one way, whatever its quotes, spaces and order of keys.
func meaning(node *unstable.Node) string {
	var parts []string
	for children := node.Children(); children.Next(); {
		parts = append(parts, meaning(children.Node()))
	}
	if node.Kind == unstable.InlineTable {
		slices.Sort(parts)
	}
	if number, err := strconv.ParseFloat(string(node.Data), 64); err == nil && (node.Kind == unstable.Integer || node.Kind == unstable.Float) {
		return fmt.Sprint(number)
	}
	return fmt.Sprintf("%s%q%s", node.Kind, node.Data, parts)
}

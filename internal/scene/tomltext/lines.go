package tomltext

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// line is one line of TOML.
type line struct {
	// whole is all of it, and code and comment are its two parts.
	whole, code, comment string
	// start is its offset in the text.
	start int
	// place is the one that starts on it, if any does.
	place string
	// value is set on the first line of an undotted key's value, in a spelling that is the same for equal values.
	// span is the number of lines that the value takes.
	value string
	span  int
}

func (l line) isBlank() bool { return l.code == "" && l.comment == "" }

func (l line) isComment() bool { return l.code == "" && l.comment != "" }

func linesOf(text []byte) (lines []line) {
	places := PlacesIn(text)
	pending := places.InOrder()
	bare := withoutStrings(text)
	start := 0
	for whole := range bytes.Lines(text) {
		end := start + len(whole)
		code, _, _ := bytes.Cut(bare[start:end], []byte("#"))
		key, _, _ := bytes.Cut(code, []byte("="))
		l := line{
			whole:   string(bytes.TrimRight(whole, " \t\r\n")),
			code:    string(bytes.TrimSpace(whole[:len(code)])),
			comment: string(bytes.TrimSpace(whole[len(code):])),
			start:   start,
		}
		// The line is about its first key, to the last part of that.
		for len(pending) > 0 && places[pending[0]] < end {
			inKey := places[pending[0]] < start+len(key) && !strings.HasPrefix(l.code, "{")
			if inKey || l.place == "" {
				l.place = pending[0]
			}
			pending = pending[1:]
		}
		lines = append(lines, l)
		start = end
	}
	markValues(lines, text)
	return lines
}

func markValues(lines []line, text []byte) {
	for node := range expressions(text) {
		if node.Kind != unstable.KeyValue {
			continue
		}
		key := node.Key()
		key.Next()
		if !key.IsLast() {
			continue
		}
		first := indexAt(lines, int(node.Raw.Offset))
		last := indexAt(lines, int(node.Raw.Offset+node.Raw.Length)-1)
		lines[first].value = canonical(node.Value())
		lines[first].span = last - first + 1
	}
}

// indexAt finds the line that has an offset.
func indexAt(lines []line, offset int) int {
	return sort.Search(len(lines), func(i int) bool { return lines[i].start > offset }) - 1
}

// withoutStrings blanks a text's strings and keys, in which a # starts no comment.
func withoutStrings(text []byte) []byte {
	bare := bytes.Clone(text)
	for node := range expressions(text) {
		blankStrings(bare, node)
	}
	return bare
}

func blankStrings(text []byte, node *unstable.Node) {
	if node.Kind == unstable.String || node.Kind == unstable.Key {
		copy(text[node.Raw.Offset:], bytes.Repeat([]byte("_"), int(node.Raw.Length)))
	}
	for children := node.Children(); children.Next(); {
		blankStrings(text, children.Node())
	}
}

// canonical spells a value in one way, whatever its quotes, spaces and order of keys.
func canonical(node *unstable.Node) string {
	if node.Kind == unstable.Integer || node.Kind == unstable.Float {
		if number, err := strconv.ParseFloat(string(node.Data), 64); err == nil {
			return fmt.Sprint(number)
		}
	}
	var parts []string
	for children := node.Children(); children.Next(); {
		parts = append(parts, canonical(children.Node()))
	}
	if node.Kind == unstable.InlineTable {
		slices.Sort(parts)
	}
	return fmt.Sprintf("%s%q%s", node.Kind, node.Data, parts)
}

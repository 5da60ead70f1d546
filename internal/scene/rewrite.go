package scene

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/pelletier/go-toml/v2/unstable"
)

// WrittenKeys is the set of places that a TOML text has, such as "surface.grid". Each maps to its offset.
type WrittenKeys = map[string]int

// KeysIn finds the places of a text.
func KeysIn(text []byte) WrittenKeys { return keyOffsets(text) }

// OmitDefaults empties each value that is the same in defaults, unless the user has written its key.
func OmitDefaults(s, defaults Scene, written WrittenKeys) Scene {
	omit := func(key string, value *string, usual string) {
		if _, isWritten := written[key]; !isWritten && *value == usual {
			*value = ""
		}
	}
	omit("title", &s.Title, defaults.Title)
	omit("surface.z.label", &s.Surface.Z.Label, defaults.Surface.Z.Label)
	omit("surface.z.scale", &s.Surface.Z.Scale, defaults.Surface.Z.Scale)
	omit("notation.numbering", &s.Notation.Numbering, defaults.Notation.Numbering)
	if _, isWritten := written["surface.grid"]; !isWritten && slices.Equal(s.Surface.Grid, defaults.Surface.Grid) {
		s.Surface.Grid = nil
	}
	s.omitDefaults(written)
	return s
}

// Revision is an edit of a scene file, which keeps its comments and its spelling.
type Revision struct {
	// Earlier is the user's valid text.
	Earlier []byte
	// Before and After are what the program would write of the scene before the edit and after it.
	Before, After []byte
	// Scene is the one after the edit.
	Scene Scene
}

// Minimal rewrites only the tables that differ between Before and After.
func (r Revision) Minimal() []byte { return r.text(true) }

// Whole rewrites every table.
func (r Revision) Whole() []byte { return r.text(false) }

func (r Revision) text(sparing bool) []byte {
	var old Scene
	_ = toml.Unmarshal(r.Earlier, &old) // it is valid
	w := rewriter{old: sectionsOf(r.Earlier), before: sectionsOf(r.Before), after: sectionsOf(r.After), moved: movedEntries(old, r.Scene)}
	if reflect.DeepEqual(old.Network.Patterns, r.Scene.Network.Patterns) {
		w.keepListOfPatterns()
	}
	text := w.rewrite(sparing)
	if bytes.Contains(r.Earlier, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text)
}

// sections is a text's top-level tables, each with all that is under it, by their keys. What comes before them has the empty key.
type sections struct {
	keys  []string
	texts map[string]string
}

func sectionsOf(text []byte) sections {
	headed := map[int]string{}
	lines := linesOf(text)
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind != unstable.KeyValue {
			key := node.Key()
			key.Next()
			// The comments right above a heading are about it.
			first := indexAt(lines, int(key.Node().Raw.Offset))
			for first > 0 && lines[first-1].code == "" && lines[first-1].comment != "" {
				first--
			}
			headed[first] = strings.ToLower(string(key.Node().Data))
		}
	}
	key, parts := "", map[string][]string{}
	all := sections{keys: []string{key}, texts: map[string]string{}}
	for i, line := range lines {
		if key = cmp.Or(headed[i], key); !slices.Contains(all.keys, key) {
			all.keys = append(all.keys, key)
		}
		parts[key] = append(parts[key], line.whole)
	}
	for key, part := range parts {
		all.texts[key] = strings.TrimSpace(strings.Join(part, "\n"))
	}
	return all
}

// rewriter has a user's text, and what the program would write of its scene before and after an edit.
type rewriter struct {
	old, before, after sections
	moved              func(place string) string
}

// keepListOfPatterns keeps patterns that are written as one list from becoming a table each.
func (r rewriter) keepListOfPatterns() {
	lines := linesOf([]byte(r.old.texts["network"]))
	at := slices.IndexFunc(lines, func(line sourceLine) bool { return line.place == "network.pattern" && line.value != "" })
	if at < 0 {
		return
	}
	list := ""
	for _, line := range lines[at : at+lines[at].lines] {
		list += line.code
	}
	for _, texts := range []map[string]string{r.before.texts, r.after.texts} {
		layers, _, _ := strings.Cut(texts["network"], "\n[[network.pattern]]\n")
		texts["network"] = strings.Replace(layers, "\n\n", "\n"+list+"\n\n", 1)
	}
}

func (r rewriter) rewrite(sparing bool) string {
	var parts []string
	inRoot := keyOffsets([]byte(r.old.texts[""]))
	for i, key := range slices.Concat(r.old.keys, r.after.keys) {
		if i >= len(r.old.keys) && slices.Contains(r.old.keys, key) {
			continue
		}
		text := r.old.texts[key]
		if _, dotted := inRoot[key]; !sparing || key == "" || dotted || r.before.texts[key] != r.after.texts[key] {
			text = strings.TrimSpace(withComments(r.after.texts[key], text, r.moved))
		}
		if text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

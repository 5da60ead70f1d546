package scene

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// TextOver is [Scene.Text] as an edit of an earlier, valid text. A table that means what it did stays
// as it is, and no comment is lost from one that is written again.
func (s Scene) TextOver(earlier []byte) ([]byte, error) {
	if len(earlier) == 0 {
		return s.Text()
	}
	old, err := s.parseAlike(earlier)
	if err != nil {
		return nil, err
	}
	written := keyOffsets(earlier)
	before, beforeErr := old.Suited().text(written)
	after, afterErr := s.text(written)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return nil, err
	}
	r := rewriter{old: sectionsOf(earlier), before: sectionsOf(before), after: sectionsOf(after), moved: s.movedEntries(earlier)}
	if reflect.DeepEqual(old.Network.Patterns, s.Network.Patterns) {
		r.keepListOfPatterns()
	}
	text := r.rewrite(true)
	// One table can change what another means, as training does for the paths.
	if again, err := s.parseAlike([]byte(text)); err != nil || !sameText(again.Suited(), s.Suited()) {
		text = r.rewrite(false)
	}
	if bytes.Contains(earlier, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text), nil
}

// parseAlike gives a text's scene this one's files, if it names the same ones.
func (s Scene) parseAlike(text []byte) (Scene, error) {
	other, err := Parse(text)
	if err == nil && other.Unread() && !s.Unread() && other.Surface.File == s.Surface.File && other.Model.Data == s.Model.Data {
		if filled, err := other.WithFiles(s.Files); err == nil {
			return filled, nil
		}
	}
	return other, err
}

func sameText(a, b Scene) bool {
	first, firstErr := a.Text()
	second, secondErr := b.Text()
	return cmp.Or(firstErr, secondErr) == nil && bytes.Equal(first, second)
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

package tomltext

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Revision carries an edit of some data over to the text that a user wrote of it.
type Revision struct {
	// own is the user's text. before and after are the scene as the program writes it, either side of the edit.
	own, before, after sections
	moves              Moves
	usesCRLF           bool
}

// NewRevision takes three valid texts: the user's own, and what the program would write of the same data before an
// edit and after it.
func NewRevision(own, before, after []byte, moves Moves) *Revision {
	return &Revision{
		own:      sectionsOf(own),
		before:   sectionsOf(before),
		after:    sectionsOf(after),
		moves:    moves,
		usesCRLF: bytes.Contains(own, []byte("\r\n")),
	}
}

// KeepInline keeps a list of tables, which the user has written as one value, from becoming a table for each entry.
// The list must be unchanged, and must be the last that the program writes within its table.
func (r *Revision) KeepInline(table, key string) {
	place := table + "." + key
	lines := linesOf([]byte(r.own.texts[table]))
	at := slices.IndexFunc(lines, func(l line) bool { return l.place == place && l.value != "" })
	if at < 0 {
		return
	}
	list := ""
	for _, l := range lines[at : at+lines[at].span] {
		list += l.code
	}
	for _, texts := range []map[string]string{r.before.texts, r.after.texts} {
		rest, _, _ := strings.Cut(texts[table], "\n[["+place+"]]\n")
		texts[table] = strings.Replace(rest, "\n\n", "\n"+list+"\n\n", 1)
	}
}

// Minimal returns the user's text with only those tables written again that the edit has changed.
func (r *Revision) Minimal() []byte {
	inRoot := PlacesIn([]byte(r.own.texts[root]))
	return r.text(func(key string) bool {
		return key == root || inRoot.Has(key) || r.before.texts[key] != r.after.texts[key]
	})
}

// Whole returns the program's text, with the user's comments and order of tables.
func (r *Revision) Whole() []byte { return r.text(func(string) bool { return true }) }

func (r *Revision) text(rewrites func(key string) bool) []byte {
	isOwn := func(key string) bool { return slices.Contains(r.own.keys, key) }
	added := slices.DeleteFunc(slices.Clone(r.after.keys), isOwn)
	var parts []string
	for _, key := range slices.Concat(r.own.keys, added) {
		part := r.own.texts[key]
		if rewrites(key) {
			part = strings.TrimSpace(withComments(r.after.texts[key], part, r.moves))
		}
		if part != "" {
			parts = append(parts, part)
		}
	}
	text := strings.Join(parts, "\n\n") + "\n"
	if r.usesCRLF {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text)
}

// Moves says where an edit has put the entries of top-level lists, so that their comments can follow them.
type Moves map[string]string

// Follow matches a list's old entries with its new ones. An entry that has no match was removed, unless the list is
// no shorter and its position is free: then it was edited where it stands.
func (m Moves) Follow(list string, before, after int, same func(before, after int) bool) {
	taken := map[int]bool{}
	var lost []int
	for i := range before {
		j := 0
		for j < after && (taken[j] || !same(i, j)) {
			j++
		}
		m[Item(list, i)] = Item(list, j) // which is no place, if it is past the end
		taken[j] = true
		if j == after {
			lost = append(lost, i)
		}
	}
	for _, i := range lost {
		if after >= before && !taken[i] {
			m[Item(list, i)] = Item(list, i)
		}
	}
}

// of translates an old place.
func (m Moves) of(place string) string {
	entry, _, _ := strings.Cut(place, ".")
	return cmp.Or(m[entry], entry) + place[len(entry):]
}

// root is the key of the section that comes before any heading.
const root = ""

// sections holds a text's top-level tables, each with all that is under it.
type sections struct {
	keys  []string
	texts map[string]string
}

func sectionsOf(text []byte) sections {
	lines := linesOf(text)
	starts := sectionStarts(text, lines)
	all := sections{keys: []string{root}, texts: map[string]string{}}
	parts := map[string][]line{}
	key := root
	for i, l := range lines {
		key = cmp.Or(starts[i], key)
		if !slices.Contains(all.keys, key) {
			all.keys = append(all.keys, key)
		}
		parts[key] = append(parts[key], l)
	}
	for key, part := range parts {
		all.texts[key] = strings.TrimSpace(joined(part))
	}
	return all
}

// sectionStarts maps the index of each heading's first line to its top-level key. The comments right above a heading
// are about it, and so count as its first lines.
func sectionStarts(text []byte, lines []line) map[int]string {
	starts := map[int]string{}
	for node := range expressions(text) {
		if node.Kind == unstable.KeyValue {
			continue
		}
		key := node.Key()
		key.Next()
		first := indexAt(lines, int(key.Node().Raw.Offset))
		for first > 0 && lines[first-1].isComment() {
			first--
		}
		starts[first] = strings.ToLower(string(key.Node().Data))
	}
	return starts
}

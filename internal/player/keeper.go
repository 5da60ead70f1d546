package player

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
)

// history is a page's entry in the browser's history: the end of its address, and notes that only a reload sees.
type history interface {
	Fragment() string
	Notes() map[string]string
	Replace(fragment string, notes map[string]string) error
}

// The notes' keys. An edited scene's note has its name, a line break and its text.
const hintKey, editsPrefix = "hint dismissed", "edits "

// keeper is a [store.Keeper] that has the scene on show in the address, and the edits of all scenes in the notes.
type keeper struct {
	history         history
	content         content
	startedFromLink bool
}

func (k keeper) change(edit func(notes map[string]string)) error {
	notes := k.history.Notes()
	edit(notes)
	return k.history.Replace(k.history.Fragment(), notes)
}

func keyOf(entry store.Entry) string { return editsPrefix + filepath.Base(string(entry)) }

func (k keeper) Keep(entry store.Entry, source store.Source, s loaded.Scene, _ int) error {
	text, err := s.Text()
	if err != nil {
		return err
	}
	return k.change(func(notes map[string]string) { notes[keyOf(entry)] = source.Name + "\n" + string(text) })
}

func (k keeper) Remove(entry store.Entry) error {
	return k.change(func(notes map[string]string) { delete(notes, keyOf(entry)) })
}

func (k keeper) KeepLast(_ store.Source, s loaded.Scene) error {
	link, err := k.content.link(s)
	if err != nil || link == k.history.Fragment() {
		return err
	}
	return k.history.Replace(link, k.history.Notes())
}

// Recent lists the page's own scene if a link has taken its place, and the edits from before a reload, newest first.
func (k keeper) Recent() (kept []store.Kept) {
	if k.startedFromLink {
		kept = append(kept, store.Kept{Name: ownName, Note: "This page's own scene", Open: k.content.own})
	}
	notes := k.history.Notes()
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(notes))) {
		if name, text, _ := strings.Cut(notes[key], "\n"); strings.HasPrefix(key, editsPrefix) {
			open := func() (store.Source, error) { return k.content.parse(name+"-edited", []byte(text)) }
			kept = append(kept, store.Kept{Name: name, Note: "Your edits from before the reload", Open: open})
		}
	}
	return kept
}

func (k keeper) HintDismissed() bool { return k.history.Notes()[hintKey] != "" }

func (k keeper) DismissHint() error {
	return k.change(func(notes map[string]string) { notes[hintKey] = "yes" })
}

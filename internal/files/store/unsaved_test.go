package store_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"errorscape/internal/files/store"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/tests/reference"
)

// privateState returns the folder of unsaved scenes in a state folder of the test's own.
func privateState(t *testing.T) string {
	t.Helper()
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	xdg.Reload()
	folder := filepath.Join(xdg.StateHome, "errorscape", "unsaved")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestSlightEditsNeverPushRealWorkOffTheList(t *testing.T) {
	released := "# mine\n" + reference.MinimalScene()
	write(t, filepath.Join(privateState(t), "2026-03-01-101500-old talk.toml"), released)
	work, toy := open(t, "xor"), open(t, "bowl")
	err := store.StateFolder{}.Keep(work.NewEntry(), work, edit.SetTitle(work.Scene, "An hour's work"), 30)
	for range 110 {
		err = cmp.Or(err, store.StateFolder{}.Keep(toy.NewEntry(), toy, toy.Scene, 1))
	}
	recent := store.StateFolder{}.Recent()
	if err != nil || len(recent) != 100 {
		t.Fatalf("%d are kept: %v", len(recent), err)
	}
	newer, newerErr := recent[0].Open()
	older, olderErr := recent[1].Open()
	if cmp.Or(newerErr, olderErr) != nil || newer.Scene.Title != "An hour's work" || string(older.Text) != released {
		t.Errorf("the list starts with %q and %q: %v, %v", newer.Name, older.Name, newerErr, olderErr)
	}
	if recent[1].Name != "old talk" || !strings.HasSuffix(recent[1].Note, "1 March 2026, 10:15:00") {
		t.Errorf("the release's entry is %q: %q", recent[1].Name, recent[1].Note)
	}
}

func TestEachDocumentHasOneEntryUntilItIsSaved(t *testing.T) {
	folder := privateState(t)
	source := open(t, file(t, "talk.toml", "# mine\n"+reference.MinimalScene()))
	first, second := source.NewEntry(), source.NewEntry()
	err := store.StateFolder{}.Keep(second, source, edit.SetTitle(source.Scene, "Other window"), 9)
	for _, title := range []string{"One", "Two", "Three"} {
		err = cmp.Or(err, store.StateFolder{}.Keep(first, source, edit.SetTitle(source.Scene, title), 9))
	}
	var titles []string
	for _, kept := range (store.StateFolder{}).Recent() {
		reopened, openErr := kept.Open()
		titles = append(titles, reopened.Scene.Title)
		err = cmp.Or(err, openErr)
		if !strings.HasPrefix(string(reopened.Text), "# mine\n") {
			t.Errorf("an entry holds\n%s", reopened.Text)
		}
		if reopened.Scene.Title == "Three" {
			reopened.ForgetUnsaved()
		}
	}
	slices.Sort(titles)
	err = cmp.Or(err, store.StateFolder{}.Remove(second))
	left, _ := os.ReadDir(folder)
	if err != nil || !slices.Equal(titles, []string{"Other window", "Three"}) || len(left) != 0 {
		t.Errorf("the entries were %q, and left %v: %v", titles, left, err)
	}
}

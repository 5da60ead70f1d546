package app_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"errorscape/internal/app"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
)

func headingsOf(s loaded.Scene) string {
	var headings []string
	for _, plot := range s.Plots() {
		headings = append(headings, plot.Heading)
	}
	return strings.Join(headings, " | ")
}

func TestThePlotsPageSplitsAddsAndRemovesWithUndo(t *testing.T) {
	unsaved := ownStateFolder(t)
	d := open(t, "and", atStep(3))
	headings := func() string { return headingsOf(d.App.Scene()) }
	d.Press("ctrl+e")
	d.Click("page/plots", "split/rate")
	expect(t, "split by rate", headings(), "η = 0.2 | η = 2 | η = 20")
	d.Click("split/loss")
	expect(t, "split by loss", headings(), "Squared error | Cross-entropy")
	d.Press("ctrl+z", "ctrl+z")
	expect(t, "undone", headings(), "")

	d.Click("add scene", "menu/or")
	d.Enter("heading", "Either")
	expect(t, "side by side", headings(), "One unit learns AND | Either")
	d.Pass(2 * time.Second)
	expect(t, "kept", strings.Contains(unsaved(), "[[beside]]"), true)
	d.Click("put first")
	expect(t, "swapped", headings(), "Either | One unit learns AND")
	d.Click("remove scene")
	expect(t, "left", d.App.Scene().Title, "One unit learns AND")
	d.Press("ctrl+z", "ctrl+q")
	if err := d.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	last, err := store.Last()
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "the last scene", headingsOf(last.Scene), "Either | One unit learns AND")
}

func TestEachOfSeveralFilesReloadsAndSavingMakesOne(t *testing.T) {
	ownStateFolder(t)
	folder := t.TempDir()
	t.Chdir(folder)
	other := filepath.Join(t.TempDir(), "other.toml")
	const text = "format = 1\ntitle = 'Theirs'\nsurface.formula = 'x*y'\n"
	write(t, other, text)
	d := open(t, newSceneFile(t), func(c *app.Config) {
		second, err := store.Open(other)
		if err != nil {
			t.Fatal(err)
		}
		c.Source = store.Join([]store.Source{c.Source, second})
		c.Scene = c.Source.Scene
	})
	write(t, other, strings.Replace(text, "Theirs", "Changed", 1))
	d.Await("the reload", func() bool { return d.Shows("Reloaded") })
	expect(t, "reloaded", headingsOf(d.App.Scene()), "Mine | Changed")

	d.Press("ctrl+s")
	files, _ := filepath.Glob(filepath.Join(folder, "*+other.toml"))
	if len(files) != 1 {
		t.Fatalf("saved as %v: %s", files, d.stderr)
	}
	saved, err := store.Open(files[0])
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "saved", headingsOf(saved.Scene), "Mine | Changed")
}

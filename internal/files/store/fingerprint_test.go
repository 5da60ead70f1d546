package store_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"errorscape/internal/files/store"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func TestATableThatIsReadSeveralTimesIsHashedOnceAndWhole(t *testing.T) {
	t.Parallel()
	var table strings.Builder
	table.WriteString("a;b\n")
	for row := range 40_000 {
		fmt.Fprintf(&table, "%d;%d\n", row%7, row%2)
	}
	table.WriteString("0,5;1\n") // which changes the decimal mark at the very end
	folder := t.TempDir()
	putFile(t, folder, "data.csv", table.String())
	s, err := fixture.Filed(folder, "model.data = 'data.csv'")
	got, want := s.Files().Pinned().Fingerprints.Data, fmt.Sprintf("%016x", xxhash.Sum64String(table.String()))
	if err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestAPicturesSceneFollowsItsFilesOnceItIsSaved(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	putFile(t, folder, "grid.csv", "x,y,loss\n0,0,1\n1,0,2\n0,1,3\n1,1,4\n")
	first, err := fixture.Filed(folder, "surface.file = 'grid.csv'")
	if err != nil {
		t.Fatal(err)
	}
	pictured := first.Files().WithoutFolders()
	pictured, _ = pictured.WithContents(nil)
	opened, err := pictured.Read()
	if err != nil {
		t.Fatal(err)
	}
	saved, err := store.Source{Name: "a.png", Path: filepath.Join(folder, "a.png")}.Save(opened)
	if err != nil {
		t.Fatal(err)
	}
	putFile(t, folder, "grid.csv", "x,y,loss\n0,0,1\n1,0,2\n0,1,3\n1,1,5\n")
	_, picturedErr := pictured.Read()
	_, savedErr := saved.Scene.Read()
	if picturedErr == nil || savedErr != nil {
		t.Errorf("the picture gives %v, and the saved scene %v", picturedErr, savedErr)
	}
}

func TestAPictureNamesNothingOutsideItsFolder(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"sgd/epoch1.pt": "sgd/epoch1.pt", "../a.pt": "a.pt", "/a/b.pt": "b.pt", "a/../../b.pt": "b.pt",
		`..\a.pt`: "a.pt", "..": "_", "a/..": "_", "/": "_",
	} {
		s := scene.Scene{Model: scene.Model{Data: name, Runs: []scene.Run{{Weights: []string{name}}}}}
		if m := scene.Confined(s, false).Model; m.Runs[0].Weights[0] != want || m.Data != filepath.Base(want) {
			t.Errorf("%s: got %+v, want %s", name, m, want)
		}
	}
}

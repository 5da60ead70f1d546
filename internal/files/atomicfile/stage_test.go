package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errorscape/internal/files/atomicfile"
)

func oldFile(t *testing.T, name string) (path string, untouched func(files int)) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path, func(files int) {
		t.Helper()
		text, _ := os.ReadFile(path)
		if entries, _ := os.ReadDir(filepath.Dir(path)); string(text) != "old" || len(entries) != files {
			t.Errorf("the old file holds %q, among %v", text, entries)
		}
	}
}

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	path, untouched := oldFile(t, "slide.png")
	err := atomicfile.Replace(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return errors.New("disk full")
	})
	if err == nil || !strings.Contains(err.Error(), "slide.png: disk full") {
		t.Errorf("got %v", err)
	}
	untouched(1)
}

func TestANewFileNeverTakesAnOldOnesPlace(t *testing.T) {
	path, untouched := oldFile(t, "talk.toml")
	for _, want := range []string{"talk-2.toml", "talk-3.toml"} {
		got, err := atomicfile.WriteNew(path, func(io.Writer) error { return nil })
		if err != nil || filepath.Base(got) != want {
			t.Errorf("saved %q, %v; want %s", got, err, want)
		}
	}
	untouched(3)
}

func TestAReplacedFileStaysPrivate(t *testing.T) {
	path, _ := oldFile(t, "private.toml")
	if err := atomicfile.Replace(path, func(io.Writer) error { return nil }); err != nil {
		t.Fatal(err)
	}
	if about, err := os.Stat(path); err != nil || about.Mode().Perm() != 0o600 || about.Size() != 0 {
		t.Errorf("the file is %v, %v", about, err)
	}
}

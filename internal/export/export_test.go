package export_test

import (
	"errors"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"errorscape/internal/export"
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
	err := export.Replace(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return errors.New("disk full")
	})
	if err == nil || !strings.Contains(err.Error(), "slide.png: disk full") {
		t.Errorf("got %v", err)
	}
	untouched(1)
}

func TestScreenshotsNeverOverwrite(t *testing.T) {
	path, untouched := oldFile(t, "errorscape-20270102-030405.png")
	for _, want := range []string{"errorscape-20270102-030405-2.png", "errorscape-20270102-030405-3.png"} {
		got, err := export.Screenshot(filepath.Dir(path), time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC), image.NewRGBA(image.Rect(0, 0, 4, 4)))
		if err != nil || filepath.Base(got) != want {
			t.Errorf("saved %q, %v; want %s", got, err, want)
		}
	}
	untouched(3)
}

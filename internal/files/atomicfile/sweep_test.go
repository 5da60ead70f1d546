package atomicfile_test

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"errorscape/internal/files/atomicfile"
)

func writeBeside(t *testing.T, folder string) {
	t.Helper()
	if err := atomicfile.Replace(filepath.Join(folder, "later.csv"), func(io.Writer) error { return nil }); err != nil {
		t.Fatal(err)
	}
}

// oldFolder makes a folder whose files, which hold their own names, were last changed so many days ago.
func oldFolder(t *testing.T, path string, days int, files ...string) {
	t.Helper()
	then := time.Now().AddDate(0, 0, -days)
	err := os.MkdirAll(path, 0o700)
	for _, name := range files {
		file := filepath.Join(path, name)
		err = cmp.Or(err, os.WriteFile(file, []byte(name), 0o600), os.Chtimes(file, then, then))
	}
	if err := cmp.Or(err, os.Chtimes(path, then, then)); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAbandonedStagesAreSwept(t *testing.T) {
	for _, c := range []struct {
		what, name string
		days       int
		files      []string
		stays      bool
	}{
		{"the release's", ".errorscape-123456789", 2, []string{"0.png", "1.png"}, false},
		{"the release's, of slides", "errorscape-20260101-120000/.errorscape-123456789", 2, []string{"0.png"}, false},
		{"the release's, in use", ".errorscape-123456789", 0, []string{"a.mp4"}, true},
		{"another machine's", ".errorscape-123456789", 9, []string{".owner", ".lock", "a.mp4"}, true},
		{"another machine's, forgotten", ".errorscape-123456789", 40, []string{".owner", ".lock", "a.mp4"}, false},
		{"a user's", ".errorscape-notes", 400, []string{"a.png"}, true},
		{"a user's, numbered", ".errorscape-2025", 400, []string{"a.png"}, true},
		{"a user's, dated", ".errorscape-20250101", 400, []string{"a.toml", "b.toml"}, true},
	} {
		folder := t.TempDir()
		oldFolder(t, filepath.Join(folder, c.name), c.days, c.files...)
		writeBeside(t, folder)
		_, err := os.Stat(filepath.Join(folder, c.name))
		if stays := err == nil; stays != c.stays {
			t.Errorf("%s folder stays: %v", c.what, stays)
		}
	}
}

func TestAStageInUseIsNeverSwept(t *testing.T) {
	folder := t.TempDir()
	stage, err := atomicfile.NewStage(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer stage.Discard()
	err = stage.Write("slow.csv", func(io.Writer) error {
		writeBeside(t, folder)
		return nil
	})
	if err := cmp.Or(err, stage.Commit()); err != nil {
		t.Error(err)
	}
}

func TestDiscardingLeavesNoFileOpenAndNoWriterRunning(t *testing.T) {
	stage, err := atomicfile.NewStage(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	writer := exec.CommandContext(t.Context(), "sleep", "600")
	file, err := stage.Create("half.mp4")
	if err := cmp.Or(err, writer.Start()); err != nil {
		t.Fatal(err)
	}
	stage.SetWriter(writer.Process)
	stage.Discard()
	_, err = file.WriteString("more")
	if !errors.Is(err, fs.ErrClosed) {
		t.Errorf("writing on gives %v", err)
	}
	if err := writer.Process.Kill(); err == nil {
		t.Error("the writer was still running")
	}
}

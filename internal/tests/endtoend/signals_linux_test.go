package endtoend_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestEditsSurviveAKill(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	d := newDesktop(t, "XDG_STATE_HOME="+state)
	w := d.open("bowl --steps 5 --size 640x360")
	w.xdotool("key Delete Delete y Return type Unfinished")
	w.waitFor("the caption that is being typed", func() bool {
		text, _ := os.ReadFile(filepath.Join(state, "errorscape", "last.toml")) // there may be none yet
		return strings.Contains(string(text), "Unfinished")
	})
	if err := w.process.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = w.process.Wait() // it was killed

	w = d.open("last --size 640x360")
	if saved := w.sceneIn(w.saves("key ctrl+s")); len(saved.Paths) != 5 || len(saved.Tour) != 1 {
		t.Errorf("the last scene has %d paths and %d stops", len(saved.Paths), len(saved.Tour))
	}
	w.waitFor("no unsaved entry", func() bool {
		entries, _ := filepath.Glob(filepath.Join(state, "errorscape", "unsaved", "*.toml")) // the pattern is right
		return entries == nil
	})
	w.quit()
}

func TestALogOutQuitsAndKeepsTheEdits(t *testing.T) {
	t.Parallel()
	w := newDesktop(t).open("bowl --steps 5 --step 5 --size 640x360")
	want := w.picture(w.saves("key Delete p"))
	if err := cmp.Or(w.process.Process.Signal(syscall.SIGTERM), w.process.Wait()); err != nil {
		t.Fatal(err)
	}
	if !samePixels(w.render("last --size 1920x1080"), want) {
		t.Error("the last scene is not the edited one")
	}
}

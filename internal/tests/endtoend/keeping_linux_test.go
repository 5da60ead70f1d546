package endtoend_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// unsaved is the text of each entry in a state folder.
func unsaved(state string) (texts []string) {
	paths, _ := filepath.Glob(filepath.Join(state, "errorscape", "unsaved", "*.toml")) // the pattern is right
	for _, path := range paths {
		text, _ := os.ReadFile(path) // it may just have gone
		texts = append(texts, string(text))
	}
	return texts
}

func (a app) kill() {
	a.t.Helper()
	if err := a.process.Process.Kill(); err != nil {
		a.t.Fatal(err)
	}
	for range a.messages { // until it has ended
		continue
	}
}

func TestEditsSurviveAKillAndGoOnceSavedOrUndone(t *testing.T) {
	state := t.TempDir()
	d := newDesktop(t, "XDG_STATE_HOME="+state)
	last := func() string {
		text, _ := os.ReadFile(filepath.Join(state, "errorscape", "last.toml")) // there may be none yet
		return string(text)
	}
	hasPaths := func(count int) func() bool {
		return func() bool {
			texts := unsaved(state)
			return len(texts) == 1 && strings.Count(texts[0]+last(), "[[path]]") == 2*count
		}
	}
	gone := func() bool { return unsaved(state) == nil }
	a := d.open("bowl --steps 5")
	a.do("key Delete")
	a.await("an entry", hasPaths(6))
	a.do("key ctrl+z")
	a.await("no entry after undoing", gone)
	a.do("key Delete")
	a.await("an entry again", hasPaths(6))
	a.do("key Delete")
	a.await("the same entry, rewritten", hasPaths(5))
	a.do("key y Return")
	a.do("type Unfinished")
	a.await("the caption that is being typed", func() bool { return strings.Contains(last(), "Unfinished") })
	a.kill()

	a = d.open("last")
	if saved := a.sceneIn(a.saves("key ctrl+s")); len(saved.Paths) != 5 || len(saved.Tour) != 1 {
		t.Errorf("the last scene has %d paths and %d stops", len(saved.Paths), len(saved.Tour))
	}
	a.await("no entry after saving", gone)
	a.quit()
}

func TestABuiltInsWordsGoWithAnEditAndComeBackWithUndo(t *testing.T) {
	a := newDesktop(t).open("--stop 6")
	captioned := func() bool { return a.sceneIn(a.saves("key p")).Picture.Caption != "" }
	for _, c := range []struct {
		keys string
		want bool
	}{{"Delete", false}, {"ctrl+z", true}, {"b", false}, {"b b", true}, {"Delete", false}} {
		a.do("key " + c.keys)
		if captioned() != c.want {
			t.Errorf("after %s the caption is there: %v", c.keys, !c.want)
		}
	}
	saved := a.read(a.saves("key ctrl+s"))
	if strings.Contains(saved, "Balls 2 and 3") || !strings.Contains(saved, "The origin is a saddle") {
		t.Errorf("the file holds\n%s", saved)
	}
	a.quit()
}

func TestALaterRunClearsAKilledRunsFolderAndNotALiveOnes(t *testing.T) {
	s := newShell(t)
	frames := func() []string {
		paths, _ := filepath.Glob(filepath.Join(s.folder, ".errorscape-*", "*.gif")) // the pattern is right
		return paths
	}
	slow := s.command("render -o long.gif --size 160x90 --seconds 3000")
	messages := start(t, slow, slow.StderrPipe)
	desktop{shell: s}.await("a partial file", func() bool { return frames() != nil })
	s.run("descend -o first.csv")
	if frames() == nil {
		t.Error("a live run's folder has gone")
	}
	app{desktop: desktop{shell: s}, process: slow, messages: messages}.kill()
	_ = slow.Wait() // it was killed
	s.run("descend -o second.csv")
	if left := s.files(); !slices.Equal(left, []string{"first.csv", "second.csv"}) {
		t.Errorf("the folder has %v", left)
	}
}

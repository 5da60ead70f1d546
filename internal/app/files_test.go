package app_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/adrg/xdg"

	"errorscape/internal/app/input"
	"errorscape/internal/files/store"
	"errorscape/internal/scene"
)

const sceneFile = `format = 1
title = "Mine" # a comment

[surface]
formula = "x^2 + y^2"
grid = [17, 17]

[training]
steps = 5
`

// write replaces a file in one step, as editors do.
func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path+"~", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(path+"~", path); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func newSceneFile(t *testing.T) string {
	return write(t, filepath.Join(t.TempDir(), "mine.toml"), sceneFile)
}

func (d window) setTitle(title string) {
	if !d.has("title") {
		d.Press("ctrl+e")
		d.Click("page/text")
	}
	d.Enter("title", title)
}

// setStateFolder is for a test that does not run in parallel.
func setStateFolder(t *testing.T, path string) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_STATE_HOME", path)
	xdg.Reload()
}

// ownStateFolder gives such a test an empty one, and returns a reader of the unsaved scenes there.
func ownStateFolder(t *testing.T) (unsaved func() string) {
	state := t.TempDir()
	setStateFolder(t, state)
	return func() (texts string) {
		paths, _ := filepath.Glob(filepath.Join(state, "errorscape", "unsaved", "*.toml")) // the pattern is right
		for _, path := range paths {
			texts += read(t, path)
		}
		return texts
	}
}

func TestEachSceneKeepsItsEditsAndABuiltInTakesTheTheme(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Press("delete", "n", "m")
	d.Click("menu/4-2-1")
	d.Expect("Die Hard in Space")
	expect(t, "the theme", d.App.Scene().Picture.Theme, scene.ThemeDark)
	d.Press("z", "x", "enter", "m")
	d.Click("menu/bowl")
	expect(t, "the bowl's paths", len(d.App.Scene().Paths), 6)
	d.Press("m")
	d.Expect("Die Hard in Space, in place of your formula")
	d.Click("menu/4-2-1")
	expect(t, "the formula", d.App.Scene().Surface.Formula, "")
	d.Press("ctrl+z", "m", "enter")
	d.Expect("Ctrl+Z brings your formula back")
}

func TestADroppedFileOpensOnceAndKeepsItsView(t *testing.T) {
	t.Parallel()
	d, path := open(t, "bowl", atStep(3)), newSceneFile(t)
	d.Send(input.Drop{Paths: []string{path + ".missing"}})
	expect(t, "reported", strings.Contains(d.stderr.String(), "mine.toml.missing"), true)
	d.Send(input.Drop{Paths: []string{path}})
	d.Press("space", ".", ".", "m")
	d.Click("menu/bowl")
	d.Send(input.Drop{Paths: []string{path}})
	expect(t, "the title", d.App.Scene().Title, "Mine")
	expect(t, "the step at which it was left", d.App.View().Step, 2)
	d.Press("m")
	expect(t, "listed twice", d.has("menu/mine.toml#2"), false)
}

func TestSavingTakesInTypingAndKeepsComments(t *testing.T) {
	t.Parallel()
	path := newSceneFile(t)
	d := open(t, path)
	d.setTitle("Saved")
	d.Click("title")
	d.Type(" twice")
	d.Press("ctrl+s")
	d.Expect("Saved ")
	if saved := read(t, path); !strings.Contains(saved, "Saved twice") || !strings.Contains(saved, "# a comment") {
		t.Errorf("the file holds\n%s", saved)
	}
	d.Click("reset")
	d.Expect("The scene is as it was opened or saved")
}

func TestASavedTourKeepsTheDirectionThatWasChosenForItsScene(t *testing.T) {
	t.Parallel()
	path := newSceneFile(t)
	write(t, path, "format = 1\nsurface.formula = '1.1^(-(x+y-3)^2*9)-x/90'\n[[path]]\nstart = [6, 6]\n")
	d := open(t, path, atStep(3))
	chosen := d.App.Figure().Plot.Scene.Camera.Azimuth
	expect(t, "the direction is the default one", chosen == scene.Defaults().Camera.Azimuth, false)
	d.Press("y", "ctrl+s")
	d.Expect("Saved ")
	expect(t, "the azimuth", open(t, path, atStep(3)).App.Figure().Plot.Scene.Camera.Azimuth, chosen)
}

func TestASavedBuiltInBecomesAFileAndComesBackUnedited(t *testing.T) {
	t.Chdir(t.TempDir())
	d := open(t, "bowl", atStep(3))
	d.Press("delete", "ctrl+s", "m")
	expect(t, "the open scene", d.Control("menu/bowl.toml").On, true)
	d.Click("menu/bowl")
	expect(t, "the built-in's paths", len(d.App.Scene().Paths), 7)
}

func TestAChangedFileIsMergedAndAWrongOneIsNot(t *testing.T) {
	t.Parallel()
	path := newSceneFile(t)
	d := open(t, path)
	d.setTitle("Edited here")
	write(t, path, strings.Replace(sceneFile, "steps = 5", "steps = oops", 1))
	d.Await("the mistake", func() bool { return d.Shows("Not reloaded: mine.toml") })
	d.Pass(time.Minute)
	d.Expect("Not reloaded")

	write(t, path, strings.Replace(sceneFile, "steps = 5", "steps = 8", 1))
	d.Await("the reload", func() bool { return d.Shows("Reloaded mine.toml") })
	expect(t, "the title", d.App.Scene().Title, "Edited here")
	expect(t, "the steps", d.App.Scene().Training.Steps, 8)

	d.Press("ctrl+z", "ctrl+s") // which must not lose the file's change
	d.Expect("and left mine.toml as it is")
	expect(t, "the file has its steps", strings.Contains(read(t, path), "steps = 8"), true)
}

func TestEditsThatAReloadOverwritesAreSetAside(t *testing.T) {
	unsaved, path := ownStateFolder(t), newSceneFile(t)
	d := open(t, path)
	d.setTitle("Edited here")
	write(t, path, strings.Replace(sceneFile, "Mine", "Edited there", 1))
	d.Await("the reload", func() bool { return d.Shows("in place of some of your edits here") })
	d.Pass(2 * time.Second)
	expect(t, "the title", d.App.Scene().Title, "Edited there")
	expect(t, "set aside", strings.Contains(unsaved(), "Edited here"), true)
}

func TestEditsAreKeptAfterASecondAndGoOnceUndone(t *testing.T) {
	unsaved := ownStateFolder(t)
	d := open(t, "bowl", atStep(3))
	d.Press("n", "g")
	d.Pass(2 * time.Second)
	expect(t, "kept of a way of looking", unsaved(), "")
	d.Press("delete")
	d.Pass(time.Second / 2)
	expect(t, "kept at once", unsaved(), "")
	d.Pass(time.Second / 2)
	expect(t, "paths kept", strings.Count(unsaved(), "[[path]]"), 6)
	d.Press("ctrl+z")
	d.Pass(time.Second)
	expect(t, "kept after undoing", unsaved(), "")

	d.Press("y", "enter")
	d.Type("Unfinished")
	d.Pass(time.Second)
	expect(t, "half-typed text is kept", strings.Contains(unsaved(), "Unfinished"), true)
}

func TestQuittingKeepsTheLastSceneWithWhatWasBeingTyped(t *testing.T) {
	ownStateFolder(t)
	d := open(t, "bowl", atStep(3))
	d.Click("tune", "steps")
	d.Type("42")
	d.Press("ctrl+q")
	if err := d.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	last, err := store.Last()
	if err != nil || last.Scene.Training.Steps != 42 || *last.Scene.Picture.Step != 3 {
		t.Fatalf("the last scene has %d steps: %v", last.Scene.Training.Steps, err)
	}

	next := open(t, "ravine", atStep(3))
	next.Press("m")
	next.Click("menu/" + store.LastName)
	expect(t, "its steps in the next window", next.App.Scene().Training.Steps, 42)
}

func TestAStateFolderThatCannotBeWrittenIsReportedOnce(t *testing.T) {
	setStateFolder(t, write(t, filepath.Join(t.TempDir(), "a file"), ""))
	d := open(t, "bowl", atStep(3))
	for range 2 {
		d.Press("delete")
		d.Pass(time.Second)
	}
	expect(t, "reports", strings.Count(d.stderr.String(), "Your edits are not being kept"), 1)
	if err := d.Close(t.Context()); err == nil || !strings.Contains(err.Error(), "not kept for next time") {
		t.Errorf("closing gives %v", err)
	}
}

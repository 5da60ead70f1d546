package scenarios_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"errorscape/assets"
	"errorscape/internal/app/input"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// rewrite changes a file as an editor would, and waits for the window to take that in.
func (w window) rewrite(name, text string, takenIn func() bool) {
	w.t.Helper()
	w.write(name, text)
	w.Await("the change of "+name, takenIn)
	w.Rest()
}

func TestAnEditedWindowComesBackFromItsPNGItsFileAndItsLastScene(t *testing.T) {
	u := newUser(t)
	var picture, file string
	u.open("--steps 40", func(w window) {
		w.doubleClick(w.PixelOf(5, -5))
		w.keys("x down down g j =")
		w.rewind()
		w.keys(". . . h")
		w.flyAround()
		picture = w.saves("p")
		w.wantSame("the PNG, rendered again", w.render(picture), w.picture(picture))
		// The camera is written with few digits, which moves edges by a part of a pixel.
		w.passTimers()
		want := fixture.Reduced(w.render(picture+" --size 1280x720"), 4)
		if _, most := fixture.Apart(fixture.Reduced(w.screen(), 4), want, 0.999); most >= 8 {
			t.Errorf("in places the window is %.0f levels from its PNG", most)
		}
		s := w.sceneIn(picture)
		if p := s.Picture; len(s.Paths) != 7 || p.Path != 3 || *p.Step != 3 || p.TextSize != 1.1 || !p.Field {
			t.Errorf("the PNG has %d paths and %+v", len(s.Paths), p)
		}
		if s.Camera.Whole() {
			t.Errorf("the PNG has the camera %+v", s.Camera)
		}
		file = w.saves("ctrl+s")
	})
	if file != "1-1-1.toml" {
		t.Errorf("the file is %s", file)
	}
	want := u.picture(picture)
	for _, source := range []string{picture, file, "last"} {
		u.open(source, func(w window) { w.wantSame("opened from "+source, w.screenshot(), want) })
	}
	u.open("--steps 0", func(w window) {
		w.keys("m up enter")
		w.wantSame("the picker's last scene", w.screenshot(), want)
	})
}

func TestUnsavedEditsOutliveTheNextWindow(t *testing.T) {
	u := newUser(t)
	var edited string
	u.open("bowl --steps 5", func(w window) {
		w.keys("delete")
		edited = w.saves("p")
	})
	u.open("--steps 0", func(window) {})
	u.open("--steps 0", func(w window) {
		w.keys("m up enter")
		w.wantSame("the picker's last row", w.screenshot(), w.picture(edited))
	})
}

func TestEditsAreKeptAsTheyAreMadeAndGoOnceSavedOrUndone(t *testing.T) {
	u := newUser(t)
	state := filepath.Join(u.state, "errorscape")
	last := func() string { return u.read(filepath.Join(state, "last.toml")) }
	u.open("bowl --steps 5", func(w window) {
		for _, c := range []struct {
			keys  string
			paths int
		}{{"delete", 6}, {"ctrl+z", 0}, {"delete", 6}, {"delete", 5}} {
			w.keys(c.keys)
			w.passTimers()
			entries := u.glob(state + "/unsaved/*.toml")
			if len(entries) != min(c.paths, 1) {
				t.Fatalf("after %s the unsaved entries are %q", c.keys, entries)
			}
			if c.paths > 0 && strings.Count(u.read(entries[0])+last(), "[[path]]") != 2*c.paths {
				t.Fatalf("after %s the entry or the last scene lacks %d paths", c.keys, c.paths)
			}
		}
		w.keys("y enter")
		w.Type("Unfinished")
		w.passTimers()
		if !strings.Contains(last(), "Unfinished") {
			t.Error("the caption that is being typed is not kept")
		}
		w.saves("ctrl+s")
		w.passTimers()
		if entries := u.glob(state + "/unsaved/*.toml"); entries != nil {
			t.Errorf("after saving there is still %q", entries)
		}
	})
}

func TestAFileReloadsAndKeepsItsComments(t *testing.T) {
	withFormula := func(formula string) string {
		const text = "# For Tuesday\nformat = 1\n[training]\nsteps = 3 # few\n" +
			"[surface]\nformula = '%s'\n[[path]]\nstart = [5, 5]\n"
		return fmt.Sprintf(text, formula)
	}
	const flags = "talk.toml --lr 0.1 --colours magma"
	u := newUser(t)
	u.write("talk.toml", withFormula("x^2+y^2"))
	u.open(flags, func(w window) {
		w.keys("h")
		const saddle = "x^2-y^2"
		w.rewrite("talk.toml", withFormula(saddle), func() bool { return w.App.Scene().Surface.Formula == saddle })
		w.is(flags + " --panel descent")
		good := w.screenshot()

		w.write("talk.toml", withFormula("x^2-"))
		w.says("Not reloaded: talk.toml: line 6: surface.formula")
		w.wantSame("the last good scene", w.screenshot(), good)
		name := w.saves("ctrl+s")
		if !strings.HasPrefix(name, "talk-2.toml, and left talk.toml") || w.read("talk.toml") != withFormula("x^2-") {
			t.Errorf("saved %s over an unfinished edit", name)
		}
		w.keys("x")
		w.saves("ctrl+s")
		saved := w.read("talk-2.toml")
		commented := strings.HasPrefix(saved, "# For Tuesday\n") && strings.Contains(saved, "steps = 3 # few")
		if !commented || strings.Count(saved, "[[path]]") != 7 {
			t.Errorf("the file holds\n%s", saved)
		}
	})
}

func TestEditsInTheWindowAndInAnEditorAreBothKept(t *testing.T) {
	xor, _ := assets.Scene("xor")
	withSteps := func(steps string) string {
		return strings.NewReplacer("steps = 400", "steps = "+steps, "play = true", "").Replace(string(xor))
	}
	u := newUser(t)
	u.write("talk.toml", withSteps("3"))
	u.open("talk.toml --lesson-step 90", func(w window) {
		w.keys("y enter")
		w.Type("Mine")
		w.rewrite("talk.toml", withSteps("5 # more"), func() bool { return w.App.Scene().Training.Steps == 5 })
		w.saves("ctrl+s")
		s, text := w.sceneIn("talk.toml"), w.read("talk.toml")
		captioned := len(s.Tour) == 1 && s.Tour[0].Caption == "Mine"
		if s.Training.Steps != 5 || !captioned || !strings.Contains(text, "# more") {
			t.Fatalf("the file holds\n%s", text)
		}

		// Another network has a shorter lesson and fewer patterns. Undoing its reload must not undo the file.
		w.keys("b b b b")
		w.rewrite("talk.toml", reference.MinimalScene(), func() bool { return w.App.Scene().Shape() == "4-2-1" })
		if shape := w.sceneIn(w.saves("p")).Shape(); shape != "4-2-1" {
			t.Errorf("the picture is of %s", shape)
		}
		w.keys("ctrl+z")
		name := w.saves("ctrl+s")
		untouched := w.read("talk.toml") == reference.MinimalScene()
		if !strings.HasPrefix(name, "talk-2.toml") || !untouched || len(w.sceneIn("talk-2.toml").Tour) != 1 {
			t.Errorf("saved %s", name)
		}
		w.keys("y enter")
		w.Type("Unfinished")
	})
	u.run("render last --stop 2 -o last.png --size 64x64")
	if u.sceneIn("last.png").Picture.Caption != "Unfinished" {
		t.Error("quitting lost the caption that was being typed")
	}
}

func TestAFormulaNeverTakesANetworksPlaceInItsFile(t *testing.T) {
	u := newUser(t)
	text := reference.MinimalScene() + "\n[picture]\nlabels = [{ text = 'here', at = [3, 1] }]\n"
	u.write("film.toml", text)
	u.open("film.toml --formula x*y --steps 2", func(w window) {
		if name := w.saves("ctrl+s"); !strings.HasPrefix(name, "formula.toml") {
			t.Errorf("saved %s", name)
		}
	})
	u.open("film.toml", func(w window) {
		w.keys("z x")
		w.keys("escape")
		w.saves("ctrl+s")
		if w.read("film.toml") != text {
			t.Errorf("a formula that was cancelled left\n%s", w.read("film.toml"))
		}
	})
}

func TestADroppedFileOpens(t *testing.T) {
	u := newUser(t)
	u.run("render saddle --theme dark --step 4 --zoom 1.5 -o 'my été.png'")
	u.write("notes.toml", "no scene")
	u.write("notes.txt", "no grid")
	u.open("--steps 0", func(w window) {
		drop := func(name string) { w.Send(input.Drop{Paths: []string{filepath.Join(u.folder, name)}}) }
		drop("notes.toml")
		w.says(u.folder + "/notes.toml: line 1")
		drop("notes.txt")
		w.says("notes.txt: there are no rows")
		drop("my été.png")
		w.Rest()
		w.wantSame("the PNG's scene", w.screenshot(), w.picture("my été.png"))
	})
}

func TestClickingAnotherSceneWhileAFileIsOpen(t *testing.T) {
	u := newUser(t)
	u.write("own.toml", u.run("new 2-1"))
	u.open("own.toml", func(w window) {
		w.changes("a click on a built-in", w.plotArea(), 20_000, func() {
			w.keys("m")
			w.click("menu/saddle")
		})
	})
}

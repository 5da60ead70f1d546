package scenarios_test

import (
	"image"
	"maps"
	"strings"
	"testing"
	"time"

	"errorscape/internal/app"
	"errorscape/internal/app/input"
	"errorscape/internal/tests/reference"
)

const (
	digitsModel = "--model digits/model.safetensors --data digits/data.csv --activation relu "
	irisRun     = "--model run --data iris --activation tanh "
)

func withModels(t *testing.T) user {
	u := newUser(t)
	reference.CopyModels(t, u.folder)
	return u
}

// openModel passes over what the program says of the model as it opens.
func (u user) openModel(flags string, use func(w window)) {
	u.t.Helper()
	u.open(flags, func(w window) {
		if said := w.said.unread(); !strings.Contains(said, "At the centre") {
			u.t.Errorf("the program says only %q", said)
		}
		w.ignoreMessages()
		use(w)
	})
}

func TestAModelsWindowRefinesToThePictureThatRenderMakes(t *testing.T) {
	for _, backend := range []string{"auto", "fragment"} {
		t.Run(backend, func(t *testing.T) {
			flags := digitsModel + "--grid 65 --backend " + backend
			withModels(t).openModel(flags+" --present", func(w window) { w.is(flags) })
		})
	}
}

func TestChoosingAModelsPlaneAndHeightAndSavingIt(t *testing.T) {
	// The view is stated, since a window keeps its own where a new picture would choose one for each plane.
	const flags = irisRun + "--grid 33 --panel none --view 300,38 "
	withModels(t).openModel(flags, func(w window) {
		w.keys(". . c")
		w.rewind()
		w.keys(". .")
		w.click("metric/error", "directions/random")
		w.shows("two choices", flags+"--step 2 --height error --directions random")
		w.click("plane")
		w.Type("W1[1,3]:b2[2]")
		w.keys("enter")
		const chosen = "--step 2 --height error --plane W1[1,3]:b2[2]"
		w.shows("two parameters", flags+chosen)

		saved := w.saves("ctrl+s")
		w.changes("an edit of the file", w.plotArea(), 5000, func() {
			edited := strings.Replace(w.read(saved), "tanh", "relu", 1)
			w.rewrite(saved, edited, func() bool { return w.Shows("Reloaded") })
		})
		w.shows("an edit of the file", strings.Replace(flags, "tanh", "relu", 1)+chosen)
	})
}

// runsOf has the length of each path that descend prints, by its name.
func (u user) runsOf(source string) map[string]int {
	u.t.Helper()
	const nameColumn = 6
	lengths := map[string]int{}
	for _, line := range strings.Split(strings.TrimSpace(u.run("descend "+source)), "\n")[1:] {
		lengths[strings.Split(line, ",")[nameColumn]]++
	}
	return lengths
}

func TestNamedRunsSurviveTheWindowsScreenshotAndItsSavedScene(t *testing.T) {
	u := newUser(t)
	reference.CopyCases(t, "runs", u.folder)
	checkpoints := strings.Join(append(u.glob("sgd/*"), u.glob("adam/epoch?.*")...), " ")
	var picture, saved string
	u.openModel("--grid 9 --step 3 --data data.csv --activation relu --model "+checkpoints, func(w window) {
		picture = w.saves("p")
		saved = w.saves("ctrl+s")
	})
	u.wantSame("the PNG, rendered again", u.render(picture), u.picture(picture))
	u.write("adam/epoch2.safetensors", u.read("adam/epoch4.safetensors"))
	stdout, stderr, status := u.try("descend " + picture)
	if status != 2 || stdout != "" || !strings.Contains(stderr, "epoch2.safetensors is not the file") {
		t.Errorf("with a changed file: status %d, output %q, message %q", status, stdout, stderr)
	}
	for _, source := range []string{saved, "last"} {
		if got := u.runsOf(source); !maps.Equal(got, map[string]int{"sgd": 7, "adam": 5}) {
			t.Errorf("%s has the runs %v", source, got)
		}
	}
}

func TestALongTrainingCanBeQuit(t *testing.T) {
	const flags = "--data digits/data.csv --hidden 200,200 --steps 1000000"
	withModels(t).launch(flags, func(o *offscreenWindow, a *app.App, size image.Point, _ *messages) {
		a.Handle(input.Resize{Size: size}, o.Now())
		a.Update(o.Now())
		if _, err := a.Frame(0); err != nil || !a.Working() {
			t.Errorf("it is training: %t, and its first frame has the error %v", a.Working(), err)
		}
		a.Handle(o.Keymap().Keystroke('Q', input.Press, input.Control), o.Now())
		if err := a.Close(t.Context()); err != nil || !a.Done() {
			t.Errorf("after Ctrl+Q it is done: %t, with the error %v", a.Done(), err)
		}
	})
}

func TestAScreenshotIsOfTheFilesAsTheyWereRead(t *testing.T) {
	withModels(t).openModel(irisRun+"--grid 9 --step 3", func(w window) {
		w.write("run/epoch12.safetensors", w.read("run/epoch0.safetensors"))
		first := w.saves("p")
		if names := w.sceneIn(first).Model.Runs[0].Weights; len(names) != 12 {
			t.Errorf("the picture has %q", names)
		}
		w.write("run/epoch5.safetensors", w.read("run/epoch0.safetensors"))
		second := w.saves("p")
		w.wantSame("after a file has changed", w.picture(second), w.picture(first))
		if _, said, _ := w.try("descend " + second); !strings.Contains(said, "epoch5.safetensors is not the file") {
			t.Errorf("of the picture's scene, the program says %q", said)
		}
	})
}

func TestAnEditThatTrainsForLongCanBeTakenBack(t *testing.T) {
	const short = "format = 1\n[model]\ndata = 'digits/data.csv'\n[surface]\ngrid = [9, 9]\n[training]\nsteps = 2"
	u := withModels(t)
	u.write("digits.toml", short)
	u.openModel("digits.toml", func(w window) {
		w.Rest()
		w.write("digits.toml", short+"00000")
		w.Await("the long run", func() bool { return w.App.Scene().Training.Steps == 200_000 })
		w.Turn(time.Minute)
		w.Await("a note of the training", func() bool { return w.Shows("Training") })
		w.rewrite("digits.toml", short, func() bool { return w.App.Scene().Training.Steps == 2 })
		if w.sceneIn(w.saves("p")).Training.Steps != 2 {
			t.Error("the window has kept the long run")
		}
	})
}

func TestChoosingTheFiguresOfAPaperInTheWindow(t *testing.T) {
	const flags = "--data train.csv --activation relu --model seed1.safetensors --model seed2.safetensors "
	const third, surface = "--model seed3.safetensors ", "--grid 17 --panel none --view 300,38 "
	u := newUser(t)
	reference.CopySeeds(t, u.folder)
	u.openModel(flags+third+surface, func(w window) {
		w.keys("c")
		w.click("directions/hessian")
		w.shows("the sharpest directions", flags+third+surface+"--directions hessian")
		w.click("directions/through", "test set")
		w.Type("test.csv")
		w.keys("enter")
		w.click("metric/test-error")
		w.shows("a test set", flags+third+surface+"--directions through --test test.csv --height test-error")
	})
	u.openModel(flags+"--test test.csv --panel none", func(w window) {
		const line = flags + "--test test.csv --panel none --directions through "
		w.keys("c")
		w.click("directions/through", "metric/error")
		w.shows("the line", line+"--height error")
		w.click("directions/pca")
		if s := w.App.Scene(); s.Surface.OneVariable() || len(s.Paths) != 1 {
			t.Errorf("the run has not come back: %+v", s.Surface)
		}
		w.keys("ctrl+z")
		w.shows("undoing", line+"--height error")
	})
}

package endtoend_test

import (
	"fmt"
	"image"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

const (
	irisModel   = "--model iris/model.safetensors --data iris/data.csv --activation tanh "
	digitsModel = "--model digits/model.safetensors --data digits/data.csv --activation relu "
	irisRun     = "--model run --data iris --activation tanh "
)

func (s shell) withModels() shell {
	reference.CopyModels(s.t, s.folder)
	return s
}

// column is the numbers under a CSV's header.
func column(t *testing.T, text string, index int) (values []float64) {
	t.Helper()
	for _, line := range strings.Fields(text)[1:] {
		value, err := strconv.ParseFloat(strings.Split(line, ",")[index], 64)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	return values
}

func (s shell) heights(flags string) []float64 {
	s.t.Helper()
	s.run("grid -o heights.csv " + flags)
	return column(s.t, s.read("heights.csv"), 2)
}

func (s shell) says(line string, wants ...string) {
	s.t.Helper()
	_, said, status := s.try(line)
	for _, want := range wants {
		if status != 0 || !strings.Contains(said, want) {
			s.t.Errorf("errorscape %s: status %d, message %q; want %q", line, status, said, want)
		}
	}
}

func TestTheReferenceModelsMatchPyTorchOnEveryBackend(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	for name, flags := range map[string]string{"iris": irisModel, "digits": digitsModel} {
		for _, backend := range []string{"auto", "compute", "fragment", "cpu"} {
			const form = "grid -o got.csv --grid 9 --backend %s --directions %s/directions.npz %s"
			_, said, status := s.try(fmt.Sprintf(form, backend, name, flags))
			if status != 0 || strings.Contains(said, "float64") {
				t.Fatalf("%s on %s: %s", name, backend, said)
			}
			for index := range 3 {
				reference.Relative(t, name+" on "+backend, column(t, s.read("got.csv"), index),
					column(t, s.read(name+"/slice.csv"), index), 1e-4)
			}
		}
	}
}

func TestWhatWasAssumedAndTheScoreAreSaid(t *testing.T) {
	t.Parallel()
	s, want := newShell(t).withModels(), reference.OfModels(t).Run
	s.says("descend "+irisRun, "used as given", "12 checkpoints, from epoch0.safetensors to epoch11.safetensors",
		fmt.Sprintf("loss %.6g, accuracy %.2f%%", want.Losses[11], 100*(1-want.Errors[11])))
	s.says("descend --data iris/data.csv --hidden 6,5 --seed 2", "150 rows of 4 features", "standardised", "3 classes",
		"4-6-5-3 network", "seed 2")

	first := s.run("descend --data iris/data.csv --hidden 8")
	losses := column(t, first, 5)
	if len(losses) != 501 || math.Abs(losses[0]-math.Log(3)) > 0.3 || losses[500] > 0.06 {
		t.Errorf("the loss goes from %v to %v", losses[0], losses[len(losses)-1])
	}
	if s.run("descend --data iris --hidden 8") != first || s.run("descend --data iris --hidden 8 --seed 1") == first {
		t.Error("the run should depend on the data and the seed alone")
	}
}

func TestCheckpointsAreInNaturalOrderHoweverTheyAreGiven(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	expanded, _ := fs.Glob(os.DirFS(s.folder), "run/*")
	for _, given := range []string{"run", "run/epoch*.safetensors", strings.Join(expanded, " ")} {
		reference.Relative(t, given, column(t, s.run("descend --data iris --activation tanh --model "+given), 5),
			reference.OfModels(t).Run.Losses, 1e-5)
	}
}

func TestWrongModelsAreRefused(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.write("model.pt", "")
	s.write("run/best.safetensors", s.read("run/epoch3.safetensors"))
	for line, want := range map[string]string{
		"--model digits/model.safetensors --data iris --activation relu": "takes 64 inputs, " +
			"and the data has 4 features",
		"--model iris/model.safetensors --data iris":       "--activation",
		"--model iris/model.safetensors --activation relu": "add --data",
		"--data nowhere.csv":                               "cannot find nowhere.csv",
		irisModel + "--directions digits/directions.npz":   `"x.0.weight" is 32 × 64, and its layer needs 8 × 4`,
		irisModel + "--directions pca":                     "need a run",
		irisModel + "--hidden 3":                           "--hidden",
		irisModel + "--lr 3":                               "--lr is for a path",
		"iris --set b1[1]=2":                               "cannot be set",
		irisRun: "run/best.safetensors and run/epoch0.safetensors " +
			"do not say which came first",
		"iris --panel cycle":      "a lesson needs",
		"iris --basins":           "thousands of times",
		"--data iris --formula x": "different surfaces",
		"--data iris --target petal_width --ignore class --height error": "regression",
		"iris/data.csv":          "--data",
		"iris/model.safetensors": "--model",
		"surface.h5": "errorscape script convert_h5 -o convert_h5.py\n" +
			"  python convert_h5.py surface.h5 surface.npz",
		"--model model.pt --data iris": "model.pt: this file is empty",
	} {
		_, said, status := s.try("render -o no.png " + line)
		if status != 2 || !strings.Contains(said, want) || slices.Contains(s.files(), "no.png") {
			t.Errorf("%s: status %d, message %q; want %q", line, status, said, want)
		}
	}
}

func TestAPNGNamesItsFilesAndLooksForThemBesideItself(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	absolute := strings.ReplaceAll(irisModel, "iris/", s.folder+"/iris/")
	s.run("render --size 480x300 --grid 33 -o iris/slide.png --directions iris/directions.npz " + absolute)
	m := s.sceneIn("iris/slide.png").Model
	if m.Data != "data.csv" || m.Weights[0] != "model.safetensors" || m.Directions != "directions.npz" {
		t.Errorf("the PNG holds %+v", m)
	}
	s.rendersAgain("iris/slide.png")
	s.refuses("render -o again.png still.png", 2,
		"cannot find data.csv, directions.npz, model.safetensors; a picture looks")
	s.run("render --size 480x300 -o run/slide.png --step 4 --panel descent --optimizer gd --steps 20 " + irisRun)
	s.rendersAgain("run/slide.png")
}

func TestAStoredGridKeepsItsSamplesAndItsPathInEveryOutput(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.run("grid -o stored.npz --grid 12x7 " + irisRun)
	if !slices.Equal(s.heights("stored.npz"), s.heights("--grid 12x7 "+irisRun)) ||
		s.run("descend stored.npz") != s.run("descend "+irisRun) {
		t.Error("the heights or the path have changed")
	}
	const uneven = "x,y,loss\n-1,0,4\n0,0,1\n3,0,2\n-1,0.5,3\n0,0.5,0.5\n3,0.5,nan\n-1,2,6\n0,2,5\n3,2,7\n"
	s.write("uneven.csv", uneven)
	s.run("grid uneven.csv -o same.csv")
	if s.read("same.csv") != uneven {
		t.Errorf("got %q", s.read("same.csv"))
	}
	for _, flags := range []string{
		"stored.npz --panel descent --optimizer adam --path 2",
		"uneven.csv --view top --field --scale log",
		"uneven.csv --basins --steps 9 --start -0.5,1",
	} {
		s.run("render --size 480x300 -o grid.png " + flags)
		s.rendersAgain("grid.png")
	}
	s.run("render stored.npz --size 320x200 -o step-%d.png --each 0,11")
	if fixture.Changed(s.picture("step-0.png"), s.picture("step-1.png"), image.Rect(0, 0, 320, 200)) < 100 {
		t.Error("the path does not move")
	}
}

func TestGridNeverReplacesWhatItReads(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.run("grid -o stored.npz --grid 3 " + irisModel)
	for name, flags := range map[string]string{
		"iris/data.csv":       irisModel,
		"iris/directions.npz": irisModel + "--directions iris/directions.npz",
		"stored.npz":          "stored.npz --x 0:1",
	} {
		before := s.read(name)
		_, said, status := s.try("grid -o ./" + name + " " + flags)
		if status != 2 || !strings.Contains(said, "another name") || s.read(name) != before {
			t.Errorf("%s: status %d, message %q", name, status, said)
		}
	}
}

func TestTheCameraFlagsWorkOnEveryKindOfSurface(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	for _, source := range []string{"iris --grid 9", irisModel + "--grid 9", "iris/slice.csv"} {
		whole := s.render("--size 320x200 " + source)
		closer := s.render("--size 320x200 --look-at 0,0 --zoom 3 --label here@0,0 " + source)
		if fixture.Changed(whole, closer, whole.Bounds()) < 5000 {
			t.Errorf("%s is seen no closer", source)
		}
	}
}

func TestAFileIsFoundAsTheShellFindsItAndStaysAFile(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.write("deep/iris", strings.Join(strings.Fields(s.read("iris/data.csv"))[:101], "\n"))
	s.run("render --size 320x200 --grid 9 --steps 5 --data deep/iris -o deep/slide.png")
	s.says("descend deep/slide.png", "100 rows")

	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(filepath.Join(s.folder, "run"), link); err != nil {
		t.Fatal(err)
	}
	s.folder = link
	s.env = append(s.env, "PWD="+link)
	s.says("descend --data ../deep/iris --steps 1", "100 rows")
	s.says("descend ../deep/slide.png", "100 rows")
	s.says("descend --data iris --activation tanh --model epoch[0-3].safetensors", "4 checkpoints")
}

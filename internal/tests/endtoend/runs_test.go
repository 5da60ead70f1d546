package endtoend_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/tests/reference"
)

const onDigits = " --data data.csv --activation relu "

// expanded is a pattern as a shell passes it on.
func (s shell) expanded(pattern string) string {
	names, _ := fs.Glob(os.DirFS(s.folder), pattern)
	return strings.Join(names, " ") + " "
}

// copyRun gives each checkpoint of a run another name, which has %s for its epoch.
func (s shell) copyRun(folder, format string) {
	for _, epoch := range strings.Fields("0 1 2 4 8 16 30") {
		name := fmt.Sprintf(format, epoch)
		err := os.MkdirAll(filepath.Join(s.folder, filepath.Dir(name)), 0o700)
		if err != nil {
			s.t.Fatal(err)
		}
		s.write(name, s.read(folder+"/epoch"+epoch+".safetensors"))
	}
}

// runsOf has the name and the length of each path that descend prints, as in "sgd:7".
func (s shell) runsOf(flags string) string {
	s.t.Helper()
	var names []string
	var lengths []int
	for _, line := range strings.Split(strings.TrimSpace(s.run("descend "+flags)), "\n")[1:] {
		cells := append(strings.Split(line, ","), "")
		if cells[2] == "0" {
			names = append(names, cells[6])
			lengths = append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	for i := range names {
		names[i] = fmt.Sprintf("%s:%d", names[i], lengths[i])
	}
	return strings.Join(names, " ")
}

func TestTwoFoldersAreTwoRunsAtPyTorchsLosses(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSamples("runs")
	want := []float64{
		2.30837, 2.286754, 2.246823, 1.98538, 0.4461024, 0.1098666, 0.02537164,
		2.30837, 2.18528, 1.896875, 0.8458016, 0.280015, 0.1221775, 0.05566551,
	}
	paths := s.run("descend --model sgd --model adam" + onDigits)
	reference.Relative(t, "the losses", column(t, paths, 5), want, 1e-5)
	x, y := column(t, paths, 3), column(t, paths, 4)
	reference.Close(t, "the start that they share", []float64{x[0], y[0]}, []float64{x[7], y[7]}, 1e-12)
	reference.Close(t, "the lower end", []float64{x[6], y[6]}, []float64{0, 0}, 0)
	s.says("descend --model adam --model sgd"+onDigits, "loss 0.0253716", "for the last checkpoint of sgd")

	s.run("grid --grid 5 -o both.npz --model sgd --model adam" + onDigits)
	if s.run("descend both.npz") != paths {
		t.Error("the saved grid has other runs")
	}
}

func TestCheckpointsAreSortedIntoRunsHoweverTheyAreGiven(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSamples("runs")
	s.copyRun("sgd", "hub/checkpoint-%s/model.safetensors")
	s.copyRun("adam", "hub2/checkpoint-%s/model.safetensors")
	s.copyRun("sgd", "flat/sgd_%s.safetensors")
	s.copyRun("adam", "flat/adam_%s.safetensors")
	s.copyRun("sgd", "a/weights/%s.safetensors")
	s.copyRun("adam", "b/weights/%s.safetensors")
	for _, c := range [][2]string{
		{s.expanded("sgd/*") + s.expanded("adam/*"), "sgd:7 adam:7"},
		{s.expanded("sgd/*") + "--model " + s.expanded("adam/*"), "sgd:7 adam:7"},
		{"sgd --model " + s.expanded("adam/*"), "sgd:7 adam:7"},
		{"sgd adam", "adam:7 sgd:7"},
		{"sgd --model adam/epoch?.safetensors", "sgd:7 adam:5"},
		{"[sa]*/epoch*.safetensors", "adam:7 sgd:7"},
		{"sgd --model seed1.safetensors", "sgd:7 seed1:1"},
		{"sgd/epoch0.safetensors --model sgd/epoch8.safetensors --model adam/epoch30.safetensors", ":3"},
		{s.expanded("seed*"), ":3"},
		{s.expanded("hub/*/model.safetensors"), ":7"},
		{s.expanded("hub/*"), ":7"},
		{"hub/*/model.safetensors", ":7"},
		{s.expanded("hub*/*/model.safetensors"), "hub:7 hub2:7"},
		{s.expanded("flat/*"), "adam:7 sgd:7"},
		{"flat/sgd_* --model flat/adam_*", "sgd:7 adam:7"},
		{"a/weights --model b/weights", "a:7 b:7"},
	} {
		if got := s.runsOf(onDigits + "--model " + c[0]); got != c[1] {
			t.Errorf("--model %s: got %s, want %s", c[0], got, c[1])
		}
	}
}

func TestASceneNamesItsRunsAndKeepsTheNumbersOfItsPaths(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSamples("runs")
	const model = "format = 1\ntraining.steps = 2\n[model]\ndata = 'data.csv'\nactivation = 'relu'\n"
	const run = "[[model.run]]\nname = '%s'\nweights = ['%s']\n"
	const paths = "[[path]]\nrecorded = true\n[[path]]\noptimizer = 'gd'\n"
	s.write("named.toml", model+fmt.Sprintf(run+run, "Plain SGD", "sgd", "Adam", "adam"))
	s.write("saved.toml", model+"weights = ['sgd', 'adam']\n"+paths)
	for flags, want := range map[string]string{
		"named.toml":              "Plain SGD:7 Adam:7",
		"named.toml --model adam": ":7",
		"saved.toml":              "sgd:7 :3 adam:7",
	} {
		if got := s.runsOf(flags); got != want {
			t.Errorf("%s: got %s, want %s", flags, got, want)
		}
	}
	s.write("both.toml", model+"weights = ['sgd']\n"+fmt.Sprintf(run, "Adam", "adam"))
	s.refuses("descend both.toml", 2, "remove one or the other")
}

func TestCheckpointsInFoldersReopenFromAPNGThatNamesNoFolderAbove(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSamples("runs")
	s.copyRun("sgd", "run/epoch%s/model.safetensors")
	s.copyRun("sgd", "step-%s/model.safetensors")
	for _, c := range []struct{ model, first string }{
		{"@/sgd --model @/adam", "sgd/epoch0.safetensors"},
		{"@/sgd", "sgd/epoch0.safetensors"},
		{"@/run/*/model.safetensors", "run/epoch0/model.safetensors"},
		{"@/run/epoch1/model.safetensors --model @/run/epoch30/model.safetensors", "run/epoch1/model.safetensors"},
		{"@/step-*/model.safetensors", "step-0/model.safetensors"},
		{"@/seed*", "seed1.safetensors"},
		{"@/seed1.safetensors --model @/sgd", "seed1.safetensors"},
	} {
		model := strings.ReplaceAll(c.model, "@", s.folder)
		s.run("render --size 320x200 --grid 9 -o a.png" + onDigits + "--model " + model)
		held := s.sceneIn("a.png")
		names := held.Model.Weights
		for _, run := range held.Model.Runs {
			names = slices.Concat(names, run.Weights, []string{run.Name})
		}
		isPrivate := func(name string) bool { return strings.Contains("/"+name+"/", "/"+filepath.Base(s.folder)+"/") }
		if names[0] != c.first || slices.ContainsFunc(names, isPrivate) {
			t.Errorf("--model %s: the PNG holds %q", c.model, names)
		}
		s.rendersAgain("a.png")
	}
}

func TestAPNGRefusesOtherFilesUnlessTheyAreNamed(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.run("render --size 160x100 --grid 5 -o iris/a.png --directions iris/directions.npz " + irisModel)
	s.run("grid --grid 4 -o iris/grid.npz " + irisModel)
	s.run("grid --grid 5 -o other.npz " + irisModel)
	s.run("render --size 160x100 -o iris/grid.png iris/grid.npz")
	data, weights := s.read("iris/data.csv"), []byte(s.read("iris/model.safetensors"))
	weights[len(weights)-4]++ // the lowest bit of a weight
	for _, c := range []struct{ picture, flag, file, other string }{
		{"a", "--data", "iris/data.csv", data + strings.Fields(data)[1] + "\n"},
		{"a", "--model", "iris/model.safetensors", string(weights)},
		{"a", "--directions", "iris/directions.npz", s.read("iris/directions.npz") + "\x00"},
		{"grid", "--grid-file", "iris/grid.npz", s.read("other.npz")},
	} {
		before, again := s.read(c.file), "render -o again.png iris/"+c.picture+".png "
		s.write(c.file, c.other)
		s.refuses(again, 2, c.file+" is not the file that this picture was drawn from")
		s.refuses(again, 2, c.flag)
		s.run(again + c.flag + " " + c.file)
		s.write(c.file, "nonsense")
		s.refuses(again, 2, c.file+" is not the file")
		s.write(c.file, before)
	}
	s.write("iris/data.csv", strings.ReplaceAll(data, "\n", "\r\n"))
	s.rendersAgain("iris/a.png")
	s.refuses("render -o no.png iris --grid-file other.npz", 2, "--grid-file")
}

package endtoend_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errorscape/internal/tests/reference"
)

const (
	withTest    = "--data train.csv --test test.csv --activation relu "
	throughSeed = withTest + "--directions through --model seed1.safetensors "
	twoModels   = throughSeed + "--model seed2.safetensors "
	threeModels = twoModels + "--model seed3.safetensors "
)

func (s shell) withSeeds() shell {
	reference.CopySeeds(s.t, s.folder)
	return s
}

func TestTheLineBetweenTwoModelsMatchesPyTorch(t *testing.T) {
	t.Parallel()
	s, want := newShell(t).withSeeds(), reference.OfFigures(t).OnLine
	s.run("grid -o line.csv --grid 5 " + twoModels)
	header, rows, _ := strings.Cut(s.read("line.csv"), "\n")
	if header != "x,train loss,test loss,train accuracy,test accuracy" {
		t.Fatalf("the header is %q", header)
	}
	reference.Close(t, "α", column(t, "_\n"+rows, 0), []float64{-0.5, 0, 0.5, 1, 1.5}, 0)
	for index, inReference := range []int{0, 2, 1, 3} {
		var values []float64
		for _, row := range want {
			values = append(values, row[inReference])
		}
		reference.Relative(t, header, column(t, "_\n"+rows, index+1), values, 1e-5)
	}
}

func TestEachFigureOfAPaperReopensFromItsPNG(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSeeds()
	for _, flags := range []string{
		withTest + "--model seed1.safetensors --directions hessian --height test-error --grid 9",
		"--data iris --directions hessian --steps 30 --hide paths --grid 9",
		withTest + "--model sgd --split metric --grid 9",
		threeModels + "--height test-loss --grid 9 --expect-loss 0.00763",
		throughSeed + "--model seed2.safetensors --model adam --grid 9",
		twoModels,
		twoModels + "--x -1:2 --grid 12 --height error",
		withTest + "--directions through --model sgd --model adam --split metric",
	} {
		s.run("render --size 640x400 -o figure.png " + flags)
		s.rendersAgain("figure.png")
	}
}

func TestAPNGsModelsAndDirectionsCanBeChanged(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSeeds()
	const size, seeds = "--size 480x300 ", "--model seed1.safetensors --model seed2.safetensors "
	s.run("render -o two.png " + size + twoModels)
	s.run("render -o three.png --grid 9 " + size + threeModels)
	for changed, want := range map[string]string{
		"three.png " + seeds: "through, true",
		"two.png --grid 9 " + seeds + "--model seed3.safetensors": "through, false",
		"two.png --grid 9 --directions random":                    "random, false",
	} {
		s.run("render -o changed.png " + changed)
		got := s.sceneIn("changed.png")
		isLine := got.Surface.Curve && got.Surface.X.Range[0] == -0.5
		if !strings.HasPrefix(want, got.Model.Directions) || strings.HasSuffix(want, "true") != isLine {
			t.Errorf("%s has %q and %+v", changed, got.Model.Directions, got.Surface)
		}
		s.rendersAgain("changed.png")
	}
}

func TestTheFiguresNumbersAreSaid(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSeeds().withModels()
	const render = "render --size 320x200 --grid 5 -o said.png "
	s.says(render+irisModel+"--directions Hessian", "eigenvalues there are 27.891 and 0.88869")
	s.says(render+twoModels, "test.csv: 200 rows to test on",
		"At seed2: loss 0.0309583, accuracy 99.00% (396 of 400)",
		"test loss 0.0261037, test accuracy 99.50% (199 of 200)")
	s.says(render+throughSeed+"--model sgd --model adam", "At seed1:", "At sgd:", "At adam:",
		"adam/epoch30.safetensors")
	s.says(render+withTest+"--directions through --model "+s.expanded("seed*"), "At seed1:", "At seed2:", "At seed3:")
	s.says(render+"circles --height test-error --steps 5", "of 40)")
}

func TestWhatAFigureCannotHaveIsRefused(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSeeds()
	s.write("twin.safetensors", s.read("seed1.safetensors"))
	s.write("points.csv", "x,y\n1,3.5\n2,5.5\n")
	for flags, want := range map[string]string{
		throughSeed:                                   "three for a plane, and there is one;",
		threeModels + "--model sgd":                   "and there are 4",
		"--data iris --directions through":            "and there are none",
		withTest + "--directions through --model sgd": "there is one run of 7 checkpoints",
		throughSeed + "--model twin.safetensors":      "the same weights",
		twoModels + "--model twin.safetensors":        "span no plane",
		twoModels + "--optimizer adam":                "nothing is trained on the line",
		twoModels + "--l2 0.1":                        "--l2",
		twoModels + "--panel function":                "function panel",
		"--data iris --height test-loss":              "add one with --test",
		"--data iris --test test.csv":                 `test.csv: the training data's column "sepal_length" is missing`,
		"--data iris --test nowhere.csv":              "cannot find nowhere.csv",
		"--test test.csv":                             "add --data",
		"line --test points.csv --panel none":         "--test is not measured",
	} {
		_, said, status := s.try("render -o no.png " + flags)
		if status != 2 || !strings.Contains(said, want) {
			t.Errorf("%s: status %d, message %q; want %q", flags, status, said, want)
		}
	}
	s.refuses("grid -o no.csv --model sgd "+withTest, 2, "--height test-loss")
	s.refuses("grid -o test.csv "+twoModels, 2, "the command reads that file")
}

func TestAPNGFindsItsTestSetBesideItselfAndRefusesAnother(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSeeds()
	for _, part := range []string{"train", "test"} {
		if err := os.Mkdir(filepath.Join(s.folder, part), 0o700); err != nil {
			t.Fatal(err)
		}
		s.write(part+"/rows.csv", s.read(part+".csv"))
	}
	const render = "render --size 320x200 --grid 5 --activation relu --model seed1.safetensors "
	s.run(render + "-o namesakes.png --data train/rows.csv --test test/rows.csv")
	s.rendersAgain("namesakes.png")

	s.run(render + "-o slide.png --data train.csv --test " + filepath.Join(s.folder, "test.csv"))
	if text := s.textIn("slide.png"); !strings.Contains(text, "test.csv") || strings.Contains(text, s.folder) {
		t.Errorf("the PNG holds %s", text)
	}
	s.write("test.csv", s.read("data.csv"))
	s.refuses("render slide.png -o again.png", 2, "add --test test.csv")
	s.says("render slide.png -o again.png --test test.csv", "600 rows to test on")
}

func TestAFileOfDirectionsMayHaveAReservedName(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	want := s.heights("--grid 3 --directions iris/directions.npz " + irisModel)
	for _, name := range []string{"hessian", "through"} {
		s.write("iris/"+name, s.read("iris/directions.npz"))
		s.write(name, s.read("iris/directions.npz"))
		reference.Close(t, name, s.heights("--grid 3 --directions ./"+name+" "+irisModel), want, 0)
		s.run("render --size 320x200 --grid 5 -o iris/named.png --directions iris/" + name + " " + irisModel)
		s.rendersAgain("iris/named.png")
	}
}

func TestTheDataSettlesWhetherASmallTestSetHasAHeader(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.write("train.csv", "size,colour,kind\n"+strings.Repeat("1.5,red,a\n5.5,blue,b\n", 10))
	s.write("test.csv", "size,colour,kind\n1,red,a\n")
	s.says("descend --data train.csv --test test.csv --steps 50", "test accuracy 100.00% (1 of 1)")
}

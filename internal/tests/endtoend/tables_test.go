package endtoend_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func (s shell) withSamples(kind string) shell {
	reference.CopyCases(s.t, kind, s.folder)
	return s
}

const gridOf = "grid --grid 3 -o g.npz "

func TestThousandsAreRefusedUntilTold(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSamples("tables")
	s.refuses(gridOf+"--data rent_de.csv", 2, "it is 1.446 with --decimal point, and 1446 with --decimal comma")
	s.refuses(gridOf+"--data rent_us.csv", 2, "it is 1446 with --decimal point, and 1.446 with --decimal comma")
	for _, data := range []string{"rent_plain.csv", "rent_de.csv --decimal comma", "rent_us.csv --decimal point"} {
		s.says(gridOf+"--data "+data, "loss 0.0009159")
	}
	s.run("render --size 320x200 --grid 9 --steps 9 -o rent.png --data rent_de.csv --decimal comma --standardise=false")
	s.rendersAgain("rent.png")
	s.says("descend rent.png", "used as given")
	s.refuses("descend --decimal comma", 2, "--decimal is for a model with --data, or for a stored grid")
}

func TestIdentifiersHeadersAndTargetsAreNoFeatures(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSamples("tables")
	want := s.run("descend --data id.csv --ignore id")
	for _, data := range []string{"id.csv", "idgap.csv", "passengerid.csv", "label_first.csv"} {
		if s.run("descend --data "+data) != want {
			t.Errorf("%s is learnt otherwise than id.csv without its id", data)
		}
	}
	s.says(gridOf+"--data idgap.csv", "accuracy 63.", `"id" is an identifier`)
	s.says(gridOf+"--data idgap.csv --keep id", "accuracy 100.")
	s.says(gridOf+"--data spectra.csv", "120 rows", "line 1 is taken as the header")
	s.says(gridOf+"--data years.csv", "120 rows", "line 1 is taken as the header")
	s.says(gridOf+"--data years.csv --header no", "121 rows")
	s.says(gridOf+"--data words.csv", "4 features", `"colour" is one-hot`)
	s.refuses(gridOf+"--data words.csv --ignore length,colour", 2, "no column is left to be a feature")
}

func TestRowsWithGapsAreLeftOutAndThePictureSaysSo(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSamples("tables")
	s.says(gridOf+"--data gaps.csv", "4 rows of 2 features", "2 rows with a missing value left out")
	withGaps, flags := s.read("gaps.csv"), "--size 640x360 --grid 9 --steps 9 --data gaps.csv"
	noted, bare := s.render(flags), s.render(flags+" --hide notes")
	s.write("gaps.csv", strings.NewReplacer("1.2,,a\n", "", "2.8,?,b\n", "").Replace(withGaps))
	if changed := fixture.Changed(bare, s.render(flags+" --hide notes"), bare.Bounds()); changed > 0 {
		t.Errorf("%d pixels differ from those of the whole rows alone", changed)
	}
	if fixture.Changed(noted, s.render(flags), image.Rect(0, 0, 320, 180)) < 100 {
		t.Error("the notes are those of a file with no gaps")
	}
}

func TestAModelThatDoesNotFitIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSamples("models")
	const on = gridOf + "--data two.csv --activation relu --model "
	s.refuses(on+"scaled.npz", 2, "With --standardise, the loss is 0.194186")
	s.refuses(on+"square.npz", 2, "transposed, the loss is 0.0430206")
	s.says(on+"scaled.npz --standardise", "loss 0.194186")
	s.says(on+"square.npz --expect-loss 4.93", "loss 4.9317")
	s.refuses(on+"scaled.npz --standardise --expect-loss 0.190", 2, "is 0.194186, and --expect-loss is 0.190")
	s.refuses(gridOf+"--data two.csv --expect-loss 1", 2, "--model")

	s.run("render --size 320x200 --grid 9 -o confirmed.png --data two.csv --model square.npz --expect-loss 4.93")
	s.rendersAgain("confirmed.png")
	const text = "format = 1\n[model]\ndata = 'two.csv'\nweights = ['square.npz']\nexpect_loss = "
	s.write("right.toml", text+"4.9")
	s.write("wrong.toml", text+"4.90")
	s.says(gridOf+"right.toml", "loss 4.9317")
	s.refuses(gridOf+"wrong.toml", 2, "--expect-loss is 4.90")
}

func TestGridsInEveryLayoutHaveTheirHeights(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSamples("grids")
	s.write("no ending", s.read("blocks.dat"))
	var want []float64
	for _, y := range []float64{-1, 0, 1} {
		for _, x := range []float64{-1, -0.5, 0, 0.5, 1} {
			want = append(want, (x-0.5)*(x-0.5)+2*y*y)
		}
	}
	for last, names := range map[string][]string{
		"1,1,2.25": {"mesh.npz", "xyz.npz", "pivot.csv", "blocks.dat", "metrics.csv", "'no ending'"},
		"4,2,2.25": {"matrix.npy", "matrix.csv"},
	} {
		for _, name := range names {
			reference.Close(t, name, s.heights(name), want, 0)
			if saved := s.read("heights.csv"); !strings.HasPrefix(saved, "x,y,loss\n") ||
				!strings.HasSuffix(saved, last+"\n") {
				t.Errorf("%s gives %q", name, saved)
			}
		}
	}
	s.run("grid metrics.csv --height ACC -o acc.npz")
	s.run("grid acc.npz --x 0:1 --y -0.5:0.5 -o acc.csv")
	const acc = "x,y,loss,x_name=alpha,y_name=beta,metric=acc,computed=3x1\n0,0,0.8\n0.5,0,1\n1,0,0.8\n"
	if got := s.read("acc.csv"); got != acc {
		t.Errorf("got %q", got)
	}
	s.refuses("grid metrics.csv --height f1 -o g.csv", 2, `it has "Loss", "acc"`)
	s.refuses("grid mesh.npz --header yes -o g.csv", 2, "are for text")
	s.refuses("grid thousands.csv -o g.csv", 2, "ambiguous")
	if heights := s.heights("thousands.csv --decimal comma"); slices.Min(heights) != 900 ||
		slices.Max(heights) != 1380 {
		t.Errorf("the bowl has the heights %v", heights)
	}
}

func TestASavedGridKeepsItsNamesAndItsTrueSamples(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.run("grid -o error.npz --grid 5x4 --height error " + irisRun)
	s.run("grid error.npz --grid 20 -o fine.csv")
	s.run("grid fine.csv -o fine.npz")
	s.run("grid fine.npz --height error -o again.csv")
	const want = "x,y,loss,x_name=PC 1,y_name=PC 2,metric=Error rate,computed=5x4\n"
	if got := s.read("again.csv"); got != s.read("fine.csv") || !strings.HasPrefix(got, want) {
		t.Errorf("got %.100q", got)
	}
	s.run("render fine.npz --size 320x200 -o fine.png")
	s.rendersAgain("fine.png")
}

func TestNoDataFileGetsATOMLError(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for name, text := range map[string]string{
		"iris.data": "5.1,3.5,1.4,0.2,setosa\n4.9,3.0,1.4,0.2,setosa\n", "curve.txt": "1 2\n3 5\n4 4\n",
		"losses":       "1\n2\n3\n",
		"results.json": `{"x": [1, 2]}`, "empty.dat": "", "dump.bin": "\x00\x01\x02",
		"run.log": "lr = 0.1\n[epoch 1] 0.5\n",
	} {
		s.write(name, text)
		_, said, status := s.try("grid -o g.csv " + name)
		if status != 2 || strings.Contains(said, "key") || strings.Contains(strings.ToLower(said), "toml") {
			t.Errorf("%s: status %d, message %q", name, status, said)
		}
	}
	s.write("scene.txt", s.run("new 2-1"))
	s.run("descend scene.txt")
}

func TestAPNGKeepsTheScaleThatWasChosenOrAskedFor(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSamples("grids")
	for flags, want := range map[string]string{"": "log", "--scale linear": "linear",
		"--z 0.1:10 --view top": "linear"} {
		s.run("render skip_25.npz --size 320x200 -o scaled.png " + flags)
		if got := s.sceneIn("scaled.png").Surface.Z.Scale; got != want {
			t.Errorf("with %q the scale is %q", flags, got)
		}
		s.rendersAgain("scaled.png")
	}
	const between = "smooth.npz --x 0.1:0.9 --y 0:0.5 --grid 2"
	reference.Relative(t, "in logarithms", s.heights(between)[:2], []float64{math.Pow(10, -2.95), math.Pow(10, 1.05)},
		1e-9)
	if linear := s.heights(between + " --scale linear"); linear[1] < 1.1*math.Pow(10, 1.05) {
		t.Errorf("on a linear scale the heights are %v", linear)
	}
}

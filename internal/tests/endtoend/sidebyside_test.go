package endtoend_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const smallFigure = "render -o p.png --size 480x270 --grid 9 "

// headingsIn returns those of the plots that a PNG holds.
func (s shell) headingsIn(name string) (headings []string) {
	s.t.Helper()
	held, err := s.sceneIn(name).Files().InFolder(s.folder).Read()
	if err != nil {
		s.t.Fatal(err)
	}
	for _, plot := range held.Plots() {
		headings = append(headings, plot.Heading)
	}
	return headings
}

// withNamesakes has a different grid called loss.csv in each of two folders.
func (s shell) withNamesakes() shell {
	s.t.Helper()
	for folder, formula := range map[string]string{"plain": "x^2+y^2", "deep": "x^2+3y^2+sin(x)"} {
		if err := os.Mkdir(filepath.Join(s.folder, folder), 0o700); err != nil {
			s.t.Fatal(err)
		}
		s.run("grid --grid 9 --formula " + formula + " -o " + folder + "/loss.csv")
	}
	return s
}

func TestPlotsSideBySideOpenAgainFromTheirPNG(t *testing.T) {
	t.Parallel()
	const and, or = "One unit learns AND", "One unit learns OR"
	for flags, want := range map[string][]string{
		"and --lr 1 --lr 5 --split rate --step 9":                     {"η = 1", "η = 5"},
		"and --lr 1 --lr 5 --split rate --hide paths":                 {"η = 1", "η = 5"},
		"xor --lr 1 --lr 5 --split rate --panel descent --path 2":     {"η = 1", "η = 5"},
		"bowl --optimizer gd --optimizer adam --split optimizer":      {"GD", "Adam"},
		"and --split loss --panel cycle --plot 2":                     {"Squared error", "Cross-entropy"},
		"and --split loss --loss sse --loss mse --title T":            {"Squared error (sse)", "Squared error (mse)"},
		"bowl --optimizer gd --l1 2 --l2 1 --split penalty":           {"L1 penalty, λ = 2", "L2 penalty, λ = 1"},
		"line --split scaling":                                        {"Raw features", "Standardised features"},
		"iris --steps 9 --split metric":                               {"Loss", "Error rate"},
		"iris --steps 9 --split loss --embed all":                     {"Squared error", "Cross-entropy"},
		"and or --title Gates --theme dark --step 5":                  {and, or},
		"bowl and --panel function":                                   {"Bowl", and},
		"bowl and --chain w1":                                         {"Bowl", and},
		"and or --embed all --view top":                               {and, or},
		"--formula x^2+y^2 --formula a*x*y --set a=2":                 {"", ""},
		"plain/loss.csv deep/loss.csv":                                {"plain/loss.csv", "deep/loss.csv"},
		"deep/loss.csv and --panel cycle --plot 2 --lesson-step 3":    {"Loss landscape", and},
		"and plain/loss.csv --loss mse --start 1,1 --hide title,axes": {and, "Loss landscape"},
	} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			s := newShell(t).withNamesakes()
			s.run(smallFigure + flags)
			if !strings.Contains(flags, "plain/loss.csv deep") { // one file of a name is looked for beside the PNG
				for _, folder := range []string{"plain", "deep"} {
					if strings.Contains(flags, folder) {
						s.write("loss.csv", s.read(folder+"/loss.csv"))
					}
				}
			}
			if got := s.headingsIn("p.png"); !slices.Equal(got, want) {
				t.Errorf("the plots are %q; want %q", got, want)
			}
			s.rendersAgain("p.png")
		})
	}
}

func TestAPNGOfSeveralPlotsHoldsOnlyWhatItShows(t *testing.T) {
	t.Parallel()
	s := newShell(t).withNamesakes()
	s.write("a.toml", `format = 1
description = "Secret remark"
surface.formula = "x^2 + y^2"
path = [{ start = [1, 2] }, { start = [7.777, 1], hidden = true }]
tour = [{ caption = "Secret answer" }]
`)
	s.run(smallFigure + "a.toml plain/loss.csv a.toml deep/loss.csv")
	text := s.textIn("p.png")
	if strings.Contains(text, "Secret") || strings.Contains(text, "777") || strings.Contains(text, s.folder) {
		t.Errorf("the PNG gives something away:\n%s", text)
	}
	s.rendersAgain("p.png")
	s.write("deep/loss.csv", s.read("plain/loss.csv"))
	s.refuses("render p.png -o again.png", 2, "loss.csv")
}

func TestALessonBesideAFormulaTakesItsFlags(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run(smallFigure + "bowl and --lesson-cycle 2 --lesson-step 3")
	if place := s.sceneIn("p.png").Lesson; place.Cycle != 2 || place.Step != 3 {
		t.Errorf("the lesson is at %+v", place)
	}
	s.rendersAgain("p.png")
	s.run("render bowl and --size 320x180 --grid 9 --each lesson:0,3 -o lesson-%d.png")
	s.rendersAgain("lesson-1.png")
}

func TestASplitStaysOneInItsPNG(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run(smallFigure + "bowl --optimizer gd --lr 0.01 --lr 0.02 --split rate")
	s.run("render p.png -o q.png --lr 0.03 --lr 0.04 --lr 0.05")
	if got := s.headingsIn("q.png"); !slices.Equal(got, []string{"η = 0.03", "η = 0.04", "η = 0.05"}) {
		t.Errorf("other rates give the plots %q", got)
	}
}

func TestAFlagGoesToEachPlotThatCanTakeIt(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.says(smallFigure+"and bowl or --steps 4 --set w1=3 --batch 2", "Source 2 does without a flag: --set", "--batch")
	sources := s.sceneIn("p.png").Sources()
	for index, source := range sources {
		if source.Training.Steps != 4 {
			t.Errorf("source %d has %d steps", index+1, source.Training.Steps)
		}
	}
	if sources[0].Params()[0] != 3 || sources[2].Params()[0] != 3 {
		t.Errorf("the networks start from %v and %v", sources[0].Params(), sources[2].Params())
	}
}

func TestWhatCannotStandSideBySideIsRefused(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.write("two.toml", "format = 1\nsurface.formula = 'x*y'\n[[beside]]\nbuilt_in = 'and'\n")
	const still = "render -o a.png "
	for line, want := range map[string]string{
		still + "and --split rate":                       "--lr 0.01 --lr 0.1",
		still + "and or --split rate":                    "--lr 0.01 --lr 0.1",
		still + "bowl --split loss":                      "needs a network",
		still + "and --split metric":                     "a classifier with --data",
		still + "and --split scaling":                    "a new network with --data",
		still + "and --loss sse --loss mse":              "add --split loss",
		still + "and --loss mse --loss MSE --split loss": "mse is given twice",
		still + "and --loss cross-entropy":               "use binary-cross-entropy",
		still + "bowl --loss mse":                        "--loss is for a written network",
		still + "bowl saddle --split optimizer":          "14 plots, and at most 12",
		still + strings.Repeat("and ", 13):               "at most 12",
		still + "bowl saddle --pattern 1":                "--pattern",
		still + "and or --set a=1":                       "--set",
		still + "and or --data iris":                     "--data gives a model other data",
		still + "and or --formula x*y":                   "there are several",
		still + "and --plot 1 --panel descent":           "there is only one",
		still + "and or --plot 3 --panel descent":        "has 2 plots",
		still + "and or --plot 2":                        "add --panel",
		"grid -o a.csv and or":                           "grid takes one SOURCE",
		"cycle and or":                                   "cycle takes one SOURCE",
		"descend two.toml":                               "descend takes one surface",
		"descend --formula x*y --formula x+y":            "descend takes one surface",
		"descend --split rate":                           "--split does nothing in descend",
	} {
		s.refuses(line, 2, want)
	}
}

func TestPlotsSideBySideMakeSlidesAndMovies(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const small = " --size 320x180 --grid 9 "
	s.run("render and bowl -o step-%d.png --each 0,3" + small)
	s.run("render --split loss -o stop-%d.png --each tour" + small)
	s.run("render and or -o turn-%d.png --orbit --seconds 1 --fps 3" + small)
	for _, pair := range [][2]string{{"step-0", "step-1"}, {"stop-1", "stop-2"}, {"turn-0", "turn-1"}} {
		if samePixels(s.picture(pair[0]+".png"), s.picture(pair[1]+".png")) || len(s.headingsIn(pair[1]+".png")) != 2 {
			t.Errorf("%s is like %s, or lacks a plot", pair[1], pair[0])
		}
		s.rendersAgain(pair[1] + ".png")
	}
	s.run("render and or -o both.gif --seconds 0.2" + small)
}

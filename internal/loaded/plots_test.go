package loaded_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

const fourPaths = `format = 1
[surface]
formula = "x^2 + y^2"
[training]
steps = 7
[[path]]
start = [1, 2]
rate = 0.1
[[path]]
start = [1, 2]
rate = 0.5
optimizer = "adam"
[[path]]
start = [-3, 0.5]
rate = 0.1
schedule = "cosine"
[[path]]
start = [-3, 0.5]
rate = 1e-5
`

// outline gives each plot's heading and the numbers on its balls.
func outline(s loaded.Scene) string {
	var plots []string
	for _, plot := range s.Plots() {
		var numbers []int
		for index := range plot.Scene.Paths {
			numbers = append(numbers, plot.Scene.Paths.NumberOf(index))
		}
		plots = append(plots, fmt.Sprint(plot.Heading, " ", numbers))
	}
	return strings.Join(plots, " | ")
}

func splitBy(t *testing.T, s loaded.Scene, name string) loaded.Scene {
	t.Helper()
	s, err := edit.SetSplit(s, name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestASplitSharesOutThePaths(t *testing.T) {
	t.Parallel()
	for by, want := range map[string]string{
		"none":      " [1 2 3 4]",
		"rate":      "η = 0.1 [1 3] | η = 0.5 [2] | η = 0.00001 [4]",
		"optimizer": "GD [1 3 4] | Adam [2]",
		"start":     "From (1, 2) [1 2] | From (−3, 0.5) [3 4]",
		"schedule":  "Constant rate [1 2 4] | Cosine decay [3]",
	} {
		s := fixture.Parse(t, fourPaths+fmt.Sprintf("[split]\nby = %q\n[picture]\npath = 4\n", by))
		if got := outline(written(t, s)); got != want {
			t.Errorf("by %s: %s; want %s", by, got, want)
		}
		for _, plot := range s.Plots() {
			for index, inSource := range plot.Paths {
				got, want := plot.Scene.DescentOf(plot.Scene.Paths[index]), s.DescentOf(s.Paths[inSource])
				if !reflect.DeepEqual(got, want) {
					t.Errorf("by %s, path %d descends as %+v; want %+v", by, inSource+1, got, want)
				}
			}
			if plot.Selected != slices.Contains(plot.Paths, 3) {
				t.Errorf("by %s, %q is selected: %v", by, plot.Heading, plot.Selected)
			}
		}
	}
}

func TestASplitByLossHasASquaredErrorAndACrossEntropy(t *testing.T) {
	t.Parallel()
	for name, want := range map[string][]string{
		"and": {"sse", "binary-cross-entropy"}, "iris": {"mse", "cross-entropy"},
	} {
		s := splitBy(t, fixture.Scene(t, name), scene.SplitLoss)
		var losses, headings []string
		for _, plot := range s.Plots() {
			losses = append(losses, plot.Scene.Task().Loss.Name)
			headings = append(headings, plot.Heading)
		}
		if !slices.Equal(losses, want) || !slices.Equal(headings, []string{"Squared error", "Cross-entropy"}) {
			t.Errorf("%s has the losses %v, headed %v", name, losses, headings)
		}
		if !reflect.DeepEqual(s.Plots(), s.Plots()) {
			t.Errorf("%s has other plots each time, so nothing could be reused", name)
		}
	}
}

func TestASplitByPenaltyHasOneInEachPlot(t *testing.T) {
	t.Parallel()
	s := fixture.Parse(t, fourPaths+"[split]\nby = 'penalty'\n[penalty]\nl1 = 2\nl2 = 0.5")
	plots := s.Plots()
	if outline(s) != "L1 penalty, λ = 2 [1 2 3 4] | L2 penalty, λ = 0.5 [1 2 3 4]" ||
		plots[0].Scene.Penalty != (scene.Penalty{L1: 2}) || plots[1].Scene.Penalty != (scene.Penalty{L2: 0.5}) {
		t.Errorf("%s, with %+v and %+v", outline(s), plots[0].Scene.Penalty, plots[1].Scene.Penalty)
	}
}

func TestEachScalingGetsARateThatSuitsUnlessOneIsGiven(t *testing.T) {
	t.Parallel()
	rates := func(s loaded.Scene) (rates []float64) {
		again, err := written(t, s.WithDefaults()).Read()
		if err != nil {
			t.Fatal(err)
		}
		for _, plot := range again.Plots() {
			rates = append(rates, plot.Scene.DescentOf(plot.Scene.Paths[0]).Rate)
		}
		return rates
	}
	s := splitBy(t, fixture.Scene(t, "line"), scene.SplitScaling)
	raw := fixture.Scene(t, "line")
	standardised, err := raw.WithStandardised(true)
	if err != nil {
		t.Fatal(err)
	}
	open, alone := rates(s), slices.Concat(rates(raw), rates(standardised))
	if !slices.Equal(open, alone) || open[0] == open[1] {
		t.Errorf("raw and standardised features have the rates %v, and alone %v", open, alone)
	}
	if given := rates(edit.RaceRates(s, open[:1])); given[0] != open[0] || given[1] != open[0] {
		t.Errorf("a rate of %v gives %v", open[0], given)
	}
}

const threeScenes = `format = 1
title = "Three surfaces"
heading = "A bowl"
[surface]
formula = "x^2 + y^2"

# The second, as it comes.
[[beside]]
built_in = "and"
training.steps = 0

[[beside]]
title = "A trough"
surface.formula = "x^2 + y/10"
training.steps = 900
split.by = "rate"
path = [{ rate = 0.1 }, { rate = 0.2 }]
`

func TestAFileHoldsScenesBesideItsOwn(t *testing.T) {
	t.Parallel()
	const want = "A bowl [1] | One unit learns AND [1 2 3] | A trough, η = 0.1 [1] | A trough, η = 0.2 [2]"
	s := fixture.Parse(t, threeScenes)
	for _, s := range []loaded.Scene{s, written(t, s)} {
		if outline(s) != want || s.FigureTitle() != "Three surfaces" || s.LastStep() != 900 {
			t.Errorf("%q, to step %d: %s", s.FigureTitle(), s.LastStep(), outline(s))
		}
		if and := s.Others[0]; and.Training.Steps != 0 || and.Descent().Rate != 2 {
			t.Errorf("the built-in has %d steps at rate %v", and.Training.Steps, and.Descent().Rate)
		}
	}
	s.Training.Steps = 40
	_, others, _ := strings.Cut(threeScenes, "#")
	if _, text := rewritten(t, s.WithDefaults(), threeScenes); !strings.Contains(text, others) {
		t.Errorf("an edit of the first scene has changed the others:\n%s", text)
	}
}

func TestSourcesKeepTheirHeadingsAsTheyComeAndGo(t *testing.T) {
	t.Parallel()
	mine := fixture.Parse(t, "format = 1\ntitle = 'Mine'\nsurface.formula = 'x*y'")
	s := mine.Beside(fixture.Scene(t, "and")).Beside(fixture.Parse(t, threeScenes).WithoutSource(1))
	expect := func(s loaded.Scene, title string, headings ...string) {
		t.Helper()
		for _, s := range []loaded.Scene{s, written(t, s)} {
			if s.FigureTitle() != title || len(s.Others) > 0 && !slices.Equal(s.Headings(), headings) {
				t.Errorf("%q over %q; want %q over %q", s.FigureTitle(), s.Headings(), title, headings)
			}
		}
	}
	const and = "One unit learns AND"
	expect(s, "", "Mine", and, "A bowl", "A trough")
	expect(s.WithoutSource(0), "", and, "A bowl", "A trough")
	expect(s.WithFirst(2), "", "A bowl", "Mine", and, "A trough")
	s = edit.SetTitle(s.WithFirst(1), "All")
	expect(s, "All", and, "Mine", "A bowl", "A trough")
	expect(s.WithoutSource(0).WithHeading(0, "Yours"), "All", "Yours", "A bowl", "A trough")
	expect(s.WithoutSource(0).WithoutSource(2).WithoutSource(1), "All")
}

func TestAMistakeAmongPlotsNamesItsPlaceAndItsLine(t *testing.T) {
	t.Parallel()
	const first, second = "format = 1\nsurface.formula = 'x*y'\n", "[[beside]]\nbuilt_in = 'bowl'\n"
	for text, want := range map[string]string{
		second + "[[beside]]\nsurface.formula = 'x +'":         "line 6: beside 2: surface.formula",
		second + "[[beside.path]]\nrate = -1":                  "line 6: beside 1: path 1: rate",
		second + "[[beside.beside]]":                           "line 5: a scene under [[beside]] holds no others",
		"[[beside]]\ntitle = 'a'":                              "line 3: beside 1: this needs a surface",
		"[[beside]]\nbuilt_in = 'bowel'":                       "line 4: beside 1: built_in: expected one of",
		strings.Repeat(second, 12):                             "line 25: beside 12: at most 12 plots",
		strings.Repeat(second+"split.by = 'optimizer'\n", 2):   "line 6: beside 2: this makes 15 plots",
		strings.Repeat(second+"training.steps = 1000000\n", 2): "limit is 10000000 in all",
		"split.by = 'rate'":                                    "line 3: split.by: a split by rate gives one plot",
		"split.by = 'colour'":                                  "line 3: split.by: expected one of",
		second + "[picture]\nplot = 3":                         "line 6: picture.plot: the scene has 2 plots",

		second + "titel = 'a'":               `line 5: unknown key "beside.titel" (did you mean "title"?)`,
		second + "[beside.camera]\nzoom = 2": "line 5: beside 1: camera: this is for the whole figure",
		second + "picture.theme = 'dark'":    "line 5: beside 1: picture.theme: this is for the whole",
		"split.losses = ['mse']":             `line 3: split.losses: this is for a split with by = "loss"`,
	} {
		if _, err := loaded.Parse([]byte(first + text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v; want %s", text, err, want)
		}
	}
}

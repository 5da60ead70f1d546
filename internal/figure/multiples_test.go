package figure_test

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"

	"errorscape/internal/draw"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func coarse(s loaded.Scene) loaded.Scene {
	s.Surface.Grid = []int{17, 17}
	return s
}

func split(s loaded.Scene, by string) loaded.Scene {
	s.Split.By = by
	return coarse(s)
}

// atRates splits a scene into a plot for each of some rates, from one start.
func atRates(s loaded.Scene, start []float64, rates ...float64) loaded.Scene {
	s.Paths = nil
	for _, rate := range rates {
		s.Paths = append(s.Paths, scene.Path{Start: start, Tuning: scene.Tuning{Rate: &rate}})
	}
	s.Training.Steps = 8
	return split(s, scene.SplitRate)
}

func TestUpToTwelvePlotsAreTidyAndHaveOneCamera(t *testing.T) {
	t.Parallel()
	rates := []float64{0.01}
	for len(rates) < scene.MaxPlots {
		rates = append(rates, float64(len(rates)+1)/100)
		s := atRates(fixture.Formula(t, "x^2 + 4y^2"), []float64{-8, 6}, rates...)
		for _, view := range []loaded.Scene{s, figuretest.FromTop(s)} {
			f := figuretest.New(t, view)
			for i, size := range figuretest.Shapes()[:4] {
				frame := f.Opening(size)
				frame.Controls = i%2 == 1
				f.CheckTidy(frame)
				surfaces := f.Composed(frame).Picture().Surfaces
				first, _ := figuretest.BoxOnScreen(surfaces[0])
				for j, surface := range surfaces {
					box, _ := figuretest.BoxOnScreen(surface)
					alike := box.Max.Sub(box.Min).Sub(first.Max.Sub(first.Min)).Len() < 0.5
					if !alike || surface.View.Eye() != surfaces[0].View.Eye() ||
						!rectOf(surface.Viewport).Encloses(box) {
						t.Fatalf("%v: plot %d of %d takes %v, and the first %v", size, j+1, len(rates), box, first)
					}
				}
			}
		}
	}
}

func TestEachPlotNamesItsAxesOutsideItsBox(t *testing.T) {
	t.Parallel()
	rates := atRates(fixture.Formula(t, "x^2 + 4y^2"), []float64{-8, 6}, 0.01, 0.1, 0.2)
	scaling := split(fixture.Scene(t, "line"), scene.SplitScaling)
	for _, c := range []struct {
		scene loaded.Scene
		names [][]string
	}{
		{figuretest.FromTop(rates), [][]string{{"x", "y"}, {"x", "y"}, {"x", "y"}}},
		{figuretest.FromTop(scaling), [][]string{
			{"Slope", "Intercept"}, {"Standardised slope", "Standardised intercept"},
		}},
		{split(fixture.Scene(t, "and"), scene.SplitLoss), [][]string{{"TSS"}, {"Loss"}}},
	} {
		c.scene.Picture.Hide = []string{scene.PartLegend, scene.PartColourBar}
		f := figuretest.New(t, c.scene)
		for _, size := range figuretest.Shapes() {
			composed := f.Composed(f.Opening(size))
			texts, places := figuretest.WordsOf(composed)
			for i, surface := range composed.Picture().Surfaces {
				box, _ := figuretest.BoxOnScreen(surface)
				var outside []string
				for j, place := range places {
					if rectOf(surface.Viewport).Encloses(place) && !box.Inset(1, 1).Encloses(place) {
						outside = append(outside, texts[j])
					}
				}
				for _, name := range c.names[i] {
					if !strings.Contains(strings.Join(outside, " "), name) {
						t.Errorf("%v: plot %d lacks %q among %q", size, i+1, name, outside)
					}
				}
			}
		}
	}
}

func TestPlotsShareAHeightScaleOnlyIfTheyMeasureTheSameThing(t *testing.T) {
	t.Parallel()
	and, or, line := coarse(fixture.Scene(t, "and")), coarse(fixture.Scene(t, "or")), fixture.Scene(t, "line")
	bowl := func(factor int) loaded.Scene { return coarse(fixture.Formula(t, fmt.Sprint(factor, "(x^2 + y^2)"))) }
	for name, c := range map[string]struct {
		scenes []loaded.Scene
		shared bool
	}{
		"two networks with one loss":    {[]loaded.Scene{and, or}, true},
		"formulas of like heights":      {[]loaded.Scene{bowl(1), bowl(3)}, true},
		"formulas of unlike heights":    {[]loaded.Scene{bowl(1), bowl(100)}, false},
		"a network and a formula":       {[]loaded.Scene{and, bowl(1)}, false},
		"two losses":                    {[]loaded.Scene{split(and, scene.SplitLoss)}, false},
		"a raw and a standardised line": {[]loaded.Scene{split(line, scene.SplitScaling)}, false},
	} {
		f := figuretest.New(t, c.scenes...)
		surfaces := f.Composed(f.Opening(figuretest.HD())).Picture().Surfaces
		sameScale := f.Plots[0].Terrain.Z == f.Plots[1].Terrain.Z
		sameContours := surfaces[0].Backdrop.Contours.Ruling == surfaces[1].Backdrop.Contours.Ruling
		if sameScale != c.shared || c.shared && !sameContours {
			t.Errorf("%s: one scale is %v, and one set of contours %v", name, sameScale, sameContours)
		}
	}
}

func TestPlotsOfOneMeasureHaveOneColourBar(t *testing.T) {
	t.Parallel()
	and, or := coarse(fixture.Scene(t, "and")), coarse(fixture.Scene(t, "or"))
	and.Picture.Hide = []string{scene.PartLegend, scene.PartAxes}
	for want, scenes := range map[int][]loaded.Scene{1: {and, or}, 2: {split(and, scene.SplitLoss)}} {
		f := figuretest.New(t, scenes...)
		if texts := f.Texts(f.Opening(figuretest.HD())); count(texts, "TSS")+count(texts, "Loss") != want {
			t.Errorf("want %d colour bars among %q", want, texts)
		}
	}
}

func TestCurvesSideBySideFillTheirCellsOnOneClock(t *testing.T) {
	t.Parallel()
	rates := []float64{0.05, 0.4, 1.05}
	f := figuretest.New(t, atRates(fixture.Curve(t, "x^2"), []float64{4}, rates...))
	frame := f.Opening(image.Pt(1280, 720))
	frame.Step = 2
	f.CheckTidy(frame)
	texts, places := f.Words(frame)
	for _, rate := range rates {
		// Each step multiplies x by 1 − 2η.
		x := strconv.FormatFloat(4*(1-2*rate)*(1-2*rate), 'f', 3, 64)
		at := slices.Index(texts, x)
		if at < 0 || places[at].Min[1] < 0.9*720 {
			t.Errorf("η = %v: %s is not at the foot, among %q", rate, x, texts)
		}
	}
	if got := count(texts, "\u00a0=\u00a0"); got != 2*len(rates) {
		t.Errorf("the legends have %d numbers; want x and the height in each", got)
	}
	if heading := places[slices.Index(texts, "η = 0.4")]; !draw.XYWH(0, 0, 1280, 140).Encloses(heading) {
		t.Errorf("a heading is at %v", heading)
	}
}

func TestALessonBesideAnotherPlotLengthensEveryRun(t *testing.T) {
	t.Parallel()
	bowl, and := coarse(fixture.Scene(t, "bowl")), coarse(fixture.Scene(t, "and"))
	bowl.Training.Steps, and.Training.Steps = 2, 2
	bowl.Picture.Panel = scene.PanelCycle
	bowl.Lesson.Cycle = 6
	f := figuretest.New(t, bowl, and)
	frame := f.Opening(figuretest.HD())
	if !f.Says(frame, "Learning cycle 6") || f.Panel.Plot() != f.Plots[1] || frame.Step != 5 {
		t.Errorf("at step %v the picture says %q", frame.Step, f.Texts(frame))
	}
	for i, p := range f.Plots {
		if steps := p.Landscape.Paths[0].Steps(); steps != 5 {
			t.Errorf("plot %d has %d steps", i+1, steps)
		}
	}
}

package figure_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/assets"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func TestTheLegendTellsEveryRateApart(t *testing.T) {
	t.Parallel()
	// The scene has three starts, and two of the rates agree to four digits.
	f := figuretest.New(t, edit.RaceRates(fixture.Scene(t, "1-1-1"), []float64{0.10001, 0.10002, 0.75}))
	frame := f.Opening(figuretest.HD())
	texts := f.Texts(frame)
	for _, rate := range []string{"0.10001", "0.10002", "0.75"} {
		if rows := count(texts, rate); rows != 3 {
			t.Errorf("%d rows have the rate %s, want 3: %q", rows, rate, texts)
		}
	}
	f.CheckTidy(frame)
}

func TestTheLegendHasTheBallsNumbersBetweenSteps(t *testing.T) {
	t.Parallel()
	// The first step goes from (4, 2) to (2, 1).
	bowl := fixture.Formula(t, "x^2 + y^2", "[[path]]", "start = [4, 2]", "rate = 0.25")
	f := figuretest.New(t, bowl)
	for _, panel := range []string{scene.PanelNone, scene.PanelDescent} {
		bowl.Picture.Panel = panel
		f.Show(bowl)
		frame := f.Opening(figuretest.HD())
		frame.Step = 0.5
		texts := f.Texts(frame)
		for _, want := range []string{"at step 0.50", "3.000", "1.500", "11.25"} {
			if !slices.Contains(texts, want) {
				t.Errorf("%q is not among %q", want, texts)
			}
		}
	}
}

func TestAHeldBackLossIsNotInTheLegend(t *testing.T) {
	t.Parallel()
	s := figuretest.Teaching(fixture.Scene(t, "4-2-1"))
	for _, held := range []bool{false, true} {
		s.Lesson.HoldBack = held
		f := figuretest.New(t, s)
		texts := f.Texts(f.Opening(figuretest.FullHD()))
		if slices.Contains(texts, "0.9644") == held {
			t.Errorf("with results held back %v, the picture says %q", held, texts)
		}
	}
}

func TestTheDescentPanelHasPyTorchsNumbers(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, figuretest.Racing(fixture.Scene(t, "1-1-1")))
	frame := f.Opening(figuretest.HD())
	frame.Step = 1
	for i, run := range reference.Runs(t) {
		frame.Selected = i
		texts := f.Texts(frame)
		before, after := run.Rows[1], run.Rows[2]
		wanted := []string{"step 1 → 2", "still descending", strconv.FormatFloat(before[3], 'g', 4, 64)}
		for _, value := range []float64{before[1], before[2], after[1], after[2], after[1] - before[1]} {
			wanted = append(wanted, strings.Replace(strconv.FormatFloat(value, 'g', 5, 64), "-", "−", 1))
		}
		for _, want := range wanted {
			if !slices.Contains(texts, want) {
				t.Errorf("%s: %s is not among %q", run.Optimizer, want, texts)
			}
		}
	}
}

func TestEveryBuiltInsRaceIsTidyAtAnyShape(t *testing.T) {
	t.Parallel()
	shapes := figuretest.Shapes()
	onlyAdam := func(p *scene.Path) { p.Hidden = p.Optimizer != "adam" } // since balls may meet
	for i, name := range assets.SceneNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			race := figuretest.Racing(fixture.Scene(t, name))
			f := figuretest.New(t, edit.ChangePath(race, scene.EveryPath, onlyAdam))
			frame := f.Opening(shapes[i%len(shapes)])
			frame.Selected = 5
			frame.Step = 3
			frame.Controls = i%2 == 0
			for _, full := range []bool{false, true} {
				frame.FullPanel = full
				checkRaceIsTidy(t, f.Composed(frame))
			}
		})
	}
}

func checkRaceIsTidy(t *testing.T, c *figure.Composition) {
	t.Helper()
	texts, places := figuretest.WordsOf(c)
	for i, place := range places {
		whole := c.Layout.Figure.Encloses(place)
		if c.Layout.Panel.Contains(place.Centre()) {
			whole = c.Layout.Panel.Encloses(place) && !place.Overlaps(c.Layout.PanelControls)
		}
		if !whole {
			t.Fatalf("%q at %v is cut off", texts[i], place)
		}
		// An accent lies on its letter.
		if j := slices.IndexFunc(places[:i], place.Inset(0.5, 0.5).Overlaps); j >= 0 && texts[i] != "ˆ" {
			t.Fatalf("%q overlaps %q", texts[i], texts[j])
		}
	}
}

func TestAPointerFindsBallsStartsAndRows(t *testing.T) {
	t.Parallel()
	// Each step halves the way to the origin.
	f := figuretest.New(t, fixture.Formula(t, "x^2 + y^2",
		"[[path]]", "start = [8, 0]", "rate = 0.25", "[[path]]", "start = [0, -6]", "rate = 0.25"))
	frame := f.Opening(figuretest.HD())
	frame.Step = 1
	c := f.Composed(frame)
	at := func(x, y float64) mgl32.Vec2 {
		pixel, _ := c.Picture().Surfaces[0].View.Project(f.Plot.Terrain.Place(plot.Point{X: x, Y: y, Loss: x*x + y*y}))
		return pixel
	}
	texts, places := figuretest.WordsOf(c)
	secondRow := places[slices.Index(texts, "−3.000")].Centre()
	for name, pick := range map[string]struct {
		find  func(mgl32.Vec2) (figure.Selection, bool)
		pixel mgl32.Vec2
		want  int
	}{
		"first ball":        {c.PathAt, at(4, 0), 0},
		"second ball":       {c.PathAt, at(0, -3), 1},
		"second row":        {c.PathAt, secondRow, 1},
		"no ball":           {c.PathAt, at(8, 0), -1},
		"second start":      {c.StartAt, at(0, -6), 1},
		"no start":          {c.StartAt, at(4, 0), -1},
		"no start in a row": {c.StartAt, secondRow, -1},
	} {
		got, found := pick.find(pick.pixel)
		if found != (pick.want >= 0) || found && got.Path != pick.want {
			t.Errorf("%s: found %v, path %d", name, found, got.Path)
		}
	}
	if !c.Covers(secondRow) || c.Covers(at(4, 0)) {
		t.Error("the legend is not where its rows are")
	}
}

func TestAReadoutStaysInThePictureAndHasThePoint(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "1-1-1"))
	frame := f.Opening(figuretest.HD())
	before := len(f.Texts(frame))
	c := f.Composed(frame)
	c.DrawReadout(mgl32.Vec2{1275, 715}, plot.Point{X: math.Pi, Y: -2, Loss: 0.5})
	texts, places := figuretest.WordsOf(c)
	for _, want := range []string{"3.142", "−2.000", "0.5000"} {
		i := slices.Index(texts[before:], want)
		if i < 0 || !c.Layout.Figure.Encloses(places[before+i]) {
			t.Errorf("%s is cut off, or not among %q", want, texts[before:])
		}
	}
}

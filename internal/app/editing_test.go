package app_test

import (
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app"
	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/nn"
)

func (d window) rateOf(path int) float64 {
	s := d.App.Scene()
	return s.DescentOf(s.Paths[path]).Rate
}

func (d window) startOf(path int) []float64 {
	s := d.App.Scene()
	return s.PlaceOf(s.Paths[path])
}

func near(place []float64, x, y float64) bool { return math.Hypot(place[0]-x, place[1]-y) < 0.15 }

func TestADoubleClickStartsAPathAndTwoSlowClicksDoNot(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(3))
	pixel := d.PixelOf(6, 6)
	d.ClickAt(pixel)
	d.Pass(time.Second)
	d.ClickAt(pixel)
	expect(t, "paths", len(d.App.Scene().Paths), 3)
	d.ClickAt(pixel)
	expect(t, "the selected path", d.App.View().Selected, 3)
	if start := d.startOf(3); !near(start, 6, 6) {
		t.Errorf("it starts at %v", start)
	}
	expect(t, "the step", d.App.View().Step, 0)
	d.Press("delete")
	expect(t, "paths after Delete", len(d.App.Scene().Paths), 3)
	expect(t, "the selected path after Delete", d.App.View().Selected, 2)
}

func TestDraggingAStartMovesTheWholeRaceInOneEdit(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(9))
	d.DragAt(d.PixelOf(-4.5, 3.2), d.PixelOf(1, 3))
	for path := range d.App.Scene().Paths {
		if start := d.startOf(path); !near(start, 1, 3) {
			t.Errorf("path %d starts at %v", path, start)
		}
	}
	d.Press("ctrl+z")
	expect(t, "back at the first start", near(d.startOf(0), -4.5, 3.2), true)
}

func TestADraggedStartStaysUnderThePointerInACloseView(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(9), func(c *app.Config) {
		c.Scene.Camera.Aim = scene.Aim{Target: []float64{-4.5, 3.2}, Zoom: 500}
	})
	to := d.PixelOf(-4.5, 3.2).Add(mgl32.Vec2{70, 40})
	d.DragAt(d.PixelOf(-4.5, 3.2), to)
	d.Rest()
	start, terrain := d.startOf(0), d.App.Figure().Plot.Terrain
	foot := terrain.Foot(terrain.Place(plot.Point{X: start[0], Y: start[1]}))
	if at, _ := d.App.Layout().View(d.App.View().Pose).Project(foot); at.Sub(to).Len() > 4 {
		t.Errorf("the start is %v, at %v, and the pointer at %v", start, at, to)
	}
}

func TestRacingTakesThePanelFromTheLesson(t *testing.T) {
	t.Parallel()
	d := open(t, "4-2-1")
	d.Press("delete")
	d.Expect("The lesson follows this path")
	d.Send(d.Keystrokes("x", "down", "i")...) // each has to wait for the one before
	s := d.App.Scene()
	expect(t, "paths", len(s.Paths), len(nn.RaceOptimizers()))
	expect(t, "the panel", s.Picture.Panel, scene.PanelDescent)
	expect(t, "the second is hidden", s.Paths[1].Hidden, true)
	expect(t, "its button's tip", d.Control("hide path").Tip, "Show the selected path (I)")
}

func TestThePathsPageTunesOnePathOrAll(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Click("tune")
	d.Enter("rate", "1/100")
	expect(t, "the rates", [2]float64{d.rateOf(0), d.rateOf(1)}, [2]float64{0.01, 0.015})
	d.Click("all paths")
	d.Drag("rate/slider", -20)
	expect(t, "one rate for all", d.rateOf(0) == d.rateOf(6) && d.rateOf(0) != 0.01, true)
	d.Click("undo")
	expect(t, "the rate before the whole drag", d.rateOf(0), 0.01)

	d.Enter("steps", "2.5")
	d.Expect("steps: expected a whole number, found 2.5")
	d.Click("all paths", "optimizer", "menu/"+nn.Adam.String())
	expect(t, "has Adam's sliders", d.has("beta1"), true)
	d.Click("add path", "menu/"+nn.GD.String())
	expect(t, "the selected path", d.App.View().Selected, 7)
	d.Click("reset")
	expect(t, "paths after Reset", len(d.App.Scene().Paths), 7)
}

func TestAWrongFormulaKeepsTheLastGoodSurface(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(3))
	formula := func() string { return d.App.Figure().Plot.Scene.Surface.Formula }
	d.Send(append(d.Keystrokes("z"), apptest.Chars("a*x^2+y^2")...)...)
	d.Type("+")
	expect(t, "the formula on show", formula(), "a*x^2+y^2")
	d.Press("enter")
	expect(t, "the box", d.Control("formula").Text, "a*x^2+y^2+")
	d.Click("formula")
	d.Press("backspace", "enter")
	d.Enter("parameter a", "3")
	expect(t, "a", d.App.Scene().Surface.Parameters["a"], 3)

	d.Press("z", "y", "escape")
	expect(t, "the formula after Esc", formula(), "a*x^2+y^2")
	d.Press("ctrl+z", "ctrl+z")
	expect(t, "the formula after undoing", formula(), "")
	d.Press("ctrl+y")
	expect(t, "the formula after redoing", formula(), "a*x^2+y^2")
}

func TestAnEditThatCannotBeDrawnIsTakenBack(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Press("z")
	d.Type("sqrt(x) + y")
	d.Press("enter")
	d.Enter("x range, high end", "-6") // which takes the low end along, to where there is no surface
	d.Expect("That can't be drawn")
	expect(t, "the range is as it was", slices.Equal(d.App.Scene().Surface.X.Range, []float64{-5, 5}), true)
	d.Press("ctrl+z")
	expect(t, "the formula after one undo", d.App.Scene().Surface.Formula, "x^2 + 3y^2")

	d.Copied = "log(-1-x^2)"
	d.Press("z", "ctrl+v")
	expect(t, "the formula", d.App.Scene().Surface.Formula, "x^2 + 3y^2")
	expect(t, "the box", d.Control("formula").Text, d.Copied)
}

func TestTheRangesCanBeTypedInAnyOrder(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Press("z", "escape")
	d.Click("x range, low end")
	d.Send(slices.Concat(apptest.Chars("20"), d.Keystrokes("tab"), apptest.Chars("25"), d.Keystrokes("enter"))...)
	expect(t, "the range", slices.Equal(d.App.Scene().Surface.X.Range, []float64{20, 25}), true)
	expect(t, "the start is in the plot", d.startOf(0)[0] >= 20, true)
	d.Click("automatic height")
	expect(t, "the height is fixed", len(d.App.Scene().Surface.Z.Range), 2)
}

func TestTheNetworkPageEditsNumbersAndAxes(t *testing.T) {
	t.Parallel()
	d := open(t, "4-2-1")
	d.Press("c")
	expect(t, "the page", d.Control("page/network").On, true)
	d.Enter("W1[1,2]", "0.25")
	expect(t, "the weight", d.App.Scene().Params()[1], 0.25)
	unit := d.Control("W1[1,2]").Area.W() / 48 // the tables shrink to fit, and a cell is 48 of their units wide
	d.Drag("W1[1,2]", 50*unit)
	expect(t, "the dragged weight", d.App.Scene().Params()[1], 1.25)

	d.Click("y axis", "menu/0") // which is on x, so that the two change places
	surface := d.App.Scene().Surface
	expect(t, "the axes", surface.X.Parameter+" "+surface.Y.Parameter, "W2[1,1] W1[1,1]")
	d.Click("x axis", "menu/0")
	expect(t, "the range is back", slices.Equal(d.App.Scene().Surface.X.Range, []float64{-3, 5}), true)
	d.Press("b")
	d.Expect("There are no patterns to show one by one")
}

func TestClickingTheLessonChoosesAnAxisOrOpensANumber(t *testing.T) {
	t.Parallel()
	d := open(t, "4-2-1")
	d.Press("right")
	// point moves the pointer over the panel until the hint under it is the one wanted.
	point := func(hint string) {
		area := d.App.Layout().Panel
		for at := area.Min; at[1] < area.Max[1]; at[1] += 8 {
			for at[0] = area.Min[0]; at[0] < area.Max[0]; at[0] += 8 {
				spot, found := d.App.Figure().Panel.Display.At(at)
				if found && spot.InDiagram == strings.Contains(hint, "axis") && spot.Of.Given() {
					d.MoveTo(at)
					d.Expect(hint)
					return
				}
			}
		}
		t.Fatalf("nothing says %q", hint)
	}
	point("Click to change it")
	d.Send(apptest.Down(), apptest.Up())
	before := d.App.Scene()
	d.Type("0.75")
	d.Press("enter")
	expect(t, "edited", slices.Equal(before.Params(), d.App.Scene().Params()) &&
		slices.Equal(before.Network.Patterns[0].Input, d.App.Scene().Network.Patterns[0].Input), false)
	point("on the x axis")
	d.Send(apptest.Down(), apptest.Up())
	d.Expect("is on the x axis; the next click chooses y")
}

func TestTheModelPageChoosesThePlaneAndTheHeight(t *testing.T) {
	t.Parallel()
	d := open(t, "iris", atStep(3))
	d.Press("u")
	d.Expect(d.App.Scene().Traits().NoArrows)
	d.Press("c")
	d.Click("page/network", "directions/random", "metric/"+scene.HeightError)
	model := d.App.Figure().Plot.Scene.Model
	expect(t, "the plane and the height", model.Directions+" "+model.Height, "random error")
	d.Enter("plane", "W1[1,1]:b2[1]")
	expect(t, "the y axis", d.App.Figure().Plot.Scene.Surface.Y.Parameter, "b2[1]")
	_, rough := d.App.Figure().Refinement()
	expect(t, "still rough", rough, false)
}

func TestTheTextPage(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Press("ctrl+e")
	d.Click("page/text")
	d.Enter("title", "  A title ")
	d.Enter("caption", "A caption")
	d.Enter("x label", "Across")
	d.Click("page/look", "show/"+scene.PartAxes)
	s := d.App.Figure().Plot.Scene
	expect(t, "the words", s.Title+"; "+s.Picture.Caption+"; "+s.Surface.X.Label, "A title; A caption; Across")
	expect(t, "shows axes", s.Picture.Shows(scene.PartAxes), false)
}

func TestAMistakeInATitlesMathematicsIsNamedAndKept(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Press("ctrl+e")
	d.Click("page/text")
	d.Enter("title", `Rate $\etta$`)
	d.Expect(`\etta is unknown`)
	expect(t, "the title", d.App.Scene().Title, `Rate $\etta$`)
	d.Enter("title", `Rate $\xi$`)
	d.Expect("ξ")
}

func TestAMenuTakesTheKeysAndAClickElsewhereOnlyClosesIt(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Press("m", "n", "m")
	expect(t, "the theme", d.App.Scene().Picture.Theme, scene.ThemeLight)
	expect(t, "has a menu", d.has("menu/bowl"), false)
	d.Press("m")
	d.Click("theme")
	expect(t, "the theme after a click", d.App.Scene().Picture.Theme, scene.ThemeLight)
	d.Send(input.Close{})
	expect(t, "done", d.App.Done(), true)
}

func TestOnePatternsShareOfTheLoss(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(3))
	pattern := func() int { return d.App.Figure().Plot.Scene.Surface.Pattern }
	d.Press("c")
	d.Click("pattern")
	d.Expect("pattern 2 alone: [1] → [1]")
	d.Click("menu/2")
	expect(t, "the chosen pattern", pattern(), 2)
	d.Press("b")
	expect(t, "the pattern after the last", pattern(), 0)
}

func TestChoosingAGridsMetric(t *testing.T) {
	t.Parallel()
	const table = "x,y,loss,accuracy\n0,0,1,0.5\n0,1,2,0.4\n1,0,3,0.3\n1,1,5,0.1\n"
	path := write(t, filepath.Join(t.TempDir(), "grid.csv"), table)
	d := open(t, path, func(c *app.Config) { c.Scene = c.Source.Scene })
	d.Press("z", "escape")
	d.Click("metric", "menu/accuracy")
	expect(t, "the height at the origin", math.Round(100*d.App.Figure().Plot.Near(0, 0).Loss), 50)
}

// failingSampler can compute no heights.
type failingSampler struct{ source.CPUSampler }

func (failingSampler) Sample(parallel.Job, source.Request) (source.Result, error) {
	return source.Result{}, errors.New("out of order")
}

func TestARefinementThatFailsIsReportedOnce(t *testing.T) {
	t.Parallel()
	d := open(t, "iris", atStep(3), func(c *app.Config) {
		c.Scene.Surface.Grid = []int{999, 999}
		c.Graphics.CPUSampler = failingSampler{}
	})
	d.Press("n", "n")
	expect(t, "reports", strings.Count(d.stderr.String(), "The surface stays rough: out of order"), 1)
}

func TestThePathsPageOffersASchedulesNumbersOnceItIsChosen(t *testing.T) {
	t.Parallel()
	d := open(t, "and", atStep(3))
	d.Click("edit", "page/paths")
	for _, name := range []string{"step_size", "gamma", "shuffle", "seed"} {
		if _, found := d.Find(name); found {
			t.Errorf("a plain path has a control for %s", name)
		}
	}
	d.Click("schedule", "menu/step")
	for _, entry := range [][2]string{{"step_size", "7"}, {"warmup", "2"}, {"noise", "0.5"}, {"batch", "1"}} {
		d.Enter(entry[0], entry[1])
	}
	d.Click("shuffle", "menu/off")
	d.Click("optimizer", "menu/Newton")
	s := d.App.Scene()
	descent := s.DescentOf(s.Paths[0])
	expect(t, "the schedule", descent.Schedule, nn.Schedule{Shape: nn.Stepped, Gamma: 0.1, StepSize: 7, Warmup: 2})
	expect(t, "the noise", descent.Noise, 0.5)
	expect(t, "in order", descent.InOrder, true)
	expect(t, "Newton's rate", descent.Rate, 1)
	expect(t, "the next path is plain", s.DescentOf(s.Paths[1]).Plain(), true)
}

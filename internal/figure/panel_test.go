package figure_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func TestThePanelShowsEveryFigureOfTheWorkedExample(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, figuretest.Teaching(fixture.Scene(t, "1-1-1")))
	frame := f.Opening(figuretest.HD())
	panel := f.Arrange(frame).Panel
	phases := make([]string, 6)
	for step, entry := range f.Panel.Lesson().Plan {
		frame.LessonStep = step
		texts, places := f.Words(frame)
		for i := range texts {
			if panel.Encloses(places[i]) {
				phases[entry.Phase] += texts[i] + " "
			}
		}
	}
	reference.ShowsWorkedFigures(t, phases)
	if !strings.Contains(phases[0], "A separate 4-2-1 network") {
		t.Errorf("the panel does not set its network apart: %s", phases[0])
	}
}

func TestEveryLessonStepFitsItsPanel(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, figuretest.WithOnePath(figuretest.Teaching(fixture.Scene(t, "1-1-1"))))
	for i, size := range figuretest.Shapes() {
		frame := f.Opening(size)
		frame.Controls = true
		frame.TextScale = []float32{1.4, 1, 0.7}[i%3]
		for _, full := range []bool{false, true} {
			frame.FullPanel = full
			for step := range f.Panel.Lesson().Plan {
				frame.LessonStep = step
				f.CheckTidy(frame)
			}
		}
	}
}

func TestOtherLessonsFitAndStayLegible(t *testing.T) {
	t.Parallel()
	derived := figuretest.WithOnePath(fixture.Scene(t, "1-1-1"))
	derived.Picture.Panel = scene.PanelDerivation
	named := []string{"# inputs =", "inputs =", "# outcomes =", "outcomes =", "# units =", "units ="}
	f := figuretest.New(t, derived)
	for _, taught := range []loaded.Scene{
		derived,
		figuretest.Teaching(fixture.Scene(t, "xor")),
		figuretest.Teaching(fixture.Template(t, "2-2-2", `"layered"`, `"running"`)),
		figuretest.Teaching(fixture.Template(t, "30-20-12", named...)),
		figuretest.Teaching(fixture.Template(t, "3-2-4-3", append(named, `"half-sse"`, `"cross-entropy"`)...)),
	} {
		taught.Surface.Grid = []int{9, 9}
		f.Show(taught)
		frame := f.Opening(figuretest.HD())
		frame.Controls = true
		frame.Cycle = 2
		for step := range f.Panel.Lesson().Plan {
			frame.LessonStep = step
			f.CheckTidy(frame)
			texts, places := f.Words(frame)
			// A cap height of 7.5 pixels is type of 11.5.
			for i, text := range texts {
				if text == "=" && places[i].H() < 7.5 {
					t.Fatalf("%s, step %d: the type is only %v pixels high", taught.Title, step, places[i].H())
				}
			}
		}
	}
}

func TestAHeldResultIsNowhereInThePanel(t *testing.T) {
	t.Parallel()
	s := figuretest.Teaching(fixture.Scene(t, "1-1-1"))
	s.Lesson.HoldBack = true
	f := figuretest.New(t, s)
	frame := f.Opening(image.Pt(640, 360))
	frame.FullPanel = true
	for step, secrets := range map[int][]string{
		2:  {"−3.5"},
		3:  {"is off"},
		5:  {"0.98", "98.20%"},
		7:  {"0.964351"},
		10: {"0.034690", "0.035"},
		18: {"2.97"},
		26: {"Yes", "1.83%", "0.017642"},
	} {
		frame.LessonStep = step
		for _, held := range []bool{true, false} {
			frame.Held = held
			for _, secret := range secrets {
				if f.Says(frame, secret) == held {
					t.Errorf("step %d, held %v: wrong about %q in %q", step, held, secret, f.Texts(frame))
				}
			}
		}
	}
}

func TestALessonNeverPretendsToFollowAnotherOptimizer(t *testing.T) {
	t.Parallel()
	film := figuretest.Teaching(fixture.Scene(t, "4-2-1"))
	f := figuretest.New(t, edit.Race(film, film.Paths, []nn.Optimizer{nn.Adam}))
	frame := f.Opening(figuretest.FullHD())
	if f.Panel.FollowsBall() || !f.Says(frame, "not a path's") {
		t.Errorf("beside Adam's path the panel says %q", f.Texts(frame))
	}
	faster, err := edit.Tune(film, 0, scene.Hyperparameters()[0], 3)
	if err != nil {
		t.Fatal(err)
	}
	f.Show(faster)
	taught := f.Panel.Sheet(f.Opening(figuretest.FullHD())).Cycle.After.Loss
	rolled := f.Plot.Landscape.Paths[0].Points[1].Loss
	reference.Close(t, "loss after the cycle", []float64{taught}, []float64{rolled}, 1e-15)
}

func TestTheDerivationShowsEachPatternsSurfaceAndThenTheSum(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	s.Picture.Panel = scene.PanelDerivation
	f := figuretest.New(t, s)
	frame, terrain := f.Opening(image.Pt(320, 180)), f.Plot.Terrain
	scale := terrain.Z
	var got []float64
	for _, step := range []int{0, 2, 4, 5, 7, 8} {
		frame.LessonStep = step
		f.Composed(frame)
		got = append(got, terrain.Grid.Heights[257*257-1])
	}
	// The grid's last sample is at (10, 10).
	first, whole := math.Pow(1+math.Exp(-5), -2), reference.TSS(10, 10)
	reference.Close(t, "corner heights", got, []float64{whole, first, first, whole - first, whole - first, whole}, 5e-6)
	if terrain.Z != scale || scale.Lo != 0 {
		t.Errorf("the scale went from %v to %v", scale, terrain.Z)
	}
}

func TestAShownSceneLacksTheLabelsThatFoundNoPlace(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	s.Picture.Labels = []scene.Label{{Text: "Outside", At: []float64{50, 0}}, {Text: "Inside", At: []float64{0, 0}}}
	f := figuretest.New(t, s)
	var got []string
	for _, label := range f.Composed(f.Opening(figuretest.HD())).Shown().Picture.Labels {
		got = append(got, label.Text)
	}
	if !slices.Equal(got, []string{"Inside"}) {
		t.Errorf("the scene keeps the labels %q", got)
	}
}

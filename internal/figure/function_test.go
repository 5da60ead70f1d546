package figure_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/nn"
)

func computing(s loaded.Scene) loaded.Scene {
	s.Picture.Panel = scene.PanelFunction
	return s
}

// scoresWith is how the table of a classifier with no test points ends: its accuracy, and then its loss.
func scoresWith(loss float64) string { return fmt.Sprintf("%% %#.4g", loss) }

func TestPointingAtThe111SurfaceShowsTheNetworkThatLivesThere(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, computing(fixture.Scene(t, "1-1-1")))
	sigmoid := func(z float64) float64 { return 1 / (1 + math.Exp(-z)) }
	random := rand.New(rand.NewPCG(1, 1))
	frame := f.Opening(figuretest.HD())
	for range 20 {
		w1, w2 := 20*random.Float64()-10, 20*random.Float64()-10
		frame.Pointed = &figure.Pointed{X: w1, Y: w2}
		c := f.Composed(frame)
		chart, _ := c.Layout.DataChart()
		var curve draw.Polyline
		figuretest.Visit(c.Picture().Overlay, 1, func(op draw.Op, _ float32) {
			if stroke, ok := op.(draw.Stroke); ok && stroke.Paint == f.Theme().Class(0) && stroke.RoundJoins {
				curve = stroke.Shape.(draw.Polyline)
			}
		})
		if len(curve) < 2 {
			t.Fatalf("there is no curve at %v, %v", w1, w2)
		}
		for _, at := range curve {
			x, got := chart.Value(at)
			if want := sigmoid(w2 * sigmoid(w1*x)); math.Abs(got-want) > 1e-4 {
				t.Fatalf("at %v, %v the output for %v is drawn as %v, want %v", w1, w2, x, got, want)
			}
		}
	}
	if !f.Says(frame, "under the pointer") || f.Says(frame, "Ball 1 at") {
		t.Errorf("the panel says %q", f.Texts(frame))
	}
}

func TestTheFunctionPanelHasAProjectedBallsTrueWeights(t *testing.T) {
	t.Parallel()
	s, err := computing(fixture.Scene(t, "iris")).Read()
	if err != nil {
		t.Fatal(err)
	}
	s.Training.Steps = 40
	s.Surface.Grid = []int{9, 9}
	f := figuretest.New(t, s)
	var losses []float64
	start := fixture.ModelFiles(s).Model.Start(s.Seed())
	s.DescentOf(f.Plot.Scene.Paths[0]).Run(s.Task(), start, 40, func(_ []float64, loss float64) {
		losses = append(losses, loss)
	})
	frame := f.Opening(figuretest.HD())
	frame.FullPanel = true
	for _, step := range []int{17, 0, 40, 3} {
		frame.Step = float64(step)
		if want := scoresWith(losses[step]); !f.Says(frame, want) {
			t.Errorf("at step %d the panel does not say %q: %q", step, want, f.Texts(frame))
		}
	}
	// The means of Fisher's sepals, in centimetres.
	if !f.Says(frame, "sepal_length at 5.843 and sepal_width at 3.057") {
		t.Errorf("the panel says %q", f.Texts(frame))
	}
}

func TestTheFunctionPanelFollowsCheckpointsAndThePlaneThroughThem(t *testing.T) {
	t.Parallel()
	s := computing(fixture.Referenced(t, fixture.Checkpoints+"\n[surface]\ngrid = [9, 9]"))
	f := figuretest.New(t, s)
	frame := f.Opening(figuretest.HD())
	frame.FullPanel = true
	for step, params := range fixture.ModelFiles(s).Model.Checkpoints {
		frame.Step = float64(step)
		if want := scoresWith(nn.NewEvaluator(s.Task()).Loss(params)); !f.Says(frame, want) {
			t.Errorf("at checkpoint %d the panel does not say %q: %q", step, want, f.Texts(frame))
		}
	}
	frame.Pointed = &figure.Pointed{X: 0.3, Y: -0.2}
	readout := f.Plot.Near(0.3, -0.2)
	if want := scoresWith(fixture.Surface(s).Height()(readout.X, readout.Y)); !f.Says(frame, want) {
		t.Errorf("the panel does not say %q: %q", want, f.Texts(frame))
	}
}

func TestAPictureOfTheFunctionPanelKeepsOnlyTheNamesThatItShows(t *testing.T) {
	t.Parallel()
	s := computing(fixture.Template(t, "7-2-1"))
	s.Network.Inputs = []string{"age", "height", "weight", "pulse", "sleep", "steps", "secret"}
	s.Picture.Inputs = []string{"pulse", "2"}
	s.Picture.PanelOnly = true
	f := figuretest.New(t, s)
	frame := f.Opening(figuretest.HD())
	shown := f.Composed(frame).Shown()
	if slices.Contains(shown.Network.Inputs, "secret") {
		t.Errorf("the scene keeps %q", shown.Network.Inputs)
	}
	got, want := figuretest.New(t, shown).Texts(frame), f.Texts(frame)
	if !slices.Equal(got, want) || !slices.Contains(got, "pulse") || !slices.Contains(got, "height") {
		t.Errorf("it says %q when it is opened again, and said %q", got, want)
	}
}

func TestTheFunctionPanelGivesThePenaltyApart(t *testing.T) {
	t.Parallel()
	s := computing(fixture.Scene(t, "1-1-1"))
	s.Penalty.L2 = 0.01
	f := figuretest.New(t, s)
	frame := f.Opening(figuretest.HD())
	frame.Pointed = &figure.Pointed{X: 3, Y: 0}
	if !f.Says(frame, "0.5000 Training +0.09000 Penalty") {
		t.Errorf("the panel says %q", f.Texts(frame))
	}
}

func TestTheFunctionPanelIsTidyInEveryShape(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, computing(fixture.Scene(t, "xor")))
	for _, size := range figuretest.Shapes() {
		for _, full := range []bool{false, true} {
			frame := f.Opening(size)
			frame.FullPanel, frame.Controls = full, !full
			f.CheckTidy(frame)
		}
	}
}

func TestCirclesAndSpiralAreLearnt(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"circles", "spiral"} {
		s := fixture.Scene(t, name)
		s.Surface.Grid = []int{9, 9}
		s.Picture.Panel = scene.PanelFunction
		f := figuretest.New(t, s)
		frame := f.Opening(figuretest.HD())
		frame.Step = float64(s.Training.Steps)
		said := strings.Join(f.Texts(frame), " ")
		if !regexp.MustCompile(`100% \S+ Training 100% \S+ Test`).MatchString(said) {
			t.Errorf("%s says %q", name, said)
		}
	}
}

package figure_test

import (
	"strings"
	"testing"

	"errorscape/internal/draw"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// reach returns how far to the right the curves and dots in an area go, as a share of its width. Lines that are level
// or upright, as axes are, do not count.
func reach(list draw.List, area draw.Rect) (share float32) {
	note := func(bounds draw.Rect) {
		if area.Inset(-3, -3).Encloses(bounds) {
			share = max(share, (bounds.Max[0]-area.Min[0])/area.W())
		}
	}
	for _, op := range list {
		switch op := op.(type) {
		case draw.Clip:
			share = max(share, reach(op.List, area))
		case draw.Fill:
			if disc, isDisc := op.Shape.(draw.Disc); isDisc {
				note(draw.Bounds(disc.Centre))
			}
		case draw.Stroke:
			line, _ := op.Shape.(draw.Polyline)
			for i := 1; i < len(line); i++ {
				if piece := draw.Bounds(line[i-1], line[i]); piece.W() > 0 && piece.H() > 0 {
					note(piece)
				}
			}
		}
	}
	return share
}

func TestAChartEndsAtThePresentStep(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"ravine", "iris"} {
		s := fixture.Scene(t, name)
		s.Picture.Panel = scene.PanelDescent
		s.Surface.Grid = []int{9, 9}
		f := figuretest.New(t, s)
		frame := f.Opening(figuretest.HD())
		for _, share := range []float32{0, 0.25, 1} {
			frame.Step = float64(share) * float64(f.Prepared.Timeline.Steps())
			c := f.Composed(frame)
			if got := reach(c.Picture().Overlay, c.Layout.Chart()); got < share-0.01 || got > share+0.01 {
				t.Errorf("%s: after %v of the run, the chart reaches %v", name, share, got)
			}
		}
	}
}

func TestALessonsCurveEndsAtThePresentCycle(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, figuretest.Teaching(fixture.Scene(t, "4-2-1")))
	frame := f.Opening(figuretest.HD())
	frame.Cycle = 4 // of 10
	frame.Step = 4
	c := f.Composed(frame)
	area := c.Layout.Lesson.Curve
	end := area.Min
	end[0] += reach(c.Picture().Overlay, area) * area.W()
	if got := c.Layout.Lesson.CurveFraction(end); got < 0.39 || got > 0.41 {
		t.Errorf("the curve reaches %v", got)
	}
}

func TestThePanelGivesEachScheduleItsNameAndTheStepsTrueRate(t *testing.T) {
	t.Parallel()
	s := fixture.Formula(t, "x^2 + 3y^2", "[training]\nsteps = 30\nrate = 0.1\nnoise = 0.5",
		"[[path]]\nschedule = 'step'\ngamma = 0.5\n[[path]]\n[[path]]\nschedule = 'cosine'\nwarmup = 3")
	s.Picture.Panel = scene.PanelDescent
	f := figuretest.New(t, s)
	frame := f.Opening(figuretest.HD())
	frame.Step = 22
	f.CheckTidy(frame)
	said := strings.ReplaceAll(strings.Join(f.Texts(frame), "|"), "\u00a0", " ")
	for _, want := range []string{
		"|×0.5 every 10 steps|", "|constant rate|", "|cosine decay, warm-up 3|", "GD, noise σ = 0.5", "|0.025|",
	} {
		if !strings.Contains(said, want) {
			t.Errorf("there is no %q in %q", want, said)
		}
	}
}

func TestTheChartHoldsAllOfARunThatBlowsUp(t *testing.T) {
	t.Parallel()
	// Each step doubles x, so that the loss ends at 4¹⁰⁰, or 1.6e60.
	s := fixture.Formula(t, "x^2 + y^2", "[training]\nsteps = 100\nrate = 1.5\n[[path]]\nstart = [1, 0]")
	s.Picture.Panel = scene.PanelDescent
	f := figuretest.New(t, s)
	if frame := f.Opening(figuretest.HD()); !f.Says(frame, "1e50") {
		t.Errorf("the panel says %q", f.Texts(frame))
	}
}

package figure_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func lowOver(f figuretest.Figure, x, y, azimuth, elevation, zoom float64) figure.Frame {
	aim := scene.Aim{Target: []float64{x, y}, Zoom: zoom}
	return f.Opening(figuretest.HD()).Looking(scene.Camera{Azimuth: azimuth, Elevation: elevation, Aim: aim})
}

func placeOf(t *testing.T, c *figure.Composition, text string) draw.Rect {
	t.Helper()
	texts, places := figuretest.WordsOf(c)
	i := slices.Index(texts, text)
	if i < 0 {
		t.Fatalf("%q is not among %q", text, texts)
	}
	return places[i]
}

// In this view the paths come from the top left corner.
func overTheSaddle(t *testing.T) (figuretest.Figure, figure.Frame) {
	t.Helper()
	f := figuretest.New(t, fixture.Scene(t, "saddle"))
	return f, lowOver(f, 0, 0, 280, 20, 3)
}

func TestAStillsLegendTakesAClearCornerAtEveryStep(t *testing.T) {
	t.Parallel()
	f, frame := overTheSaddle(t)
	f.CheckTidy(frame)
	c := f.Composed(frame)
	title, row := placeOf(t, c, "Saddle"), placeOf(t, c, "Momentum")
	if title.Min[0] < 640 || row.Min[0] < title.Min[0] || row.Max[1] > 360 {
		t.Errorf("the title is at %v, and a row of the legend at %v", title, row)
	}
	if picked, found := c.PathAt(row.Centre()); !found || picked.Path != 1 {
		t.Errorf("a click on the second row picks %v", picked)
	}
	frame.Step = 0
	if first := placeOf(t, f.Composed(frame), "Saddle"); first != title {
		t.Errorf("the title is at %v at the first step, and at %v at the last", first, title)
	}
}

func TestTheLegendStaysAtHomeInAMovieAndInTheWindow(t *testing.T) {
	t.Parallel()
	f, frame := overTheSaddle(t)
	inWindow, err := f.Compose(frame, f.Arrange(frame))
	if err != nil {
		t.Fatal(err)
	}
	home := placeOf(t, inWindow, "Saddle")
	frame.InMotion = true
	if inMovie := placeOf(t, f.Composed(frame), "Saddle"); home.Max[0] > 640 || inMovie != home {
		t.Errorf("the title is at %v in the window, and at %v in a movie", home, inMovie)
	}
}

func TestAStillsInsetLeavesItsCornerOnlyToUncoverAPath(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "and"))
	if inset := f.Composed(lowOver(f, 4, 4, 135, 34, 6)).Inset(); !inset.Contains(mgl32.Vec2{30, 690}) {
		t.Errorf("with a path in the bottom right corner, the inset is at %v", inset)
	}
	f, frame := overTheSaddle(t)
	if inset := f.Composed(frame).Inset(); !inset.Contains(mgl32.Vec2{1250, 690}) {
		t.Errorf("with that corner clear, the inset is at %v", inset)
	}
}

func TestFixedCornersKeepAStillsLegendAtHome(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "saddle")
	s.Picture.FixedCorners = true
	f := figuretest.New(t, s)
	if title := placeOf(t, f.Composed(lowOver(f, 0, 0, 280, 20, 3)), "Saddle"); title.Max[0] > 640 {
		t.Errorf("the title is at %v", title)
	}
}

package figure_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/picture"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func rectOf(r image.Rectangle) draw.Rect {
	return draw.XYWH(float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()))
}

func TestPlotsOfDifferentSourcesShareAPictureWithoutOverlap(t *testing.T) {
	t.Parallel()
	for _, panel := range []string{scene.PanelNone, scene.PanelCycle, scene.PanelDescent} {
		for _, plots := range []int{2, 3} {
			scenes := figuretest.ThreeSources(t)[:plots]
			scenes[0].Picture.Panel = panel
			f := figuretest.New(t, scenes...)
			for i, size := range figuretest.Shapes() {
				frame := f.Opening(size)
				frame.Controls = i%2 == 1
				f.CheckTidy(frame)
				checkPlotsKeepApart(t, f.Composed(frame), scenes)
			}
		}
	}
}

// checkPlotsKeepApart wants each plot's box, title and other text inside a viewport of its own.
func checkPlotsKeepApart(t *testing.T, c *figure.Composition, scenes []loaded.Scene) {
	t.Helper()
	p := c.Picture()
	if len(p.Surfaces) != len(scenes) {
		t.Fatalf("%v: %d surfaces for %d plots", p.Size, len(p.Surfaces), len(scenes))
	}
	texts, places := figuretest.WordsOf(c)
	for i, surface := range p.Surfaces {
		viewport := rectOf(surface.Viewport)
		overlaps := func(other picture.Surface) bool { return other.Viewport.Overlaps(surface.Viewport) }
		if !c.Layout.Figure.Encloses(viewport) || slices.ContainsFunc(p.Surfaces[:i], overlaps) {
			t.Errorf("%v: plot %d, at %v, overlaps another or the panel", p.Size, i+1, viewport)
		}
		box, _ := figuretest.BoxOnScreen(surface)
		// One camera frames the widest floor, so a narrower one takes less.
		narrowness := min(surface.Backdrop.Mesh.Half.Elem())
		if !viewport.Encloses(box) || max(box.W()/viewport.W(), box.H()/viewport.H()) < 0.4*(1+narrowness)/2 {
			t.Errorf("%v: the box of plot %d takes %v of %v", p.Size, i+1, box, viewport)
		}
		var own []string
		for j, place := range places {
			if viewport.Encloses(place) {
				own = append(own, texts[j])
			} else if viewport.Overlaps(place) {
				t.Errorf("%v: %q crosses the edge of plot %d", p.Size, texts[j], i+1)
			}
		}
		if !strings.Contains(strings.Join(own, " "), scenes[i].Title) {
			t.Errorf("%v: plot %d lacks its title among %q", p.Size, i+1, own)
		}
	}
}

func TestEveryPlotFollowsTheFirstOnesFreeCamera(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, figuretest.ThreeSources(t)...)
	frame := f.Opening(figuretest.FullHD())
	frame.Framed = false
	frame.Pose.Azimuth += 100
	frame.Pose = f.Arrange(frame).Fit(frame.Pose)
	for i, surface := range f.Composed(frame).Picture().Surfaces {
		box, _ := figuretest.BoxOnScreen(surface)
		if surface.View.Eye() != frame.Pose.Eye() || !rectOf(surface.Viewport).Encloses(box) {
			t.Errorf("plot %d is seen from %v, and takes %v of %v", i+1, surface.View.Eye(), box, surface.Viewport)
		}
	}
}

func TestAFigureAdoptsAllOfItsScenesOrNone(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "1-1-1"))
	first, title := f.Plot, f.Plot.Scene.Title
	bowls := fixture.Scene(t, "bowl")
	bowls.Others = []loaded.Scene{fixture.Formula(t, "sqrt(-1 - x^2 - y^2)")}
	if err := f.Adopt(figure.Prepare(bowls, nil, false)); err == nil || len(f.Plots) != 1 ||
		f.Plot.Scene.Title != title {
		t.Fatalf("after the error %v there are %d plots, and the first is %q", err, len(f.Plots), f.Plot.Scene.Title)
	}
	bowls.Others = []loaded.Scene{fixture.Scene(t, "bowl")}
	if err := f.Adopt(figure.Prepare(bowls, nil, false)); err != nil || len(f.Plots) != 2 || f.Plots[0] != first {
		t.Fatalf("after the error %v there are %d plots", err, len(f.Plots))
	}
}

package figure_test

import (
	"slices"
	"testing"

	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func TestEachChosenContourOfAMapHasItsLabel(t *testing.T) {
	t.Parallel()
	s := figuretest.FromTop(fixture.Scene(t, "bowl"))
	s.Paths = nil
	for _, scale := range []string{scene.ScaleLinear, scene.ScaleLog} {
		s.Surface.Z.Scale = scale
		for _, part := range scene.Parts() {
			s.Picture = s.Picture.Showing(part, part == scene.PartContours)
		}
		s.Picture.Levels = []float64{41, 0.625, 3.5, 12.25, 22, 1e6}
		f := figuretest.New(t, s)
		frame := f.Opening(figuretest.HD())
		f.CheckTidy(frame)
		got := slices.Compact(slices.Sorted(slices.Values(f.Texts(frame))))
		if want := []string{"0.625", "12.25", "22", "3.5", "41"}; !slices.Equal(got, want) {
			t.Errorf("on a %s scale the labels are %q", scale, got)
		}
	}
}

func TestPlotsShareChosenContours(t *testing.T) {
	t.Parallel()
	s := figuretest.FromTop(fixture.Formula(t, "x + y"))
	s.Picture.Levels = []float64{10, -10}
	f := figuretest.New(t, s, fixture.Formula(t, "x - y"))
	for i, surface := range f.Composed(f.Opening(figuretest.HD())).Picture().Surfaces {
		c := surface.Backdrop.Contours
		if !c.Chosen || len(c.Lines) != 2 || c.Lines[0].Level != 0.25 || c.Lines[1].Level != 0.75 {
			t.Errorf("plot %d has the contours %v", i+1, c)
		}
	}
}

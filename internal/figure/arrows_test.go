package figure_test

import (
	"strings"
	"testing"

	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func frameAt(f figuretest.Figure, step float64) figure.Frame {
	frame := f.Opening(figuretest.HD())
	frame.Step = step
	return frame
}

func TestTheArrowsTagsStayOnTheMap(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"ravine", "saddle"} {
		s := figuretest.FromTop(fixture.Scene(t, name))
		s.Picture.Arrows = new(true)
		f, tags := figuretest.New(t, s), 0
		for step := 0.0; step < 60; step += 7 {
			composed := f.Composed(frameAt(f, step))
			box, _ := figuretest.BoxOnScreen(composed.Picture().Surfaces[0])
			texts, places := figuretest.WordsOf(composed)
			for i, text := range texts {
				if !strings.HasPrefix(text, "step ×") {
					continue
				}
				tags++
				if !box.Encloses(places[i].Inset(1, 1)) {
					t.Errorf("%s at step %v: %q is at %v, off %v", name, step, text, places[i], box)
				}
			}
		}
		if tags < 5 {
			t.Errorf("%s has only %d tags", name, tags)
		}
	}
}

func TestThePanelsArrowsEndWithTheRun(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "ravine")
	s.Picture.Panel = scene.PanelDescent
	f := figuretest.New(t, s)
	hasArrows := func(step float64) bool { return f.Says(frameAt(f, step), "step ×") }
	if !hasArrows(59) || hasArrows(60) {
		t.Error("the arrows must show before the last step, and not after it")
	}
	s.Picture.Arrows = new(true)
	if f.Show(s); !hasArrows(60) {
		t.Error("arrows that are asked for must stay")
	}
}

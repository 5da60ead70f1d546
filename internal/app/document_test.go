package app

import (
	"testing"

	"errorscape/internal/files/store"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func TestUndoRedoAndResetLeaveTheLookAlone(t *testing.T) {
	d := newDocument(store.Source{}, fixture.Scene(t, "4-2-1"))
	setRate := func(rate float64) func() bool {
		return func() bool {
			d.checkpoint()
			d.scene.Training.Rate = &rate
			return true
		}
	}
	refuse := func() bool {
		drawn := d.scene
		setRate(99)()
		d.retreat(drawn)
		return true
	}
	setRate(1)()
	d.scene.Picture.Theme = scene.ThemeDark
	for i, c := range []struct {
		act  func() bool
		done bool
		rate float64
	}{
		{setRate(2), true, 2}, {refuse, true, 2}, {d.undo, true, 1}, {d.undo, true, 0.5}, {d.undo, false, 0.5}, {d.reset, false, 0.5},
		{d.redo, true, 1}, {setRate(3), true, 3}, {d.redo, false, 3}, {d.reset, true, 0.5}, {d.undo, true, 3},
	} {
		if done := c.act(); done != c.done || *d.scene.Training.Rate != c.rate || d.scene.Picture.Theme != scene.ThemeDark {
			t.Fatalf("action %d: done %v, rate %v, theme %s", i, done, *d.scene.Training.Rate, d.scene.Picture.Theme)
		}
	}
}

func TestAGestureIsOneStepToUndoOrNone(t *testing.T) {
	d := newDocument(store.Source{}, fixture.Scene(t, "bowl"))
	gesture := func(steps ...int) {
		d.beginGesture()
		for _, count := range steps {
			d.continueGesture()
			d.scene.Training.Steps = count
		}
	}
	gesture(1, 2)
	gesture(150)
	gesture()
	d.cancelGesture()
	gesture(3, 4)
	d.cancelGesture()
	for _, want := range []int{150, 2, 150} {
		if got := d.scene.Training.Steps; got != want {
			t.Fatalf("%d steps, want %d", got, want)
		}
		d.undo()
	}
}

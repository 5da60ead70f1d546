package document

import (
	"testing"

	"errorscape/internal/scene"
)

func open(t *testing.T, name string) *Document {
	t.Helper()
	d, err := OpenBuiltIn(name)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestUndoRedoAndResetLeaveTheLookAlone(t *testing.T) {
	d := open(t, "4-2-1")
	setRate := func(rate float64) func() bool {
		return func() bool {
			s := d.Scene
			s.Training.Rate = &rate
			d.BeginGesture()
			d.Edit(s)
			return true
		}
	}
	refuse := func() bool {
		drawn := d.Scene
		setRate(99)()
		d.RollBack(drawn)
		return true
	}
	setRate(1)()
	d.Scene.Picture.Theme = scene.ThemeDark
	for i, c := range []struct {
		act  func() bool
		done bool
		rate float64
	}{
		{setRate(2), true, 2}, {refuse, true, 2}, {d.Undo, true, 1}, {d.Undo, true, 0.5}, {d.Undo, false, 0.5},
		{d.Reset, false, 0.5}, {d.Redo, true, 1}, {setRate(3), true, 3}, {d.Redo, false, 3}, {d.Reset, true, 0.5},
		{d.Undo, true, 3},
	} {
		done := c.act()
		rate, theme := *d.Scene.Training.Rate, d.Scene.Picture.Theme
		if done != c.done || rate != c.rate || theme != scene.ThemeDark {
			t.Fatalf("action %d: done %v, rate %v, theme %s", i, done, rate, theme)
		}
	}
}

func TestAGestureIsOneStepToUndoOrNone(t *testing.T) {
	d := open(t, "bowl")
	gesture := func(steps ...int) {
		d.BeginGesture()
		for _, count := range steps {
			s := d.Scene
			s.Training.Steps = count
			d.Edit(s)
		}
	}
	gesture(1, 2)
	gesture(150)
	gesture()
	d.CancelGesture()
	gesture(3, 4)
	d.CancelGesture()
	for _, want := range []int{150, 2, 150} {
		if got := d.Scene.Training.Steps; got != want {
			t.Fatalf("%d steps, want %d", got, want)
		}
		d.Undo()
	}
}

func TestStepsThatALessonAddsAreNoEditAndOutlastUndo(t *testing.T) {
	d := open(t, "4-2-1")
	longer := d.Scene.Training.Steps + 5
	d.ExtendForLesson(longer)
	if d.Unsaved() {
		t.Error("the lesson has left something to save")
	}
	s := d.Scene
	s.Title = "Twelve bytes"
	d.Edit(s)
	if !d.Unsaved() || d.Effort() != 1+12/4 {
		t.Errorf("unsaved: %v, with an effort of %d", d.Unsaved(), d.Effort())
	}
	d.ExtendForLesson(longer + 1)
	d.Undo()
	if d.Scene.Training.Steps != longer+1 || d.Unsaved() {
		t.Errorf("after undoing there are %d steps; unsaved: %v", d.Scene.Training.Steps, d.Unsaved())
	}
}

package app_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app"
	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
	"errorscape/internal/figure"
	"errorscape/internal/scene"
)

func TestThePlaybackControls(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl")
	step := func() float64 { return d.App.View().Step }
	d.Pass(3 * time.Second)
	d.Click("play")
	paused := step()
	d.Pass(time.Second)
	if paused == 0 || step() != paused {
		t.Fatalf("paused at %v, and now at %v", paused, step())
	}
	d.Click("step on", "step on", "step back")
	expect(t, "the step", step(), paused+1)
	d.Drag("timeline", 1000)
	d.Expect("150 / 150")
	d.Click("loss chart")
	expect(t, "the step in the middle of the chart", step(), 75)
	d.Click("faster", "faster", "faster", "faster")
	d.Expect("8×")
	d.Press("home")
	d.Pass(2750 * time.Millisecond) // just over an eighth of 20 seconds
	expect(t, "the last step", step(), 150)
}

func TestTheCameraMovesAndComesBack(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	opening, middle := d.App.View().Pose, d.PixelOf(2, -2)
	aside := middle.Add(mgl32.Vec2{-80, 20})
	for name, gesture := range map[string]func(){
		"orbiting": func() { d.DragAt(middle, aside) },
		"panning": func() {
			d.Send(input.PointerMove{At: middle}, input.PointerButton{Button: input.Secondary})
			d.Send(input.PointerMove{At: aside}, input.PointerButton{Button: input.Secondary, Action: input.Release})
		},
		"zooming": func() { d.Send(input.PointerMove{At: middle}, input.Wheel{Y: 3}) },
		"flying": func() {
			d.Send(d.Layout.Keystroke('W', input.Press, 0))
			d.Pass(time.Second / 4)
			d.Send(d.Layout.Keystroke('W', input.Release, 0))
		},
		"the map": func() { d.Press("t") },
	} {
		gesture()
		d.Rest()
		expect(t, "moved by "+name, d.App.View().Pose != opening, true)
		d.Click("opening view")
		d.Rest()
		expect(t, "the pose after "+name, d.App.View().Pose, opening)
	}
}

func TestAHeldKeyNeverLosesTheSurface(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Send(d.Layout.Keystroke('D', input.Press, 0), d.Layout.Keystroke(input.KeyLeftShift, input.Press, input.Shift))
	d.Pass(4 * time.Second)
	view := d.App.Layout().View(d.App.View().Pose)
	_, hit := d.App.Figure().Plot.Terrain.Pick(view.Ray(view.Centre().Add(mgl32.Vec2{-100, 0})))
	expect(t, "surface beside the middle of the plot", hit, true)
}

func TestAClickOnTheSmallMapFliesThere(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Send(input.PointerMove{At: d.PixelOf(0, 0)}, input.Wheel{Y: 15})
	d.Rest()
	target := func() mgl32.Vec2 { return d.App.View().Pose.Target.Vec2() }
	onMap := d.App.Layout().FigureControls.Min.Add(mgl32.Vec2{d.App.Layout().Figure.W() - 150, -80})
	d.ClickAt(onMap)
	d.Rest()
	first := target()
	d.ClickAt(onMap.Add(mgl32.Vec2{-30, -30}))
	d.Pass(time.Second / 2)
	midway := target()
	d.Rest()
	way := target().Sub(first)
	expect(t, "flown up the map and to the left", way[0] < -0.2 && mgl32.Abs(way[0]+way[1]) < 0.01, true)
	expect(t, "under way after half a second", midway != first && midway != target(), true)
}

func TestAChosenViewStaysWhileTheFormulaIsEdited(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3), func(c *app.Config) {
		c.Scene.Camera = scene.Defaults().Camera
		c.Scene.Surface.Formula = "x + y"
	})
	d.Rest()
	before := d.App.View().Pose
	d.Press("z")
	d.Type("1.1^(-(x+y-3)^2*9)-x/90")
	d.Press("enter", "r")
	d.Rest()
	after := d.App.View().Pose
	expect(t, "the direction", [2]float32{after.Azimuth, after.Elevation}, [2]float32{before.Azimuth, before.Elevation})
	expect(t, "what a new window would choose differs", d.App.Figure().Plot.Scene.Camera.Azimuth != 225, true)
}

func TestASoftwareRendererDraftsOnlyWhileTheCameraMoves(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3), func(c *app.Config) { c.Graphics.Software = true })
	d.Rest()
	expect(t, "a draft at rest", d.Picture.Draft, false)
	d.Press("t")
	d.Pass(time.Second / 8)
	expect(t, "a draft in motion", d.Picture.Draft, true)
	d.Rest()
	expect(t, "a draft at rest again", d.Picture.Draft, false)
}

func TestTheLessonMovesTheBall(t *testing.T) {
	t.Parallel()
	d := open(t, "4-2-1")
	d.Expect("→ goes through the lesson, and Space lets the network learn")
	last := len(d.App.Figure().Panel.Lesson().Plan) - 1
	for _, c := range []struct {
		keys  []string
		place figure.Place
		step  float64
	}{
		{[]string{"right", "pagedown", "right", "left"}, figure.Place{LessonStep: 2}, 0},
		{[]string{"shift+right"}, figure.Place{Cycle: 1, LessonStep: 2}, 1},
		{[]string{"left", "left", "left"}, figure.Place{LessonStep: last}, 1},
		{[]string{"right"}, figure.Place{Cycle: 1}, 1},
		{[]string{".", "."}, figure.Place{Cycle: 3}, 3},
		{[]string{"v", "right"}, figure.Place{Cycle: 3, LessonStep: 1, Held: true}, 3},
		{[]string{"right"}, figure.Place{Cycle: 3, LessonStep: 1}, 3},
	} {
		d.Send(d.Keystrokes(c.keys...)...)
		d.Rest()
		if view := d.App.View(); view.Place != c.place || view.Step != c.step {
			t.Fatalf("after %q the lesson is at %+v and the ball at %v", c.keys, view.Place, view.Step)
		}
	}
}

func TestALessonExtendsTheRunWithNoEdit(t *testing.T) {
	t.Parallel()
	d := open(t, "4-2-1")
	d.Drag("loss curve", 1000)
	d.Press("shift+right", "shift+right")
	expect(t, "the cycle", d.App.View().Cycle, 12)
	expect(t, "the steps", d.App.Scene().Training.Steps, 12)
	d.Press("ctrl+z")
	d.Expect("Nothing to undo")
}

func TestAutoplayTakesAStepEveryFourSecondsToTheEndOfTheCycle(t *testing.T) {
	t.Parallel()
	d := open(t, "4-2-1")
	last := len(d.App.Figure().Panel.Lesson().Plan) - 1
	d.Click("autoplay")
	d.Pass(3 * time.Second)
	expect(t, "the step after 3 seconds", d.App.View().LessonStep, 1)
	d.Pass(time.Second)
	expect(t, "the step after 4 seconds", d.App.View().LessonStep, 2)
	d.Pass(time.Duration(last) * 4 * time.Second)
	expect(t, "the last place", d.App.View().Place, figure.Place{LessonStep: last})
	expect(t, "still on", d.Control("autoplay").On, false)
}

func TestEachTabKeepsItsPlace(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(0))
	d.Click("next step", "next step", "next step", "tab/derivation", "next step")
	expect(t, "the derivation's step", d.App.View().LessonStep, 1)
	d.Press("tab")
	expect(t, "the panel", d.App.Scene().Picture.Panel, scene.PanelDescent)
	for range len(d.App.Figure().Panel.Kinds()) - 2 {
		d.Press("tab")
	}
	expect(t, "the cycle's step", d.App.View().LessonStep, 3)
	d.Click("fill window")
	expect(t, "the plot's width", d.App.Layout().Figure.W(), 0)
	expect(t, "can still edit", d.has("edit"), true)
}

func TestPresentingATourWithAClicker(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", func(c *app.Config) { c.Touring = true })
	d.Expect("Two weights learn to copy an input.")
	d.Press("pagedown")
	d.Expect("The origin is a saddle")
	expect(t, "labels in flight", len(d.App.Figure().Plot.Scene.Picture.Labels), 0)
	d.Rest()
	d.Expect("saddle: TSS = 0.5")

	d.Press(".", "right") // which only ends the blank screen
	d.Expect("The origin is a saddle")
	expect(t, "the step", d.App.View().Step, 0)
	d.Press("down", "right")
	d.Rest()
	expect(t, "the fourth stop's step", d.App.View().Step, 60)

	d.Press("escape")
	expect(t, "a caption afterwards", d.App.Figure().Plot.Scene.Picture.Caption, "")
	expect(t, "the panel afterwards", d.App.Scene().Picture.Panel, scene.PanelCycle)
	expect(t, "the controls afterwards", d.has("play"), true)
}

func TestMarkingAndRearrangingStops(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(3))
	captions := func() (all string) {
		for _, stop := range d.App.Scene().Tour {
			all += stop.Caption + ";"
		}
		return all
	}
	for _, caption := range []string{"One", "Two", "Three"} {
		d.Queue(d.Keystrokes(".", "y", "enter")...)
		d.Settle()
		d.Send(append(apptest.Chars(caption), d.Keystrokes("enter")...)...)
	}
	expect(t, "a tour in place of the built-in's", captions(), "One;Two;Three;")
	d.Click("earlier stop")
	expect(t, "the tour", captions(), "One;Three;Two;")
	d.Click("stop/1")
	d.Rest()
	expect(t, "the first stop's step", d.App.View().Step, 4)
	d.Enter("seconds", "7")
	d.Press(".")
	d.Click("retake stop")
	if stop := d.App.Scene().Tour[0]; *stop.Step != 5 || stop.Seconds != 7 || stop.Caption != "One" {
		t.Errorf("the retaken stop is %+v", stop)
	}
	d.Click("remove stop")
	expect(t, "the tour", captions(), "Three;Two;")
	d.Click("clear tour")
	d.Press("f5")
	d.Expect("This scene has no tour yet")
}

func TestKeysBetweenTwoFramesActInOrder(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(3))
	d.Send(d.Keystrokes("y", "t")...)
	expect(t, "the elevation of the marked view", *d.App.Scene().Tour[0].Elevation, 46)
}

package scenarios_test

import (
	"image"
	"os"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
	"errorscape/internal/draw/theme"
	"errorscape/internal/teach/panel"
	"errorscape/internal/teach/quantity"
	"errorscape/internal/tests/fixture"
	"errorscape/nn"
)

// capturedPrograms names the folder in which Mesa saves every program that it links. Mesa reads it only once.
const capturedPrograms = "MESA_SHADER_CAPTURE_PATH"

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "errorscape-programs")
	if err == nil {
		err = os.Setenv(capturedPrograms, folder)
	}
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	m.Run()
}

func (w window) resize(width, height int) {
	w.t.Helper()
	w.Send(input.Resize{Size: image.Pt(width, height)})
	w.Rest()
}

func TestPlayingSteppingAndTheLesson(t *testing.T) {
	newUser(t).open("", func(w window) {
		first := w.screen()
		w.changes("paths that play unasked", w.plotArea(), 200, func() { w.Pass(2 * time.Second) })
		w.keys("space")
		if fixture.Changed(first, w.screen(), w.panelArea()) > 0 {
			t.Error("the lesson moved on unasked")
		}

		w.rewind()
		w.keys(". . . . ,")
		w.shows("stepping", "--step 3")
		w.slide("timeline", true)
		w.letGo()
		w.Queue(input.PointerMove{At: w.Control("next step").Area.Centre()})
		for range 5 {
			w.Queue(apptest.Down(), apptest.Up())
		}
		w.keys("right pagedown pagedown pageup n")
		w.shows("the lesson's button and keys", "--lesson-step 7 --theme dark")

		lesson := w.panelArea()
		w.changes("L", w.plotArea(), 100_000, func() { w.keys("l") })
		w.changes("autoplay", lesson, 1000, func() { w.keys("o") })
		w.changes("autoplay's next step", lesson, 1000, func() { w.Pass(5 * time.Second) })
		w.keys("w shift+left")
		w.keys("l n escape")
		whole := w.screen()
		w.resize(1000, 800)
		corner := w.screen().At(998, 798)
		if fixture.Gap(corner, theme.New(false).Panel) > 0 || !w.hasColour(w.plotArea(), theme.Path(0)) {
			t.Error("the resized window is not filled with plot and panel")
		}
		w.shows("resizing", "--size 1920x1536")
		w.resize(1, 1)
		w.screen()
		w.resize(1280, 720)
		w.looksLike("shrinking to nothing and back", whole)
	})
}

func TestTheLessonMovesTheBallAndTheBallTheLesson(t *testing.T) {
	newUser(t).open("4-2-1", func(w window) {
		w.keys("right shift+right shift+right shift+right left left")
		w.shows("going back into the third cycle", "4-2-1 --lesson-cycle 3 --lesson-step 26")
		w.keys(". .")
		w.shows("two steps of the ball", "4-2-1 --lesson-cycle 5 --lesson-step 26")
		for range 7 {
			w.Queue(w.Keystrokes("shift+right")...)
		}
		w.keys("right")
		w.shows("going past the run's end", "4-2-1 --lesson-cycle 13")

		w.keys("right v right right")
		w.shows("holding back", "4-2-1 --lesson-cycle 13 --lesson-step 2 --hold-back")
		w.Press("v", "m", "up", "enter", "tab")
		w.rewind()
		w.keys(". . . right right right")
		w.shows("switching to 1-1-1's derivation", "--panel derivation --lesson-cycle 4 --lesson-step 3")
	})
}

func (w window) inDiagram(what string, parameter nn.Parameter) mgl32.Vec2 {
	w.t.Helper()
	return w.spot(what, func(s panel.Spot) bool { return s.InDiagram && s.Parameter == parameter })
}

func TestEditingUndoingAndChoosingAxes(t *testing.T) {
	const opening = "4-2-1 --lesson-step 1 "
	newUser(t).open(opening, func(w window) {
		w.MoveTo(w.spot("a sum", func(s panel.Spot) bool { return s.Of.Kind == quantity.Sum && !s.InDiagram }))
		diagram := w.panelArea()
		diagram.Max.Y = diagram.Dy() * 3 / 7
		if !w.hasColour(diagram, theme.New(false).Mark) {
			t.Error("hovering over the sum marks nothing in the diagram")
		}
		w.ClickAt(w.spot("the first weight", func(s panel.Spot) bool {
			return s.Of == quantity.Quantity{Kind: quantity.Parameter} && !s.InDiagram
		}))
		w.keys("- 1 . 5 tab tab 2 enter")
		for _, keys := range []string{"x enter", "9 escape", "3 enter"} {
			w.click("rate")
			w.keys(keys)
		}
		w.shows("typing", opening+"--set W1[1,1]=-1.5 --set W1[1,3]=2 --set rate=3")
		w.keys("ctrl+z ctrl+z ctrl+z ctrl+shift+z")
		w.shows("undo and redo", opening+"--set W1[1,1]=-1.5")
		w.click("reset")
		w.clickAt(w.inDiagram("the last edge", nn.Parameter{Layer: 1, Input: 1}))
		w.clickAt(w.inDiagram("the output unit", nn.Parameter{Layer: 1, Input: nn.Bias}))
		w.shows("Reset and two clicks on the diagram", opening+"--plane W2[1,2]:b2[1]")
		w.click("x axis")
		w.keys("up up enter")
		w.shows("a choice from the list", opening+"--plane b1[2]:b2[1]")
	})
}

func TestDraggingABiasCompilesNoShader(t *testing.T) {
	u := newUser(t)
	programs := func() int { return len(u.glob(os.Getenv(capturedPrograms) + "/*")) }
	u.open("--steps 3", func(w window) {
		w.keys("c")
		w.screen()
		linked := programs()
		w.changes("the drag", w.plotArea(), 30_000, func() {
			from := w.Control("b2[1]").Area.Centre()
			w.Send(input.PointerMove{At: from}, apptest.Down())
			for _, distance := range []float32{18, 58, 100} {
				w.MoveTo(from.Add(mgl32.Vec2{distance, 0}))
			}
		})
		w.letGo()
		w.screen()
		if now := programs(); linked == 0 || now != linked {
			t.Errorf("%d programs were linked before the drag, and %d after it", linked, now)
		}
		w.shows("the drag", "--steps 3 --set b2=2")
		w.keys("ctrl+z b b")
		w.shows("undoing it, and B twice", "--steps 3 --pattern 2")
	})
}

func TestChangingTabsAndFillingTheWindowMidPlay(t *testing.T) {
	const flags = "1-1-1 --plane w1:b1 --steps 40 "
	newUser(t).open(flags+"--lesson-step 25", func(w window) {
		w.keys("l") // which must come to rest, though the paths are still to play
		w.keys("l space tab")
		w.rewind()
		w.shows("Tab", flags+"--panel derivation")
	})
}

func TestChoosingAChainAUnitAndBars(t *testing.T) {
	newUser(t).open("4-2-1 --lesson-cycle 2 --lesson-step 26", func(w window) {
		w.click("chain")
		w.shows("the Chain button", "4-2-1 --lesson-cycle 2 --chain W1[1,1]")
		w.keys("right")
		w.clickAt(w.inDiagram("the last edge", nn.Parameter{Layer: 1, Input: 1}))
		w.shows("a click on an edge", "4-2-1 --lesson-cycle 2 --chain W2[1,2]")
		w.click("unit")
		w.click("gradient-bars")
		w.clickAt(w.inDiagram("the output unit", nn.Parameter{Layer: 1, Input: nn.Bias}))
		w.shows("a click on a unit", "4-2-1 --lesson-cycle 2 --chain W2[1,2] --unit a2 --gradient-bars")
		w.click("chain")
		w.shows("going back to the cycle", "4-2-1 --lesson-cycle 2 --lesson-step 26 --unit a2 --gradient-bars")
	})
}

func TestALessonFollowsItsBallPatternByPattern(t *testing.T) {
	const flags = "xor --batch 1 --shuffle=false --optimizer momentum --steps 20 "
	newUser(t).open(flags+"--lesson-step 1", func(w window) {
		w.keys(". . right")
		w.shows("two steps of the ball", flags+"--lesson-cycle 3 --lesson-step 2")
	})
}

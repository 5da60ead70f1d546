package endtoend_test

import (
	"image"
	"os"
	"testing"

	"errorscape/internal/draw/theme"
	"errorscape/internal/tests/fixture"
)

// Places in the 1280×720 window, with the drawer open where they are in it.
const (
	away             = " mousemove 5 300"
	clickRate        = "mousemove 38 622 click 1"
	clickReset       = "mousemove 766 570 click 1" + away
	clickXAxisList   = "mousemove 270 570 click 1" + away
	grabSecondBias   = "mousemove 282 622 mousedown 1"
	clickRomComEdge  = "mousemove 1120 244 click 1" + away
	clickOutputUnit  = "mousemove 1186 228 click 1" + away
	pointAtFirstSum  = "mousemove 925 622"
	clickFirstWeight = "mousemove 927 492 click 1"
)

func TestTheLessonMovesTheBallAndTheBallTheLesson(t *testing.T) {
	a := newDesktop(t).open("4-2-1")
	a.do("key Right shift+Right shift+Right shift+Right Left Left")
	a.shows("going back into the third cycle", "4-2-1 --lesson-cycle 3 --lesson-step 26")
	a.do("key period period")
	a.shows("two steps of the ball", "4-2-1 --lesson-cycle 5 --lesson-step 26")
	a.do("key --repeat 7 shift+Right key Right")
	a.shows("going past the run's end", "4-2-1 --lesson-cycle 13")

	a.do("key Right v Right Right")
	a.shows("holding back", "4-2-1 --lesson-cycle 13 --lesson-step 2 --hold-back")
	a.do("key v m Up Return sleep 0.5 key Tab")
	a.do(clickTimelineStart + " key period period period Right Right Right")
	a.shows("switching to 1-1-1's derivation", "--panel derivation --lesson-cycle 4 --lesson-step 3")
	a.quit()
}

func TestEditingUndoingAndChoosingAxes(t *testing.T) {
	a := newDesktop(t).open("4-2-1 --lesson-step 1")
	const opening = "4-2-1 --lesson-step 1 "
	if marked := a.do(pointAtFirstSum); !hasColour(marked, image.Rect(815, 110, 1280, 290), theme.New(false).Mark) {
		t.Error("hovering over the sum marks nothing in the diagram")
	}
	a.do(clickFirstWeight + " key minus 1 period 5 Tab Tab 2 Return" + away)
	a.do(clickRate + " key x Return " + clickRate + " key 9 Escape " + clickRate + " key 3 Return" + away)
	a.shows("typing", opening+"--set W1[1,1]=-1.5 --set W1[1,3]=2 --set rate=3")
	a.do("key ctrl+z ctrl+z ctrl+z ctrl+shift+z")
	a.shows("undo and redo", opening+"--set W1[1,1]=-1.5")
	a.do(clickReset)
	a.do(clickRomComEdge)
	a.do(clickOutputUnit)
	a.shows("Reset and two clicks on the diagram", opening+"--plane W2[1,2]:b2[1]")
	a.do(clickXAxisList)
	a.do("key Up Up Return")
	a.shows("a choice from the list", opening+"--plane b1[2]:b2[1]")
	a.quit()
}

func TestDraggingABiasCompilesNoShader(t *testing.T) {
	// Mesa saves every program that it links here.
	captured := t.TempDir()
	programs := func() int {
		entries, _ := os.ReadDir(captured)
		return len(entries)
	}
	a := newDesktop(t, "MESA_SHADER_CAPTURE_PATH="+captured).open("--steps 3")
	before, linked := a.do("key c"), programs()
	during := a.do(grabSecondBias + " mousemove 300 622 sleep 0.2 mousemove 340 622 sleep 0.2 mousemove 382 622")
	if changed := fixture.Changed(before, during, plotArea()); changed < 30_000 {
		t.Errorf("the drag changed only %d pixels", changed)
	}
	a.do("mouseup 1" + away)
	if now := programs(); linked == 0 || now != linked {
		t.Errorf("%d programs were linked before the drag, and %d after it", linked, now)
	}
	a.shows("the drag", "--steps 3 --set b2=2")
	a.do("key ctrl+z b b")
	a.shows("undoing it, and B twice", "--steps 3 --pattern 2")
	a.quit()
}

func TestChangingTabsAndFillingTheWindowMidPlay(t *testing.T) {
	const flags = "1-1-1 --plane w1:b1 --steps 40 "
	a := newDesktop(t).open(flags + "--lesson-step 25")
	a.do("key l") // which must come to rest, though the paths are still to play
	a.do("key l space Tab " + clickTimelineStart)
	a.shows("Tab", flags+"--panel derivation")
	a.quit()
}

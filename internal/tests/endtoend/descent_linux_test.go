package endtoend_test

import (
	"image"
	"testing"

	"errorscape/internal/draw/theme"
	"errorscape/internal/tests/fixture"
)

// Places in the 1280×720 window, with the drawer open on its Paths or Surface page.
const (
	clickPathRate   = "mousemove 365 592 click 1"
	slideRateToTop  = "mousemove 200 592 mousedown 1 sleep 0.2 mousemove 420 592"
	clickEveryPath  = "mousemove 388 560 click 1"
	clickStartX     = "mousemove 288 622 click 1"
	clickLowX       = "mousemove 80 653 click 1"
	slideAToItsEnd  = "mousemove 130 624 mousedown 1 sleep 0.2 mousemove 400 624 sleep 0.2 mouseup 1"
	selectThirdPath = "mousemove 900 138 click 1"
)

func errorLine() image.Rectangle { return image.Rect(50, 612, 790, 638) }

func (a app) types(text string) *image.RGBA {
	a.t.Helper()
	return a.do("type " + text)
}

func TestRacingTuningAndHiding(t *testing.T) {
	const race = "--panel descent --steps 2 --optimizer all "
	a := newDesktop(t).open("--steps 2")
	a.do("key x")
	a.shows("X", race)
	a.do("key c")
	a.do(clickEveryPath + " " + clickPathRate + " key 0 period 3 Return")
	a.do(clickStartX + " key 1 Tab minus 4 Return" + away)
	a.shows("typing a rate for all, and a start", race+"--lr 0.3 --start 1,-4")
	a.changes("sliding the rate", slideRateToTop, panelArea(), 3000)
	a.do("mouseup 1" + away)
	a.shows("the slider", race+"--lr 100 --start 1,-4")

	a.do("key ctrl+z ctrl+z ctrl+z ctrl+z")
	a.do(selectThirdPath + " sleep 0.3 key Delete Delete Delete Delete Delete Up" + away)
	a.shows("undo, and removing five", "--panel descent --steps 2 --start -2,6 --optimizer gd --optimizer momentum")
	if hasColour(a.do("key i"), plotArea(), theme.Path(0)) || !hasColour(a.do("key i"), plotArea(), theme.Path(0)) {
		t.Error("I does not hide the first path and show it again")
	}
	a.quit()
}

// The plot is so wide that a start is rounded to 1, which is about two pixels.
func TestDraggingAStartCarriesTheWholeRace(t *testing.T) {
	const flags = "bowl --view top --steps 2 --panel descent --x -150:150 --y -150:150 "
	a := newDesktop(t).open(flags + "--start 0,0")
	a.changes("the drag", "mousemove 373 347 mousedown 1 mousemove 420 300 sleep 0.2 mousemove 458 262", plotArea(), 500)
	a.do("mouseup 1" + away)
	a.shows("the drag", flags+"--start 50,50")
	a.do("key ctrl+z")
	a.shows("undo", flags+"--start 0,0")
	a.quit()
}

func TestTypingAFormula(t *testing.T) {
	const typed = "--panel descent --steps 2 --formula a*sin(x)+y^2/9 "
	a := newDesktop(t, likeMacOS()...).open("--steps 2")
	a.do("key z s sleep 0.3 key BackSpace")
	good := a.types("a*sin(x)+y^2/9")
	wrong := a.types("*(")
	if fixture.Changed(good, wrong, plotArea().Intersect(image.Rect(0, 0, 810, 530))) > 0 || hasColour(good, errorLine(), theme.New(false).Negative) || !hasColour(wrong, errorLine(), theme.New(false).Negative) {
		t.Error("a wrong text should keep the surface, and show an error")
	}
	a.do("key BackSpace BackSpace Return")
	a.shows("typing", typed+"--set a=1")
	a.do("key ctrl+z")
	a.shows("one undo", "--steps 2")
	a.do("key ctrl+shift+z")
	a.do(clickLowX + " key minus 9 Return" + away + " sleep 0.3 key j g k t")
	a.shows("a range and four keys", typed+"--set a=1 --x -9:10 --scale log --field --basins --view top")
	a.do(slideAToItsEnd + away)
	a.do("key z x Escape")
	a.shows("the parameter's slider, and a formula cancelled", typed+"--set a=5 --lr 0.5 --x -9:10 --scale log --field --basins --view top")
	a.quit()
}

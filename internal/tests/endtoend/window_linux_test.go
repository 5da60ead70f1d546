package endtoend_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/draw/theme"
	"errorscape/internal/tests/fixture"
)

// Places in the 1280×720 window.
func plotArea() image.Rectangle  { return image.Rect(0, 130, 720, 600) }
func panelArea() image.Rectangle { return image.Rect(815, 0, 1280, 670) }

const (
	clickTimelineStart       = "mousemove 126 696 click 1 mousemove 5 300"
	clickTimelineEnd         = "mousemove 350 696 click 1 mousemove 5 300"
	clickNextLessonFiveTimes = "mousemove 946 696 click --repeat 5 --delay 1 1"
	dragAcross               = "mousemove 400 400 mousedown 1 mousemove 330 420 mousemove 250 430 mouseup 1 mousemove 5 300"
)

// shows checks that a screenshot is the picture that render makes with these flags.
func (a app) shows(after, flags string) {
	a.t.Helper()
	if !slices.Contains(arguments(flags), "--panel") {
		flags += " --panel cycle"
	}
	got, want := a.screenshot(), a.render(flags)
	if changed := fixture.Changed(got, want, want.Bounds()); got.Bounds() != want.Bounds() || changed > 0 {
		a.t.Fatalf("after %s, the %v screenshot differs from render %s in %d pixels", after, got.Bounds(), flags, changed)
	}
}

func (a app) changes(what, input string, area image.Rectangle, atLeast int) {
	a.t.Helper()
	before := a.rest()
	if changed := fixture.Changed(before, a.do(input), area); changed < atLeast {
		a.t.Fatalf("%s changed only %d pixels", what, changed)
	}
}

func hasColour(picture image.Image, area image.Rectangle, want color.Color) bool {
	return fixture.Changed(picture, image.NewUniform(want), area) < area.Dx()*area.Dy()
}

// touchesSurface reports whether a column of the plot has any strong colour in it.
func touchesSurface(picture image.Image, x int) bool {
	for y := plotArea().Min.Y; y < plotArea().Max.Y; y++ {
		if fixture.Gap(picture.At(x, y), color.White) > 150 {
			return true
		}
	}
	return false
}

func TestPlayingSteppingAndTheLesson(t *testing.T) {
	a := newDesktop(t).open("")
	if got := a.xdotool("getwindowgeometry --shell " + a.id); !strings.Contains(got, "X=0\nY=0\nWIDTH=1280\nHEIGHT=720") {
		t.Fatalf("the window is at %s", got)
	}
	first := a.screen()
	a.await("paths that play unasked", func() bool { return hasColour(a.screen(), image.Rect(290, 290, 330, 330), theme.Path(0)) })
	if paused := a.do("key space"); fixture.Changed(first, paused, panelArea()) > 0 {
		t.Error("the lesson moved on unasked")
	}

	a.do(clickTimelineStart)
	a.do("key period period period period comma")
	a.shows("stepping", "--steps 3")
	a.do(clickTimelineEnd)
	a.do(clickNextLessonFiveTimes)
	a.do("key Right Next Next Prior n")
	a.shows("the lesson's button and keys", "--lesson-step 7 --theme dark")

	a.changes("L", "key l", plotArea(), 100_000)
	a.changes("autoplay", "key o", panelArea(), 1000)
	second := a.screen()
	a.await("autoplay's next step", func() bool { return fixture.Changed(second, a.screen(), panelArea()) > 1000 })
	whole := a.do("key w shift+Left sleep 0.2 key l n Escape mousemove 5 300")
	narrow := a.do("windowsize " + a.id + " 1000 800")
	if ground := theme.New(false).Panel; fixture.Gap(narrow.At(998, 798), ground) > 0 || !hasColour(narrow, image.Rect(0, 200, 580, 700), theme.Path(0)) {
		t.Error("the resized window is not filled with plot and panel")
	}
	a.shows("resizing", "--size 1920x1536")
	a.do("windowsize " + a.id + " 1 1")
	if changed := fixture.Changed(whole, a.do("windowsize "+a.id+" 1280 720"), plotArea()); changed > 0 {
		t.Errorf("shrinking to nothing and back changed %d pixels", changed)
	}
	a.quit()
}

func TestMovingTheCamera(t *testing.T) {
	a := newDesktop(t).open("--steps 3")
	opening := a.rest()
	for _, gesture := range [][2]string{
		{"orbiting", dragAcross},
		{"panning", "keydown shift " + dragAcross + " keyup shift"},
		{"zooming", "mousemove 400 400 click --repeat 3 4 mousemove 5 300"},
		{"flying", "keydown w keydown d sleep 0.4 keyup w keyup d"},
		{"the top view", "key t"},
		{"looking around", "key f " + dragAcross},
	} {
		a.changes(gesture[0], gesture[1], plotArea(), 30_000)
		if changed := fixture.Changed(opening, a.do("key r"), plotArea()); changed > 0 {
			t.Fatalf("after %s and R, %d pixels are not as they opened", gesture[0], changed)
		}
	}
	if changed := fixture.Changed(opening, a.do("keydown ctrl keydown w sleep 0.3 keyup w keyup ctrl"), plotArea()); changed > 0 {
		t.Errorf("Ctrl+W moved %d pixels", changed)
	}

	// A drag to the left means three things, and only an orbit keeps the whole plot in view.
	orbited, panned := a.do("key f "+dragAcross), a.do("key r sleep 1 keydown shift "+dragAcross+" keyup shift")
	looked := a.do("key r f sleep 1 " + dragAcross)
	for name, c := range map[string]struct {
		picture     image.Image
		left, right bool
	}{"an orbit": {orbited, false, false}, "a pan": {panned, true, false}, "a look": {looked, false, true}} {
		if left, right := touchesSurface(c.picture, 2), touchesSurface(c.picture, 805); left != c.left || right != c.right {
			t.Errorf("after %s the surface reaches the left side: %v, and the right: %v", name, left, right)
		}
	}
	a.do("key r")
	a.shows("all that", "--steps 3")
	a.quit()
}

func TestHoveringAndDoubleClicking(t *testing.T) {
	a := newDesktop(t, likeMacOS()...).open("--steps 3")
	a.changes("hovering", "mousemove 480 520", image.Rect(495, 535, 600, 600), 4000)

	near, fourth := image.Rect(470, 510, 491, 531), theme.Path(3)
	if hasColour(a.do("click 1 sleep 0.6 click 1 sleep 0.6"), near, fourth) {
		t.Fatal("two slow clicks started a path")
	}
	if !hasColour(a.do("click --repeat 2 --delay 20 1 mousemove 5 300"), near, fourth) {
		t.Fatal("a double-click started no path there")
	}
	a.do("key Delete")
	a.shows("Delete", "--steps 3")
	a.quit()
}

func TestAWindowThatCannotOpenSaysWhatToDo(t *testing.T) {
	newDesktop(t, oldOpenGL()...).refuses("", 1, "Update the graphics driver")
	newShell(t, "DISPLAY="+startServer(t, "800x600x8", t.TempDir())).refuses("", 1, "Update the graphics driver")
	newShell(t, "DISPLAY=nonsense").refuses("", 1, "errorscape render -o")
}

func TestACardsWindowRefinesAModelInASecondContext(t *testing.T) {
	d := newDesktop(t, likeACard()...)
	d.withModels()
	const flags = digitsModel + "--grid 129 --size 640x360"
	a := d.openModel(flags + " --present")
	a.do("key F11 mousemove 1390 890")
	a.becomes(flags)
	windows := d.xdotool(fmt.Sprint("search --pid ", a.process.Process.Pid))
	if len(strings.Fields(windows)) != 2 {
		t.Errorf("its windows, hidden or not, are %q", windows)
	}
	a.changes("orbiting", "mousemove 300 200 mousedown 1 mousemove 200 220 mouseup 1", plotArea(), 10_000)

	a.xdotool("key ctrl+q")
	for message := range a.messages {
		if !strings.HasPrefix(message, mesasNotice) {
			t.Errorf("the program said %q", message)
		}
	}
	if err := a.process.Wait(); err != nil {
		t.Errorf("after Ctrl+Q: %v", err)
	}
}

func TestTheWindowSaysThatFFmpegLacksItsEncoder(t *testing.T) {
	a := newDesktop(t, pathWithFFmpeg(t, withoutLibx264)).open("--steps 3")
	a.do("key ctrl+e")
	a.do(clickDescent)
	a.xdotool(clickExport)
	a.says("Not saved: an MP4 needs the encoder libx264")
	a.says("Install another")
	a.quit()
}

func TestTheWindowsScreenshotHasTheExtraFont(t *testing.T) {
	const font = "--font /usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"
	a := newDesktop(t).open("--title 誤差曲面 --steps 0 " + font)
	a.rest()
	a.shows("--font", "--title 誤差曲面 --steps 0 "+font)
	a.quit()
}

package endtoend_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"errorscape/internal/tests/fixture"
)

// smallStill opens a window that costs little to draw, on a picture that does not move.
const smallStill = "--step 9 --panel cycle --size 640x360 "

// idle reports whether the process sleeps through a quarter of a second.
func (w window) idle() bool {
	w.t.Helper()
	usage := func() string {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", w.process.Process.Pid))
		if err != nil {
			w.t.Fatal(err)
		}
		fields := strings.Fields(string(stat)[strings.LastIndexByte(string(stat), ')'):])
		return fields[1] + " " + fields[12] + " " + fields[13] // state, user time, system time
	}
	before := usage()
	time.Sleep(250 * time.Millisecond)
	return before[0] == 'S' && usage() == before
}

func TestAWindowPlaysUnaskedAndRestsWhenPaused(t *testing.T) {
	t.Parallel()
	w := newDesktop(t).open("")
	got := w.xdotool("getwindowgeometry --shell " + w.id)
	if !strings.Contains(got, "X=0\nY=0\nWIDTH=1280\nHEIGHT=720") {
		t.Fatalf("the window is at %s", got)
	}
	first := w.screen()
	w.waitFor("paths that play", func() bool { return fixture.Changed(first, w.screen(), first.Rect) > 200 })
	w.xdotool("key space")
	w.waitFor("an idle window", w.idle)
	w.changes("autoplay's first step", "key o", 1000)
	second := w.screen()
	w.waitFor("a step unasked", func() bool { return fixture.Changed(second, w.screen(), first.Rect) > 1000 })
	w.quit()
}

func TestThePointerAndTheKeysWorkWithTheOpenGLOfMacOS(t *testing.T) {
	t.Parallel()
	w := newDesktop(t, likeMacOS()...).open(smallStill)
	w.xdotool("key h")
	opening := w.render(smallStill)
	w.becomes("the opening view", opening)
	for gesture, input := range map[string]string{
		"orbiting": "mousemove 200 200 mousedown 1 mousemove 130 210 mouseup 1",
		"panning":  "mousemove 200 200 mousedown 3 mousemove 130 210 mouseup 3",
		"zooming":  "mousemove 200 200 click --repeat 3 --delay 0 4",
	} {
		w.changes(gesture, input+pointAway, 7000)
		w.xdotool("key r")
		w.becomes("the opening view after "+gesture, opening)
	}
	w.xdotool("mousemove 240 260 click --repeat 2 --delay 0 1" + pointAway)
	if paths := w.sceneIn(w.saves("key p")).Paths; len(paths) != 4 {
		t.Errorf("after a double click there are %d paths", len(paths))
	}
	w.xdotool("key z type a*sin(x)+y^2/9")
	w.wantFormula("key Return p", "a*sin(x)+y^2/9")
	w.quit()
}

// With MESA_DEBUG set, Mesa prints every GL error.
func TestAWindowIsResizedToNothingAndMinimised(t *testing.T) {
	t.Parallel()
	w := newDesktop(t, "MESA_DEBUG=1").open(smallStill)
	w.xdotool("key h windowsize " + w.id + " 500 400")
	w.becomes("a picture of the new shape", w.render("--step 9 --panel cycle --size 500x400"))
	for _, size := range []string{"1 1", "1 700", "900 2"} {
		w.xdotool("windowsize --sync " + w.id + " " + size)
	}
	w.xdotool(fmt.Sprintf("windowsize %[1]s 640 360 windowunmap --sync %[1]s windowmap --sync %[1]s", w.id))
	w.becomes("the opening picture", w.render(smallStill))
	w.xdotool("windowfocus --sync " + w.id)
	w.quit()
}

func TestKeysThatArriveTogetherActInOrder(t *testing.T) {
	t.Parallel()
	w := newDesktop(t).open("--steps 2 --size 640x360")
	err := w.process.Process.Signal(syscall.SIGSTOP)
	w.xdotool("key x Down Down space")
	if err := cmp.Or(err, w.process.Process.Signal(syscall.SIGCONT)); err != nil {
		t.Fatal(err)
	}
	if s := w.sceneIn(w.saves("key p")); len(s.Paths) != 7 || s.Picture.Path != 3 {
		t.Errorf("of %d paths, %d is selected", len(s.Paths), s.Picture.Path)
	}
	w.quit()
}

func TestAWindowThatCannotOpenSaysWhatToDo(t *testing.T) {
	t.Parallel()
	newDesktop(t, oldOpenGL()...).refuses("", 1, "Update the graphics driver")
	desktopOf(t, "800x600x8").refuses("", 1, "Update the graphics driver")
	newShell(t, "DISPLAY=nonsense").refuses("", 1, "errorscape render -o")
}

func TestAScreenshotNeedsNoEGL(t *testing.T) {
	t.Parallel()
	w := newDesktop(t, "__EGL_VENDOR_LIBRARY_FILENAMES=/none.json").open(smallStill + "--grid 33")
	for range 2 {
		w.shows("opening", "--step 9 --panel cycle --grid 33")
	}
	w.quit()
}

func TestACardsWindowRefinesAModelInASecondContext(t *testing.T) {
	t.Parallel()
	d := newDesktop(t, likeACard()...)
	d.withModels()
	const flags = digitsModel + "--grid 129 --size 640x360"
	w := d.open(flags)
	for message := range w.messages {
		if strings.HasPrefix(message, "At the centre") {
			break
		}
	}
	w.xdotool("key h")
	// With a cache of its own, render cannot hand its heights to the window.
	w.becomes("the refined surface", newShell(t, likeACard()...).withModels().render(flags))
	windows := d.xdotool(fmt.Sprint("search --pid ", w.process.Process.Pid))
	if len(strings.Fields(windows)) != 2 {
		t.Errorf("its windows, hidden or not, are %q", windows)
	}
	w.changes("orbiting", "mousemove 300 200 mousedown 1 mousemove 200 220 mouseup 1", 10_000)
	w.quit()
}

package endtoend_test

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"errorscape/internal/files/bundle"
	"errorscape/internal/loaded"
	"errorscape/internal/tests/chromium"
)

// visitor has a browser, whose downloads go to the shell's folder.
type visitor struct {
	*chromium.Browser
	shell
}

// newVisitor fails the test in the end if the console has a complaint, or if anything but its own files was asked for.
// Its tests are not parallel, since one browser that draws in software keeps two cores busy.
func newVisitor(t *testing.T, flags ...string) visitor {
	t.Helper()
	sh := newShell(t)
	browser, stop := chromium.Start(sh.folder, func(err error) { t.Fatal(err) }, flags...)
	t.Cleanup(func() {
		defer stop()
		_, complaints := browser.Console()
		for _, complaint := range complaints {
			if !isDriversRemark(complaint) {
				t.Errorf("the console says: %s", complaint)
			}
		}
		for _, request := range browser.Requests() {
			isPage := strings.HasSuffix(request, ".html") || strings.HasSuffix(request, "/player.js")
			if !strings.HasPrefix(request, "file://"+sh.folder) || !isPage {
				t.Errorf("the page asked for %s", request)
			}
		}
	})
	return visitor{browser, sh}
}

// isDriversRemark tells what Chromium says of any page that saves its pixels, or whose context a test takes away.
func isDriversRemark(line string) bool {
	return strings.Contains(line, "GPU stall due to ReadPixels") || strings.Contains(line, "CONTEXT_LOST_WEBGL")
}

func (v visitor) address(name string) string { return "file://" + filepath.Join(v.folder, name) }

// open makes a page with some flags, and waits until it plays.
func (v visitor) open(flags string) {
	v.t.Helper()
	v.run("render -o page.html " + flags)
	v.Go(v.address("page.html"))
	v.awaitPlayer()
}

func (v visitor) awaitPlayer() {
	v.t.Helper()
	state := func() string { return v.Evaluate("document.body.className") }
	v.Await("the player", func() bool { return state() != "starting" })
	if state() != "playing" {
		v.t.Fatal(v.Evaluate("document.body.innerText"))
	}
}

// awaitScene waits until the scene in the address meets a condition, and returns it.
func (v visitor) awaitScene(what string, meets func(loaded.Scene) bool) (s loaded.Scene) {
	v.t.Helper()
	v.Await(what, func() bool {
		text, err := bundle.ReadLink(v.Evaluate("location.hash"))
		if err != nil {
			return false
		}
		s, err = loaded.Parse(text)
		if err != nil {
			v.t.Fatal(err)
		}
		return meets(s)
	})
	return s
}

// follow opens a link to a scene in the page that is open.
func (v visitor) follow(s loaded.Scene) {
	v.t.Helper()
	text, err := s.Text()
	if err != nil {
		v.t.Fatal(err)
	}
	v.Evaluate(`location.hash = "` + bundle.Link(text) + `"`)
}

// choose runs a command from the list of all of them.
func (v visitor) choose(words string) { v.Type("?" + words + kb.Enter) }

// download waits for the one file that matches a pattern, and gives it a name.
func (v visitor) download(pattern, name string) {
	v.t.Helper()
	var found []string
	v.Await("a download of "+pattern, func() bool {
		found, _ = filepath.Glob(filepath.Join(v.folder, pattern))
		return len(found) == 1 && !isEmpty(found[0]) // which holds its place while it comes
	})
	if err := os.Rename(found[0], filepath.Join(v.folder, name)); err != nil {
		v.t.Fatal(err)
	}
}

func isEmpty(path string) bool {
	about, err := os.Stat(path)
	return err != nil || about.Size() == 0
}

// awaitPicture waits until the tab shows a picture.
func (v visitor) awaitPicture(what string, want image.Image) {
	v.t.Helper()
	v.Await("the desktop's picture of "+what, func() bool {
		worst, at, mean := compareSquares(v.Screenshot(), want)
		v.t.Logf("%s differs by %d at %v, and by %.2f on average", what, worst, at, mean)
		return worst <= mostSquareGap && mean <= mostMeanGap
	})
}

// countFrames has the pages that follow count the animation frames that they ask for.
func (v visitor) countFrames() {
	v.Inject(`{
		const ask = requestAnimationFrame;
		window.framesAsked = 0;
		window.requestAnimationFrame = callback => (framesAsked++, ask(callback));
	}`)
}

// awaitRest waits until a window's page has asked for no frame in a second.
func (v visitor) awaitRest(window string) {
	v.t.Helper()
	v.Await("the page to rest", func() bool {
		before := v.Evaluate(window + ".framesAsked")
		v.Evaluate("new Promise(done => setTimeout(done, 1000))")
		return v.Evaluate(window+".framesAsked") == before
	})
}

func sameCamera(a, b loaded.Scene) bool { return reflect.DeepEqual(a.Camera, b.Camera) }

func turnedFrom(opening loaded.Scene) func(loaded.Scene) bool {
	return func(s loaded.Scene) bool { return math.Abs(s.Camera.Azimuth-opening.Camera.Azimuth) > 10 }
}

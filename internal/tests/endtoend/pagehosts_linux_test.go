package endtoend_test

import (
	"image"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"errorscape/internal/loaded"
	"errorscape/internal/tests/fixture"
)

func TestAPhoneOrbitsPinchesStartsAPathAndTypes(t *testing.T) {
	v := newVisitor(t)
	v.Phone(image.Pt(390, 700), 2)
	v.open("bowl --step 3 --panel none")
	if size := v.Evaluate("[picture.width, picture.height, picture.clientWidth]"); size != "780,1400,390" {
		t.Errorf("the canvas has the size %s", size)
	}
	opening := fixture.Scene(t, "bowl")

	v.Tap(image.Pt(200, 380), image.Pt(206, 384))
	v.awaitScene("another path", func(s loaded.Scene) bool { return len(s.Paths) == len(opening.Paths)+1 })
	v.Swipe([2]image.Point{{60, 520}, {140, 520}})
	v.awaitScene("an orbit", turnedFrom(opening))
	v.Swipe([2]image.Point{{170, 380}, {110, 380}}, [2]image.Point{{230, 380}, {290, 380}})
	v.awaitScene("a closer view", func(s loaded.Scene) bool { return s.Camera.Zoom > 2 })

	v.Type("z")
	v.Await("the keyboard", func() bool { return v.Evaluate("document.activeElement.inputMode") == "text" })
	v.Compose("x^2 - y^3")
	v.Evaluate("document.execCommand('delete')")
	v.Compose("2\n")
	v.awaitScene("the formula", func(s loaded.Scene) bool { return s.Surface.Formula == "x^2 - y^2" })
}

func TestAFrameLeavesItsHostAloneUntilItIsClicked(t *testing.T) {
	v := newVisitor(t, "allow-file-access-from-files") // so that the test can look inside
	v.countFrames()
	v.run("render -o page.html bowl --panel none")
	v.write("host.html", `<!DOCTYPE html><link rel="icon" href="data:,"><body style="margin: 0; height: 5000px">
		<iframe src="page.html" width="900" height="600"></iframe>
		<script>var keys = ""; onkeydown = event => keys += event.key</script>`)
	v.Go(v.address("host.html"))
	v.Await("the player", func() bool { return v.Evaluate("frames[0].document.body.className") == "playing" })
	inFrame := image.Pt(60, 300)

	v.Scroll(inFrame, 100)
	v.Await("the host to scroll", func() bool { return v.Evaluate("scrollY") == "100" })
	v.Type("n")
	v.Click(inFrame, 1)
	v.Scroll(inFrame, 100)
	v.Type("j")
	v.Await("the frame to take a key", func() bool { return v.Evaluate("frames[0].location.hash") != "" })
	if got := v.Evaluate("[scrollY, keys]"); got != "100,n" {
		t.Errorf("the host's scrolling and keys are %s", got)
	}
	v.Type(kb.Escape)
	v.Await("Esc to give the keys back", func() bool { return v.Evaluate("document.activeElement.tagName") == "BODY" })
	v.Scroll(inFrame, 100)
	v.Await("the host to scroll again", func() bool { return v.Evaluate("scrollY") == "200" })

	v.Click(inFrame, 1)
	v.Type("[[[" + kb.Home) // slowly, so that the paths are still playing when they are out of sight
	v.Evaluate("scrollTo(0, 3000)")
	v.awaitRest("frames[0]")
	before := v.Evaluate("frames[0].framesAsked")
	v.Evaluate("scrollTo(0, 0)")
	v.Await("the paths to play on", func() bool { return v.Evaluate("frames[0].framesAsked > 5 + "+before) == "true" })
}

func TestAPageRunsInANotebooksFrame(t *testing.T) {
	v := newVisitor(t)
	v.run("render -o page.html bowl --step 3")
	escaped := strings.NewReplacer("&", "&amp;", `"`, "&quot;").Replace(v.read("page.html"))
	v.write("notebook.html", `<link rel="icon" href="data:,">
		<iframe width="900" height="600" srcdoc="`+escaped+`"></iframe>`)
	v.Go(v.address("notebook.html"))
	v.Await("the player", func() bool { return v.Evaluate("frames[0].document.body?.className") == "playing" })
	v.Click(image.Pt(60, 300), 1)
	v.Type("n")
	v.Await("the dark theme", func() bool {
		red, _, _, _ := v.Screenshot().At(20, 300).RGBA()
		return red < 0x4000
	})
}

func TestAPageSurvivesALostContext(t *testing.T) {
	const flags = "rosenbrock --step 40 --panel none"
	v := newVisitor(t)
	v.open(flags)
	v.Evaluate(`new Promise(lost => {
		window.loser = picture.getContext("webgl2").getExtension("WEBGL_lose_context");
		picture.addEventListener("webglcontextlost", lost);
		loser.loseContext();
	})`)
	v.Type("hn")
	v.Evaluate("loser.restoreContext()")
	v.awaitPicture("the scene as it was changed meanwhile", v.render(flags+" --theme dark --size 1280x720"))
}

func TestAPageNeedsNoExtensionAndDrawsOnAGraphicsCard(t *testing.T) {
	// With no extension the driver has no name, and is taken for a card.
	const flags = "--formula '1/(x y)' --z -2:2 --step 0 --panel none"
	v := newVisitor(t)
	v.Inject("WebGL2RenderingContext.prototype.getExtension = () => null")
	v.open(flags)
	v.Type("h")
	v.awaitPicture("a surface that is cut off", v.render(flags+" --size 1280x720"))
}

func TestWithNoWebGL2APageShowsAStillAndSaysWhy(t *testing.T) {
	v := newVisitor(t, "disable-webgl2")
	v.run("render -o page.html bowl")
	v.Go(v.address("page.html"))
	v.Await("the reason", func() bool { return strings.Contains(v.Evaluate("message.innerText"), "needs WebGL 2") })
	squares, _ := squaresOf(v.Screenshot(), v.render("bowl --size 1280x720"))
	for _, s := range squares {
		if underReason := s.corner.Y > 620; s.gap > mostSquareGap && !underReason {
			t.Fatalf("the still differs from the picture by %d at %v", s.gap, s.corner)
		}
	}
}

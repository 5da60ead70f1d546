package endtoend_test

import (
	"cmp"
	"image"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"errorscape/assets"
	"errorscape/internal/files/bundle"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

const mostPageBytes = 8_000_000

func TestAPageTeachesAsTheWindowDoesAndAReloadLosesNothing(t *testing.T) {
	v := newVisitor(t)
	v.countFrames()
	v.open("--step 20")
	if size := len(v.read("page.html")); size >= mostPageBytes {
		t.Errorf("the page has %d bytes", size)
	}
	v.Hover(image.Pt(400, 300))
	v.awaitRest("window")
	if hash := v.Evaluate("location.hash"); hash != "" {
		t.Errorf("with nothing done, the address has %s", hash)
	}
	opening := fixture.Scene(t, "1-1-1")

	v.Click(image.Pt(480, 300), 2)
	v.awaitScene("a fourth path", func(s loaded.Scene) bool { return len(s.Paths) == 4 })
	v.Drag(image.Pt(100, 540), image.Pt(180, 540))
	v.awaitScene("an orbit", turnedFrom(opening))
	v.Type(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	v.awaitScene("the lesson's third step", func(s loaded.Scene) bool { return s.Lesson.Step == 3 })
	v.Evaluate("(keys.select(), document.execCommand('delete'))") // as Ctrl+Backspace does, which is no command
	v.Control("z")
	v.awaitScene("undoing", func(s loaded.Scene) bool { return len(s.Paths) == 3 })

	const formula = "sin(x) + y^2/10"
	v.Type("z" + formula + kb.Enter)
	typed := v.awaitScene("the formula", func(s loaded.Scene) bool { return s.Surface.Formula == formula })
	v.choose("open bowl")
	v.awaitScene("another scene", func(s loaded.Scene) bool { return s.Title == fixture.Scene(t, "bowl").Title })
	v.Type("n")
	v.awaitScene("the dark theme", func(s loaded.Scene) bool { return s.Picture.Theme == "dark" })

	v.Reload()
	v.awaitPlayer()
	v.Control("s")
	v.download("link.toml", "saved.toml")
	if saved := v.read("saved.toml"); !strings.Contains(saved, "dark") || !strings.Contains(saved, "Bowl") {
		t.Errorf("after a reload the scene is:\n%s", saved)
	}
	v.choose("edits from before the reload")
	v.awaitScene("the formula again", func(s loaded.Scene) bool { return s.Surface.Formula == typed.Surface.Formula })
}

func TestAPageFliesRidesAndPresents(t *testing.T) {
	v := newVisitor(t)
	v.open("--step 20")
	v.Scroll(image.Pt(400, 400), -2000)
	v.awaitScene("a close view", func(s loaded.Scene) bool { return s.Camera.Zoom > 3 })
	v.Type("F")
	v.awaitScene("a ride", func(s loaded.Scene) bool { return s.Camera.Follow })
	v.Type(kb.F5 + kb.ArrowRight)
	stop := fixture.Scene(t, "1-1-1").Tour[1]
	v.awaitScene("the tour's second stop", func(s loaded.Scene) bool {
		return sameCamera(s, fixture.Scene(t, "1-1-1").At(stop))
	})
}

// sameNumbers compares two tables cell by cell, relatively where the numbers are large.
func sameNumbers(t *testing.T, what, got, want string, tolerance float64) {
	t.Helper()
	cellsOf := func(table string) []string { return strings.Split(strings.ReplaceAll(table, "\n", ","), ",") }
	gotCells, wantCells := cellsOf(got), cellsOf(want)
	if len(gotCells) != len(wantCells) || len(wantCells) < 50 {
		t.Fatalf("%s: %d cells, and %d on the desktop", what, len(gotCells), len(wantCells))
	}
	worst := 0.0
	for i, cell := range wantCells {
		if gotCells[i] == cell {
			continue
		}
		a, errA := strconv.ParseFloat(gotCells[i], 64)
		b, errB := strconv.ParseFloat(cell, 64)
		if errA != nil || errB != nil {
			t.Fatalf("%s: %q, and %q on the desktop", what, gotCells[i], cell)
		}
		worst = max(worst, math.Abs(a-b)/max(math.Abs(b), 1))
	}
	t.Logf("%s differ by %.2g", what, worst)
	if !(worst <= tolerance) {
		t.Errorf("%s differ by more than %g", what, tolerance)
	}
}

func TestEachBuiltInHasTheDesktopsPictureAndNumbersInAPage(t *testing.T) {
	v := newVisitor(t)
	v.open("bowl --step 0")
	v.Type("h")
	for _, name := range assets.SceneNames() {
		s := fixture.Scene(t, name)
		s.Picture.Panel = cmp.Or(s.Picture.Panel, scene.PanelNone)
		s.Picture.Step = new(float64(s.Training.Steps))
		v.follow(s)
		want := v.render(name + " --size 1280x720 --step " + strconv.Itoa(s.Training.Steps))
		v.awaitPicture(name, want)

		v.choose("steps as CSV")
		v.download("errorscape-*.csv", "paths.csv")
		sameNumbers(t, name+"'s paths", v.read("paths.csv"), v.run("descend "+name), 1e-9)

		v.choose("heights as CSV")
		v.download("errorscape-*.csv", "heights.csv")
		v.run("grid -o desktop.csv --backend cpu still.png") // which has the last step, where a surface moves
		tolerance := 1e-9
		if s.Model.Data != "" { // whose heights are float32 on the desktop too
			tolerance = 1e-5
		}
		sameNumbers(t, name+"'s heights", v.read("heights.csv"), v.read("desktop.csv"), tolerance)
	}
}

func TestPanelsAndOtherLooksMatchTheDesktopsInAPage(t *testing.T) {
	v := newVisitor(t)
	v.open("bowl --step 0")
	v.Type("h")
	for name, flags := range referencePictures() {
		if name == flags {
			continue
		}
		want := v.render(flags + " --size 1280x720" + stepOf(flags))
		v.Drop(filepath.Join(v.folder, "still.png"))
		v.awaitPicture(name, want)
	}
	const several = "and or xor --step 50 --size 1280x720"
	want := v.render(several)
	v.Drop(filepath.Join(v.folder, "still.png"))
	v.awaitPicture("three plots", want)
}

// stepOf keeps a window from playing.
func stepOf(flags string) string {
	if strings.Contains(flags, "-step ") {
		return ""
	}
	return " --step 30"
}

func TestAPagesPictureOpensOnTheDesktop(t *testing.T) {
	v := newVisitor(t)
	v.open("himmelblau --step 12 --theme dark")
	v.Drag(image.Pt(100, 540), image.Pt(160, 540))
	v.awaitScene("an orbit", func(loaded.Scene) bool { return true })
	v.Type("p")
	v.download("errorscape-*.png", "saved.png")
	saved := v.picture("saved.png")
	worst, at, mean := compareSquares(v.render("saved.png"), saved)
	if saved.Bounds().Dx() != 1920 || worst > mostSquareGap || mean > mostMeanGap {
		t.Errorf("at %v the desktop's differs by %d at %v, and by %.2f on average", saved.Bounds(), worst, at, mean)
	}
}

func TestUsersTextStaysTextInAPage(t *testing.T) {
	const title = `</script></title><script>document.title="hit"</script><img src=x> {{.Bundle}} &amp; "مرحبا"`
	v := newVisitor(t)
	flags := "bowl --step 3 --panel none --title '" + title + "' --caption '</pre><!--'"
	v.open(flags)
	if got := v.Evaluate("document.title"); got != title {
		t.Errorf("the page's title is %q", got)
	}
	if count := v.Evaluate("document.querySelectorAll('script, img').length"); count != "2" {
		t.Errorf("the page has %s scripts and images", count)
	}
	v.Type("h")
	v.awaitPicture("the title", v.render(flags+" --size 1280x720"))
	v.awaitScene("the title", func(s loaded.Scene) bool { return s.Title == title })
}

func TestAPageCopiesALinkAndPastesAFormula(t *testing.T) {
	v := newVisitor(t)
	v.Inject("navigator.clipboard.writeText = async text => window.copied = text")
	v.open("bowl --step 3")
	v.Type("z")
	v.Evaluate(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", "x^4 − y");
		keys.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
	})()`)
	v.Type(kb.Enter)
	v.choose("copy a link")
	v.Await("a link", func() bool { return v.Evaluate("window.copied") != "undefined" })
	address, fragment, _ := strings.Cut(v.Evaluate("copied"), "#")
	text, err := bundle.ReadLink("#" + fragment)
	if address != v.address("page.html") || !strings.Contains(string(text), "x^4") {
		t.Errorf("the link leads to %s, with the error %v, and:\n%s", address, err, text)
	}
}

func TestAPagesPolicyForbidsRequests(t *testing.T) {
	sh := newShell(t)
	sh.run("render bowl -o page.html")
	head, _, _ := strings.Cut(sh.read("page.html"), "<title>")
	const policy = `content="default-src 'none'; script-src 'sha256-`
	if !strings.Contains(head, policy) || strings.Contains(head, "connect-src") {
		t.Errorf("the page begins:\n%s", head)
	}
	for _, holder := range []string{"Go Authors", "Bitstream", "SIL OPEN FONT", "Pelletier", "errorscape/LICENSE"} {
		if !strings.Contains(sh.read("page.html"), holder) {
			t.Errorf("the page lacks the licence of %s", holder)
		}
	}
	sh.refuses("render -o page.html --orbit", 2, "--orbit")
	sh.refuses("render -o page-%d.html --each lesson", 2, "--each")
	sh.refuses("render -o page.html --embed none", 2, "--embed")
}

func TestADamagedLinkLeavesThePagesOwnScene(t *testing.T) {
	v := newVisitor(t)
	v.run("render -o page.html rosenbrock --step 5")
	link := bundle.Link([]byte("format = 1\n[surface]\nformula = 'x y'\n"))
	v.Go(v.address("page.html") + link[:len(link)-9])
	v.awaitPlayer()
	v.Type("n")
	s := v.awaitScene("a scene", func(loaded.Scene) bool { return true })
	if s.Title != fixture.Scene(t, "rosenbrock").Title {
		t.Errorf("the page shows %q", s.Title)
	}
}

func TestAModelsPageHasItsPictureAndNoFileOfItsOwn(t *testing.T) {
	v := newVisitor(t)
	v.write("patients.csv", "dose,weight,outcome\n"+strings.Repeat("0.123456,7,a\n3,1.654321,b\n2,5,a\n4,2,b\n", 5))
	v.open("--data patients.csv --hidden 3 --steps 40 --step 40 --title Trial --panel function")
	still := v.Evaluate("still.src")
	v.open("--data patients.csv --hidden 3 --steps 40 --step 40 --title Trial --panel descent")
	if v.Evaluate("still.src") != still {
		t.Error("the still has the function panel, which shows the data")
	}
	_, packed, _ := strings.Cut(v.read("page.html"), `id="bundle" hidden>`)
	packed, _, _ = strings.Cut(packed, "<")
	held, err := bundle.Unpack(packed)
	if err != nil || len(held.Grids) != 1 || slices.ContainsFunc([]string{"patients", "dose", "[model]"},
		func(word string) bool { return strings.Contains(string(held.Scene), word) }) {
		t.Fatalf("the page holds %d grids, with the error %v, and:\n%s", len(held.Grids), err, held.Scene)
	}

	_, said, _ := v.try("render -o other.html --data patients.csv --panel function")
	if !strings.Contains(said, "lacks the function panel") {
		t.Errorf("the panel is left out with no word: %s", said)
	}

	v.Type("p")
	v.download("errorscape-*.png", "saved.png")
	for name := range held.Grids {
		v.download(name, name)
	}
	worst, at, mean := compareSquares(v.render("saved.png"), v.picture("saved.png"))
	if worst > mostSquareGap || mean > mostMeanGap {
		t.Errorf("the desktop's picture differs by %d at %v, and by %.2f on average", worst, at, mean)
	}
}

func TestAPageOfModelsOrOfALargePictureIsUnderEightMegabytes(t *testing.T) {
	sh := newShell(t).withModels()
	const digits = "data = 'digits/data.csv'\nweights = ['digits/model.safetensors']\nactivation = 'relu'\n"
	const iris = "data = 'iris/data.csv'\nweights = ['iris/model.safetensors']\nactivation = 'tanh'\n"
	sh.write("two.toml", "format = 1\n[model]\n"+digits+"[[beside]]\n[beside.model]\n"+iris)
	for _, source := range []string{digitsModel, "two.toml", "rosenbrock --size 3840x2160"} {
		sh.run("render -o page.html " + source)
		size := len(sh.read("page.html"))
		t.Logf("%s: %d bytes", source, size)
		if size >= mostPageBytes {
			t.Errorf("the page of %s has %d bytes", source, size)
		}
	}
}

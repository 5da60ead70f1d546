package scenarios_test

import (
	"image"
	"testing"

	"errorscape/internal/draw/theme"
	"errorscape/internal/tests/reference"
)

// clickInPanel clicks some words of the panel.
func (w window) clickInPanel(words string) {
	w.t.Helper()
	for _, placed := range w.Picture.Overlay.Texts() {
		if placed.Text == words && w.App.Layout().Panel.Encloses(placed.Bounds) {
			w.clickAt(placed.Bounds.Centre())
			return
		}
	}
	w.t.Fatalf("the panel lacks %q, in %q", words, w.Texts())
}

func TestRacingTuningAndHiding(t *testing.T) {
	const race = "--panel descent --steps 2 --optimizer all "
	newUser(t).open("--steps 2", func(w window) {
		w.keys("x")
		w.shows("X", race)
		w.keys("c")
		w.click("all paths", "rate")
		w.keys("0 . 3 enter")
		w.click("start x")
		w.keys("1 tab - 4 enter")
		w.shows("typing a rate for all, and a start", race+"--lr 0.3 --start 1,-4")
		w.changes("sliding the rate", w.panelArea(), 3000, func() { w.slide("rate/slider", true) })
		w.letGo()
		w.shows("the slider", race+"--lr 100 --start 1,-4")

		w.keys("ctrl+z ctrl+z ctrl+z ctrl+z")
		w.clickInPanel("Nesterov")
		w.keys("delete delete delete delete delete up")
		w.shows("undo, and removing five", "--panel descent --steps 2 --start -2,6 --optimizer gd --optimizer momentum")
		for _, shown := range []bool{false, true} {
			w.keys("i")
			if w.hasColour(w.plotArea(), theme.Path(0)) != shown {
				t.Errorf("after I the first path shows: %t", !shown)
			}
		}
	})
}

func TestTypingAFormula(t *testing.T) {
	const typed = "--panel descent --steps 2 --formula a*sin(x)+y^2/9 "
	newUser(t).open("--steps 2", func(w window) {
		w.keys("z s")
		w.keys("backspace")
		w.Type("a*sin(x)+y^2/9")
		w.Rest()
		box := pixelsOf(w.Control("formula").Area)
		errorLine := box.Add(image.Pt(0, box.Dy()+3))
		good, complained := w.screen(), w.hasColour(errorLine, theme.New(false).Negative)
		w.Type("*(")
		w.Rest()
		w.looksLike("a wrong text", good)
		if complained || !w.hasColour(errorLine, theme.New(false).Negative) {
			t.Error("only a wrong text should show an error")
		}
		w.keys("backspace backspace enter")
		w.shows("typing", typed+"--set a=1")
		w.keys("ctrl+z")
		w.shows("one undo", "--steps 2")
		w.keys("ctrl+shift+z")
		w.click("x range, low end")
		w.keys("- 9 enter")
		w.keys("j g k t")
		const view = " --x -9:10 --scale log --field --basins --view top"
		w.shows("a range and four keys", typed+"--set a=1"+view)
		w.slide("parameter a/slider", true)
		w.letGo()
		w.keys("z x escape")
		w.shows("the parameter's slider, and a formula cancelled", typed+"--set a=5 --lr 0.5"+view)
	})
}

// Each beginning of this text is parsed as it is typed, and most of those are wrong.
func TestTypingAFormulaInOtherVariables(t *testing.T) {
	newUser(t).open("--steps 2", func(w window) {
		w.keys("z")
		for _, char := range `J(\theta_0,\theta_1)=\frac12\theta_0^2+a\sin\theta_1` {
			w.Type(string(char))
		}
		w.keys("enter")
		w.shows("typing TeX", "--panel descent --steps 2 --formula 1/2*theta[0]**2+a*sin(theta[1]) --set a=1")
	})
}

func TestChoosingAStoredGridsMetricAndScale(t *testing.T) {
	u := newUser(t)
	reference.CopyCases(t, "grids", u.folder)
	u.open("metrics.csv", func(w window) {
		w.says("")
		w.keys("z escape")
		w.click("metric")
		w.keys("down enter")
		w.shows("choosing a metric", "metrics.csv --panel none --height acc")
		w.keys("j")
		w.shows("J", "metrics.csv --panel none --height acc --scale log")
		w.keys("ctrl+z ctrl+z")
		w.shows("undoing both", "metrics.csv --panel none")
	})
}

func TestAScreenshotHasTheExtraFont(t *testing.T) {
	const flags = "--title 誤差曲面 --steps 0 --font /usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"
	newUser(t).open(flags, func(w window) { w.shows("--font", flags) })
}

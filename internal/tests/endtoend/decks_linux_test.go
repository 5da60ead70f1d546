package endtoend_test

import (
	"path/filepath"
	"strings"
	"testing"

	"errorscape/internal/tests/fixture"
)

func TestAVectorFigureOpensAgainAndIsAlwaysTheSame(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const title = `a<b & (c)) \ ]]>`
	const figure = "render bowl --size 480x270 --view 30,40 --title '" + title + "' -o "
	s.run(figure + "own.png")
	for _, name := range []string{"a.pdf", "a.svg"} {
		s.run(figure + name)
		s.run(figure + "second-" + name)
		if s.read(name) != s.read("second-"+name) || strings.Contains(s.read(name), s.folder) {
			t.Errorf("%s differs from run to run, or names its folder", name)
		}
		s.run("render " + name + " -o again.png")
		if !samePixels(s.picture("again.png"), s.picture("own.png")) {
			t.Errorf("%s opens as another picture", name)
		}
		s.run("render bowl --size 480x270 --embed none -o bare-" + name)
		s.refuses("render bare-"+name+" -o again.png", 2, "--embed none")
	}
	if text := fixture.Viewer(t, "pdftotext", filepath.Join(s.folder, "a.pdf"), "-"); !strings.Contains(text, title) {
		t.Errorf("the title is not in\n%s", text)
	}
}

func TestEachMakesAPDFsPages(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const slides = "render bowl --size 640x360 --each 0,3,7 -o "
	for _, name := range []string{"deck.pdf", "page-%d.pdf", "page-%d.svg"} {
		s.run(slides + name)
	}
	textOf := func(name string) string { return fixture.Viewer(t, "pdftotext", filepath.Join(s.folder, name), "-") }
	deck := textOf("deck.pdf")
	if deck != textOf("page-0.pdf")+textOf("page-1.pdf")+textOf("page-2.pdf") || strings.Count(deck, "\f") != 3 {
		t.Errorf("the deck is not its three pages:\n%s", deck)
	}
	if !strings.Contains(textOf("page-2.pdf"), "step 7") || !strings.Contains(s.read("page-2.svg"), "step 7") {
		t.Error("the last page is not of step 7")
	}
	s.refuses(slides+"deck.svg", 2, "number them")
	s.refuses("render --orbit -o deck.pdf", 2, "is for a movie")
	s.refuses(slides+"deck.pdf --step 2", 2, "--step")

	s.run("render --size 320x180 --each tour --embed all -o tour.pdf")
	s.run("render tour.pdf --each tour -o again.pdf")
	if textOf("again.pdf") != textOf("tour.pdf") {
		t.Error("a deck with its whole scene does not give its tour again")
	}
}

func TestTheRoughestBuiltInsPDFIsUnderAMegabyte(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run("render rastrigin -o rough.pdf")
	if size := len(s.read("rough.pdf")); size >= 1_000_000 {
		t.Errorf("it has %d bytes", size)
	}
}

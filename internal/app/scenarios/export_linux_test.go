package scenarios_test

import (
	"path/filepath"
	"strings"
	"testing"

	"errorscape/internal/export"
)

// exports clicks Export, and returns the name of the file, or of the first of several.
func (w window) exports() string {
	w.t.Helper()
	w.click("export")
	first, _, _ := strings.Cut(w.says("Saved "+w.folder+"/"), " to ")
	return first
}

// exportsAs checks that Export saves the very bytes that a command does.
func (w window) exportsAs(command string) {
	w.t.Helper()
	got := w.exports()
	want := filepath.Join(w.t.TempDir(), "want"+filepath.Ext(got))
	w.run(command + " -o " + want)
	if w.read(got) != w.read(want) {
		w.t.Errorf("%s differs from that of %s", got, command)
	}
}

// exportsEachFormatAs is exportsAs for every format of a subject.
func (w window) exportsEachFormatAs(subject export.Subject, command string, skip func(export.Format) bool) {
	w.t.Helper()
	w.click("kind/" + strings.ToLower(subject.Kind().Name))
	if subject.Name != subject.Kind().Name {
		w.click("subject/" + strings.ToLower(subject.Name))
	}
	for _, format := range subject.Formats() {
		if skip == nil || !skip(format) {
			w.click("format/" + strings.ToLower(format.Name))
			w.exportsAs(command)
		}
	}
}

func TestTablesFromTheWindowAreTheCommandLines(t *testing.T) {
	u := newUser(t)
	u.run("grid himmelblau --grid 9 -o stored.npz")
	for _, source := range []string{
		"bowl", "1-1-1 --grid 33", "stored.npz", "--formula x^4-x", "bowl --grid 17 --backend fragment",
		"xor --grid 17 --step 30", "iris --steps 5 --grid 9",
	} {
		u.open(source, func(w window) {
			w.ignoreMessages()
			w.keys("ctrl+e")
			w.exportsEachFormatAs(export.Heights(), "grid "+source, nil)
		})
	}
	u.open("bowl --steps 5", func(w window) {
		w.keys("delete ctrl+e")
		w.exportsEachFormatAs(export.Steps(), "descend "+w.saves("ctrl+s"), nil)
	})
	u.open("bowl saddle --steps 5 --plot 2", func(w window) {
		w.keys("ctrl+e")
		w.exportsEachFormatAs(export.Steps(), "descend saddle --steps 5", nil)
	})
}

func TestHandoutsFromTheWindowAreTheCommandLines(t *testing.T) {
	u := newUser(t)
	u.open("4-2-1 --lesson-cycle 3", func(w window) {
		const command = "cycle 4-2-1 --lesson-cycle 3"
		w.keys("ctrl+e")
		w.exportsEachFormatAs(export.Handout(), command, nil)
		w.click("format/text", "questions")
		w.Enter("digits", "3")
		unrounded := func(f export.Format) bool { return f.RawNumbers }
		w.exportsEachFormatAs(export.Handout(), command+" --hold-back --digits 3", unrounded)
		w.click("format/pdf", "paper/letter")
		w.exportsAs(command + " --hold-back --digits 3 --paper letter")
		w.click("format/json")
		w.exportsAs(command)
	})
	// The handout is of the lesson on show, which is another network's beside 1-1-1, or follows the selected path.
	u.open("1-1-1 --panel cycle", func(w window) {
		w.keys("ctrl+e")
		w.click("kind/handout")
		w.exportsAs("cycle 4-2-1")
	})
	u.open("xor --start 1,2 --start 3,-1 --path 2 --lesson-cycle 2", func(w window) {
		w.keys("ctrl+e")
		w.click("kind/handout")
		w.exportsAs("cycle xor --start 3,-1 --lesson-cycle 2")
	})
}

func TestPicturesFromTheWindowAreTheCommandLines(t *testing.T) {
	newUser(t).open("bowl --steps 5 --step 3 --panel none", func(w window) {
		w.keys("ctrl+e")
		w.Enter("typed size", "480 × 360")
		w.exportsEachFormatAs(export.Still(), "render "+w.saves("ctrl+s")+" --size 480x360", nil)

		w.click("size", "menu/3.25 × 2.5 in")
		w.Enter("dpi", "150")
		w.Enter("font-size", "7")
		const flags = "bowl --steps 5 --step 3 --panel none --size 3.25x2.5in --dpi 150 --font-size 7"
		w.click("format/png")
		w.wantSame("a column", w.picture(w.exports()), w.render(flags))
		w.exportsEachFormatAs(export.Still(), "render "+w.saves("ctrl+s"), nil)
	})
}

func TestADeckFromTheWindowIsTheCommandLines(t *testing.T) {
	newUser(t).open("1-1-1 --steps 5 --step 3 --grid 33 --panel derivation", func(w window) {
		w.keys("ctrl+e")
		w.Enter("typed size", "640x360")
		w.click("kind/slides", "format/pdf")
		scene := w.saves("ctrl+s")
		for _, each := range []string{"lesson", "tour"} {
			w.click("subject/" + each + " slides")
			w.exportsAs("render " + scene + " --size 640x360 --each " + each)
		}
	})
}

package endtoend_test

import (
	"strings"
	"testing"
)

// X's key codes for some positions, named as on a US keyboard.
const (
	placeQ, placeW, placeE = "24", "25", "26"
	placeA, placeS, placeD = "38", "39", "40"
	placeZ, rightAlt       = "52", "108"
	placeN, placeP         = "57", "33"
	controlAndAlt          = "37 64"
)

func (w window) setLayout(layout string) {
	w.t.Helper()
	w.xdotool("key shift") // the first key from xdotool would bring back its own keyboard's layout
	w.xProgram("setxkbmap", layout)
}

// wantFormula sends input that ends in a screenshot.
func (w window) wantFormula(input, want string) {
	w.t.Helper()
	if got := w.sceneIn(w.saves(input)).Surface.Formula; got != want {
		w.t.Errorf("the formula is %q, want %q", got, want)
	}
}

func TestKeysFlyByTheirPositionAndDoNothingElse(t *testing.T) {
	t.Parallel()
	w := newDesktop(t).open(smallStill)
	w.xdotool("key h")
	opening := w.render(smallStill)
	w.becomes("the opening view", opening)
	for _, layout := range []string{"fr", "dvorak"} {
		w.setLayout(layout)
		for _, place := range []string{placeW, placeA, placeS, placeD, placeQ, placeE} {
			w.changes("flight with key "+place+" of "+layout, "keydown "+place, 2000)
			w.xdotool("keyup " + place)
			// A key that is let go flies for one more frame, and so may outlast the first R.
			w.waitFor("the opening view", func() bool {
				w.xdotool("key r")
				return w.looksLike(opening)
			})
		}
	}

	// Dvorak's W and D stand for the comma and the period.
	if step := *w.sceneIn(w.saves("key d d d w p")).Picture.Step; step != 11 {
		t.Errorf("the step is %v", step)
	}
	w.setLayout("fr")
	w.wantFormula("key w x asterisk y Return p", "x*y")
	w.wantFormula("key ctrl+z p", "")
	w.quit()
}

func TestTheFormulaKeyWorksWithNoLatinLetters(t *testing.T) {
	t.Parallel()
	w := newDesktop(t).open(smallStill)
	w.setLayout("ru")
	w.wantFormula("key "+placeZ+" 7 Return "+placeP, "7")
	w.setLayout("us")
	w.quit()
}

func TestAltGrTypesAndFiresNoShortcut(t *testing.T) {
	t.Parallel()
	w := newDesktop(t).open(smallStill)
	w.setLayout("de")
	// X11 has a modifier of its own for AltGr, and Windows reports Ctrl and Alt.
	letters := strings.Join([]string{placeQ, placeW, placeE, placeS, placeN, placeP}, " ")
	for _, held := range []string{rightAlt, controlAndAlt} {
		w.xdotool("keydown " + held + " key " + letters + " keyup " + held)
	}
	w.shows("letters with AltGr", "--step 9 --panel cycle")

	w.xdotool("key y Return a keydown " + rightAlt + " key " + placeQ + " " + placeE + " keyup " + rightAlt)
	// With Ctrl alone, these would quit, save, select all and undo.
	w.xdotool("keydown " + controlAndAlt + " key q s a z keyup " + controlAndAlt)
	if saved := w.read(w.saves("key b Return ctrl+s")); !strings.Contains(saved, "a@€b") {
		t.Errorf("the caption is not in:\n%s", saved)
	}
	w.quit()
}

package endtoend_test

import (
	"os/exec"
	"strings"
	"testing"

	"errorscape/internal/tests/fixture"
)

// X's key codes for some places, named as on a US keyboard.
const (
	placeQ, placeW, placeE = "24", "25", "26"
	placeA, placeS, placeD = "38", "39", "40"
	placeZ, rightAlt       = "52", "108"
	placeN, placeP         = "57", "33"
	controlAndAlt          = "37 64"
)

// xProgram runs one of X's programs.
func (d desktop) xProgram(program string, args ...string) string {
	d.t.Helper()
	cmd := exec.CommandContext(d.t.Context(), program, args...)
	cmd.Env = d.env
	output, err := cmd.CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %q: %v: %s", program, args, err, output)
	}
	return string(output)
}

func (a app) setLayout(layout string) {
	a.t.Helper()
	a.xdotool("key shift") // the first key from xdotool would bring back its own keyboard's layout
	a.xProgram("setxkbmap", layout)
}

func (a app) wantFormula(want string) {
	a.t.Helper()
	if got := a.sceneIn(a.saves("key p")).Surface.Formula; got != want {
		a.t.Errorf("the formula is %q, want %q", got, want)
	}
}

func TestKeysFlyByTheirPlaceAndDoNothingElse(t *testing.T) {
	a := newDesktop(t).open("--step 9 --size 640x360")
	opening := a.rest()
	for _, layout := range []string{"fr", "dvorak"} {
		a.setLayout(layout)
		for _, place := range []string{placeW, placeA, placeS, placeD, placeQ, placeE} {
			a.changes(layout+" "+place, "keydown "+place+" sleep 0.2 keyup "+place, opening.Rect, 2000)
			if changed := fixture.Changed(opening, a.do("key r"), opening.Rect); changed > 0 {
				t.Fatalf("%s: after key %s and R, %d pixels are not as they opened", layout, place, changed)
			}
		}
	}

	// Dvorak's W and D stand for the comma and the period.
	a.do("key d d d w")
	if step := *a.sceneIn(a.saves("key p")).Picture.Step; step != 11 {
		t.Errorf("the step is %v", step)
	}
	a.setLayout("fr")
	a.do("key w x asterisk y Return")
	a.wantFormula("x*y")
	a.do("key ctrl+z")
	a.wantFormula("")
	a.quit()
}

func TestTheFormulaKeyWorksWithNoLatinLetters(t *testing.T) {
	a := newDesktop(t).open("--step 9 --size 640x360")
	a.setLayout("ru")
	a.do("key " + placeZ + " 7 Return")
	a.setLayout("us")
	a.wantFormula("7")
	a.quit()
}

func TestAltGrTypesAndFiresNoShortcut(t *testing.T) {
	a := newDesktop(t).open("--step 9 --size 640x360")
	a.setLayout("de")
	opening := a.rest()
	// X11 has a modifier of its own for AltGr, and Windows reports Ctrl and Alt.
	letters := strings.Join([]string{placeQ, placeW, placeE, placeS, placeN, placeP}, " ")
	for _, held := range []string{rightAlt, controlAndAlt} {
		after := a.do("keydown " + held + " key " + letters + " keyup " + held)
		if changed := fixture.Changed(opening, after, opening.Rect); changed > 0 {
			t.Fatalf("letters with the keys %s held changed %d pixels", held, changed)
		}
	}

	a.do("key y Return")
	a.do("key a keydown " + rightAlt + " key " + placeQ + " " + placeE + " keyup " + rightAlt)
	// With Ctrl alone, these would quit, save, select all and undo.
	a.do("keydown " + controlAndAlt + " key q s a z keyup " + controlAndAlt)
	a.do("key b Return")
	if saved := a.read(a.saves("key ctrl+s")); !strings.Contains(saved, "a@€b") {
		t.Errorf("the caption is not in:\n%s", saved)
	}
	a.quit()
}

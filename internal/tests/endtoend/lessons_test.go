package endtoend_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestALessonsAdditionsReopenFromAPNG(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for _, flags := range []string{
		"vanishing --unit a3 --lesson-step 1", "1-1-1 --chain w2 --unit a2 --path 2 --lesson-cycle 4",
		"1-1-1 --unit a1[2] --gradient-bars",
		"xor --batch 1 --shuffle=false --optimizer momentum --lesson-cycle 7 --lesson-step 18 --hide paths",
	} {
		s.run("render -o a.png --size 480x270 " + flags)
		s.rendersAgain("a.png")
	}
	s.run("render -o a.png --size 480x270 vanishing --panel descent")
	if text := s.textIn("a.png"); strings.Contains(text, "chain") || strings.Contains(text, "bars") {
		t.Errorf("a picture with no lesson holds\n%s", text)
	}
}

func TestEachStopOfATourHasItsOwnChain(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.write("tour.toml", s.run("new 2-2-1")+`
[[tour]]
chain = "W1[1,2]"
[[tour]]
chain = "b2"
unit = "a2"
lesson_step = 1
[[tour]]
lesson_step = 9
gradient_bars = true
`)
	const picture = "render tour.toml --panel-only --size 480x270 "
	s.run(picture + "--panel cycle --each tour -o stop%d.png")
	for i, flags := range []string{
		"--chain W1[1,2]", "--chain b2 --unit a2 --lesson-step 1", "--lesson-step 9 --gradient-bars",
	} {
		s.run(picture + "-o a.png " + flags)
		if !samePixels(s.picture(fmt.Sprintf("stop%d.png", i+1)), s.picture("a.png")) {
			t.Errorf("stop %d is not the picture of %s", i+1, flags)
		}
	}
}

func TestWhatALessonCannotShowIsRefused(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const still = "render -o a.png "
	for line, reason := range map[string]string{
		still + "xor --chain W3[1,1]":               "has no parameter W3[1,1]",
		still + "xor --unit a1[3]":                  "they run from a1[1] to a2[1]",
		still + "xor --unit Both":                   "is no unit's name",
		still + "bowl --chain w1":                   "a lesson needs",
		still + "bowl --gradient-bars":              "is for a lesson",
		still + "xor --unit a2 --panel descent":     "add --panel cycle",
		still + "--chain w1 --panel derivation":     "use --panel cycle",
		still + "vanishing --lesson-step 9":         "--chain none gives the whole cycle",
		"cycle xor --batch 1":                       "--shuffle=false",
		"cycle xor --batch 3 --shuffle=false":       "batches of unequal size",
		"cycle xor --schedule cosine":               "cannot follow a schedule",
		"cycle and --panel derivation --batch 1":    "a derivation is plain",
		"cycle xor --optimizer momentum --noise 1":  "cannot follow noise",
		"cycle xor --optimizer nesterov --cycles 2": "cannot follow the optimizer Nesterov",
	} {
		s.refuses(line, 2, reason)
	}
}

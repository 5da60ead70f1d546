package endtoend_test

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/files/scenepng"
	"errorscape/internal/scene"
	"errorscape/internal/tests/reference"
)

// textIn is the scene in a PNG, as it is written there.
func (s shell) textIn(name string) string {
	s.t.Helper()
	packed, err := scenepng.Find(bufio.NewReader(strings.NewReader(s.read(name))))
	if err != nil {
		s.t.Fatal(err)
	}
	text, err := io.ReadAll(packed)
	if err != nil {
		s.t.Fatal(err)
	}
	return string(text)
}

func TestEmbedDecidesWhatAPNGHoldsAndNotItsPixels(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	reference.CopyCases(t, "scenes", s.folder)
	for _, embed := range []string{"", "all", "none"} {
		flags := "render private.toml --hide title,notes --size 480x270 -o p" + embed + ".png"
		if embed != "" {
			flags += " --embed " + embed
		}
		s.run(flags)
		if !samePixels(s.picture("p"+embed+".png"), s.picture("p.png")) {
			t.Errorf("--embed %s changes the picture", embed)
		}
	}
	s.rendersAgain("p.png")
	s.rendersAgain("pall.png")
	s.run("render pall.png -o pall.png --theme dark")
	for _, private := range []string{"private remark", "Exam answer", "[7.0, 7.0]", "hidden"} {
		shown, all, derived := s.textIn("p.png"), s.textIn("pall.png"), s.textIn("still.png")
		if strings.Contains(shown+derived, private) || !strings.Contains(all, private) {
			t.Errorf("%q belongs only in the second of\n%s\n%s\n%s", private, shown, all, derived)
		}
	}
	s.refuses("render pnone.png -o again.png", 2, "--embed none")
	s.refuses("render --embed all -o a.gif", 2, "is for a PNG")
}

// Each text that starts with Secret, and each number with the digits 777, is private where it is not on show.
const (
	secretWords = `format = 1
title = "SecretTitle"
description = "SecretDescription"
tour = [{ caption = "SecretStop", labels = [{ text = "SecretFlag", at = [0, 0] }] }]
picture.labels = [{ text = "SecretOutside", at = [7770, 0] }, { text = "SecretLabel", at = [0.5, 0.5] }]
surface.x.label = "SecretX"
surface.z.label = "SecretZ"
training.steps = 12
training.rates = { adagrad = 0.0777 }
`
	secretNetwork = `notation = { rate = "Secretr", sum = "Secrets", weight = "Secretw", loss = "Secretl" }
lesson = { loss_name = "SecretLoss", hold_back = true }
[network]
inputs = ["SecretA", "SecretB"]
outcomes = ["SecretNo", "SecretYes"]
pattern = [{ input = [1, 0.5], target = [1] }, { input = [-1, 2], target = [0] }]
layer = [
  { weights = [[0.3, 1], [1, -1]], activation = "tanh", units = ["SecretOne", "SecretTwo"] },
  { weights = [[1, -0.5]], activation = "sigmoid" },
]
`
	secretModel = `model = { data = "iris", hidden = [3], activation = "tanh" }` + "\n"
)

// secretState is a random scene, the flags for a picture of it, and what that picture does not show.
func secretState(random *rand.Rand) (text, flags string, private []string) {
	kinds := []string{`surface.formula = "x^2 + 3y^2 + sin(2x)"` + "\n", secretNetwork, secretNetwork, secretModel}
	kind := kinds[random.IntN(len(kinds))]
	panels := []string{"none", "none", "descent"}
	if kind == secretNetwork {
		panels = append(panels, "cycle", "cycle")
	}
	panel := panels[random.IntN(len(panels))]
	alone := panel != "none" && random.IntN(3) == 0
	hidden := slices.DeleteFunc(scene.Parts(), func(string) bool { return random.IntN(5) < 3 })
	hides := func(parts ...string) bool {
		return alone || !slices.ContainsFunc(parts, func(part string) bool { return !slices.Contains(hidden, part) })
	}
	text = secretWords + fmt.Sprintf("picture.hide = [%s]\n", strings.Join(quoted(hidden), ", "))
	open := 1 + random.IntN(3)
	text += fmt.Sprintf("picture.path = %d\npicture.step = %d\n", open, random.IntN(12)) + kind
	for path := 1; path <= 3; path++ {
		text += "[[path]]\n"
		if kind != secretModel || random.IntN(3) == 0 {
			text += fmt.Sprintf("start = [%d%s, 1]\n", 4*path-7, map[bool]string{false: ".777"}[path == open])
		}
		if path != open {
			text += fmt.Sprintf("hidden = true\nrate = 0.%d777\n", random.IntN(3))
		}
	}
	flags = "--panel " + panel + map[bool]string{true: " --panel-only"}[alone]
	private = []string{"SecretDescription", "SecretStop", "SecretFlag", "SecretOutside", "SecretLoss", "hidden = true"}
	private = append(private, "777,", "777\n", "777}")
	for words, unseen := range map[string]bool{
		"SecretTitle": hides("title") && (!alone || panel != "cycle"),
		"SecretLabel": alone,
		"SecretX":     hides("axes", "legend", "notes") && panel != "descent",
		"SecretZ":     hides("axes", "legend", "colourbar", "title") && panel != "descent",
		"Secretr":     hides("notes") && panel == "none",
		"Secretl":     panel == "none",
		"SecretA SecretB SecretNo SecretYes SecretOne SecretTwo Secrets hold_back": panel != "cycle",
	} {
		if unseen {
			private = append(private, strings.Fields(words)...)
		}
	}
	return text, flags, private
}

func quoted(words []string) (all []string) {
	for _, word := range words {
		all = append(all, fmt.Sprintf("%q", word))
	}
	return all
}

func TestAPNGOfAnyStateRendersAgainAndHoldsNothingPrivate(t *testing.T) {
	t.Parallel()
	for seed := range uint64(32) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := newShell(t)
			text, flags, private := secretState(rand.New(rand.NewPCG(seed, 1)))
			s.write("mine.toml", strings.Replace(text, "surface.x", "surface.grid = [33, 33]\nsurface.x", 1))
			s.run("render mine.toml --size 480x270 -o sent.png " + flags)
			s.rendersAgain("sent.png")
			held := s.textIn("sent.png")
			for _, secret := range private {
				if strings.Contains(held, secret) {
					t.Errorf("with %s, the PNG holds %q:\n%s", flags, secret, held)
				}
			}
		})
	}
}

func TestWhatHiddenPathsDecidedStaysInThePicture(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ surface, other, own string }{
		"ranges and heights": {secretNetwork, "start = [-25, 9]", "start = [1, 1]"},
		"a model's plane":    {secretModel, "optimizer = 'rmsprop'\nrate = 0.05", "optimizer = 'gd'"},
	} {
		s := newShell(t)
		for _, hidden := range []bool{true, false} {
			const form = "format = 1\ntraining.steps = 20\npicture.path = 2\n%s" +
				"[[path]]\nhidden = %v\n%s\n[[path]]\n%s\n"
			s.write("mine.toml", fmt.Sprintf(form, c.surface, hidden, c.other, c.own))
			s.run(fmt.Sprintf("render mine.toml --size 480x270 --grid 17 -o %v.png", hidden))
			s.run(fmt.Sprintf("grid %v.png --backend cpu -o %[1]v.csv", hidden))
		}
		s.rendersAgain("true.png")
		if s.read("true.csv") != s.read("false.csv") {
			t.Errorf("%s: hiding a path changes the surface", name)
		}
		if paths := s.sceneIn("true.png").Paths; len(paths) != 1 || paths[0].Number != 2 {
			t.Errorf("%s: the PNG has the paths %+v", name, paths)
		}
	}
}

func TestEachSlideHoldsOnlyItsOwnWords(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run("render --each tour --size 320x180 -o %d.png")
	if held := s.textIn("2.png"); !strings.Contains(held, "saddle: TSS") || strings.Contains(held, "valley") {
		t.Errorf("the second slide holds\n%s", held)
	}
	s.rendersAgain("2.png")
}

func TestAMoviesFramesLeaveOutAHiddenPath(t *testing.T) {
	t.Parallel()
	for _, movie := range []string{"--descent", "--lesson", "--tour", "--orbit --embed all"} {
		s := newShell(t)
		paths := "[[path]]\nstart = [1, 1]\n[[path]]\nstart = [2.777, 1]\nhidden = true\n[[path]]\n"
		s.write("mine.toml", secretWords+secretNetwork+paths)
		s.run("render mine.toml --size 320x180 --grid 17 --seconds 1 --fps 4 -o %d.png " + movie)
		s.rendersAgain("2.png")
		if held := s.textIn("2.png"); strings.Contains(held, "2.777") != strings.HasSuffix(movie, "all") {
			t.Errorf("with %s, a frame holds\n%s", movie, held)
		}
	}
}

func TestABuiltInsWordsGoWithAFlagThatMakesThemUntrue(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run("render --stop 2 --size 320x180 -o true.png")
	for flags, want := range map[string][2]int{
		"--stop 2 --set y1=1": {0, 0}, "true.png --set y1=1": {0, 0}, "--stop 2 --start 9,-9": {1, 1},
		"--stop 6 --start 9,-9": {0, 1}, "--stop 2 --set y1=1 --caption Mine --label saddle@0,0": {1, 1},
	} {
		s.render("--size 320x180 " + flags)
		view := s.sceneIn("still.png").Picture
		if got := [2]int{min(len(view.Caption), 1), len(view.Labels)}; got != want {
			t.Errorf("%s gives %q and %v", flags, view.Caption, view.Labels)
		}
	}
}

package handout_test

import (
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/handout"
	"errorscape/internal/tests/fixture"
)

type writer = func(handout.Handout, io.Writer) error

func questions(t *testing.T, s loaded.Scene, cycles int, format writer) string {
	t.Helper()
	return write(t, s, cycles, func(h handout.Handout, w io.Writer) error {
		h.Questions = true
		return format(h, w)
	})
}

// decimals is the size of each number in a text that is written with a point.
func decimals(t *testing.T, text string) (sizes []float64) {
	t.Helper()
	for _, digits := range regexp.MustCompile(`\d+\.\d+(e-?\d+)?`).FindAllString(text, -1) {
		size, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			t.Fatal(err)
		}
		sizes = append(sizes, size)
	}
	return sizes
}

func holds(sizes []float64, value float64) bool {
	return slices.ContainsFunc(sizes, func(size float64) bool {
		return math.Abs(math.Abs(size)-math.Abs(value)) < 6e-7
	})
}

// givensOf is rounded to the six decimals that a sheet shows.
func givensOf(s loaded.Scene) []float64 {
	givens := append(s.Params(), s.Descent().Rate)
	for _, pattern := range s.Network.Patterns {
		givens = slices.Concat(givens, pattern.Input, pattern.Target)
	}
	for i, given := range givens {
		givens[i] = math.Round(given*1e6) / 1e6
	}
	return givens
}

func exercises(t *testing.T) []loaded.Scene {
	t.Helper()
	chain, frozen := fixture.Scene(t, "1-1-1"), fixture.Scene(t, "xor")
	chain.Picture.Panel = scene.PanelDerivation
	frozen.Training.Frozen = []string{"W1[1,2]"}
	return append([]loaded.Scene{chain, frozen, fixture.Scene(t, "4-2-1")}, fixture.EveryKindOfNetwork(t)...)
}

func TestAQuestionSheetHasTheGivensAndNoComputedNumber(t *testing.T) {
	t.Parallel()
	// These are the lengths in TeX's commands and its diagram, and the slope in leaky ReLU's definition.
	constants := regexp.MustCompile(`(?s)^.*\\end\{picture\}|\\phantom\{.*?\}|\[1\.2em\]|0\.01\b`)
	for i, s := range exercises(t) {
		givens := givensOf(s)
		computed := decimals(t, write(t, s, 3, handout.Handout.JSON))
		for _, format := range []writer{handout.Handout.Text, handout.Handout.Markdown, handout.Handout.LaTeX} {
			text := constants.ReplaceAllString(questions(t, s, 3, format), "")
			shown := decimals(t, text)
			for _, value := range slices.Concat(computed, shown) {
				if holds(shown, value) && !holds(givens, value) {
					t.Fatalf("scene %d shows %v, which is not given:\n%s", i, value, text)
				}
			}
			for _, given := range givens {
				if !holds(shown, given) {
					t.Fatalf("scene %d lacks the given %v:\n%s", i, given, text)
				}
			}
		}
	}
}

// Words can give a result away too, as in "is off", so nothing but the set-up may depend on the numbers.
func TestQuestionsAreTheSameWhateverTheAnswers(t *testing.T) {
	t.Parallel()
	afterSetUp := func(s loaded.Scene) string {
		return regexp.MustCompile(`Phase 1|Part 2`).Split(questions(t, s, 2, handout.Handout.Text), 2)[1]
	}
	for i, s := range exercises(t) {
		for _, value := range []float64{0, -30, 30} {
			other := fixture.Set(t, s, map[string]float64{"W1[1,1]": value, "b1[1]": value, "W2[1,1]": value})
			if got, want := afterSetUp(other), afterSetUp(s); got != want {
				t.Fatalf("scene %d has other questions with weights of %v:\n%s\nagainst\n%s", i, value, got, want)
			}
		}
	}
}

func TestAQuestionSheetSaysWhatIsFrozen(t *testing.T) {
	t.Parallel()
	text := questions(t, exercises(t)[1], 1, handout.Handout.Text)
	if !regexp.MustCompile(`M = ⎡ 1  0 ⎤\s+⎣ 1  1 ⎦`).MatchString(text) {
		t.Errorf("there is no mask for W1[1,2] in:\n%s", text)
	}
}

func TestQuestionsWhoseGivensWouldBeElidedAreRefused(t *testing.T) {
	t.Parallel()
	write(t, fixture.Template(t, "7-2-1"), 1, func(h handout.Handout, w io.Writer) error {
		h.Questions = true
		if err := h.LaTeX(w); err == nil || !strings.Contains(err.Error(), "room for 6 units") {
			t.Errorf("got %v", err)
		}
		return h.Text(w)
	})
}

func TestQuestionSheetsCompileAndFitThePage(t *testing.T) {
	t.Parallel()
	for _, s := range append(exercises(t)[:4], fixture.Template(t, "6-6-6"),
		fixture.Scene(t, "vanishing"), fixture.WithChain(incremental(fixture.Scene(t, "xor")), "W1[1,2]")) {
		path := filepath.Join(t.TempDir(), "questions.tex")
		if err := os.WriteFile(path, []byte(questions(t, s, 2, handout.Handout.LaTeX)), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-halt-on-error", path)
		cmd.Dir = filepath.Dir(path)
		log, err := cmd.Output()
		if err != nil || strings.Contains(string(log), "Overfull") {
			t.Errorf("%s: %v\n%s", s.Title, err, log)
		}
	}
}

package handout_test

import (
	"bytes"
	"html"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/handout"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func newHandout(t testing.TB, s loaded.Scene, cycles int) handout.Handout {
	t.Helper()
	s.Paths = scene.Paths{{}} // which starts from the network's own weights
	h, err := handout.New(s, handout.Options{Cycles: cycles, Digits: 6})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func write(t *testing.T, s loaded.Scene, cycles int, format func(handout.Handout, io.Writer) error) string {
	t.Helper()
	return written(t, newHandout(t, s, cycles), format)
}

func written(t *testing.T, h handout.Handout, format writer) string {
	t.Helper()
	var text strings.Builder
	if err := format(h, &text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// printed compiles a scene's LaTeX, and returns the text of the PDF.
func printed(t *testing.T, s loaded.Scene, cycles int) string {
	t.Helper()
	folder := t.TempDir()
	source := write(t, s, cycles, handout.Handout.LaTeX)
	if err := os.WriteFile(filepath.Join(folder, "handout.tex"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	run := func(name string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Dir = folder
		output, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v (make test installs what the tests need)\n%s", name, err, output)
		}
		return string(output)
	}
	log := run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "handout.tex")
	if strings.Contains(log, "Overfull") {
		t.Errorf("something runs off the page:\n%s", log)
	}
	return run("pdftotext", "-raw", "handout.pdf", "-")
}

func TestEveryFormatShowsTheWorkedExample(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "4-2-1")
	texts := []string{
		write(t, s, 1, handout.Handout.Text), write(t, s, 1, handout.Handout.Markdown), printed(t, s, 1),
		poppler(t, write(t, s, 1, handout.Handout.PDF), "-raw"),
	}
	for _, text := range texts {
		reference.ShowsWorkedFigures(t, regexp.MustCompile(`Phase \d`).Split(text, -1))
	}
}

func TestNamesStayTextInThePDF(t *testing.T) {
	t.Parallel()
	s, names := fixture.AwkwardNames(t)
	s.Lesson.LossName = "Жук 日 α ``q'' !` ,, <<"
	text := printed(t, s, 2)
	for _, name := range append(names, "[U+65E5] α", "Cycle 2") {
		if !strings.Contains(text, name) {
			t.Errorf("%q is not in the PDF, which starts:\n%.900s", name, text)
		}
	}
}

func TestEveryKindOfLessonCompilesAndFitsThePage(t *testing.T) {
	t.Parallel()
	kinds, chain := fixture.EveryKindOfNetwork(t), fixture.Scene(t, "1-1-1")
	chain.Picture.Panel = scene.PanelDerivation
	huge := fixture.Set(t, fixture.Line(t), map[string]float64{"x": -1e9})
	scenes := []loaded.Scene{chain, fixture.Template(t, "30-20-12"), huge}
	losses := len(nn.Losses())
	for activation := range nn.Activations() { // with the losses in turn
		scenes = append(scenes, kinds[activation*losses+activation%losses])
	}
	for i, s := range scenes {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			if text := printed(t, s, 1); !strings.Contains(text, "Did the loss fall?") {
				t.Errorf("%s stops short: %s", s.Title, text[max(len(text)-300, 0):])
			}
		})
	}
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	t.Parallel()
	s, names := fixture.AwkwardNames(t)
	source := write(t, s, 1, handout.Handout.Markdown)
	formulas := regexp.MustCompile(`(?s)\$\$\n.*?\n\$\$`)
	for _, formula := range formulas.FindAllString(source, -1) {
		inner := strings.Trim(formula, "$")
		if strings.ContainsAny(strings.ReplaceAll(inner, `\%`, ""), "$%<#") {
			t.Errorf("a name has got into %s", formula)
		}
	}
	var page bytes.Buffer
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM))
	if err := markdown.Convert([]byte(formulas.ReplaceAllString(source, "")), &page); err != nil {
		t.Fatal(err)
	}
	expected := regexp.MustCompile(`</?(?:h\d|p|strong)>|<img src="(?:data:[^"]*)?" alt="4 inputs[^"]*">`)
	markup := expected.ReplaceAllString(page.String(), "")
	if strings.Contains(markup, "<") {
		t.Errorf("a name has become markup:\n%s", markup)
	}
	for _, name := range names {
		if !strings.Contains(html.UnescapeString(page.String()), name) {
			t.Errorf("%q is not on the page:\n%s", name, page.String())
		}
	}
}

func TestLargeMatricesAreElided(t *testing.T) {
	t.Parallel()
	text := write(t, fixture.Template(t, "60-50-40"), 1, handout.Handout.Text)
	lines := strings.Count(text, "\n")
	if lines > 1000 || !strings.Contains(text, "⋱") || !strings.Contains(text, "Dots stand for") {
		t.Errorf("%d lines, starting:\n%.2000s", lines, text)
	}
	small := write(t, fixture.Scene(t, "xor"), 1, handout.Handout.Text)
	if strings.ContainsAny(small, "⋯⋮") || strings.Contains(small, "Dots") {
		t.Errorf("xor has something left out:\n%s", small)
	}
}

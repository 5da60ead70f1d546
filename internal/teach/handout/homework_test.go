package handout_test

import (
	"encoding/base64"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/handout"
	"errorscape/internal/teach/quantity"
	"errorscape/internal/tests/fixture"
	"errorscape/nn"
)

func formatsForPeople() map[string]writer {
	return map[string]writer{
		"text": handout.Handout.Text, "markdown": handout.Handout.Markdown,
		"latex": handout.Handout.LaTeX, "pdf": handout.Handout.PDF,
	}
}

// withOtherResults has the givens of a handout, and every result from another run.
func withOtherResults(h, other handout.Handout) handout.Handout {
	h.Sheets = slices.Clone(h.Sheets)
	for i, sheet := range h.Sheets {
		mixed := *other.Sheets[i]
		if i == 0 {
			mixed.Cycle.Before.Params, mixed.LastSteps = sheet.Cycle.Before.Params, sheet.LastSteps
		}
		h.Sheets[i] = &mixed
	}
	return h
}

// This covers all that a file holds: words, colours, widths, spaces and metadata.
func TestNoByteOfAQuestionSheetDependsOnAResult(t *testing.T) {
	t.Parallel()
	derivation := fixture.Scene(t, "1-1-1")
	derivation.Picture.Panel = scene.PanelDerivation
	kinds := fixture.EveryKindOfNetwork(t)
	scenes := []loaded.Scene{
		derivation, fixture.Scene(t, "4-2-1"), fixture.WithChain(fixture.Scene(t, "xor"), "b1[2]"),
		fixture.WithChain(incremental(fixture.Template(t, "2-2-4-3")), "W1[1,2]"),
		fixture.WithChain(incremental(fixture.Scene(t, "xor")), "W1[1,2]"),
	}
	for loss := range nn.Losses() { // each with another activation
		scenes = append(scenes, fixture.WithChain(kinds[loss*(len(nn.Losses())+1)], "W1[2,1]"))
	}
	for i, s := range scenes {
		h := newHandout(t, s, 2)
		h.Questions = true
		changed := fixture.Set(t, s, map[string]float64{"W1[1,1]": -30, "b1[1]": 0, "W2[1,1]": 0, "b2[1]": 3})
		other := withOtherResults(h, newHandout(t, changed, 2))
		if loss := func(s *quantity.Sheet) float64 { return s.WholeAfter }; loss(h.Sheets[0]) == loss(other.Sheets[0]) {
			t.Fatalf("scene %d has the same results with other weights", i)
		}
		for name, format := range formatsForPeople() {
			if written(t, h, format) != written(t, other, format) {
				t.Errorf("scene %d has other questions in %s when its results differ", i, name)
			}
		}
	}
}

func TestQuestionsAndAnswersAreNumberedAlike(t *testing.T) {
	t.Parallel()
	headings := regexp.MustCompile(`(?m)^(\d+\. .*|.*\n[=-]+)$`)
	for i, s := range append(exercises(t)[:4], fixture.WithChain(incremental(fixture.Scene(t, "xor")), "W1[1,2]")) {
		asked := headings.FindAllString(questions(t, s, 2, handout.Handout.Text), -1)
		answered := headings.FindAllString(write(t, s, 2, handout.Handout.Text), -1)
		if len(asked) < 20 || !slices.Equal(asked, answered) {
			t.Errorf("scene %d has the questions %q and the answers %q", i, asked, answered)
		}
	}
}

func TestBothSheetsNameTheirVariantAndOnlyTheQuestionsAskAName(t *testing.T) {
	t.Parallel()
	s := fixture.Template(t, "2-1")
	s.Lesson.Variant = "17"
	for name, format := range formatsForPeople() {
		asked, answered := questions(t, s, 1, format), write(t, s, 1, format)
		nameLine := "Name"
		switch name {
		case "pdf":
			asked, answered = poppler(t, asked, "-raw"), poppler(t, answered, "-raw")
		case "latex":
			nameLine = `{\nameline}` + "\n"
		}
		if !strings.Contains(asked, "Questions for variant 17") ||
			!strings.Contains(answered, "Answers for variant 17") {
			t.Errorf("%s does not name the variant:\n%.300s\n%.300s", name, asked, answered)
		}
		if !strings.Contains(asked, nameLine) || strings.Contains(answered, nameLine) {
			t.Errorf("%s has no line for a name on its questions, or one on its answers", name)
		}
	}
}

func TestTheDiagramHasTheWeightsAndMarksThoseThatItRounds(t *testing.T) {
	t.Parallel()
	s := fixture.Set(t, fixture.Template(t, "2-2-1"), map[string]float64{"W1[1,1]": 1.234, "b2[1]": 0.7})
	beforeSetUp := func(text string) string { return strings.Split(text, "Set-up")[0] }
	_, encoded, _ := strings.Cut(write(t, s, 1, handout.Handout.Markdown), "[network]: data:image/svg+xml;base64,")
	svg, err := io.ReadAll(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		t.Fatal(err)
	}
	for name, diagram := range map[string]string{
		"markdown": regexp.MustCompile(`<[^>]*>`).ReplaceAllString(string(svg), ""),
		"latex":    beforeSetUp(printed(t, s, 1)),
		"pdf":      beforeSetUp(poppler(t, write(t, s, 1, handout.Handout.PDF), "-raw")),
	} {
		for _, label := range []string{"≈1.23", "−0.9", "bias0.7"} {
			if !strings.Contains(strings.ReplaceAll(diagram, " ", ""), label) {
				t.Errorf("the diagram in %s lacks %q: %.500s", name, label, diagram)
			}
		}
	}
	const layers = "2 inputs → 2 sigmoid units → 1 sigmoid unit"
	if text := write(t, s, 1, handout.Handout.Text); !strings.Contains(text, layers) {
		t.Errorf("the text starts:\n%.400s", text)
	}
}

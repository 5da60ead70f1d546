package handout_test

import (
	"encoding/xml"
	"os"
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

// poppler has pdftotext read a PDF.
func poppler(t *testing.T, pdf string, flag string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "handout.pdf")
	if err := os.WriteFile(path, []byte(pdf), 0o600); err != nil {
		t.Fatal(err)
	}
	return fixture.Viewer(t, "pdftotext", flag, path, "-")
}

// printedPage is in points.
type printedPage struct {
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	Words  []struct {
		Left   float64 `xml:"xMin,attr"`
		Right  float64 `xml:"xMax,attr"`
		Top    float64 `xml:"yMin,attr"`
		Bottom float64 `xml:"yMax,attr"`
		Text   string  `xml:",chardata"`
	} `xml:"word"`
}

func pagesOf(t *testing.T, pdf string) []printedPage {
	t.Helper()
	var document struct {
		Pages []printedPage `xml:"body>doc>page"`
	}
	if err := xml.Unmarshal([]byte(poppler(t, pdf, "-bbox")), &document); err != nil || document.Pages == nil {
		t.Fatalf("no pages: %v", err)
	}
	return document.Pages
}

func TestAPDFKeepsWithinItsMarginsAndStrandsNoHeading(t *testing.T) {
	t.Parallel()
	derivation := fixture.Scene(t, "1-1-1")
	derivation.Picture.Panel = scene.PanelDerivation
	awkward, _ := fixture.AwkwardNames(t)
	awkward.Title = strings.Repeat("Обратное распространение ", 7)
	deep := fixture.WithChain(fixture.Template(t, "1"+strings.Repeat("-1", 30)), "W1[1,1]")
	huge := fixture.Set(t, fixture.Line(t), map[string]float64{"x": -1e9})
	for i, s := range []loaded.Scene{
		derivation, awkward, deep, huge, fixture.Template(t, "30-20-12"), fixture.Template(t, "6-6-6"),
		fixture.WithChain(incremental(fixture.Scene(t, "xor")), "W1[1,2]"),
	} {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			checkPages(t, write(t, s, 1, handout.Handout.PDF))
			if s.Task().Network.Inputs <= 6 {
				checkPages(t, questions(t, s, 1, handout.Handout.PDF))
			}
		})
	}
}

func checkPages(t *testing.T, pdf string) {
	t.Helper()
	const margin, footer = 55, 45 // 22 mm, less a number that hangs in it
	for number, page := range pagesOf(t, pdf) {
		var lastLine float64
		var inFooter []string
		for _, word := range page.Words {
			middle := (word.Top + word.Bottom) / 2
			switch {
			case word.Left < margin || word.Right > page.Width-margin || middle < margin:
				t.Errorf("page %d has %+v in its margin", number+1, word)
			case middle > page.Height-footer:
				inFooter = append(inFooter, word.Text)
			case middle > page.Height-margin:
				t.Errorf("page %d has %+v below its column", number+1, word)
			}
			if word.Text == "=" {
				lastLine = max(lastLine, middle)
			}
		}
		if !slices.Contains(inFooter, strconv.Itoa(number+1)) {
			t.Errorf("page %d has the footer %q", number+1, inFooter)
		}
		opensStep := regexp.MustCompile(`^(\d+\.|Phase)$`)
		for _, word := range page.Words {
			if word.Left < 65 && word.Top > lastLine && opensStep.MatchString(word.Text) {
				t.Errorf("page %d ends in the heading %q, with no equation under it", number+1, word.Text)
			}
		}
	}
}

func TestNamesStayTextInAPDFOfOurOwn(t *testing.T) {
	t.Parallel()
	s, names := fixture.AwkwardNames(t)
	s.Lesson.LossName = "Жук (α)"
	text := poppler(t, write(t, s, 2, handout.Handout.PDF), "-raw")
	for _, name := range append(names, s.Lesson.LossName, "Cycle 2") {
		if !strings.Contains(text, name) {
			t.Errorf("%q is not in the PDF, which starts:\n%.900s", name, text)
		}
	}
}

func TestPagesHaveThePapersSize(t *testing.T) {
	t.Parallel()
	h := newHandout(t, fixture.Line(t), 1)
	for paper, want := range map[handout.Paper][2]int{handout.A4: {595, 842}, handout.Letter: {612, 792}} {
		h.Paper = paper
		var pdf, tex strings.Builder
		if err := h.PDF(&pdf); err != nil {
			t.Fatal(err)
		}
		if err := h.LaTeX(&tex); err != nil {
			t.Fatal(err)
		}
		if page := pagesOf(t, pdf.String())[0]; [2]int{int(page.Width), int(page.Height)} != want {
			t.Errorf("a page is %v × %v points, want %v", page.Width, page.Height, want)
		}
		if strings.Contains(tex.String(), "letterpaper") != (paper == handout.Letter) {
			t.Errorf("paper %d starts %.50q", paper, tex.String())
		}
	}
}

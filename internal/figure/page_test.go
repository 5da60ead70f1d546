package figure_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// printed puts a figure's scene on a page, and returns the frame of its picture.
func printed(f figuretest.Figure, page string, points float64) figure.Frame {
	s := f.Scene
	s.Picture.Page, s.Picture.FontSize = page, points
	f.Show(s)
	return f.Opening(s.Picture.SizeOr(image.Point{}))
}

// pointsOf is the size of a text on a page of 300 dpi.
func pointsOf(text draw.PlacedText) float64 { return float64(text.Font.Size) * 72 / 300 }

func paperScenes(t *testing.T) map[string][]loaded.Scene {
	t.Helper()
	named := func(name string) loaded.Scene { return fixture.Scene(t, name) }
	one := func(name string) loaded.Scene { return figuretest.WithOnePath(named(name)) }
	with := func(s loaded.Scene, change func(*loaded.Scene)) []loaded.Scene {
		change(&s)
		return []loaded.Scene{s}
	}
	atStart := func(s *loaded.Scene) { s.Picture.Step = new(0.0) } // where no ball covers half of another's number
	return map[string][]loaded.Scene{
		"surface":  {one("1-1-1")},
		"map":      {figuretest.FromTop(one("rosenbrock"))},
		"race":     with(named("himmelblau"), atStart),
		"model":    {named("iris")},
		"basins":   with(figuretest.FromTop(one("two-wells")), func(s *loaded.Scene) { s.Picture.Basins = true }),
		"close":    with(one("bowl"), func(s *loaded.Scene) { s.Camera.Zoom = 6 }),
		"curve":    with(one("bowl"), func(s *loaded.Scene) { s.Picture.Along = "x" }),
		"two":      {one("bowl"), one("himmelblau")},
		"descent":  with(figuretest.Racing(named("bowl")), atStart),
		"function": with(named("xor"), func(s *loaded.Scene) { s.Picture.Panel = scene.PanelFunction }),
		"section":  with(one("bowl"), func(s *loaded.Scene) { s.Picture.Panel = scene.PanelSection }),
	}
}

func TestAPageHasTheTypeAskedForAndIsTidy(t *testing.T) {
	for name, scenes := range paperScenes(t) {
		t.Run(name, func(t *testing.T) {
			f := figuretest.New(t, scenes...)
			single := len(scenes) == 1 && !f.Panel.Shown()
			for _, page := range []string{"8cmx6cm", "3.25inx2.5in", "6.75inx2.5in", "6.5inx9in"} {
				for _, points := range []float64{6, 8, 10, 12} {
					frame := printed(f, page, points)
					c, err := f.Still(parallel.Now().Under(t.Context()), frame)
					if err == nil {
						f.CheckTidy(frame)
						checkType(t, c, points)
						continue
					}
					mustFit := page == "6.5inx9in" || points <= 8 && (single || page == "6.75inx2.5in")
					if mustFit || !strings.Contains(err.Error(), "does not fit "+page) {
						t.Errorf("%s at %v pt: %v", page, points, err)
					}
				}
			}
		})
	}
}

// checkType holds the ticks to a size, and all else near it.
func checkType(t *testing.T, c *figure.Composition, points float64) {
	t.Helper()
	ticks := 0
	for _, text := range c.Picture().Overlay.Texts() {
		size := pointsOf(text)
		if size < 0.7*points || size > 1.25*points {
			t.Errorf("%q has %.2f pt beside ticks of %v", text.Text, size, points)
		}
		if math.Abs(size-points) < 0.001 && strings.Trim(text.Text, "−.0123456789") == "" {
			ticks++
		}
	}
	if ticks < 2 {
		t.Errorf("%d numbers have the %v pt asked for", ticks, points)
	}
}

func TestAMapFillsMostOfAColumnsFigure(t *testing.T) {
	f := figuretest.New(t, figuretest.FromTop(fixture.Scene(t, "1-1-1")))
	frame := printed(f, "3.25inx2.5in", 8)
	box, _ := figuretest.BoxOnScreen(f.Composed(frame).Picture().Surfaces[0])
	if share := box.H() / float32(frame.Size.Y); share < 0.7 {
		t.Errorf("the map has %.2f of the page's height", share)
	}
}

func TestAPageHasAKeyOfNamesAndOnlyTheNotesThatMatter(t *testing.T) {
	f := figuretest.New(t, fixture.Scene(t, "himmelblau"))
	texts := f.Texts(printed(f, "3.25inx2.5in", 8))
	for _, name := range []string{"GD", "Momentum", "Nesterov", "Adagrad", "RMSprop", "Adam", "AdamW"} {
		if !slices.Contains(texts, name) {
			t.Errorf("the key lacks %s: %q", name, texts)
		}
	}
	if joined := strings.Join(texts, " "); strings.Contains(joined, "at step") || strings.Contains(joined, "(a)") {
		t.Errorf("one plot has a table or a letter: %q", texts)
	}

	f = figuretest.New(t, fixture.Scene(t, "iris"))
	if frame := printed(f, "3.25inx2.5in", 8); !f.Says(frame, "Projected") || f.Says(frame, "Centred on") {
		t.Errorf("a model's notes are %q", f.Texts(frame))
	}
}

func TestThePartsOfAPageHaveLetters(t *testing.T) {
	first := figuretest.Racing(fixture.Scene(t, "bowl"))
	f := figuretest.New(t, first, fixture.Scene(t, "saddle"))
	frame := printed(f, "7inx3in", 7)
	for _, heading := range []string{"(a)\u00a0Bowl", "(b)\u00a0Saddle", "(c)\u00a0Descent"} {
		if !f.Says(frame, heading) {
			t.Errorf("no %q among %q", heading, f.Texts(frame))
		}
	}
}

func TestALessonKeepsItsTypeLegibleOrSaysWhatItNeeds(t *testing.T) {
	s := figuretest.Teaching(fixture.Scene(t, "1-1-1"))
	s.Picture.PanelOnly = true
	f := figuretest.New(t, s)
	_, err := f.Still(parallel.Now().Under(t.Context()), printed(f, "3.25inx2.5in", 8))
	if err == nil || !strings.Contains(err.Error(), "needs 6.2x3.5in") {
		t.Fatalf("a lesson in a column gives %v", err)
	}
	for _, text := range f.Composed(printed(f, "6.2x3.5in", 8)).Picture().Overlay.Texts() {
		if pointsOf(text) < 4 { // as a subscript of a 6 pt symbol is
			t.Errorf("%q has %.2f pt", text.Text, pointsOf(text))
		}
	}
}

func TestTheWindowMagnifiesAPage(t *testing.T) {
	f := figuretest.New(t, figuretest.WithOnePath(fixture.Scene(t, "1-1-1")))
	frame := printed(f, "3.25inx2.5in", 8)
	texts, places := f.Words(frame)

	frame.Size, frame.Controls = figuretest.HD(), true
	f.CheckTidy(frame)
	c := f.Composed(frame)
	shown, shownPlaces := figuretest.WordsOf(c)
	if !slices.Equal(shown, texts) {
		t.Fatalf("the window has %q, and the page %q", shown, texts)
	}
	page := c.Layout.Figure
	for i, place := range shownPlaces {
		onPage := place.Centre().Sub(page.Min).Mul(975 / page.W())
		if off := onPage.Sub(places[i].Centre()).Len(); off > 4 {
			t.Errorf("%q is %.1f pixels from its place on the page", texts[i], off)
		}
	}
}

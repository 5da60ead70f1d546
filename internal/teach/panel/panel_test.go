package panel_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/panel"
	"errorscape/internal/teach/quantity"
	"errorscape/internal/tests/fixture"
	"errorscape/nn"
)

// firstCycle is the view of a step of a built-in's first cycle, in a panel that has all of an area.
func firstCycle(t *testing.T, name string, step int, area draw.Rect) panel.View {
	t.Helper()
	s := fixture.Scene(t, name)
	l, err := lesson.New(s)
	if err != nil {
		t.Fatal(err)
	}
	return panel.View{
		Lesson:  l,
		Sheet:   l.FirstSheet(s.Params()),
		History: l.Descent.Keep(l.Task, s.Params(), 10, nil),
		Step:    step,
		Title:   "Learning cycle 1",
		Plotted: true,
		Layout:  panel.Arrange(area, area, 1, panel.Contents{Lesson: l}),
		Theme:   theme.New(false),
	}
}

func tallArea() draw.Rect { return draw.XYWH(810, 0, 470, 720) }

// weightedSum is the step of 4-2-1 that works out the second hidden unit's sum, −3.5.
func weightedSum(t *testing.T) panel.View {
	t.Helper()
	return firstCycle(t, "4-2-1", 2, tallArea())
}

func record(p *panel.Panel, fonts *draw.Fonts, view panel.View, hovered quantity.Quantity) draw.List {
	c := draw.NewCanvas(fonts)
	p.Draw(c, view, hovered)
	return c.List()
}

func placesOf(list draw.List, text string) (places []mgl32.Vec2) {
	for _, placed := range list.Texts() {
		if placed.Text == text {
			places = append(places, placed.Bounds.Centre())
		}
	}
	return places
}

func TestEveryStepFitsWithNoTextOverAnother(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	for _, area := range []draw.Rect{tallArea(), draw.XYWH(0, 0, 1280, 720)} {
		view := firstCycle(t, "4-2-1", 0, area)
		var p panel.Panel
		for view.Step = range view.Lesson.Plan {
			texts := record(&p, fonts, view, quantity.Quantity{}).Texts()
			for i, text := range texts {
				overlaps := func(other draw.PlacedText) bool {
					return other.Text != "ˆ" && text.Text != "ˆ" && text.Bounds.Inset(0.5, 0.5).Overlaps(other.Bounds)
				}
				if !area.Encloses(text.Bounds) || slices.ContainsFunc(texts[:i], overlaps) {
					t.Fatalf("in step %d, %q at %v is cut off or covers other text", view.Step, text.Text, text.Bounds)
				}
			}
		}
	}
}

func TestAResultThatIsHeldBackIsNowhereInTheList(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	view := weightedSum(t)
	var p panel.Panel
	if shown := record(&p, fonts, view, quantity.Quantity{}); len(placesOf(shown, "−3.5")) != 2 {
		t.Error("the sum is not in its node and in the result")
	}
	view.Asking, view.Held = true, true
	held := record(&p, fonts, view, quantity.Quantity{})
	if placesOf(held, "−3.5") != nil || len(placesOf(held, "?")) != 2 {
		t.Error("the sum is not a question in its node and in the result")
	}
}

func TestPointingAtANumberMarksItsSourcesAndNamesThem(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	view := weightedSum(t)
	var p panel.Panel
	if _, found := p.At(mgl32.Vec2{}); found || p.Shows(view.Lesson) {
		t.Error("a panel that has drawn nothing shows something")
	}
	plain := record(&p, fonts, view, quantity.Quantity{})
	places := placesOf(plain, "−3.5")
	node, _ := p.At(places[0])
	result, _ := p.At(places[1])
	if node.Of != result.Of || result.Of.Kind != quantity.Sum || result.InDiagram {
		t.Fatalf("the node is %+v, and the result %+v", node, result)
	}
	if want := (nn.Parameter{Unit: 1, Input: nn.Bias}); !node.InDiagram || node.Parameter != want {
		t.Errorf("the node is %+v, want the bias %+v", node, want)
	}

	if reflect.DeepEqual(record(&p, fonts, view, result.Of), plain) {
		t.Error("nothing is marked")
	}
	c := draw.NewCanvas(fonts)
	p.DrawOrigin(c, places[1], "a hint")
	for _, text := range []string{"−3.5", "comes from", "−1.5", "a hint"} {
		if places := placesOf(c.List(), text); places == nil || tallArea().Contains(places[0]) {
			t.Errorf("the card beside the panel has %q at %v", text, places)
		}
	}
	if !reflect.DeepEqual(record(&p, fonts, view, quantity.Quantity{}), plain) {
		t.Error("the marks stay after the pointer has left")
	}
}

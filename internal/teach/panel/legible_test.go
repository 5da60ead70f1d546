package panel_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"errorscape/assets"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/panel"
	"errorscape/internal/teach/quantity"
	"errorscape/internal/tests/fixture"
	"errorscape/nn"
)

// viewOf is a late cycle of a scene's lesson beside a plot at 720p, when its numbers are no longer round.
func viewOf(t *testing.T, s loaded.Scene, contents panel.Contents) panel.View {
	t.Helper()
	l, err := lesson.New(s)
	if err != nil {
		t.Fatal(err)
	}
	sheets, err := l.Sheets(s.Params(), 3, 1)
	if err != nil {
		t.Fatal(err)
	}
	contents.Lesson = l
	return panel.View{
		Lesson:  l,
		Sheet:   sheets[0],
		History: l.Descent.Keep(l.Task, s.Params(), 10, nil),
		Title:   "Learning cycle 4",
		Plotted: true,
		Unit:    nn.Parameter{Input: nn.Bias},
		Layout:  panel.Arrange(tallArea(), tallArea(), 1, contents),
		Theme:   theme.New(false),
	}
}

func withPanel(s loaded.Scene, kind, chain string) loaded.Scene {
	s.Picture.Panel, s.Picture.Chain = kind, chain
	return s
}

// valuesInNodes counts the inputs, the units and the targets that have a number in a step of a cycle.
func valuesInNodes(entry lesson.Entry, network nn.Network) (count int) {
	if !entry.Pass.Alone && !entry.PerPattern {
		return 0
	}
	for column := range entry.Known + 1 {
		count += network.FanIn(column)
	}
	return count + network.Outputs()
}

// checkLegible returns how many numbers the diagram has.
func checkLegible(t *testing.T, name string, view panel.View, texts []draw.PlacedText) (numbers int) {
	t.Helper()
	isNumber := regexp.MustCompile(`^−?\d`)
	for i, text := range texts {
		covers := func(other draw.PlacedText) bool {
			return other.Text != "ˆ" && text.Text != "ˆ" && text.Bounds.Inset(0.5, 0.5).Overlaps(other.Bounds)
		}
		if j := slices.IndexFunc(texts[:i], covers); j >= 0 {
			t.Fatalf("%s, step %d: %q covers %q", name, view.Step, text.Text, texts[j].Text)
		}
		if !tallArea().Encloses(text.Bounds) {
			t.Fatalf("%s, step %d: %q is cut off", name, view.Step, text.Text)
		}
		if y := text.Bounds.Centre()[1]; y < view.Layout.Diagram.Min[1] || y > view.Layout.Diagram.Max[1] {
			continue
		}
		if text.Font.Size < 10.99 {
			t.Fatalf("%s, step %d: %q is %v high", name, view.Step, text.Text, text.Font.Size)
		}
		if text.Font.Face == draw.Sans && isNumber.MatchString(text.Text) {
			numbers++
		}
	}
	return numbers
}

func TestTheDiagramsNumbersAreLegibleAndApartAt720p(t *testing.T) {
	t.Parallel()
	scenes := map[string]loaded.Scene{}
	for _, name := range assets.NetworkNames() {
		scenes[name] = fixture.Scene(t, name)
	}
	for _, sizes := range []string{"2-2-1", "3-4-2", "2-2-2-2-1", "1-1-1-1", "1-1-1-1-1-1-1", "1-1-1-1-1-1-1-1-1"} {
		scenes["new "+sizes] = fixture.Template(t, sizes)
	}
	fonts := draw.BuiltinFonts()
	for name, s := range scenes {
		network := s.Task().Network
		var p panel.Panel
		view := viewOf(t, withPanel(s, scene.PanelCycle, ""), panel.Contents{})
		for view.Step = range view.Lesson.Plan {
			numbers := checkLegible(t, name, view, record(&p, fonts, view, quantity.Quantity{}).Texts())
			if want := valuesInNodes(view.Lesson.Plan[view.Step], network); numbers < want {
				t.Fatalf("%s, step %d: the diagram has %d numbers, want %d", name, view.Step, numbers, want)
			}
		}
		if s.Network.Derivable() {
			view = viewOf(t, withPanel(s, scene.PanelDerivation, ""), panel.Contents{})
			for view.Step = range view.Lesson.Plan {
				checkLegible(t, name+" derived", view, record(&p, fonts, view, quantity.Quantity{}).Texts())
			}
		}
		for i, at := range network.Parameters() {
			chain := scene.ParameterName(at)
			view = viewOf(t, withPanel(s, scene.PanelCycle, chain), panel.Contents{Bars: i%2 == 0, Unit: i%4 < 2})
			for view.Step = range view.Lesson.Plan {
				numbers := checkLegible(t, name+" "+chain, view, record(&p, fonts, view, quantity.Quantity{}).Texts())
				// A slope for each unit on the way, a weight between each two, and the target.
				if want := 2 * (len(network.Layers) - at.Layer); view.Step == 0 && numbers < want {
					t.Fatalf("%s, %s: the path has %d numbers, want %d", name, chain, numbers, want)
				}
			}
		}
	}
}

// The numbers of the calculation are those with decimals, which scripts never have.
func TestAChainsNumbersAreLegibleAt720pInLargeNetworks(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	for _, sizes := range []string{"2-2-3-1", "2-2-3-2", "3-4-4-3", "6-8-8-4", "16-16-16", "2-2-2-2-2-1"} {
		var p panel.Panel
		view := viewOf(t, withPanel(fixture.Template(t, sizes), scene.PanelCycle, "W1[2,1]"), panel.Contents{})
		for view.Step = range view.Lesson.Plan {
			texts := record(&p, fonts, view, quantity.Quantity{}).Texts()
			checkLegible(t, sizes, view, texts)
			for _, text := range texts {
				below := text.Bounds.Min[1] > view.Layout.Diagram.Max[1]
				if below && strings.Contains(text.Text, "0.") && text.Font.Size < 13 {
					t.Fatalf("%s, step %d: %q is %v high", sizes, view.Step, text.Text, text.Font.Size)
				}
			}
		}
	}
}

func TestAChainThroughAWideLayerKeepsItsUnitOnShow(t *testing.T) {
	t.Parallel()
	s := fixture.Template(t, "2-12-1")
	view := viewOf(t, withPanel(s, scene.PanelCycle, "W1[7,2]"), panel.Contents{})
	var p panel.Panel
	slope := view.Sheet.Value(quantity.Pass{}.Unit(quantity.Slope, 0, 6))
	places := placesOf(record(&p, draw.BuiltinFonts(), view, quantity.Quantity{}), fmt.Sprintf("%.2f", slope))
	if !slices.ContainsFunc(places, view.Layout.Diagram.Contains) {
		t.Errorf("the unit's slope, %v, is not in the diagram", slope)
	}
}

func TestTheChartsHaveTheNumbersUnlessAClassIsAsked(t *testing.T) {
	t.Parallel()
	view := firstCycle(t, "4-2-1", 0, tallArea())
	view.Layout = panel.Arrange(tallArea(), tallArea(), 1, panel.Contents{Lesson: view.Lesson, Bars: true, Unit: true})
	view.Unit = nn.Parameter{Layer: 1, Input: nn.Bias}
	var p panel.Panel
	written := func() string {
		var all []string
		for _, text := range record(&p, draw.BuiltinFonts(), view, quantity.Quantity{}).Texts() {
			all = append(all, text.Text)
		}
		return " " + strings.Join(all, " ") + " "
	}
	shown := written()
	view.Asking = true
	asked := written()
	// In the worked example, the output is σ(4), and the layers' gradients are 1.5 × 0.052035 and 4 × 0.03469 long.
	for _, want := range []string{" 0.982 ", " 0.0177 ", " 0.078 ", " 0.14 "} {
		if !strings.Contains(shown, want) || strings.Contains(asked, want) {
			t.Errorf("%q should be in\n%s\nand not in\n%s", want, shown, asked)
		}
	}
}

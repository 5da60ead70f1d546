package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app"
	"errorscape/internal/app/apptest"
	"errorscape/internal/app/input"
	"errorscape/internal/scene"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

// besideFunction opens a scene paused, with the function panel and a short run.
func besideFunction(c *app.Config) {
	c.Scene.Picture.Panel = scene.PanelFunction
	c.Scene.Picture.Step = new(3.0)
	c.Scene.Training.Steps = 10
}

// dataPixel returns where a value lies in the function panel.
func (d window) dataPixel(x, y float64) mgl32.Vec2 {
	chart, _ := d.App.Layout().DataChart()
	return chart.Pixel(x, y)
}

// shownPoints returns those of the scene that the figure has.
func (d window) shownPoints() []nn.Pattern {
	points, _ := d.App.Figure().Plot.Scene.Points().Points()
	return points
}

func TestTheNetworkPageBuildsWrittenNetworksAndModelsAlike(t *testing.T) {
	t.Parallel()
	for name, shapes := range map[string][3]string{
		"xor":     {"2-3-1", "2-3-5-1", "2-5-1"},
		"circles": {"2-5-2", "2-5-5-2", "2-5-2"},
	} {
		d := open(t, name, besideFunction)
		shown := func() nn.Task { return d.App.Figure().Plot.Scene.Task() }
		opened, loss := d.App.Scene(), d.App.Figure().Plot.Landscape.Paths[0].Points[0].Loss
		d.Press("c")
		d.Click("page/network", "more/1")
		expect(t, "with a unit", scene.Shape(shown().Network), shapes[0])
		d.Click("add layer", "fewer/2")
		d.Enter("units/2", "5")
		expect(t, "with a layer", scene.Shape(shown().Network), shapes[1])
		d.Enter("units/1", "1")
		d.Click("fewer/1")
		expect(t, "without the first", scene.Shape(shown().Network), shapes[2])
		d.Click("activation/1", "menu/relu", "loss", "menu/binary-cross-entropy")
		expect(t, "the choices", shown().Network.Layers[0].Activation.Name+" "+shown().Loss.Name,
			"relu binary-cross-entropy")
		d.Click("activation/2", "menu/tanh")
		d.Expect("needs a sigmoid in the last layer")
		d.Enter("units/1", "2.5")
		d.Expect("expected a whole number")

		before := d.App.Figure().Plot.Landscape.Paths[0].Points[0].Loss
		d.Click("new weights")
		expect(t, "the seed", d.Control("weights seed").Text, fmt.Sprint(opened.Seed()+1))
		expect(t, "the same first loss", d.App.Figure().Plot.Landscape.Paths[0].Points[0].Loss == before, false)
		for range 9 {
			d.Press("ctrl+z")
		}
		expect(t, "all is undone", reflect.DeepEqual(d.App.Scene(), opened), true)
		expect(t, "the first loss", d.App.Figure().Plot.Landscape.Paths[0].Points[0].Loss, loss)
	}
}

func TestALineLeavesItsAxesWithAHiddenLayerAndHasThemBackWithout(t *testing.T) {
	t.Parallel()
	d := open(t, "line", besideFunction)
	x := func() string { return d.App.Figure().Plot.Landscape.AxisNames()[0] }
	d.Press("c")
	d.Click("page/network", "add layer")
	expect(t, "x with a layer", x(), "PC 1")
	d.Enter("units/1", "0")
	expect(t, "x without", x(), "Slope")
	d.Click("standardise")
	expect(t, "x in other units", x(), "Standardised slope")
	d.Click("directions/pca", "directions/parameters")
	expect(t, "x after another plane", x(), "Standardised slope")

	d.Press("c")
	d.ClickAt(d.PixelOf(1.5, 0.5))
	d.ClickAt(d.PixelOf(1.5, 0.5))
	reference.Close(t, "a new path's start", d.startOf(1), []float64{1.5, 0.5}, 0.05)
}

func TestPointsArePlacedDraggedRelabelledAndRemoved(t *testing.T) {
	t.Parallel()
	for name, free := range map[string][2]float64{"xor": {0.5, 0.5}, "circles": {0, 0}} {
		d := open(t, name, besideFunction)
		opened := d.shownPoints()
		count := len(opened)
		added := func() []float64 { return slices.Concat(d.shownPoints()[count].Input, d.shownPoints()[count].Target) }
		surface := func() float64 { return d.App.Figure().Plot.Landscape.Paths[0].Points[0].Loss }

		d.ClickAt(d.dataPixel(free[0], free[1]))
		expect(t, "the points", len(d.shownPoints()), count+1)
		from, before := added(), surface()
		d.MoveTo(d.dataPixel(from[0], from[1]))
		d.Send(apptest.Down())
		d.MoveTo(d.dataPixel(0.4, 0.2))
		expect(t, "the loss waits for the release", surface() == before, false)
		d.MoveTo(d.dataPixel(0.9, 0.85))
		d.Send(apptest.Up())
		reference.Close(t, "dragged", added(), []float64{0.9, 0.85, 0}, 0.01)
		d.ClickAt(d.dataPixel(0.9, 0.85))
		reference.Close(t, "relabelled", added(), []float64{0.9, 0.85, 1}, 0.01)
		d.Send(input.PointerButton{Action: input.Press, Button: input.Secondary},
			input.PointerButton{Action: input.Release, Button: input.Secondary})
		expect(t, "the points without it", len(d.shownPoints()), count)

		d.Press("ctrl+z", "ctrl+z", "ctrl+z")
		reference.Close(t, "the drag is one step", added(), from, 0)
		d.Press("ctrl+z")
		expect(t, "as it was opened", reflect.DeepEqual(d.shownPoints(), opened), true)
	}
}

func TestDraggingALinesPointMovesItsTargetAndNotItsStart(t *testing.T) {
	t.Parallel()
	d := open(t, "line", besideFunction)
	point, start := d.shownPoints()[0], d.App.Figure().Plot.Landscape.Paths[0].Points[0]
	d.DragAt(d.dataPixel(point.Input[0], point.Target[0]), d.dataPixel(1, 7))
	reference.Close(t, "the point", d.App.Scene().Model.Points[0], []float64{1, 7}, 0.03)
	reference.Close(t, "the start", d.startOf(0), []float64{start.X, start.Y}, 0)
	d.MoveTo(d.dataPixel(1, 7))
	d.Send(input.PointerButton{Action: input.Press, Mods: input.Shift}, apptest.Up())
	expect(t, "the points after a Shift-click", len(d.shownPoints()), 19)
}

func TestTheRowsOfAFileStayWhereTheyAre(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for name, text := range map[string]string{
		"rows.csv":  "x,y\n0.5,1.5\n1.5,2.25\n2.5,4.5\n",
		"rows.toml": "format = 1\n[model]\ndata = 'rows.csv'\nhidden = [2]\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	d := open(t, filepath.Join(folder, "rows.toml"), besideFunction)
	opened := d.App.Scene()
	d.DragAt(d.dataPixel(0.5, 1.5), d.dataPixel(1, 3))
	d.Expect("never changes your file")
	expect(t, "unchanged", reflect.DeepEqual(d.App.Scene(), opened), true)

	if err := os.Remove(filepath.Join(folder, "rows.csv")); err != nil {
		t.Fatal(err)
	}
	d.Press("c")
	d.Click("page/network", "more/1")
	expect(t, "built without reading again", d.App.Figure().Plot.Scene.Shape(), "1-3-1")
}

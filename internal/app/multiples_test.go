package app_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app"
	"errorscape/internal/app/input"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// beside puts built-ins beside a scene, on coarse grids.
func beside(t *testing.T, names ...string) func(*app.Config) {
	return func(c *app.Config) {
		for _, name := range names {
			other := fixture.Scene(t, name)
			other.Surface.Grid = []int{33, 33}
			c.Scene = c.Scene.Beside(other)
		}
	}
}

// threeRates splits a scene into three plots, each with one path from a start.
func threeRates(start ...float64) func(*app.Config) {
	return func(c *app.Config) {
		c.Scene.Paths = nil
		for _, rate := range []float64{0.01, 0.02, 0.04} {
			c.Scene.Paths = append(c.Scene.Paths, scene.Path{Start: start, Tuning: scene.Tuning{Rate: &rate}})
		}
		c.Scene.Split.By = scene.SplitRate
	}
}

func fromTop(c *app.Config) { c.Scene.Camera = scene.TopView() }

// pixelIn returns where the surface of the plot with an index is drawn at x and y.
func (d window) pixelIn(index int, x, y float64) mgl32.Vec2 {
	plot := d.App.Figure().Plots[index]
	pixel, _ := d.Picture.Surfaces[index].View.Project(plot.Terrain.Place(plot.Near(x, y)))
	return pixel
}

func (d window) doubleClick(pixel mgl32.Vec2) {
	d.ClickAt(pixel)
	d.ClickAt(pixel)
	d.Pass(time.Second)
}

func expectStart(t *testing.T, path scene.Path, x, y float64) {
	t.Helper()
	if math.Hypot(path.Start[0]-x, path.Start[1]-y) > 0.2 {
		t.Fatalf("the path starts at %v; want (%v, %v)", path.Start, x, y)
	}
}

func expectOneCamera(t *testing.T, d window, what string) {
	t.Helper()
	for i, surface := range d.Picture.Surfaces {
		if first := d.Picture.Surfaces[0].View; surface.View.Eye().Sub(first.Eye()).Len() > 1e-4 {
			t.Fatalf("%s: plot %d is seen from %v, and the first from %v", what, i+1, surface.View.Eye(), first.Eye())
		}
	}
}

func TestAPathIsStartedAndMovedInThePlotUnderThePointer(t *testing.T) {
	t.Parallel()
	d := open(t, "and", beside(t, "or"), fromTop, atStep(0))
	had := len(d.App.Scene().Paths)
	theirs := func() scene.Paths { return d.App.Scene().Others[0].Paths }
	added := len(theirs())
	d.doubleClick(d.pixelIn(1, 1, 7))
	expect(t, "the paths", [2]int{len(d.App.Scene().Paths), len(theirs())}, [2]int{had, added + 1})
	expectStart(t, theirs()[added], 1, 7)
	expect(t, "the selection", d.App.View().Selection(), figure.Selection{Plot: 1, Path: added})

	d.DragAt(d.pixelIn(1, 1, 7), d.pixelIn(1, 3, 8))
	expectStart(t, theirs()[added], 3, 8)
	d.Press("ctrl+z", "ctrl+z")
	expect(t, "the paths after undoing", len(theirs()), added)
}

func TestAPathStartedInASplitStaysInItsPlot(t *testing.T) {
	t.Parallel()
	d := open(t, "and", threeRates(8, 0), fromTop, atStep(0))
	d.doubleClick(d.pixelIn(2, 1, 7))
	plots := d.App.Figure().Plots
	expect(t, "the plots", len(plots), 3)
	expect(t, "the third plot's paths", len(plots[2].Scene.Paths), 2)
	expectStart(t, plots[2].Scene.Paths[1], 1, 7)
	expect(t, "the selection", d.App.View().Selection(), figure.Selection{Plot: 2, Path: 1})
}

func TestDraggingOrZoomingAnyPlotMovesTheOneCamera(t *testing.T) {
	t.Parallel()
	d := open(t, "and", threeRates(8, 0), atStep(0))
	opening := d.App.View().Pose
	from := d.pixelIn(2, 4, 4)
	d.DragAt(from, from.Add(mgl32.Vec2{60, 0}))
	d.Rest()
	expect(t, "it has turned", d.App.View().Pose.Azimuth != opening.Azimuth, true)
	expectOneCamera(t, d, "turned")

	under := d.pixelIn(2, 3, 5)
	d.MoveTo(under)
	d.Send(input.Wheel{Y: 4})
	d.Rest()
	expectOneCamera(t, d, "zoomed")
	expect(t, "it has come nearer", d.App.View().Pose.Distance < 0.9*opening.Distance, true)
	if now := d.pixelIn(2, 3, 5); now.Sub(under).Len() > 3 {
		t.Errorf("the place under the pointer has gone from %v to %v", under, now)
	}
}

func TestThePanelsFollowTheSelectedPlot(t *testing.T) {
	t.Parallel()
	d := open(t, "and", beside(t, "or"), fromTop, atStep(0))
	expect(t, "a panel at first", d.App.Figure().Panel.Shown(), false)
	d.Click("panel")
	for _, tab := range []string{"tab/function", "tab/descent", "tab/cycle"} {
		d.Click(tab)
		d.Rest()
		for _, index := range []int{1, 0} {
			plot := d.App.Figure().Plots[index]
			start := plot.Landscape.Paths[1].Points[0]
			d.ClickAt(d.pixelIn(index, start.X, start.Y))
			d.Pass(time.Second)
			d.Send(input.PointerLeave{})
			expect(t, tab+": the selection", d.App.View().Selection(), figure.Selection{Plot: index, Path: 1})
			expect(t, tab+": the panel's plot", d.App.Figure().Panel.Plot(), plot)
		}
	}
}

func TestTheFunctionPanelShowsTheNetworkUnderThePointerInAnyPlot(t *testing.T) {
	t.Parallel()
	d := open(t, "and", beside(t, "1-1-1"), fromTop, atStep(0))
	d.Click("panel", "tab/function")
	d.Rest()
	d.MoveTo(d.pixelIn(1, 6, -8))
	d.Expect("Plot 2: The network under the pointer")
	d.Expect("0.999") // as for 1-1-1 alone
}

func TestInARideEachPlotFollowsItsOwnBall(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", threeRates(-4, 3), atStep(3))
	d.Press("shift+f")
	passSmoothly(t, d, "starting")
	for i, surface := range d.Picture.Surfaces {
		plot := d.App.Figure().Plots[i]
		ball := plot.Landscape.Paths[0].Points[min(int(d.App.View().Step), plot.Landscape.Paths[0].Steps())]
		at := figuretest.Pixel(surface.View, plot.Terrain.Place(ball))
		expect(t, "the ball is in its cell", at.In(surface.Viewport), true)
	}
	expect(t, "the cameras differ", d.Picture.Surfaces[0].View.Eye() != d.Picture.Surfaces[2].View.Eye(), true)
	d.Press("r")
	d.Pass(3 * time.Second)
	expectOneCamera(t, d, "after the ride")
}

func TestACurveBesideASurfaceLeavesItTheCamera(t *testing.T) {
	t.Parallel()
	d := open(t, "bowl", atStep(0), func(c *app.Config) { c.Scene = fixture.Curve(t, "x^2").Beside(c.Scene) })
	view := d.Picture.Surfaces[0].View
	middle := d.Picture.Surfaces[0].Viewport.Min.Add(d.Picture.Surfaces[0].Viewport.Max).Div(2)
	from := mgl32.Vec2{float32(middle.X), float32(middle.Y)}
	d.DragAt(from, from.Add(mgl32.Vec2{60, 0}))
	d.Pass(2 * time.Second)
	expect(t, "it has turned", d.Picture.Surfaces[0].View.Azimuth != view.Azimuth, true)
	box, _ := figuretest.BoxOnScreen(d.Picture.Surfaces[0])
	expect(t, "the box is in its half", box.Min[0] > 600 && box.Max[0] < 1280 && box.W() > 300, true)
}

package app_test

import (
	"testing"

	"errorscape/internal/app/input"
	"errorscape/internal/scene"
)

func TestTheFunctionPanelFollowsThePointerAndThenTheBall(t *testing.T) {
	t.Parallel()
	d := open(t, "1-1-1", atStep(0))
	d.Click("tab/function")
	d.Rest()
	d.Expect("Ball 1 at step 0")
	d.MoveTo(d.PixelOf(6, -8))
	d.Expect("The network under the pointer")
	// On this plateau the outputs are σ(−4) and nearly σ(−8), so the squared errors add up to 0.9996.
	d.Expect("0.999")
	d.Send(input.PointerLeave{})
	d.Expect("Ball 1 at step 0")
}

func TestChoosingTheFunctionPanelsInputs(t *testing.T) {
	t.Parallel()
	d := open(t, "iris")
	inputs := func() [2]int {
		chart, _ := d.App.Layout().DataChart()
		return chart.Inputs
	}
	d.Click("tab/function")
	expect(t, "the petals", inputs(), [2]int{2, 3})
	d.Click("input x", "menu/1")
	expect(t, "the chosen inputs", inputs(), [2]int{0, 3})
	expect(t, "the scene's first", d.App.Scene().Picture.Inputs[0], "sepal_length")
	d.Click("input x", "menu/4")
	expect(t, "the swapped inputs", inputs(), [2]int{3, 0})
}

func TestAFormulaTakesTheFunctionPanelAwayAndUndoBringsItBack(t *testing.T) {
	t.Parallel()
	d := open(t, "iris")
	d.Click("tab/function", "input x", "menu/1")
	d.Press("z")
	d.Enter("formula", "x^2 + y^2")
	expect(t, "the panel of a formula", d.App.Scene().Picture.Panel, scene.PanelDescent)
	expect(t, "its inputs", len(d.App.Scene().Picture.Inputs), 0)
	d.Press("ctrl+z")
	_, shown := d.App.Layout().DataChart()
	expect(t, "the panel is back", shown, true)
}

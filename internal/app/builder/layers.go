package builder

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/form"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/plural"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// The widths of a layer's parts, in units.
const (
	arrowWidth = 24
	stepWidth  = 24
	countWidth = 36
	addWidth   = 64
)

// drawLayers has the network from its inputs to its outputs. A deep one scrolls.
func (c *Controls) drawLayers(w *ui.Widgets, area draw.Rect) {
	network := c.Editor.Scene().Weights().Parameters().Network
	last := len(network.Layers) - 1
	inputs, outputs := plural.Count(network.Inputs, "input"), plural.Count(network.Outputs(), "output")
	inputsWidth, outputsWidth := w.Canvas.Width(w.Font(), inputs)+7*w.Unit, w.Canvas.Width(w.Font(), outputs)+4*w.Unit

	end := (2*arrowWidth+addWidth)*w.Unit + outputsWidth + chooserWidth(w, network.Layers[last].Activation.Name)
	var hidden float32
	for _, layer := range network.Layers[:last] {
		hidden += arrowWidth*w.Unit + layerWidth(w, layer)
	}
	w.Note(area.CutLeft(inputsWidth).Inset(3*w.Unit, 0), w.Theme.Ink, inputs)
	room := area.CutLeft(min(hidden, area.W()-end))
	height := room.H()
	if hidden > room.W()+1 { // and so has a scroll bar under it
		height -= 10 * w.Unit
	}
	w.Scrolled("layers", room, mgl32.Vec2{hidden, height}, func(corner mgl32.Vec2) {
		row := draw.XYWH(corner[0], corner[1], hidden, height)
		for l, layer := range network.Layers[:last] {
			arrow(w, &row)
			c.drawHidden(w, row.CutLeft(layerWidth(w, layer)), l, layer)
		}
	})

	arrow(w, &area)
	add := func() { c.apply(edit.AddLayer(c.Editor.Scene())) }
	w.Link("add layer", area.CutLeft(addWidth*w.Unit), "+ Layer", "Add a hidden layer here", add)
	arrow(w, &area)
	w.Note(area.CutLeft(outputsWidth), w.Theme.Ink, outputs)
	c.drawActivation(w, &area, last, network.Layers[last], "The last layer's activation")
}

func layerWidth(w *ui.Widgets, layer nn.Layer) float32 {
	return (2*stepWidth+countWidth)*w.Unit + chooserWidth(w, layer.Activation.Name)
}

func arrow(w *ui.Widgets, row *draw.Rect) { w.Label(row.CutLeft(arrowWidth*w.Unit), "→") }

// drawHidden has the size and the activation of a hidden layer.
func (c *Controls) drawHidden(w *ui.Widgets, card draw.Rect, l int, layer nn.Layer) {
	inset := max(card.H()-28*w.Unit, 0) / 2
	card = card.Inset(0, inset)
	w.Canvas.Card(card.Snapped(), w.Theme.Panel, w.Theme.Rule, 8*w.Unit, w.Unit)
	resize := func(units int) func() {
		return func() { c.apply(edit.SetUnits(c.Editor.Scene(), l, units)) }
	}
	fewer, fewerTip := ui.Glyph("−"), "Remove the layer's last unit"
	if layer.Units == 1 {
		fewer, fewerTip = ui.Glyph("×"), "Remove the layer"
	}
	w.Button(controlName("fewer", l), card.CutLeft(stepWidth*w.Unit), fewer, fewerTip, false, resize(layer.Units-1))
	c.Form.NumberField(w, card.CutLeft(countWidth*w.Unit).Inset(0, 3*w.Unit), c.units(l, layer.Units))
	more := card.CutLeft(stepWidth * w.Unit)
	w.Button(controlName("more", l), more, ui.Glyph("+"), "Add a unit to the layer", false, resize(layer.Units+1))

	tip := "The layer's activation"
	if c.Editor.Scene().Buildable().SharesActivation() {
		tip = "The activation of every hidden layer"
	}
	c.drawActivation(w, &card, l, layer, tip)
}

// controlName counts layers from 1, as the names of parameters do.
func controlName(what string, layer int) string { return fmt.Sprintf("%s/%d", what, layer+1) }

// units is the number of a hidden layer's units. A drag stops at 1, and a 0 that is typed removes the layer.
func (c *Controls) units(layer, units int) form.Number {
	const unitsPerStep = 12
	return form.Number{
		Name: controlName("units", layer), Tip: "The layer's units: drag sideways, or click and type; 0 removes it",
		Value: float64(units), Reshapes: true,
		Drag: func(from, distance float64) float64 { return max(math.Round(from+distance/unitsPerStep), 1) },
		With: func(value float64) (loaded.Scene, error) {
			if value != math.Trunc(value) || value < 0 || value > scene.MaxUnits {
				return c.Editor.Scene(), fmt.Errorf("expected a whole number from 0 to %d", scene.MaxUnits)
			}
			return edit.SetUnits(c.Editor.Scene(), layer, int(value))
		},
	}
}

func (c *Controls) drawActivation(w *ui.Widgets, row *draw.Rect, l int, layer nn.Layer, tip string) {
	c.chooser(w, row, choice{
		name: controlName("activation", l), tip: tip, chosen: layer.Activation.Name, menuWidth: 170,
		options: func() (options []option) {
			for _, activation := range nn.Activations() {
				options = append(options, option{name: activation.Name})
			}
			return options
		},
		choose: func(i int) { c.apply(edit.SetActivation(c.Editor.Scene(), l, nn.Activations()[i])) },
	})
}

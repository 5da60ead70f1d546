package builder

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/drawer"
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

// layers has the inputs, each hidden layer, the button that adds one, and the outputs.
func (c *Controls) layers(w *ui.Widgets) []drawer.Item {
	network := c.Editor.Scene().Weights().Parameters().Network
	last := len(network.Layers) - 1
	arrow := drawer.Item{Width: arrowWidth * w.Unit, Draw: func(w *ui.Widgets, room draw.Rect) { w.Label(room, "→") }}

	items := []drawer.Item{drawer.Together(drawer.Gap(w, 3), count(w, network.Inputs, "input"))}
	for l, layer := range network.Layers[:last] {
		width := (2*stepWidth+countWidth)*w.Unit + chooserWidth(w, layer.Activation.Name)
		card := drawer.Item{Width: width, Draw: func(w *ui.Widgets, room draw.Rect) { c.drawHidden(w, room, l, layer) }}
		items = append(items, drawer.Together(arrow, card))
	}
	add := drawer.Item{Width: addWidth * w.Unit, Draw: func(w *ui.Widgets, room draw.Rect) {
		add := func() { c.apply(edit.AddLayer(c.Editor.Scene())) }
		w.Link("add layer", room, "+ Layer", "Add a hidden layer here", add)
	}}
	activation := c.activation(w, last, network.Layers[last], "The last layer's activation")
	outputs := drawer.Together(arrow, count(w, network.Outputs(), "output"), activation)
	return append(items, drawer.Together(arrow, add), outputs)
}

func count(w *ui.Widgets, number int, noun string) drawer.Item {
	text := plural.Count(number, noun)
	note := func(w *ui.Widgets, room draw.Rect) { w.Note(room, w.Theme.Ink, text) }
	return drawer.Item{Width: w.Canvas.Width(w.Font(), text) + 4*w.Unit, Draw: note}
}

// drawLayers has them in one row, where the hidden ones of a deep network scroll.
func (c *Controls) drawLayers(w *ui.Widgets, area draw.Rect) {
	items := c.layers(w)
	afterHidden := len(items) - 2
	hidden, end := drawer.Together(items[1:afterHidden]...), drawer.Together(items[afterHidden:]...)
	drawer.Line(w, &area, items[0])
	room := area.CutLeft(min(hidden.Width, area.W()-end.Width))
	height := room.H()
	if hidden.Width > room.W()+1 { // and so has a scroll bar under it
		height -= 10 * w.Unit
	}
	w.Scrolled("layers", room, mgl32.Vec2{hidden.Width, height}, func(corner mgl32.Vec2) {
		hidden.Draw(w, draw.XYWH(corner[0], corner[1], hidden.Width, height))
	})
	drawer.Line(w, &area, end)
}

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
	drawer.Line(w, &card, c.activation(w, l, layer, tip))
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

func (c *Controls) activation(w *ui.Widgets, l int, layer nn.Layer, tip string) drawer.Item {
	return c.chooser(w, choice{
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

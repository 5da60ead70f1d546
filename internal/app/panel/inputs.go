package panel

import (
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// choosesInputs reports whether the function panel shows two of a network's many inputs.
func (p *Panel) choosesInputs() bool {
	if _, shown := p.Viewport.Layout.DataChart(); !shown || p.Figure.Switching() {
		return false
	}
	data := p.Editor.Scene().Data()
	return data != nil && len(data.Inputs) > 2
}

// drawInputButtons offers a menu for each axis of that panel.
func (p *Panel) drawInputButtons(w *ui.Widgets, strip *draw.Rect) {
	chart, _ := p.Viewport.Layout.DataChart()
	for axis, name := range [2]string{"x", "y"} {
		room := strip.CutLeft(66 * w.Unit)
		open := func() { p.UI.OpenMenu(p.inputMenu(chart.Inputs, axis), room) }
		w.Button("input "+name, room, ui.Word("Input "+name), "Choose the input along the map's "+name, false, open)
	}
}

// inputMenu chooses the input along one axis. That of the other axis changes places with it.
func (p *Panel) inputMenu(inputs [2]int, axis int) ui.Menu {
	data := p.Editor.Scene().Data()
	columns := data.Inputs
	return ui.Menu{
		Width: 320, NameWidth: 34, Count: len(columns), Chosen: inputs[axis],
		Row: func(i int) (notation.Node, string) { return notation.Index(i), columns[i].Name },
		Choose: func(i int) {
			if inputs[1-axis] == i {
				inputs[1-axis] = inputs[axis]
			}
			inputs[axis] = i
			p.Editor.Document().Scene.Picture.Inputs = []string{data.Key(inputs[0]), data.Key(inputs[1])}
			p.Editor.Changed(false)
		},
	}
}

package panel

import (
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/teach/notation"
)

// drawInputButtons offers a menu for each axis of the function panel, if the network has more inputs than those.
func (p *Panel) drawInputButtons(w *ui.Widgets, strip *draw.Rect) {
	chart, shown := p.Viewport.Layout.DataChart()
	if !shown || !p.Editor.Scene().HasNetwork() || len(p.Editor.Scene().Data().Inputs) <= 2 {
		return
	}
	for axis, name := range [2]string{"x", "y"} {
		room := strip.CutLeft(58 * w.Unit)
		open := func() { p.UI.OpenMenu(p.inputMenu(chart.Inputs, axis), room) }
		w.Button("input "+name, room, ui.Word("Input "+name), "Choose the input along the map's "+name, false, open)
	}
}

// inputMenu chooses the input along one axis. That of the other axis changes places with it.
func (p *Panel) inputMenu(inputs [2]int, axis int) ui.Menu {
	columns := p.Editor.Scene().Data().Inputs
	return ui.Menu{
		Width: 320, NameWidth: 34, Count: len(columns), Chosen: inputs[axis],
		Row: func(i int) (notation.Node, string) { return notation.Index(i), columns[i].Name },
		Choose: func(i int) {
			if inputs[1-axis] == i {
				inputs[1-axis] = inputs[axis]
			}
			inputs[axis] = i
			s := p.Editor.Scene()
			s.Picture.Inputs = []string{s.Data().Key(inputs[0]), s.Data().Key(inputs[1])}
			p.Editor.Apply(s, nil)
		},
	}
}

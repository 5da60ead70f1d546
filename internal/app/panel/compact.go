package panel

import (
	"slices"

	"errorscape/internal/app/command"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// drawCompactButtons fills the strip of a panel that has no tabs. What has no room there is in a menu.
func (p *Panel) drawCompactButtons(w *ui.Widgets, strip draw.Rect) {
	bar := command.Bar{Name: "panel/more", Buttons: []string{"fill window"}, Others: []string{"panel"}}
	p.drawKindChooser(w, &strip)
	if p.Viewport.FullPanel && p.Figure.Panel.Lesson() == nil {
		p.Commands.DrawLeft(w, &strip, "play")
	}
	switch {
	case p.Figure.Panel.Lesson() != nil:
		p.Lesson.DrawStepButtons(w, &strip)
		bar.Buttons = append(bar.Buttons, "autoplay", "hold-back", "chain", "unit", "gradient-bars")
	case p.Figure.Plot.Scene.Picture.Panel == scene.PanelSection:
		p.drawAxisButtons(w, &strip)
	case p.choosesInputs():
		p.drawInputButtons(w, &strip)
	default:
		bar.Buttons = append(bar.Buttons, "race", "hide path", "remove path")
	}
	if p.Viewport.FullPanel { // which hides the plot's toolbar
		bar.Others = append(bar.Others, "edit", "scenes")
	}
	p.Commands.DrawBar(w, &strip, bar)
}

// drawKindChooser cuts a menu of the panels off the left of a strip.
func (p *Panel) drawKindChooser(w *ui.Widgets, strip *draw.Rect) {
	offered := p.offeredTabs()
	chosen := slices.IndexFunc(offered, func(t scene.Option) bool { return t.Value == p.Figure.Scene.Picture.Panel })
	label := offered[max(chosen, 0)].Label
	room := strip.CutLeft(w.Canvas.Width(w.Font(), label) + 36*w.Unit)
	w.Chooser("panel/kind", room, label, nil, "Choose the panel", func() {
		p.UI.OpenMenu(ui.Menu{
			Width: 190, Count: len(offered), Chosen: chosen,
			Row:    func(i int) (notation.Node, string) { return notation.Word(offered[i].Label), "" },
			Choose: func(i int) { p.showTab(offered[i].Value) },
		}, room)
	})
}

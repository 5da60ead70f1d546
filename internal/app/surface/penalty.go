package surface

import (
	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/form"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// takesPenalty reports whether the page has the penalty's row.
func (c *Controls) takesPenalty() bool { return !c.Editor.Scene().Traits().Interpolated }

func (c *Controls) penaltyField(name, synonym string) drawer.Field {
	return drawer.Field{
		Control: name + " penalty", Title: "Set the " + name + " penalty",
		Synonyms: synonym + " regularisation regularization", //nolint:misspell // both spellings are searched for
		Obstacle: func() string { return command.Unless(c.takesPenalty(), "A stored grid takes no penalty") },
	}
}

// drawPenalty declares a slider for each factor, and the switch for the contours once there is a penalty.
func (c *Controls) drawPenalty(w *ui.Widgets, row draw.Rect) {
	drawer.RowLabel(w, &row, labelWidth, "Penalty")
	end := row.CutRight(135 * w.Unit)
	if c.Editor.Scene().HeightIsPenalised() {
		for _, setting := range c.Settings.OnPage(scene.PagePenalty) {
			c.Settings.Draw(w, &end, setting)
		}
	}
	c.drawL1(w, row.CutLeft(row.W()/2))
	c.drawL2(w, row)
}

func (c *Controls) drawL1(w *ui.Widgets, row draw.Rect) {
	c.drawFactor(w, row, "L1", "Adds λ Σ|θ| to the loss", func(p *scene.Penalty) *float64 { return &p.L1 })
}

func (c *Controls) drawL2(w *ui.Widgets, row draw.Rect) {
	c.drawFactor(w, row, "L2", "Adds λ Σθ² to the loss", func(p *scene.Penalty) *float64 { return &p.L2 })
}

func (c *Controls) drawFactor(w *ui.Widgets, r draw.Rect, name, tip string, of func(*scene.Penalty) *float64) {
	s := c.Editor.Scene()
	track := ui.Track{Low: 0.01, High: 100, Spacing: ui.LogOrZero}
	if s.Weights() != nil { // whose losses are about 1
		track.Low, track.High = 1e-5, 1
		tip += ", over the weights and not the biases"
	}
	w.Labelled(&r, name)
	c.Form.Slider(w, r, form.Number{
		Name: name + " penalty", Tip: tip, Value: *of(&s.Penalty),
		Reshapes: true, OnDrag: c.Player.ShowWholePaths,
		With: func(factor float64) (loaded.Scene, error) {
			changed := c.Editor.Scene()
			*of(&changed.Penalty) = factor
			return changed, scene.CheckPenalty(factor)
		},
	}, track)
}

package paths

import (
	"slices"

	"errorscape/internal/app/form"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// tunable lists the hyperparameters that act on the selected path.
func (c *Controls) tunable() []scene.Hyperparameter {
	if c.tuningObstacle() != "" {
		return nil
	}
	descent := c.descent()
	return slices.DeleteFunc(scene.Hyperparameters(), func(h scene.Hyperparameter) bool {
		return c.obstacleIn(descent, h) != ""
	})
}

func (c *Controls) descent() nn.Descent {
	path, _ := c.Paths.Selected()
	return c.Paths.Scene().DescentOf(path)
}

// obstacleTo returns why a hyperparameter has no effect on the selected path, or "".
func (c *Controls) obstacleTo(h scene.Hyperparameter) string {
	if why := c.tuningObstacle(); why != "" {
		return why
	}
	return c.obstacleIn(c.descent(), h)
}

func (c *Controls) obstacleIn(descent nn.Descent, h scene.Hyperparameter) string {
	switch {
	case !h.Fits(descent.Optimizer):
		return descent.Optimizer.String() + " has no such setting"
	case h.Key == scene.BatchKey && c.Paths.Scene().Patterns() < 2:
		return "There are no patterns to make batches of"
	case !h.Acts(descent):
		return "This needs " + h.Needs
	}
	return ""
}

func (c *Controls) drawHyperparameter(w *ui.Widgets, r draw.Rect, h scene.Hyperparameter, descent nn.Descent) {
	n, track := form.Hyperparameter(h, h.Of(descent))
	index := c.Paths.Index()
	n.OnDrag = c.Player.ShowWholePaths
	n.With = func(value float64) (loaded.Scene, error) {
		s, err := edit.Tune(c.Paths.Scene(), target(index, c.all), h, value)
		return c.Paths.Whole(s), err
	}
	switch h.Key {
	case scene.RateKey:
		n.Drag = ui.DragByRatio
	case scene.BatchKey:
		track.High = float64(c.Paths.Scene().Patterns())
		if n.Value == 0 { // which stands for all of them
			n.Value = track.High
		}
	case scene.StepSizeKey, scene.WarmupKey:
		track.High = max(float64(c.Paths.Scene().Training.Steps/2), 2)
	}
	switch {
	case h.Choices != nil:
		c.drawChoice(w, r, n, h.Choices)
	case h.Switch:
		c.drawChoice(w, r, n, []string{"off", "on"})
	default:
		c.Form.Slider(w, r, n, track)
	}
}

// drawChoice declares a menu for a number that is the index of a word.
func (c *Controls) drawChoice(w *ui.Widgets, r draw.Rect, n form.Number, words []string) {
	r.CutRight(9 * w.Unit)
	menu := ui.Menu{
		Width: 170, Count: len(words), Chosen: int(n.Value),
		Row: func(i int) (notation.Node, string) { return notation.Word(words[i]), "" },
		Choose: func(i int) {
			whole, _ := n.With(float64(i)) // which is valid
			c.Paths.restartWith(c.Paths.sourceIn(whole), c.Paths.Index())
		},
	}
	w.Chooser(n.Name, r, "", notation.Word(words[menu.Chosen]), n.Tip, func() { c.UI.OpenMenu(menu, r) })
}

package surface

import (
	"cmp"
	"strings"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/scene"
)

// levelsName is that of the text box for the contours' heights.
const levelsName = "levels"

func (c *Controls) hasContours() bool { return !c.Editor.Scene().Curved() }

func (c *Controls) levelsField() drawer.Field {
	return drawer.Field{
		Control: levelsName, Title: "Choose the contours' heights", Synonyms: "levels isolines",
		Obstacle: func() string { return command.Unless(c.hasContours(), "A curve has no contours") },
	}
}

func (c *Controls) drawLevels(w *ui.Widgets, row draw.Rect) {
	drawer.RowLabel(w, &row, labelWidth, "Levels")
	w.TextField(row.Inset(0, 2*w.Unit).Snapped(), ui.Text{
		Name: levelsName, Value: c.Editor.Scene().Picture.LevelsText(),
		Hint: "Round heights; or type your own, such as 0.1, 1, 10", Tip: "The heights of the contours",
		Enter: c.enterLevels,
	})
}

// enterLevels also brings hidden contours back. An empty text asks for round heights.
func (c *Controls) enterLevels(text string) (accepted bool) {
	s := c.Editor.Scene()
	if text == s.Picture.LevelsText() {
		return true
	}
	levels, err := scene.ParseLevels(cmp.Or(strings.TrimSpace(text), "auto"))
	if err := cmp.Or(err, scene.CheckLevels(levels)); err != nil {
		c.Notices.Show("Levels: " + err.Error())
		return false
	}
	if noneFits, err := c.Settings.Figure.CheckLevels(levels); err != nil {
		c.Notices.Show("Levels: " + err.Error())
		if noneFits {
			return false
		}
	}
	s.Picture = s.Picture.Showing(scene.PartContours, true)
	s.Picture.Levels = levels
	s.Picture.PenaltyContours = false
	c.Editor.Document().Scene = s
	return true
}

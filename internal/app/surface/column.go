package surface

import (
	"slices"

	"errorscape/internal/app/drawer"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/scene"
)

// settingsInRow is how many a narrow drawer has room for.
const settingsInRow = 3

// column has the page's controls for a narrow drawer. The formula comes first, where a keyboard leaves it in sight.
func (c *Controls) column(*ui.Widgets, float32) []drawer.Row {
	s := c.Editor.Scene()
	rows := []drawer.Row{
		c.Formula.drawBox,
		func(w *ui.Widgets, row draw.Rect) { c.drawUnderFormula(w, row, row.Inset(4*w.Unit, 3*w.Unit)) },
	}
	settings := c.Settings.OnPage(scene.PageSurface)
	if s.HeightIsPenalised() {
		settings = append(settings, c.Settings.OnPage(scene.PagePenalty)...)
	}
	for some := range slices.Chunk(slices.DeleteFunc(settings, c.Settings.LeftOut), settingsInRow) {
		rows = append(rows, func(w *ui.Widgets, row draw.Rect) {
			for _, setting := range some {
				c.Settings.Draw(w, &row, setting)
			}
		})
	}
	for axis := range heightAxis + 1 {
		if axis != 1 || !s.Surface.OneVariable() {
			rows = append(rows, c.rangeRow(axis))
		}
	}
	if c.hasContours() {
		rows = append(rows, c.drawLevels)
	}
	if c.takesPenalty() {
		rows = append(rows, c.drawL1, c.drawL2)
	}
	return rows
}

func (c *Controls) rangeRow(axis int) drawer.Row {
	return func(w *ui.Widgets, row draw.Rect) {
		c.drawRange(w, &row, axis)
		row.CutLeft(6 * w.Unit)
		if axis == heightAxis {
			c.drawAutomaticHeight(w, row)
		}
	}
}

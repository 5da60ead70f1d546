package drawer

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/command"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
)

// The measures of a compact drawer, in units.
const (
	compactRowHeight = 38
	scrollBarRoom    = 12
)

// Row declares one row of a [Page.Column].
type Row func(w *ui.Widgets, row draw.Rect)

// drawCompact has the tabs on a row of their own, and the page scrolling under them at its full size.
func (d *Drawer) drawCompact(w *ui.Widgets) {
	body := w.Strip(d.Viewport.Layout.Drawer)
	header := body.CutTop(compactRowHeight * w.Unit)
	d.drawTabs(w, &header)
	d.Commands.DrawBar(w, &header, command.Bar{Name: "drawer/more", Buttons: []string{"undo", "redo", "reset"}})
	body.CutTop(2 * w.Unit)
	drawColumn(w, body, d.Page())
}

func drawColumn(w *ui.Widgets, area draw.Rect, page Page) {
	rows, height := page.Column(w, area.W()-scrollBarRoom*w.Unit), compactRowHeight*w.Unit
	size := mgl32.Vec2{area.W(), float32(len(rows)) * height}
	if size[1] > area.H() {
		size[0] -= scrollBarRoom * w.Unit
	}
	w.Scrolled(page.tabName(), area, mgl32.Vec2{0, size[1]}, func(origin mgl32.Vec2) {
		column := draw.Rect{Min: origin, Max: origin.Add(size)}
		for _, row := range rows {
			row(w, column.CutTop(height))
		}
	})
}

// Package look is the drawer's Look page: which parts the picture shows, and the plot's proportions.
package look

import (
	"strings"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/settings"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/scene"
)

// Controls is the page's controls.
type Controls struct {
	Editor   *editor.Editor
	Settings *settings.Settings
}

// Page returns the page.
func (c *Controls) Page() drawer.Page {
	return drawer.Page{
		Name: drawer.LookPage, Tip: "What the picture shows, its theme and its proportions",
		Height: drawer.ThreeRows, Draw: c.draw, Column: c.column,
	}
}

// Commands returns one that shows or hides each part of the picture.
func (c *Controls) Commands() (commands []command.Command) {
	for _, part := range scene.PartOptions() {
		commands = append(commands, command.Command{
			Name: "show/" + part.Value, Title: "Show or hide the " + strings.ToLower(part.Label), Note: part.Tip,
			Synonyms: part.Value,
			Run:      func() { c.toggle(part.Value) },
			On:       func() bool { return c.shows(part.Value) },
		})
	}
	return commands
}

func (c *Controls) shows(part string) bool { return c.Editor.Scene().Picture.Shows(part) }

func (c *Controls) toggle(part string) {
	picture := &c.Editor.Document().Scene.Picture
	*picture = picture.Showing(part, !picture.Shows(part))
}

// draw sets the settings in a row, and under it the parts in two rows of equal cells.
func (c *Controls) draw(w *ui.Widgets, _, body draw.Rect) {
	row := body.CutTop(body.H() / 3)
	for _, setting := range c.Settings.OnPage(scene.PageLook) {
		c.Settings.Draw(w, &row, setting)
		row.CutLeft(14 * w.Unit)
	}
	label := body.CutLeft(50 * w.Unit)
	label = label.CutTop(body.H() / 2)
	drawer.RowLabel(w, &label, 50, "Show")

	parts := c.parts(w)
	columns := (len(parts) + 1) / 2
	width, height := body.W()/float32(columns), body.H()/2
	for i, part := range parts {
		cell := draw.XYWH(body.Min[0]+float32(i%columns)*width, body.Min[1]+float32(i/columns)*height, width, height)
		part.Draw(w, cell)
	}
}

func (c *Controls) column(w *ui.Widgets, width float32) (rows []drawer.Row) {
	for _, setting := range c.Settings.OnPage(scene.PageLook) {
		rows = append(rows, drawer.Wrapped(width, c.Settings.Items(w, setting)...)...)
	}
	parts := append([]drawer.Item{drawer.Label(w, "Show")}, c.parts(w)...)
	return append(rows, drawer.Wrapped(width, parts...)...)
}

func (c *Controls) parts(w *ui.Widgets) (items []drawer.Item) {
	for _, part := range scene.PartOptions() {
		toggle := func() { c.toggle(part.Value) }
		items = append(items, drawer.Choice(w, "show/"+part.Value, part.Label, part.Tip, c.shows(part.Value), toggle))
	}
	return items
}

// Package captions is the drawer's Text page: the picture's words.
package captions

import (
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/form"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
)

// Controls is the page's controls.
type Controls struct {
	Editor *editor.Editor
	Form   *form.Form
}

// Page returns the page.
func (c *Controls) Page() drawer.Page {
	return drawer.Page{
		Name: drawer.TextPage, Tip: "The title, the caption and the names of the axes",
		Height: drawer.TwoRows, Draw: c.draw, Column: c.column,
		Fields: []drawer.Field{
			{Control: "title", Title: "Change the title", Synonyms: "heading"},
			{Control: "caption", Title: "Change the caption"},
			{Control: "x label", Title: "Rename the axes", Synonyms: "axis labels"},
		},
	}
}

func (c *Controls) draw(w *ui.Widgets, _, body draw.Rect) {
	row := body.CutTop(body.H() / 2)
	drawer.RowLabel(w, &row, 50, "Title")
	c.drawTitle(w, row.CutLeft(0.42*row.W()))
	row.CutLeft(12 * w.Unit)
	w.Labelled(&row, "Caption")
	c.drawCaption(w, row)

	drawer.RowLabel(w, &body, 50, "Axes")
	width := body.W() / 3
	for _, axis := range c.axisRows() {
		room := body.CutLeft(width)
		room.CutLeft(6 * w.Unit)
		axis(w, room)
	}
}

func (c *Controls) column(*ui.Widgets, float32) []drawer.Row {
	labelled := func(label string, field drawer.Row) drawer.Row {
		return func(w *ui.Widgets, row draw.Rect) {
			drawer.RowLabel(w, &row, 66, label)
			field(w, row)
		}
	}
	rows := []drawer.Row{labelled("Title", c.drawTitle), labelled("Caption", c.drawCaption)}
	for _, axis := range c.axisRows() {
		rows = append(rows, labelled("Axis", axis))
	}
	return rows
}

func (c *Controls) shown() loaded.Scene { return c.Editor.Scene().Words().Truthful() }

func (c *Controls) drawTitle(w *ui.Widgets, room draw.Rect) {
	c.Form.TextField(w, room, form.Text{
		Name: "title", Value: c.shown().FigureTitle(), Hint: "None", Tip: "The words over the plot",
		Set:     func(text string) { c.Editor.Apply(edit.SetTitle(c.Editor.Scene(), text), nil) },
		Preview: func(s *loaded.Scene, text string) { s.Title = text },
	})
}

func (c *Controls) drawCaption(w *ui.Widgets, room draw.Rect) {
	c.Form.TextField(w, room, form.Text{
		Name: "caption", Value: c.shown().Picture.Caption, Hint: "None", Tip: "A line or two under the plot",
		Set:     c.setCaption,
		Preview: func(s *loaded.Scene, text string) { s.Picture.Caption = text },
	})
}

// axisRows has the letter of each of the plot's axes, and the field of its name.
func (c *Controls) axisRows() (rows []drawer.Row) {
	surface := c.shown().Surface
	labels := []string{surface.X.Label, surface.Y.Label, surface.Z.Label}
	for axis, letter := range []string{"x", "y", "z"} {
		if axis == 1 && surface.OneVariable() {
			continue
		}
		rows = append(rows, func(w *ui.Widgets, room draw.Rect) {
			w.Named(&room, "", ui.AsSymbol(letter))
			c.Form.TextField(w, room, form.Text{
				Name: letter + " label", Value: labels[axis], Hint: "Its usual name",
				Tip: "The name of the " + letter + " axis",
				Set: func(text string) { c.Editor.Apply(edit.SetLabel(c.Editor.Scene(), axis, text), nil) },
			})
		})
	}
	return rows
}

func (c *Controls) setCaption(text string) {
	s := c.Editor.Scene().Words().Owning(text)
	s.Picture.Caption = text
	c.Editor.Apply(s, nil)
}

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
	"errorscape/internal/scene"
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
		Height: drawer.TwoRows, Draw: c.draw,
		Fields: []drawer.Field{
			{Control: "title", Title: "Change the title", Synonyms: "heading"},
			{Control: "caption", Title: "Change the caption"},
			{Control: "x label", Title: "Rename the axes", Synonyms: "axis labels"},
		},
	}
}

func (c *Controls) draw(w *ui.Widgets, _, body draw.Rect) {
	s := c.Editor.Scene().Words().Truthful()
	row := body.CutTop(body.H() / 2)
	drawer.RowLabel(w, &row, 50, "Title")
	c.Form.TextField(w, row.CutLeft(0.42*row.W()), form.Text{
		Name: "title", Value: s.FigureTitle(), Hint: "None", Tip: "The words over the plot",
		Set:     func(text string) { c.Editor.Apply(edit.SetTitle(c.Editor.Scene(), text), nil) },
		Preview: func(s *loaded.Scene, text string) { s.Title = text },
	})
	row.CutLeft(12 * w.Unit)
	w.Labelled(&row, "Caption")
	c.Form.TextField(w, row, form.Text{
		Name: "caption", Value: s.Picture.Caption, Hint: "None", Tip: "A line or two under the plot",
		Set:     c.setCaption,
		Preview: func(s *loaded.Scene, text string) { s.Picture.Caption = text },
	})
	c.drawAxisLabels(w, body, s.Surface)
}

func (c *Controls) drawAxisLabels(w *ui.Widgets, row draw.Rect, surface scene.Surface) {
	drawer.RowLabel(w, &row, 50, "Axes")
	width := row.W() / 3
	labels := []string{surface.X.Label, surface.Y.Label, surface.Z.Label}
	for axis, letter := range []string{"x", "y", "z"} {
		if axis == 1 && surface.OneVariable() {
			continue
		}
		room := row.CutLeft(width)
		room.CutLeft(6 * w.Unit)
		w.Named(&room, "", ui.AsSymbol(letter))
		c.Form.TextField(w, room, form.Text{
			Name: letter + " label", Value: labels[axis], Hint: "Its usual name",
			Tip: "The name of the " + letter + " axis",
			Set: func(text string) { c.Editor.Apply(edit.SetLabel(c.Editor.Scene(), axis, text), nil) },
		})
	}
}

func (c *Controls) setCaption(text string) {
	s := c.Editor.Scene().Words().Owning(text)
	s.Picture.Caption = text
	c.Editor.Apply(s, nil)
}

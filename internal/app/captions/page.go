// Package captions is the drawer's Text page: the picture's words, and the parts that it can do without.
package captions

import (
	"strings"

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
		Name: drawer.TextPage, Tip: "The title, the labels, and what the picture leaves out",
		Height: drawer.TwoRows, Draw: c.draw,
	}
}

func (c *Controls) draw(w *ui.Widgets, header, body draw.Rect) {
	s := c.Editor.Scene().Words().Truthful()
	c.drawAxisLabels(w, header, s.Surface)

	row := body.CutTop(body.H() / 2)
	drawer.RowLabel(w, &row, 50, "Title")
	c.Form.TextField(w, row.CutLeft(0.42*row.W()), form.Text{
		Name: "title", Value: s.Title, Hint: "None",
		Set:     func(text string) { c.Editor.Apply(edit.SetTitle(c.Editor.Scene(), text), nil) },
		Preview: func(s *loaded.Scene, text string) { s.Title = text },
	})
	row.CutLeft(12 * w.Unit)
	w.Labelled(&row, "Caption")
	c.Form.TextField(w, row, form.Text{
		Name: "caption", Value: s.Picture.Caption, Hint: "None",
		Set:     c.setCaption,
		Preview: func(s *loaded.Scene, text string) { s.Picture.Caption = text },
	})
	c.drawParts(w, body)
}

func (c *Controls) drawAxisLabels(w *ui.Widgets, row draw.Rect, surface scene.Surface) {
	labels := []string{surface.X.Label, surface.Y.Label, surface.Z.Label}
	for axis, letter := range []string{"x", "y", "z"} {
		w.Labelled(&row, letter)
		row.Min[0] -= 6 * w.Unit
		c.Form.TextField(w, row.CutLeft(120*w.Unit).Inset(0, 2*w.Unit), form.Text{
			Name: letter + " label", Value: labels[axis], Hint: "Its usual name",
			Set: func(text string) { c.Editor.Apply(edit.SetLabel(c.Editor.Scene(), axis, text), nil) },
		})
		row.CutLeft(12 * w.Unit)
	}
}

func (c *Controls) setCaption(text string) {
	s := c.Editor.Scene().Words().Owning(text)
	s.Picture.Caption = text
	c.Editor.Apply(s, nil)
}

func (c *Controls) drawParts(w *ui.Widgets, row draw.Rect) {
	drawer.RowLabel(w, &row, 50, "Show")
	for _, part := range scene.Parts() {
		label := strings.Replace(strings.ToUpper(part[:1])+part[1:], "Colourbar", "Colour bar", 1)
		w.Choice("show/"+part, &row, label, "", c.Editor.Scene().Picture.Shows(part), func() {
			picture := &c.Editor.Document().Scene.Picture
			*picture = picture.Showing(part, !picture.Shows(part))
		})
	}
}

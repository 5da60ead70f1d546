// Package plots is the drawer's Plots page: it splits the scene, and puts other scenes beside it.
package plots

import (
	"cmp"
	"strconv"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/form"
	"errorscape/internal/app/library"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/notation/mathtext"
)

// labelWidth is the room of a row's name, in units.
const labelWidth = 62

// Controls is the page's controls.
type Controls struct {
	UI      *ui.UI
	Editor  *editor.Editor
	Form    *form.Form
	Library *library.Library

	// chosen is the index of the source that the second row is about. The scene may no longer have it.
	chosen int
}

// Page returns the page.
func (c *Controls) Page() drawer.Page {
	return drawer.Page{
		Name: drawer.PlotsPage, Tip: "Several plots side by side",
		Height: drawer.TwoRows, Draw: c.draw,
		Fields: []drawer.Field{
			{Control: "add scene", Title: "Put another scene beside this one", Synonyms: "compare side by side"},
		},
	}
}

// Commands returns one that makes or ends each split.
func (c *Controls) Commands() (commands []command.Command) {
	for _, split := range loaded.Splits() {
		commands = append(commands, command.Command{
			Name: "split/" + split.Name, Title: "Split by " + split.Name, Note: split.Tip,
			Synonyms: "compare side by side small multiples",
			Run:      func() { c.toggle(split.Name) },
			On:       func() bool { return edit.SplitOf(c.Editor.Scene()) == split.Name },
			Obstacle: func() string {
				can := edit.CanSplit(c.Editor.Scene(), split)
				return command.Unless(can, "This scene cannot be split by "+split.Name)
			},
		})
	}
	return commands
}

func (c *Controls) toggle(name string) {
	if edit.SplitOf(c.Editor.Scene()) == name {
		name = scene.SplitNone
	}
	c.Editor.Apply(edit.SetSplit(c.Editor.Scene(), name))
}

func (c *Controls) draw(w *ui.Widgets, _, body draw.Rect) {
	c.drawSplits(w, body.CutTop(body.H()/2))
	drawer.RowLabel(w, &body, labelWidth, "Scenes")
	room := body.CutLeft(126 * w.Unit)
	w.Chooser("add scene", room, "Add beside", nil, "Put another scene beside this one", func() {
		c.Library.Pick(room, c.add)
	})
	body.CutLeft(12 * w.Unit)
	if len(c.Editor.Scene().Others) == 0 {
		w.Note(body, w.Theme.Muted, "A file is listed too, once you have dropped it on the window.")
		return
	}
	c.drawSource(w, body)
}

// drawSplits offers only those that the scene can have.
func (c *Controls) drawSplits(w *ui.Widgets, row draw.Rect) {
	s := c.Editor.Scene()
	now := edit.SplitOf(s)
	drawer.RowLabel(w, &row, labelWidth, "Split by")
	w.Choice("split/none", &row, "Nothing", "One plot for each scene", now == "", func() {
		if now != "" {
			c.toggle(now)
		}
	})
	for _, split := range loaded.Splits() {
		if split.Name == now || edit.CanSplit(s, split) {
			toggle := func() { c.toggle(split.Name) }
			w.Choice("split/"+split.Name, &row, split.Label, split.Tip, split.Name == now, toggle)
		}
	}
}

func (c *Controls) add(other loaded.Scene) {
	joined := c.Editor.Scene().Beside(other)
	c.chosen = len(joined.Others)
	c.Editor.Apply(joined, joined.CheckPlotCount())
}

// drawSource has the controls of the chosen one of several sources.
func (c *Controls) drawSource(w *ui.Widgets, row draw.Rect) {
	s := c.Editor.Scene()
	index := min(c.chosen, len(s.Others))
	room := row.CutLeft(96 * w.Unit)
	label := strconv.Itoa(index+1) + " of " + strconv.Itoa(len(s.Others)+1)
	w.Chooser("source", room, label, nil, "The scene to rename, move or remove", func() { c.openSources(room, index) })

	w.Toggle("remove scene", row.CutRight(76*w.Unit), "Remove", "Take this scene out of the picture", false, func() {
		c.Editor.Apply(c.Editor.Scene().WithoutSource(index), nil)
	})
	if index > 0 {
		const tip = "Put this scene first, where the other pages edit it"
		w.Toggle("put first", row.CutRight(76*w.Unit), "Put first", tip, false, func() {
			c.chosen = 0
			c.Editor.Apply(c.Editor.Scene().WithFirst(index), nil)
		})
	}
	c.Form.TextField(w, row.Inset(6*w.Unit, 0), form.Text{
		Name: "heading", Value: s.Headings()[index], Hint: "Its formula", Tip: "The words over this scene's plot",
		Set: func(text string) { c.Editor.Apply(c.Editor.Scene().WithHeading(index, text), nil) },
	})
}

func (c *Controls) openSources(over draw.Rect, chosen int) {
	s := c.Editor.Scene()
	sources, headings := s.Sources(), s.Headings()
	c.UI.OpenMenu(ui.Menu{
		Width: 420, NameWidth: 30, Count: len(sources), Chosen: chosen,
		Row: func(i int) (notation.Node, string) {
			return notation.Word(strconv.Itoa(i + 1)), cmp.Or(mathtext.Plain(headings[i]), sources[i].Surface.Formula)
		},
		Choose: func(i int) { c.chosen = i },
	}, over)
}

// Package plots is the drawer's Plots page: it splits the scene, and puts other scenes beside it.
package plots

import (
	"cmp"
	"slices"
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
		Height: drawer.TwoRows, Draw: c.draw, Column: c.column,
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
	row := body.CutTop(body.H() / 2)
	drawer.Line(w, &row, c.splits(w)...)
	drawer.Line(w, &body, c.adder(w), drawer.Gap(w, 12))
	if len(c.Editor.Scene().Others) == 0 {
		w.Note(body, w.Theme.Muted, "A file is listed too, once you have dropped it on the window.")
		return
	}
	drawer.Line(w, &body, c.sourceChooser(w))
	buttons := drawer.Together(c.sourceButtons(w)...)
	buttons.Draw(w, body.CutRight(buttons.Width))
	c.drawHeading(w, body)
}

func (c *Controls) column(w *ui.Widgets, width float32) []drawer.Row {
	rows := slices.Concat(drawer.Wrapped(width, c.splits(w)...), drawer.Wrapped(width, c.adder(w)))
	if len(c.Editor.Scene().Others) == 0 {
		return rows
	}
	source := append([]drawer.Item{c.sourceChooser(w)}, c.sourceButtons(w)...)
	rows = append(rows, drawer.Wrapped(width, source...)...)
	return append(rows, c.drawHeading)
}

// splits offers only those that the scene can have.
func (c *Controls) splits(w *ui.Widgets) []drawer.Item {
	s := c.Editor.Scene()
	now := edit.SplitOf(s)
	none := drawer.Choice(w, "split/none", "Nothing", "One plot for each scene", now == "", func() {
		if now != "" {
			c.toggle(now)
		}
	})
	items := []drawer.Item{drawer.Heading(w, labelWidth, "Split by"), none}
	for _, split := range loaded.Splits() {
		if on := split.Name == now; on || edit.CanSplit(s, split) {
			toggle := func() { c.toggle(split.Name) }
			items = append(items, drawer.Choice(w, "split/"+split.Name, split.Label, split.Tip, on, toggle))
		}
	}
	return items
}

func (c *Controls) adder(w *ui.Widgets) drawer.Item {
	chooser := drawer.Item{Width: 126 * w.Unit, Draw: func(w *ui.Widgets, room draw.Rect) {
		w.Chooser("add scene", room, "Add beside", nil, "Put another scene beside this one", func() {
			c.Library.Pick(room, c.add)
		})
	}}
	return drawer.Together(drawer.Heading(w, labelWidth, "Scenes"), chooser)
}

func (c *Controls) add(other loaded.Scene) {
	joined := c.Editor.Scene().Beside(other)
	c.chosen = len(joined.Others)
	c.Editor.Apply(joined, joined.CheckPlotCount())
}

// source is the index of the chosen one of several.
func (c *Controls) source() int { return min(c.chosen, len(c.Editor.Scene().Others)) }

func (c *Controls) sourceChooser(w *ui.Widgets) drawer.Item {
	const tip = "The scene to rename, move or remove"
	index := c.source()
	label := strconv.Itoa(index+1) + " of " + strconv.Itoa(len(c.Editor.Scene().Others)+1)
	return drawer.Item{Width: 96 * w.Unit, Draw: func(w *ui.Widgets, room draw.Rect) {
		w.Chooser("source", room, label, nil, tip, func() { c.openSources(room, index) })
	}}
}

func (c *Controls) sourceButtons(w *ui.Widgets) []drawer.Item {
	index := c.source()
	remove := drawer.Button(w, "remove scene", "Remove", 76, "Take this scene out of the picture", func() {
		c.Editor.Apply(c.Editor.Scene().WithoutSource(index), nil)
	})
	if index == 0 {
		return []drawer.Item{remove}
	}
	const tip = "Put this scene first, where the other pages edit it"
	putFirst := drawer.Button(w, "put first", "Put first", 76, tip, func() {
		c.chosen = 0
		c.Editor.Apply(c.Editor.Scene().WithFirst(index), nil)
	})
	return []drawer.Item{putFirst, remove}
}

func (c *Controls) drawHeading(w *ui.Widgets, row draw.Rect) {
	s, index := c.Editor.Scene(), c.source()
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

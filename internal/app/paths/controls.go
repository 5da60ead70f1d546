package paths

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/form"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// Controls is the drawer's Paths page, and the buttons that it shares with the descent panel.
type Controls struct {
	Paths    *Paths
	UI       *ui.UI
	Commands *command.Table
	Editor   *editor.Editor
	Form     *form.Form
	Player   *playback.Player

	// all makes the optimizer and the sliders act on every path.
	all bool
}

// Page has the selected path's optimizer, hyperparameters and start.
func (c *Controls) Page() drawer.Page {
	return drawer.Page{
		Name: drawer.PathsPage, Tip: "Optimizers and their settings", Draw: c.draw, Column: c.column,
		Fields: c.fields(), Height: func() float32 { return drawer.Rows(c.layout().rows) },
	}
}

func (c *Controls) fields() []drawer.Field {
	fields := []drawer.Field{
		{Control: "add path", Title: "Add a path from this start", Synonyms: "new", Obstacle: c.Paths.Obstacle},
		{Control: "optimizer", Title: "Choose the optimizer", Synonyms: optimizerNames(), Obstacle: c.tuningObstacle},
		{Control: "steps", Title: "Set the number of steps", Synonyms: "epochs iterations", Obstacle: c.tuningObstacle},
	}
	for _, h := range scene.Hyperparameters() {
		title := "Set the " + strings.ToLower(h.Name)
		if form.SymbolOf(h) != nil {
			title += " " + h.Symbol
		}
		fields = append(fields, drawer.Field{
			Control: h.Key, Title: title, Note: strings.ToUpper(h.Meaning[:1]) + h.Meaning[1:], Synonyms: h.Key,
			Obstacle: func() string { return c.obstacleTo(h) },
		})
	}
	return fields
}

func optimizerNames() string {
	var names []string
	for _, optimizer := range nn.Optimizers() {
		names = append(names, optimizer.String())
	}
	return strings.Join(names, " ")
}

// tuningObstacle returns why the selected path has no settings, or "".
func (c *Controls) tuningObstacle() string {
	if path, _ := c.Paths.Selected(); path.Recorded {
		return "This path is from a file"
	}
	return c.Paths.Obstacle()
}

// HideButton is the button that hides or shows the selected path.
func (c *Controls) HideButton() command.Button {
	verb := "Hide"
	if path, _ := c.Paths.Selected(); path.Hidden {
		verb = "Show"
	}
	return command.Button{Icon: ui.Word(verb), Width: 50, Tip: verb + " the selected path"}
}

// DrawButtons cuts the buttons that race, add, hide and remove paths off the left of a strip.
func (c *Controls) DrawButtons(w *ui.Widgets, strip *draw.Rect) {
	c.Commands.DrawLeft(w, strip, "race")
	room := strip.CutLeft(44 * w.Unit)
	const tip = "Another path from this start; or double-click the surface"
	w.Button("add path", room, ui.Word("Add"), tip, false, func() { c.pickOptimizer(room, -1, c.Paths.add) })
	c.Commands.DrawLeft(w, strip, "hide path", "remove path")
}

func (c *Controls) pickOptimizer(over draw.Rect, chosen int, choose func(nn.Optimizer)) {
	optimizers := nn.Optimizers()
	c.UI.OpenMenu(ui.Menu{
		Width: 490, NameWidth: 100, Count: len(optimizers), Chosen: chosen,
		Row: func(i int) (notation.Node, string) {
			return notation.Word(optimizers[i].String()), optimizers[i].Info().Summary
		},
		Choose: func(i int) { choose(optimizers[i]) },
	}, over)
}

// columns is the cells in a row of the page.
const columns = 3

// pageLayout is how many rows the page has, and how many cells the rate's slider takes.
type pageLayout struct{ rows, rateCells int }

// layout gives the rate a second cell if one is spare. It leaves room for the hyperparameters that a slider brings,
// so that no control moves sideways during a drag.
func (c *Controls) layout() pageLayout {
	const leastRows, otherCells = 3, 2
	cells := len(c.tunable()) + otherCells
	reserved := 0
	for _, key := range []string{scene.SeedKey, scene.ShuffleKey} {
		if c.obstacleTo(scene.HyperparameterNamed(key)) != "" {
			reserved++
		}
	}
	if c.Paths.Scene().Patterns() < 2 { // so that there is never anything to shuffle
		reserved--
	}
	if cells+reserved < leastRows*columns {
		return pageLayout{rows: leastRows, rateCells: 2}
	}
	return pageLayout{rows: max((cells+columns-1)/columns, leastRows), rateCells: 1}
}

func (c *Controls) draw(w *ui.Widgets, header, body draw.Rect) {
	path, found := c.Paths.Selected()
	if !found {
		w.Label(body, "Double-click the surface to start a path")
		return
	}
	if path.Recorded {
		c.DrawButtons(w, &header)
		w.Label(body, "This path is from a file. Add another, or double-click the surface, to train one here.")
		return
	}
	s := c.Paths.Scene()
	descent := s.DescentOf(path)
	c.drawChoosers(w, &header)
	c.DrawButtons(w, &header)

	tunable, layout := c.tunable(), c.layout()
	cells := grid{area: body, cell: mgl32.Vec2{body.W() / columns, body.H() / float32(layout.rows)}}
	for _, h := range tunable {
		span := 1
		if h.Key == scene.RateKey {
			span = layout.rateCells
		}
		c.drawHyperparameter(w, named(w, cells.next(float32(span)), h.Name, form.SymbolOf(h)), h, descent)
	}
	c.drawSteps(w, cells.next(1))
	if place := s.PlaceOf(path); place != nil {
		c.drawStart(w, named(w, cells.next(1), "Start", nil), place)
	}
}

// column has the page's controls, one setting to a row.
func (c *Controls) column(*ui.Widgets, float32) []drawer.Row {
	say := func(text string) drawer.Row { return func(w *ui.Widgets, row draw.Rect) { w.Label(row, text) } }
	buttons := func(w *ui.Widgets, row draw.Rect) { c.DrawButtons(w, &row) }
	path, found := c.Paths.Selected()
	if !found {
		return []drawer.Row{say("Double-click the surface to start a path")}
	}
	if path.Recorded {
		return []drawer.Row{buttons, say("This path is from a file")}
	}
	rows := []drawer.Row{buttons, func(w *ui.Widgets, row draw.Rect) { c.drawChoosers(w, &row) }}
	for _, h := range c.tunable() {
		rows = append(rows, func(w *ui.Widgets, row draw.Rect) {
			c.drawHyperparameter(w, named(w, row, h.Name, form.SymbolOf(h)), h, c.descent())
		})
	}
	rows = append(rows, c.drawSteps)
	if place := c.Paths.Scene().PlaceOf(path); place != nil {
		rows = append(rows, func(w *ui.Widgets, row draw.Rect) { c.drawStart(w, named(w, row, "Start", nil), place) })
	}
	return rows
}

// drawChoosers cuts the choices of the optimizer, and of the paths that change, off the left of a strip.
func (c *Controls) drawChoosers(w *ui.Widgets, strip *draw.Rect) {
	c.drawOptimizer(w, strip.CutLeft(158*w.Unit), c.descent().Optimizer)
	const tip = "Let the optimizer and the sliders change all paths"
	w.Toggle("all paths", strip.CutLeft(40*w.Unit), "All", tip, c.all, func() { c.all = !c.all })
}

func (c *Controls) drawSteps(w *ui.Widgets, cell draw.Rect) {
	steps := form.Number{
		Name: "steps", Tip: "The steps of every path", Value: float64(c.Paths.Scene().Training.Steps),
		With: c.withSteps, OnDrag: c.Player.ShowWholePaths,
	}
	track := ui.Track{Low: 1, High: 10_000, Spacing: ui.LogWhole}
	c.Form.Slider(w, named(w, cell, "Steps", nil), steps, track)
}

// named writes a cell's name, and returns the rest of it. All names take the same room, so that the controls line up.
func named(w *ui.Widgets, cell draw.Rect, name string, symbol notation.Node) draw.Rect {
	room := cell.CutLeft(109 * w.Unit)
	w.Named(&room, name, symbol)
	return cell
}

func (c *Controls) drawOptimizer(w *ui.Widgets, room draw.Rect, optimizer nn.Optimizer) {
	label := fmt.Sprintf("Path %d", c.Paths.Scene().Paths.NumberOf(c.Paths.Index()))
	w.Chooser("optimizer", room, label, notation.Word(optimizer.String()), "Choose its optimizer", func() {
		c.pickOptimizer(room, slices.Index(nn.Optimizers(), optimizer), func(chosen nn.Optimizer) {
			c.Paths.setOptimizer(chosen, c.all)
		})
	})
}

func (c *Controls) withSteps(steps float64) (loaded.Scene, error) {
	s := c.Paths.Scene()
	if steps != math.Trunc(steps) {
		return s, fmt.Errorf("expected a whole number, found %v", steps)
	}
	s.Training.Steps = int(min(max(steps, -1), scene.MaxSteps+1))
	if err := scene.CheckEffort(len(s.Paths), s.Training.Steps); err != nil {
		return s, err
	}
	c.Editor.Document().ForgetLessonSteps()
	return c.Paths.Whole(s), nil
}

func (c *Controls) drawStart(w *ui.Widgets, r draw.Rect, place []float64) {
	r.CutRight(9 * w.Unit)
	index, width := c.Paths.Index(), r.W()/2
	for axis, name := range []string{"start x", "start y"}[:c.Editor.Scene().Surface.Variables()] {
		c.Form.NumberField(w, r.CutLeft(width).Inset(3*w.Unit, 3*w.Unit), form.Number{
			Name: name, Tip: "Where it starts; you can also drag the dot", Value: place[axis],
			Drag: c.Form.DragAlong(axis), OnDrag: c.Player.ShowWholePaths,
			With: func(value float64) (loaded.Scene, error) {
				s := c.Paths.Scene()
				moved := slices.Clone(s.PlaceOf(s.Paths[index]))
				moved[axis] = value
				s, err := edit.MoveStart(s, index, moved[0], moved[1])
				return c.Paths.Whole(s), err
			},
		})
	}
}

// grid hands out cells, row by row.
type grid struct {
	area, row draw.Rect
	cell      mgl32.Vec2
}

// next returns the room of so many cells side by side.
func (g *grid) next(cells float32) draw.Rect {
	if g.row.W() < (cells-0.01)*g.cell[0] {
		g.row = g.area.CutTop(g.cell[1])
	}
	return g.row.CutLeft(cells * g.cell[0])
}

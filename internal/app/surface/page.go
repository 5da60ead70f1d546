// Package surface is the drawer's Surface page: the formula and its parameters, the ranges, and the surface's look.
package surface

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/form"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/settings"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/teach/notation"
)

// heightAxis is the index of z, after x and y.
const heightAxis = 2

// The room of a row's name, and of a setting's buttons, in units.
const (
	labelWidth   = 66
	buttonsWidth = 156
)

// Controls is the page's controls.
type Controls struct {
	UI       *ui.UI
	Commands *command.Table
	Editor   *editor.Editor
	Form     *form.Form
	Settings *settings.Settings
	Player   *playback.Player
	Notices  *notice.Board
	Formula  *Formula
}

// Page returns the page.
func (c *Controls) Page() drawer.Page {
	return drawer.Page{
		Name: drawer.SurfacePage, Tip: "The formula, the ranges and the colours",
		Height: func() float32 { return drawer.Rows(c.rows()) }, Draw: c.draw, Column: c.column,
		Fields: []drawer.Field{
			{Control: "x range, low end", Title: "Set the range along x", Synonyms: "axis limits"},
			{Control: "y range, low end", Title: "Set the range along y", Synonyms: "axis limits"},
			{Control: "z range, low end", Title: "Set the range of the height", Synonyms: "z axis limits"},
			c.levelsField(),
			c.penaltyField("L1", "lasso"),
			c.penaltyField("L2", "ridge"),
		},
	}
}

func (c *Controls) rows() int {
	rows := 3
	if c.takesPenalty() {
		rows++
	}
	if c.hasContours() {
		rows++
	}
	return rows
}

func (c *Controls) draw(w *ui.Widgets, header, body draw.Rect) {
	rowHeight := body.H() / float32(c.rows())
	formulaRow := body.CutTop(rowHeight)
	for _, setting := range c.Settings.OnPage(scene.PageSurface) {
		switch {
		case setting.Control.Widget != scene.Buttons:
			c.Settings.Draw(w, &header, setting)
		case !c.Editor.Scene().Surface.OneVariable(): // the header has no room for a row of buttons
			room := formulaRow.CutRight(buttonsWidth * w.Unit)
			room.CutLeft(8 * w.Unit)
			c.Settings.Draw(w, &room, setting)
		}
	}
	if !c.Editor.Scene().Curved() {
		c.Commands.DrawLeft(w, &header, "map")
	}
	c.Formula.drawBox(w, formulaRow)
	if c.takesPenalty() {
		c.drawPenalty(w, body.CutBottom(rowHeight))
	}
	if c.hasContours() {
		c.drawLevels(w, body.CutBottom(rowHeight))
	}
	c.drawRanges(w, body.CutBottom(rowHeight))
	underBox := body
	underBox.CutLeft((labelWidth + 36) * w.Unit)
	c.drawUnderFormula(w, body, underBox)
}

// drawUnderFormula fills a row with the controls that the surface has, or else a part of that row with a note.
func (c *Controls) drawUnderFormula(w *ui.Widgets, body, underBox draw.Rect) {
	// A scene with a Model page chooses its height there.
	switch s := c.Editor.Scene(); {
	case c.Formula.draft.mistake != nil:
		note(w, underBox, w.Theme.Negative, c.Formula.draft.mistake.Error())
	case c.Formula.awaitsEnter():
		note(w, underBox, w.Theme.Accent, "It has one variable so far. Enter draws it as a curve.")
	case s.Metrics() != nil && len(s.Metrics().Metrics()) > 1 && s.Directions() == nil:
		c.drawMetric(w, body, s.Metrics().Metrics(), s.Metrics().ShownMetric())
	case s.Equation() != nil && len(s.Surface.Parameters) > 0:
		c.drawParameters(w, body, s.Equation().Formula().Parameters())
	default:
		const hint = "Write it as in a book, NumPy, MATLAB or TeX. Any spare letter gets a slider."
		note(w, underBox, w.Theme.Muted, hint)
	}
}

// drawMetric chooses the height, where the source has several.
func (c *Controls) drawMetric(w *ui.Widgets, row draw.Rect, metrics []kind.Metric, shown int) {
	w.Labelled(&row, "Height")
	room := row.CutLeft(190 * w.Unit)
	label := w.Canvas.Shorten(w.Font(), metrics[shown].Label, room.W()-36*w.Unit)
	w.Chooser("metric", room, label, nil, "What the surface measures", func() {
		c.UI.OpenMenu(ui.Menu{
			Width: 220, Count: len(metrics), Chosen: shown,
			Row:    func(i int) (notation.Node, string) { return notation.Word(metrics[i].Label), "" },
			Choose: func(i int) { c.Editor.Apply(edit.SetMetric(c.Editor.Scene(), metrics[i].Key)) },
		}, room)
	})
}

func (c *Controls) drawParameters(w *ui.Widgets, row draw.Rect, names []string) {
	if !w.Compact {
		drawer.RowLabel(w, &row, 90, "Parameters")
	}
	width := max(row.W()/float32(max(len(names), 3)), 150*w.Unit)
	content := mgl32.Vec2{width*float32(len(names)) - 1, 0}
	w.Scrolled("parameters", row.Inset(0, -2*w.Unit), content, func(origin mgl32.Vec2) {
		for i, name := range names {
			value := c.Editor.Scene().Surface.Parameters[name]
			n := form.Number{
				Name: "parameter " + name, Tip: "The formula's " + name, Value: value,
				Reshapes: true, Drag: dragInProportion, OnDrag: c.Player.ShowWholePaths,
				With: func(value float64) (loaded.Scene, error) {
					return edit.SetParameter(c.Editor.Scene(), name, value)
				},
			}
			reach := max(5, 2*math.Abs(value))
			room := draw.XYWH(origin[0]+float32(i)*width, row.Min[1], width, row.H())
			w.Labelled(&room, name)
			c.Form.Slider(w, room, n, ui.Track{Low: -reach, High: reach})
		}
	})
}

// dragInProportion moves a value by its own size, or by 1 if that is more, in 50 units.
func dragInProportion(from, distance float64) float64 {
	size := max(1, math.Abs(from))
	return ui.RoundedWithin(from+distance*size/50, size)
}

func rangeOf(s *loaded.Scene, axis int) *[]float64 {
	return [...]*[]float64{&s.Surface.X.Range, &s.Surface.Y.Range, &s.Surface.Z.Range}[axis]
}

// ends returns a copy of an axis's range in the document, or the one that was chosen for it.
func (c *Controls) ends(axis int) []float64 {
	if own := *rangeOf(&c.Editor.Document().Scene, axis); own != nil {
		return slices.Clone(own)
	}
	scale := c.Form.Scale(axis)
	return []float64{notation.Round(scale.Lo, 12), notation.Round(scale.Hi, 12)}
}

func (c *Controls) drawRanges(w *ui.Widgets, row draw.Rect) {
	u := w.Unit
	drawer.RowLabel(w, &row, labelWidth, "Ranges")
	for axis := range heightAxis + 1 {
		if axis == 1 && c.Editor.Scene().Surface.OneVariable() {
			continue
		}
		c.drawRange(w, &row, axis)
		row.CutLeft(20 * u)
	}
	row.Min[0] -= 14 * u
	c.drawAutomaticHeight(w, row)
}

// drawRange cuts the two ends of an axis off the left of a row.
func (c *Controls) drawRange(w *ui.Widgets, row *draw.Rect, axis int) {
	u, letter := w.Unit, "xyz"[axis:axis+1]
	w.Labelled(row, c.axisLabel(axis, letter))
	row.CutLeft(6 * u)
	ends := c.ends(axis)
	for end, which := range []string{"low", "high"} {
		if end == 1 {
			w.Label(row.CutLeft(26*u), "to")
		}
		c.Form.NumberField(w, row.CutLeft(70*u).Inset(0, 3*u), form.Number{
			Name: letter + " range, " + which + " end", Value: ends[end],
			Tip:      "The " + which + " end: drag sideways, or click and type",
			Reshapes: true, Drag: c.Form.DragAlong(axis), OnDrag: c.Player.ShowWholePaths,
			With: func(value float64) (loaded.Scene, error) { return c.withEnd(axis, end, value) },
		})
	}
}

func (c *Controls) drawAutomaticHeight(w *ui.Widgets, row draw.Rect) {
	const tip = "Let the height's range suit the surface"
	automatic := c.Editor.Scene().Surface.Z.Range == nil
	w.Toggle("automatic height", row.CutLeft(54*w.Unit), "Auto", tip, automatic, c.toggleAutomaticHeight)
}

// axisLabel is the formula's own name for an axis, if that takes no more room than the usual one.
func (c *Controls) axisLabel(axis int, usual string) string {
	equation := c.Editor.Scene().Equation()
	if equation == nil || axis == heightAxis {
		return usual
	}
	if own := equation.Formula().Axes()[axis]; utf8.RuneCountInString(own) <= 2 {
		return own
	}
	return usual
}

// withEnd moves one end of a range. An end that is typed past the other takes that along, so that the two can be
// typed in any order.
func (c *Controls) withEnd(axis, end int, value float64) (loaded.Scene, error) {
	s, ends, typed := c.Editor.Scene(), c.ends(axis), !c.Form.Dragging()
	width := ends[1] - ends[0]
	ends[end] = value
	if ends[0] >= ends[1] && typed {
		ends[1-end] = value + float64(1-2*end)*width
	}
	*rangeOf(&s, axis) = ends
	if axis == heightAxis {
		s.Surface.Z.Scale = c.Settings.HeightScale()
	}
	if err := scene.CheckRange(ends); err != nil || s.Function() == nil || !typed {
		return s, err
	}
	if restarted, moved := edit.DropLostStarts(s); moved {
		c.Notices.Show("The paths were all outside, and now start in the plot")
		return edit.RefitRates(restarted, c.Editor.Scene()).WithDefaults(), nil
	}
	return s, nil
}

func (c *Controls) toggleAutomaticHeight() {
	s := c.Editor.Scene()
	if s.Surface.Z.Range != nil {
		s.Surface.Z.Range = nil
		c.Editor.Apply(s, nil)
		return
	}
	s.Surface.Z.Range = c.ends(heightAxis)
	s.Surface.Z.Scale = c.Settings.HeightScale()
	c.Editor.Apply(s, scene.CheckRange(s.Surface.Z.Range))
}

package exports

import (
	"image"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/settings"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/export"
	"errorscape/internal/scene"
	"errorscape/internal/teach/handout"
)

// labelWidth is that of the rows' labels, and gap the room between groups of controls, in units.
const labelWidth, gap = 62, 14

// Controls is the drawer's Export page.
type Controls struct {
	Exporter *Exporter
	UI       *ui.UI
	Commands *command.Table
	Figure   *live.Figure
	Viewport *viewport.Viewport
	Settings *settings.Settings
	Notices  *notice.Board
	// ClosePanel is called only while there is one.
	ClosePanel func()

	// The last choices. Any may be one that is not offered now.
	subjectName, extension string
	// pixels is zero for the window's shape. A size on paper is the scene's, and comes first.
	pixels  image.Point
	handout handout.Options
}

// Page returns the page.
func (c *Controls) Page() drawer.Page {
	c.handout.Digits = handout.UsualDigits
	tip := "Pictures, slides, movies, handouts and tables"
	if !export.AllSubjects {
		tip = "Pictures and tables"
	}
	return drawer.Page{
		Name: drawer.ExportPage, Tip: tip, Height: drawer.ThreeRows,
		Draw: c.draw, Column: c.column,
		Fields: []drawer.Field{{
			Control: "size", Title: "Choose an export's size", Note: "In pixels, or on paper",
			Synonyms: "resolution 4k dpi column inches centimetres",
			Obstacle: func() string {
				return command.Unless(c.chosen().subject.Content == export.Pictures, "Only pictures have a size")
			},
		}},
	}
}

func (c *Controls) subjects() []export.Subject {
	hasLesson, hasTour := c.Figure.Panel.Lesson() != nil, len(c.Figure.Document().Scene.Tour) > 0
	return slices.DeleteFunc(export.Subjects(), func(s export.Subject) bool {
		return !s.Offered(hasLesson, hasTour, !c.Viewport.FullPanel)
	})
}

// chosen returns the last choices, or the nearest that are offered.
func (c *Controls) chosen() choice {
	subjects := c.subjects()
	index := slices.IndexFunc(subjects, func(s export.Subject) bool { return s.Name == c.subjectName })
	subject := subjects[max(index, 0)]
	formats := subject.Formats()
	index = slices.IndexFunc(formats, func(f export.Format) bool { return f.Extension == c.extension })
	what := choice{subject: subject, format: formats[max(index, 0)], handout: c.handout}
	what.size = c.sizeFor(what)
	what.handout.Questions = c.handout.Questions && !what.format.RawNumbers
	return what
}

func (c *Controls) export() {
	c.Figure.MakeFile(func() { c.Exporter.start(c.chosen()) })
}

func (c *Controls) copy() {
	c.Figure.MakeFile(func() { c.Exporter.copyAt(c.chosen().size) })
}

func (c *Controls) draw(w *ui.Widgets, header, body draw.Rect) {
	chosen, height := c.chosen(), body.H()/3
	c.Commands.DrawLeft(w, &header, "save")
	row := body.CutTop(height)
	drawer.Line(w, &row, c.subjectItems(w, chosen.subject)...)
	row = body.CutTop(height)
	drawer.Line(w, &row, c.formatItems(w, chosen)...)
	for _, setting := range c.settingsOf(chosen.format) {
		if setting.Control.Widget == scene.Buttons { // for which only the header has room
			header.CutLeft(gap * w.Unit)
			c.Settings.Draw(w, &header, setting)
		} else {
			drawer.Line(w, &row, rule(w))
			c.Settings.Draw(w, &row, setting)
		}
	}

	c.drawActions(w, &body, chosen.subject)
	drawer.Line(w, &body, c.detailItems(w, chosen)...)
	if content := chosen.subject.Content; content != export.Pictures && content != export.Handouts {
		body.CutLeft((labelWidth + 11) * w.Unit)
		w.Note(body, w.Theme.Muted, chosen.subject.Tip)
	}
}

func (c *Controls) column(w *ui.Widgets, width float32) []drawer.Row {
	chosen := c.chosen()
	actions := func(w *ui.Widgets, row draw.Rect) {
		c.Commands.DrawLeft(w, &row, "save")
		c.drawActions(w, &row, chosen.subject)
	}
	rows := slices.Concat(
		[]drawer.Row{actions},
		drawer.Wrapped(width, c.subjectItems(w, chosen.subject)...),
		drawer.Wrapped(width, c.formatItems(w, chosen)...),
		drawer.Wrapped(width, c.detailItems(w, chosen)...),
	)
	for _, setting := range c.settingsOf(chosen.format) {
		rows = append(rows, drawer.Wrapped(width, c.Settings.Items(w, setting)...)...)
	}
	return rows
}

// drawActions cuts the buttons that export and copy off the right of a row.
func (c *Controls) drawActions(w *ui.Widgets, row *draw.Rect, subject export.Subject) {
	tip := "Into " + c.Exporter.Destination() + ", under a new name"
	w.Button("export", row.CutRight(84*w.Unit), ui.Word("Export"), tip, true, c.export)
	if subject.Name == export.Still().Name && c.Commands.Named("copy picture").Run != nil {
		const tip = "Put this view on the clipboard, as a PNG of this size"
		w.Button("copy", row.CutRight(64*w.Unit), ui.Word("Copy"), tip, false, c.copy)
	}
}

// subjectItems has a button for each kind of subject, and one for each subject of the chosen kind.
func (c *Controls) subjectItems(w *ui.Widgets, chosen export.Subject) []drawer.Item {
	items := []drawer.Item{drawer.Heading(w, labelWidth, "What")}
	sameKind := func(a, b export.Subject) bool { return a.Kind() == b.Kind() }
	for _, first := range slices.CompactFunc(c.subjects(), sameKind) {
		kind, on := first.Kind(), sameKind(first, chosen)
		items = append(items, drawer.Choice(w, "kind/"+strings.ToLower(kind.Name), kind.Name, kind.Tip, on, func() {
			if !on {
				c.subjectName, c.extension = first.Name, ""
			}
		}))
	}
	if chosen.Name == chosen.Kind().Name { // it is the only one
		return items
	}
	items = append(items, rule(w))
	for _, subject := range c.subjects() {
		if sameKind(subject, chosen) {
			name, label := "subject/"+strings.ToLower(subject.Name), strings.TrimSuffix(subject.Name, " slides")
			choose := func() { c.subjectName = subject.Name }
			items = append(items, drawer.Choice(w, name, label, subject.Tip, subject.Name == chosen.Name, choose))
		}
	}
	return items
}

func (c *Controls) formatItems(w *ui.Widgets, chosen choice) []drawer.Item {
	items := []drawer.Item{drawer.Heading(w, labelWidth, "Format")}
	for _, format := range chosen.subject.Formats() {
		name, on := "format/"+strings.ToLower(format.Name), format.Name == chosen.format.Name
		choose := func() { c.extension = format.Extension }
		items = append(items, drawer.Choice(w, name, format.Name, format.Tip, on, choose))
	}
	return items
}

// detailItems has a picture's size or a handout's options. A table has none.
func (c *Controls) detailItems(w *ui.Widgets, chosen choice) []drawer.Item {
	switch chosen.subject.Content {
	case export.Pictures:
		return c.sizeItems(w, chosen)
	case export.Handouts:
		return c.handoutItems(w, chosen.format)
	}
	return nil
}

// settingsOf lists those that a format has a use for.
func (c *Controls) settingsOf(format export.Format) []scene.Setting {
	return slices.DeleteFunc(c.Settings.OnPage(scene.PageExport), func(setting scene.Setting) bool {
		return setting.Requires(scene.NeedTransparency) && !format.Transparency ||
			setting.Requires(scene.NeedEmbedding) && !format.HoldsScene
	})
}

// rule is a line between two groups of controls.
func rule(w *ui.Widgets) drawer.Item {
	return drawer.Item{Width: 1.5 * gap * w.Unit, Draw: func(w *ui.Widgets, room draw.Rect) {
		w.Canvas.Fill(draw.Around(room.Centre(), mgl32.Vec2{max(w.Unit, 1), 18 * w.Unit}).Snapped(), w.Theme.Faint, 0)
	}}
}

// field is a box of so many units. A click selects its text, to be typed over.
func field(w *ui.Widgets, width float32, text ui.Text) drawer.Item {
	text.Replaces = true
	return drawer.Item{Width: width * w.Unit, Draw: func(w *ui.Widgets, room draw.Rect) {
		w.TextField(room.Inset(0, 2*w.Unit).Snapped(), text)
	}}
}

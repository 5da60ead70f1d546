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
		Draw: c.draw,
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
	c.drawSubjects(w, body.CutTop(height), chosen.subject)
	row := body.CutTop(height)
	c.drawFormats(w, &row, chosen)
	c.drawSettings(w, header, row, chosen.format)

	tip := "Into " + c.Exporter.Destination() + ", under a new name"
	w.Button("export", body.CutRight(84*w.Unit), ui.Word("Export"), tip, true, c.export)
	switch chosen.subject.Content {
	case export.Pictures:
		if chosen.subject.Name == export.Still().Name && c.Commands.Named("copy picture").Run != nil {
			const tip = "Put this view on the clipboard, as a PNG of this size"
			w.Button("copy", body.CutRight(64*w.Unit), ui.Word("Copy"), tip, false, c.copy)
		}
		c.drawSize(w, body, chosen)
	case export.Handouts:
		c.drawHandout(w, body, chosen.format)
	default:
		body.CutLeft((labelWidth + 11) * w.Unit)
		w.Note(body, w.Theme.Muted, chosen.subject.Tip)
	}
}

// drawSubjects declares a button for each kind of subject, and one for each subject of the chosen kind.
func (c *Controls) drawSubjects(w *ui.Widgets, row draw.Rect, chosen export.Subject) {
	drawer.RowLabel(w, &row, labelWidth, "What")
	sameKind := func(a, b export.Subject) bool { return a.Kind() == b.Kind() }
	for _, first := range slices.CompactFunc(c.subjects(), sameKind) {
		kind, on := first.Kind(), sameKind(first, chosen)
		w.Choice("kind/"+strings.ToLower(kind.Name), &row, kind.Name, kind.Tip, on, func() {
			if !on {
				c.subjectName, c.extension = first.Name, ""
			}
		})
	}
	if chosen.Name == chosen.Kind().Name { // it is the only one
		return
	}
	drawRule(w, &row)
	for _, subject := range c.subjects() {
		if sameKind(subject, chosen) {
			name, label := "subject/"+strings.ToLower(subject.Name), strings.TrimSuffix(subject.Name, " slides")
			on := subject.Name == chosen.Name
			w.Choice(name, &row, label, subject.Tip, on, func() { c.subjectName = subject.Name })
		}
	}
}

func (c *Controls) drawFormats(w *ui.Widgets, row *draw.Rect, chosen choice) {
	drawer.RowLabel(w, row, labelWidth, "Format")
	for _, format := range chosen.subject.Formats() {
		name, on := "format/"+strings.ToLower(format.Name), format.Name == chosen.format.Name
		w.Choice(name, row, format.Name, format.Tip, on, func() { c.extension = format.Extension })
	}
}

// drawSettings declares those that a format has a use for. Only the header has room for a row of buttons.
func (c *Controls) drawSettings(w *ui.Widgets, header, row draw.Rect, format export.Format) {
	for _, setting := range c.Settings.OnPage(scene.PageExport) {
		if setting.Requires(scene.NeedTransparency) && !format.Transparency ||
			setting.Requires(scene.NeedEmbedding) && !format.HoldsScene {
			continue
		}
		if setting.Control.Widget == scene.Buttons {
			header.CutLeft(gap * w.Unit)
			c.Settings.Draw(w, &header, setting)
		} else {
			drawRule(w, &row)
			c.Settings.Draw(w, &row, setting)
		}
	}
}

// drawRule cuts a line between two groups of controls off the left of a row.
func drawRule(w *ui.Widgets, row *draw.Rect) {
	room := row.CutLeft(1.5 * gap * w.Unit)
	w.Canvas.Fill(draw.Around(room.Centre(), mgl32.Vec2{max(w.Unit, 1), 18 * w.Unit}).Snapped(), w.Theme.Faint, 0)
}

// drawField cuts a box of so many units off the left of a row. A click selects its text, to be typed over.
func drawField(w *ui.Widgets, row *draw.Rect, width float32, text ui.Text) {
	text.Replaces = true
	w.TextField(row.CutLeft(width*w.Unit).Inset(0, 2*w.Unit).Snapped(), text)
}

package exports

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"errorscape/internal/app/command"
	"errorscape/internal/app/drawer"
	"errorscape/internal/app/live"
	"errorscape/internal/app/settings"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/export"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// Controls is the drawer's Export page.
type Controls struct {
	Exporter *Exporter
	UI       *ui.UI
	Commands *command.Table
	Figure   *live.Figure
	Viewport *viewport.Viewport
	Settings *settings.Settings

	// The last choices. Any may be one that is not offered now.
	subjectName            string
	formatIndex, sizeIndex int
}

// Page returns the page.
func (c *Controls) Page() drawer.Page {
	return drawer.Page{
		Name: drawer.ExportPage, Tip: "Pictures, slides and movies", Height: drawer.TwoRows, Draw: c.draw,
		Fields: []drawer.Field{{Control: "size", Title: "Choose an export's size", Synonyms: "resolution 4k"}},
	}
}

func (c *Controls) subjects() []export.Subject {
	hasLesson, hasTour := c.Figure.Panel.Lesson() != nil, len(c.Figure.Document().Scene.Tour) > 0
	return slices.DeleteFunc(export.Subjects(), func(s export.Subject) bool {
		return !s.Offered(hasLesson, hasTour, !c.Viewport.FullPanel)
	})
}

// chosen returns the last choices, or the nearest that are offered, and the sizes that go with them.
func (c *Controls) chosen() (choice, []size) {
	subjects := c.subjects()
	index := slices.IndexFunc(subjects, func(s export.Subject) bool { return s.Name == c.subjectName })
	subject := subjects[max(index, 0)]
	formats := subject.Formats()
	format := formats[min(c.formatIndex, len(formats)-1)]
	sizes := sizesFor(subject, format, c.Exporter.screenshotSize())
	return choice{subject, format, sizes[c.sizeIndex%len(sizes)].pixels}, sizes
}

// size is a line of the menu of sizes.
type size struct {
	pixels image.Point
	note   string
}

func describe(pixels image.Point) string { return fmt.Sprintf("%d × %d", pixels.X, pixels.Y) }

func sizesFor(subject export.Subject, format export.Format, screenshot image.Point) []size {
	own := screenshot
	if subject.Movie {
		own = scene.Picture{Size: []int{own.X, own.Y}}.SizeWithin(format.Size)
	}
	sizes := []size{
		{own, "the window's shape"},
		{image.Pt(960, 540), "16:9, small"},
		{image.Pt(1280, 720), "16:9"},
		{image.Pt(1920, 1080), "16:9, full HD"},
		{image.Pt(3840, 2160), "16:9, 4K"},
		{image.Pt(1600, 1200), "4:3"},
		{image.Pt(1440, 1440), "square"},
		{image.Pt(1080, 1920), "portrait"},
	}
	if !subject.Movie {
		sizes = append(sizes, size{image.Pt(7680, 4320), "16:9, 8K, for posters"})
	}
	return sizes
}

func (c *Controls) export() {
	c.Figure.MakeFile(func() {
		chosen, _ := c.chosen()
		c.Exporter.start(chosen)
	})
}

func (c *Controls) draw(w *ui.Widgets, header, body draw.Rect) {
	chosen, sizes := c.chosen()
	c.Commands.DrawLeft(w, &header, "save")

	row := body.CutTop(body.H() / 2)
	drawer.RowLabel(w, &row, 62, "What")
	for _, subject := range c.subjects() {
		name, on := "subject/"+strings.ToLower(subject.Name), subject.Name == chosen.subject.Name
		w.Choice(name, &row, subject.Name, subject.Tip, on, func() { c.subjectName = subject.Name })
	}

	const tip = "Into the current folder, under a new name"
	w.Button("export", body.CutRight(84*w.Unit), ui.Word("Export"), tip, true, c.export)
	drawer.RowLabel(w, &body, 62, "Format")
	for i, format := range chosen.subject.Formats() {
		name, on := "format/"+strings.ToLower(format.Name), format.Name == chosen.format.Name
		w.Choice(name, &body, format.Name, format.Tip, on, func() { c.formatIndex = i })
	}
	body.CutLeft(14 * w.Unit)
	room := body.CutLeft(160 * w.Unit)
	w.Chooser("size", room, "Size  "+describe(chosen.size), nil, "Choose the size", func() { c.openSizes(sizes, room) })
	c.drawSettings(w, header, body, chosen.format)
}

// drawSettings declares those that a format has a use for. Only the header has room for a row of buttons.
func (c *Controls) drawSettings(w *ui.Widgets, header, row draw.Rect, format export.Format) {
	for _, setting := range c.Settings.OnPage(scene.PageExport) {
		if setting.Requires(scene.NeedTransparency) && !format.Transparency ||
			setting.Requires(scene.NeedEmbedding) && !format.HoldsScene {
			continue
		}
		strip := &row
		if setting.Control.Widget == scene.Buttons {
			strip = &header
		}
		strip.CutLeft(14 * w.Unit)
		c.Settings.Draw(w, strip, setting)
	}
}

func (c *Controls) openSizes(sizes []size, over draw.Rect) {
	c.UI.OpenMenu(ui.Menu{
		Width: 340, NameWidth: 120, Count: len(sizes), Chosen: c.sizeIndex % len(sizes),
		Row:    func(i int) (notation.Node, string) { return notation.Word(describe(sizes[i].pixels)), sizes[i].note },
		Choose: func(i int) { c.sizeIndex = i },
	}, over)
}

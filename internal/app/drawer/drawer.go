// Package drawer is the tabbed box of controls above the toolbar. Each page is supplied by the part that it controls.
package drawer

import (
	"slices"
	"strings"

	"errorscape/internal/app/command"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/scene"
)

// The pages' names, which their tabs show.
const (
	PathsPage   = "Paths"
	SurfacePage = "Surface"
	NetworkPage = "Network"
	// LessonPage has the numbers of a lesson's separate network.
	LessonPage = "Lesson"
	ExportPage = "Export"
	TextPage   = "Text"
	LookPage   = "Look"
	PlotsPage  = "Plots"
	TourPage   = "Tour"
)

// The drawer's measures, in units. In a window narrower than fullWidth it shrinks to fit.
const (
	fullWidth    = 780
	headerHeight = 40
	rowHeight    = 29
)

// Page is one tab of the drawer.
type Page struct {
	Name, Tip string
	// Offered reports whether the scene has the page. It is nil for a page that every scene has.
	Offered func() bool
	// Height returns the room that it needs under the tabs, in units.
	Height func() float32
	// Draw declares its controls. The header is the room that is left beside the tabs.
	Draw func(w *ui.Widgets, header, body draw.Rect)
	// Column lists the same controls for a narrow drawer, in rows that have at least some width in pixels.
	Column func(w *ui.Widgets, width float32) []Row
	// Fields lists those of its controls that the palette leads to.
	Fields []Field
}

func (p Page) tabName() string { return "page/" + strings.ToLower(p.Name) }

func (p Page) isOffered() bool { return p.Offered == nil || p.Offered() }

// TwoRows is the [Page.Height] of two roomy rows of controls.
func TwoRows() float32 { return 2*rowHeight + 12 }

// ThreeRows is the [Page.Height] of three rows.
func ThreeRows() float32 { return Rows(3) }

// Rows is the [Page.Height] of so many rows.
func Rows(count int) float32 { return float32(count)*rowHeight + 8 }

// Drawer shows one page at a time, from one of two sets of tabs.
type Drawer struct {
	UI       *ui.UI
	Commands *command.Table
	Editor   *editor.Editor
	Viewport *viewport.Viewport
	// ScenePages edit the scene, and SlidePages make pictures of it.
	ScenePages, SlidePages []Page

	open bool
	// chosen is the name of the page that was last asked for. The scene may lack it.
	chosen string
}

// Open shows a page, and the controls if they were hidden.
func (d *Drawer) Open(page string) {
	d.UI.Cancel()
	d.Viewport.Controls = true
	d.open = true
	d.chosen = page
}

// Close closes the drawer.
func (d *Drawer) Close() {
	d.UI.Cancel()
	d.open = false
}

func (d *Drawer) slidesChosen() bool { return indexOf(d.SlidePages, d.chosen) >= 0 }

// Shown reports whether any page is in sight.
func (d *Drawer) Shown() bool { return d.open && d.Viewport.Controls }

// ShowsScene reports whether one of the ScenePages is in sight.
func (d *Drawer) ShowsScene() bool { return d.Shown() && !d.slidesChosen() }

// ShowsSlides reports whether one of the SlidePages is in sight.
func (d *Drawer) ShowsSlides() bool { return d.Shown() && d.slidesChosen() }

// ToggleSlides opens the SlidePages, or closes them.
func (d *Drawer) ToggleSlides() {
	if d.ShowsSlides() {
		d.Close()
	} else {
		d.Open(ExportPage)
	}
}

// ToggleScene opens the ScenePages on the numbers that the panel is about, or closes them.
func (d *Drawer) ToggleScene() {
	s := d.Editor.Scene()
	switch {
	case d.ShowsScene():
		d.Close()
	case d.chosen == SurfacePage:
		d.Open(SurfacePage)
	case s.Directions() != nil && (d.chosen == NetworkPage || len(s.Paths.Trained()) == 0):
		d.Open(NetworkPage)
	case s.Picture.Panel == scene.PanelDescent:
		d.Open(PathsPage)
	case d.chosen == LessonPage:
		d.Open(LessonPage)
	default:
		d.Open(NetworkPage)
	}
}

func indexOf(pages []Page, name string) int {
	return slices.IndexFunc(pages, func(p Page) bool { return p.Name == name })
}

func offered(pages []Page) []Page {
	return slices.DeleteFunc(slices.Clone(pages), func(p Page) bool { return !p.isOffered() })
}

// tabs lists the pages that can be reached from the chosen one.
func (d *Drawer) tabs() []Page {
	if d.slidesChosen() {
		return offered(d.SlidePages)
	}
	return offered(d.ScenePages)
}

// Page returns the page that was last asked for. If the scene lacks that, it is the scene's own kind of page, which
// comes third, or else the last.
func (d *Drawer) Page() Page {
	tabs := d.tabs()
	if i := indexOf(tabs, d.chosen); i >= 0 {
		return tabs[i]
	}
	return tabs[min(len(tabs), 3)-1]
}

// Height returns the room that the drawer needs, in units.
func (d *Drawer) Height() float32 {
	if !d.open {
		return 0
	}
	return headerHeight + d.Page().Height()
}

// Draw declares the tabs and the page, if the drawer is open and has room.
func (d *Drawer) Draw(w *ui.Widgets) {
	if !d.open || d.Viewport.Layout.Drawer.H() == 0 {
		return
	}
	if w.Compact {
		d.drawCompact(w)
		return
	}
	fullUnit := w.Unit
	defer func() { w.Unit = fullUnit }()
	body := w.Strip(d.Viewport.Layout.Drawer)
	header := body.CutTop((headerHeight - 6) * fullUnit)
	w.Unit = min(fullUnit, body.W()/fullWidth)

	d.Commands.DrawRight(w, &header, "reset", "redo", "undo")
	d.drawTabs(w, &header)
	header.CutLeft(2 * w.Unit)
	d.Page().Draw(w, header, body)
}

func (d *Drawer) drawTabs(w *ui.Widgets, header *draw.Rect) {
	shown := d.Page()
	for _, page := range d.tabs() {
		tab := header.CutLeft(w.Canvas.Width(w.Font(), page.Name) + 14*w.Unit)
		open := func() { d.Open(page.Name) }
		w.Button(page.tabName(), tab, ui.Word(page.Name), page.Tip, page.Name == shown.Name, open)
	}
}

// RowLabel cuts the label of a row of controls off its left. The width is in units.
func RowLabel(w *ui.Widgets, row *draw.Rect, width float32, label string) {
	w.Note(row.CutLeft(width*w.Unit).Inset(4*w.Unit, 0), w.Theme.Ink, label)
}

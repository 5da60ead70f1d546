package app

import (
	"slices"

	"errorscape/internal/canvas"
	"errorscape/internal/scene"
)

// drawer is the controls that edit a scene.
type drawer struct {
	open  bool
	page  page
	field field
	// tabbed says that Tab has asked for the next number.
	tabbed bool
	// everyPath makes the sliders act on all paths, and not on the selected one.
	everyPath bool
	draft     draft
}

// page is one of the drawer's tabs.
type page int

const (
	pathsPage page = iota
	surfacePage
	networkPage
	// guestPage has the numbers of the panel's separate network.
	guestPage
	modelPage
	// The rest are for slides, and have tabs of their own.
	exportPage
	textPage
	tourPage
)

// The drawer's measures, in units. In a window narrower than drawerWidth it shrinks to fit.
const (
	drawerWidth  = 780
	drawerHeader = 40
	drawerRow    = 29
)

func (a *app) pages() []page {
	pages := []page{pathsPage, surfacePage, networkPage, guestPage}
	switch {
	case a.drawer.page >= exportPage:
		return []page{exportPage, textPage, tourPage}
	case a.document.scene.HasModel():
		return []page{pathsPage, surfacePage, modelPage}
	case !a.document.scene.HasNetwork():
		return pages[:networkPage]
	case !a.figure.HasGuest() || a.switching():
		return pages[:guestPage]
	}
	return pages
}

// page is the one last chosen, or the nearest that the scene has.
func (a *app) page() page {
	if pages := a.pages(); !slices.Contains(pages, a.drawer.page) {
		return slices.Max(pages[:min(len(pages), 3)])
	}
	return a.drawer.page
}

func (a *app) drawerHeight() float32 {
	switch {
	case !a.drawer.open:
		return 0
	case a.page() >= exportPage:
		return drawerHeader + 2*drawerRow + 12
	case a.page() == networkPage || a.page() == guestPage:
		return drawerHeader + min(extent(tables(a.edited()))[1], tableHeading+4*cellHeight) + 14
	}
	return drawerHeader + 3*drawerRow + 8
}

// toggleDrawer opens on the numbers that the panel is about.
func (a *app) toggleDrawer() {
	switch d := &a.drawer; {
	case d.open && a.frame.Controls && !a.showsSlides():
		d.open, d.field = false, field{}
	case d.page == surfacePage:
		a.openDrawer(surfacePage)
	case a.document.scene.HasModel() && (d.page == modelPage || len(a.document.scene.Trained()) == 0):
		a.openDrawer(modelPage)
	case a.document.scene.Picture.Panel == scene.PanelDescent:
		a.openDrawer(pathsPage)
	case d.page == guestPage:
		a.openDrawer(guestPage)
	default:
		a.openDrawer(networkPage)
	}
}

func (a *app) showsSlides() bool {
	return a.drawer.open && a.frame.Controls && a.drawer.page >= exportPage
}

func (a *app) toggleSlides() {
	if a.showsSlides() {
		a.drawer.open, a.drawer.field = false, field{}
	} else {
		a.openDrawer(exportPage)
	}
}

func (a *app) openDrawer(p page) {
	a.frame.Controls, a.drawer.open, a.drawer.page, a.drawer.field = true, true, p, field{}
}

func (a *app) drawDrawer(w *widgets, area canvas.Rect) {
	full := w.unit
	defer func() { w.unit = full }()
	area = w.strip(area)
	w.unit = min(full, area.W()/drawerWidth)
	header, u := area.CutTop((drawerHeader-6)*full), w.unit
	w.button(header.CutRight(52*u), word("Reset"), "Back to the scene as it was opened or saved", false, a.reset)
	w.button(header.CutRight(28*u), glyph("↷"), "Redo (Ctrl+Shift+Z)", false, a.redo)
	w.button(header.CutRight(28*u), glyph("↶"), "Undo (Ctrl+Z)", false, a.undo)
	for _, p := range a.pages() {
		name := [...]string{"Paths", "Surface", "Network", "Lesson", "Model", "Export", "Text", "Tour"}[p]
		tip := [...]string{
			"Optimizers and their settings", "The formula, the ranges and the colours", "The network's numbers", "The numbers of the lesson's network", "The plane through the model, and its height",
			"Pictures, slides and movies", "The title, the labels, and what the picture leaves out", "Views to present one after another",
		}[p]
		w.button(header.CutLeft(w.canvas.Width(w.font(), name)+18*u), word(name), tip, p == a.page(), func() { a.openDrawer(p) })
	}
	header.CutLeft(8 * u)
	// Controls that come and go keep the IDs of those after them steady.
	w.count = 1000 * int32(1+a.page())
	switch a.drawer.tabbed = false; a.page() {
	case pathsPage:
		a.drawPathsPage(w, header, area)
	case surfacePage:
		a.drawSurfacePage(w, header, area)
	case modelPage:
		a.drawModelPage(w, header, area)
	case exportPage:
		a.drawExportPage(w, header, area)
	case textPage:
		a.drawTextPage(w, header, area)
	case tourPage:
		a.drawTourPage(w, header, area)
	default:
		a.drawPlaneChoosers(w, header)
		a.drawTables(w, area, full)
	}
}

package exports

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"errorscape/internal/app/drawer"
	"errorscape/internal/app/ui"
	"errorscape/internal/draw"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// screenshotSize is that of the scene's page, or of its picture if the window has that shape. Otherwise it is the
// window's, with a width of at least 1920.
func screenshotSize(window image.Point, p scene.Picture) image.Point {
	if p.HasSize() {
		own := p.SizeOr(image.Point{})
		if ratio := float64(own.X*window.Y) / float64(own.Y*window.X); p.Page != "" || math.Abs(ratio-1) < 0.005 {
			return own
		}
	}
	width := max(window.X, 1920)
	height := (width*window.Y + window.X/2) / window.X
	return image.Pt(width, min(max(height, 1), scene.MaxSide))
}

// preset is a line of the menu of sizes.
type preset struct {
	// size is as --size takes it. It is empty for the window's shape.
	size, name string
	stillOnly  bool
}

func presetsFor(movie bool) []preset {
	all := []preset{
		{name: "Window's shape"},
		{size: "960x540", name: "16:9, small"},
		{size: "1280x720", name: "16:9"},
		{size: "1920x1080", name: "16:9, full HD"},
		{size: "3840x2160", name: "16:9, 4K"},
		{size: "7680x4320", name: "16:9, 8K", stillOnly: true},
		{size: "1600x1200", name: "4:3"},
		{size: "1440x1440", name: "Square"},
		{size: "1080x1920", name: "Portrait"},
		{size: "3.25x2.5in", name: "One column", stillOnly: true},
		{size: "6.75x2.5in", name: "Two columns", stillOnly: true},
		{size: "8x6cm", name: "A4, half width", stillOnly: true},
		{size: "16x9cm", name: "A4, text width", stillOnly: true},
	}
	return slices.DeleteFunc(all, func(p preset) bool { return movie && p.stillOnly })
}

func pixelsText(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }

// spaced sets a size for reading, as in "8 × 6 cm", and unspaced undoes that.
func spaced(size string) string {
	return strings.NewReplacer("x", " × ", "cm", " cm", "mm", " mm", "in", " in", "pt", " pt").Replace(unspaced(size))
}

func unspaced(size string) string {
	return strings.NewReplacer("×", "x", " ", "").Replace(strings.ToLower(size))
}

func (c *Controls) picture() scene.Picture { return c.Figure.Document().Scene.Picture }

// windowShape returns the size that a choice has if none is asked for.
func (c *Controls) windowShape(what choice) image.Point {
	size := screenshotSize(c.Viewport.Size, c.picture().WithoutPage())
	if what.subject.Movie {
		return scene.Picture{Size: []int{size.X, size.Y}}.SizeWithin(what.format.Size)
	}
	return size
}

// sizeFor returns zero where the scene's page gives the size.
func (c *Controls) sizeFor(what choice) image.Point {
	if c.picture().Page != "" {
		return image.Point{}
	}
	return cmp.Or(c.pixels, c.windowShape(what))
}

// isChosen reports whether a preset gives the present size.
func (c *Controls) isChosen(p preset) bool {
	if page, physical := c.picture().PhysicalSize(); physical {
		own, _ := scene.ParsePage(p.size) // which is zero for pixels
		return own == page
	}
	pixels, inPixels := scene.ParsePixels(p.size)
	return pixels == c.pixels && (inPixels || p.size == "")
}

// enterSize takes pixels, a size on paper, or nothing for the window's shape.
func (c *Controls) enterSize(text string) (accepted bool) {
	text = unspaced(text)
	if !c.Settings.Enter("size", cmp.Or(text, pixelsText(c.windowShape(c.chosen())))) {
		return false
	}
	c.pixels, _ = scene.ParsePixels(text)
	c.Figure.WhenCurrent(c.makeRoom)
	return true
}

// makeRoom closes a panel that leaves a page too small.
func (c *Controls) makeRoom() {
	c.Figure.SyncView()
	if c.Figure.Panel.Shown() && c.Figure.Arrange(c.Exporter.Snapshots.Frame()).Cramped() {
		c.ClosePanel()
		c.Notices.Show("The panel is closed, since this page has no room for it")
	}
}

func (c *Controls) sizeItems(w *ui.Widgets, chosen choice) []drawer.Item {
	presets, name := presetsFor(chosen.subject.Movie), "Custom"
	index := slices.IndexFunc(presets, c.isChosen)
	if index >= 0 {
		name = presets[index].name
	}
	chooser := drawer.Item{Width: 146 * w.Unit, Draw: func(w *ui.Widgets, room draw.Rect) {
		w.Chooser("size", room, name, nil, "Choose the size", func() { c.openSizes(presets, index, room) })
	}}

	p := c.picture()
	size := spaced(cmp.Or(p.Page, pixelsText(chosen.size)))
	typed := field(w, 124, ui.Text{
		Name: "typed size", Value: size, Tip: "In pixels, as in 1920x1080, or on paper, as in 8x6cm or 3.25x2.5in",
		Enter: func(text string) bool { return text == size || c.enterSize(text) },
	})
	items := []drawer.Item{drawer.Heading(w, labelWidth, "Size"), chooser, typed}
	if p.Page != "" || !chosen.subject.Movie {
		_, dpi := p.PageOf(cmp.Or(chosen.size, p.SizeOr(chosen.size)))
		items = append(items, c.measure(w, "dpi", fmt.Sprintf("%.0f", dpi), "dpi", "Pixels to an inch"))
	}
	if p.Page != "" {
		const tip = "The size of the ticks, in points"
		items = append(items, c.measure(w, "font-size", fmt.Sprint(p.TickSize()), "pt type", tip))
	}
	return items
}

// measure is the field of a setting, and its unit.
func (c *Controls) measure(w *ui.Widgets, flag, value, unit, tip string) drawer.Item {
	enter := func(text string) bool { return text == value || c.Settings.Enter(flag, text) }
	box := field(w, 48, ui.Text{Name: flag, Value: value, Tip: tip, Enter: enter})
	return drawer.Together(drawer.Gap(w, gap), box, drawer.Gap(w, 2), drawer.Label(w, unit))
}

func (c *Controls) openSizes(presets []preset, chosen int, over draw.Rect) {
	window := pixelsText(c.windowShape(c.chosen()))
	c.UI.OpenMenu(ui.Menu{
		Width: 300, NameWidth: 120, Count: len(presets), Chosen: chosen,
		Row: func(i int) (notation.Node, string) {
			return notation.Word(spaced(cmp.Or(presets[i].size, window))), presets[i].name
		},
		Choose: func(i int) { c.enterSize(presets[i].size) },
	}, over)
}

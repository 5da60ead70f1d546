package app

import (
	"fmt"
	"image"

	"errorscape/internal/canvas"
	"errorscape/internal/export"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// choices is what the drawer's export page is set to. Each is an index.
type choices struct{ subject, format, size int }

// subject is something that can be exported, and the flags that ask for it.
type subject struct {
	name, tip     string
	flags         []string
	movie, slides bool
	offered       bool
}

func (a *app) subjects() []subject {
	lesson, tour := a.figure.Lesson() != nil, len(a.document.scene.Tour) > 0
	return []subject{
		{name: "Picture", tip: "This view", offered: true},
		{name: "Descent", tip: "A movie of the paths, from this view", flags: []string{"--descent"}, movie: true, offered: true},
		{name: "Orbit", tip: "A movie that circles the surface once", flags: []string{"--orbit"}, movie: true, offered: !a.frame.FullPanel},
		{name: "Lesson", tip: "A movie of this cycle", flags: []string{"--lesson"}, movie: true, offered: lesson},
		{name: "Tour", tip: "A movie of the tour", flags: []string{"--tour"}, movie: true, offered: tour},
		{name: "Lesson slides", tip: "A numbered picture for each step of this cycle", flags: []string{"--each=lesson"}, slides: true, offered: lesson},
		{name: "Tour slides", tip: "A numbered picture for each stop of the tour", flags: []string{"--each=tour"}, slides: true, offered: tour},
	}
}

func (a *app) subject() subject {
	if s := a.subjects()[a.exporting.subject]; s.offered {
		return s
	}
	return a.subjects()[0]
}

// format is a kind of file. One with no ending is a folder of numbered PNGs.
type format struct{ name, tip, ending string }

func (s subject) formats() []format {
	switch {
	case s.movie:
		return []format{{"MP4", "For PowerPoint and Keynote; needs ffmpeg", ".mp4"}, {"GIF", "Loops anywhere", ".gif"}, {"PNG frames", "A folder of numbered frames, for Beamer", ""}}
	case s.slides:
		return []format{{"PNG", "A folder of numbered pictures", ""}}
	}
	return []format{{"PNG", "One picture", ".png"}}
}

func (a *app) format() format {
	formats := a.subject().formats()
	return formats[min(a.exporting.format, len(formats)-1)]
}

type size struct {
	image.Point
	note string
}

func (s size) String() string { return fmt.Sprintf("%d × %d", s.X, s.Y) }

func (a *app) sizes() []size {
	own := screenshotSize(a.frame.Size, a.document.scene.Picture)
	shaped := scene.Picture{Size: []int{own.X, own.Y}}
	if a.subject().movie {
		own = shaped.SizeWithin(usualSize(a.format().ending))
	}
	sizes := []size{
		{own, "the window's shape"},
		{image.Pt(960, 540), "16:9, small"}, {image.Pt(1280, 720), "16:9"}, {image.Pt(1920, 1080), "16:9, full HD"}, {image.Pt(3840, 2160), "16:9, 4K"},
		{image.Pt(1600, 1200), "4:3"}, {image.Pt(1440, 1440), "square"}, {image.Pt(1080, 1920), "portrait"},
	}
	if !a.subject().movie {
		sizes = append(sizes, size{image.Pt(7680, 4320), "16:9, 8K, for posters"})
	}
	return sizes
}

func (a *app) sizeIndex() int { return a.exporting.size % len(a.sizes()) }

func (a *app) chosenJob() job {
	what, ending := a.subject(), a.format().ending
	s := a.shown()
	if what.movie || what.slides {
		s = a.toKeep()
	}
	j := a.newJob(s, ending, a.sizes()[a.sizeIndex()].Point, what.flags...)
	j.numbered = ending == ""
	return j
}

// choice is a toggle that is as wide as its name.
func (w *widgets) choice(row *canvas.Rect, name, tip string, on bool, act func()) {
	w.toggle(row.CutLeft(w.canvas.Width(w.font(), name)+22*w.unit), name, tip, on, act)
}

// drawEmbedding chooses how much of the scene each PNG holds, screenshots too.
func (a *app) drawEmbedding(w *widgets, row canvas.Rect) {
	row.CutLeft(14 * w.unit)
	w.labelled(&row, "A PNG holds")
	p := &a.document.scene.Picture
	for _, c := range []struct{ value, name, tip string }{
		{scene.EmbedShown, "Shown", "Only what it takes to draw the picture again"},
		{scene.EmbedAll, "All", "The whole scene, with its tour and all that is hidden"},
		{scene.EmbedNone, "None", "No scene, so it can't be opened again"},
	} {
		w.choice(&row, c.name, c.tip, p.Embedding() == c.value, func() { p.Embed = c.value })
	}
}

func (a *app) drawExportPage(w *widgets, header, body canvas.Rect) {
	e, u := &a.exporting, w.unit
	w.button(header.CutLeft(96*u), word("Save scene"), "Save the scene as a TOML file (Ctrl+S)", false, a.save)
	if ending := a.format().ending; ending == "" || ending == ".png" {
		a.drawEmbedding(w, header)
	}
	w.count += 100 - w.count%100
	row := body.CutTop(body.H() / 2)
	w.note(row.CutLeft(62*u).Inset(4*u, 0), w.theme.Ink, "What")
	for i, s := range a.subjects() {
		if s.offered {
			w.choice(&row, s.name, s.tip, s.name == a.subject().name, func() { e.subject = i })
		}
	}
	w.count += 100 - w.count%100
	w.button(body.CutRight(84*u), word("Export"), "Into the current folder, under a new name", true, a.export)
	w.note(body.CutLeft(62*u).Inset(4*u, 0), w.theme.Ink, "Format")
	for i, f := range a.subject().formats() {
		w.choice(&body, f.name, f.tip, f == a.format(), func() { e.format = i })
	}
	body.CutLeft(14 * u)
	room, sizes := body.CutLeft(160*u), a.sizes()
	w.chooser(room, "Size  "+sizes[a.sizeIndex()].String(), nil, "Choose the size", func() {
		a.openMenu(menu{
			width: 340, names: 120, count: len(sizes), chosen: a.sizeIndex(), choose: func(i int) { e.size = i },
			row: func(i int) (notation.Node, string) { return notation.Word(sizes[i].String()), sizes[i].note },
		}, room)
	})
	if p, ending := &a.document.scene.Picture, a.format().ending; ending == "" || ending == ".png" {
		body.CutLeft(14 * u)
		w.choice(&body, "Transparent", "No ground, for a slide of any colour", p.Transparent, func() { p.Transparent = !p.Transparent })
	}
}

func usualSize(ending string) image.Point {
	formats := export.Formats(export.Pictures)
	if format, found := export.FormatOf(ending, formats); found {
		return format.Size
	}
	return formats[0].Size
}

package app

import (
	"cmp"
	"slices"

	"errorscape/assets"
	"errorscape/internal/canvas"
	"errorscape/internal/figure"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
)

// forWindow reads a scene's files, and gives it a panel if it leaves that open. Its rates and starts are written out, so that an edit of one thing changes no other.
func forWindow(s loaded.Scene) (loaded.Scene, error) {
	s, err := store.Read(s)
	if err != nil {
		return s, err
	}
	s.Picture.Panel = cmp.Or(s.Picture.Panel, usualPanel(s))
	return figure.WithOpeningCycle(s.Suited())
}

// usualPanel is the lesson, if the scene has one that its paths follow, and else the descent panel.
func usualPanel(s loaded.Scene) string {
	switch {
	case s.HasNetwork() && s.AllPlain() && (s.Lesson.Scene != "" || lesson.MostCycles(s) > 0):
		return scene.PanelCycle
	case s.HasFiles() && len(s.Paths) == 0:
		return scene.PanelNone
	}
	return scene.PanelDescent
}

// load makes a document of a source. One that names files is read off the window's thread.
func (a *app) load(open func() (store.Source, error), then func(*document)) {
	source, err := open()
	read := func() func() {
		d, err := documentOf(source, err)
		return func() {
			if a.notice = (notice{}); err != nil {
				a.report(err.Error())
			} else {
				then(d)
			}
		}
	}
	if err != nil || !source.Scene.Unread() {
		read()()
		return
	}
	a.notify("Reading " + source.Name + "…")
	a.news.start(read)
}

func documentOf(source store.Source, err error) (*document, error) {
	if err != nil {
		return nil, err
	}
	s, err := forWindow(source.Scene)
	return newDocument(source, s), err
}

// shelf is what the picker lists: the built-ins, and the scenes of earlier windows. The first document stands in for one of its name.
func shelf(first *document) (documents []*document, err error) {
	for _, name := range assets.SceneNames() {
		d := first
		if !first.builtIn() || name != first.source.Name {
			if d, err = documentOf(store.Open(name)); err != nil {
				return nil, err
			}
		}
		documents = append(documents, d)
	}
	for _, kept := range store.Recent() {
		if kept.Name != store.LastName || first.source.Name != store.LastName {
			documents = append(documents, &document{source: store.Source{Name: kept.Name}, kept: &kept})
		}
	}
	if !first.builtIn() {
		documents = append([]*document{first}, documents...)
	}
	return documents, nil
}

func (a *app) pickScene() {
	over := a.layout.FigureControls
	if over.H() == 0 {
		over = canvas.XYWH(0, 0.7*float32(a.frame.Size.Y), float32(a.frame.Size.X), 0)
	}
	documents := a.documents
	a.openMenu(menu{
		width: 780, names: 110, count: len(documents), chosen: slices.Index(documents, a.document),
		row: func(i int) (notation.Node, string) {
			switch d := documents[i]; {
			case d.kept != nil:
				return notation.Word(d.source.Name), d.kept.Note
			case d.replaced():
				return notation.Word(d.source.Name), d.opened.Title + ", in place of your formula"
			default:
				s := d.scene
				return notation.Word(d.source.Name), cmp.Or(s.TrueDescription(), s.TrueTitle(), s.Surface.Formula)
			}
		},
		choose: func(i int) { a.open(documents[i]) },
	}, over)
}

// open switches to another scene. Each keeps its own edits, and a built-in takes the present theme.
func (a *app) open(d *document) {
	if d.kept != nil {
		a.load(d.kept.Open, func(read *document) {
			if d.kept != nil { // unless it was chosen twice
				*d = *read
			}
			a.open(d)
		})
		return
	}
	if d != a.document {
		if f := &a.following; !a.document.builtIn() && !f.stale && !f.working {
			a.document.left = new(a.toSave())
		}
		a.leaveTour()
		if d.builtIn() {
			d.scene.Picture.Theme = a.document.scene.Picture.Theme
		}
		a.document, a.touring.at = d, 0
		a.drawer.field, a.drawer.draft = field{}, draft{}
		a.changed(false)
	}
	if d.replaced() {
		a.reset()
		a.notify("Ctrl+Z brings your formula back")
	}
}

// openFile shows a file that has been dropped on the window.
func (a *app) openFile(path string) {
	a.load(func() (store.Source, error) { return store.OpenFile(path) }, a.shelve)
}

func (a *app) shelve(d *document) {
	a.menu, a.showHelp = nil, false
	if i := slices.IndexFunc(a.documents, func(open *document) bool { return open.source.Path == d.source.Path && open.source.IsSceneFile() }); i >= 0 {
		a.open(a.documents[i])
		return
	}
	a.documents = append([]*document{d}, a.documents...)
	a.watch(d)
	a.open(d)
}

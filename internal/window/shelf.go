package window

import (
	"cmp"
	"slices"

	"errorscape/assets"
	"errorscape/internal/canvas"
	"errorscape/internal/figure"
	"errorscape/internal/lesson"
	"errorscape/internal/notation"
	"errorscape/internal/scene"
	"errorscape/internal/store"
)

// forWindow gives a scene that leaves it open a panel. Its rates and starts are written out, so that an edit of one thing changes no other.
func forWindow(s scene.Scene) (scene.Scene, error) {
	s.Picture.Panel = cmp.Or(s.Picture.Panel, usualPanel(s))
	return figure.WithOpeningCycle(s.Suited())
}

// usualPanel is the lesson, if the scene has one that its paths follow, and else the descent panel.
func usualPanel(s scene.Scene) string {
	if s.HasNetwork() && s.AllPlain() && (s.Lesson.Scene != "" || lesson.MostCycles(s) > 0) {
		return scene.PanelCycle
	}
	return scene.PanelDescent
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
				return notation.Word(d.source.Name), cmp.Or(d.scene.Description, d.scene.Title, d.scene.Surface.Formula)
			}
		},
		choose: func(i int) { a.open(documents[i]) },
	}, over)
}

// open switches to another scene. Each keeps its own edits, and a built-in takes the present theme.
func (a *app) open(d *document) {
	if d.kept != nil {
		read, err := documentOf(d.kept.Open())
		if err != nil {
			a.notify(err.Error())
			return
		}
		*d = *read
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
	d, err := documentOf(store.OpenFile(path))
	if err != nil {
		a.report(err.Error())
		return
	}
	a.menu, a.showHelp, a.notice = nil, false, notice{}
	if i := slices.IndexFunc(a.documents, func(open *document) bool { return open.source.Path == d.source.Path && open.source.IsSceneFile() }); i >= 0 {
		a.open(a.documents[i])
		return
	}
	a.documents = append([]*document{d}, a.documents...)
	a.watch(d)
	a.open(d)
}

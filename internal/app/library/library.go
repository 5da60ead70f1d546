// Package library holds the window's documents, and keeps them in step with the disk: it opens, saves and reloads
// them, and keeps their unsaved edits in the state folder.
package library

import (
	"cmp"
	"slices"

	"errorscape/assets"
	"errorscape/internal/app/command"
	"errorscape/internal/app/document"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/jobs"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/snapshot"
	"errorscape/internal/app/ui"
	"errorscape/internal/app/viewport"
	"errorscape/internal/draw"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/plural"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/notation/mathtext"
)

// Library lists the documents, and switches among them. Each keeps its own edits.
type Library struct {
	UI        *ui.UI
	Editor    *editor.Editor
	Figure    *live.Figure
	Viewport  *viewport.Viewport
	Snapshots *snapshot.Snapshots
	Notices   *notice.Board
	Reloader  *Reloader
	Keeper    store.Keeper
	// Reads is the queue in which files are read.
	Reads *jobs.Queue
	// OnLeave is called while the open document is still the old one, and OnDrop when a dropped file has been read.
	OnLeave, OnDrop func()

	entries []*entry
}

// entry is a line of the menu of scenes.
type entry struct {
	// document is read when needed: a built-in when the menu opens, and a kept scene when it is chosen.
	document *document.Document
	builtIn  string
	kept     store.Kept
}

// Fill lists the open document, the built-ins and the scenes of earlier windows. The open one stands in for another
// of its name.
func (l *Library) Fill() {
	first := l.Editor.Document()
	for _, name := range assets.SceneNames() {
		e := &entry{builtIn: name}
		if first.BuiltIn() && name == first.Source.Name {
			e.document = first
		}
		l.entries = append(l.entries, e)
	}
	for _, kept := range l.Keeper.Recent() {
		if kept.Name != store.LastName || first.Source.Name != store.LastName {
			l.entries = append(l.entries, &entry{kept: kept})
		}
	}
	if !first.BuiltIn() {
		l.addFirst(first)
	}
	l.Reloader.Watch(first)
}

func (l *Library) addFirst(d *document.Document) {
	l.entries = append([]*entry{{document: d}}, l.entries...)
}

func (l *Library) indexOf(d *document.Document) int {
	return slices.IndexFunc(l.entries, func(e *entry) bool { return e.document == d })
}

// Documents lists those that have been read.
func (l *Library) Documents() (documents []*document.Document) {
	for _, e := range l.entries {
		if e.document != nil {
			documents = append(documents, e.document)
		}
	}
	return documents
}

// ToggleMenu opens the menu of scenes, or closes whichever menu is open.
func (l *Library) ToggleMenu() {
	if l.UI.MenuOpen() {
		l.UI.CloseMenu()
		return
	}
	over := l.Viewport.Layout.FigureControls
	if over.H() == 0 {
		size := l.Viewport.Size
		over = draw.XYWH(0, 0.7*float32(size.Y), float32(size.X), 0)
	}
	l.openMenu(over, l.indexOf(l.Editor.Document()), l.choose)
}

// Pick opens the menu of scenes above a control, and hands over the one that is chosen, with its edits. The open
// document stays open.
func (l *Library) Pick(over draw.Rect, picked func(loaded.Scene)) {
	asking := l.Editor.Document()
	l.openMenu(over, -1, func(e *entry) {
		l.load(e, func(d *document.Document) {
			if l.Editor.Document() == asking { // which it may not be after a long read
				picked(d.Scene.WithoutMoment())
			}
		})
	})
}

func (l *Library) openMenu(over draw.Rect, marked int, choose func(*entry)) {
	entries := slices.Clone(l.entries)
	names, notes := make([]string, len(entries)), make([]string, len(entries))
	for i, e := range entries {
		if err := e.openBuiltIn(); err != nil {
			l.Notices.Report(err.Error())
			return
		}
		names[i], notes[i] = e.describe()
	}
	l.UI.OpenMenu(ui.Menu{
		Width: 780, NameWidth: 110, Count: len(entries), Chosen: marked,
		Row:    func(i int) (notation.Node, string) { return notation.Word(names[i]), notes[i] },
		Choose: func(i int) { choose(entries[i]) },
	}, over)
}

// Commands returns one that opens each scene of the menu.
func (l *Library) Commands() (commands []command.Command) {
	for _, e := range l.entries {
		if err := e.openBuiltIn(); err != nil {
			l.Notices.Report(err.Error())
			continue
		}
		name, note := e.describe()
		commands = append(commands, command.Command{
			Name: "scene/" + name, Title: "Open " + name, Note: note, Synonyms: "example",
			Run: func() { l.choose(e) },
			On:  func() bool { return e.document == l.Editor.Document() },
		})
	}
	return commands
}

func (e *entry) openBuiltIn() (err error) {
	if e.document == nil && e.builtIn != "" {
		e.document, err = document.OpenBuiltIn(e.builtIn)
	}
	return err
}

func (e *entry) describe() (name, note string) {
	d := e.document
	if d == nil {
		return e.kept.Name, e.kept.Note
	}
	name = d.Source.Name
	if d.SurfaceReplaced() {
		return name, d.Opened().Title + ", in place of your formula"
	}
	if len(d.Scene.Others) > 0 {
		title := mathtext.Plain(d.Scene.FigureTitle())
		return name, cmp.Or(title, plural.Count(len(d.Scene.Sources()), "scene")+" side by side")
	}
	words := d.Scene.Words()
	return name, cmp.Or(words.Description(), mathtext.Plain(words.Title()), d.Scene.Surface.Formula)
}

func (l *Library) choose(e *entry) { l.load(e, l.open) }

// load hands over an entry's document, once that has been read.
func (l *Library) load(e *entry, then func(*document.Document)) {
	if e.document != nil {
		then(e.document)
		return
	}
	l.read(e.kept.Open, func(d *document.Document) {
		e.document = cmp.Or(e.document, d) // it may have been chosen twice
		then(e.document)
	})
}

// Open shows a source, such as a file that has been dropped on the window. A scene file that is open already keeps its
// edits.
func (l *Library) Open(open func() (store.Source, error)) {
	l.read(open, func(d *document.Document) {
		l.OnDrop()
		for _, known := range l.Documents() {
			if known.Source.IsSceneFile() && known.Source.Path == d.Source.Path {
				l.open(known)
				return
			}
		}
		l.addFirst(d)
		l.Reloader.Watch(d)
		l.open(d)
	})
}

// read makes a document of a source. One that names files is read on another goroutine.
func (l *Library) read(open func() (store.Source, error), then func(*document.Document)) {
	source, err := open()
	if err != nil {
		l.Notices.Report(err.Error())
		return
	}
	work := func() (finish func()) {
		d, err := document.New(source, source.Scene, nil)
		if err != nil {
			return func() { l.Notices.Report(err.Error()) }
		}
		return func() {
			l.Notices.Clear()
			then(d)
		}
	}
	if source.Scene.AnyUnread() {
		l.Notices.Show("Reading " + source.Name + "…")
		l.Reads.Go(work)
	} else {
		finish := work()
		finish()
	}
}

// open switches to a document. A built-in takes the present theme.
func (l *Library) open(d *document.Document) {
	if old := l.Editor.Document(); d != old {
		if !old.BuiltIn() && l.Figure.Current() {
			old.LastView = new(l.Snapshots.TakeForSaving())
		}
		l.OnLeave()
		if d.BuiltIn() {
			d.Scene.Picture.Theme = old.Scene.Picture.Theme
		}
		l.Editor.Show(d)
	}
	if d.SurfaceReplaced() {
		l.Editor.Reset()
		l.Notices.Show("Ctrl+Z brings your formula back")
	}
}

// restoreBuiltIn moves a built-in that has been saved as a file to the top of the list, and puts an unedited one in
// its place.
func (l *Library) restoreBuiltIn(saved *document.Document, name string) {
	l.entries[l.indexOf(saved)] = &entry{builtIn: name}
	l.addFirst(saved)
}

package document

import (
	"bytes"
	"reflect"
	"strings"

	"errorscape/internal/figure"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
)

// file is what a document knows of its source's file.
type file struct {
	// contents is the file's scene as it was last read or written.
	contents loaded.Scene
	override Override
	// problem says why the file could not be read again, if it last could not.
	problem string
	// pending is a reload that is not yet known to give a scene that can be drawn. Until it is, saving must not take
	// the changed file for the document's own.
	pending *Reload
	// reloadStep is how many steps there were to undo after the last reload, or 0.
	reloadStep int
	// diverged is set once that reload has been undone, so that the file has changes which the scene lacks.
	diverged bool
}

// Reload is a change of a document's file that has been merged into its scene.
type Reload struct {
	// Before and After are the file's scenes.
	Before, After loaded.Scene

	source store.Source
	opened loaded.Scene
}

// latest describes the newest version of the file that the document has taken in.
func (d *Document) latest() Reload {
	if d.file.pending != nil {
		return *d.file.pending
	}
	return Reload{After: d.file.contents, source: d.Source, opened: d.opened}
}

// Problem returns why the file could not be reloaded, or "" if nothing is wrong with it.
func (d *Document) Problem() string { return d.file.problem }

// Version is a document's file as it was read at one moment.
type Version struct {
	// base is the text that the document knew when the reading began.
	base   []byte
	source store.Source
	scene  loaded.Scene
	err    error
}

// Reader returns a function that reads the document's file as it is then. Any goroutine may call it.
func (d *Document) Reader() func() Version {
	known, override := d.latest().source, d.file.override
	return func() Version {
		v := Version{base: known.Texts()}
		v.source, v.err = known.Reopen()
		if v.err != nil || bytes.Equal(v.source.Texts(), known.Texts()) {
			return v
		}
		v.scene = v.source.Scene
		if override != nil {
			v.scene, v.err = override(v.scene)
		}
		if v.err == nil {
			v.scene, v.err = resolve(v.scene)
		}
		return v
	}
}

// Outdated reports whether the document was saved or reloaded while a version was being read.
func (d *Document) Outdated(v Version) bool { return !bytes.Equal(v.base, d.latest().source.Texts()) }

// Check reports whether a version has changes to take in, and sets or clears the document's Problem.
func (d *Document) Check(v Version) (changed bool) {
	if v.err != nil {
		d.file.problem = "Not reloaded: " + v.err.Error()
		for _, file := range d.Source.SceneFiles() {
			d.file.problem = strings.ReplaceAll(d.file.problem, file.Path, file.Name)
		}
		return false
	}
	d.file.problem = ""
	return !bytes.Equal(v.source.Texts(), d.latest().source.Texts())
}

// Conflicts reports whether reloading a version would overwrite some of the document's edits.
func (d *Document) Conflicts(v Version) bool {
	_, _, conflict := d.merge(v.scene)
	return conflict
}

// merge returns the present scene and the opened one, each with what has changed in the file. Where the document has
// changed the same key, or the two changes do not fit together, the file's stands.
func (d *Document) merge(changed loaded.Scene) (s, opened loaded.Scene, conflict bool) {
	known := d.latest()
	s, fits := edit.Reload(d.Scene, known.After, changed)
	if fits {
		_, err := figure.WithOpeningCycle(s.WithoutMoment())
		fits = err == nil
	}
	if !fits {
		return changed, changed, d.Edited()
	}
	opened = known.opened.Files().MovedTo(changed.Files().Folder()).Merged(known.After, changed)
	withOwnEdits := s.Merged(d.InPresentView(known.opened), d.Scene)
	return s, opened, !reflect.DeepEqual(withOwnEdits, s)
}

// BeginReload takes in a version's changes as an edit that can be undone. Call [Document.FinishReload] once the scene
// has been drawn, or [Document.RollBack] if it cannot be.
func (d *Document) BeginReload(v Version) *Reload {
	s, opened, _ := d.merge(v.scene)
	reload := &Reload{Before: d.latest().After, After: v.scene, source: v.source, opened: opened}
	d.checkpoint()
	d.Scene = s
	d.LastView = nil
	d.lessonSteps = 0
	d.file.pending = reload
	return reload
}

// FinishReload makes the reloaded file the one that the document is saved over.
func (d *Document) FinishReload(r *Reload) {
	d.Source = r.source
	d.opened = r.opened
	d.file.contents = r.After
	d.file.reloadStep = len(d.undo)
	d.file.diverged = false
	if d.file.pending == r {
		d.file.pending = nil
	}
}

// Save writes the document's scene, given with its view, over its file. It goes to a new file if it has none, or if
// something in that file would be lost. The document's Source is then the file that was written.
func (d *Document) Save(withView loaded.Scene) error {
	write := d.Source.Save
	// Another kind of surface has replaced the file's, which would be lost.
	replaced := !d.opened.SameKind(d.Scene) && len(d.Scene.Others) == 0
	if d.Source.Scene.Equation() == nil && d.Scene.Equation() != nil && len(d.Scene.Others) == 0 {
		write = store.Source{Name: "formula", Path: d.Source.Path}.SaveAsNew
	} else if d.file.diverged || replaced {
		write = d.Source.SaveAsNew
	}
	saved, err := write(withView)
	if err != nil {
		return err
	}
	d.Source = saved
	d.Scene = d.Scene.Words().Truthful()
	d.Scene.Camera = saved.Scene.Camera
	d.opened = d.Scene
	// Neither step can fail, since this is the scene on show. The files that it names need not be read again.
	contents, _ := resolve(saved.Scene.WithFilesOfEach(d.Scene))
	d.file = file{contents: contents, pending: d.file.pending}
	return nil
}

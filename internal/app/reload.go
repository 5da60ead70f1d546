package app

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"reflect"
	"strings"

	"errorscape/internal/figure"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
)

// watch reloads a document whenever its scene file changes.
func (a *app) watch(d *document) {
	if d.unwatch != nil {
		d.unwatch()
	}
	if d.unwatch = nil; !d.source.IsSceneFile() {
		return
	}
	var err error
	if d.unwatch, err = store.Watch(d.source.Path, func() { a.news.post(func() { a.reload(d) }) }); err != nil && regular(d.source.Path) {
		a.report(d.source.Name + " will not reload when it changes: " + err.Error())
	}
}

// regular is false for a pipe, which has nothing to reload.
func regular(path string) bool {
	about, err := os.Stat(path)
	return err == nil && about.Mode().IsRegular()
}

// filing is what a document knows of its file.
type filing struct {
	source        store.Source
	filed, opened loaded.Scene
}

func (d *document) latest() filing { return *cmp.Or(d.pending, &filing{d.source, d.filed, d.opened}) }

// readAgain returns work for any goroutine: to read the document's file as it is then, and make a scene of it if it has changed.
func (d *document) readAgain() func() (source store.Source, s loaded.Scene, err error) {
	old, override := d.latest().source, d.override
	return func() (source store.Source, s loaded.Scene, err error) {
		if source, err = store.OpenFile(old.Path); err != nil || bytes.Equal(source.Text, old.Text) {
			return source, s, err
		}
		if s = source.Scene; override != nil {
			if s, err = override(s); err != nil {
				return source, s, err
			}
		}
		s, err = forWindow(s)
		return source, s, err
	}
}

// merged is the scene with what has changed in its file. Where the window has changed the
// same key, or the two changes do not fit together, the file's stands and lost is true.
func (d *document) merged(filed loaded.Scene) (s, opened loaded.Scene, lost bool) {
	folder, was := filed.Files.Folder, d.latest()
	s, opened = d.scene.MovedTo(folder).Merged(was.filed, filed), was.opened.MovedTo(folder).Merged(was.filed, filed)
	text, err := []byte(nil), error(nil)
	if s.HasFiles() && (s.Kind() != filed.Kind() || s.Model.DirectionsFile() != "" && filed.Files.Directions == nil) {
		return filed, filed, d.edited()
	} else if s.HasFiles() {
		s, err = s.WithFilesOf(filed)
	}
	if err == nil {
		text, err = s.WithoutMoment().Text()
	}
	if err == nil {
		_, err = loaded.Parse(text)
	}
	if err == nil {
		_, err = figure.WithOpeningCycle(s.WithoutMoment())
	}
	if err != nil {
		return filed, filed, d.edited()
	}
	return s, opened, !reflect.DeepEqual(s.Merged(d.styled(was.opened), d.scene), s)
}

// reload reads the file off the window's thread, since the files that it names may be large.
func (a *app) reload(d *document) {
	read, known := d.readAgain(), d.latest().source.Text
	a.news.start(func() func() {
		source, filed, err := read()
		return func() {
			if bytes.Equal(known, d.latest().source.Text) {
				a.takeFile(d, source, filed, err)
			} else { // it was saved or reloaded meanwhile
				a.reload(d)
			}
		}
	})
}

// takeFile takes a file's changes as an edit that can be undone, or else keeps the scene as it is and says why.
func (a *app) takeFile(d *document, source store.Source, filed loaded.Scene, err error) {
	a.wake()
	d.problem = ""
	if err != nil {
		d.problem, a.notice = "Not reloaded: "+strings.ReplaceAll(err.Error(), d.source.Path, d.source.Name), notice{}
		fmt.Fprintln(a.stderr, d.problem)
		return
	}
	if bytes.Equal(source.Text, d.latest().source.Text) {
		return
	}
	s, opened, lost := d.merged(filed)
	was, message := d.latest().filed, "Reloaded "+source.Name
	if lost {
		message += ", in place of some of your edits here. Ctrl+Z brings them back, and M lists them next time."
		a.setAside(d)
	}
	d.checkpoint()
	d.scene, d.reached, d.left = s, 0, nil
	pending := &filing{source, filed, opened}
	d.pending = pending
	accept := func() {
		if d.source, d.filed, d.opened, d.reloaded, d.forked = source, filed, opened, len(d.before), false; d.pending == pending {
			d.pending = nil
		}
		a.keepSoon()
	}
	if d != a.document {
		accept()
		return
	}
	if a.drawer.draft = (draft{}); a.drawer.field.of == formulaField {
		a.drawer.field = field{}
	}
	a.changed(false)
	a.whenCurrent(func() {
		accept()
		if d == a.document {
			a.followFile(was, filed)
			a.notify(message)
		}
	})
}

// followFile moves the camera and the clock only if the file's have changed. A tour stays at its stop.
func (a *app) followFile(was, is loaded.Scene) {
	a.navigator.opening = is.Camera
	if t := a.touring; t.visiting && len(a.document.scene.Tour) > 0 {
		a.visit(min(t.at, len(a.document.scene.Tour)))
		return
	}
	if !reflect.DeepEqual(was.Camera, is.Camera) {
		a.navigator.goTo(is.Camera, nil)
	}
	if !reflect.DeepEqual(was.WithoutMoment().Merged(is.WithoutMoment(), is), was) || was.Picture.TextSize != is.Picture.TextSize {
		a.beginMoment(is)
	}
}

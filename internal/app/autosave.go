package app

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// autosaveDelay is how long after an edit the state folder has it, and so the least time between two writes.
const autosaveDelay = time.Second

// autosave keeps the documents' unsaved edits in the state folder. Only an edit sets it going.
type autosave struct {
	// due says that a timer is running.
	due  bool
	jobs background
	// err is how the newest job ended. It is the jobs' own until they have been waited for.
	err error
}

// keeping is what the state folder has of a document.
type keeping struct {
	// entry is empty while it has nothing, and scene is the document's as it was when that was written.
	entry store.Entry
	scene loaded.Scene
}

// keepSoon is called whenever a document may have changed.
func (a *app) keepSoon() {
	if a.autosave.due {
		return
	}
	a.autosave.due = true
	time.AfterFunc(autosaveDelay, func() { a.news.post(a.keepChanged) })
}

// keepChanged brings the state folder up to date with the documents.
func (a *app) keepChanged() {
	a.autosave.due = false
	a.autosave.jobs.deliver()
	for _, d := range a.documents {
		now, shown := *d, d == a.document
		if shown {
			now.scene = a.withTyping(d.scene)
		}
		unsaved, kept := now.unsaved(), d.keeping.entry != ""
		if !unsaved && !kept || unsaved && kept && reflect.DeepEqual(now.scene, d.keeping.scene) {
			continue
		}
		s, f := now.asLeft(), &a.following
		if shown && !f.stale && !f.working {
			s = a.withTyping(a.toSave())
		}
		a.keep(&now, s, shown)
		d.keeping = now.keeping
	}
}

// withTyping is a scene with the title or the caption that is being typed, as far as that has come.
func (a *app) withTyping(s loaded.Scene) loaded.Scene {
	f, stop := a.drawer.field, a.touring.at-1
	text := strings.TrimSpace(f.text)
	switch {
	case !f.typing || text == "" || scene.CheckText(text) != nil:
	case f.of == titleField:
		s.Title = text
	case f.of == captionField:
		s.Picture.Caption = text
	case f.of == stopCaption && stop >= 0 && stop < len(s.Tour):
		s.Tour = slices.Clone(s.Tour)
		s.Tour[stop].Caption = text
	}
	return s
}

// keep writes or removes a document's entry, off the window's thread. It may also make the scene the last one.
func (a *app) keep(d *document, s loaded.Scene, asLast bool) {
	source, entry, unsaved, effort := d.source, d.keeping.entry, d.unsaved(), d.effort()
	d.keeping = keeping{}
	if unsaved {
		entry = cmp.Or(entry, source.NewEntry())
		d.keeping = keeping{entry, d.scene}
	}
	a.keepInBackground(func() (err error) {
		if unsaved {
			err = entry.Keep(source, s, effort)
		} else if entry != "" {
			err = entry.Remove()
		}
		if asLast {
			err = cmp.Or(err, source.KeepLast(s))
		}
		return err
	})
}

// setAside leaves a document's present edits in the state folder for good, as something is about to replace them.
func (a *app) setAside(d *document) {
	a.keep(d, d.asLeft(), false)
	d.keeping = keeping{}
}

// keepInBackground reports a failure once, and not again for each edit.
func (a *app) keepInBackground(work func() error) {
	a.autosave.jobs.start(func() func() {
		err, failing := work(), a.autosave.err != nil
		a.autosave.err = err
		if err != nil && !failing {
			a.news.post(func() { a.report("Your edits are not being kept, so save them: " + err.Error()) })
		}
		return func() {}
	})
}

// keepEdits closes the documents, and waits until the state folder has them. One that is shown becomes the last scene.
func (a *app) keepEdits(shown *document) (err error) {
	for _, d := range a.documents {
		if d.unwatch != nil {
			d.unwatch()
		}
		if d == shown || d.unsaved() || d.keeping.entry != "" {
			a.keep(d, d.asLeft(), d == shown)
			<-a.autosave.jobs.last
			err = cmp.Or(err, a.autosave.err)
		}
	}
	a.documents = nil
	if err != nil {
		return fmt.Errorf("the scene was not kept for next time: %w", err)
	}
	return nil
}

// asLeft is the scene to keep of a document whose view can't be asked for.
func (d *document) asLeft() loaded.Scene {
	return *cmp.Or(d.left, new(d.scene.WithoutMoment().Truthful()))
}

// unsaved says that there are edits to lose. The cycles that a lesson has added are none.
func (d *document) unsaved() bool {
	opened := d.styled(d.opened)
	opened.Training.Steps = max(opened.Training.Steps, d.reached)
	return d.edited() && !reflect.DeepEqual(d.scene, opened)
}

// effort is about how many edits it would take to make the scene again. Every few letters that were typed count as one.
func (d *document) effort() int {
	const lettersToAnEdit = 4
	typed, known := 0, append(d.opened.OwnWords(), d.opened.Surface.Formula)
	for _, text := range append(d.scene.OwnWords(), d.scene.Surface.Formula) {
		if !slices.Contains(known, text) {
			typed += len(text)
		}
	}
	return len(d.before) + typed/lettersToAnEdit
}

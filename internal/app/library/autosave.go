package library

import (
	"cmp"
	"fmt"
	"reflect"
	"time"

	"errorscape/internal/app/document"
	"errorscape/internal/app/form"
	"errorscape/internal/app/jobs"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/snapshot"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
)

// autosaveDelay is how long after an edit the state folder has it, and so the least time between two writes.
const autosaveDelay = time.Second

// Autosaver keeps the documents' unsaved edits in the state folder, so that they outlast a crash.
type Autosaver struct {
	Scheduler *jobs.Scheduler
	// Writes is the queue in which the state folder is written.
	Writes    *jobs.Queue
	Keeper    store.Keeper
	Documents func() []*document.Document
	Figure    *live.Figure
	Snapshots *snapshot.Snapshots
	Form      *form.Form
	Notices   *notice.Board

	// timer is nil until the first edit.
	timer   *jobs.Timer
	backups map[*document.Document]backup
	// err is how the last write ended.
	err error
}

// backup is what the state folder has of a document.
type backup struct {
	entry store.Entry
	// scene is the document's as it was when the entry was written.
	scene loaded.Scene
}

// Schedule is to be called whenever a document may have changed.
func (a *Autosaver) Schedule() {
	if a.timer == nil {
		a.timer = a.Scheduler.NewTimer(a.WriteChanged)
	}
	if !a.timer.Pending() {
		a.timer.Start(autosaveDelay)
	}
}

// WriteChanged starts to bring the state folder up to date with the documents.
func (a *Autosaver) WriteChanged() {
	for _, d := range a.Documents() {
		open := d == a.Figure.Document()
		state := *d
		if open {
			state.Scene = a.Form.WithTyping(d.Scene)
		}
		if a.upToDate(d, &state) {
			continue
		}
		a.enqueue(a.update(d, &state, a.sceneToKeep(&state, open), open))
	}
}

// sceneToKeep is the figure's own, with its camera and its moment, if that shows the document as it now is.
func (a *Autosaver) sceneToKeep(d *document.Document, open bool) loaded.Scene {
	if open && a.Figure.Current() {
		return a.Form.WithTyping(a.Snapshots.TakeForSaving())
	}
	return d.Offscreen()
}

// KeepView makes the open document, as it looks now, the last scene. It does so even if that has no edits.
func (a *Autosaver) KeepView() {
	d := a.Figure.Document()
	s := a.sceneToKeep(d, true)
	source := d.Source
	a.enqueue(func() error { return a.Keeper.KeepLast(source, s) })
}

// Flush is WriteChanged, and returns a channel that is closed when all writes so far have ended.
func (a *Autosaver) Flush() <-chan struct{} {
	a.WriteChanged()
	written := make(chan struct{})
	a.Writes.Go(func() func() {
		close(written)
		return nil
	})
	return written
}

// upToDate reports whether the state folder has just what it should for a document in some state.
func (a *Autosaver) upToDate(d, state *document.Document) bool {
	old, backedUp := a.backups[d]
	if !state.Unsaved() {
		return !backedUp
	}
	return backedUp && reflect.DeepEqual(state.Scene, old.scene)
}

// update notes that a document in some state is backed up as a scene, or that it needs no backup. It returns the
// write that makes this so, which with asLast also makes the scene the one that "errorscape last" opens.
func (a *Autosaver) update(d, state *document.Document, s loaded.Scene, asLast bool) (write func() error) {
	source, unsaved, effort := state.Source, state.Unsaved(), state.Effort()
	entry := a.backups[d].entry
	delete(a.backups, d)
	if unsaved {
		entry = cmp.Or(entry, source.NewEntry())
		if a.backups == nil {
			a.backups = map[*document.Document]backup{}
		}
		a.backups[d] = backup{entry: entry, scene: state.Scene}
	}
	return func() (err error) {
		if unsaved {
			err = a.Keeper.Keep(entry, source, s, effort)
		} else if entry != "" {
			err = a.Keeper.Remove(entry)
		}
		if asLast {
			err = cmp.Or(err, a.Keeper.KeepLast(source, s))
		}
		return err
	}
}

// enqueue starts a write. It reports a failure once, and not again for each edit.
func (a *Autosaver) enqueue(write func() error) {
	a.Writes.Go(func() func() {
		err := write()
		return func() {
			if err != nil && a.err == nil {
				a.Notices.Report("Your edits are not being kept, so save them: " + err.Error())
			}
			a.err = err
		}
	})
}

// setAside leaves a document's present edits in the state folder for good, as something is about to replace them.
func (a *Autosaver) setAside(d *document.Document) {
	a.enqueue(a.update(d, d, d.Offscreen(), false))
	delete(a.backups, d)
}

// saved removes the backups of the open document, which has just been saved. It had another source before.
func (a *Autosaver) saved(d *document.Document, before store.Source) {
	a.enqueue(a.update(d, d, a.Snapshots.TakeForSaving(), true))
	if before.IsKept() {
		a.Writes.Go(func() func() {
			before.ForgetUnsaved()
			return nil
		})
	}
}

// Close waits until the state folder has every document's edits. The last one, unless it is nil, also becomes the
// scene that "errorscape last" opens.
func (a *Autosaver) Close(last *document.Document) error {
	var writes []func() error
	for _, d := range a.Documents() {
		if _, backedUp := a.backups[d]; d == last || backedUp || d.Unsaved() {
			writes = append(writes, a.update(d, d, d.Offscreen(), d == last))
		}
	}
	var err error
	a.Writes.Go(func() func() {
		for _, write := range writes {
			err = cmp.Or(err, write())
		}
		return nil
	}).Await()
	if err != nil {
		return fmt.Errorf("the scene was not kept for next time: %w", err)
	}
	return nil
}

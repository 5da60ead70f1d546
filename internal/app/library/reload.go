package library

import (
	"os"
	"path/filepath"

	"errorscape/internal/app/document"
	"errorscape/internal/app/editor"
	"errorscape/internal/app/jobs"
	"errorscape/internal/app/live"
	"errorscape/internal/app/notice"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
)

// Reloader takes in the changes that another program makes to the documents' scene files and stored grids.
type Reloader struct {
	Scheduler *jobs.Scheduler
	// Reads is the queue in which files are read.
	Reads     *jobs.Queue
	Editor    *editor.Editor
	Figure    *live.Figure
	Autosaver *Autosaver
	Notices   *notice.Board
	// OnReload is given the file's old and new scene, once the open document shows the new one.
	OnReload func(before, after loaded.Scene)

	// watches has the functions that end each document's watches.
	watches map[*document.Document][]func()
	// grids has the grid files that are watched for each document.
	grids map[*document.Document][]*followedGrid
}

// Watch reloads a document whenever one of its scene files changes, and renews its grids whenever they do. It replaces
// any earlier watch of it.
func (r *Reloader) Watch(d *document.Document) {
	r.unwatch(d)
	if r.watches == nil {
		r.watches = map[*document.Document][]func(){}
		r.grids = map[*document.Document][]*followedGrid{}
	}
	for _, file := range d.Source.SceneFiles() {
		r.watchFile(d, file.Path, func() { r.reload(d) })
	}
	r.watchGrids(d)
}

// watchFile calls changed between frames, and reports whether the file can be watched.
func (r *Reloader) watchFile(d *document.Document, path string, changed func()) bool {
	stop, err := store.Watch(path, func() { r.Scheduler.Post(changed) })
	if err == nil {
		r.watches[d] = append(r.watches[d], stop)
	} else if isRegular(path) { // a pipe has nothing to reload
		r.Notices.Report(filepath.Base(path) + " will not reload when it changes: " + err.Error())
	}
	return err == nil
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (r *Reloader) unwatch(d *document.Document) {
	for _, stop := range r.watches[d] {
		stop()
	}
	delete(r.watches, d)
	delete(r.grids, d)
}

// Close ends all watches.
func (r *Reloader) Close() {
	for d := range r.watches {
		r.unwatch(d)
	}
}

// reload reads the file on another goroutine, since the files that it names may be large.
func (r *Reloader) reload(d *document.Document) {
	read := d.Reader()
	r.Reads.Go(func() func() {
		version := read()
		return func() {
			if d.Outdated(version) {
				r.reload(d)
			} else {
				r.take(d, version)
			}
		}
	})
}

// take makes a file's changes an edit that can be undone, or else keeps the scene as it is and says why.
func (r *Reloader) take(d *document.Document, version document.Version) {
	r.Scheduler.Redraw()
	if changed := d.Check(version); !changed {
		if d.Problem() != "" {
			r.Notices.Clear() // which would hide the problem
			r.Notices.Log(d.Problem())
		}
		return
	}
	message := "Reloaded " + d.Source.Name
	if d.Conflicts(version) {
		message += ", in place of some of your edits here. Ctrl+Z brings them back, and M lists them next time."
		r.Autosaver.setAside(d)
	}
	reload := d.BeginReload(version)
	finish := func() {
		d.FinishReload(reload)
		r.watchGrids(d)
		r.Autosaver.Schedule()
	}
	if d != r.Editor.Document() {
		finish()
		return
	}
	r.Editor.Show(d)
	r.Figure.WhenCurrent(func() {
		finish()
		if d == r.Editor.Document() {
			r.OnReload(reload.Before, reload.After)
			r.Notices.Show(message)
		}
	})
}
